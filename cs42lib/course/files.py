"""Finding a problem's exercises, rubric and starter files, which are in exercises/NAME/."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from cs42lib.common.problem import Problem


def course_module(problem: Problem, name: str) -> ModuleType:
    """The problem's module `exercises` or `rubric`."""
    return import_module(f"{__package__}.{problem.name}.{name}")


def starter_files(problem: Problem) -> dict[str, str]:
    """The files that a student starts from, with the data that they read, by name."""
    paths = sorted((Path(__file__).parent / problem.name / "starter").glob("*.*"))
    return {path.name: path.read_text(encoding="utf-8") for path in paths} | problem.data_files()
