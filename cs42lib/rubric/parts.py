"""A part of a rubric, and the ways in which its check reports what it finds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding, Kind, Scope
from cs42lib.rubric.submission import Submission

Check = Callable[[Submission], list[Finding] | None]  # it may also raise PartFailed


@dataclass(frozen=True)
class Part:
    """Some of a file's points. A part without a `check` is marked by a person.

    `needs` names earlier parts. If one of those has failed, it may be why this one fails. So this
    part keeps whatever it earns, but the rest of its points are undecided and not lost.
    """

    name: str
    points: int
    check: Check | None = None
    marker_notes: Callable[[str], list[str]] | None = None  # lines for a person, from the source
    needs: Sequence[str] = ()
    half_for: Exercise | None = None  # if the part fails, it earns half when this function is right
    function: str = ""  # the one exercise that it marks, if it doesn't mark the whole program


class PartFailed(Exception):
    """A check raises this to end at a finding."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.text)
        self.finding = finding

    def only_in(self, scope: Scope) -> Finding:
        """The finding, for a check to return if it counts only in a lesson, or only in homework."""
        return replace(self.finding, scope=scope)


def findings_of(check: Callable[..., list[Finding] | None], *args: Any) -> list[Finding]:
    """What the check returns or raises, when it is called with the arguments."""
    try:
        return check(*args) or []
    except PartFailed as failed:
        return [failed.finding]


def first_fault(findings: Iterable[Finding]) -> Finding | None:
    """The first finding that is more than a remark."""
    return next((each for each in findings if each.kind is not Kind.REMARK), None)


def passes(check: Callable[..., object], *args: Any) -> bool:
    """Does the check end without raising PartFailed, and without returning False?"""
    try:
        return check(*args) is not False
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
            if failed.finding.kind in (Kind.NEVER_STOPS, Kind.TIMED_OUT):
                break  # each further check would wait as long
    raise failures[0]
