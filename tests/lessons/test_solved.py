"""The four lessons against their answers: stubs that match, no leaks, and full marks."""

import ast
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.course.catalog import parts_of, starter_files
from cs42lib.course.outline import outline_of, stub
from cs42lib.course.solutions import definitions, without_annotations
from cs42lib.jupyter.lab import copy_notebooks
from cs42lib.notebook.cells import Cell
from cs42lib.problems import all_problems
from cs42lib.running.functions import is_stub, same_name

USES_THEIR_CODE = re.compile(r"\b(check|ready|show_progress|hand_in)\(|using=")
RECORDER = """
import cs42lib.exercises, cs42lib.lessons

def _record(module, name, describe):
    function = getattr(module, name)
    def recorded(*args, **named):
        result = function(*args, **named)
        _seen.setdefault(name, []).append(describe(result))
        return result
    setattr(module, name, recorded)

_seen = {}
_record(cs42lib.exercises, "check", lambda report: [report.name, report.passed or repr(report)])
_record(cs42lib.lessons, "ready", bool)
_record(cs42lib.lessons.file_report, "grade_file", lambda grade: [m.points for m in grade.marks])
get_ipython().kernel.raw_input = lambda prompt="": _typed.pop(0)
"""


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
    pieces = definitions(problem.module("answers"))
    (name,) = (name for name in pieces if same_name(name, written.name))
    return ast.parse(stub(pieces[name])).body[0]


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
        source = without_annotations(definitions(problem.module("answers"))[name])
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


def test_the_solved_lesson_passes_every_check_and_earns_every_automatic_point(problem, tmp_path):
    copy_notebooks(tmp_path, solved=True)
    lesson = [cell for cell in cells_of(problem, tmp_path) if cell.cell_type == "code"]
    last = max(at for at, cell in enumerate(lesson) if USES_THEIR_CODE.search(cell.source))
    cells = [new_code_cell(RECORDER)]
    for cell in lesson[: last + 1]:  # what this skips is the same unsolved, where nbval runs it
        if USES_THEIR_CODE.search(cell.source) or Cell(cell.source).names:
            typed = cell.metadata.get("cs42", {}).get("typed", [])
            cells += [new_code_cell(f"_typed = {typed!r}"), cell]
    cells.append(new_code_cell("import json; print(json.dumps(_seen))"))
    notebook = new_notebook(cells=cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    seen = json.loads(notebook.cells[-1].outputs[0].text)
    assert [verdict for _, verdict in seen["check"] if verdict is not True] == []
    assert {name for name, _ in seen["check"]} >= outline_of(problem).stubs.keys()
    assert all(seen["ready"])
    parts = parts_of(problem.homework)
    assert seen["grade_file"] == [[part.points if part.check else 0 for part in parts]]
    most = sum(part.points for part in parts if part.check)
    assert f"✓ {most} of {most} automatic points" in str([cell.outputs for cell in notebook.cells])
    assert not (tmp_path / problem.homework).exists()
    assert "cs42lib" not in (tmp_path / "solved" / problem.homework).read_text(encoding="utf-8")
