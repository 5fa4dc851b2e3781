"""Exercises that check themselves: `check` a function, or ask for a `hint` or the `solution`."""

import os
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any
from weakref import WeakSet

from cs42lib.common.errors import InputError, quoted
from cs42lib.exercises.calls import Call
from cs42lib.exercises.course import course_module
from cs42lib.exercises.exercise import Exercise
from cs42lib.exercises.helpers import check_with_helpers
from cs42lib.exercises.report import Report
from cs42lib.exercises.solutions import solution_source
from cs42lib.problems import NAMES, problem_named
from cs42lib.running.functions import Function, globals_of, same_name
from cs42lib.running.values import short_repr

__all__ = ["check", "hint", "solution"]

_hints_given: Counter[Function] = Counter()
_bugs_shown: WeakSet[Function] = WeakSet()


class Text(str):
    """Markdown that shows itself, without quotes, at the end of a cell."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


def check(
    function: Function,
    *,
    problem: str | None = None,
    against: Function | None = None,
    calls: Iterable[Any] | None = None,
) -> Report:
    """Try a function that has an exercise's name. The report's `passed` says if it is right.

    For a whole program, name its problem: check(main, problem=...). For an exercise of your own,
    give a model to hold it `against`, and the `calls` to try, each a tuple of arguments.
    """
    if not callable(function):
        raise InputError(
            f"Give check the function itself, without quotes or brackets, not {quoted(function)}."
        )
    name = _name_of(function)
    if against is not None or calls is not None:
        return _own_exercise(against, calls).check(function, name)
    exercise, others = _find(name, problem)
    report = check_with_helpers(exercise, function, name, others)
    if name.startswith("buggy") and report.attempted and not report and function not in _bugs_shown:
        _bugs_shown.add(function)
        advice = f"What goes wrong in that call? If you are stuck, run check({name}) in a new cell."
        return replace(report, advice=advice)
    return report


def hint(name: str | Function, *, problem: str | None = None) -> str:
    """A hint for the exercise, which goes a step further each time that you ask."""
    exercise, _ = _find(name, problem)
    _hints_given[exercise.model] += 1
    number = min(_hints_given[exercise.model], len(exercise.hints))
    return Text(f"**Hint {number} of {len(exercise.hints)}.** {exercise.hints[number - 1]}")


def solution(name: str | Function, *, problem: str | None = None) -> str:
    """Our answer to the exercise, ready to paste, unless CS42_SOLUTIONS is set to off."""
    model = _find(name, problem)[0].model
    if solutions_are_off():
        return Text(f'Your instructor has switched solutions off. Try `hint("{model.__name__}")`.')
    return Text(f"```python\n{solution_source(model)}```")


def solutions_are_off() -> bool:
    """Has the instructor set CS42_SOLUTIONS so?"""
    return os.environ.get("CS42_SOLUTIONS", "").strip().lower() in ("off", "0", "no", "false")


@cache
def exercises_of(problem: str) -> list[Exercise]:
    """A problem's exercises, in the lesson's order. The last is its whole program."""
    from cs42lib.exercises.whole_program import WholeProgram

    about = problem_named(problem)
    course = course_module(about, "exercises")
    return [*course.EXERCISES, WholeProgram(about, course.PROGRAM_HINTS)]


def _name_of(function: Function) -> str:
    """Its own name, or for a lambda, that of the variable which holds it."""
    own = str(getattr(function, "__name__", "The function"))
    holders = (name for name, value in globals_of(function).items() if value is function)
    return next(holders, own) if own == "<lambda>" else own


def _find(wanted: str | Function, problem: str | None) -> tuple[Exercise, list[Exercise]]:
    """The exercise, and all those of its problem."""
    name = _name_of(wanted) if callable(wanted) else str(wanted)
    groups = [exercises_of(each) for each in (NAMES if problem is None else [problem])]
    found = [
        (exercise, group)
        for group in groups
        for exercise in group
        if same_name(name.removeprefix("buggy"), exercise.model.__name__)
    ]
    if len(found) > 1:
        choices = ", ".join(f'problem="{each}"' for each in NAMES)
        raise InputError(f"Several problems have a {name}. Say which, with one of {choices}.")
    if not found:
        known = ", ".join(dict.fromkeys(e.model.__name__ for group in groups for e in group))
        raise InputError(f"No exercise is named {quoted(name)}. The names are {known}.")
    return found[0]


def _own_exercise(model: Function | None, calls: Iterable[Any] | None) -> Exercise:
    """An instructor's exercise. If the model prints and returns nothing, its lines are compared."""
    listed = list(calls) if isinstance(calls, Iterable) and not isinstance(calls, str) else []
    if not (callable(model) and listed):
        raise InputError(
            "An exercise of your own needs a model and some calls to try, "
            "as in check(f, against=model, calls=[(1, 2), (3, 4)])."
        )
    tries = [each if isinstance(each, tuple) else (each,) for each in listed]
    try:
        deepcopy(tries)
    except Exception as error:
        raise InputError(f"Each try needs its own copy of the arguments, but {error}.") from None

    def gist(call: Call) -> object:
        lines = [line.rstrip() for line in call.screen.rstrip().splitlines()]
        return lines if prints and call.expected is None else call.got

    exercise = Exercise(model, tries, gist=gist)
    for ours in exercise.model_calls:
        if ours.failure:
            arguments = ", ".join(map(short_repr, ours.args))
            raise InputError(f"The model gives no answer to ({arguments}). {ours.failure}")
    prints = any(ours.screen and ours.got is None for ours in exercise.model_calls)
    return exercise
