"""The exercises of the Mandelbrot lab."""

import dis
from numbers import Number
from types import CodeType
from typing import Any

from cs42lib.checking.cases import Call
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.mistakes import Mistakes, edited
from cs42lib.mandelbrot.answers import as_text, escape_time, in_mset, mset, mult, scale, update
from cs42lib.running.functions import Function, undecorated

REAL_POINTS = [0.0, 3.0, 1.0, -1.0, -2.0, 0.5, -2.1, -2.001, 0.26]  # easy to follow by hand
OTHER_POINTS = [2j, 1j, 1.5j, 3 + 4j, 0.3 - 0.5j, -0.7 + 0.3j, 0.42 + 0.2j, 1.2 + 1.2j, -1.5 + 1.5j]
POINTS = [*REAL_POINTS, *OTHER_POINTS]
ORBITS = [(c, n) for n in (1, 2, 3, 5, 25, 50) for c in POINTS]
STEP = "        z = z**2 + c\n"
ONE_PASS = "It answers as if the loop made one pass. Each pass should build on the one before."


class WatchedInt(int):
    """A whole number that records when it, or a sum with it, is multiplied or divided."""

    uses: list[str]

    def __deepcopy__(self, _: object) -> Any:
        return self._watched(self, [])

    def __add__(self, other: Any) -> Any:
        return self._watched(int(self) + other, self.uses)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Number):  # repeating a list is allowed
            self.uses.append("multiplies")
        return int(self) * other

    def __truediv__(self, other: Any) -> Any:
        self.uses.append("divides")
        return int(self) / other

    def _watched(self, value: Any, uses: list[str]) -> Any:
        if isinstance(value, int):
            value = WatchedInt(int(value))
            value.uses = uses
        return value

    __radd__, __rmul__ = __add__, __mul__


def has_a_multiplication(code: CodeType) -> bool:
    """Does it have a *, and no list or tuple that the * might repeat?"""
    instructions = list(dis.get_instructions(code))
    has_a_sequence = any(step.opname in ("BUILD_LIST", "BUILD_TUPLE") for step in instructions)
    return not has_a_sequence and any(step.argrepr in ("*", "*=") for step in instructions)


def beyond_addition(call: Call) -> str:
    """What mult does to its numbers that is not adding."""
    numbers = [each for each in call.args_after if isinstance(each, WatchedInt)]
    uses = [use for number in numbers for use in number.uses]
    if numbers and (code := getattr(undecorated(call.function), "__code__", None)):
        uses += [f"uses {name}" for name in ("multiply", "prod", "dot") if name in code.co_names]
        if has_a_multiplication(code):  # It has converted them, so they couldn't record that.
            uses.append("multiplies")
    return uses[0] if uses else ""


def count_mistakes(model: Function, variable: str) -> Mistakes:
    """The mistakes of a loop that should run n times, where n is the last argument."""
    question = f"How many passes does the loop make, and what is {variable} before the first?"
    return {
        f"It gives the answer for n - 1 each time. {question}": [
            lambda *args: model(*args[:-1], args[-1] - 1)
        ],
        f"It gives the answer for n + 1 each time. {question}": [
            lambda *args: model(*args[:-1], args[-1] + 1)
        ],
    }


def escape_mistakes(model: Function, escaped: str) -> Mistakes:
    """The mistakes of a loop that tests z after each step, and returns `escaped` if it is large."""
    test = f"        if abs(z) > 2:\n            return {escaped}\n"
    after_loop = f"    if abs(z) > 2:\n        return {escaped}\n"
    return {
        "It counts abs(z) = 2 as an escape, which it isn't. Which comparison does it use?": [
            edited(model, "> 2", ">= 2")
        ],
        "It answers for the z of one step earlier. Does it look at z before the step or after it, "
        "and how many passes does it make?": [edited(model, STEP + test, test + STEP)],
        "It answers as if it only ever tested abs(c). It should test the new z in each pass.": [
            lambda c, _: model(c, 1),
            edited(model, "if abs(z)", "if abs(c)"),
        ],
        "It answers as if it tested z only after the last step, when z may be too large for a "
        "float. It should test z after every step.": [
            edited(model, test, after_loop),
            edited(model, test, after_loop, "z**2", "z * z"),
        ],
        **count_mistakes(model, "z"),
    }


def lines_of(call: Call) -> list[str]:
    """The lines of a picture, without the spaces at their ends."""
    return [line.rstrip(" ") for line in call.got.splitlines()]


MULT = Exercise(
    mult,
    [(c, n) for n in (2, 1, 3, 0, 7, 28) for c in (3, -2, 1.5, 0)]
    + [(WatchedInt(c), WatchedInt(n)) for c, n in [(6, 7), (-5, 4)]],
    [
        "3 times 4 is 0 + 3 + 3 + 3 + 3. How many additions is that?",
        "Keep a `result` that starts at 0, and add `c` to it inside `for _ in range(n)`.",
        "Return `result` after the loop has ended, so not indented under it.",
    ],
    {
        **count_mistakes(mult, "the result"),
        ONE_PASS: [lambda c, n: mult(c, min(n, 1)), lambda c, n: c if n else None],
        "It gives n times n each time. What does each pass add?": [lambda _, n: n * n],
    },
    flaws={"It {}, and this exercise is to use only addition.": beyond_addition},
)

UPDATE = Exercise(
    update,
    [(c, n) for n in (2, 1, 3, 0, 5) for c in (1, -1, 0.5, 1j, 0.3 - 0.5j)],
    [
        "It has the shape of `mult`: a start, a loop of n passes, and a return.",
        "`z` starts at 0. In Python z² is `z**2`, as `^` means something else.",
        "Each pass is `z = z**2 + c`.",
    ],
    {
        **count_mistakes(update, "z"),
        ONE_PASS: [lambda c, n: update(c, min(n, 1)), lambda c, n: c if n else None],
        "It acts as z^2 would. In Python ^ is not a power: write z**2.": [
            edited(update, "z**2 + c", wrong) for wrong in ("z ^ 2 + c", "(z ^ 2) + c")
        ],
        "It doubles z where it should square it. z squared is z**2.": [
            edited(update, "= z**2 + c\n", "= z * 2 + c\n")
        ],
    },
)

IN_MSET = Exercise(
    in_mset,
    ORBITS,
    [
        "Start from `update`, but look at z after every step.",
        "Inside the loop, after the step, `return False` if `abs(z) > 2`.",
        "Only a loop that has run to its end can `return True`.",
    ],
    {
        **escape_mistakes(in_mset, "False"),
        "Each answer is the opposite of the right one. Which is it when z escapes?": [
            lambda c, n: not in_mset(c, n)
        ],
    },
)

ESCAPE_TIME = Exercise(
    escape_time,
    ORBITS,
    [
        "It has the loop of `in_mset`, but returns a number in both places.",
        "`for step in range(1, n + 1)` counts the n steps from 1.",
        "Return `step` as soon as `abs(z) > 2`, and 0 after the loop.",
    ],
    {
        "It gives n for a point that never escapes, as it does for one that escapes in the last "
        "step. What should it give if the loop runs to its end?": [
            lambda c, n: escape_time(c, n) or n
        ],
        **escape_mistakes(escape_time, "step"),
    },
)

SCALE = Exercise(
    scale,
    [
        (pix, pix_max, low, high)
        for pix, pix_max in [(1, 2), (0, 2), (2, 2), (1, 4), (25, 300)]
        for low, high in [(0.0, 1.0), (-2.0, 1.0), (1.5, 4.0), (-5.0, 3.0), (-4.0, -1.5)]
    ],
    [
        "First find what fraction of `pix_max` `pix` is: 100 of 200 is a half.",
        "The range is `float_max - float_min` long. Take that fraction of its length.",
        "The range begins at `float_min`, so add that.",
    ],
    {
        "It measures from 0. Where does the range begin?": [
            edited(scale, "float_min + share", "share")
        ],
        "It acts as if pix / pix_max were rounded down. Keep the fraction that / gives.": [
            edited(scale, "pix / pix_max", "pix // pix_max")
        ],
        "It takes the range to be float_max long. How long is it if float_min isn't 0?": [
            edited(scale, "(float_max - float_min)", "float_max")
        ],
    },
)

MSET = Exercise(
    mset,
    [(2, 1, 1), (4, 2, 2), (4, 2, 25), (6, 4, 3), (12, 8, 2), (12, 8, 5), (12, 8, 25)],
    [
        "Make a list for each row, with a True or False for each column.",
        "A pixel's x is `scale(col, width, -2, 1)`, and its y `scale(row, height, -1, 1)`.",
        "Its value is `in_mset(complex(x, y), n)`.",
    ],
    {
        "It is the right picture as picture[col][row]. Which loop is the outer one?": [
            lambda *args: list(zip(*mset(*args), strict=True))
        ],
        "Each row holds every pixel of the picture. Each row needs a new list.": [
            lambda width, height, n: [sum(mset(width, height, n), [])] * height  # noqa: RUF017
        ],
        "Every row is the same as the last. Each row needs a new list.": [
            lambda width, height, n: mset(width, height, n)[-1:] * height
        ],
        "It scales as if every picture were 300 by 200. Does it give scale width and height?": [
            edited(mset, "col, width", "col, 300", "row, height", "row, 200")
        ],
        "It draws the picture for 25 steps, whatever n is. in_mset needs that n.": [
            lambda width, height, _: mset(width, height, 25)
        ],
        **count_mistakes(mset, "z"),
    },
)

AS_TEXT = Exercise(
    as_text,
    [
        ([[True]],),
        ([[False, True]],),
        ([[True], [True]],),
        ([[True, False, True], [False, False, True]],),
        ([[False, False], [True, False], [False, True]],),
    ],
    [
        "Start with an empty string, and add a character for each pixel.",
        "One loop goes through the rows, and another inside it through a row's pixels.",
        'After each row, add `"\\n"`, which ends the line.',
    ],
    shape=str,
    comparable=lines_of,
)

EXERCISES = [MULT, UPDATE, IN_MSET, ESCAPE_TIME, SCALE, MSET, AS_TEXT]

PROGRAM_HINTS = [
    "`main` needs no loop of its own: `mset` makes the picture, and `as_text` draws it.",
    "Make the picture with `mset(78, 26, 25)`, and print what `as_text` returns for it.",
]
