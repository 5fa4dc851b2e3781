"""The record of one run of a student's function or program."""

import builtins
import io
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cs42lib.running.crashes import explain
from cs42lib.running.functions import swapped
from cs42lib.running.guard import Ending, Guard

MAX_PRINTED = 50_000  # characters between two questions

_one_at_a_time = threading.RLock()  # two runs at once would restore each other's streams


class Run(Guard):
    """What some code printed, what was typed at it, what it returned, and how it ended.

    Nothing is typed at a plain Run. A subclass that types overrides `next_input`.
    """

    def __init__(self, max_steps: int | None = None) -> None:
        super().__init__(max_steps)
        self.printed = [""]  # the output before the first typed line, and after each one
        self.typed: list[str] = []
        self.seed = 0
        self.got: Any = None  # what the code returned

    def execute(self, task: Callable[[], Any], seed: int = 0) -> None:
        """Run the task, with `random` seeded and with the screen and keyboard replaced."""

        def fake_input(*prompts: object, prompt: object = "") -> str:
            if len(prompts) > 1:
                raise TypeError(f"input expected at most 1 argument, got {len(prompts)}")
            return terminal.ask(str(prompts[0] if prompts else prompt))

        fake_input.__name__ = fake_input.__qualname__ = "input"  # as messages will name it
        terminal, self.seed = _Terminal(self), seed
        streams = swapped(vars(sys), stdin=terminal, stdout=terminal, stderr=terminal)
        with _one_at_a_time, seeded(seed), streams, swapped(vars(builtins), input=fake_input):
            self.got = self.traced(task)
        if self.error and self.experiment:  # Explaining takes longer than most runs.
            self.failure = "It crashed."
        elif self.error:
            self.failure = explain(self.error, self.globals_at_error)
        elif self.ending is Ending.EXITED:
            self.on_exit()

    def next_input(self) -> str | None:
        """The line to type now, which must be given to `record_typed` too. None ends the run."""
        self.stop("It called input(), but nobody is there to type.")

    def on_exit(self) -> None:
        """Called when the code has ended by calling exit()."""
        self.failure = "It called exit()."

    def record_typed(self, line: str) -> None:
        """Record a typed line. Later output goes in a new item of `printed`."""
        self.typed.append(line)
        self.printed.append("")

    def record_printed(self, text: str) -> None:
        """Record some output, and stop the code if there is too much of it."""
        self.printed[-1] += text
        if len(self.printed[-1]) > MAX_PRINTED / 2:
            self.count_lines()
        if len(self.printed[-1]) > MAX_PRINTED:
            self.stop_runaway(Ending.TOO_MUCH_OUTPUT, f"It printed over {MAX_PRINTED:,} characters")


class _Terminal(io.TextIOBase):
    """Stands in for stdin, stdout, stderr and input() during a run."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._other_threads = set(threading.enumerate()) - {threading.current_thread()}

    def write(self, text: str) -> int:
        if threading.current_thread() not in self._other_threads:  # which the code didn't start
            self._run.record_printed(text)
        return len(text)

    def ask(self, prompt: str) -> str:
        self.write(prompt)
        line = None if self._run.stopped else self._run.next_input()
        if line is None:
            self._run.stop()
        return line

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self.ask("") + "\n"

    def reconfigure(self, **_: object) -> None:
        """Programs that set their output's encoding call this."""


@contextmanager
def seeded(seed: float) -> Iterator[None]:
    """Seed the `random` module during the block, and then restore its state."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
