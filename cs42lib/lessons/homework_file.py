"""The file that `hand_in` writes: a header of comments, a seal, and the body.

The seal is a comment with the body's checksum, by which we can tell that nobody has edited it.
"""

import re
import warnings
import zlib
from contextlib import suppress
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.common.paths import keep_copy, write_whole
from cs42lib.common.problem import Problem
from cs42lib.common.textfiles import decode
from cs42lib.course.outline import QUESTION
from cs42lib.course.starters import starter_files
from cs42lib.notebook.cells import Cell
from cs42lib.notebook.definitions import Definitions
from cs42lib.notebook.script import Outline

SEAL = "# Made from my notebook ({:08x}). If I edit below this line, hand_in won't replace it.\n\n"
SEALED = re.compile(r"((?:#.*\n|[ \t]*\n)*?)# Made from my notebook \((\w{8})\).*\n\n(?s:(.*))")
UNSEALED = re.compile(r"((?:#.*\n)*)(?s:(.*))")  # the comments at the top, and the rest
LABELS = {"Name": "Name", "Partner": r"Partner.*|Collaborators \(Identical Solution\)"}


class HomeworkFile:
    """The file as it is on the disk, if it is there. Its header is the student's to fill in."""

    def __init__(self, path: Path, problem: Problem) -> None:
        self.path, text = path, ""
        with suppress(OSError, InputError), warnings.catch_warnings(action="ignore"):
            text = decode(path.read_bytes(), path.name)
        starter_top, starter_body = UNSEALED.findall(starter_files(problem)[path.name])[0]
        self.blank_header, gap, instructions = starter_top.partition("#\n")
        if sealed := SEALED.fullmatch(text):
            header, checksum, self.body = sealed.groups()
            self.is_unedited = checksum == f"{self._checksum(self.body):08x}"
        else:
            top, body = UNSEALED.findall(text)[0]
            header, self.body = top.replace(gap + instructions, ""), ""
            self.is_unedited = body == starter_body or not path.exists()
        self.header = header or self.blank_header

    def write(self, header: str, body: str) -> bool:
        """Write the file. Return whether a different version was first copied into `earlier`."""
        data = f"{header}{SEAL.format(self._checksum(body))}{body}".encode(errors="replace")
        old = self.path.read_bytes() if self.path.exists() else data
        if old != data:
            keep_copy(self.path)
        write_whole(self.path, data)
        return old != data

    def _checksum(self, body: str) -> int:
        """The checksum of a file with this body, and with a header that isn't filled in."""
        return zlib.crc32(f"{self.blank_header}\n{body}".encode(errors="replace"))


def filled_in(header: str, name: str, partner: str) -> str:
    """The header with these on their lines. For an empty one, its line stays as it is.

    >>> filled_in("# Name: Al\\n", name="Ann\\nNg", partner="Bo")
    '# Name: Ann Ng\\n# Partner: Bo\\n'
    """
    for label, value in {"Name": name, "Partner": partner}.items():
        if not isinstance(value, str):
            raise InputError(f'Give the {label.lower()} in quotes, as in {label.lower()}="Ann Ng".')
        words = " ".join("".join(c if c.isprintable() else " " for c in value).split())
        line = re.search(rf"(?m)^(# *(?:{LABELS[label]})):.*", header)
        if words and line:
            header = header.replace(line[0], f"{line[1]}: {words}", 1)
        elif words:
            header += f"# {label}: {words}\n"
    return header


def answers_in(body: str, outline: Outline) -> list[str]:
    """The names of the homework's functions and questions that a file's body has answers for."""
    defined = Definitions(Cell(body).statements)
    own = [name for name in outline.names if name in outline.stubs or name not in outline.given]
    answers = [name for name in own if defined.written_as(name)]
    for number, comment in QUESTION.findall(body):
        if comment.strip() != outline.questions.get(number, "").strip():
            answers.append(f"problem_{number}")
    return answers
