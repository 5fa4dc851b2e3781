"""A classic mistake is a small wrong program. Its advice goes to a function that acts like it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from cs42lib.checking.cases import Call
from cs42lib.checking.comparing import same
from cs42lib.running.functions import Function, globals_of
from cs42lib.running.guard import FEW_STEPS

Mistakes = Mapping[str, Sequence[Function]]  # from the advice to each program that it is true of


def edited(model: Function, *changes: str) -> Function:
    """The wrong program that is the model's own source, with each old text replaced by a new."""

    @cache
    def compiled() -> Function:
        source, namespace = inspect.getsource(model), dict(globals_of(model))
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            if old not in source:
                raise LookupError(f"{model.__name__} no longer holds {old!r}")
            source = source.replace(old, new)
        exec(compile(source, "<mistake>", "exec"), namespace)
        program: Function = namespace[model.__name__]
        return program

    def wrong(*args: Any) -> Any:
        return compiled()(*args)

    return wrong


def matching_mistake(
    mistakes: Mistakes, calls: Callable[[], Iterable[Call]], behaviour: Callable[[Call], object]
) -> str:
    """The advice of the first mistake that behaves as the student's function does in every call."""

    def acts_like(program: Function, call: Call) -> bool:
        other = Call(program, call.case, call.ours, FEW_STEPS).run()
        return same(behaviour(other), behaviour(call))

    for advice, programs in mistakes.items():
        for program in programs:
            if all(acts_like(program, call) for call in calls()):
                return advice
    return ""
