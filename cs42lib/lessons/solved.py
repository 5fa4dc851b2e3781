"""A lesson with its answers filled in from answers.py, for a walkthrough."""

import ast
import inspect
import re
from types import ModuleType
from typing import Any

from cs42lib.common.problem import Problem
from cs42lib.exercises.solutions import definitions
from cs42lib.grading.cells import QUESTION, globals_in, made_in, statements
from cs42lib.running.functions import is_stub

FOLDER = "solved"  # for the file that a solved lesson hands in


def solve(cells: list[dict[str, Any]], problem: Problem) -> None:
    """Fill in the stubs, bug hunts and prose answers, and hand in to a folder of its own."""
    made: set[str] = set()
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        source = "".join(cell["source"])
        lines, parts = source.split("\n"), statements(source)
        made.update(*(made_in(part.text) for part in parts))
        changes = [
            (part.node, _solved(part.node, problem.module("answers"), made)) for part in parts
        ]
        for node, text in reversed(changes):
            if text:
                lines[node.lineno - 1 : node.end_lineno] = text.split("\n")
        cell["source"] = "\n".join(lines)


def _solved(node: ast.stmt, answers: ModuleType, made: set[str]) -> str:
    """What takes a statement's place, if anything. `made` has the names that the lesson has."""
    pieces = definitions(answers)

    def with_helpers(name: str) -> str:
        lacking = [used for used in globals_in(pieces[name]) if used in pieces.keys() - made]
        made.update(lacking)
        return "\n\n\n".join([*map(with_helpers, lacking), pieces[name]])

    match node:
        case ast.FunctionDef(name=name) if name in pieces and is_stub(node):
            return with_helpers(name)
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Name(hunted)])) if "buggy_" in hunted:
            name = hunted.removeprefix("buggy_")  # its bug is left for the app that comes before
            mended = with_helpers(name).replace(f"def {name}(", f"# Mended\ndef {hunted}(")
            return f"{mended}\n\n\n{ast.unparse(node)}"
        case ast.Expr(ast.Call(ast.Name("hand_in"), [ast.Constant(str(problem))])):
            return f'hand_in("{problem}", folder="{FOLDER}")'
        case ast.Assign([ast.Name(name)]):
            for number, comment in QUESTION.findall(inspect.getsource(answers)):
                if name == f"problem_{number}":
                    return f'{name} = """\n' + re.sub("(?m)^# ?", "", comment) + '"""'
    return ""
