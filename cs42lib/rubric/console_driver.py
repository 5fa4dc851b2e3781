"""Drive a console program that opens with the handout's questions.

Programs differ in how they start, in the order of their questions and in how answers are typed.
A ConsoleDriver first finds out which InputStyle works, and then uses it for every check.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, TypeVar

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.findings import Finding, Kind, Scope
from cs42lib.common.errors import listed
from cs42lib.rubric.parts import Check, PartFailed, findings_of, passes
from cs42lib.rubric.program_run import (
    ExtraAnswers,
    ProgramRun,
    choices_in,
    explore,
    prompt_key,
    remarks_on_assumptions,
)
from cs42lib.rubric.submission import StandIns, Submission
from cs42lib.running.clock import ScriptedClock
from cs42lib.running.functions import Namespace, is_stub

Opening = list[tuple[str, object]]  # each question's topic and its answer, in the handout's order

UNEXPECTED_PROMPT = re.compile(
    r"option|\bmode\b|choice|choose|press|your name|instruction|debug|ready|want"
)
YES = ("y", "yes", "Y", "Yes", "YES", "1", "True")
NO = ("n", "no", "N", "No", "NO", "0", "2", "False", "q")
NO_QUESTION = "It asks no question when it is run. Write a main that asks the handout's questions."
MAIN_TRICK = 'End the file with the line  if __name__ == "__main__": main()'
MAX_ENTRY_POINTS = 3
MAX_OPENING = 3  # questions that a program is expected to start with


@dataclass(frozen=True)
class InputStyle:
    """How to start a program and type at it. The defaults are what the handout describes."""

    entry: str = ""  # a function to call, if running the file starts nothing
    extra_answers: ExtraAnswers = field(default_factory=dict)
    by_wording: bool = False  # are opening questions matched by their words, and not their order?
    format_index: int = 0  # an index into the driver's TYPING_FORMATS


class ScriptedRun(ProgramRun):
    """A run that is given the answers to the opening questions, and then the later lines."""

    def __init__(self, driver: "ConsoleDriver", opening: Opening, then: Iterable[object]) -> None:
        clock = ScriptedClock(1e6 + 977 * driver.seed)  # programs may seed `random` from the time
        super().__init__(driver.submission, driver.style.extra_answers, clock)
        self.driver, self.opening, self.then = driver, list(opening), iter(then)
        self.by_wording = driver.style.by_wording
        self.expected_topics = [topic for topic, _ in opening]
        self.topics: list[str] = []  # what each opening question seemed to be about

    def scripted_input(self, question: str) -> str | None:
        if self.opening:
            topic = self.driver.topic_of(question)
            self.topics.append(topic)
            unanswered = [each for each, _ in self.opening]
            by_wording = self.by_wording and topic in unanswered
            line = self.opening.pop(unanswered.index(topic) if by_wording else 0)[1]
        elif (line := next(self.then, None)) is None:
            return None
        self.record_turn(question, str(line))
        return str(line)

    @property
    def reordered(self) -> bool:
        """Did it ask the handout's opening questions in another order?"""
        asked_all = sorted(self.topics) == sorted(self.expected_topics)
        return asked_all and self.topics != self.expected_topics

    def lesson_flaw(self) -> str:
        """A sentence if its questions, or what it shows, aren't as a lesson asks."""
        if flaw := screen_flaw(self):
            return flaw
        if self.reordered:
            return f"It should ask for {listed(self.expected_topics)} in that order."
        asked = dict(zip(self.expected_topics, map(prompt_key, self.questions), strict=False))
        if len(set(asked.values())) < len(asked):
            return f"It repeats a question. It should ask for {listed(self.expected_topics)}."
        return ""

    @property
    def answers_matched_topics(self) -> bool:
        """Did each opening question that it asked get the answer for its own topic?"""
        if self.by_wording:
            return self.reordered
        return bool(self.topics) and self.topics == self.expected_topics[: len(self.topics)]


class ConsoleDriver:
    """Runs a submission and types at it. A rubric's subclass describes the handout's questions."""

    TOPICS: ClassVar[dict[str, str]]  # a pattern for the wording of each opening question
    LATER: ClassVar[str]  # a pattern for the wording of the questions after those
    # A description of each way to type an answer, for the feedback. The first is the handout's.
    TYPING_FORMATS: ClassVar[tuple[str, ...]] = ("",)

    def __init__(self, submission: Submission) -> None:
        self.submission, self.style, self.seed = submission, InputStyle(), 0
        self.last_run: ScriptedRun
        self.setup_failure: PartFailed | None = None  # why no check can be run, if none can
        self.lesson_faults: list[Finding] = []  # what its runs have shown that only a lesson minds
        self.assumptions: list[str] = []  # how the style differs from the handout's, in words
        self._tried: list[tuple[InputStyle, ScriptedRun]] = []
        self._find_style()
        self.lesson_faults.clear()  # while we looked for the style, our answers may not have fitted
        first_run = self._tried[0][1]
        if self.setup_failure and first_run.failure:
            self.lesson_faults.append(first_run.crash().only_in(Scope.LESSON))
        elif self.setup_failure and (flaw := first_run.lesson_flaw()):
            self.lesson_faults.append(first_run.fault(flaw).only_in(Scope.LESSON))

    def probe(self) -> bool:
        """Make a short run. Did the program take the answers, whether or not it is right?"""
        raise NotImplementedError

    def talk(
        self, opening: Opening, then: Iterable[object] = (), stand_ins: StandIns | None = None
    ) -> ScriptedRun:
        """Run the program and type the answers. `then` may be a generator that reads `last_run`."""
        self.seed += 1
        self.last_run = run = ScriptedRun(self, opening, then)
        run.run(stand_ins or {}, self._call_entry if self.style.entry else None, self.seed)
        if run.failure:
            raise run.crash()
        if run.ended and not run.typed:
            raise PartFailed(Finding(Kind.NOT_ATTEMPTED, NO_QUESTION, transcript=run.transcript()))
        if not self.lesson_faults and (flaw := run.lesson_flaw()):
            self.lesson_faults.append(run.fault(flaw).only_in(Scope.LESSON))
        return run

    def topic_of(self, question: str) -> str:
        """The topic that the question mentions first, if any."""
        key = prompt_key(question)
        found = {topic: re.search(pattern, key) for topic, pattern in self.TOPICS.items()}
        starts = {topic: match.start() for topic, match in found.items() if match}
        return min(starts, key=starts.__getitem__, default="")

    def _call_entry(self, namespace: Namespace) -> None:
        namespace[self.style.entry]()

    def _find_style(self) -> None:
        """Use the first style that works. If none does, use one that shows the program's fault."""
        if chosen := self._working_style() or self._style_that_shows_a_fault():
            self._use(*chosen)
        else:
            self.style, self.setup_failure = InputStyle(), self._cannot_follow()

    def _working_style(self) -> tuple[InputStyle, ScriptedRun] | None:
        """Try running the file, and then calling each function that might start the program."""
        for entry in ["", *self.submission.entry_points[:MAX_ENTRY_POINTS]]:
            runs = explore(partial(self._try_styles, entry), self._extra_options)
            if runs[-1].succeeded:  # exploring stops at the first run that works
                return self._tried[-1]
            if self._file_starts_program():
                break
        return None

    def _file_starts_program(self) -> bool:
        _, first_run = self._tried[0]
        return bool(first_run.typed or first_run.failure)

    def _style_that_shows_a_fault(self) -> tuple[InputStyle, ScriptedRun] | None:
        main = self.submission.namespace.get("main")
        if main and is_stub(main) and not self._file_starts_program():
            return self._tried[0]  # The program is not attempted yet.
        return next((each for each in self._tried if _is_programs_fault(*each)), None)

    def _cannot_follow(self) -> PartFailed | None:
        """The failure for a program that asks questions, but takes none of our ways to answer."""
        _, first_run = self._tried[0]
        if not (first_run.typed or self.submission.entry_points):
            return None
        run = next((r for _, r in self._tried if r.printed[-1] or r.typed), first_run)
        note = (
            f"We couldn't follow it. It should start by asking for {listed(run.expected_topics)}."
        )
        return run.fault(f"{note}\n{run.failure}".strip(), certain=False)

    def _try_styles(self, entry: str, extra_answers: ExtraAnswers) -> ScriptedRun:
        """Probe with each typing format and order. Return the run that works, or else the first."""
        first = len(self._tried)
        for index in range(len(self.TYPING_FORMATS)):
            for by_wording in (False, True):
                self.style, self.seed = InputStyle(entry, extra_answers, by_wording, index), 0
                took_answers = passes(self.probe)
                run = self.last_run
                # Matching by wording counts only if the questions really are in another order.
                run.succeeded = took_answers and run.reordered == by_wording
                self._tried.append((self.style, run))
                if run.succeeded or run.runaway or not run.typed:
                    return run
                if len(set(run.topics) - {""}) < 2:  # too few topics to tell another order by
                    break
        return self._tried[first][1]

    def _use(self, style: InputStyle, run: ScriptedRun) -> None:
        self.style = style
        if run.runaway:
            self.setup_failure = run.crash()
        if style.entry:
            self.assumptions.append(f"started it with {style.entry}()")
        self.assumptions += run.assumptions(style.extra_answers)
        if style.by_wording:
            self.assumptions.append("answered its questions in its own order")
        if style.format_index:
            self.assumptions.append(self.TYPING_FORMATS[style.format_index])

    def _extra_options(self, run: ProgramRun) -> Iterator[tuple[str, str]]:
        """Answers to try at the first two questions that aren't worded like the handout's."""
        extras = []
        for number, question in enumerate(run.questions):
            is_later = number >= MAX_OPENING and re.search(self.LATER, prompt_key(question))
            if UNEXPECTED_PROMPT.search(prompt_key(question)) or not (
                self.topic_of(question) or is_later
            ):
                extras.append(question)
        for question in extras[:2]:
            for answer in [*choices_in(question)[:2], "1", "n", "y", "", "100"]:
                yield question, answer


def _is_programs_fault(style: InputStyle, run: ScriptedRun) -> bool:
    """Is it certain that this run failed because of the program, and not our answers?"""
    if run.crashed_by_itself() and not style.entry:
        return True
    maybe_our_answers = isinstance(run.error, ValueError | OSError) or style.format_index
    complete = run.ended or run.failure or len(run.topics) == len(run.expected_topics)
    return bool(run.answers_matched_topics and complete and not maybe_our_answers)


D = TypeVar("D", bound=ConsoleDriver)


def conversation_check(kind: type[D], trial: Callable[[D], list[Finding] | None]) -> Check:
    """A part's check that runs the program. It gives `trial` a driver of the class `kind`."""

    def check(submission: Submission) -> list[Finding]:
        driver = submission.cached(kind, partial(kind, submission))
        driver.seed = 0
        if driver.setup_failure and trial is not main_trick:
            findings = [driver.setup_failure.finding]
        else:
            findings = findings_of(trial, driver)
        return (
            driver.lesson_faults + findings + remarks_on_assumptions(submission, driver.assumptions)
        )

    return check


def yes_and_no(question: str) -> tuple[list[str], list[str]]:
    """The answers to try for yes and for no: the usual ones, then each word of the question."""
    words = [word for word in prompt_key(question).split() if word not in YES + NO]
    if re.search("(press|hit) (enter|return)", prompt_key(question)):
        words.append("")
    return [*YES, *words], [*NO, *words]


def require_end_after(run_with: Callable[[list[str]], ScriptedRun], no: str) -> None:
    """Fail unless the program ends after that answer. It may wait for Enter before it closes."""
    note = f"It should ask whether to go on, and end after {no!r}."
    try:
        run = run_with([no])
    except PartFailed as failed:
        raise PartFailed(replace(failed.finding, text=f"{note}\n{failed.finding.text}")) from None
    if not (run.ended or passes(lambda: run_with([no, ""]).ended)):
        raise run.fault(note)


def main_trick(driver: ConsoleDriver) -> None:
    """Fail unless the program starts when its file is run, and not when it is imported."""
    if driver.style.entry:
        raise PartFailed(Finding(Kind.WRONG, f"It asks no question when it is run. {MAIN_TRICK}"))
    try:
        driver.talk([])
    except PartFailed:
        if not driver.last_run.failure:  # the next part takes the points off for a crash
            raise
    if not driver.submission.has_main_trick:
        raise PartFailed(Finding(Kind.WRONG, f"It lacks the main trick. {MAIN_TRICK}"))
