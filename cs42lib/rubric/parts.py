"""The parts that a file's points are divided into, and the rules that hold for all of them.

Points come off only for a fault that was seen, and only once for each. What couldn't be judged
is undecided, which means that a person settles it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cs42lib.checking.report import NOT_ATTEMPTED, TIMED_OUT
from cs42lib.rubric.part_result import PartResult, result_of
from cs42lib.rubric.submission import Submission
from cs42lib.running.crashes import PYTHON_2_NOTE

TOO_SLOW = "Some of its code ran out of time. A busy machine can do that to right code."


@dataclass(frozen=True)
class Part:
    """Some of a file's points. A part without a `check` is marked by a person.

    `needs` names earlier parts. If one of those has failed, it may be why this one fails. So this
    part keeps whatever it earns, but the rest of its points are undecided and not lost.
    """

    name: str
    points: int
    check: Callable[[Submission], object] | None = None  # see `result_of`
    facts: Callable[[str], list[str]] | None = None  # from the source, for the person who marks it
    needs: Sequence[str] = ()


def mark(part: Part, submission: Submission) -> PartResult:
    """Check one part. Call this for the parts in their order."""
    result = _checked(part, submission)
    if result.credit < 1:
        submission.failed_parts.add(part.name)
        if submission.timed_out:
            note = f"{TOO_SLOW}\n{result.note}"
            return replace(result, note=note, mistake=TIMED_OUT, undecided=True)
        if reason := _reason_not_to_charge(part, submission, result):
            return replace(result, note=f"{reason}\n{result.note}", undecided=True)
    if submission.python_2_line and submission.is_first_time("Python 2"):
        note = f"Line {submission.python_2_line} fails. {PYTHON_2_NOTE}"
        note += f"\nOther parts are marked as if that were mended.\n{result.note}"
        return PartResult(0, note.strip())
    return result


def with_guesses(submission: Submission, result: PartResult, guesses: list[str]) -> PartResult:
    """The result, with a note of what we guessed to run the program. Each guess is noted once."""
    new = [guess for guess in guesses if submission.is_first_time(guess)]
    note = f"The handout's script didn't fit, so we had to guess: we {', and '.join(new)}."
    return replace(result, note=f"{result.note}\n{note}".strip()) if new else result


def _checked(part: Part, submission: Submission) -> PartResult:
    assert part.check
    try:
        return result_of(partial(part.check, submission))
    except Exception as error:  # the program gave the check something that it can't handle
        return PartResult(0, f"We couldn't judge what it did: {error!r:.200}", undecided=True)


def _reason_not_to_charge(part: Part, submission: Submission, result: PartResult) -> str:
    if submission.in_lesson or result.mistake == NOT_ATTEMPTED:
        return ""
    if re.search("|".join(submission.machine_errors), result.crash):
        return "It needs a module, a file or a screen that isn't here."
    for needed in part.needs:
        if needed in submission.failed_parts:
            return f'This part needs "{needed}", which didn\'t pass.'
    return ""
