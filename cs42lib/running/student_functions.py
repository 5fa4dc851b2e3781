"""Run a student's functions inside an app: at full speed, within limits, and with clear errors.

Each app's ui/student_code.py has a subclass of StudentFunctions, which says what the app does with
them. The limits are enforced by watchdog.py.
"""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from itertools import islice
from random import Random
from traceback import walk_tb
from types import FrameType
from typing import Any, ClassVar, TypeVar

from cs42lib.common.errors import InputError, listed, quoted
from cs42lib.running.crashes import explain, is_student_file
from cs42lib.running.functions import Function, globals_of, is_stub, stands_for, undecorated
from cs42lib.running.run import seeded
from cs42lib.running.watchdog import Watchdog, current_line

T = TypeVar("T")
Say = Callable[[str], object]  # shows a message in the app
MAX_ITEMS = 1_000_000  # taken from an iterator


class StudentCodeError(InputError):
    """A student's function gave no usable answer. The message names it, and the line if known."""


def do_nothing(*_: object) -> None:
    """The default for a callback."""


def _with_own_frame(function: Function) -> Function:
    """A plain function for any callable, as the watchdog knows a call by its frame."""
    if inspect.isfunction(function):
        return function
    return lambda *args, **named: function(*args, **named)


class StudentFunction:
    """One function, which runs on the thread that calls it. Each call may take `seconds`."""

    def __init__(self, function: Function, seconds: float, say: Say = do_nothing) -> None:
        self.function, self.seconds, self.say = function, seconds, say
        self.name: str = getattr(undecorated(function), "__name__", "function")
        self.borrowed = str(getattr(function, "__module__", "")).startswith("cs42lib.")
        self.owner = "Our" if self.borrowed else "Your"
        self.title = f"{self.owner.lower()} {self.name}"  # for the middle of a sentence
        self.check_cancelled: Callable[[], object] = do_nothing  # raises to cancel a run
        self.printed = ""  # the start of what the last run printed

    def unwritten_note(self) -> str:
        """A sentence, if this function or one that it calls by name is still a stub."""
        if is_stub(self.function):
            return f"Your {self.name} is not written yet."
        namespace = globals_of(self.function)
        used = getattr(getattr(undecorated(self.function), "__code__", None), "co_names", ())
        stubs = [
            name for name in used if callable(namespace.get(name)) and is_stub(namespace[name])
        ]
        return f"Your {self.name} uses {stubs[0]}, which is not written yet." if stubs else ""

    def run(self, task: Callable[[Function], T]) -> T:
        """What `task(function)` returns. The task may call the function any number of times.

        Raises StudentCodeError, or what `check_cancelled` raises. The task can be stopped at any
        line, so it should only compute, and it must not start another run.
        """
        if is_stub(self.function):
            raise StudentCodeError(self.unwritten_note())
        self.check_cancelled()
        function = _with_own_frame(self.function)
        namespace = globals_of(self.function)
        watchdog = Watchdog(
            function.__code__, namespace, self.seconds, self.check_cancelled, self.say
        )
        try:
            return watchdog.watch(lambda: task(function))
        except BaseException as error:
            on_main = threading.current_thread() is threading.main_thread()
            if on_main and isinstance(error, KeyboardInterrupt):
                raise
            failure = self._failure_of(error, watchdog)
            if failure is None:
                raise
        finally:
            self.printed = watchdog.printed
        self.check_cancelled()
        raise failure  # outside the `except`, so that it doesn't keep the student's frames alive

    def call(
        self, *args: object, expects: str, fits: Callable[[Any], object], rng: Random | None = None
    ) -> Any:
        """The answer to one call, if it `fits`. `expects` says in words what would fit.

        `rng` seeds the random module for the call. As in `check`, an iterator counts as a list.
        """
        frames: list[FrameType] = []
        namespace, profiler = globals_of(self.function), sys.getprofile()

        def keep_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_globals is namespace:
                frames.append(frame)  # after the call, it knows the line that returned
                sys.setprofile(None)

        def task(function: Function) -> object:
            if profiler is None:
                sys.setprofile(keep_frame)
            answer = function(*args)
            return list(islice(answer, MAX_ITEMS)) if isinstance(answer, Iterator) else answer

        try:
            with seeded(rng.random()) if rng else nullcontext():
                answer = self.run(task)
        finally:
            if profiler is None:
                sys.setprofile(None)
        with suppress(TypeError, ValueError, LookupError):  # `fits` may fail on a wrong type
            if fits(answer):
                return answer
        line = current_line(frames[0]) if frames and not self.borrowed else ""
        raise self.wrong_answer(answer, expects, line)

    def wrong_answer(self, answer: object, expects: str, line: str = "") -> StudentCodeError:
        """The error to raise for an answer that the app can't use."""
        gave = "nothing" if answer is None else quoted(answer)
        return self._failure([], f"returned {gave}, but the app needs {expects}", line)

    def _failure_of(self, error: BaseException, watchdog: Watchdog) -> StudentCodeError | None:
        """What to report for an exception in a run. None if it didn't come from the function."""
        if watchdog.reason:
            return self._failure(watchdog.inside, watchdog.reason, watchdog.place_text)
        codes = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
        if watchdog.code in codes or isinstance(error, TypeError):  # as a wrong def line raises
            inside = [code.co_name for code in codes if is_student_file(code.co_filename)]
            return self._failure(inside, "crashed", explain(error))
        return None

    def _failure(self, inside: list[str], what: str, details: str) -> StudentCodeError:
        """The error for the innermost of the student's functions that were running."""
        named = [name for name in inside if name.isidentifier()]  # not a lambda or a comprehension
        if self.name in named and named[-1] != self.name:
            sentence = f"Your {named[-1]} {what}, during the app's call of {self.name}."
        else:
            sentence = f"{self.owner} {self.name} {what}."
        return StudentCodeError("\n".join(filter(None, [sentence, details, self.unwritten_note()])))


class StudentFunctions:
    """The functions in an app's `using`, each under the name that the handout gives it."""

    SECONDS: ClassVar[dict[str, float]]  # each name that the app can use, and its time for a call

    def __init__(self, using: object, say: Say = do_nothing) -> None:
        self.functions: dict[str, StudentFunction] = {}
        if not isinstance(using, list | tuple):
            using = [] if using is None else [using]
        for given in using:
            if not callable(given):
                example = f"as in using=[{next(iter(self.SECONDS))}]"
                raise InputError(f"Give the functions themselves, {example}, not {quoted(given)}.")
            function = StudentFunction(given, 0, say)
            name = self._handouts_name(function.name)
            if first := self.functions.get(name):
                raise InputError(f"Give the app one {name}, not {first.name} and {function.name}.")
            function.seconds, self.functions[name] = self.SECONDS[name], function

    def caption(self, *names: str) -> str:
        """Whose code is running, and what is not written yet: of the functions named, or of all."""
        functions = [self.functions[n] for n in names or self.functions if n in self.functions]
        if not functions:
            return ""
        sentences = [f"Running on your {listed(function.name for function in functions)}."]
        if borrowed := [function.name for function in functions if function.borrowed]:
            sentences.append(f"You borrowed {listed(borrowed)}.")
        sentences += filter(None, (function.unwritten_note() for function in functions))
        return " ".join(sentences)

    def cancel_with(self, check_cancelled: Callable[[], object]) -> None:
        """From now on, end a run when this raises, as a Worker's function does."""
        for function in self.functions.values():
            function.check_cancelled = check_cancelled

    def _handouts_name(self, given: str) -> str:
        for name in self.SECONDS:
            if stands_for(given, name):
                return name
        raise InputError(f"This app can use {', '.join(self.SECONDS)}, but not {quoted(given)}.")
