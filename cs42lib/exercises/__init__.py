"""Exercises that check themselves: `check` a function, or ask for a `hint` or the `solution`."""

import ast
import inspect
import os
import sys
import textwrap
from collections import Counter, defaultdict
from importlib import import_module

from cs42lib.errors import InputError, quoted
from cs42lib.exercises.exercise import Exercise, Function, same_name
from cs42lib.exercises.report import Report

__all__ = ["check", "hint", "solution"]

PROBLEMS = ("mandelbrot", "markov", "mastermind", "wordgame")  # each has a module here

_hints_given: Counter[Function] = Counter()


class Text(str):
    """Markdown that shows itself, without quotes, at the end of a cell."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


def check(function: Function) -> Report:
    """Try a function that has an exercise's name. The report's `passed` says if it is right."""
    if not callable(function):
        raise InputError(
            f"Give check the function itself, as in check(mult), not {quoted(function)}."
        )
    return _find(function).check(function, function.__name__)


def hint(name: str | Function) -> str:
    """A hint for the exercise, which goes a step further each time that you ask."""
    exercise = _find(name)
    _hints_given[exercise.model] += 1
    number = min(_hints_given[exercise.model], len(exercise.hints))
    return Text(f"**Hint {number} of {len(exercise.hints)}.** {exercise.hints[number - 1]}")


def solution(name: str | Function) -> str:
    """The library's own code for the exercise, unless CS42_SOLUTIONS is set to off."""
    model = _find(name).model
    if os.environ.get("CS42_SOLUTIONS", "").strip().lower() in ("off", "0", "no", "false"):
        return Text(f'Your instructor has switched solutions off. Try `hint("{model.__name__}")`.')
    sources = "\n\n".join(map(inspect.getsource, _with_helpers(model)))
    return Text(f"```python\n{_import_for(sources, model)}{sources}```")


def _import_for(sources: str, model: Function) -> str:
    """The lines that let the sources run when they are pasted into a cell."""
    nodes = list(ast.walk(ast.parse(sources)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    lines, homes = [], defaultdict(list)
    for name in sorted(used & model.__globals__.keys() - defined):
        value = model.__globals__[name]
        if name in sys.stdlib_module_names and inspect.ismodule(value):
            lines.append(f"import {name}")
        elif inspect.isclass(value) and value.__module__.split(".")[0] in sys.stdlib_module_names:
            homes[value.__module__].append(name)  # Counter is Python's, not ours
        else:
            homes[model.__module__].append(name)
    for home in sorted(homes, key=lambda home: (home.startswith("cs42lib"), home)):
        names = textwrap.wrap(", ".join(homes[home]), 66 - len(home))
        lines += [f"from {home} import {some.rstrip(',')}" for some in names]
    return "\n".join(lines) + "\n\n\n" if lines else ""


def _with_helpers(model: Function) -> list[Function]:
    """The function, and those of its own file that do a part of its work."""
    functions = [model]
    for function in functions:  # which grows
        source = inspect.getsource(function)
        for name, value in inspect.getmembers(inspect.getmodule(model), inspect.isfunction):
            is_helper = value.__module__ == model.__module__ and not name.startswith("check_")
            if is_helper and f"{name}(" in source.rpartition('"""')[2] and value not in functions:
                functions.append(value)
    return functions


def _find(wanted: str | Function) -> Exercise:
    name = str(getattr(wanted, "__name__", wanted))
    exercises: list[Exercise] = [
        exercise
        for problem in PROBLEMS
        for exercise in import_module(f"{__name__}.{problem}").EXERCISES
    ]
    for exercise in exercises:
        if same_name(name.removeprefix("buggy"), exercise.model.__name__):
            return exercise
    known = ", ".join(exercise.model.__name__ for exercise in exercises)
    raise InputError(f"No exercise is named {quoted(name)}. The names are {known}.")
