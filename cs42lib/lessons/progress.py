"""How far a student is with each of a lesson's exercises."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import listed
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.notebook.differences import why_outdated
from cs42lib.notebook.kernel import saved_notebook
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, is_stub, same_name

BLANK_ANSWER = "`{}` is blank. Write your answer in its cell, and run that."


class Status(Enum):
    PASSED = "✓ Passing"
    WRONG = "✗ Not right yet"
    NOT_RUN = "↻ Waiting for its cell to be run"
    BORROWED = "↪ Borrowed"
    UNWRITTEN = "○ Not written yet"
    BLOCKED = "○ Waiting for a function that you haven't written"


def is_borrowed(value: object) -> bool:
    """Is it one of this library's functions, or one from the instructor's course.py?"""
    return str(getattr(value, "__module__", "")).partition(".")[0] in ("cs42lib", "course")


def is_written(value: Any) -> bool:
    """Is it a function of the student's own, with more than a stub's body?"""
    return callable(value) and not is_borrowed(value) and not is_stub(value)


def is_blank(name: str, namespace: Namespace) -> bool:
    """Is this answer in words missing, or only dots?"""
    return not str(namespace.get(name, "")).strip(". \n")


def spelling(name: str, namespace: Namespace) -> str:
    """The name under which the student has written an exercise, such as inMSet for in_mset."""
    spellings = (other for other in [name, *namespace] if same_name(other, name))
    return next((other for other in spellings if is_written(namespace.get(other))), name)


def status_of(function: Any, exercise: Exercise) -> Status:
    """Check the function, unless it is missing, a stub or borrowed."""
    if not is_written(function):
        return Status.BORROWED if is_borrowed(function) else Status.UNWRITTEN
    passed = exercise.check(function, exercise.name).passed
    return Status.PASSED if passed else Status.WRONG


def kernel_statuses(outline: Outline, namespace: Namespace) -> dict[str, Status]:
    """The status of each exercise. One that is saved but not run isn't called unwritten."""
    notebook, statuses = saved_notebook(outline, namespace), {}
    for name in outline.stubs:
        own_name = spelling(name, namespace)
        status = status_of(namespace.get(own_name), exercises_and_steps(outline.problem)[name])
        is_saved = notebook and (name in notebook.errors or notebook.work.written_as(name))
        if why_outdated(own_name, namespace) or (status is Status.UNWRITTEN and is_saved):
            status = Status.NOT_RUN
        statuses[name] = status
    return statuses


def describe_progress(title: str, outline: Outline, namespace: Namespace) -> list[str]:
    """Paragraphs on which of the kernel's exercises pass, and on what to do about the others."""
    statuses = kernel_statuses(outline, namespace)
    total = f"**{title}: {len(having(Status.PASSED, statuses))} of {len(statuses)} pass.**"
    paragraphs = [with_status_lines(total, statuses)]
    if wrong := having(Status.WRONG, statuses):
        paragraphs.append(f"Run `check({spelling(wrong[0], namespace)})` to see what is wrong.")
    if borrowed := having(Status.BORROWED, statuses):
        advice = f"Write your own {as_code(borrowed)}, and delete the line that borrows it."
        paragraphs.append(f"What you borrow isn't handed in. {advice}")
    return paragraphs + [
        BLANK_ANSWER.format(name) for name in outline.prose_answers if is_blank(name, namespace)
    ]


def having(status: Status, statuses: dict[str, Status]) -> list[str]:
    """The names that have this status."""
    return [name for name in statuses if statuses[name] is status]


def with_status_lines(heading: str, statuses: dict[str, Status]) -> str:
    """A paragraph of Markdown, with a line for each status that some exercise has."""
    groups = {status: having(status, statuses) for status in Status}
    lines = [f"{status.value}: {as_code(group)}" for status, group in groups.items() if group]
    return "  \n".join([heading, *lines])


def as_code(names: Iterable[str]) -> str:
    """Names joined as in a sentence, each as Markdown code."""
    return listed(f"`{name}`" for name in names)
