"""Exercises that check themselves, and help: a `hint`, then a `puzzle`, then the `solution`."""

import linecache
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cs42lib.checking.blame import check_with_helpers
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import Report
from cs42lib.common.errors import InputError, check_whole, quoted
from cs42lib.course import catalog
from cs42lib.course.catalog import exercises_and_steps, exercises_of
from cs42lib.course.lookup import find, name_of
from cs42lib.course.outline import written_answers
from cs42lib.course.own_exercise import check_model, own_exercise
from cs42lib.course.solutions import solution_source
from cs42lib.notebook.differences import why_outdated
from cs42lib.problems import all_problems, problem_named
from cs42lib.rubric.whole_program import ProgramStep, written_main
from cs42lib.running.functions import Function, Namespace, globals_of, same_name

__all__ = ["add_exercise", "check", "drop_exercise", "hint", "puzzle", "solution"]

SWITCHED_OFF = "Your instructor has switched solutions off."

_hints_given: Counter[Function] = Counter()
_bugs_shown: set[object] = set()


class PlainText(str):
    """Plain text that shows itself, without quotes, at the end of a cell."""

    def __repr__(self) -> str:
        return str(self)


class Markdown(PlainText):
    """Markdown that shows itself at the end of a cell."""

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

    Every problem has a `main`, so outside a lesson, name its problem: check(main, problem=...).
    For an exercise of your own, give a model to hold it `against`, and the `calls` to try, each a
    tuple of arguments.
    """
    name = name_of(function)
    try:
        if not callable(function):
            advice = "Give check the function itself, without quotes or brackets"
            raise InputError(f"{advice}, not {quoted(function)}.")
        if against is not None or calls is not None:
            return check_with_helpers(own_exercise(against, calls), function, name, [])
        exercise, problem = find(name, problem, globals_of(function))
    except InputError as error:
        return Report("check", "nothing was checked", advice=message_or_raise(error))
    if reason := why_outdated(name, globals_of(function)):
        return Report(name, "not checked", advice=reason.replace("`", ""))
    if isinstance(exercise, ProgramStep) and (main := written_main(function)):
        return check(main, problem=problem)
    is_bug_hunt = not same_name(name, exercise.name)  # Its name starts with buggy_.
    if is_bug_hunt and getattr(function, "__code__", None) not in _bugs_shown:
        return _check_without_advice(exercise, function, name)
    return check_with_helpers(exercise, function, name, exercises_of(problem))


def _check_without_advice(exercise: Exercise, function: Function, name: str) -> Report:
    """The first report on a bug hunt, which leaves the student to find the bug."""
    report = exercise.check(function, name)
    if not (report.attempted and report.finding):
        return report
    _bugs_shown.add(getattr(function, "__code__", None))  # Running its cell again gives equal code.
    advice = "What goes wrong in that call? For a lead, run the check again."
    return replace(report, advice=f"{report.finding.crash}\n{advice}".strip())


def hint(name: str | Function = "", *, problem: str | None = None) -> str:
    """The exercise's hints so far. There is one more each time that you ask."""
    namespace = sys._getframe(1).f_globals
    try:
        exercise, _ = find(name_of(name), problem, namespace)
    except InputError as error:
        return message_or_raise(error)
    _hints_given[exercise.model] += 1
    shown, total = exercise.hints[: _hints_given[exercise.model]], len(exercise.hints)
    text = "\n\n".join(f"**Hint {n} of {total}.** {each}" for n, each in enumerate(shown, 1))
    if len(shown) == total and not solutions_are_off():
        text += f"\n\nStill stuck? {puzzle_advice(exercise.name)}"
    return Markdown(text)


def puzzle(name: str | Function = "", *, problem: str | None = None) -> object:
    """A widget with our answer's lines, shuffled, to put in order. CS42_SOLUTIONS=off hides it."""
    from cs42lib.course.puzzles import Puzzle

    namespace = sys._getframe(1).f_globals
    try:
        exercise, problem = find(name_of(name), problem, namespace)
    except InputError as error:
        return message_or_raise(error)
    if solutions_are_off():
        return _switched_off(exercise)
    return Puzzle(exercise, _already_defined(namespace, problem))


def solution(name: str | Function = "", *, problem: str | None = None) -> str:
    """Our answer to an exercise or a written question, unless CS42_SOLUTIONS is set to off."""
    namespace = sys._getframe(1).f_globals
    for each in all_problems():
        if answer := written_answers(each).get(name_of(name)):
            return Markdown(SWITCHED_OFF if solutions_are_off() else f"```python\n{answer}\n```")
    try:
        exercise, problem = find(name_of(name), problem, namespace)
    except InputError as error:
        return message_or_raise(error)
    if solutions_are_off():
        return _switched_off(exercise)
    source = solution_source(exercise.model, _already_defined(namespace, problem))
    return Markdown(f"```python\n{source}```")


def add_exercise(
    problem: str, *, calls: Iterable[Any], hints: Sequence[str] = (), points: int = 0
) -> Callable[[Function], Function]:
    """In course.py, a decorator for the model answer of a new exercise in one of the problems.

    `calls` are as for `check`. The model's docstring becomes the stub's.
    """
    _start_callers_course()
    problem_named(problem)
    check_whole("points", points, 0)
    if not (isinstance(hints, list | tuple) and all(isinstance(each, str) for each in hints)):
        raise InputError('Give the hints as a list, as in hints=["Loop over the rows."].')

    def add(model: Function) -> Function:
        check_model(model)
        model.__module__ = "course"  # also when course.py is run as a script
        exercise = own_exercise(model, calls)
        exercise.hints = hints or ["Work out an example by hand, and write down each step."]
        catalog.add(problem, exercise, points)
        return model

    return add


def drop_exercise(name: str) -> None:
    """In course.py, stop asking for one of our exercises. Ours is supplied where it is needed."""
    _start_callers_course()
    if name_of(name) == "main":
        raise InputError("main is the whole program. To do without it, delete its lesson.")
    if not catalog.is_dropped(name_of(name)):
        catalog.drop(find(name_of(name), None, {})[0].name)


def solutions_are_off() -> bool:
    """Has the instructor switched them off with CS42_SOLUTIONS?"""
    return os.environ.get("CS42_SOLUTIONS", "").strip().lower() in ("off", "0", "no", "false")


def puzzle_advice(name: str) -> str:
    """A sentence of Markdown that points to an exercise's puzzle."""
    return f'Run `puzzle("{name}")` to get the lines of the answer, and put them in order.'


def message_or_raise(error: InputError) -> PlainText:
    """In a notebook, the error's message, to show in the place of a traceback. Elsewhere, raise."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        return PlainText(error)
    raise error


def _switched_off(exercise: Exercise) -> Markdown:
    return Markdown(f'{SWITCHED_OFF} Try `hint("{exercise.name}")`.')


def _already_defined(namespace: Namespace, problem: str) -> set[str]:
    """What an answer can use without defining it. In a lesson, each exercise has its own cell."""
    is_lesson = "resume" in namespace
    return {*namespace, *exercises_and_steps(problem)} if is_lesson else set(namespace)


def _start_callers_course() -> None:
    """Start the course of the course.py that has called add_exercise or drop_exercise."""
    file = sys._getframe(2).f_code.co_filename
    if Path(file).name != catalog.COURSE_FILE:
        raise InputError("Put this in a file named course.py, and `import course` in the lesson.")
    linecache.checkcache(file)
    catalog.start_course("".join(linecache.getlines(file)))
