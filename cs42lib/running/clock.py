"""A clock that tells a student's program the time that we choose, so that every run is alike."""

import datetime
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from threading import get_ident
from typing import Any

from cs42lib.running.functions import Namespace, swapped


class ScriptedClock:
    """Each reading moves it on by `tick`. `time.sleep` returns at once."""

    def __init__(self, now: float = 1e6, tick: float = 0.001) -> None:
        self.now, self.tick = now, tick
        self.readings = 0

    def read(self) -> float:
        self.readings += 1
        self.now += self.tick
        return self.now

    def sleep(self) -> None:
        self.now += 1e-6

    @contextmanager
    def running(self, namespace: Namespace, dates: bool) -> Iterator[None]:
        """Replace Python's clocks during the block, including any that `namespace` has imported.

        Other threads keep the real clocks, or a timer's loop would run at full speed. `datetime`
        is replaced only with `dates`, because a library that is imported meanwhile would keep ours.
        """
        modules = [time, timeit, datetime] if dates else [time, timeit]
        with ExitStack() as stack:
            for space in (namespace, *map(vars, modules)):
                fakes = {name: FAKES[id(v)] for name, v in space.items() if id(v) in FAKES}
                stack.enter_context(swapped(space, **fakes))
            stack.enter_context(swapped(_running, clock=self, thread=get_ident()))
            yield


def _fake(
    real: Callable[..., Any], scripted: Callable[[ScriptedClock], object]
) -> Callable[..., Any]:
    @wraps(real)
    def clock_function(*args: Any, **keywords: Any) -> object:
        if _running["thread"] == get_ident():
            return scripted(_running["clock"])
        return real(*args, **keywords)

    return clock_function


class FakeDatetime(datetime.datetime):
    now = staticmethod(_fake(datetime.datetime.now, lambda c: FakeDatetime.fromtimestamp(c.read())))


_running: dict[str, Any] = {"clock": None, "thread": None}
FAKES = {
    id(datetime.datetime): FakeDatetime,
    id(time.sleep): _fake(time.sleep, ScriptedClock.sleep),
}
for _name in ("time", "monotonic", "perf_counter", "process_time"):
    _seconds, _nanoseconds = vars(time)[_name], vars(time)[f"{_name}_ns"]
    FAKES[id(_seconds)] = _fake(_seconds, ScriptedClock.read)
    FAKES[id(_nanoseconds)] = _fake(_nanoseconds, lambda clock: round(clock.read() * 1e9))
