"""A classic mistake is a small wrong program. Its advice goes to a function that acts like it."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from cs42lib.exercises.calls import Call
from cs42lib.running.functions import Function, globals_of
from cs42lib.running.values import short_repr

Mistakes = Mapping[str, Sequence[Function]]  # from the advice to each program that it is true of


def edited(model: Function, *changes: str) -> Function:
    """The wrong program that is the model's own source, with each old text replaced by a new."""

    @cache
    def compiled() -> Function:
        source, names = inspect.getsource(model), dict(globals_of(model))
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            if old not in source:
                raise LookupError(f"{model.__name__} no longer holds {old!r}")
            source = source.replace(old, new)
        exec(compile(source, "<mistake>", "exec"), names)
        program: Function = names[model.__name__]
        return program

    def wrong(*args: Any) -> Any:
        return compiled()(*args)

    return wrong


def general_advice(call: Call) -> str:
    """Advice for any exercise, on an answer that is missing, early, or of the wrong type."""
    got, expected = call.got, call.expected
    if call.failure or expected is None:
        return ""
    words = str(expected).split()
    if len(call.typed) < len(call.tried.typed):
        return f"It returned after reading only {len(call.typed)} of those answers."
    if got is None and words and call.screen.split()[-len(words) :] == words:
        return "It prints the answer, but returns nothing. Should that print be a return?"
    if got is None:
        return "It returned nothing. Does every way through it end in a return?"
    if inspect.isroutine(got) and not callable(expected):
        return f"It returns {got.__name__} itself. Are the brackets that would call it missing?"
    if isinstance(got, str) and isinstance(expected, bool):
        advice = f"It returns the string {short_repr(got)}, and not True or False."
        if got.lower() in ("true", "false"):
            advice += " Those are written without quotes."
        return advice
    if isinstance(got, str) and got.strip() == str(expected) != expected:
        return "It returns a string that only looks like the answer."
    return ""
