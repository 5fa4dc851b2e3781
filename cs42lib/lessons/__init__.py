"""What the notebooks need besides the problems. Each finds the student's work in its caller."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import display

from cs42lib.common.errors import InputError, quoted
from cs42lib.course.catalog import COURSE_FILE, course_source, unit_of
from cs42lib.course.loading import load_course_in
from cs42lib.course.lookup import find, name_of
from cs42lib.course.outline import outline_of
from cs42lib.exercises import Markdown, message_or_raise, puzzle_advice, solutions_are_off
from cs42lib.lessons.handing_in import hand_in_lesson
from cs42lib.lessons.progress import Status, as_code, describe_progress, having, status_of
from cs42lib.lessons.resuming import borrowed_functions, resume_lesson
from cs42lib.notebook.kernel import history_of, named_path
from cs42lib.problems import all_problems, problem_named
from cs42lib.running.functions import Namespace

__all__ = ["borrow", "check_install", "hand_in", "ready", "resume", "show_progress"]


def resume(problem: str) -> None:
    """Define the student's work again from the saved notebook, and say where to go on."""
    namespace = sys._getframe(1).f_globals
    with _showing_errors():
        _load_course(namespace)
        _show(*resume_lesson(outline_of(problem_named(problem)), namespace))


def ready(*functions: Callable[..., object]) -> bool:
    """Do these exercises pass their checks, or are they borrowed? If not, say what to do."""
    namespace, statuses = sys._getframe(1).f_globals, {}
    with _showing_errors():
        for function in functions:
            if not callable(function):
                raise InputError(f"Give ready the functions themselves, not {quoted(function)}.")
            if any(name_of(function) in unit_of(each.name).dropped for each in all_problems()):
                continue
            exercise, _ = find(name_of(function), None, namespace)
            statuses[name_of(function)] = status_of(function, exercise)
        unfinished = [n for n in statuses if statuses[n] in (Status.WRONG, Status.UNWRITTEN)]
        if not unfinished:
            return True
        text = f"*Finish {as_code(unfinished)} first, then run this cell again.*"
        if wrong := having(Status.WRONG, statuses):
            text += f" Run `check({wrong[0]})` to see what is wrong."
        _show(text)
    return False


def borrow(name: str) -> None:
    """Define our function for an exercise, unseen, so that the lesson can go on without it."""
    namespace = sys._getframe(1).f_globals
    with _showing_errors():
        exercise, problem = find(name_of(name), None, namespace)
        ours = exercise.name
        namespace.update({ours: exercise.model} | borrowed_functions(name_of(name), problem))
        text = f"You have borrowed `{ours}`. To go back to your own, run its cell again."
        if not solutions_are_off():
            text += f"\n\n{puzzle_advice(ours)}"
        _show(text)


def show_progress(problem: str) -> None:
    """Check each of the problem's exercises, and say which pass and what is still to do."""
    namespace = sys._getframe(1).f_globals
    with _showing_errors():
        about = problem_named(problem)
        _show(*describe_progress(about.title, outline_of(about), namespace))


def hand_in(problem: str, folder: str = ".", name: str = "", partner: str = "") -> None:
    """Write the handout's file from the saved notebook, and show its marks.

    `folder` starts from the notebook's own folder. `name` and `partner` go in the file's header.
    """
    namespace = sys._getframe(1).f_globals
    with _showing_errors():
        _load_course(namespace)
        paragraphs, _ = hand_in_lesson(problem_named(problem), namespace, folder, name, partner)
        _show(*paragraphs)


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


def _load_course(namespace: Namespace) -> None:
    """Follow the course.py beside the notebook, even if `import course` has been deleted."""
    path = named_path(namespace).with_name(COURSE_FILE)
    if not course_source() and path.is_file() and b"cs42lib.exercises" in path.read_bytes():
        load_course_in(path.parent)


def _show(*paragraphs: str) -> None:
    display(Markdown("\n\n".join(paragraphs)))  # type: ignore[no-untyped-call]


@contextmanager
def _showing_errors() -> Iterator[None]:
    """In a notebook, show the message of an InputError in the place of its traceback."""
    try:
        yield
    except InputError as error:
        display(message_or_raise(error))  # type: ignore[no-untyped-call]


if _shell := get_ipython():
    history_of(_shell.user_ns)  # This starts to record the cells that are run.
