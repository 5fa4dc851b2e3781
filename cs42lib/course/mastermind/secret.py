"""Finding a running program's secret code, whatever words it prints.

The code is what changes from game to game: some of the digits that the program prints before the
first guess, or else one of its variables.
"""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from traceback import walk_stack
from typing import Any

from cs42lib.course.mastermind.board import Code, digits_in
from cs42lib.rubric.submission import Submission
from cs42lib.running.crashes import is_student_file
from cs42lib.running.guard import Guard

VariablePath = tuple[object, ...]  # a function's name, one of its variables, and keys within that


@dataclass(frozen=True)
class Snapshot:
    """A game at the moment when it asks for the first guess."""

    printed: str  # since the opening questions
    held: dict[VariablePath, Code]


def changing_digits(texts: list[str]) -> list[int]:
    """The positions, among each text's digits, at which the texts differ.

    >>> changing_digits(["2 holes: [0, 1]", "2 holes: [3, 2]"])
    [1, 2]
    """
    columns = zip(*map(digits_in, texts), strict=False)
    return [position for position, column in enumerate(columns) if len(set(column)) > 1]


def secret_reader(games: list[Snapshot], holes: int, colors: int) -> Callable[[Snapshot], Code]:
    """A function that finds the code in a game like these. It returns [] if it can't."""
    positions = changing_digits([game.printed for game in games])

    def printed(game: Snapshot) -> Code:
        return [digit for n, digit in enumerate(digits_in(game.printed)) if n in positions]

    if len(positions) == holes and all(max(printed(game)) <= colors for game in games):
        return printed
    paths = [path for path in games[0].held if all(path in game.held for game in games)]
    changing = [path for path in paths if len({str(game.held[path]) for game in games}) > 1]
    named = [path for path in paths if re.search("code|secret|answer", str(path[-1]), re.I)]
    best = min(changing or named, key=lambda path: (path not in named, len(path)), default=())
    return lambda game: game.held.get(best, [])


def codes_in_variables(submission: Submission, holes: int) -> dict[VariablePath, Code]:
    """The codes in the global and local variables of the program, which must be running now."""
    namespace = {
        name: submission.latest_globals.get(name) for name in sorted(submission.used_names)
    }
    codes = codes_held(namespace, ("",), holes)
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_code is Guard.traced.__code__:
            break
        if is_student_file(frame.f_code.co_filename) and frame.f_code.co_name != "<module>":
            codes |= codes_held(dict(frame.f_locals), (frame.f_code.co_name,), holes)
    return codes


def codes_held(value: Any, path: VariablePath, holes: int) -> dict[VariablePath, Code]:
    """Each row of that many digits in the value or its parts, by the path that leads to it."""
    if type(value).__name__ == "ndarray":
        value = list(value.flat[:500])
    elif type(value).__module__ != "builtins" and not callable(value):
        value = getattr(value, "__dict__", None) or value
    if isinstance(value, str):
        value = re.findall(r"\w", value[:200])
    if not isinstance(value, list | tuple | dict):
        return {}
    parts = dict(islice(value.items() if isinstance(value, dict) else enumerate(value), 500))
    if len(path) > 1 and len(parts) == holes and all(map(_is_a_digit, parts.values())):
        return {path: [int(digit) for digit in parts.values()]}
    codes: dict[VariablePath, Code] = {}
    if len(path) < 4:
        for key, part in parts.items():
            if not (part is None or isinstance(part, int) or callable(part)):
                codes |= codes_held(part, (*path, key), holes)
    return codes


def _is_a_digit(value: object) -> bool:
    return isinstance(value, Integral | str) and str(value) in set("0123456789")
