"""An exercise, and how a function is checked against it, in a notebook or in homework.

A report states only what was observed. A test for a flaw looks at one call, and a repeated test
at many. A classic mistake's advice is given only if the function acts like that wrong program
on every try.
"""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from cs42lib.checking.calls import Call, Try
from cs42lib.checking.comparing import first_difference, same
from cs42lib.checking.mistakes import Mistakes, general_advice
from cs42lib.checking.report import NOT_ATTEMPTED, NOT_RIGHT, TIMED_OUT, Report
from cs42lib.checking.steps import step_through
from cs42lib.common.paths import write_missing
from cs42lib.running.functions import Function, is_stub, undecorated
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.values import short_repr

MAX_RUNAWAYS = 5  # tries that may loop for ever in a function that still earns half

Test = Callable[[Call], object]
TestsByMessage = Mapping[str, Test]  # a {} in a message stands for what its test returned


@dataclass(frozen=True)
class RepeatedTest:
    """A test of many calls with the same arguments, as for a choice that should be random.

    If `find_fault` returns something for the calls, the function fails with the `advice`. With
    `remark_only`, it passes all the same, and the advice is a remark that homework doesn't get.
    """

    advice: str
    args: tuple[Any, ...]
    times: int
    find_fault: Callable[[list[Call]], object]
    remark_only: bool = False


@dataclass
class Exercise:
    """A function to write. It is right if it answers each call as the `model` does."""

    model: Function  # our answer
    calls: Sequence[tuple[Any, ...] | Try]  # the arguments of each try, the smallest first
    hints: Sequence[str] = ()
    mistakes: Mistakes = field(default_factory=dict)
    gist: Test = lambda call: call.got  # picks the part of an answer that is compared
    right: Test | None = None  # decides if an answer is right, in the place of that comparison
    also_right: Test = lambda call: False  # accepts other answers, in homework only
    flaws: TestsByMessage = field(default_factory=dict)  # these fail even a right answer
    # More flaws, which count only in a lesson, whose later steps need an answer of an exact form.
    shapes: TestsByMessage = field(default_factory=dict)
    habits: Sequence[RepeatedTest] = ()  # tests of many calls with the same arguments
    files: Mapping[str, str] = field(default_factory=dict)  # put in the folder where it runs
    wanted: str = "{}"  # how a report shows the model's answer, which replaces the {}

    def check(self, function: Function, name: str, lenient: bool = False) -> Report:
        """Report the first try that fails. Homework is `lenient`, and can earn half."""
        if is_stub(function):
            return Report(name, NOT_ATTEMPTED)
        with self.folder():
            call, flaw = self.first_failure(function, lenient)
            if call is None:
                remarks = "" if lenient else self._remarks(function)
                return Report(name, f"passed all {len(self.calls)} tries", 1, advice=remarks)
            if isinstance(call.error, NotImplementedError):
                return Report(name, NOT_ATTEMPTED)
            wrong = not self.is_right(call, lenient)
            crashed_or_slow = call.error or call.timed_out
            mistake = self._mistake_of(function, call) if wrong and not crashed_or_slow else ""
            advice = f"{call.failure}\n{mistake or flaw or general_advice(call)}".strip()
            facts, crash = self._report_rows(call, name, wrong), call.failure if call.error else ""
            report = Report(
                name, TIMED_OUT if call.timed_out else NOT_RIGHT, 0, facts, advice, mistake, crash
            )
            if lenient:
                return replace(report, credit=self._credit(call, mistake))
            return replace(report, evidence=step_through(call))

    def first_failure(self, function: Function, lenient: bool = False) -> tuple[Call | None, str]:
        """The first call that fails, if one does, and the message of its flaw, if it has one."""
        for call in self._calls_of(function):
            if (flaw := self._flaw_in(call, lenient)) or not self.is_right(call, lenient):
                return call, flaw
        for test in (test for test in self.habits if not test.remark_only):
            calls = []
            for call in self._repeat(function, test):
                if (flaw := self._flaw_in(call, lenient)) or call.failure:
                    return call, flaw
                calls.append(call)
            if found := result_or_none(test.find_fault, calls):
                return calls[0], test.advice.format(found)
        return None, ""

    def is_right(self, call: Call, lenient: bool = False) -> bool:
        """Did the call give the right answer, after reading all the lines that were typed?"""
        if call.failure or len(call.typed) != len(call.tried.typed):
            return False
        if lenient and result_or_none(self.also_right, call):
            return True
        if self.right:
            return bool(result_or_none(self.right, call))
        return same(self._gist(self._model_call(call.tried)), self._gist(call))

    def advice_for_answers(self, answers: Iterable[tuple[tuple[Any, ...], Any]]) -> str:
        """The advice of a classic mistake that gives each of these answers to its arguments."""
        calls = []
        for args, got in answers:
            calls.append(Call(self.model, Try(args)))
            calls[-1].got = got
        return self._mistake_like(lambda: calls)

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
        """The model's call for each try."""
        tries = (each if isinstance(each, Try) else Try(each) for each in self.calls)
        calls = [Call(self.model, replace(each, seed=n)).run() for n, each in enumerate(tries)]
        for call in calls:
            call.expected = call.got
        return calls

    def _model_call(self, tried: Try) -> Call:
        """The model's call for a try. That of a listed try has been made already."""
        index = tried.seed  # a listed try's seed is its position in the list
        if index < len(self.model_calls) and self.model_calls[index].tried is tried:
            return self.model_calls[index]
        return Call(self.model, tried).run()

    def _calls_of(self, function: Function, steps: int = 0) -> Iterator[Call]:
        return (Call(function, ours.tried, ours.got, steps).run() for ours in self.model_calls)

    def _repeat(self, function: Function, test: RepeatedTest) -> Iterator[Call]:
        expected = Call(self.model, Try(test.args)).run().got
        steps = FEW_STEPS if test.remark_only else 0
        for seed in range(test.times):
            yield Call(function, Try(test.args, seed=seed), expected, steps).run()

    def _remarks(self, function: Function) -> str:
        remarks = []
        for test in (test for test in self.habits if test.remark_only):
            if found := result_or_none(test.find_fault, list(self._repeat(function, test))):
                remarks.append(test.advice.format(found))
        return "\n".join(remarks)

    def _gist(self, call: Call) -> object:
        try:
            return self.gist(call)
        except Exception:  # the answer isn't the kind of value that `gist` works on
            return "another kind", short_repr(call.got)

    def _flaw_in(self, call: Call, lenient: bool) -> str:
        if call.failure:
            return ""
        shapes = {} if lenient else self.shapes
        for message, test in [*self.flaws.items(), *shapes.items()]:
            if found := result_or_none(test, call):
                return message.format(found)
        if not self._changed_arguments(call):
            return ""
        ours = self._model_call(call.tried).args_after
        if same(ours, call.args):
            return "It changed what it was given. Does it work on a copy?"
        return f"It should leave its arguments as {', '.join(map(short_repr, ours))}."

    def _changed_arguments(self, call: Call) -> list[tuple[str, str]]:
        """The name and final value of each argument that doesn't end up as the model's does."""
        code = getattr(undecorated(call.function), "__code__", None)
        names = code.co_varnames[: code.co_argcount] if code else ()
        ours = self._model_call(call.tried).args_after
        return [
            (names[n] if n < len(names) else "an argument", short_repr(used))
            for n, used in enumerate(call.args_after)
            if not same(ours[n], used)
        ]

    def _mistake_of(self, function: Function, failed: Call) -> str:
        steps = FEW_STEPS if failed.runaway else 0

        @cache
        def call_number(n: int) -> Call:
            ours = self.model_calls[n]
            return Call(function, ours.tried, ours.got, steps).run()

        def calls() -> Iterator[Call]:
            yield failed  # this one rules out most mistakes at once
            yield from map(call_number, range(len(self.calls)))

        return self._mistake_like(calls)

    def _mistake_like(self, calls: Callable[[], Iterable[Call]]) -> str:
        def behaviour(call: Call) -> object:
            if call.failure:
                return call.runaway, repr(call.error), call.stopped
            return self._gist(call), len(call.typed), same(call.args, call.args_after)

        def acts_like(program: Function, call: Call) -> bool:
            other = Call(program, call.tried, call.expected, FEW_STEPS).run()
            return same(behaviour(other), behaviour(call))

        for advice, programs in self.mistakes.items():
            for program in programs:
                if all(acts_like(program, call) for call in calls()):
                    return advice
        return ""

    def _report_rows(self, call: Call, name: str, wrong: bool) -> tuple[tuple[str, str], ...]:
        facts = [("Call", f"{name}({', '.join(short_repr(arg, 600) for arg in call.args)})")]
        ours, typed = self._model_call(call.tried), call.tried.typed
        if typed:
            facts.append(("Typed", ", then ".join(map(repr, typed))))
        if call.expected is None and ours.screen and not typed:  # its job is to print
            return (*facts, ("Expected", ours.short_screen), ("Printed", call.short_screen))
        if wrong:
            facts.append(("Expected", self.wanted.format(short_repr(call.expected))))
        facts.append(("Got", "no answer" if call.failure else short_repr(call.got)))
        if wrong and self.wanted == "{}" and not call.failure:
            long = max(len(short_repr(call.expected)), len(short_repr(call.got))) > 70
            if long and (place := first_difference(call.expected, call.got)):
                facts.append(("Differs", place))
        if typed:
            facts.append(("Screen", call.short_screen))
        changes = [] if call.failure else self._changed_arguments(call)
        return (*facts, *(("After it", f"{each} is {value}") for each, value in changes))

    def _credit(self, failed: Call, mistake: str) -> float:
        """Half for a classic mistake or for passing half the tries. None if no answer differs."""
        if failed.runaway and failed.tried is self.model_calls[0].tried:
            return 0
        # Call it again. Our own comparison of the failed call's arguments looped over them, and
        # a test for a flaw could blame that loop on the student.
        again = Call(failed.function, failed.tried, failed.expected, FEW_STEPS).run()
        if not failed.runaway and any(result_or_none(test, again) for test in self.flaws.values()):
            return 0
        answers, right, runaways = set(), 0, 0
        for call in self._calls_of(failed.function, FEW_STEPS if failed.runaway else 0):
            runaways += call.runaway
            if runaways > MAX_RUNAWAYS:
                return 0
            answers.add(short_repr(call.got))
            right += self.is_right(call, lenient=True)
        return 0.5 if len(answers) > 1 and (mistake or right >= len(self.calls) / 2) else 0


def result_or_none(test: Callable[[Any], object], subject: object) -> object:
    """What the test returns, or None if it raises because an answer is of the wrong kind."""
    try:
        return test(subject) or None
    except Exception:
        return None
