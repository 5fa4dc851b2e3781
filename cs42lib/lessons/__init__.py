"""What the notebooks need besides the problems. Each finds the student's work in its caller."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from cs42lib.common.errors import InputError, quoted
from cs42lib.common.paths import user_path
from cs42lib.course.catalog import find, name_of
from cs42lib.exercises import Text, message_or_raise, puzzle_advice, solutions_are_off
from cs42lib.grading.output.reports import report
from cs42lib.grading.run.pool import grade_file
from cs42lib.lessons import handin, progress, resuming
from cs42lib.lessons.progress import Status, listed_as_code, shows_an_answer
from cs42lib.notebook.history import cells_run, forgotten, how_to_bring_back, what_to_run_first
from cs42lib.problems import all_problems, problem_named
from cs42lib.running.functions import Namespace

__all__ = ["borrow", "check_install", "hand_in", "ready", "resume", "show_progress", "show_source"]


def resume(problem: str) -> None:
    """Define the student's functions again from the saved notebook, with all that they use.

    Nothing else is run, and no function that this kernel has defined is replaced.
    """
    names = sys._getframe(1).f_globals
    with _showing_errors():
        _show("\n\n".join(resuming.bring_back(problem_named(problem), names)))


def ready(*functions: Callable[..., object]) -> bool:
    """Do these exercises pass their checks, or are they borrowed? If not, say what to do."""
    names, unfinished, why = sys._getframe(1).f_globals, [], ""
    with _showing_errors():
        for function in functions:
            if not callable(function):
                raise InputError(f"Give ready the functions themselves, not {quoted(function)}.")
            name = name_of(function)
            exercise, problem = find(name, None, names)
            status = progress.status_of(function, exercise)
            if status in (Status.WRONG, Status.UNWRITTEN):
                if advice := what_to_run_first(name, problem_named(problem), names):
                    _show(advice)
                    return False
                unfinished.append(name)
            if status is Status.WRONG and not why:
                why = f" Run `check({name})` to see what is wrong."
        if unfinished:
            _show(f"*Finish {listed_as_code(unfinished)} first, then run this cell again.*{why}")
        return not unfinished
    return False


def borrow(name: str) -> None:
    """Define the library's function for an exercise, unseen, so that the lesson can go on.

    It doesn't count as the student's, and isn't handed in.
    """
    names = sys._getframe(1).f_globals
    with _showing_errors():
        model = find(name_of(name), None, names)[0].model
        names[model.__name__] = model
        text = f"You have borrowed `{model.__name__}`. To go back to your own, run its cell again."
        if not solutions_are_off():
            text += f"\n\n{puzzle_advice(model.__name__, 'puzzle' in names)}"
        _show(text)


def show_progress(problem: str) -> None:
    """Check each of the problem's exercises, and say which pass and what is still to do."""
    names = sys._getframe(1).f_globals
    with _showing_errors():
        about = problem_named(problem)
        groups = progress.statuses(about, names)
        passed, total = len(groups[Status.PASSED]), sum(map(len, groups.values()))
        lines = [f"**{about.title}: {passed} of {total} pass.**", *progress.as_lines(groups)]
        _show("\n\n".join(["  \n".join(lines), *progress.still_to_do(about, names, groups)]))


def hand_in(problem: str, folder: str = ".") -> None:
    """Write the handout's file from the notebook's functions, and show its marks.

    A file that has been edited is kept, and the new one gets a numbered name beside it.
    """
    names = sys._getframe(1).f_globals
    with _showing_errors():
        about = problem_named(problem)
        if lacking := forgotten(progress.names_handed_in(about, names), about, names):
            _show(f"**Nothing was written.** {how_to_bring_back(lacking, about, names)}")
            return
        groups = progress.statuses(about, names)
        to_do = progress.still_to_do(about, names, groups)
        path, messages = handin.write(about, names, user_path(folder), groups)
        _show("\n\n".join(filter(None, [*messages, *to_do])))
        if path:
            grade = grade_file("Your marks", about.homework, path)
            if not (to_do or any(mark.lost or mark.undecided for mark in grade.marks)):
                _show("**✓ It earns every point that the automatic checks can give.**")
            print(report([grade]))


def show_source(*functions: Callable[..., object]) -> None:
    """Show the library's own code for these functions, so that a lesson can't drift from it.

    An exercise's answer is left out if CS42_SOLUTIONS is set to off.
    """
    hidden = [f for f in functions if solutions_are_off() and shows_an_answer(f)]
    sources = [textwrap.dedent(inspect.getsource(f)) for f in functions if f not in hidden]
    if sources:
        code = "\n\n".join(sources)
        display(Markdown(f"```python\n{code}```"))  # type: ignore[no-untyped-call]
    if hidden:
        left_out = listed_as_code(function.__name__ for function in hidden)
        _show(f"Your instructor has switched solutions off, so this leaves out {left_out}.")


def _show(markdown: str) -> None:
    display(Text(markdown))  # type: ignore[no-untyped-call]


@contextmanager
def _showing_errors() -> Iterator[None]:
    """In a notebook, show the message of an InputError in the place of its traceback."""
    try:
        yield
    except InputError as error:
        display(message_or_raise(error))  # type: ignore[no-untyped-call]


def _explain_name_error(names: Namespace, result: Any) -> None:
    """After a restart, `ready(f)` fails before it is called. Say why, below the traceback."""
    if result and isinstance(error := result.error_in_exec, NameError):
        with suppress(InputError):  # it isn't the name of an exercise
            problem = problem_named(find(str(error.name), None, names)[1])
            if advice := what_to_run_first(str(error.name), problem, names):
                _show(advice)


def check_install() -> None:
    """Load each problem with its app, charts and data, and say what works."""
    verdict = "Everything works."
    for problem in all_problems():
        try:
            problem.module("ui.app")
            problem.module("plots")
            print(f"ok      {problem.title}: {problem.self_test()}")
        except Exception as error:
            print(f"FAILED  {problem.title}: {type(error).__name__}: {error}")
            verdict = "To reinstall, delete the project's .venv folder and run `python run.py lab`."
    print(f"\n{verdict}")


if _shell := get_ipython():
    cells_run(_shell.user_ns)
    _shell.events.register("post_run_cell", partial(_explain_name_error, _shell.user_ns))
