"""Making changed copies of a lesson's whole program."""

import ast
import inspect
from difflib import ndiff

from cs42lib.exercises import exercises_of
from cs42lib.problems import problem_named
from tests.exercises.mutation import defined, mutants


def edited(problem, name, *changes, checked="main"):
    """A function among our answers, after some changes to one of them."""
    module = problem_named(problem).module("answers")
    source = inspect.getsource(getattr(module, name))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return defined(source, checked, module)


def surviving_mutants(problem, name):
    """The original line of each mutant of that function with which the check still passes."""
    module, checked = (
        problem_named(problem).module("answers"),
        name if name == "play_hand" else "main",
    )
    [exercise] = [e for e in exercises_of(problem) if e.model.__name__ == checked]
    model = getattr(module, name)
    lines = ast.unparse(ast.parse(inspect.getsource(model))).splitlines()
    assert exercise.check(defined("", checked, module), checked)
    passing = [s for s in mutants(model) if exercise.check(defined(s, checked, module), checked)]
    changed = [next(d for d in ndiff(lines, s.splitlines()) if d[0] == "-") for s in passing]
    return sorted(line[1:].strip() for line in changed)
