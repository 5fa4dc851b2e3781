"""The rubric of the Mandelbrot lab. Its `mset` may return the picture, or draw it."""

import inspect
import re
from dataclasses import replace
from functools import partial

from cs42lib.checking.report import NOT_ATTEMPTED
from cs42lib.common.errors import counted
from cs42lib.course.mandelbrot.drawing import Drawing
from cs42lib.course.mandelbrot.exercises import EXERCISES
from cs42lib.mandelbrot.answers import as_text, mset
from cs42lib.rubric.function_parts import (
    replacement_helpers,
    replacement_note,
    takes,
    try_function,
    using_helpers,
)
from cs42lib.rubric.part_result import MISSING, PartResult
from cs42lib.rubric.parts import Part
from cs42lib.rubric.program_run import ProgramRun
from cs42lib.rubric.submission import Submission
from cs42lib.rubric.transcript import Transcript
from cs42lib.running.clock import Clock
from cs42lib.running.functions import Function

HELPERS = {"mult": [], "update": ["mult"], "in_mset": ["update"], "scale": []}
HELPERS["mset"] = ["update", "in_mset", "scale"]
# The value to give each parameter of a student's mset, by a pattern for the parameter's name.
ARGUMENTS = {"^w|col": 120, "^h|row": 80, "^n|iter|step": 25}
ARGUMENTS |= {"x_?min|min_?x": -2, "x_?max|max_?x": 1, "y_?min|min_?y": -1, "y_?max|max_?y": 1}


def function_part(name: str, submission: Submission) -> PartResult:
    return try_function(EXERCISES, name, submission, HELPERS[name])


def mset_part(submission: Submission) -> PartResult:
    """mset returns the starter's rows of True and False, or else it draws the set in some way."""
    as_rows, names = function_part("mset", submission), submission.names
    if as_rows.credit == 1 or as_rows.mistake in (MISSING, NOT_ATTEMPTED):
        return as_rows
    own = names[submission.spellings("mset")[-1]]
    if (task := with_arguments(own)) is None:
        return replace(as_rows, credit=0, undecided=True)
    drawing = Drawing(task)
    values = {pixel for grid in drawing.grids for row in grid for pixel in row}
    other = values - {"True", "False", "0", "1"} if values else drawing.text.count("\n") >= 8
    if takes(own, 3) and not (drawing.images or other):  # it is meant to return True and False
        return replace(as_rows, credit=0.5) if drawing.shows_the_set() else as_rows
    result = judge(drawing, submission)
    if result.credit < 1 and (ours := replacement_helpers(EXERCISES, HELPERS["mset"], submission)):
        with using_helpers(names, ours):
            if Drawing(task).shows_the_set():
                return PartResult(1, replacement_note(ours))
    return result


def with_arguments(own: Function) -> Function | None:
    """The function, with a value for each parameter that needs one, if their names tell which."""
    values = []
    for name, each in inspect.signature(own).parameters.items():
        if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD:
            fits = (value for key, value in ARGUMENTS.items() if re.search(key, name.lower()))
            values.append(next(fits, None))
    if None in values:
        return partial(own, 120, 80, 25) if len(values) == 3 else None
    return partial(own, *values)


def judge(drawing: Drawing, submission: Submission) -> PartResult:
    """The result for a picture of any kind."""
    if drawing.shows_the_set() and not drawing.error:
        return PartResult()
    transcript = Transcript([drawing.text], []) if drawing.text.strip() else None
    failure = partial(PartResult, 0, picture=drawing.png(), transcript=transcript)
    if drawing.error:
        return failure(f"{drawing.failure}\nCall mset yourself to see this.", crash=drawing.failure)
    if drawing.failure:  # a large picture can pass the limit without any endless loop
        return failure(f"We couldn't get its picture. {drawing.failure}", undecided=True)
    if drawing.is_blank():
        return failure("Its picture is all of one colour. It should mark the points of the set.")
    on_screen = submission.used_names & {"turtle", "tkinter", "Turtle", "Tk", "display", "show"}
    if drawing.images or drawing.grids or drawing.text.count("\n") >= 8 or on_screen:
        return failure("We can't tell if this is the set: it may be a zoom, say.", undecided=True)
    return failure("It gives no picture. It should return one, save one or print one.")


def prints_the_set(submission: Submission) -> None:
    """The lesson's main prints the picture of mset(78, 26, 25), once."""
    run = ProgramRun(submission, {}, Clock())
    run.run({}, None)
    if run.failure:
        raise run.crash()
    lines = run.printed[0].splitlines()
    wanted = trimmed(as_text(mset(78, 26, 25)).splitlines())
    if trimmed(lines).count(wanted) != 1:
        size = f"{counted(len(lines), 'line')} of up to {max(map(len, lines), default=0)}"
        note = "It should print one picture, 78 pixels wide and 26 high, made with 25 steps."
        printed = (
            f"It printed something else: {size} characters." if lines else "It printed nothing."
        )
        raise run.fault(f"{note} {printed}")


def trimmed(lines: list[str]) -> str:
    return "\n".join(line.rstrip() for line in lines).strip("\n")


PARTS = [
    Part("mult", 5, partial(function_part, "mult")),
    Part("update", 5, partial(function_part, "update")),
    Part("in_mset", 8, partial(function_part, "in_mset")),
    Part("scale", 5, partial(function_part, "scale")),
    Part("mset", 7, mset_part),
]
LESSON_PARTS = [Part("The picture", 0, prints_the_set)]
