"""What the notebooks need besides the problems. Each finds the student's work in its caller."""

import inspect
import sys
import textwrap
from collections.abc import Callable

from IPython.display import Markdown, display

from cs42lib.common.errors import InputError, quoted
from cs42lib.common.paths import user_path
from cs42lib.common.problem import Problem
from cs42lib.exercises import Text, solutions_are_off
from cs42lib.grading.output import report
from cs42lib.grading.runner import grade_file
from cs42lib.lessons import handin
from cs42lib.lessons.progress import (
    Status,
    exercise_named,
    listed_as_code,
    progress,
    shows_an_answer,
    status_of,
)
from cs42lib.problems import all_problems, problem_named

__all__ = ["borrow", "check_install", "hand_in", "ready", "show_progress", "show_source"]


def ready(*functions: Callable[..., object]) -> bool:
    """Do these exercises pass their checks, or are they borrowed? If not, say what to finish."""
    names, unfinished = sys._getframe(1).f_globals, []
    for function in functions:
        if not callable(function):
            raise InputError(f"Give ready the functions themselves, not {quoted(function)}.")
        name = getattr(function, "__name__", "")
        if name == "<lambda>":
            name = next((holder for holder, value in names.items() if value is function), name)
        if status_of(function, exercise_named(name, names)) in (Status.WRONG, Status.UNWRITTEN):
            unfinished.append(name)
    if unfinished:
        _show(f"*Finish {listed_as_code(unfinished)} first, then run this cell again.*")
    return not unfinished


def borrow(name: str) -> None:
    """Define the library's function for an exercise, unseen, so that the lesson can go on.

    It doesn't count as the student's, and isn't handed in.
    """
    names = sys._getframe(1).f_globals
    model = exercise_named(str(getattr(name, "__name__", name)), names).model
    names[model.__name__] = model
    _show(f"You have borrowed `{model.__name__}`. To go back to your own, run its cell again.")


def show_progress(problem: str) -> None:
    """Check each of the problem's exercises, and list which pass so far."""
    _show(progress(problem_named(problem), sys._getframe(1).f_globals))


def hand_in(problem: str, folder: str = ".") -> None:
    """Write the handout's file from the notebook's functions, and show its marks.

    A file that has been edited is kept, and the new one gets a numbered name beside it.
    """
    about = problem_named(problem)
    path, messages = handin.write(about, sys._getframe(1).f_globals, user_path(folder))
    _show("\n\n".join(messages))
    if path:
        grade = grade_file("Your marks", about.homework, path)
        if not any(mark.lost or mark.undecided for mark in grade.marks):
            _show("**✓ It earns every point that a program can give.**")
        print(report([grade]))


def show_source(*functions: Callable[..., object]) -> None:
    """Show the library's own code for these functions, so that a lesson can't drift from it.

    An exercise's answer is left out if CS42_SOLUTIONS is set to off.
    """
    hidden = [
        function for function in functions if solutions_are_off() and shows_an_answer(function)
    ]
    sources = [textwrap.dedent(inspect.getsource(f)) for f in functions if f not in hidden]
    if sources:
        code = "\n\n".join(sources)
        display(Markdown(f"```python\n{code}```"))  # type: ignore[no-untyped-call]
    if hidden:
        left_out = listed_as_code(function.__name__ for function in hidden)
        _show(f"Your instructor has switched solutions off, so this leaves out {left_out}.")


def _show(markdown: str) -> None:
    display(Text(markdown))  # type: ignore[no-untyped-call]


def check_install() -> None:
    """Load each problem with its app, charts and data, and say what works."""
    results = [_check(problem) for problem in all_problems()]
    if all(results):
        print("\nEverything works.")
    else:
        print("\nTo reinstall, delete the project's .venv folder and run `python run.py lab`.")


def _check(problem: Problem) -> bool:
    title = problem.title
    try:
        for part in ("ui.app", "plots"):
            problem.module(part)
        print(f"ok      {title}: {problem.self_test()}")
    except Exception as error:
        print(f"FAILED  {title}: {type(error).__name__}: {error}")
        return False
    return True
