"""Each lesson suits a beginner: plain Python, true examples, and sittings that run alone."""

import ast
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.lessons.solved import END_OF_CLASS
from cs42lib.problems import all_problems, problem_named
from cs42lib.running.functions import is_stub
from tests.course.test_answers import ADVANCED
from tests.helpers import ROOT, copy_notebooks

SITTING = re.compile(r"^## Sitting (\d+): (.*)", re.MULTILINE)
EXAMPLE = re.compile(r"^ *(?:Example: )?(\w+\(.*\))\s+returns (.*)$", re.MULTILINE)
TYPING = "_typed = iter({!r}); get_ipython().kernel.raw_input = lambda prompt='': next(_typed)"


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def lesson(problem):
    return cells_of(NOTEBOOKS / f"{problem.lesson}.ipynb")


def code_in(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def text_in(cells):
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def sittings(cells):
    """The cells of each sitting. Those before the first sitting's heading are left out."""
    found = []
    for cell in cells:
        if cell.cell_type == "markdown" and SITTING.search(cell.source):
            found.append([])
        if found:
            found[-1].append(cell)
    return found


@pytest.fixture(params=all_problems(), ids=lambda problem: problem.name)
def problem(request):
    return request.param


def too_advanced(source):
    """The pieces of the code that a student with six weeks of Python would not know."""
    found = []
    for node in ast.walk(ast.parse(source)):
        name = getattr(node, "attr", None) or getattr(node, "id", "")
        if (
            (isinstance(node, ADVANCED) and not isinstance(node, ast.ImportFrom))
            or (isinstance(node, ast.keyword) and node.arg is None)
            or getattr(node, "decorator_list", None)
            or name in ("partial", "setdefault", "isinstance", "map", "filter")
            or name.startswith("__")
        ):
            found.append(ast.unparse(node))
    return found


@pytest.mark.parametrize(
    "source",
    ["[x for x in y]", "sum(x for x in y)", "lambda: 1", "f(*x)", "f(**x)", "d.setdefault(1)"],
)
def test_advanced_python_is_noticed(source):
    assert too_advanced(source)


@pytest.mark.parametrize("stem", ["00-start-here", *(problem.lesson for problem in all_problems())])
def test_only_first_year_python(stem):
    cells = code_in(cells_of(NOTEBOOKS / f"{stem}.ipynb"))
    assert [piece for cell in cells for piece in too_advanced(cell.source)] == []


def test_the_set_up_cell_has_every_import_and_ends_by_resuming(problem):
    set_up, *others = code_in(lesson(problem))
    assert set_up.source.endswith(f'\nresume("{problem.name}")')
    nodes = [node for cell in others for node in ast.walk(ast.parse(cell.source))]
    assert [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)] == []


def test_each_stub_has_a_true_example(problem):
    set_up, *cells = code_in(lesson(problem))
    names = {}
    exec(set_up.source.rpartition("\nresume(")[0], names)
    names |= vars(problem.module("answers"))
    source = "\n".join(cell.source for cell in cells)
    nodes = ast.parse(source).body
    stubs = [node for node in nodes if isinstance(node, ast.FunctionDef) and is_stub(node)]
    examples = []
    for stub in stubs:
        docstring = ast.get_source_segment(source, stub.body[0]).strip('"')  # as it is read
        if stub.args.args:
            assert f"{stub.name}(" in docstring
        examples += EXAMPLE.findall(docstring)
    assert examples
    for call, result in examples:
        assert eval(call, names) == eval(result, names), call


def test_the_app_runs_on_a_function_that_is_still_wrong(problem):
    with_apps = [cell.source for cell in code_in(lesson(problem)) if "using=" in cell.source]
    assert with_apps
    assert [source for source in with_apps if "ready(" in source] == []


def test_sittings_are_outlined_and_each_says_how_to_come_back(problem):
    cells = lesson(problem)
    headings = SITTING.findall(text_in(cells))
    assert headings
    assert [int(number) for number, _ in headings] == list(range(1, len(headings) + 1))
    outline = SITTING.split(text_in(cells))[0]
    assert [title for _, title in headings if title not in outline] == []
    for sitting in sittings(cells)[:-1]:
        assert "Stopping here?" in text_in(sitting)


def test_each_sitting_ends_with_a_question_whose_answer_is_folded(problem):
    for sitting in sittings(lesson(problem)):
        [at] = [at for at, cell in enumerate(sitting) if "**Explain it.**" in cell.source]
        assert re.search(r"\?\n\n<details><summary>.*\n\n.+\n\n</details>", sitting[at].source)
        assert not any("exercise" in cell.metadata.get("tags", []) for cell in sitting[at:])


def test_the_first_cell_helps_after_a_restart_and_the_last_hands_in(problem):
    first, *_, last = lesson(problem)
    assert "`NameError`" in first.source and "input box" in first.source
    assert f'\nhand_in("{problem.name}", name=""' in last.source
    assert problem.homework in last.source and "Upload" in last.source


def test_the_word_game_quotes_true_counts_and_does_not_answer_problem_5():
    problem = problem_named("wordgame")
    text, words = text_in(lesson(problem)), problem.data_files()["words.txt"].split()
    assert f"tests {len(words):,} words, and the other makes {2**7} lookups" in text
    assert "O(W)" not in text + text_in(cells_of(NOTEBOOKS / "further" / "04-word-game.ipynb"))


def test_going_further_opens_its_own_app(problem):
    cells = code_in(cells_of(NOTEBOOKS / "further" / f"{problem.lesson}.ipynb"))
    assert any(f"{problem.name}.app(" in cell.source for cell in cells)


def test_going_further_and_the_controls_have_notebooks_of_their_own(problem):
    assert f"](further/{problem.lesson}.ipynb)" in text_in(lesson(problem))
    assert (ROOT / "tests" / problem.name / f"{problem.name}.ipynb").exists()


def test_the_solved_edition_has_no_dots_to_replace_and_marks_the_end_of_class(problem, tmp_path):
    copy_notebooks(tmp_path, solved=True)
    solved = text_in(cells_of(tmp_path / f"{problem.lesson}-solved.ipynb"))
    assert "`...`" in text_in(lesson(problem))
    assert "`...`" not in solved
    assert solved.count(END_OF_CLASS) == 1
    assert SITTING.findall(solved) == SITTING.findall(text_in(lesson(problem)))


@pytest.mark.parametrize("solved", [False, True], ids=["untouched", "solved"])
@pytest.mark.parametrize(
    ("problem", "number"),
    [
        pytest.param(problem, number, id=f"{problem.name}-{number}")
        for problem in all_problems()
        for number in range(1, len(sittings(lesson(problem))) + 1)
    ],
)
def test_a_sitting_runs_after_only_the_set_up_cell(problem, number, solved, tmp_path, monkeypatch):
    copy_notebooks(tmp_path, solved)
    (path,) = tmp_path.glob(f"{problem.lesson}*.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))  # as JupyterLab tells its kernels
    cells = [code_in(cells_of(path))[0]]
    for cell in code_in(sittings(cells_of(path))[number - 1]):
        if typed := cell.metadata.get("cs42", {}).get("typed"):
            cells.append(new_code_cell(TYPING.format(typed)))
        if cell.source != cells[0].source:
            cells.append(cell)
    notebook = new_notebook(cells=cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    if solved:
        assert re.findall(r"Finish `\w+`|not right yet|[Nn]ot written yet", str(outputs)) == []
