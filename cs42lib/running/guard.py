"""Stop a student's code when it has used too many lines, too much time or too much memory.

Python tells a trace function of each line that is about to run. Ours counts the student's lines,
and raises an exception once they pass the limit. A count is the same on a slow or busy machine,
and works on every system, inside a notebook too. The time limit is only for lines that are slow
in themselves.
"""

import dis
import sys
from collections.abc import Callable, Iterator
from time import monotonic, thread_time
from types import FrameType
from typing import Any, NoReturn

import psutil

from cs42lib.running.crashes import is_student_file

MAX_STEPS = 2_000_000  # lines of the student's code, which take a second or two
FEW_STEPS = 300_000  # the limit for code that is known or expected to run for ever
MAX_SECONDS = 3  # of the processor's time, besides imports. Waiting may take ten times as long
STEP_SECONDS = 5e-6  # each line adds this to the time limit, which is plenty on a slow machine
MAX_MEGABYTES = 500
EMPTY_LOOP = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` never starts a new line

Watcher = Callable[[FrameType, str, Any], None]  # takes the arguments of a trace function


class Stopped(BaseException):
    """Raised in the student's code to end it."""

    def __init__(self, guard: "Guard") -> None:
        self.guard = guard

    def __del__(self) -> None:
        # Python drops a trace function that raises. If a bare `except:` has swallowed this
        # exception, the loop around it would now go on for ever, so trace again.
        self.guard.trace_from(sys._getframe().f_back)


class Guard:
    """Runs one task within the limits. `watcher`, if set, sees each event in the student's code."""

    def __init__(self, max_steps: int = 0) -> None:
        self.max_steps = max_steps or MAX_STEPS
        self.watcher: Watcher | None = None
        self.steps = 0  # how many of the student's lines have run
        self.error: BaseException | None = None  # what the code raised, if anything
        self.failure = ""  # why the code failed, in words, if it did
        self.stopped = False  # did we end it, at a limit or because we had nothing more to type?
        self.runaway = False  # did it pass one of the limits?
        self._tracer = self._trace  # a bound method is slow to make again at every line
        self._base: FrameType | None = None  # the frame that calls the task, while that runs

    def traced(self, task: Callable[[], Any]) -> Any:
        """What the task returns, or None if it raises or is stopped."""
        self._last_measured = thread_time(), monotonic(), len(sys.modules)
        self._seconds, self._first_megabytes, self._next_measuring = 0.0, 0.0, monotonic() + 0.002
        tracer = sys.gettrace()
        try:
            return next(self._attempt(task))
        finally:
            sys.settrace(tracer)

    def stop(self, failure: str = "") -> NoReturn:
        """End the task. Call this from within a function that the student's code has called."""
        if not self.stopped:
            self.stopped, self.failure, self._next_measuring = True, failure, 0.0
        raise Stopped(self)

    def stop_runaway(self, reason: str) -> NoReturn:
        """End the task, because it has passed a limit."""
        self.runaway = self.runaway or not self.stopped
        self.stop(f"{reason}, and was stopped. Is there an endless loop?")

    def trace_from(self, frame: FrameType | None) -> None:
        """If the task is still running, trace this frame and its callers."""
        if self._base:
            while frame and frame is not self._base:
                frame.f_trace, frame = self._trace, frame.f_back
            sys.settrace(self._trace)

    def _attempt(self, task: Callable[[], Any]) -> Iterator[Any]:
        # Stopping code inside an `except` can leave that exception as the one being handled, and
        # every later traceback would show it. This is a generator, so that state ends with it.
        self._base, result = sys._getframe(), None
        sys.settrace(self._trace)
        try:
            result = task()
        except (Stopped, SystemExit):
            pass
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.error = None if self.stopped else error
        finally:
            self._base = None
            sys.settrace(None)
        yield result

    def _trace(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line" or event == "opcode":
            self.steps = steps = self.steps + 1
            if steps > self.max_steps or monotonic() > self._next_measuring:
                self._enforce_limits(frame)
        elif event == "call":
            if not is_student_file(frame.f_code.co_filename):
                return None
            frame.f_trace_opcodes = EMPTY_LOOP in frame.f_code.co_code
        if self.watcher:
            self.watcher(frame, event, value)
        return self._tracer

    def _enforce_limits(self, frame: FrameType) -> None:
        """Stop the code if it is past a limit. Time and memory used by imports don't count."""
        if not is_student_file(frame.f_code.co_filename):
            return
        if self.steps > self.max_steps or self.stopped:
            self.stop_runaway(f"It was still running after {self.max_steps:,} lines")
        cpu_time, clock_time, modules = self._last_measured
        self._last_measured = thread_time(), monotonic(), len(sys.modules)
        self._next_measuring, megabytes = monotonic() + 0.01, megabytes_in_use()
        imported = len(sys.modules) != modules
        if not imported:
            self._seconds += max(thread_time() - cpu_time, (monotonic() - clock_time) / 10)
        if imported or not self._first_megabytes:
            self._first_megabytes = megabytes
        if megabytes - self._first_megabytes > MAX_MEGABYTES:
            self.stop_runaway(f"It took over {MAX_MEGABYTES} MB of memory")
        if self._seconds > MAX_SECONDS + self.steps * STEP_SECONDS:
            self.stop_runaway("It ran for too long")


def megabytes_in_use() -> float:
    """The memory that this process holds."""
    return float(psutil.Process().memory_info().rss / 2**20)
