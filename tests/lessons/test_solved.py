"""The four lessons against their answers: stubs that match, and no leaks."""

import ast

import nbformat
import pytest

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.course.outline import outline_of
from cs42lib.course.solutions import sources_by_name, stub, without_annotations
from cs42lib.course.starters import starter_files
from cs42lib.notebook.cells import Cell
from cs42lib.problems import all_problems
from cs42lib.running.functions import is_stub, same_name
from tests.helpers import copy_notebooks


@pytest.fixture(params=all_problems(), ids=lambda problem: problem.name)
def problem(request):
    return request.param


def cells_of(problem, folder=NOTEBOOKS):
    (path,) = folder.glob(f"{problem.lesson}*.ipynb")
    return nbformat.read(path, as_version=4).cells


def stubs_in(source):
    nodes = (part.node for part in Cell(source).statements)
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and is_stub(node)]


def model_of(written, problem):
    pieces = sources_by_name(problem.module("answers"))
    (name,) = (name for name in pieces if same_name(name, written.name))
    return ast.parse(stub(getattr(problem.module("answers"), name))).body[0]


def test_stubs_have_the_signatures_of_the_answers(problem):
    exercises = [c for c in cells_of(problem) if "exercise" in c.metadata.get("tags", [])]
    in_lesson = [written for cell in exercises for written in stubs_in(cell.source)]
    in_starter = stubs_in(starter_files(problem)[problem.homework])
    assert [each.name for each in in_lesson if each.name in outline_of(problem).stubs] == list(
        outline_of(problem).stubs
    )
    assert in_starter
    for written in in_lesson + in_starter:
        assert ast.unparse(written.args) == ast.unparse(model_of(written, problem).args)
    for written in in_lesson:
        assert ast.get_docstring(written).startswith(ast.get_docstring(model_of(written, problem)))


def text_of(output):
    return output.get("text", "") + output.get("data", {}).get("text/markdown", "")


def answers_in(cells, problem):
    """The exercises that have over three quarters of their lines in some cell or its output."""
    texts = [cell.source + "".join(map(text_of, cell.get("outputs", []))) for cell in cells]
    found = []
    for name in outline_of(problem).stubs:
        source = without_annotations(sources_by_name(problem.module("answers"))[name])
        body = source.split('"""')[-1].splitlines()
        lines = {line.partition("  #")[0].strip() for line in body} - {""}
        # A bug hunt is close to its answer, and so may stand anywhere after that exercise.
        at = next(at for at, text in enumerate(texts) if f"def {name}(" in text)
        shown = texts[: at + 1] + [text for text in texts[at:] if "def buggy_" not in text]
        if any(sum(line in text for line in lines) > 0.75 * len(lines) for text in shown):
            found.append(name)
    return found


def test_only_the_solved_lesson_shows_the_answers(problem, tmp_path):
    copy_notebooks(tmp_path, solved=True)
    assert answers_in(cells_of(problem), problem) == []
    assert answers_in(cells_of(problem, tmp_path), problem) == list(outline_of(problem).stubs)
