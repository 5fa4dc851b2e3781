"""One run of a whole program, with a script typing the answers.

A program may also have prompts that the handout doesn't, such as a menu. We call those extra
prompts, and `explore` searches for answers that get past them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import TypeVar

from cs42lib.checking.findings import Finding, Kind, kind_of_failure
from cs42lib.checking.transcript import Transcript
from cs42lib.rubric.parts import PartFailed
from cs42lib.rubric.submission import Entry, StandIns, Submission
from cs42lib.running.clock import ScriptedClock
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.run import Run

ExtraAnswers = Mapping[str, str]  # the answer to each extra prompt, by its `prompt_key`

ANSI_COLOR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
CHOICE = re.compile(r"""[(\['"/] *(\w+) *(?=[)\]'"/])|\b([b-hj-z]|\d)\b""")
MAX_TYPED = 500  # lines in one run
MAX_EXTRA_PROMPTS = 5
MAX_EXPLORED = 60  # runs in one search


@lru_cache
def prompt_key(text: str) -> str:
    """The words of the text's last line. A prompt keeps the same key when its numbers change.

    >>> prompt_key("Round 3\\nGuess for hole 12: ")
    'guess for hole'
    """
    lines = (" ".join(re.findall(r"[^\W\d_]+", line)) for line in reversed(text.splitlines()))
    return next(filter(None, lines), "").lower()


class ProgramRun(Run):
    """A run of a submission. A subclass chooses the lines to type, in `scripted_input`.

    A turn is one answer from the script. `printed` is split at every typed line, but `outputs` is
    split only at the turns, so its numbering doesn't depend on any extra prompts.
    """

    overhead = 1200

    def __init__(
        self, submission: Submission, extra_answers: ExtraAnswers, clock: ScriptedClock
    ) -> None:
        super().__init__(submission.max_steps)
        self.submission, self.extra_answers, self.clock = submission, extra_answers, clock
        self.outputs = [""]  # what was printed before the first turn, and after each
        self.questions: list[str] = []  # what was printed just before each turn
        self.succeeded = False  # did the script fit the program? The caller of the run sets this
        self.answer_refused = False  # did it repeat an extra prompt straight after our answer?
        self._turn_starts = [0]  # where each item of `outputs` begins in `printed`

    def run(self, stand_ins: StandIns, entry: Entry, seed: int = 0) -> None:
        """Run the program until it ends, or the script does."""
        submission = self.submission
        with self.clock.running(submission.namespace, "datetime" in submission.used_names):
            self.execute(partial(submission.run, stand_ins, entry), seed)
        if self.runaway and not self.timed_out:
            submission.max_steps = FEW_STEPS  # later runs may loop too, so don't wait as long

    @property
    def ended(self) -> bool:
        """Did it return, exit or crash, and so was not stopped by us?"""
        return not self.stopped

    def scripted_input(self, question: str) -> str | None:
        """The script's next line, which must be given to `record_turn` too. None ends the run."""
        return super().next_input()

    def extra_answer(self, question: str) -> str | None:
        """The answer to the question, if it is one of the extra prompts."""
        return self.extra_answers.get(prompt_key(question))

    def next_input(self) -> str | None:
        question = self.printed[-1]
        if len(self.typed) >= MAX_TYPED:
            return None
        if (line := self.extra_answer(question)) is None:
            return self.scripted_input(question)
        last_was_extra = len(self.typed) > self._turn_starts[-1]
        if last_was_extra and prompt_key(self.printed[-2]) == prompt_key(question):
            self.answer_refused = True
            return None
        self.record_typed(line)
        self.outputs[-1] += "\n"
        return line

    def on_exit(self) -> None:
        """A whole program may end by calling exit()."""

    def record_printed(self, text: str) -> None:
        text = ANSI_COLOR.sub("", text)
        self.outputs[-1] += text
        super().record_printed(text)

    def record_turn(self, question: str, typed: str) -> None:
        """Record an answer from the script."""
        self.record_typed(typed)
        self.questions.append(question)
        self.outputs.append("")
        self._turn_starts.append(len(self.typed))

    def transcript(self, turn: int | None = None, clue: str = "") -> Transcript:
        """The whole run, with a mark on the line of `outputs[turn]` that contains the clue."""
        if turn is None:
            return Transcript(self.printed, self.typed)
        start = self._turn_starts[min(turn, len(self._turn_starts) - 1)]
        return Transcript(self.printed, self.typed, start, clue)

    def fault(
        self, text: str, turn: int = -1, clue: str = "", credit: float = 0, certain: bool = True
    ) -> PartFailed:
        """The exception to raise for a fault that this run shows.

        A fault that rests on our reading of the program's words is not `certain`.
        """
        transcript = self.transcript(turn, clue)
        finding = Finding(Kind.WRONG, text, certain, credit=credit, run=self, transcript=transcript)
        return PartFailed(finding)

    def unreadable(self, text: str, turn: int | None = None) -> PartFailed:
        """The exception to raise when a person must judge this run."""
        return PartFailed(Finding(Kind.UNREADABLE, text, False, transcript=self.transcript(turn)))

    def crash(self) -> PartFailed:
        """The exception to raise for the error or the endless loop that ended this run."""
        last_line = self.printed[-1].strip().rpartition("\n")[2]
        transcript = Transcript(self.printed, self.typed, len(self.printed) - 1, last_line)
        kind = kind_of_failure(self)
        return PartFailed(Finding(kind, self.failure, run=self, transcript=transcript))

    def crashed_by_itself(self) -> bool:
        """Did it fail in a way that no wrong answer of ours could have caused?"""
        if not self.typed:
            return bool(self.failure)
        kinds = (NameError, SyntaxError, ImportError, AttributeError, NotImplementedError)
        return isinstance(self.error, kinds) and not isinstance(self.error, UnboundLocalError)

    def assumptions(self, keys: Iterable[str]) -> list[str]:
        """A phrase for each of these extra prompts, saying what we typed at it."""
        pairs = zip(self.printed, self.typed, strict=False)
        asked = {prompt_key(text): (text.strip(), line) for text, line in pairs if text.strip()}
        return [
            f"typed {line!r} at {text.splitlines()[-1][:80]!r}"
            for text, line in (asked[key] for key in keys if key in asked)
        ]


def remarks_on_assumptions(submission: Submission, assumptions: list[str]) -> list[Finding]:
    """A remark on what we assumed in order to run the program. Each is noted only once."""
    new = [each for each in assumptions if submission.is_first_time(each)]
    text = f"The handout's script didn't fit, so we had to guess: we {', and '.join(new)}."
    return [Finding(Kind.REMARK, text)] if new else []


def choices_in(question: str) -> list[str]:
    """The answers that a question seems to offer.

    >>> choices_in("Human (h) or 'computer'? ")
    ['h', 'computer']
    """
    offered = ["".join(found) for found in CHOICE.findall(question[-400:])]
    return list(dict.fromkeys(offered))[-6:]


R = TypeVar("R", bound=ProgramRun)


def explore(
    run_with: Callable[[ExtraAnswers], R], options: Callable[[R], Iterable[tuple[str, str]]]
) -> list[R]:
    """Run the program with more and more extra answers, until a run has `succeeded`.

    The first run has none. After a run that fails, `options` gives pairs of a prompt and an answer
    to try at it. Returns all the runs, with the successful one last if there is one.
    """

    def runs(answers: ExtraAnswers) -> Iterator[R]:
        run = run_with(answers)
        yield run
        if not run.answer_refused and len(answers) < MAX_EXTRA_PROMPTS:
            for question, answer in dict.fromkeys(options(run)):
                key = prompt_key(question)
                if key and key not in answers:
                    yield from runs({**answers, key: answer})

    tried: list[R] = []
    for run in runs({}):
        tried.append(run)
        if run.succeeded or run.runaway or len(tried) == MAX_EXPLORED:
            break
    return tried
