"""Writing the handout's file, without losing an answer or an edit that the old one has."""

import builtins
import inspect
import re
import textwrap
import warnings
import zlib
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.common.paths import write_missing, write_whole
from cs42lib.common.problem import Problem
from cs42lib.common.textfiles import decode
from cs42lib.course.catalog import starter_files
from cs42lib.lessons.progress import Status, as_lines, is_from_library, is_written, listed_as_code
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.history import cells_run
from cs42lib.notebook.script import QUESTION, Script, exercises, questions
from cs42lib.running.functions import Namespace, undecorated

SEAL = "# Made from my notebook ({:08x}). If I edit below this line, hand_in won't replace it.\n"
SEALED = re.compile(r"((?:#.*\n|[ \t]*\n)*?)# Made from my notebook \((\w{8})\).*\n\n(?s:(.*))")
MAX_LINES_SHOWN = 12


class HomeworkFile:
    """A file that may be in the way. Its header is the student's to fill in, so that is no edit."""

    def __init__(self, path: Path, problem: Problem) -> None:
        self.path, self.text = path, ""
        with suppress(OSError, InputError), warnings.catch_warnings(action="ignore"):
            self.text = decode(path.read_bytes(), path.name)
        starter = starter_files(problem)[problem.homework]
        instructions = "".join(re.findall(r"(?m)^#\n(?:#.*\n)+", starter)[:1])
        self.blank_header, starter_body = _split(starter, instructions)
        sealed = SEALED.fullmatch(self.text)
        header, self.body = sealed.group(1, 3) if sealed else _split(self.text, instructions)
        self.header = header or self.blank_header
        self.is_sealed = bool(sealed and int(sealed[2], 16) == self.checksum(self.body))
        self.can_be_replaced = self.is_sealed or self.body == starter_body or not path.exists()

    def checksum(self, body: str) -> int:
        """The checksum of a file with this body, and with a header that isn't filled in."""
        return zlib.crc32(f"{self.blank_header}\n{body}".encode(errors="replace"))


def write(
    problem: Problem, names: Namespace, folder: Path, groups: dict[Status, list[str]]
) -> tuple[Path | None, list[str]]:
    """Save the notebook's work. Return where, if there is any, and what to tell the student."""
    statements = _statements_run(names)
    notebook = Script(statements, problem, is_lesson=True)
    first = file = HomeworkFile(folder / problem.homework, problem)
    if not any(map(notebook.makers.written_as, exercises(problem))):
        return None, [f"Nothing to hand in yet: `{first.path}` is made from the exercises above."]
    numbers = count(2)
    while not file.can_be_replaced:
        file = HomeworkFile(first.path.with_stem(f"{first.path.stem}-{next(numbers)}"), problem)
    earlier = _answers_in(file, problem)
    script = Script([*earlier, *statements], problem, is_lesson=True)
    header = first.header if file.header == file.blank_header else file.header
    body = f"{script.code()}\n\n\n{script.ending()}\n"
    text = f"{header}{SEAL.format(file.checksum(body))}\n{body}"
    write_missing(folder, problem.data_files())
    messages = [f"Wrote `{file.path}`."]
    if header == file.blank_header:
        messages[0] += " Open it, and fill in the lines at the top. They are kept next time."
    replaced = {name for s in earlier if not s.is_stub and s.text not in body for name in s.makes}
    if failing := [name for name in groups[Status.WRONG] if name in replaced]:
        backup = file.path.with_name(f"{file.path.stem}-{file.checksum(file.body):08x}.bak")
        write_whole(backup, file.text)
        messages.append(f"The old file had another {listed_as_code(failing)}. It is in `{backup}`.")
    write_whole(file.path, text)

    if file is not first:
        messages += _about_edits(first, file.path, text)
    in_file = [name for each in script.statements for name in sorted(each.makes)]
    absent = [*groups[Status.UNWRITTEN], *groups[Status.BORROWED]]
    own = [n for n in in_file if script.makers.is_written(n) and n not in script.given]
    kept = [n for n in dict.fromkeys(own) if n in absent or not notebook.makers.is_written(n)]
    kept += [f"problem_{n}" for n in questions(problem) if script.answer(n) != notebook.answer(n)]
    if kept:
        messages.append(f"The file keeps your earlier version of {listed_as_code(kept)}.")
    used = dict.fromkeys(n for each in script.statements for n in each.uses if n not in in_file)
    if missing := [n for n in used if n in script.library or is_from_library(names.get(n))]:
        messages.append(
            f"Your code uses {listed_as_code(missing)}, which only this notebook has. "
            "The file must run alone, so use your own functions and their arguments."
        )
    unwritten = [name for name in groups[Status.UNWRITTEN] if name in in_file and name not in kept]
    lines = as_lines(groups | {Status.PASSED: [], Status.UNWRITTEN: unwritten})
    return file.path, [*messages, "  \n".join(lines)]


def _statements_run(names: Namespace) -> list[Statement]:
    """What made the notebook's variables. A function may come from a file instead, as by %run."""
    ran = [each for cell in cells_run(names) for each in cell.ran]
    made = {name for each in ran for name in each.makes}
    for name, value in list(names.items()):
        if name not in made and inspect.isfunction(value) and is_written(value):
            with suppress(OSError):
                if value.__module__ == names.get("__name__"):
                    ran += Cell(textwrap.dedent(inspect.getsource(undecorated(value)))).statements
    return [each for each in ran if not each.is_definition or each.makes <= names.keys()]


def _answers_in(file: HomeworkFile, problem: Problem) -> list[Statement]:
    """What an earlier hand_in wrote, but for its main trick and any slip such as `sum = 0`."""
    source = file.body if file.is_sealed else ""
    for number, comment in QUESTION.findall(source):
        if comment.strip() != questions(problem).get(number, "").strip():
            source += f"\nproblem_{number} = {re.sub('(?m)^# ?', '', comment)!r}"
    statements = [each for each in Cell(source).statements if "__name__" not in each.uses]
    return [s for s in statements if s.is_definition or s.makes.isdisjoint(vars(builtins))]


def _about_edits(edited: HomeworkFile, path: Path, text: str) -> list[str]:
    new_lines = set(map(str.strip, text.splitlines()))
    lines = f"{edited.header}{edited.body}".splitlines()
    lacking = [line for line in lines if line.strip() not in new_lines]
    messages = [f"`{edited.path}` has changes of your own, so it stays as it is."]
    if lacking:
        shown = lacking[:MAX_LINES_SHOWN]
        if len(lacking) > len(shown):
            shown.append(f"... and {len(lacking) - len(shown)} more")
        messages[0] += f" `{path.name}` lacks these lines of it, so copy over any that you want:"
        messages.append(textwrap.indent("\n".join(shown), "    "))
    return [*messages, f"The marks are for `{path.name}`. Hand it in as `{edited.path.name}`."]


def _split(text: str, instructions: str) -> tuple[str, str]:
    """The comments at the top, without the starter file's instructions, and all after those."""
    header = "".join(takewhile(lambda line: line.startswith("#"), text.splitlines(True)))
    return header.replace(instructions, ""), text.removeprefix(header)
