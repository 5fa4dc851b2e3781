"""A lesson's exercises, and what a notebook has for each."""

import inspect
from collections.abc import Iterable
from enum import Enum
from typing import Any

from cs42lib.common.errors import InputError, listed, quoted
from cs42lib.common.problem import Problem
from cs42lib.exercises import exercises_of
from cs42lib.exercises.exercise import Exercise
from cs42lib.exercises.solutions import definitions, needed_by
from cs42lib.problems import all_problems
from cs42lib.running.functions import Function, Names, is_stub, same_name


class Status(Enum):
    PASSED = "✓ Passing"
    WRONG = "✗ Not right yet"
    BORROWED = "↪ Borrowed"
    UNWRITTEN = "○ Not written yet"


def exercises_by_name(problem: Problem) -> dict[str, Exercise]:
    """The problem's exercises by name, in the lesson's order."""
    return {each.model.__name__: each for each in exercises_of(problem.name)}


def exercise_named(name: str, names: Names) -> Exercise:
    """The exercise of that name. If several problems have one, this notebook's problem counts."""
    groups = [exercises_by_name(problem) for problem in all_problems()]
    for group in sorted(groups, key=lambda group: -len(group.keys() & names.keys())):
        for known, exercise in group.items():
            if same_name(name.removeprefix("buggy"), known):
                return exercise
    raise InputError(f"No exercise is named {quoted(name)}.")


def is_from_library(value: object) -> bool:
    """Is it one of this library's modules, functions or classes?"""
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
    return str(home).partition(".")[0] == "cs42lib"


def is_written(value: Any) -> bool:
    """Is it a function of the student's own, with more than a stub's body?"""
    return callable(value) and not is_from_library(value) and not is_stub(value)


def spelling(name: str, names: Names) -> str:
    """The name under which the student has written an exercise, such as inMSet for in_mset."""
    spellings = (other for other in [name, *names] if same_name(other, name))
    return next((other for other in spellings if is_written(names.get(other))), name)


def status_of(function: Function | None, exercise: Exercise) -> Status:
    """Check the function, unless it is missing, a stub or borrowed."""
    if function is None or not is_written(function):
        return Status.BORROWED if is_from_library(function) else Status.UNWRITTEN
    passed = exercise.check(function, exercise.model.__name__).passed
    return Status.PASSED if passed else Status.WRONG


def progress(problem: Problem, names: Names) -> str:
    """List the exercises under their statuses, as Markdown."""
    groups: dict[Status, list[str]] = {kind: [] for kind in Status}
    for name, exercise in exercises_by_name(problem).items():
        groups[status_of(names.get(spelling(name, names)), exercise)].append(name)
    total = len(exercises_by_name(problem))
    title = f"**{problem.title}: {len(groups[Status.PASSED])} of {total} pass.**"
    lines = [f"{kind.value}: {listed_as_code(group)}" for kind, group in groups.items() if group]
    return "  \n".join([title, *lines])


def shows_an_answer(code: Any) -> bool:
    """Would the source of this function or module show an exercise's answer?"""
    module, name = inspect.getmodule(code), getattr(code, "__qualname__", "")
    for problem in all_problems():
        answers = problem.module("answers")
        if module and module in (answers, problem.module("handout"), problem.module("console")):
            if name in definitions(answers):  # A function that calls an exercise shows how.
                related = needed_by(name, answers)
            else:  # A helper may hold the main part of an exercise that calls it.
                related = {each for each in definitions(module) if name in needed_by(each, module)}
            return code is module or bool(related & exercises_by_name(problem).keys())
    return False


def listed_as_code(names: Iterable[str]) -> str:
    """Names joined as in a sentence, each as Markdown code."""
    return listed(f"`{name}`" for name in names)
