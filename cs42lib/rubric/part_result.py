"""The result of checking one part of a rubric."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cs42lib.rubric.transcript import Transcript

NEVER_STOPS = "never stops"
MISSING = "no such function"


@dataclass(frozen=True)
class PartResult:
    """What a part earned, and why."""

    credit: float = 1  # the share of the points that is earned
    note: str = ""  # what the student is told
    mistake: str = ""  # a label such as NEVER_STOPS, for code that must tell failures apart
    undecided: bool = False  # must a person settle the points that weren't earned?
    transcript: Transcript | None = None
    picture: bytes = b""  # a PNG
    crash: str = ""  # the description of the exception that ended the run, if one did


class PartFailed(Exception):
    """A check raises this to end with less than all its points."""

    def __init__(self, result: PartResult) -> None:
        super().__init__(result.note)
        self.result = result


def result_of(check: Callable[[], object]) -> PartResult:
    """The result that the check raises or returns. If it does neither, it earns all its points."""
    try:
        result = check()
    except PartFailed as failed:
        return failed.result
    return result if isinstance(result, PartResult) else PartResult()


def passes(check: Callable[[], object]) -> bool:
    """Does the check end without raising PartFailed, and without returning False?"""
    try:
        return check() is not False
    except PartFailed:
        return False


def any_of(checks: Iterable[Callable[[], object]]) -> None:
    """Return as soon as one check passes. If none does, raise the failure of the first."""
    failures = []
    for check in checks:
        try:
            check()
            return
        except PartFailed as failed:
            failures.append(failed)
            if failed.result.mistake == NEVER_STOPS:  # each further check would wait as long
                break
    raise failures[0]
