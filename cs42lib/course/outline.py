"""A problem's catalogue, answers and starter file, as the plain data that reads a notebook."""

import ast
import inspect
import re
import textwrap
from functools import cache

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import exercises_of, starter_files
from cs42lib.course.solutions import definitions, needed_by
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import is_stub

QUESTION = re.compile(r"^## Problem (\d+) ##\n((?:#.*\n?)*)", re.MULTILINE)  # answered in words


@cache
def outline_of(problem: Problem) -> Outline:
    """What a problem's homework consists of."""
    answers = problem.module("answers")
    models = [exercise.model for exercise in exercises_of(problem.name)]
    stubs = {each.__name__: stub(textwrap.dedent(inspect.getsource(each))) for each in models}
    pieces = definitions(answers)
    in_answers = [name for name in pieces if not pieces[name].startswith("import ")]
    to_do = stubs.keys() - _written_in_starter(problem)
    return Outline(
        problem=problem.name,
        lesson=problem.lesson,
        names=list(dict.fromkeys([*in_answers, *stubs])),
        stubs=stubs,
        required={*starter_functions(problem), *needed_by("main", answers)},
        given={name: pieces[name] for name in pieces if not needed_by(name, answers) & to_do},
        questions=dict(QUESTION.findall(starter_files(problem)[problem.homework])),
    )


def written_answers(problem: Problem) -> dict[str, str]:
    """Our answer to each question that is answered in words, as the code of its cell, by name."""
    found = {}
    for number, comment in QUESTION.findall(inspect.getsource(problem.module("answers"))):
        text = re.sub("(?m)^# ?", "", comment)
        found[f"problem_{number}"] = f'problem_{number} = """\n{text}"""'
    return found


@cache
def starter_functions(problem: Problem) -> dict[str, ast.FunctionDef]:
    """The functions of the file that students start from."""
    nodes = ast.parse(starter_files(problem)[problem.homework]).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def stub(source: str) -> str:
    '''A function without its annotations, and with only its docstring for a body.

    >>> print(stub('def twice(n: int = 1) -> int:\\n    """Double."""\\n    return 2 * n'))
    def twice(n=1):
        """Double."""
        ...
    '''
    (function,) = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    for argument in function.args.args:
        argument.annotation = None
    lines = [f"def {function.name}({ast.unparse(function.args)}):"]
    if ast.get_docstring(function):
        lines.append(f"    {ast.get_source_segment(source, function.body[0])}")
    return "\n".join([*lines, "    ..."])


def _written_in_starter(problem: Problem) -> set[str]:
    """The functions of answers.py, apart from main, that the starter file already has in full."""
    answers, written = problem.module("answers"), set()
    for name, node in starter_functions(problem).items():
        if name != "main" and hasattr(answers, name) and not is_stub(node):
            ours = inspect.signature(getattr(answers, name)).parameters
            if [each.arg for each in node.args.args] == list(ours):
                written.add(name)
    return written
