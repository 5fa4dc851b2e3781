"""Run a student's functions inside an app, at full speed, so that whatever they do the app goes on.

Nothing is traced while all is well. A second thread glances at the stack now and then, and if one
call has had its share of time or memory, has Python raise an exception in it. That happens between
two steps of Python, so one long step, such as `time.sleep(60)`, is waited for.
"""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from traceback import walk_tb
from types import FrameType
from typing import Any, TypeVar

from cs42lib.common.errors import InputError, listed, quoted
from cs42lib.running.crashes import explain
from cs42lib.running.functions import Function, globals_of, is_stub, same_name
from cs42lib.running.watchdog import Watchdog, at_line

T = TypeVar("T")
SECONDS = 2  # of the processor's time, for each call. Waiting may take five times as long
MAX_ITEMS = 1_000_000  # taken from an iterator


class CodeFault(InputError):
    """A student's function gave no usable answer. The message names it, and the line if known."""


class Cancelled(Exception):
    """The answer is no longer wanted."""


class Live:
    """One function of a student's. It runs on the thread that calls it."""

    def __init__(self, function: Function, seconds: float = SECONDS) -> None:
        self.function, self.seconds = function, seconds
        self.name: str = getattr(function, "__name__", "function")
        self.borrowed = str(getattr(function, "__module__", "")).startswith("cs42lib.")
        self.printed = ""  # the start of what the last run printed

    def run(self, task: Callable[[Function], T], cancelled: Callable[[], object] = bool) -> T:
        """What `task(function)` returns. It may call the function any number of times.

        Raises CodeFault, or Cancelled once `cancelled()` is true, or else whatever that raises.
        The task can be cut short, so it should only compute, and start no other run.
        """
        if is_stub(self.function):
            raise CodeFault(f"Your {self.name} is not written yet.")
        if cancelled():
            raise Cancelled
        plain = inspect.isfunction(self.function)
        function = self.function if plain else lambda *args, **named: self.function(*args, **named)
        dog = Watchdog(function.__code__, globals_of(self.function), self.seconds, cancelled)
        try:
            return dog.watch(lambda: task(function))
        except BaseException as error:
            frames = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
            theirs = function.__code__ in frames or isinstance(error, TypeError)  # a wrong def line
            on_main = threading.current_thread() is threading.main_thread()
            if (on_main and isinstance(error, KeyboardInterrupt)) or not (theirs or dog.trouble):
                raise
            trouble = dog.trouble or f"failed. {explain(error)}"
        finally:
            self.printed = dog.printed
        # Out here, the exception doesn't keep their frames, and the memory in them, alive.
        raise Cancelled if cancelled() else CodeFault(f"Your {self.name} {trouble}")

    def call(
        self,
        *args: object,
        expects: str,
        fits: Callable[[Any], object],
        cancelled: Callable[[], object] = bool,
    ) -> Any:
        """The answer to one call, if it `fits`. `expects` says in words what would.

        As in `check`, an iterator counts as a list.
        """
        frames: list[FrameType] = []
        names, profiler = globals_of(self.function), sys.getprofile()

        def catch_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_globals is names:
                frames.append(frame)  # which will know the line that it ends at
                sys.setprofile(None)

        def task(function: Function) -> object:
            if profiler is None:
                sys.setprofile(catch_frame)
            answer = function(*args)
            return list(islice(answer, MAX_ITEMS)) if isinstance(answer, Iterator) else answer

        try:
            answer = self.run(task, cancelled)
        finally:
            if profiler is None:
                sys.setprofile(None)
        with suppress(TypeError, ValueError, LookupError):  # it hasn't even the right shape
            if fits(answer):
                return answer
        raise self.wrong(answer, expects, at_line(frames[0], frames[0].f_lineno) if frames else "")

    def wrong(self, answer: object, expects: str, where: str = "") -> CodeFault:
        """The error to raise for an answer that the app can't use."""
        gave = "nothing" if answer is None else quoted(answer)
        ended = where and f" It ended {where}"
        return CodeFault(f"Your {self.name} returned {gave}, but the app needs {expects}.{ended}")


def take(using: object, names: Sequence[str], seconds: float = SECONDS) -> dict[str, Live]:
    """The functions in an app's `using`, each under the one of `names` that it answers to."""
    functions = [] if using is None else using if isinstance(using, list | tuple) else [using]
    taken: dict[str, Live] = {}
    for function in functions:
        if not callable(function):
            example = f"as in using=[{names[0]}]"
            raise InputError(f"Give the functions themselves, {example}, not {quoted(function)}.")
        live = Live(function, seconds)
        bare = live.name.lower().removeprefix("buggy")
        name = next((name for name in names if same_name(bare, name)), "")
        if not name:
            raise InputError(f"This app can use {', '.join(names)}, but not {quoted(live.name)}.")
        if name in taken:
            raise InputError(f"Give the app one {name}, not {taken[name].name} and {live.name}.")
        taken[name] = live
    return taken


def caption(taken: Mapping[str, Live]) -> str:
    """Whose code is running, as plain text. Nothing, if the app was given none.

    >>> caption(take([min, max, quoted], ["min", "max", "quoted"]))
    'Running on your min, max and quoted. You borrowed quoted.'
    """
    names = [live.name for live in taken.values()]
    ours = [live.name for live in taken.values() if live.borrowed]
    borrowed = f" You borrowed {listed(ours)}." if ours else ""
    return f"Running on your {listed(names)}.{borrowed}" if names else ""
