"""Finding an exercise by its name."""

from collections import Counter
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import Report
from cs42lib.common.errors import InputError, quoted
from cs42lib.common.problem import Problem
from cs42lib.problems import NAMES, problem_named
from cs42lib.rubric.parts import Part
from cs42lib.running.functions import (
    Function,
    Namespace,
    globals_of,
    is_stub,
    same_name,
    undecorated,
)


class ProgramStep(Exercise):
    """A function with hints and an answer, which is checked through the `main` that calls it."""

    def __init__(self, model: Function, hints: list[str], program: Exercise) -> None:
        super().__init__(model, [], hints)
        self.program = program

    def check(self, function: Function, name: str, lenient: bool = False) -> Report:
        main = globals_of(function).get("main")
        if callable(main) and not is_stub(main):
            return self.program.check(main, "main")
        return Report(name, "checked as a part of main", advice="Write main, and run check(main).")


def course_module(problem: Problem, name: str) -> ModuleType:
    """The problem's module `exercises` or `rubric`."""
    return import_module(f"{__package__}.{problem.name}.{name}")


def starter_files(problem: Problem) -> dict[str, str]:
    """The files that a student starts from, with the data that they read, by name."""
    paths = sorted((Path(__file__).parent / problem.name / "starter").glob("*.*"))
    return {path.name: path.read_text(encoding="utf-8") for path in paths} | problem.data_files()


def rubric_of(file: str) -> ModuleType:
    """The module that has a homework file's PARTS, and perhaps a function `prepare`."""
    problems = map(problem_named, NAMES)
    return course_module(next(p for p in problems if p.homework == file), "rubric")


def parts_of(file: str) -> list[Part]:
    """The rubric of a homework file."""
    return list(rubric_of(file).PARTS)


@cache
def exercises_of(problem: str) -> list[Exercise]:
    """A problem's exercises, in the lesson's order. The last is its whole program."""
    from cs42lib.course.whole_program import WholeProgram

    about = problem_named(problem)
    course = course_module(about, "exercises")
    return [*course.EXERCISES, WholeProgram(about, course.PROGRAM_HINTS)]


@cache
def exercises_and_steps(problem: str) -> dict[str, Exercise]:
    """Each function of a problem that a student can ask for help with, by name."""
    about, exercises = problem_named(problem), exercises_of(problem)
    found = {each.model.__name__: each for each in exercises}
    for name, hints in getattr(course_module(about, "exercises"), "PROGRAM_STEPS", {}).items():
        found[name] = ProgramStep(getattr(about.module("answers"), name), hints, exercises[-1])
    return found


def name_of(wanted: str | Function) -> str:
    """The name that was given, or the function's. A lambda has the name of its variable."""
    if not callable(wanted):
        return str(wanted).strip().removesuffix("()")
    own = str(getattr(undecorated(wanted), "__name__", "The function"))
    holders = (name for name, value in globals_of(wanted).items() if value is wanted)
    return next(holders, own) if own == "<lambda>" else own


def find(name: str, problem: str | None, names: Namespace) -> tuple[Exercise, str]:
    """The exercise of that name, and its problem. `names` are the notebook's global variables."""
    problems = list(NAMES) if problem is None else [problem]
    found = {
        each: exercise
        for each in problems
        for known, exercise in exercises_and_steps(each).items()
        if same_name(name.removeprefix("buggy"), known)
    }
    if len(found) != 1 and (own := problem or problem_of(names)):
        problems = [own]
    for each in found:
        if len(found) == 1 or problems == [each]:
            return found[each], each
    if found:
        choices = ", ".join(f'problem="{each}"' for each in found)
        raise InputError(f"Several problems have a {name}. Say which, with one of {choices}.")
    all_names = list(dict.fromkeys(n for each in problems for n in exercises_and_steps(each)))
    message = f"No exercise is named {quoted(name)}." if name else "Give an exercise's name."
    if close := get_close_matches(name.lower(), all_names, 1, 0.7):
        message += f" Did you mean {close[0]}?"
    raise InputError(f"{message} The names are {', '.join(all_names)}.")


def problem_of(names: Namespace) -> str | None:
    """The problem whose exercises and library functions the notebook has most of, if one is."""
    counts: Counter[str] = Counter()
    for name, value in list(names.items()):
        for problem in NAMES if callable(value) else ():
            imported = str(getattr(value, "__module__", "")).startswith(f"cs42lib.{problem}")
            if imported or name in exercises_and_steps(problem):
                counts[problem] += 1
    leaders = [problem for problem in counts if counts[problem] == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else None
