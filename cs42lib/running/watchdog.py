"""Stop a student's function from another thread, and replace its screen and keyboard.

Nothing is traced while all is well. A second thread looks at the stack now and then. If one call
has used too much time or memory, that thread makes Python raise an exception in the call. Python
does so between two instructions, so it can't stop one long built-in call, such as time.sleep(60).
"""

import builtins
import ctypes
import gc
import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import dropwhile
from time import monotonic, process_time
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeVar

from cs42lib.running.crashes import is_student_file
from cs42lib.running.functions import SWAPPING, Namespace
from cs42lib.running.guard import MAX_MEGABYTES, is_importing, megabytes_in_use, set_trace
from cs42lib.running.places import Place

T = TypeVar("T")
CHECK_SECONDS = 0.02  # between two looks at the stack
IMPORT_FACTOR = 20  # an import may take this many times as long as a call
MAX_VALUE_MEGABYTES = 50  # of one string or list, which may double again before it is stopped
MAX_PRINTED = 1000
SWITCH_SECONDS = 0.0002  # before another thread may run. The usual 0.005 delays every message
STUCK_SECONDS = 2  # after which a call that ignores the stop is reported
RAISE_IN_THREAD = ctypes.pythonapi.PyThreadState_SetAsyncExc
STUCK = (
    "Your code is inside one long built-in call, which Python can't stop. Wait for it, or save, "
    "restart the kernel and run the lesson's first cell, where resume brings your work back."
)

_watchdogs: dict[int, "Watchdog"] = {}  # by the thread that is watched
_lock = threading.Lock()
_usual_switch_seconds: list[float] = []
# These are kept for ever, because print crashes Python if its stream is freed during the call.
_stand_ins: dict[tuple[str, int], Any] = {}


class _Stop(BaseException):
    def __del__(self) -> None:
        # A bare `except:` may have swallowed this. If so, raise another at the very next line.
        watchdog = _watchdogs.get(threading.get_ident())
        if watchdog and (frames := watchdog.call_frames(sys._getframe())):
            for frame in frames:
                frame.f_trace = watchdog.trace
            with _lock:  # so that no other _Stop arrives while set_trace has replaced stderr
                set_trace(watchdog.trace)


def _stand_in_for(name: str, real: Any) -> Any:
    """A stream, or a function such as input, that is the real one for every thread not watched.

    It has the real one's name, which is what an error message will show.
    """

    def function(*args: Any, **named: Any) -> Any:
        if watchdog := _watchdogs.get(threading.get_ident()):
            watchdog.stop(f"called {name}()")
        return real(*args, **named)

    class Stream:
        def __getattr__(self, attribute: str) -> Any:
            watchdog = _watchdogs.get(threading.get_ident())
            replaced = watchdog and attribute.startswith(("read", "write", "flush"))
            return getattr(watchdog if replaced and hasattr(real, attribute) else real, attribute)

        def __setattr__(self, attribute: str, value: object) -> None:
            setattr(real, attribute, value)  # IPython replaces stdout's write at each cell

        def __repr__(self) -> str:
            return repr(real)

    function.__name__ = function.__qualname__ = name
    Stream.__name__ = type(real).__name__
    stand_in = function if callable(real) else Stream()
    vars(stand_in)["_cs42_real"] = real
    return stand_in


class Watchdog(io.TextIOBase):
    """One run of a task that calls `code`, whose global variables are in `namespace`."""

    def __init__(
        self,
        code: CodeType,
        namespace: Namespace,
        seconds: float,
        check_cancelled: Callable[[], object],
        say: Callable[[str], object],
    ) -> None:
        self.code, self.namespace, self.seconds = code, namespace, seconds
        self.check_cancelled, self.say = check_cancelled, say
        self.thread, self.finished = threading.get_ident(), threading.Event()
        self.reason = self.place_text = ""  # why the call was stopped, and at which line
        self.inside: list[str] = []  # the student's functions that were running then
        self.printed = ""
        self.megabytes = 0.0  # how much the process has grown
        self.stop_time = 0.0  # when the call was first told to stop
        self.said_stuck = False

    def watch(self, task: Callable[[], T]) -> T:
        """What the task returns. If it is stopped, `reason` says why, and something is raised."""
        tracer = sys.gettrace()
        try:
            with _lock:
                _watchdogs[self.thread] = self
                self._update_stand_ins()
            for loop in (self._measure_memory, self._enforce_limits):
                threading.Thread(target=loop, daemon=True).start()
            try:
                answer = task()
            finally:
                with _lock:  # no _Stop is sent after this
                    _watchdogs.pop(self.thread, None)
                _receive_pending_stop()
        except SystemExit as error:
            self._record("called exit()", [frame for frame, _ in walk_tb(error.__traceback__)])
            raise
        finally:
            if self.reason:
                set_trace(tracer)
            self.finished.set()
            with _lock:
                _watchdogs.pop(self.thread, None)
                self._update_stand_ins()
            if self.said_stuck:
                self.say("")
        if self.reason:
            raise _Stop
        return answer

    def call_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The frames of the call that is running, outermost first. There may be none."""
        frames = [f for f, _ in walk_stack(frame)][::-1] if frame else []
        return list(dropwhile(lambda each: each.f_code is not self.code, frames))

    def stop(self, reason: str) -> NoReturn:
        """End the call, from within it."""
        self._record(reason, self.call_frames(sys._getframe()))
        raise _Stop

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        """A trace function that lets no more of the call's lines run."""
        if event == "line" and frame.f_globals is not globals():
            raise _Stop
        return None if event == "call" else self.trace

    def write(self, text: str) -> int:
        self.printed += text[: MAX_PRINTED - len(self.printed)]
        return len(text)

    def readline(self, size: int | None = -1) -> NoReturn:
        self.stop("asked for input")

    read = readline

    def _measure_memory(self) -> None:
        # The student's code runs on while the system answers, and can double a string many times
        # meanwhile. So this has a thread of its own, and doesn't delay the other checks.
        first = 0.0
        while not self.finished.wait(CHECK_SECONDS):
            first = first or megabytes_in_use()
            self.megabytes = megabytes_in_use() - first

    def _enforce_limits(self) -> None:
        call, spent = None, 0.0  # the outermost frame of the running call, and its seconds
        send_stop = partial(RAISE_IN_THREAD, ctypes.c_ulong(self.thread), ctypes.py_object(_Stop))
        for seconds in self._intervals():
            with _lock:
                frames = self._watched_frames()
                if not frames or _watchdogs.get(self.thread) is not self:
                    continue
                importing = is_importing(frames)
                if frames[0] is not call:
                    call, spent = frames[0], 0
                else:
                    spent += seconds / IMPORT_FACTOR if importing else seconds
                if reason := self.reason or self._reason_to_stop(frames, spent, importing):
                    send_stop()  # first, as the student's code runs on until then
                    self._record(reason, frames)
                    self._say_if_stuck()
                self._update_stand_ins()  # Jupyter puts its own input back at each cell

    def _watched_frames(self) -> list[FrameType]:
        """On Python 3.11, collecting garbage while reading another thread's stack can crash."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return self.call_frames(sys._current_frames().get(self.thread))
        finally:
            if was_collecting:
                gc.enable()

    def _intervals(self) -> Iterator[float]:
        """Until the task ends, wait a moment and then give the seconds to charge for that."""
        before = process_time(), monotonic()
        while not self.finished.wait(CHECK_SECONDS):
            now = process_time(), monotonic()
            worked, waited = now[0] - before[0], now[1] - before[1]
            before = now
            # Other threads work too, and a laptop may have slept. Waiting counts a fifth.
            yield max(min(worked, waited), min(waited, 1) / 5)

    def _say_if_stuck(self) -> None:
        self.stop_time = self.stop_time or monotonic()
        if monotonic() - self.stop_time > STUCK_SECONDS and not self.said_stuck:
            self.said_stuck = True
            self.say(f"{STUCK}\n{self.place_text}")

    def _reason_to_stop(self, frames: list[FrameType], spent: float, importing: bool) -> str:
        for frame in _student_frames(frames)[-1:]:
            for name, value in list(frame.f_locals.items()):
                can_double = type(value) in (str, bytes, list, tuple)
                if can_double and sys.getsizeof(value) > MAX_VALUE_MEGABYTES * 2**20:
                    return f"made {name} larger than {MAX_VALUE_MEGABYTES} MB"
        if self.megabytes > MAX_MEGABYTES:
            return f"took over {MAX_MEGABYTES} MB of memory"
        if spent > self.seconds:
            return f"ran out of time after {self.seconds:g} s"
        try:
            self.check_cancelled()
        except BaseException:
            return "" if importing else "was cancelled"
        return ""

    def _record(self, reason: str, frames: list[FrameType]) -> None:
        """Note the first reason to stop, and where the student's code was then."""
        if not self.reason:
            self.reason, frames = reason, _student_frames(frames)
            self.inside = [frame.f_code.co_name for frame in frames]
            self.place_text = current_line(frames[-1]) if frames else ""

    def _update_stand_ins(self) -> None:
        """Have the stand-ins in place while any thread is watched, and the real ones otherwise."""
        _update_switch_interval()
        with SWAPPING:
            _swap_stand_ins(vars(sys), "stdin", "stdout", "stderr")
            _swap_stand_ins(vars(builtins), "input", "exit", "quit")
            _swap_stand_ins(self.namespace, "exit", "quit")  # a notebook's own closes the kernel


def _update_switch_interval() -> None:
    """Switch threads more often while any thread is watched."""
    if _watchdogs and not _usual_switch_seconds:
        _usual_switch_seconds.append(sys.getswitchinterval())
        sys.setswitchinterval(min(SWITCH_SECONDS, *_usual_switch_seconds))
    elif _usual_switch_seconds and not _watchdogs:
        sys.setswitchinterval(_usual_switch_seconds.pop())


def _swap_stand_ins(namespace: Namespace, *names: str) -> None:
    for name in names:
        current: Any = namespace.get(name)
        real = getattr(current, "__dict__", {}).get("_cs42_real", current)
        if callable(real) or hasattr(real, "flush"):
            if (name, id(real)) not in _stand_ins:
                _stand_ins[name, id(real)] = _stand_in_for(name, real)
            namespace[name] = _stand_ins[name, id(real)] if _watchdogs else real


def current_line(frame: FrameType) -> str:
    """The function's name and the line that it is at, laid out as in a crash's explanation."""
    return "\n".join(Place(frame).quote())


def _student_frames(frames: Iterable[FrameType]) -> list[FrameType]:
    return [frame for frame in frames if is_student_file(frame.f_code.co_filename)]


def _receive_pending_stop() -> None:
    """Python looks for an exception from another thread as it enters a function, such as this."""
