"""The course's one catalogue: each problem's exercises, hints, rubric and starter files.

`check`, `hint`, `resume`, `hand_in` and the grader all read it. A problem's content is in the
folder of its name: exercises.py, rubric.py, starter/. An instructor's course.py can change it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from cs42lib.checking.exercise import Exercise
from cs42lib.common.problem import Problem
from cs42lib.problems import all_problems, problem_named
from cs42lib.rubric.function_parts import function_check
from cs42lib.rubric.parts import Part
from cs42lib.rubric.whole_program import ProgramStep, WholeProgram
from cs42lib.running.functions import Function, stands_for

COURSE_FILE = "course.py"


class AddedExercise(NamedTuple):
    problem: str
    exercise: Exercise
    points: int


@dataclass
class Changes:
    """What a course.py changes."""

    source: str = ""  # its text, from which another process can make the same changes
    added: dict[str, AddedExercise] = field(default_factory=dict)  # by its name
    dropped: set[str] = field(default_factory=set)


_changes = Changes()


@dataclass(frozen=True, eq=False)
class Unit:
    """All that the course asks of a student in one problem."""

    problem: Problem
    exercises: list[Exercise]  # in the lesson's order, without main
    main_hints: list[str]
    step_hints: dict[str, list[str]]  # for each step: a function that only check(main) tests
    parts: list[Part]  # the homework's rubric
    main_parts: list[Part]  # what check(main) requires
    prepare: Callable[[Iterable[str]], object]  # makes data files, given the program's strings
    added: list[Exercise]  # those of the exercises that are the instructor's
    dropped: dict[str, Function]  # our answer to each exercise that is no longer asked for

    @property
    def main(self) -> Exercise:
        """The lesson's last exercise, which is its whole program."""
        model = self.problem.module("answers").main
        return WholeProgram(model, self.main_hints, self.main_parts, self.prepare)

    @property
    def starter_folder(self) -> Path:
        return Path(__file__).parent / self.problem.name / "starter"


def course_source() -> str:
    """The text of the course.py that the catalogue follows, or "" if it is ours alone."""
    return _changes.source


def start_course(source: str) -> None:
    """Forget the changes of any other course.py than the one with this text."""
    global _changes
    if source != _changes.source:
        _changes = Changes(source)
        unit_of.cache_clear()


def add(problem: str, exercise: Exercise, points: int) -> None:
    """Add an exercise, in the place of any that was added under its name."""
    _changes.added[exercise.name] = AddedExercise(problem, exercise, points)
    unit_of.cache_clear()


def drop(name: str) -> None:
    """Drop one of our exercises."""
    _changes.dropped.add(name)
    unit_of.cache_clear()


@cache
def unit_of(problem: str) -> Unit:
    """The unit for the problem of that name, as the course has changed it."""
    about, dropped = problem_named(problem), _changes.dropped
    content = import_module(f"{__package__}.{problem}.exercises")
    rubric = import_module(f"{__package__}.{problem}.rubric")
    steps, answers = getattr(content, "PROGRAM_STEPS", {}), vars(about.module("answers"))
    added = {name: each for name, each in _changes.added.items() if each.problem == problem}
    exercises = [each for each in content.EXERCISES if each.name not in dropped]
    parts = [_without_free_half(part) for part in rubric.PARTS if part.function not in dropped]
    main_parts = parts + rubric.LESSON_PARTS
    for name, (_, exercise, points) in added.items():
        if points:
            check = function_check(exercise, [*content.EXERCISES, *exercises])
            parts.append(Part(name, points, check, function=name))
        exercises.append(exercise)
    return Unit(
        problem=about,
        exercises=exercises,
        main_hints=content.PROGRAM_HINTS,
        step_hints={name: steps[name] for name in steps if name not in dropped},
        parts=parts,
        main_parts=main_parts,
        prepare=getattr(rubric, "prepare", lambda strings: None),
        added=[each.exercise for each in added.values()],
        dropped={name: answers[name] for name in answers if name in dropped - added.keys()},
    )


def _without_free_half(part: Part) -> Part:
    """The part without any half credit that comes from a dropped exercise, as we supply that."""
    is_supplied = part.half_for and part.half_for.name in _changes.dropped
    return replace(part, half_for=None) if is_supplied else part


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
    """The exercises by name, with each step of main: a function that only check(main) tests."""
    unit, found = unit_of(problem), {each.name: each for each in exercises_of(problem)}
    for name, hints in unit.step_hints.items():
        found[name] = ProgramStep(getattr(unit.problem.module("answers"), name), hints, unit.main)
    return found


def is_dropped(name: str) -> bool:
    """Is our exercise of that name dropped? The course may have added its own in its place."""
    return any(stands_for(name, each) for each in _changes.dropped)
