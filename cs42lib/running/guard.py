"""Stop a student's code when it has used too many lines, too much time or too much memory.

Python tells a trace function of each line that is about to run. Ours counts the student's lines,
and raises an exception once they pass the limit. A count is the same on a slow or busy machine,
and works on every system, inside a notebook too. The time limit is only for lines that are slow
in themselves, and passing it proves nothing about the code.
"""

import dis
import io
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from inspect import isbuiltin
from time import monotonic, thread_time
from traceback import walk_stack
from types import FrameType
from typing import Any, NoReturn

import psutil

from cs42lib.running.crashes import is_student_file, repeating_lines
from cs42lib.running.functions import Namespace
from cs42lib.running.places import Place

MAX_STEPS = 2_000_000  # lines of the student's code, which take a second or two
FEW_STEPS = 300_000  # the limit for code that is known or expected to run for ever
MAX_SECONDS = 3  # of the processor's time, besides imports. Waiting may take ten times as long
STEP_SECONDS = 5e-6  # each line adds this to the time limit, which is plenty on a slow machine
MAX_MEGABYTES = 500
MAX_DIGITS = 300_000  # of a whole number. Multiplying larger ones takes seconds
# An experiment may run hundreds of endless loops, so each gets only this share of MAX_SECONDS,
# MAX_MEGABYTES and MAX_DIGITS.
EXPERIMENT_SHARE = 0.04
DIGITS_PER_BIT = 0.3
OUT_OF_TIME = "It ran out of time"
EMPTY_LOOP = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` never starts a new line

Watcher = Callable[[FrameType, str, Any], None]  # takes the arguments of a trace function


class Ending(Enum):
    """How a run ended. Decide by this, and never by the text of `failure`."""

    RETURNED = auto()
    EXITED = auto()  # it called exit()
    CRASHED = auto()  # it raised an exception, which is the run's `error`
    CUT_SHORT = auto()  # we had nothing more to type, or had seen enough
    TOO_MANY_LINES = auto()
    TOO_MUCH_OUTPUT = auto()
    TOO_MUCH_MEMORY = auto()
    NUMBER_TOO_LARGE = auto()
    TIMED_OUT = auto()  # a busy machine may be to blame, so this proves nothing about the code


PAST_A_LIMIT = {
    Ending.TOO_MANY_LINES,
    Ending.TOO_MUCH_OUTPUT,
    Ending.TOO_MUCH_MEMORY,
    Ending.NUMBER_TOO_LARGE,
    Ending.TIMED_OUT,
}


@dataclass
class Experiment:
    """Settings and totals for a series of runs of edited code. Their failures aren't explained."""

    max_steps: int  # for each run
    watcher: Watcher | None = None
    cost: int = 0  # the lines of all the runs, with their overheads
    endings: set[Ending | None] = field(default_factory=set)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make each run in the block a part of this experiment."""
        token = _experiment.set(self)
        try:
            yield
        finally:
            _experiment.reset(token)


_experiment: ContextVar[Experiment | None] = ContextVar("experiment", default=None)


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

    timeouts = 0  # how many tasks the clock has stopped in this process
    overhead = 150  # Our own work for one run takes about as long as this many lines.

    def __init__(self, max_steps: int | None = None) -> None:
        self.max_steps = max_steps or MAX_STEPS
        self.watcher: Watcher | None = None
        self.experiment = _experiment.get()
        self._share = 1.0  # of the limits on time, memory and digits
        if self.experiment:
            self._share = EXPERIMENT_SHARE
            self.max_steps, self.watcher = self.experiment.max_steps, self.experiment.watcher
        self.steps = 0  # how many of the student's lines have run
        self.ending: Ending | None = None  # None until the task has ended, or been told to stop
        self.error: BaseException | None = None  # what the code raised, if anything
        self.failure = ""  # why the code failed, in words, if it did
        self.limit_passed = ""  # the first sentence of the failure, if it passed a limit
        self.stack_when_stopped: list[Place] = []  # the outermost call is first
        self.stuck_in = ""  # the name of the function whose lines the failure shows
        # A copy from when the error was raised, as a check restores them before we explain it.
        self.globals_at_error: Namespace | None = None
        self._count_from = self.max_steps * 3 // 4  # the step at which `count_lines` starts
        self._line_counts: dict[FrameType, Counter[int]] = {}
        self._last_error: object = None
        self._was_importing = False
        self._tracer = self._trace  # a bound method is slow to make again at every line
        self._caller: FrameType | None = None  # the frame that is calling the task

    @property
    def timed_out(self) -> bool:
        """Did it pass the time limit?"""
        return self.ending is Ending.TIMED_OUT

    @property
    def runaway(self) -> bool:
        """Did it pass any of the limits?"""
        return self.ending in PAST_A_LIMIT

    @property
    def stopped(self) -> bool:
        """Did we end it, at a limit or by cutting it short?"""
        return self.runaway or self.ending is Ending.CUT_SHORT

    def traced(self, task: Callable[[], Any]) -> Any:
        """What the task returns, or None if it raises or is stopped."""
        self._last_measured = thread_time(), monotonic(), len(sys.modules)
        self._measure_at = monotonic() + 0.002
        self._seconds = 0.0  # the time that counts towards the limit
        self._first_megabytes = 0.0  # the memory in use at the start, or after the last import
        tracer = sys.gettrace()
        try:
            return next(self._attempt(task))
        finally:
            set_trace(tracer)
            self._line_counts.clear()
            if self.experiment:
                self.experiment.cost += self.steps + self.overhead
                self.experiment.endings.add(self.ending)

    def stop(self, failure: str = "", ending: Ending = Ending.CUT_SHORT) -> NoReturn:
        """End the task. Call this from within a function that the student's code has called."""
        if not self.stopped:
            self.ending, self.failure, self._measure_at = ending, failure, 0.0
        raise Stopped(self)

    def stop_runaway(self, ending: Ending, reason: str) -> NoReturn:
        """End the task, because it has passed a limit. The failure shows where it was."""
        if self.stopped or self.experiment:
            self.stop(reason, ending)
        self.limit_passed = f"{reason}, and was stopped."
        self.stack_when_stopped = [Place(frame) for frame in self.student_frames()]
        self.stop(f"{self.limit_passed}\n{self._describe_place()}".strip(), ending)

    def _describe_place(self) -> str:
        """The lines that the outermost function keeps repeating, or else the current line."""
        for place in self.stack_when_stopped:
            counts = self._line_counts.get(place.frame, Counter())
            self.stuck_in = place.code.co_name
            if repeated := sorted(line for line, count in counts.items() if count > 1):
                return repeating_lines(place.frame, repeated)
        return "\n".join(self.stack_when_stopped[-1].quote()) if self.stack_when_stopped else ""

    def count_lines(self) -> None:
        """Start counting each line's runs, as a limit is near. This slows the code down."""
        self._count_from = min(self._count_from, self.steps)

    def trace_from(self, frame: FrameType | None) -> None:
        """If the task is still running, trace this frame and its callers."""
        if self._caller:
            while frame and frame is not self._caller:
                frame.f_trace, frame = self._trace, frame.f_back
            set_trace(self._trace)

    def _attempt(self, task: Callable[[], Any]) -> Iterator[Any]:
        # Stopping code inside an `except` can leave that exception as the one being handled, and
        # every later traceback would show it. This is a generator, so that state ends with it.
        self._caller, result = sys._getframe(), None
        set_trace(self._trace)
        try:
            result = task()
            self.ending = self.ending or Ending.RETURNED
        except (Stopped, SystemExit):
            self.ending = self.ending or Ending.EXITED
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if not self.stopped:
                self.ending, self.error = Ending.CRASHED, error
        finally:
            self._caller = None
            set_trace(None)
        yield result

    def _trace(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line" or event == "opcode":
            self.steps = steps = self.steps + 1
            if steps > self._count_from:
                self._count_line(frame)
            if monotonic() > self._measure_at:
                self._measure(frame)
        elif event == "call":
            if not is_student_file(frame.f_code.co_filename):
                return None
            frame.f_trace_opcodes = EMPTY_LOOP in frame.f_code.co_code
        elif event == "exception" and value[1] is not self._last_error:
            self._last_error = value[1]
            self.globals_at_error = dict(frame.f_globals)
        if self.watcher:
            self.watcher(frame, event, value)
        return self._tracer

    def _count_line(self, frame: FrameType) -> None:
        if not self._line_counts:  # only a function that is running already can be stuck in a loop
            self._line_counts = {each: Counter() for each in self.student_frames()}
        if frame in self._line_counts:
            self._line_counts[frame][frame.f_lineno] += 1
        if self.steps > self.max_steps and is_student_file(frame.f_code.co_filename):
            reason = f"It was still running after {self.max_steps:,} lines"
            self.stop_runaway(Ending.TOO_MANY_LINES, reason)

    def _measure(self, frame: FrameType) -> None:
        """Stop the code if it is past a limit. Time and memory used by imports don't count."""
        if not is_student_file(frame.f_code.co_filename):
            return
        if self.stopped:
            self.stop()
        seconds, imported = self._since_last_measured(frame)
        megabytes = megabytes_in_use()
        if not imported:
            self._seconds += seconds
        if imported or not self._first_megabytes:
            self._first_megabytes = megabytes
        self._check_memory(megabytes - self._first_megabytes)
        self._check_numbers(frame)
        if self._seconds > MAX_SECONDS * self._share + self.steps * STEP_SECONDS:
            Guard.timeouts += 1
            self.stop_runaway(Ending.TIMED_OUT, OUT_OF_TIME)

    def _since_last_measured(self, frame: FrameType) -> tuple[float, bool]:
        """The seconds used since the last measurement, and whether an import ran meanwhile."""
        cpu_time, clock_time, modules = self._last_measured
        self._last_measured = thread_time(), monotonic(), len(sys.modules)
        self._measure_at = monotonic() + (0.001 if self.experiment else 0.01)
        importing = is_importing(each for each, _ in walk_stack(frame))
        imported = importing or self._was_importing or len(sys.modules) != modules
        self._was_importing = importing
        return max(thread_time() - cpu_time, (monotonic() - clock_time) / 10), imported

    def _check_memory(self, megabytes: float) -> None:
        if megabytes > MAX_MEGABYTES / 4:
            self.count_lines()
        if megabytes > MAX_MEGABYTES * self._share:
            self.stop_runaway(Ending.TOO_MUCH_MEMORY, f"It took over {MAX_MEGABYTES} MB of memory")

    def _check_numbers(self, frame: FrameType) -> None:
        for name, value in frame.f_locals.items():
            digits = value.bit_length() * DIGITS_PER_BIT if isinstance(value, int) else 0
            if digits > MAX_DIGITS / 100:
                self.count_lines()
            if digits > MAX_DIGITS * self._share:
                reason = f"It made {name} a number of over {MAX_DIGITS:,} digits"
                self.stop_runaway(Ending.NUMBER_TOO_LARGE, reason)

    def student_frames(self) -> list[FrameType]:
        """The student's functions that the task is running now, outermost first."""
        frames: list[FrameType] = []
        for frame, _ in walk_stack(sys._getframe()):
            if frame is self._caller:
                break
            if is_student_file(frame.f_code.co_filename):
                frames.insert(0, frame)
        return frames


def set_trace(function: Any) -> None:
    """Call sys.settrace, without the warning that Jupyter's debugger then prints."""
    if isbuiltin(sys.settrace):  # The debugger hasn't replaced it.
        sys.settrace(function)
        return
    with redirect_stderr(io.StringIO()):
        sys.settrace(function)


def is_importing(frames: Iterable[FrameType]) -> bool:
    """Is one of these frames Python's own function that imports a module?"""
    return any(frame.f_code.co_name == "_find_and_load" for frame in frames)


def megabytes_in_use() -> float:
    """The memory that this process holds."""
    return float(psutil.Process().memory_info().rss / 2**20)
