"""The rubric of the Mandelbrot lab. Its `mset` may return the picture, or draw it."""

import inspect
import re
from dataclasses import replace
from functools import partial

from cs42lib.exercises.function_parts import (
    replacement_helpers,
    replacement_note,
    takes,
    try_function,
    using_helpers,
)
from cs42lib.exercises.mandelbrot.drawing import Drawing
from cs42lib.exercises.mandelbrot.exercises import EXERCISES
from cs42lib.exercises.part_result import MISSING, PartResult
from cs42lib.exercises.report import NOT_ATTEMPTED
from cs42lib.exercises.rubric import Part
from cs42lib.exercises.submission import Submission
from cs42lib.exercises.transcript import Transcript
from cs42lib.mandelbrot.answers import in_mset
from cs42lib.running.functions import Function

HELPERS = {"mult": [], "update": ["mult"], "in_mset": ["update"], "scale": []}
HELPERS["mset"] = ["update", "in_mset", "scale"]
ARGUMENTS = {"^w|col": 120, "^h|row": 80, "^n|iter|step": 25}
ARGUMENTS |= {"x_?min|min_?x": -2, "x_?max|max_?x": 1, "y_?min|min_?y": -1, "y_?max|max_?y": 1}
TERMINAL_WIDTH = 132


def function(name: str, submission: Submission) -> PartResult:
    return try_function(EXERCISES, name, submission, HELPERS[name])


def mset(submission: Submission) -> PartResult:
    returned, names = function("mset", submission), submission.names
    if returned.credit == 1 or returned.mistake in (MISSING, NOT_ATTEMPTED):
        return returned
    own = names[submission.spellings("mset")[-1]]
    if (task := with_arguments(own)) is None:
        return replace(returned, credit=0, undecided=True)
    drawing = Drawing(task)
    values = {pixel for grid in drawing.grids for row in grid for pixel in row}
    other = values - {"True", "False", "0", "1"} if values else drawing.text.count("\n") >= 8
    if takes(own, 3) and not (drawing.images or other):
        return returned  # it is the kind that returns True and False, and was tried as such
    result = judged(drawing, submission)
    if result.credit < 1 and (ours := replacement_helpers(EXERCISES, HELPERS["mset"], submission)):
        with using_helpers(names, ours):
            if Drawing(task).shows_the_set():
                return PartResult(1, replacement_note(ours))
    return result


def with_arguments(own: Function) -> Function | None:
    """The function, with a value for each parameter that needs one, if their names tell which."""
    values = []
    for parameter in inspect.signature(own).parameters.values():
        if (
            parameter.default is parameter.empty
            and parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        ):
            fits = [v for key, v in ARGUMENTS.items() if re.search(key, parameter.name.lower())]
            values.append(fits[0] if fits else None)
    if None in values:
        return partial(own, 120, 80, 25) if len(values) == 3 else None
    return partial(own, *values)


def judged(drawing: Drawing, submission: Submission) -> PartResult:
    """The verdict on a picture that may be of any kind."""
    printed = drawing.text
    if drawing.shows_the_set() and not drawing.error:
        return PartResult()
    seen = partial(PartResult, 0, picture=drawing.png())
    seen = partial(seen, transcript=Transcript([printed], []) if printed.strip() else None)
    if drawing.error:
        return seen(drawing.failure, crash=drawing.failure)
    if drawing.failure:
        return seen(f"We couldn't get its picture. {drawing.failure}", undecided=True)
    if drawing.is_blank():
        return seen("Its picture is all of one colour.", "blank picture")
    elsewhere = submission.used_names & {"turtle", "tkinter", "Turtle", "Tk", "display", "show"}
    if drawing.images or drawing.grids or printed.count("\n") >= 8 or elsewhere:
        return seen("We can't tell if this is the set: it may be a zoom, say.", undecided=True)
    return seen("It gives no picture: it returns, saves and prints none.", "no picture")


def shows_the_set(submission: Submission) -> PartResult:
    def quick(own: Function) -> Function:  # theirs has passed, and ours runs without the guard
        return lambda *args, **named: own(*args, **named) if named else in_mset(*args)

    drawing = Drawing(partial(submission.run, {"in_mset": quick}, None))
    lines = drawing.text.splitlines()
    widest = max(lines, key=len, default="")
    if len(lines) >= 8 and len(widest) > TERMINAL_WIDTH:
        note = f"Its lines are {len(widest):,} characters wide, which fits no terminal."
        return PartResult(0, note, "too wide")
    result = judged(drawing, submission)
    if result.credit == 1 and len(lines) > max(8, 2 * len(widest)) and not drawing.images:
        note = f"It is {len(lines)} lines high and {len(widest)} wide. Are the two swapped?"
        return PartResult(0, note, "too high")
    if result.mistake == "no picture":
        return replace(result, note="It shows no picture. Does it print one?")
    return result


PARTS = [
    *(
        Part(name, points, partial(function, name))
        for name, points in {"mult": 5, "update": 5, "in_mset": 8, "scale": 5}.items()
    ),
    Part("mset", 7, mset),
]
LESSON_PARTS = [Part("main shows the set", 0, shows_the_set)]
