"""Explaining an exception that a student's code raised."""

import os
import random
import re
import traceback
from functools import cache
from pathlib import Path
from statistics import mode

import cs42lib

LIBRARIES = ("<frozen ", *(f"{Path(str(m.__file__)).parent}{os.sep}" for m in (cs42lib, random)))
PYTHON_2 = re.compile(r"'(raw_input|xrange|has_key|iteritems|unicode)'|'string' has no attr")
PYTHON_2_NOTE = "That is Python 2, as in the handouts. Write Python 3: print(...), input(...)."


@cache
def is_student_file(filename: str) -> bool:
    """Is this file or cell the student's, and not Python's, ours or an installed package's?"""
    return not (filename.startswith(LIBRARIES) or re.search("(site|dist)-packages", filename))


def explain(error: BaseException) -> str:
    """An exception in a sentence or two, with the line that raised it."""
    if isinstance(error, NotImplementedError):
        return "It is not attempted yet."
    if isinstance(error, SyntaxError) and not error.filename:
        return str(error)
    message = traceback.format_exception_only(error)[-1].strip()[:200]
    frames = traceback.extract_tb(error.__traceback__)
    where = ""
    if theirs := [frame for frame in frames if is_student_file(frame.filename)]:
        lines = [(frame.filename, frame.lineno) for frame in theirs]
        deep = isinstance(error, RecursionError)  # it strikes anywhere: show the call that recurs
        last = theirs[lines.index(mode(lines)) if deep else -1]
        file = Path(last.filename).name
        named = f" of {file}" if re.fullmatch(r"\D.*\.py", file) else ""  # a cell's is a number
        if not named and last.name != theirs[0].name and last.name.isidentifier():
            named = f" of {last.name}"  # which may be in another cell
        where = f" at line {last.lineno}{named}" + (f": {last.line[:100]}" if last.line else "")
    return f"It raised {message}{where}" + (
        f"\n{PYTHON_2_NOTE}" if PYTHON_2.search(message) else ""
    )
