"""Making a problem's Outline, which tells notebook/ what the homework consists of."""

import ast
import inspect
import re
from functools import cache

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import Unit, exercises_of, unit_of
from cs42lib.course.solutions import needed_by, sources_by_name, stub
from cs42lib.course.starters import starter_files
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import is_stub

QUESTION = re.compile(r"^## Problem (\d+) ##\n((?:#.*\n?)*)", re.MULTILINE)  # answered in words


def outline_of(problem: Problem) -> Outline:
    """What a problem's homework consists of."""
    return _outline(unit_of(problem.name))


@cache
def _outline(unit: Unit) -> Outline:
    problem, answers = unit.problem, unit.problem.module("answers")
    stubs = {each.name: stub(each.model) for each in exercises_of(problem.name)}
    pieces = sources_by_name(answers)
    in_answers = [name for name in pieces if not pieces[name].startswith("import ")]
    to_write = stubs.keys() - _written_in_starter(problem)
    needs_the_student = [name for name in pieces if needed_by(name, answers) & to_write]
    given = [name for name in pieces if name in unit.dropped or name not in needs_the_student]
    return Outline(
        problem=problem.name,
        lesson=problem.lesson,
        names=sorted(dict.fromkeys([*in_answers, *stubs]), key=lambda name: name == "main"),
        stubs=stubs,
        required={*starter_functions(problem), *needed_by("main", answers)},
        given={name: pieces[name] for name in given},
        dropped=set(unit.dropped),
        questions=dict(QUESTION.findall(starter_files(problem)[problem.homework])),
    )


def written_answers(problem: Problem) -> dict[str, str]:
    """Our answer to each question that is answered in words, as the code of its cell, by name."""
    found = {}
    for number, comment in QUESTION.findall(inspect.getsource(problem.module("answers"))):
        text = re.sub("(?m)^# ?", "", comment)
        found[f"problem_{number}"] = f'problem_{number} = """\n{text}"""'
    return found


def starter_functions(problem: Problem) -> dict[str, ast.FunctionDef]:
    """The functions of the file that students start from."""
    nodes = ast.parse(starter_files(problem)[problem.homework]).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def _written_in_starter(problem: Problem) -> set[str]:
    """The functions of answers.py, apart from main, that the starter file already has in full."""
    answers, written = problem.module("answers"), set()
    for name, node in starter_functions(problem).items():
        if name != "main" and hasattr(answers, name) and not is_stub(node):
            ours = inspect.signature(getattr(answers, name)).parameters
            if [each.arg for each in node.args.args] == list(ours):
                written.add(name)
    return written
