"""One call of a student's function."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from cs42lib.running.functions import Function, globals_of, swapped
from cs42lib.running.places import Place
from cs42lib.running.run import Run


@dataclass(frozen=True)
class Try:
    """The input of a call: its arguments, the lines to type at it, and a seed for `random`."""

    args: tuple[Any, ...]
    typed: tuple[str, ...] = ()
    seed: int = 0


class Call(Run):
    """A run of a function on one try. `expected` is the model's answer to the same try."""

    def __init__(self, function: Function, tried: Try, expected: Any = None, steps: int = 0):
        super().__init__(steps)
        self.function, self.tried, self.args, self.expected = function, tried, tried.args, expected
        self.args_after = deepcopy(tried.args)  # the function is given this copy, and may change it

    def run(self) -> "Call":
        """Make the call."""
        # In a notebook, exit() would close the kernel.
        with swapped(globals_of(self.function), exit=sys.exit, quit=sys.exit):
            self.execute(self._call, self.tried.seed)
        return self

    def answer(self) -> str | None:
        if len(self.typed) == len(self.tried.typed):
            lines = ["It asked for more after those answers."]
            if not self.typed:
                lines = ["It called input(), but this call should ask nothing."]
            for frame in self.student_frames()[:1]:
                place = Place(frame, frame.f_lasti)
                lines += [*place.describe()[:2], place.loop_values()]
            self.stop("\n".join(lines).strip())
        self.record_typed(self.tried.typed[len(self.typed)])
        return self.typed[-1]

    @property
    def screen(self) -> str:
        """All the output, with each typed line between ‹ and ›."""
        typed = [f"‹{line}›\n" for line in self.typed]
        return "".join(a + b for a, b in zip_longest(self.printed, typed, fillvalue=""))

    @property
    def short_screen(self) -> str:
        """The screen as a report shows it. For a runaway, that is only the first lines."""
        text = self.screen.strip("\n") or "nothing"
        start = "\n".join(text[:800].split("\n")[:10])
        return f"{start}\n… and so on" if self.runaway and start != text else text

    def _call(self) -> object:
        got = self.function(*self.args_after)
        return list(got) if isinstance(got, Iterator) else got
