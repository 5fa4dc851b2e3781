"""The rubric of the Mandelbrot lab. Its `mset` may return the picture, or draw it."""

from dataclasses import replace
from functools import partial

from cs42lib.checking.findings import Finding, Kind, kind_of_failure
from cs42lib.checking.transcript import Transcript
from cs42lib.common.errors import counted
from cs42lib.course.mandelbrot.drawing import Drawing
from cs42lib.course.mandelbrot.exercises import IN_MSET, MSET, MULT, SCALE, UPDATE
from cs42lib.mandelbrot.answers import as_text, mset
from cs42lib.rubric.function_parts import (
    function_check,
    function_findings,
    replacement_helpers,
    replacement_note,
    takes,
    using_helpers,
)
from cs42lib.rubric.parts import Part, first_fault
from cs42lib.rubric.program_run import ProgramRun
from cs42lib.rubric.submission import Submission
from cs42lib.running.clock import ScriptedClock

MSET_HELPERS = [UPDATE, IN_MSET, SCALE]
SCREEN_NAMES = {"turtle", "tkinter", "Turtle", "Tk", "display", "show"}
MAY_BE_A_ZOOM = "We can't tell if this is the set: it may be a zoom, say."


def mset_part(submission: Submission) -> list[Finding]:
    """mset returns the starter's rows of True and False, or else it draws the set in some way."""
    findings = function_findings(MSET, MSET_HELPERS, submission)
    fault = first_fault(findings)
    if fault is None or fault.kind in (Kind.MISSING, Kind.NOT_ATTEMPTED):
        return findings
    own = submission.namespace[submission.functions_named("mset")[-1]]
    if not (takes(own, 0) or takes(own, 3)):  # as in the handout, or as in the starter
        return findings
    task = own if takes(own, 0) else partial(own, 120, 80, 25)
    drawing = Drawing(task)
    if takes(own, 3) and not drawing.is_more_than_truth_values():
        return [fault_in_rows(fault, drawing)]
    if drawing.shows_the_set() and not drawing.error:
        return []
    if ours := replacement_helpers(own, MSET_HELPERS, submission):
        with using_helpers(submission.namespace, ours):
            if Drawing(task).shows_the_set():
                return [Finding(Kind.REMARK, replacement_note(ours))]
    transcript = Transcript([drawing.text], []) if drawing.text.strip() else None
    fault = fault_in_picture(drawing, submission)
    return [replace(fault, picture=drawing.png(), transcript=transcript)]


def fault_in_rows(fault: Finding, drawing: Drawing) -> Finding:
    """The finding for rows of True and False that aren't the starter's."""
    if drawing.shows_the_set():
        return replace(fault, credit=0.5)
    if fault.kind is Kind.WRONG and not fault.mistake and len(drawing.values) > 1:
        return replace(fault, text=f"{fault.text}\n{MAY_BE_A_ZOOM}".strip(), certain=False)
    return fault


def fault_in_picture(drawing: Drawing, submission: Submission) -> Finding:
    """The finding for a picture of any other kind, in which we don't see the set."""
    if drawing.error:
        text = f"{drawing.failure}\nCall mset yourself to see this."
        return Finding(kind_of_failure(drawing), text, run=drawing)
    if drawing.failure:  # a large picture can pass the limit without any endless loop
        return Finding(Kind.UNREADABLE, f"We couldn't get its picture. {drawing.failure}", False)
    if drawing.is_blank():
        text = "Its picture is all of one colour. It should mark the points of the set."
        return Finding(Kind.WRONG, text)
    on_screen = submission.used_names & SCREEN_NAMES
    if drawing.images or drawing.grids or drawing.has_printed_a_picture() or on_screen:
        return Finding(Kind.UNREADABLE, MAY_BE_A_ZOOM, certain=False)
    return Finding(Kind.WRONG, "It gives no picture. It should return one, save one or print one.")


def prints_the_set(submission: Submission) -> None:
    """The lesson's main prints the picture of mset(78, 26, 25), once."""
    run = ProgramRun(submission, {}, ScriptedClock())
    run.run({}, None)
    if run.failure:
        raise run.crash()
    lines = run.printed[0].splitlines()
    picture = trimmed(as_text(mset(78, 26, 25)).splitlines())
    if trimmed(lines).count(picture) != 1:
        size = f"{counted(len(lines), 'line')} of up to {max(map(len, lines), default=0)}"
        note = "It should print one picture, 78 pixels wide and 26 high, made with 25 steps."
        printed = (
            f"It printed something else: {size} characters." if lines else "It printed nothing."
        )
        raise run.fault(f"{note} {printed}")


def trimmed(lines: list[str]) -> str:
    return "\n".join(line.rstrip() for line in lines).strip("\n")


PARTS = [
    Part("mult", 5, function_check(MULT), function="mult"),
    Part("update", 5, function_check(UPDATE, [MULT]), function="update"),
    Part("in_mset", 8, function_check(IN_MSET, [UPDATE]), function="in_mset"),
    Part("scale", 5, function_check(SCALE), function="scale"),
    Part("mset", 7, mset_part, function="mset"),
]
LESSON_PARTS = [Part("The picture", 0, prints_the_set)]
