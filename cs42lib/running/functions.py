"""Facts about a student's function: its name, its global variables, and whether it is written."""

import ast
import dis
import inspect
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any

Function = Callable[..., Any]
Namespace = dict[str, Any]  # the global variables of a notebook or a file

# A check and an app's thread both replace sys.stdout. Without this lock, one could undo the other.
SWAPPING = threading.RLock()


def globals_of(function: Function) -> Namespace:
    """The global variables of the notebook or file that the function is in."""
    return getattr(undecorated(function), "__globals__", {})


def undecorated(function: Function) -> Function:
    """The function under any decorators, even ones that don't copy its name to their wrapper.

    We look among the functions that the wrapper holds for an f whose global name, `f.__name__`,
    has been given to the wrapper.
    """
    candidates = [function]
    for each in candidates:  # the list grows as we go
        if inspect.isfunction(each) and each.__globals__.get(each.__name__) is function:
            return inspect.unwrap(each)  # type: ignore[no-any-return]
        candidates += [held for held in _functions_held_by(each) if held not in candidates]
    return inspect.unwrap(function)  # type: ignore[no-any-return]


def _functions_held_by(wrapper: Function) -> list[Function]:
    """The functions among its attributes and the variables of its closure."""
    values = list(getattr(wrapper, "__dict__", {}).values())
    for cell in getattr(wrapper, "__closure__", None) or ():
        with suppress(ValueError):  # the variable has no value yet
            values.append(cell.cell_contents)
    return [value for value in values if inspect.isfunction(value)]


def same_name(a: str, b: str) -> bool:
    """Are the two names the same, apart from capitals and underscores?

    >>> same_name("readFile", "read_file")
    True
    """
    return plain_name(a) == plain_name(b)


def plain_name(name: str) -> str:
    """The name without capitals and underscores."""
    return name.lower().replace("_", "")


def stands_for(name: str, exercise: str) -> bool:
    """Is this the exercise's name, or that of a lesson's bug hunt on it, such as buggy_score?"""
    return same_name(name, exercise) or same_name(name, f"buggy_{exercise}")


def is_stub(function: Function | ast.AST) -> bool:
    """Is this a function, or a `def` statement, whose body is only a docstring, `pass` or `...`?

    Each version of Python compiles those differently, so the code is compared with a real stub's.

    >>> [is_stub(ast.parse(f"def f(): {body}").body[0]) for body in ("...", "return 0")]
    [True, False]
    """
    code = _code_of(function)
    return code is not None and _instructions(code) <= _instructions(_stub.__code__)


def _stub() -> None:
    """A function with every kind of statement that a stub may have."""
    ...
    pass


def _code_of(function: Function | ast.AST) -> CodeType | None:
    if not isinstance(function, ast.AST):
        return getattr(undecorated(function), "__code__", None)
    if not isinstance(function, ast.FunctionDef):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            module = compile(ast.Module([function], []), "<def>", "exec")
    except SyntaxError:
        return None
    codes = [value for value in module.co_consts if inspect.iscode(value)]
    return next((code for code in codes if code.co_name == function.name), None)


def _instructions(code: CodeType) -> set[tuple[str, str]]:
    return {(each.opname, each.argrepr) for each in dis.get_instructions(code)}


@contextmanager
def swapped(namespace: Namespace, **values: object) -> Iterator[None]:
    """Give these variables other values during the block. Those that don't exist are ignored."""
    with SWAPPING:
        saved = {name: namespace[name] for name in values if name in namespace}
        namespace.update({name: values[name] for name in saved})
    try:
        yield
    finally:
        with SWAPPING:
            namespace.update(saved)
