"""Making changed copies of a lesson's whole program."""

import ast
import inspect
from difflib import ndiff

from cs42lib.course.catalog import exercises_of
from cs42lib.problems import problem_named
from tests.course.mutation import defined, mutants


def edited(problem, name, *changes, checked="main"):
    """A function among our answers, after some changes to one of them."""
    module = problem_named(problem).module("answers")
    source = inspect.getsource(getattr(module, name))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return defined(source, checked, module)


def surviving_mutants(problem, name, free=()):
    """The changed line of each mutant of that function with which the check still passes.

    Mutants that change only lines with one of the `free` texts are not run.
    """
    module = problem_named(problem).module("answers")
    checked = name if name == "play_hand" else "main"
    [exercise] = [e for e in exercises_of(problem) if e.model.__name__ == checked]
    model = getattr(module, name)
    lines = ast.unparse(ast.parse(inspect.getsource(model))).splitlines()
    assert exercise.check(defined("", checked, module), checked)
    survivors = []
    for source in mutants(model):
        changes = list(ndiff(lines, source.splitlines()))
        old, new = ([line[1:].strip() for line in changes if line[0] == sign] for sign in "-+")
        is_free = all(any(text in line for text in free) for line in old)
        if not is_free and exercise.check(defined(source, checked, module), checked):
            survivors.append((new or old)[0])
    return sorted(survivors)
