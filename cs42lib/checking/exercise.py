"""An exercise, and how a function is tried on its cases."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from cs42lib.checking.advice import call_rows, general_advice
from cs42lib.checking.cases import Call, Case
from cs42lib.checking.comparing import has_shape, same
from cs42lib.checking.findings import Finding, Kind, Scope, kind_of_failure
from cs42lib.checking.mistakes import Mistakes, matching_mistake
from cs42lib.checking.report import Report, report_of
from cs42lib.common.paths import write_missing
from cs42lib.running.functions import Function, is_stub
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.values import short_repr

CallTest = Callable[[Call], object]  # looks at one finished call
EditTest = Callable[[Function], bool]  # runs an edited function, and says whether it passed
# From a message to the test that finds that flaw. What the test returns replaces any {} in it.
Flaws = Mapping[str, CallTest]


@dataclass(frozen=True)
class RepeatedTest:
    """A test of many calls with the same arguments, as for a choice that should be random."""

    message: str  # a {} in it stands for what `find_fault` returned
    args: tuple[Any, ...]
    times: int
    find_fault: Callable[[list[Call]], object]


@dataclass
class Exercise:
    """A function to write. It is right if it answers each case as the `model` does.

    An answer that isn't of the type `shape` is wrong. So `comparable`, `accepts` and the flaws are
    given only answers of that type.
    """

    model: Function  # our answer
    cases: Sequence[tuple[Any, ...] | Case]  # each case or its arguments, the smallest first
    hints: Sequence[str] = ()
    mistakes: Mistakes = field(default_factory=dict)
    shape: object = object  # a type, such as Collection[str]
    comparable: CallTest = lambda call: call.got  # picks the part of an answer that is compared
    accepts: CallTest | None = None  # if given, it decides in the place of that comparison
    accepts_in_homework: CallTest = lambda call: False  # answers that only a lesson refuses
    flaws: Flaws = field(default_factory=dict)  # these fail even a right answer
    lesson_only_flaws: Flaws = field(default_factory=dict)  # the handout allows these
    repeated_tests: Sequence[RepeatedTest] = ()
    files: Mapping[str, str] = field(default_factory=dict)  # put in the folder where it runs
    expected_format: str = "{}"  # how a report shows the model's answer, which replaces the {}

    in_stages: ClassVar[bool] = False  # Is it written and checked a piece at a time?

    @property
    def name(self) -> str:
        return self.model.__name__

    @property
    def is_program(self) -> bool:
        """Is it checked by the parts of a rubric? Such an exercise has no cases."""
        return not self.cases

    @property
    def talks(self) -> bool:
        """Is it a program, or a function at which lines are typed?"""
        return self.is_program or any(ours.typed for ours in self.model_calls)

    def check(self, function: Function, name: str) -> Report:
        """The report that a lesson shows, which is about the first case that fails."""
        with self.folder():
            if finding := next(self.findings(function), None):
                return report_of(name, self.explained(finding, name))
        tries = f"all {len(self.cases)} tries" if len(self.cases) > 1 else "its one try"
        return Report(name, f"passed {tries}", passed=True)

    def findings(self, function: Function) -> Iterator[Finding]:
        """What is wrong in each case, and then in each repeated test. Run it in `folder`."""
        if is_stub(function):
            yield Finding(Kind.NOT_ATTEMPTED)
            return
        for call in self.calls_of(function):
            for finding in self._findings_in(call):
                yield replace(finding, scope=Scope.LESSON) if call.case.lesson_only else finding
        for test in self.repeated_tests:
            yield from self._repeated_findings(function, test)

    def tests_for_edits(self, function: Function, fault: Finding) -> list[EditTest]:
        """The separate tests that an edit of this faulty function must pass, in `folder`."""

        def passes_case(ours: Call, edited: Function) -> bool:
            return not any(self._findings_in(Call(edited, ours.case, ours).run()))

        def passes_repeated(test: RepeatedTest, edited: Function) -> bool:
            return not any(self._repeated_findings(edited, test))

        cases = [partial(passes_case, ours) for ours in self.model_calls]
        return [*cases, *(partial(passes_repeated, test) for test in self.repeated_tests)]

    def explained(self, finding: Finding, name: str) -> Finding:
        """The finding, with the rows that show its call and with our best advice."""
        call = finding.run
        if not isinstance(call, Call) or finding.kind is Kind.NOT_ATTEMPTED:
            return finding
        is_wrong = not self.is_right(call)
        rows = call_rows(call, name, self.expected_format if is_wrong else "")
        if is_wrong and not (call.error or call.timed_out) and (mistake := self._mistake_of(call)):
            return replace(finding, text=call.failure, rows=rows, mistake=mistake)
        advice = finding.text or general_advice(call)
        return replace(finding, text=f"{call.failure}\n{advice}".strip(), rows=rows)

    def is_right(self, call: Call) -> bool:
        """Did the call give the right answer, after reading all the lines that were typed?"""
        if not self._can_be_judged(call):
            return False
        if self.accepts:
            return bool(self.accepts(call))
        return same(self.comparable(call.ours), self.comparable(call))

    def is_right_in_homework(self, call: Call) -> bool:
        """Is the answer right, or one of the others that homework may give?"""
        is_another = self._can_be_judged(call) and self.accepts_in_homework(call)
        return bool(is_another) or self.is_right(call)

    def behaviour(self, call: Call) -> object:
        """What two calls must have in common for their functions to act alike."""
        if call.failure:
            return call.runaway, repr(call.error), call.stopped
        answer = self.comparable(call) if has_shape(call.got, self.shape) else short_repr(call.got)
        return answer, len(call.typed), same(call.args, call.args_after)

    @contextmanager
    def folder(self) -> Iterator[None]:
        """Work in a temporary folder that holds the exercise's files, if it has any."""
        if not self.files:
            yield
            return
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            write_missing(Path(folder), dict(self.files))
            yield

    @cached_property
    def model_calls(self) -> list[Call]:
        """The model's call for each case."""
        cases = (each if isinstance(each, Case) else Case(each) for each in self.cases)
        with self.folder():
            return [Call(self.model, replace(case, seed=n)).run() for n, case in enumerate(cases)]

    def calls_of(self, function: Function, max_steps: int | None = None) -> Iterator[Call]:
        """The function's call for each case."""
        return (Call(function, ours.case, ours, max_steps).run() for ours in self.model_calls)

    def _can_be_judged(self, call: Call) -> bool:
        read_all = len(call.typed) == len(call.case.typed)
        return read_all and not call.failure and has_shape(call.got, self.shape)

    def _findings_in(self, call: Call) -> Iterator[Finding]:
        yield from self._findings_besides_the_answer(call)
        if not (call.failure or self.is_right(call)):
            scope = Scope.LESSON if self.is_right_in_homework(call) else Scope.EVERYWHERE
            yield Finding(Kind.WRONG, scope=scope, run=call)

    def _findings_besides_the_answer(self, call: Call) -> Iterator[Finding]:
        """A crash, the exercise's flaws and changed arguments: all but a wrong answer."""
        if call.failure:
            yield Finding(kind_of_failure(call), run=call)
            return
        if has_shape(call.got, self.shape):
            for message in _messages(self.flaws, call):
                yield Finding(Kind.BREAKS_A_RULE, message, run=call)
            for message in _messages(self.lesson_only_flaws, call):
                yield Finding(Kind.WRONG, message, scope=Scope.LESSON, run=call)
        if call.changed_arguments():
            ours = ", ".join(map(short_repr, call.ours.args_after))
            message = f"It should leave its arguments as {ours}."
            if same(call.ours.args_after, call.args):
                message = "It changed what it was given. Does it work on a copy?"
            yield Finding(Kind.WRONG, message, run=call)

    def _repeated_findings(self, function: Function, test: RepeatedTest) -> Iterator[Finding]:
        ours, calls = Call(self.model, Case(test.args)).run(), []
        for seed in range(test.times):
            call = Call(function, Case(test.args, seed=seed), ours).run()
            yield from self._findings_besides_the_answer(call)
            if not self._can_be_judged(call):
                yield Finding(Kind.WRONG, run=call)
                return
            calls.append(call)
        if found := test.find_fault(calls):
            yield Finding(Kind.WRONG, test.message.format(found), run=calls[0])

    def _mistake_of(self, failed: Call) -> str:
        """The advice for a classic mistake that acts as this function does in every case."""
        max_steps = FEW_STEPS if failed.runaway else None

        @cache
        def own_call(ours: Call) -> Call:
            return Call(failed.function, ours.case, ours, max_steps).run()

        def calls() -> Iterator[Call]:
            yield failed  # this one rules out most mistakes at once
            yield from map(own_call, self.model_calls)

        return matching_mistake(self.mistakes, calls, self.behaviour)


def _messages(flaws: Flaws, call: Call) -> Iterator[str]:
    """The message of each flaw that the call has."""
    for message, test in flaws.items():
        if found := test(call):
            yield message.format(found)
