"""A lesson's exercises, and what a notebook has for each."""

import inspect
from collections.abc import Iterable
from enum import Enum
from typing import Any

from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import listed
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import exercises_and_steps, exercises_of
from cs42lib.course.solutions import definitions, needed_by
from cs42lib.notebook.history import (
    cells_run,
    forgotten,
    how_to_bring_back,
    makers_in,
    why_outdated,
)
from cs42lib.notebook.script import questions
from cs42lib.problems import all_problems
from cs42lib.running.functions import Function, Namespace, is_stub, same_name


class Status(Enum):
    PASSED = "✓ Passing"
    WRONG = "✗ Not right yet"
    OUTDATED = "✗ Its cell needs mending"
    FORGOTTEN = "↻ Waiting for a cell to be run"
    BORROWED = "↪ Borrowed"
    UNWRITTEN = "○ Not written yet"


def exercises_by_name(problem: Problem) -> dict[str, Exercise]:
    """The problem's exercises by name, in the lesson's order."""
    return {each.model.__name__: each for each in exercises_of(problem.name)}


def is_from_library(value: object) -> bool:
    """Is it one of this library's modules, functions or classes?"""
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
    return str(home).partition(".")[0] == "cs42lib"


def is_written(value: Any) -> bool:
    """Is it a function of the student's own, with more than a stub's body?"""
    return callable(value) and not is_from_library(value) and not is_stub(value)


def spelling(name: str, names: Namespace) -> str:
    """The name under which the student has written an exercise, such as inMSet for in_mset."""
    spellings = (other for other in [name, *names] if same_name(other, name))
    return next((other for other in spellings if is_written(names.get(other))), name)


def status_of(function: Function | None, exercise: Exercise) -> Status:
    """Check the function, unless it is missing, a stub or borrowed."""
    if function is None or not is_written(function):
        return Status.BORROWED if is_from_library(function) else Status.UNWRITTEN
    passed = exercise.check(function, exercise.model.__name__).passed
    return Status.PASSED if passed else Status.WRONG


def names_handed_in(problem: Problem, names: Namespace) -> list[str]:
    """The notebook's names for the functions, constants and answers in words of the homework."""
    pieces = definitions(problem.module("answers"))
    wanted = [spelling(name, names) for name in pieces if not pieces[name].startswith("import ")]
    return [*wanted, *(f"problem_{number}" for number in questions(problem))]


def statuses(problem: Problem, names: Namespace) -> dict[Status, list[str]]:
    """The names of the problem's exercises, under each status."""
    groups: dict[Status, list[str]] = {kind: [] for kind in Status}
    for name, exercise in exercises_by_name(problem).items():
        spelt = spelling(name, names)
        if not is_from_library(names.get(spelt)) and why_outdated(spelt, names):
            groups[Status.OUTDATED].append(name)
        elif forgotten([spelt], problem, names) or (spelt in names and not callable(names[spelt])):
            groups[Status.FORGOTTEN].append(name)
        else:
            groups[status_of(names.get(spelt), exercise)].append(name)
    return groups


def still_to_do(problem: Problem, names: Namespace, groups: dict[Status, list[str]]) -> list[str]:
    """What to do about the exercises that don't pass, and about a blank answer in words."""
    advice, makers = [], makers_in(cells_run(names))
    if wrong := groups[Status.WRONG]:
        advice.append(f"Run `check({spelling(wrong[0], names)})` to see what is wrong.")
        if len(wrong) > 1:
            advice[0] += " Mend that first, as it can make the later ones fail too."
    wanted = names_handed_in(problem, names)
    if lacking := forgotten(wanted, problem, names):
        advice.append(how_to_bring_back(lacking, problem, names))
    for name in makers.with_dependencies(wanted):
        if not is_from_library(names.get(name)) and (reason := why_outdated(name, names)):
            older = " Until you mend it and run it, an older version is handed in."
            advice.append(reason + older if makers.is_written(name) else reason)
    exercises = exercises_and_steps(problem.name)
    if borrowed := [n for n in exercises if is_from_library(names.get(spelling(n, names)))]:
        advice.append(
            "What you borrow isn't handed in, and the file can't run without one of your own. "
            f"Write your own {listed_as_code(borrowed)} if you haven't, run its cell, and hand in."
        )
    for number in questions(problem):
        name = f"problem_{number}"
        if name not in lacking and not str(names.get(name, "")).strip(". \n"):
            advice.append(
                f"Problem {number} is blank here. Answer it in `{name}`, and run that cell."
            )
    return advice


def as_lines(groups: dict[Status, list[str]]) -> list[str]:
    """A line of Markdown for each status that some exercise has."""
    return [f"{kind.value}: {listed_as_code(group)}" for kind, group in groups.items() if group]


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
