"""A lesson with its answers filled in from answers.py and course.py, for a walkthrough."""

import ast
import re
from typing import Any

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import unit_of
from cs42lib.course.outline import written_answers
from cs42lib.course.solutions import sources_by_name, without_annotations
from cs42lib.notebook.cells import Cell
from cs42lib.problems import NAMES, problem_named
from cs42lib.running.functions import is_stub

SOLVED_FOLDER = "solved"  # for the file that a solved lesson hands in
PROBLEM = re.compile(rf"""(?m)^(?:resume|hand_in)\(\s*['"]({"|".join(NAMES)})['"]""")
END_OF_CLASS = "> **The 50-minute class ends here.** The rest is for home."


def solve(cells: list[dict[str, Any]]) -> None:
    """Fill in the stubs, bug hunts and prose answers, and hand in to a folder of its own."""
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    if not (named := PROBLEM.search(code)):
        return
    problem = problem_named(named[1])
    defined = set(unit_of(problem.name).dropped)  # the names that the lesson has made so far
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            lines, parts = source.split("\n"), Cell(source).statements
            defined.update(*(part.makes for part in parts))
            changes = [(part.node, _replacement(part.node, problem, defined)) for part in parts]
            for node, text in reversed(changes):
                if text:
                    lines[node.lineno - 1 : node.end_lineno] = text.split("\n")
            cell["source"] = "\n".join(lines)
        else:
            paragraphs = [text for text in source.split("\n\n") if "`...`" not in text]
            if "end-of-class" in cell["metadata"].get("tags", []):
                paragraphs.append(END_OF_CLASS)
            cell["source"] = "\n\n".join(paragraphs)
    cells[:] = [cell for cell in cells if cell["source"]]


def _replacement(node: ast.stmt, problem: Problem, defined: set[str]) -> str:
    """The code that replaces a statement, or "" if the statement stays."""
    pieces = sources_by_name(problem.module("answers"))
    for added in unit_of(problem.name).added:
        in_course = sources_by_name(added.model)
        pieces = in_course | pieces | {added.name: in_course[added.name]}

    def with_helpers(name: str) -> str:
        [piece] = Cell(pieces[name]).statements
        lacking = [used for used in piece.uses if used in pieces.keys() - defined]
        defined.update(lacking)
        return "\n\n\n".join([*map(with_helpers, lacking), without_annotations(pieces[name])])

    match node:
        case ast.FunctionDef(name=name) if name in pieces and is_stub(node):
            return with_helpers(name)
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Name(buggy)])) if (
            buggy not in pieces and buggy.removeprefix("buggy_") in pieces
        ):
            name = buggy.removeprefix("buggy_")  # the cell before keeps the bug, for its app
            mended = with_helpers(name).replace(f"def {name}(", f"# Mended\ndef {buggy}(")
            return f"{mended}\n\n\n{ast.unparse(node)}"
        case ast.Expr(ast.Call(ast.Name("hand_in"), [ast.Constant(str(name))])):
            return f'hand_in("{name}", folder="{SOLVED_FOLDER}")'
        case ast.Assign([ast.Name(name)]):
            return written_answers(problem).get(name, "")
    return ""
