"""The course's one catalogue: each problem's exercises, hints, rubric and starter files.

`check`, `hint`, `resume`, `hand_in` and the grader all read it, and nothing here keeps a copy of a
unit's lists. A problem's content is in the folder of its name: exercises.py, rubric.py, starter/.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from cs42lib.checking.exercise import Exercise
from cs42lib.common.problem import Problem
from cs42lib.problems import all_problems, problem_named
from cs42lib.rubric.parts import Part
from cs42lib.rubric.whole_program import ProgramStep, WholeProgram


@dataclass
class Unit:
    """All that the course asks of a student in one problem."""

    problem: Problem
    exercises: list[Exercise]  # in the lesson's order, without main
    main_hints: list[str]
    step_hints: dict[str, list[str]]  # for each function that only check(main) tests
    parts: list[Part]  # the homework's rubric
    lesson_parts: list[Part]  # what check(main) adds to the rubric
    prepare: Callable[[Iterable[str]], object]  # makes data files, given the program's strings

    @property
    def main(self) -> Exercise:
        """The lesson's last exercise, which is its whole program."""
        model, parts = self.problem.module("answers").main, self.parts + self.lesson_parts
        return WholeProgram(model, self.main_hints, parts, self.prepare)

    @property
    def starter_folder(self) -> Path:
        return Path(__file__).parent / self.problem.name / "starter"


@cache
def unit_of(problem: str) -> Unit:
    """The unit for the problem of that name."""
    about = problem_named(problem)
    exercises = import_module(f"{__package__}.{problem}.exercises")
    rubric = import_module(f"{__package__}.{problem}.rubric")
    return Unit(
        about,
        list(exercises.EXERCISES),
        exercises.PROGRAM_HINTS,
        dict(getattr(exercises, "PROGRAM_STEPS", {})),
        list(rubric.PARTS),
        list(rubric.LESSON_PARTS),
        getattr(rubric, "prepare", lambda strings: None),
    )


def unit_for_file(file: str) -> Unit:
    """The unit whose homework is handed in under that name."""
    [problem] = [each for each in all_problems() if each.homework == file]
    return unit_of(problem.name)


def parts_of(file: str) -> list[Part]:
    """The rubric of a homework file."""
    return list(unit_for_file(file).parts)


def exercises_of(problem: str) -> list[Exercise]:
    """A problem's exercises, in the lesson's order. The last is its whole program."""
    unit = unit_of(problem)
    return [*unit.exercises, unit.main]


def exercises_and_steps(problem: str) -> dict[str, Exercise]:
    """Each function of a problem that a student can ask for help with, by name."""
    unit, found = unit_of(problem), {each.name: each for each in exercises_of(problem)}
    for name, hints in unit.step_hints.items():
        found[name] = ProgramStep(getattr(unit.problem.module("answers"), name), hints, unit.main)
    return found


def starter_files(problem: Problem) -> dict[str, str]:
    """The files that a student starts from, with the data that they read, by name."""
    paths = sorted(unit_of(problem.name).starter_folder.glob("*.*"))
    return {path.name: path.read_text(encoding="utf-8") for path in paths} | problem.data_files()
