"""What a check saw, as data. Reports and marks are made from it, and its text is never read."""

from dataclasses import dataclass
from enum import Enum, auto

from cs42lib.checking.transcript import Transcript
from cs42lib.running.run import Run

Rows = tuple[tuple[str, str], ...]  # labels with their values, such as ("Expected", "6")


class Kind(Enum):
    """The sorts of thing that a check can find."""

    REMARK = auto()  # worth saying, but no fault
    MISSING = auto()  # there is no function of that name
    NOT_ATTEMPTED = auto()
    WRONG = auto()  # its answer or its output is not the right one
    BREAKS_A_RULE = auto()  # it has one of its exercise's flaws, such as multiplying in mult
    CRASHED = auto()
    NEVER_STOPS = auto()  # it passed a limit that is the same on every machine
    TIMED_OUT = auto()  # the clock stopped it, which a busy machine can do to right code
    UNREADABLE = auto()  # we couldn't call it, follow it, or understand its output


class Scope(Enum):
    """Where a finding counts. A lesson's text asks for more than the handout does."""

    EVERYWHERE = auto()
    LESSON = auto()
    HOMEWORK = auto()


@dataclass(frozen=True)
class Finding:
    """One thing that a check saw."""

    kind: Kind
    text: str = ""  # what the student is told
    certain: bool = True  # False if the code may be right in a way that we can't read
    scope: Scope = Scope.EVERYWHERE
    credit: float = 0  # the share of its points that homework earns all the same
    run: Run | None = None  # the call or the run that showed it
    rows: Rows = ()  # a failing call, what was expected and what came
    mistake: str = ""  # the advice for a classic mistake, if the function acts like one
    transcript: Transcript | None = None
    picture: bytes = b""  # a PNG

    @property
    def error(self) -> BaseException | None:
        """The exception that the student's code raised, if that is what was found."""
        raised = self.kind in (Kind.CRASHED, Kind.NOT_ATTEMPTED)
        return self.run.error if self.run and raised else None

    @property
    def crash(self) -> str:
        """The part of the text that explains that exception."""
        return self.run.failure if self.run and self.error else ""

    @property
    def full_text(self) -> str:
        """The text, followed by the advice for its classic mistake."""
        return f"{self.text}\n{self.mistake}".strip()


def kind_of_failure(run: Run) -> Kind:
    """The kind of finding for a run that has a `failure`."""
    if isinstance(run.error, NotImplementedError):
        return Kind.NOT_ATTEMPTED
    if run.timed_out:
        return Kind.TIMED_OUT
    if run.runaway:
        return Kind.NEVER_STOPS
    return Kind.CRASHED if run.error else Kind.WRONG  # it exited, or asked too many questions
