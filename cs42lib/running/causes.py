"""A plain sentence on what Python couldn't do, for the exceptions that beginners meet.

Each sentence rests on the exception's own message, or on values that are still in the frame.
"""

import ast
import builtins
import inspect
import math
import random
import re
import time
from contextlib import suppress
from difflib import get_close_matches

from pure_eval import CannotEval

from cs42lib.common.errors import counted, listed
from cs42lib.running.places import Place
from cs42lib.running.type_errors import in_words, none_or_function, type_cause, why_none
from cs42lib.running.values import short_repr, type_name

MODULES = ("cmath", "collections", "copy", "itertools", "math", "random", "re", "string", "time")
WRONG_COUNT = re.compile(
    r"takes (exactly|at most|at least|no|from|\d)|expected (at \w+ )?\d+ arg|missing .*argument"
    r"|unexpected keyword|multiple values"
)
BY_MESSAGE = {
    "changed (size )?during iteration": "This loop adds to or removes from the very thing that it "
    "goes through, which Python doesn't allow. Loop over a copy, made with list(...).",
    "^ZeroDivisionError": "Python can't divide by zero.",
    "^OverflowError": "The result is too large for Python to hold as a float.",
    r"invalid literal for int\(\) with base 10: (.*)": "int can't make a number of {}, because "
    "that text is not a whole number.",
    "could not convert string to float: (.*)": "float can't make a number of {}.",
    "not in (list|tuple)|substring not found": "The item that this call looks for is not there. "
    "The word `in` can test for that first.",
    r"unhashable type: 'slice'|^KeyError: slice\(": "A colon in square brackets takes a part of a "
    "string or a list, but this is a dict.",
    "values to unpack": "The number of names here is not the number of items that they are given.",
    "pop (from (an )?empty|index out of)": "pop has no item at that position to remove.",
    "from an empty sequence": "There is nothing to choose from, as what it was given is empty.",
    "empty (range|sequence|iterable)|(iterable argument|arg) is (an )?empty": "What this call was "
    "given has nothing in it.",
    "No such file or directory: (.*)": "The current folder has no file named {}.",
    "(?i)format (spec|code)": "Python can't use what follows the colon in the curly brackets. Two "
    "decimal places of a number are written {{value:.2f}}.",
    "closed file": "The file is already closed. A with block closes its file when the block ends.",
}


def cause(error: BaseException, message: str, place: Place, inside_call: bool) -> str:
    """Why the error was raised at that place, or nothing if we have no sentence for it.

    With `inside_call`, it was raised further down, in a library's function that the place calls.
    """
    if isinstance(error, TypeError) and (found := _wrong_arguments(message, place, inside_call)):
        return found
    for pattern, sentence in BY_MESSAGE.items():
        if match := re.search(pattern, message):
            return sentence.format(*match.groups())
    if inside_call and isinstance(place.node, ast.Call):
        return _inside_call(message, place, place.node)
    if isinstance(error, NameError) and (name := re.search(r"'(\w+)'", message)):
        is_local = isinstance(error, UnboundLocalError) or "free variable" in message
        return _no_value_yet(name[1], place) if is_local else _unknown_name(name[1], place)
    if isinstance(error, LookupError) and isinstance(place.node, ast.Subscript):
        if isinstance(error, KeyError) and error.args:
            return _missing_key(error.args[0], place, place.node)
        return _missing_index(place, place.node)
    if isinstance(error, AttributeError):
        return (
            _hidden_module(error, place)
            or none_or_function(message, place)
            or _missing_attribute(error)
        )
    if isinstance(error, TypeError):
        return (
            none_or_function(message, place)
            or type_cause(message, place)
            or _built_in_call(message, place)
        )
    return ""


def _built_in_call(message: str, place: Place) -> str:
    """A built-in function has no frame, so its error is raised at the student's call."""
    if not isinstance(place.node, ast.Call):
        return ""
    nones = [node for node, value in place.values_in(place.operands).items() if value is None]
    return why_none(nones[0], place) if nones else _inside_call(message, place, place.node)


def _hidden_module(error: AttributeError, place: Place) -> str:
    match place.node:
        case ast.Attribute(ast.Name(name), attribute) if name in MODULES:
            if hasattr(__import__(name), attribute):
                what = in_words(type_name(error.obj))
                return f"{name} is {what} here, which hides the module {name} and its {attribute}."
    return ""


def _inside_call(message: str, place: Place, call: ast.Call) -> str:
    given = [in_words(type_name(value)) for value in place.values_in(place.operands).values()]
    sentence = f"{ast.unparse(call.func)} couldn't work with what this call gave it"
    if given and len(given) == len(place.operands):
        sentence += f", which was {listed(given)}"
    return f"{sentence}. {none_or_function(message, place)}".strip()


def _wrong_arguments(message: str, place: Place, inside_call: bool) -> str:
    if not (isinstance(call := place.node, ast.Call) and WRONG_COUNT.search(message)):
        return ""
    name, count = ast.unparse(call.func), len(place.operands)
    given = f"This call gives {name} {counted(count, 'argument')}"
    if any(isinstance(each, ast.Starred) for each in call.args):
        return ""
    if name == "input":
        return f'{given}, but input takes one string. An f-string can make one: f"Hole {{n}}: ".'
    with suppress(CannotEval, ValueError):
        signature = inspect.signature(place.value(call.func))
        try:
            signature.bind(*call.args, **{str(each.arg): each for each in call.keywords})
        except TypeError:
            return f"{given}, but it takes ({', '.join(signature.parameters)})."
        return ""
    return "" if inside_call else f"{given}, which is not how it is called."


def _no_value_yet(name: str, place: Place) -> str:
    sentence = f"{name} has no value yet: no line that sets it has run before this one."
    if name in place.global_names or hasattr(builtins, name):
        other = "the one outside it" if name in place.global_names else "Python's built-in one"
        return f"{sentence} This function assigns to {name}, so its own {name} hides {other}."
    return f"{sentence} Give it a first value on a line that always runs earlier."


def _unknown_name(name: str, place: Place) -> str:
    sentence = f"Nothing is named {name} here."
    match place.path:
        case [ast.Name(), ast.Attribute(attr=attribute), *_] if name in MODULES:
            if hasattr(__import__(name), attribute):
                return f"The module {name} has not been imported. Write import {name} above this."
        case [ast.Name() as function, ast.Call(func=called), *_] if called is function:
            for module in (random, math, time):
                if hasattr(module, name):
                    full_name = f"{module.__name__}.{name}"
                    return f"{sentence} After import {module.__name__}, there is {full_name}."
        case [] if name in MODULES:
            return f"{sentence} For the module of that name, write import {name} first."
    own_names = [*place.code.co_varnames, *place.frame.f_locals]
    if close := _closest(name, [*own_names, *place.global_names, *vars(builtins)]):
        return f"{sentence} Did you mean {close}?"
    for other, value in place.global_names.items():
        is_own = inspect.isfunction(value) and value.__globals__ is place.frame.f_globals
        if is_own and name in value.__code__.co_varnames:
            return f"{sentence} {other} has a {name}, but other functions can't see that one."
    if place.code.co_name.isidentifier() and (count := place.code.co_argcount):
        sentence += f" This function is given {listed(place.code.co_varnames[:count])}."
    return f"{sentence} Any other name must be set, defined or imported before it is used."


def _closest(name: str, names: list[str]) -> str:
    """The public name that is spelled most like this one, if any is close."""
    by_lower_case = {each.lower(): each for each in names[::-1] if each[0] != "_" and each != name}
    matches = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.76)
    return by_lower_case[matches[0]] if matches else ""


def _missing_key(key: object, place: Place, node: ast.Subscript) -> str:
    sentence = f"{ast.unparse(node.value)} has no key {short_repr(key)}."
    table = place.values_in([node.value]).get(node.value)
    example = next(iter(dict.keys(table)), key) if isinstance(table, dict) else key
    if type(example) is type(key):
        return f"{sentence} A key must be put in before it can be read. `in` tests for one."
    asked, held = in_words(type_name(key)), in_words(type_name(example))
    return f"{sentence} That is {asked}, but its key {short_repr(example)} is {held}."


def _missing_index(place: Place, node: ast.Subscript) -> str:
    container, index = ast.unparse(node.value), ast.unparse(node.slice)
    values = place.values_in([node.value, node.slice])
    if not isinstance(items := values.get(node.value), str | list | tuple):
        return f"{container} has no item at the index {index}."
    size = counted(len(items), "character" if isinstance(items, str) else "item")
    sentence = f"{container} has {size}, so its last index is {len(items) - 1}."
    if not items:
        sentence = f"{container} is empty: its length is 0, so it has no index at all."
    if node.slice in values and index != short_repr(values[node.slice]):
        sentence = f"{index} is {short_repr(values[node.slice])}, but {sentence}"
    if isinstance(node.ctx, ast.Store):
        sentence += " Assigning to an index can't make a list longer, but append can."
    return sentence


def _missing_attribute(error: AttributeError) -> str:
    owner, name = error.obj, error.name
    if not name:
        return ""
    what = in_words(type_name(owner))
    if inspect.ismodule(owner):
        what = f"the module {owner.__name__}"
    sentence = f"The value before the dot is {what}, which has no {name}."
    sentence = f"{sentence} {_attribute_advice(owner, name)}".strip()
    if name == "sort":
        return f"{sentence} sorted(...) makes a sorted list of anything that has items."
    if isinstance(owner, str | tuple) and name in ("append", "extend"):
        return f"{sentence} Python can't change {what}, but + makes a longer one."
    return sentence


def _attribute_advice(owner: object, name: str) -> str:
    """A sentence on where that name does exist, or on what the owner has instead."""
    others = [in_words(each.__name__) for each in (list, str, dict, set) if hasattr(each, name)]
    if others and not inspect.ismodule(owner):
        return f"That is a method of {listed(others)}."
    if name in ("length", "size"):
        return "For a length, write len(...)."
    if callable(getattr(builtins, name, None)):
        return f"Python has a built-in {name}, which is called with no dot: {name}(...)."
    if close := _closest(name, dir(owner)):
        return f"Did you mean {close}?"
    if isinstance(owner, list | tuple | dict):
        plain = getattr(builtins, type_name(owner), owner)
        return f"Its methods are {listed(n for n in dir(plain) if n[0] != '_')}."
    return ""
