"""A case to try, and one call of a function on it."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from cs42lib.checking.comparing import same, without_array
from cs42lib.running.functions import Function, globals_of, swapped, undecorated
from cs42lib.running.places import Place
from cs42lib.running.run import Run
from cs42lib.running.values import short_repr


@dataclass(frozen=True)
class Case:
    """The input of a call: its arguments, the lines to type at it, and a seed for `random`."""

    args: tuple[Any, ...]
    typed: tuple[str, ...] = ()
    seed: int = 0
    lesson_only: bool = False  # the handout never leads to this case, so homework may fail it


class Call(Run):
    """A run of a function on one case.

    `ours` is the model's call on the same case. If it isn't given, this is the model's call.
    """

    def __init__(
        self,
        function: Function,
        case: Case,
        ours: "Call | None" = None,
        max_steps: int | None = None,
    ) -> None:
        super().__init__(max_steps)
        self.function, self.case, self.args = function, case, case.args
        self.ours: Call = ours or self
        self.args_after = deepcopy(case.args)  # the function is given this copy, and may change it

    @property
    def expected(self) -> Any:
        """The model's answer."""
        return self.ours.got

    def run(self) -> "Call":
        """Make the call."""
        # In a notebook, exit() would close the kernel.
        with swapped(globals_of(self.function), exit=sys.exit, quit=sys.exit):
            self.execute(self._call, self.case.seed)
        return self

    def next_input(self) -> str | None:
        if len(self.typed) == len(self.case.typed):
            self.stop(self._describe_extra_question())
        self.record_typed(self.case.typed[len(self.typed)])
        return self.typed[-1]

    def _describe_extra_question(self) -> str:
        lines = ["It asked for more after those answers."]
        if not self.typed:
            lines = ["It called input(), but this call should ask nothing."]
        if not self.experiment and (frames := self.student_frames()):
            place = Place(frames[0])
            lines += [*place.quote(), place.loop_values()]
        return "\n".join(lines).strip()

    @property
    def screen(self) -> str:
        """All the output, with each typed line between ‹ and ›."""
        typed = [f"‹{line}›\n" for line in self.typed]
        return "".join(a + b for a, b in zip_longest(self.printed, typed, fillvalue=""))

    @property
    def short_screen(self) -> str:
        """The screen as a report shows it. If it passed a limit, only the first lines."""
        text = self.screen.strip("\n") or "nothing"
        start = "\n".join(text[:800].split("\n")[:10])
        return f"{start}\n… and so on" if self.runaway and start != text else text

    def changed_arguments(self) -> list[tuple[str, str]]:
        """The name and final value of each argument that doesn't end up as the model's does."""
        changes = []
        for n, (ours, own) in enumerate(zip(self.ours.args_after, self.args_after, strict=True)):
            if not same(ours, own):
                code = getattr(undecorated(self.function), "__code__", None)
                name = code.co_varnames[n] if code and n < code.co_argcount else "an argument"
                changes.append((name, short_repr(own)))
        return changes

    def _call(self) -> object:
        got = self.function(*self.args_after)
        return list(got) if isinstance(got, Iterator) else without_array(got)
