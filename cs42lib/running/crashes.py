"""Explaining where and why a student's code crashed, for `check`, the apps and the grader."""

import linecache
import os
import random
import re
import textwrap
import traceback
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from statistics import mode
from types import FrameType, TracebackType

import cs42lib
from cs42lib.running.causes import WRONG_COUNT, cause
from cs42lib.running.functions import Namespace
from cs42lib.running.places import Place

LIBRARIES = ("<frozen ", *(f"{Path(str(m.__file__)).parent}{os.sep}" for m in (cs42lib, random)))
PYTHON_2 = re.compile(r"'(raw_input|xrange|has_key|iteritems|unicode)'|'string' has no attr")
PYTHON_2_NOTE = "That is Python 2, as in the handouts. Write Python 3: print(...), input(...)."
WRONG_DEF_LINE = "Its def line needs one parameter for each value that the call gives it."
ENDLESS_RECURSION = (
    "{} kept calling itself until Python stopped it. A recursion needs a base case, which returns "
    "without calling itself, and each call must come closer to that."
)
MARKS = re.compile(r" {4,}(\^+)")
CODE_STYLE = "font-family: var(--jp-code-font-family, monospace); padding-left: 2ch"
MARK_STYLE = "background: #d1452b40; color: inherit; border-bottom: 2px solid #d1452b"
MAX_CALLS, MAX_REPEATING = 6, 12  # the calls and the lines of a loop that are shown


@cache
def is_student_file(filename: str) -> bool:
    """Is this file or cell the student's, and not Python's, ours or an installed package's?"""
    return not (filename.startswith(LIBRARIES) or re.search("(site|dist)-packages", filename))


def explain(
    error: BaseException, global_names: Namespace | None = None, passing: Collection[str] = ()
) -> str:
    """Several lines on an exception: Python's message, the calls that led to it, and its cause.

    `global_names` are the student's global variables as they were then, if they have changed.
    `passing` names the helpers that pass their own checks, whose calls we needn't show.
    """
    if isinstance(error, NotImplementedError):
        return "It is not attempted yet."
    if isinstance(error, SyntaxError) and not error.filename:
        return str(error)
    message = _message_of(error)
    entries = list(_student_entries(error.__traceback__))
    if not entries:
        advice = WRONG_DEF_LINE if WRONG_COUNT.search(message) else ""
        return f"It raised {message}\n{advice}".strip()
    *callers, place = _places_to_show(error, entries)
    if global_names is not None:
        place.global_names = global_names
    lines = [f"It raised {message}"]
    with suppress(Exception):  # a student's own objects can fail in any way when they are shown
        all_places = [Place(entry.tb_frame, entry.tb_lasti) for entry in entries if passing]
        before = call_of_helper(all_places, passing)
        lines += before or [line for each in callers for line in each.describe()]
        lines += place.describe()
        lines.append(_why(error, message, entries, place))
    return "\n".join(filter(None, lines))


def call_of_helper(places: list[Place], passing: Collection[str]) -> list[str]:
    """If the innermost of these calls is in a passing helper, describe the line that called it.

    If the calling function is in a recursion, describe its call of itself instead.
    """
    names = [place.code.co_qualname.partition(".")[0] for place in places]
    own = [number for number, name in enumerate(names) if name not in passing]
    if not own or names[-1] not in passing:
        return []
    nearest, helper = places[own[-1]], names[own[-1] + 1]
    if (first := next(each for each in places if each.code is nearest.code)) is not nearest:
        return [*first.quote(), f"{nearest.code.co_name} kept calling itself."]
    return [*nearest.describe(), f"This line calls {helper}, which passes its own check."]


def _places_to_show(error: BaseException, entries: list[TracebackType]) -> list[Place]:
    """The last few calls. Of those that an endless recursion repeats, only the deepest is kept."""
    if isinstance(error, RecursionError) and (repeats := _repeated_calls(entries)):
        entries = [*entries[: entries.index(repeats[0])], repeats[-1]]
    return [Place(entry.tb_frame, entry.tb_lasti) for entry in entries[-MAX_CALLS:]]


def _why(error: BaseException, message: str, entries: list[TracebackType], place: Place) -> str:
    """A sentence on the cause, or nothing if we have none."""
    if PYTHON_2.search(message):
        return PYTHON_2_NOTE
    if isinstance(error, RecursionError):
        return ENDLESS_RECURSION.format(place.code.co_name) if _repeated_calls(entries) else ""
    return cause(error, message, place, inside_call=entries[-1].tb_next is not None)


def repeating_lines(frame: FrameType, numbers: list[int]) -> str:
    """Those lines of a running function, with the values that their loop tests."""
    place = Place(frame)
    lines = [linecache.getline(frame.f_code.co_filename, n).rstrip() for n in numbers]
    if not all(lines):
        return f"{place.heading()} kept repeating."
    rows = textwrap.dedent("\n".join(lines)).splitlines()[:MAX_REPEATING]
    return "\n".join(
        [
            f"These lines of {frame.f_code.co_name} kept repeating:",
            *(f"    {number:>2}  {row}" for number, row in zip(numbers, rows, strict=False)),
            place.loop_values(),
        ]
    ).strip()


def as_html(text: str) -> str:
    """Text that may hold an explanation, as HTML. The ^ marks become a highlight."""
    lines = pairwise([*text.splitlines(), ""])
    rows = [_html_row(line, below) for line, below in lines if not MARKS.fullmatch(line)]
    return f'<div style="white-space: pre-wrap; overflow-wrap: anywhere">{"".join(rows)}</div>'


def _html_row(line: str, below: str) -> str:
    """One line. An indented one is code, and the line below it may mark a part."""
    html = escape(line.removeprefix("    "))
    if marks := MARKS.fullmatch(below):
        start, end = marks.span(1)
        before, part, after = map(escape, (line[4:start], line[start:end], line[end:]))
        html = f'{before}<mark style="{MARK_STYLE}">{part}</mark>{after}'
    style = CODE_STYLE if line.startswith("    ") else ""
    return f'<div style="{style}">{html}</div>'


def _message_of(error: BaseException) -> str:
    """Python's own message, in which our stand-ins for a dict or a number have the usual names."""
    message = traceback.format_exception_only(error)[-1].strip()
    for usual in (dict, list, int):
        for stand_in in usual.__subclasses__():
            if stand_in.__module__.startswith("cs42lib."):
                message = re.sub(rf"\b{stand_in.__name__}\b", usual.__name__, message)
    return message.partition(". Did you")[0][:200]


def _student_entries(entry: TracebackType | None) -> Iterator[TracebackType]:
    while entry:
        if is_student_file(entry.tb_frame.f_code.co_filename):
            yield entry
        entry = entry.tb_next


def _repeated_calls(entries: list[TracebackType]) -> list[TracebackType]:
    """The entries at the commonest place in the code, or none if no place occurs twice."""
    commonest = mode((entry.tb_frame.f_code, entry.tb_lasti) for entry in entries)
    repeats = [entry for entry in entries if (entry.tb_frame.f_code, entry.tb_lasti) == commonest]
    return repeats if len(repeats) > 1 else []
