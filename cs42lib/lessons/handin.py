"""Writing the handout's file, without ever losing an edit that the student has made to it."""

import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from cs42lib.common.paths import write_missing, write_new, write_whole
from cs42lib.common.problem import Problem
from cs42lib.exercises.course import starter_files
from cs42lib.lessons.progress import is_from_library, listed_as_code
from cs42lib.lessons.script_builder import ScriptBuilder
from cs42lib.running.functions import Names

SEAL = "# Made from my notebook ({:08x}). Once I edit this file, hand_in won't replace it.\n"


def write(problem: Problem, names: Names, folder: Path) -> tuple[Path | None, list[str]]:
    """Save the notebook's work. Return where, if there is any, and what to tell the student."""
    program, wanted = ScriptBuilder(problem, names), folder / problem.homework
    if len(program.stubs) == len(program.exercises):
        return None, [f"Nothing to hand in yet: `{wanted}` is made from the exercises above."]
    write_missing(folder, problem.data_files())
    path = _save(wanted, _sealed(program.text()), starter_files(problem)[problem.homework])
    messages = [f"Wrote `{path}`. Before you hand it in, open it and fill in the lines at the top."]
    if path != wanted:
        messages = [
            f"`{wanted}` has changes of your own, so it stays as it is. Your notebook's work is in "
            f"`{path}`, and these marks are for that. To hand it in, rename it `{wanted.name}`."
        ]
    borrowed = [name for name in program.stubs if is_from_library(names.get(name))]
    if unwritten := [name for name in program.stubs if name not in borrowed]:
        messages.append(f"Not written yet, so left empty: {listed_as_code(unwritten)}.")
    if borrowed:
        messages.append(f"Only borrowed, so left empty: {listed_as_code(borrowed)}.")
    if program.left_out:
        messages.append(
            f"Your code uses {listed_as_code(program.left_out)}, which only this notebook has. "
            "The file must run alone, so use your own functions and their arguments."
        )
    return path, messages


def _save(wanted: Path, text: str, starter: str) -> Path:
    """Write under the wanted name, or else under the first numbered one that loses nothing."""
    path = wanted
    for number in count(2):
        if write_new(path, text):
            break
        if _is_unedited(path, starter):
            write_whole(path, text)
            break
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _sealed(text: str) -> str:
    """The text with a checksum of itself, at the end of its header."""
    header, _, rest = text.partition("\n\n")
    return f"{header}\n{SEAL.format(zlib.crc32(text.encode(errors='replace')))}\n{rest}"


def _is_unedited(path: Path, starter: str) -> bool:
    with suppress(OSError, UnicodeError):
        text = path.read_text(encoding="utf-8")
        header, _, rest = text.partition("\n\n")
        return text in (starter, _sealed(header.rpartition("\n")[0] + "\n\n" + rest))
    return False
