"""How far a student is with each of a lesson's exercises."""

import inspect
from collections.abc import Iterable
from enum import Enum
from typing import Any

from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import listed
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.notebook.reminders import what_to_run_first, why_outdated
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, is_stub, same_name


class Status(Enum):
    PASSED = "✓ Passing"
    WRONG = "✗ Not right yet"
    NOT_RUN = "↻ Waiting for a cell to be run"
    BORROWED = "↪ Borrowed"
    UNWRITTEN = "○ Not written yet"
    BLOCKED = "○ Waiting for a function that you haven't written"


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


def status_of(function: Any, exercise: Exercise) -> Status:
    """Check the function, unless it is missing, a stub or borrowed."""
    if not is_written(function):
        return Status.BORROWED if is_from_library(function) else Status.UNWRITTEN
    passed = exercise.check(function, exercise.model.__name__).passed
    return Status.PASSED if passed else Status.WRONG


def describe_progress(title: str, outline: Outline, names: Namespace) -> list[str]:
    """Paragraphs on which of the kernel's exercises pass, and on what to do about the others."""
    statuses, advice = {}, list[str]()
    for name in outline.stubs:
        own_name = spelling(name, names)
        reminder = why_outdated(own_name, names) or what_to_run_first(own_name, outline, names)
        if reminder and not is_from_library(names.get(own_name)):
            statuses[name] = Status.NOT_RUN
            advice = advice or [reminder]
        else:
            exercise = exercises_and_steps(outline.problem)[name]
            statuses[name] = status_of(names.get(own_name), exercise)
    if wrong := having(Status.WRONG, statuses):
        advice.append(f"Run `check({spelling(wrong[0], names)})` to see what is wrong.")
    if borrowed := having(Status.BORROWED, statuses):
        advice.append(f"What you borrow isn't handed in. Write your own {as_code(borrowed)}.")
    for number in outline.questions:
        if not str(names.get(f"problem_{number}", "")).strip(". \n"):
            reminder = what_to_run_first(f"problem_{number}", outline, names)
            advice.append(reminder or blank_answer(number))
    total = f"**{title}: {len(having(Status.PASSED, statuses))} of {len(statuses)} pass.**"
    return ["  \n".join([total, *status_lines(statuses)]), *advice]


def having(status: Status, statuses: dict[str, Status]) -> list[str]:
    """The names that have this status."""
    return [name for name in statuses if statuses[name] is status]


def status_lines(statuses: dict[str, Status]) -> list[str]:
    """A line of Markdown for each status that some exercise has."""
    groups = {status: having(status, statuses) for status in Status}
    return [f"{status.value}: {as_code(group)}" for status, group in groups.items() if group]


def blank_answer(number: str) -> str:
    """The reminder for a question that has no written answer."""
    return f"Problem {number} is blank here. Answer it in `problem_{number}`, and run that cell."


def as_code(names: Iterable[str]) -> str:
    """Names joined as in a sentence, each as Markdown code."""
    return listed(f"`{name}`" for name in names)
