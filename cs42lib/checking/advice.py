"""What can be said about a failing call in any exercise."""

import ast
import inspect
import re
from numbers import Number
from types import FrameType

from cs42lib.checking.cases import Call
from cs42lib.checking.comparing import first_difference
from cs42lib.checking.findings import Rows
from cs42lib.running.functions import undecorated
from cs42lib.running.places import Place
from cs42lib.running.run import Run
from cs42lib.running.type_errors import in_words, why_none
from cs42lib.running.values import short_repr, type_name

PLACEHOLDER = re.compile(r"\{(?!\w+( ?[/|,] ?\w+)+\})[A-Za-z_][^{}\n]*\}")  # but not {y/n}
TYPE_GROUPS = (str, Number, dict, set, list | tuple, type(None))


def call_rows(call: Call, name: str, expected_format: str) -> Rows:
    """The call, and what came of it. The model's answer is shown if there is a format for it."""
    rows = [("Call", f"{name}({', '.join(short_repr(arg, 600) for arg in call.args)})")]
    typed, expected, got = call.case.typed, short_repr(call.expected), short_repr(call.got)
    if typed:
        rows.append(("Typed", ", then ".join(map(repr, typed))))
    elif call.expected is None and call.ours.screen:  # its job is to print
        return (*rows, ("Expected", call.ours.short_screen), ("Printed", call.short_screen))
    if expected_format:
        rows.append(("Expected", expected_format.format(expected)))
    rows.append(("Got", "no answer" if call.failure else got))
    is_long = expected_format == "{}" and not call.failure and max(len(expected), len(got)) > 70
    if is_long and (place := first_difference(call.expected, call.got)):
        rows.append(("Differs", place))
    if typed:
        rows.append(("Screen", call.short_screen))
    if not call.failure:
        rows += [("After it", f"{each} is {value}") for each, value in call.changed_arguments()]
    return tuple(rows)


def screen_flaw(run: Run) -> str:
    """A sentence if the run shows a name in curly brackets, or asks without a prompt."""
    if found := PLACEHOLDER.search("".join(run.printed)):
        return (
            f"It shows {found[0]} with its curly brackets. "
            "Python puts a value there only if the string has an f before its opening quote."
        )
    for before, typed in zip(run.printed, run.typed, strict=False):
        if not before.strip():
            return f"It shows no question before it reads {typed!r}. Give input a prompt."
    return ""


def general_advice(call: Call) -> str:
    """Advice for any exercise, on an answer that is missing, early, or of the wrong type."""
    got, expected = call.got, call.expected
    if call.failure or expected is None:
        return ""
    words = str(expected).split()
    if len(call.typed) < len(call.case.typed):
        unread = call.case.typed[len(call.typed)]
        return f"It asked too few questions. It should go on to ask the one that gets {unread!r}."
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
    if isinstance(got, str) and not isinstance(expected, str) and got.strip() == str(expected):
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
            advice = _describe_return(Place(frame), lines) if value is None else ""

    call = Call(failed.function, failed.case)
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
    if not isinstance(got, TYPE_GROUPS):
        return ""
    for group in TYPE_GROUPS:
        if isinstance(expected, group) and not isinstance(got, group):
            given, needed = in_words(type_name(got)), in_words(type_name(expected))
            return f"{subject} {given}, where {needed} is needed."
    if isinstance(expected, list) and isinstance(got, list) and expected and got:
        return _wrong_type(expected[0], got[0], "Its answer holds")
    return ""
