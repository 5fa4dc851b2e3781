"""A copy of a student's code that is safe to edit and run.

Nobody has read the edited code, so it must be unable to change the notebook or the student's files.
The copy has only the global variables that the code names, and `open` works only in the current
folder. Code that uses anything which we don't know to be harmless has no copy.
"""

import builtins
import copy
import dis
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from re import Pattern
from types import CodeType, FunctionType
from typing import IO, Any

from cs42lib.running.functions import Function, Namespace

HARMLESS_MODULES = {"cmath", "collections", "copy", "functools", "itertools", "math", "random"}
HARMLESS_MODULES |= {"re", "string", "textwrap", "time"}
FORBIDDEN_NAMES = {"breakpoint", "compile", "eval", "exec", "getattr", "globals", "help", "locals"}
FORBIDDEN_NAMES |= {"setattr", "sleep", "vars"}
PLAIN_TYPES = (bool, int, float, complex, str, bytes, range, Pattern, Random, type(None))
MAX_ITEMS = 1000  # in one global variable


class CannotCopy(Exception):
    """The code uses something that could act outside its folder, or that can't be copied."""


class CodeCopy:
    """Some functions of a notebook, with all that they use. Raises CannotCopy."""

    def __init__(
        self, notebook: Namespace, functions: list[FunctionType], extra_names: list[str]
    ) -> None:
        """`extra_names` are other global variables that an edit may use."""
        self._notebook = notebook
        self._values: Namespace = {}
        for function in functions:
            self._check_function(function)
        for name in extra_names:
            self._take(name)

    def fresh(self, function: FunctionType, edited: FunctionType, code: CodeType) -> Function:
        """The function, among new global variables, where `edited` has this code for its own."""
        namespace: Namespace = {"__name__": self._notebook.get("__name__"), "open": open_here}

        def rebuilt(original: FunctionType) -> FunctionType:
            own_code = code if original is edited else original.__code__
            return FunctionType(own_code, namespace, None, copy.deepcopy(original.__defaults__))

        for name, value in self._values.items():
            if self._is_own(value):
                namespace[name] = rebuilt(value)
            else:
                namespace[name] = copy.deepcopy(value) if _is_data(value) else value
        return rebuilt(function)

    def _is_own(self, value: object) -> bool:
        return inspect.isfunction(value) and value.__globals__ is self._notebook

    def _check_function(self, function: FunctionType) -> None:
        if function.__closure__ or function.__kwdefaults__ or not _is_data(function.__defaults__):
            raise CannotCopy
        for step in _instructions(function.__code__):
            is_name = step.opcode in dis.hasname
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval.startswith("_"):
                raise CannotCopy
            if is_name and (step.argval in FORBIDDEN_NAMES or step.argval.startswith("__")):
                raise CannotCopy
            if step.opname == "IMPORT_NAME" and step.argval not in HARMLESS_MODULES:
                raise CannotCopy
            if step.opname == "LOAD_GLOBAL":
                self._take(step.argval)

    def _take(self, name: str) -> None:
        if name in self._values or name not in self._notebook or name in ("open", "exit", "quit"):
            return
        self._values[name] = value = self._notebook[name]
        if self._is_own(value):
            self._check_function(value)
        elif not (_is_data(value) or _is_harmless(value)):
            raise CannotCopy


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _instructions(inner)


def _is_data(value: object) -> bool:
    """Is this a number or a string, or a small collection of such values?"""
    pending, count = [value], 0
    while pending and count <= MAX_ITEMS:
        item, count = pending.pop(), count + 1
        if isinstance(item, dict):
            pending += [*item, *item.values()]
        elif isinstance(item, list | tuple | set | frozenset):
            pending += item
        elif not isinstance(item, PLAIN_TYPES):
            return False
    return not pending


def _is_harmless(value: object) -> bool:
    """Is this a harmless module, a function or class of one, or one of our answers?"""
    if inspect.ismodule(value):
        return value.__name__ in HARMLESS_MODULES
    name, home = getattr(value, "__name__", ""), getattr(value, "__module__", None) or ""
    if home.startswith("cs42lib."):
        return home.endswith(".answers") or name == "load_words"  # These only read files.
    modules = map(sys.modules.get, HARMLESS_MODULES)
    return name != "sleep" and any(getattr(m, name, None) is value for m in modules)


def open_here(file: Any, *others: Any, **options: Any) -> IO[Any]:
    """As `open`, but only for a path in the current folder."""
    if not Path(file).resolve().is_relative_to(Path.cwd().resolve()):
        raise PermissionError(file)
    return builtins.open(file, *others, **options)  # type: ignore[no-any-return]  # noqa: PTH123
