"""A classic mistake is a small wrong program. Its advice goes to a function that acts like it."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Number
from types import FrameType
from typing import Any

from cs42lib.checking.calls import Call
from cs42lib.running.functions import Function, globals_of, undecorated
from cs42lib.running.places import Place
from cs42lib.running.type_errors import in_words, why_none
from cs42lib.running.values import short_repr, type_name

Mistakes = Mapping[str, Sequence[Function]]  # from the advice to each program that it is true of
KINDS = (str, Number, dict, set, list | tuple, type(None))  # values in one group can be compared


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
        unread = call.tried.typed[len(call.typed)]
        return f"It returned too early. It should ask another question, and get {unread!r}."
    if got is None and words and call.screen.split()[-len(words) :] == words:
        return "It prints the answer, but returns nothing. Should that print be a return?"
    if got is None:
        return _how_it_returned_none(call)
    if inspect.isroutine(got) and not callable(expected):
        return f"It returns {got.__name__} itself. Are the brackets that would call it missing?"
    if isinstance(got, str) and isinstance(expected, bool):
        advice = f"It returns the string {short_repr(got)}, and not True or False."
        if got.lower() in ("true", "false"):
            advice += " Those are written without quotes."
        return advice
    if isinstance(got, str) and got.strip() == str(expected) != expected:
        return "It returns a string that only looks like the answer."
    return _wrong_type(expected, got)


def _how_it_returned_none(failed: Call) -> str:
    """Make the call again, to see if it ends at a return statement or runs past its last line."""
    code = getattr(undecorated(failed.function), "__code__", None)
    lines: list[int] = []
    advice = ""

    def watch(frame: FrameType, event: str, value: object) -> None:
        nonlocal advice
        if frame.f_code is code and event == "line":
            lines.append(frame.f_lineno)
        elif frame.f_code is code and event == "return":
            advice = _describe_return(Place(frame, frame.f_lasti), lines) if value is None else ""

    call = Call(failed.function, failed.tried)
    call.watcher = watch
    call.run()
    return advice or "It returned None."


def _describe_return(place: Place, lines: list[int]) -> str:
    """`lines` are the numbers of the function's lines that have run, in order."""
    for node in place.path:
        if isinstance(node, ast.Return):
            why = why_none(node.value, place) if node.value else "No value follows that return."
            return f"It returned None, at line {place.line}:\n{place.marked_line()[0]}\n{why}"
    functions = [node for node in place.path if isinstance(node, ast.FunctionDef)][:1]
    returns = [n.lineno for each in functions for n in ast.walk(each) if isinstance(n, ast.Return)]
    if not functions or set(returns) & set(lines):
        return ""
    if not returns:
        return "It has no return statement, so it returns None."
    return f"It ended after line {lines[-1]} without reaching a return, so it returned None."


def _wrong_type(expected: object, got: object, subject: str = "It returns") -> str:
    """A sentence if the answer, or its first item, is of another kind than the one expected."""
    for group in KINDS:
        if isinstance(expected, group) and not isinstance(got, group) and isinstance(got, KINDS):
            given, needed = in_words(type_name(got)), in_words(type_name(expected))
            return f"{subject} {given}, where {needed} is needed."
    if isinstance(expected, list) and isinstance(got, list) and expected and got:
        return _wrong_type(expected[0], got[0], "Its answer holds")
    return ""
