"""Plain sentences for a value of the wrong type, such as None where a list is needed."""

import ast
import builtins
import inspect
import re

from cs42lib.running.places import Place
from cs42lib.running.values import type_name

FUNCTION_TYPES = ("function", "method", "builtin_function_or_method", "type")
TYPES_IN_WORDS = {
    "int": "a whole number",
    "complex": "a complex number",
    "bool": "True or False",
    "str": "a string",
    "NoneType": "None",
    **dict.fromkeys(FUNCTION_TYPES, "a function"),
}
NAMES_A_FUNCTION = re.compile(rf"['\" ]({'|'.join(FUNCTION_TYPES)})['\"]|not (function|builtin_)")
CHANGE_IN_PLACE = ("append", "extend", "insert", "remove", "reverse", "sort", "shuffle", "update")
NUMBERS = {"int", "float", "complex", "bool"}
TWO_TYPES = (
    r"for (?P<sign>\S+).*: '(?P<a>\w+)' and '(?P<b>\w+)'",
    r"'(?P<sign>\S+)' not supported between instances of '(?P<a>\w+)' and '(?P<b>\w+)'",
    r'(?P<sign>concatenate) (?P<a>\w+) \(not "(?P<b>\w+)"\)',
)
TO_AN_INT = {
    "str": "int(...) makes a number of a string of digits.",
    "float": "The sign / always gives a float, and // gives a whole number.",
    "list": "len(...) gives the number of its items.",
}
ONE_TYPE = {  # from Python's message, which names a type, to what that type can't do
    r"'(\w+)' object is not subscriptable": "which has no items to pick with square brackets.",
    r"argument of type '(\w+)' is not": "which has no items for `in` to look through.",
    r"'(int)' object is not iterable": "which has no items to go through. A loop counts with "
    "range(...), and append adds one item to a list.",
    r"'(\w+)' object is not iterable": "which has no items to go through.",
    r"cannot unpack non-iterable (\w+)": "which is one value, and can't fill several names.",
    r"type '(\w+)' has no len": "which has no length.",
    r"'(\w+)' object does(?:n't| not) support item": "whose items can't be changed. A list's can.",
    r"unhashable type: '(\w+)'": "which can't be a key of a dict or an item of a set. A string or "
    "a tuple can, and tuple(...) makes one.",
    r"expected str instance, (\w+) found": "but join needs every item to be a string.",
    r"requires string as left operand, not (\w+)": "but `in` can look only for text in a string.",
    r"multiply sequence by non-int of type '(\w+)'": "but * can repeat a string or a list only a "
    "whole number of times.",
    r"(?:bad operand type for .*: |must be .*, not |argument must be .*, not )'?(\w+)": "which "
    "this operation can't take.",
}


def in_words(name: str) -> str:
    """The type of that name, as a sentence speaks of one of its values.

    >>> in_words("int"), in_words("list")
    ('a whole number', 'a list')
    """
    article = "an" if name[0].lower() in "aeiou" else "a"
    return TYPES_IN_WORDS.get(name, f"{article} {name}")


def type_cause(message: str, place: Place) -> str:
    """A sentence for a TypeError, or nothing if it is of a kind that we don't know."""
    if match := re.search(r"'(\w+)' object is not callable", message):
        return _not_callable(match[1], place)
    for pattern in TWO_TYPES:
        if match := re.search(pattern, message):
            return _mixed_types(match["sign"], match["a"], match["b"])
    if match := re.search(r"'(\w+)' object cannot be interpreted as an int", message):
        needed = f"{_subject(match[1], place)}, where a whole number is needed."
        return f"{needed} {TO_AN_INT.get(match[1], '')}".strip()
    if match := re.search(r"(\w+) indices must be int.*not '?(\w+)", message):
        needed = f"{_subject(match[2], place, skip_first=True)}, but an index of a {match[1]}"
        advice = TO_AN_INT["float"] if match[2] == "float" else "Only a dict has other keys."
        return f"{needed} must be a whole number. {advice}"
    if "slice indices" in message and isinstance(place.node, ast.Subscript):
        return "The ends of a slice must be whole numbers."
    for pattern, ending in ONE_TYPE.items():
        if match := re.search(pattern, message):
            return f"{_subject(match[1], place, skip_first='unhashable' in message)}, {ending}"
    return ""


def none_or_function(message: str, place: Place) -> str:
    """A sentence for None, or a function that was never called, used as if it were data."""
    if "NoneType" in message:
        nones = _none_operands(message, place)
        return why_none(nones[0], place) if len(nones) == 1 else "A value here is None."
    return _uncalled_function(place) if NAMES_A_FUNCTION.search(message) else ""


def _none_operands(message: str, place: Place) -> list[ast.expr]:
    """The operands that are None. If none is known to be, those whose value we can't see."""
    values = place.values_in(place.operands)
    nones = [node for node, value in values.items() if value is None]
    nones = nones or [node for node in place.operands if node not in values]
    if len(nones) == 2 and " and " in message:  # which then names the two types in order
        return nones[:1] if "'NoneType' and" in message else nones[1:]
    return nones


def _uncalled_function(place: Place) -> str:
    for node, value in place.values_in(place.operands).items():
        if inspect.isroutine(value) or inspect.isclass(value):
            text, name = ast.unparse(node), value.__name__
            if isinstance(place.node, ast.Subscript) and text.rpartition(".")[2] == name:
                return f"{text} is a function, which is called with round brackets, not square."
            return (
                f"{text} is the function {name} itself, not its result. A function is called "
                f"only when round brackets follow it: {name}()."
            )
    return ""


def why_none(node: ast.expr, place: Place) -> str:
    """A sentence on an expression whose value is None, with where that came from if we can see."""
    if isinstance(node, ast.Constant):
        return ""
    text, sources = ast.unparse(node), [node, *_assigned_values(node, place)]
    for source in sources:
        match source:
            case ast.Call(ast.Attribute(attr=method)) if method in CHANGE_IN_PLACE:
                return (
                    f"{text} is None. Line {source.lineno} uses the result of {method}, but "
                    f"{method} changes a value in place, and returns None."
                )
    match sources:
        case [ast.Call(ast.Attribute(attr="get")), *_]:
            return f"{text} is None, which is what get returns for a key that isn't there."
        case [ast.Call(ast.Name("print")), *_] | [ast.Name(), ast.Call(ast.Name("print"))]:
            return f"{text} is None. print shows text, and always returns None."
        case [ast.Call(called), *_] | [ast.Name(), ast.Call(called)]:
            return (
                f"{text} is None, which came from {ast.unparse(called)}. A function returns None "
                "when it ends without a return."
            )
    return f"{text} is None."


def _assigned_values(node: ast.expr, place: Place) -> list[ast.expr]:
    """The expressions that this function assigns to the node's variables, or to their items."""
    variables = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    function = next((each for each in place.path if isinstance(each, ast.FunctionDef)), node)
    return [
        each.value
        for each in ast.walk(function)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]).split("[")[0] in variables
    ]


def _subject(name: str, place: Place, skip_first: bool = False) -> str:
    """The start of a sentence that says which operand has the type of that name."""
    operands = place.operands
    if skip_first and isinstance(place.node, ast.Subscript):  # the index, not the container
        operands = operands[1:]
    found = [node for node, value in place.values_in(operands).items() if type_name(value) == name]
    subject = ast.unparse(found[0]) if len(found) == 1 else "A value here"
    return f"{subject} is {in_words(name)}"


def _not_callable(name: str, place: Place) -> str:
    called = ast.unparse(place.node.func) if isinstance(place.node, ast.Call) else "This"
    sentence = f"{called} is {in_words(name)}, but round brackets after it call it as a function."
    if hasattr(builtins, called):
        return f"{sentence} A variable of the same name hides Python's built-in {called}."
    if callable(place.global_names.get(called)):
        return f"{sentence} A variable of the same name hides the function {called}."
    if name in NUMBERS:
        return f"{sentence} Multiplying needs a *."
    if name == "module":
        return f"{sentence} A module's functions come after its name and a dot."
    return f"{sentence} Square brackets pick an item."


def _mixed_types(sign: str, a: str, b: str) -> str:
    sign = "+" if sign == "concatenate" else sign.rstrip(":")
    types = {a, b}
    sentence = f"Python can't use {sign} between {in_words(a)} and {in_words(b)}."
    if sign.startswith("^"):
        return f"{sentence} ^ is not a power in Python. A power is written with **."
    if "complex" in types and sign[0] in "<>":
        return f"{sentence} Complex numbers have no order, but abs(...) gives the size of one."
    if "str" in types and types & NUMBERS:
        return (
            f"{sentence} int(...) makes a number of a string, and str(...) makes a string of a "
            "number. What input returns is always a string."
        )
    if sign.startswith("+") and a in ("list", "tuple") and b not in ("list", "tuple"):
        one = "[item]" if a == "list" else "(item,), with a comma"
        return f"{sentence} + joins two of a kind, and {in_words(a)} of one item is written {one}."
    if sign.startswith("+") and types == {"list", "tuple"}:
        return f"{sentence} list(...) and tuple(...) turn one into the other."
    return sentence
