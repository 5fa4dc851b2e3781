"""Watch a function from another thread, and stand in for its screen and keyboard."""

import builtins
import ctypes
import io
import linecache
import sys
import threading
from collections.abc import Callable, Iterable
from time import monotonic, process_time
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeVar

from cs42lib.running.guard import MAX_MEGABYTES, megabytes_in_use

T = TypeVar("T")
GLANCE = 0.02  # seconds between two looks at the stack
IMPORTING = 20  # an import may take this many times as long as a call
MAX_PRINTED = 1000
TURN = 0.0002  # seconds before another thread may run. The usual 0.005 delays every message

_watched: dict[int, "Watchdog"] = {}  # by the thread that is watched
_lock = threading.Lock()
_usual_turn: list[float] = []
_stand_ins: dict[tuple[str, int], "_StandIn"] = {}  # kept, as print crashes if its file is freed


class _Stop(BaseException):
    def __del__(self) -> None:
        # A bare `except:` may have swallowed this. If so, raise another at the very next line.
        if dog := _watched.get(threading.get_ident()):
            for frame in dog.frames_from(sys._getframe()):
                frame.f_trace = dog.trace
                sys.settrace(dog.trace)


class _StandIn:
    """A stream or a function such as input. It is the real one for every thread not watched."""

    def __init__(self, name: str, real: Any) -> None:
        vars(self).update(_name=name, _real=real)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(_watched.get(threading.get_ident(), self._real), attribute)

    def __setattr__(self, attribute: str, value: object) -> None:
        setattr(self._real, attribute, value)  # IPython replaces stdout's write at each cell

    def __call__(self, *args: Any, **named: Any) -> Any:
        if dog := _watched.get(threading.get_ident()):
            dog.stop(f"called {self._name}()")
        return self._real(*args, **named)


class Watchdog(io.TextIOBase):
    """One run of a task that calls this code, whose global variables are `names`."""

    def __init__(
        self, code: CodeType, names: dict[str, Any], seconds: float, cancelled: Callable[[], object]
    ) -> None:
        self.code, self.names, self.seconds, self.cancelled = code, names, seconds, cancelled
        self.thread, self.over = threading.get_ident(), threading.Event()
        self.trouble = self.printed = ""

    def watch(self, task: Callable[[], T]) -> T:
        """What the task returns. If it is stopped, `trouble` says why, and something is raised."""
        tracer = sys.gettrace()
        try:
            with _lock:
                _watched[self.thread] = self
                self._stand_in()
            threading.Thread(target=self._patrol, daemon=True).start()
            try:
                answer = task()
            finally:
                with _lock:  # no _Stop is sent after this...
                    _watched.pop(self.thread, None)
                _land()  # ...and one that is on its way arrives here
        except SystemExit as error:
            self._blame("called exit()", walk_tb(error.__traceback__))
            raise
        finally:
            if self.trouble:
                sys.settrace(tracer)
            self.over.set()
            with _lock:
                _watched.pop(self.thread, None)
                self._stand_in()
        if self.trouble:
            raise _Stop
        return answer

    def frames_from(self, frame: FrameType | None) -> list[FrameType]:
        """The frames of the call that is going on, outermost first. There may be none."""
        frames = [f for f, _ in walk_stack(frame)][::-1] if frame else []
        return next((frames[n:] for n, f in enumerate(frames) if f.f_code is self.code), [])

    def stop(self, trouble: str) -> NoReturn:
        """End the call, from within it."""
        self._blame(trouble, reversed(list(walk_stack(sys._getframe()))))
        raise _Stop

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        """Let no more of the call's lines run."""
        if event == "line" and frame.f_globals is not globals():
            raise _Stop
        return None if event == "call" else self.trace

    def write(self, text: str) -> int:
        if len(self.printed) < MAX_PRINTED:
            self.printed += text[: MAX_PRINTED - len(self.printed)]
        return len(text)

    def readline(self, size: int | None = -1) -> NoReturn:
        self.stop("asked for input")

    def _patrol(self) -> None:
        call, spent, megabytes = None, 0.0, 0.0
        before = process_time(), monotonic()
        while not self.over.wait(GLANCE):
            now = process_time(), monotonic()
            worked, waited, before = now[0] - before[0], now[1] - before[1], now
            try:
                unwanted = self.cancelled()
            except BaseException:  # which is how a Worker's report says yes
                unwanted = True
            with _lock:
                self._stand_in()  # Jupyter puts its own input back at each cell
                frames = self.frames_from(sys._current_frames().get(self.thread))
                if not frames or _watched.get(self.thread) is not self:
                    continue
                if frames[0] is not call:
                    call, spent, megabytes, worked, waited = frames[0], 0, megabytes_in_use(), 0, 0
                importing = any(f.f_code.co_name == "_find_and_load" for f in frames)
                # Other threads work too, and a laptop may have slept.
                used = max(min(worked, waited), min(waited, 1) / 5)
                spent += used / IMPORTING if importing else used
                places = [(frame, frame.f_lineno) for frame in frames]
                if unwanted and not importing:
                    self._blame("was cancelled", places)
                elif megabytes_in_use() - megabytes > MAX_MEGABYTES:
                    self._blame(f"was stopped after taking {MAX_MEGABYTES} MB of memory", places)
                elif spent > self.seconds:
                    self._blame(f"was stopped after {self.seconds:g} s", places)
                if self.trouble:
                    thread, stop = ctypes.c_ulong(self.thread), ctypes.py_object(_Stop)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)

    def _blame(self, trouble: str, places: Iterable[tuple[FrameType, int]]) -> None:
        theirs = [(frame, n) for frame, n in places if frame.f_globals is self.names]
        where = at_line(*theirs[-1]) if theirs else ""
        self.trouble = self.trouble or (f"{trouble}, {where}" if where else f"{trouble}.")

    def _stand_in(self) -> None:
        """Have the stand-ins in place while any thread is watched, and the real ones otherwise."""
        if _watched and not _usual_turn:
            _usual_turn.append(sys.getswitchinterval())
            sys.setswitchinterval(min(TURN, *_usual_turn))
        elif _usual_turn and not _watched:
            sys.setswitchinterval(_usual_turn.pop())
        for space, names in [
            (vars(sys), ("stdin", "stdout", "stderr")),
            (vars(builtins), ("input", "exit", "quit")),
            (self.names, ("exit", "quit")),  # a notebook has its own, which close the kernel
        ]:
            for name in names:
                now = space.get(name)
                if isinstance(now, _StandIn):
                    space[name] = now if _watched else now._real
                elif _watched and (callable(now) or hasattr(now, "flush")):
                    space[name] = _stand_ins.setdefault((name, id(now)), _StandIn(name, now))


def at_line(frame: FrameType, number: int | None) -> str:
    """A line's number and text, or nothing if its source is unknown."""
    text = linecache.getline(frame.f_code.co_filename, number or 0).strip()[:100]
    return text and f"at line {number}: {text}"


def _land() -> None:
    """Python looks for an exception from another thread as it enters a function."""
