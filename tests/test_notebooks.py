"""nbval passes whatever it isn't asked to compare. These tests keep it asked."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from cs42lib.jupyter.labfiles import WIDGET_VIEW
from tests.helpers import ROOT, python

FOR_STUDENTS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/further/*.ipynb")])
NOTEBOOKS = FOR_STUDENTS + sorted(ROOT.glob("tests/*/*.ipynb"))
COMMENT_MARKER = re.compile("NBVAL_|PYTEST_VALIDATE", re.IGNORECASE)
TAG_MARKER = re.compile("nbval|pytest|skip|ignore|raises", re.IGNORECASE)


def escapes(cell):
    """Markers that excuse a cell from nbval. Only a timing cell's output may be ignored."""
    tags = set(cell.metadata.get("tags", []))
    if "timing" in tags:
        tags -= {"nbval-ignore-output"}
    return COMMENT_MARKER.findall(cell.source) + [tag for tag in tags if TAG_MARKER.search(tag)]


def short_name(path):
    return f"{path.parent.name}/{path.stem}"


@pytest.fixture(params=NOTEBOOKS, ids=short_name)
def path(request):
    return request.param


def code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def test_no_cell_escapes_nbval(path):
    assert [marker for cell in code_cells(path) for marker in escapes(cell)] == []


@pytest.mark.parametrize(
    ("source", "tags"),
    [
        ("# NBVAL_SKIP", []),
        ("# NBVAL_IGNORE_OUTPUT", ["timing"]),
        ("# PYTEST_VALIDATE_IGNORE_OUTPUT", []),
        ("1", ["nbval-ignore-output"]),
        ("1", ["timing", "nbval-skip"]),
        ("1", ["raises-exception"]),
        ("1", ["skip-execution"]),
    ],
)
def test_each_marker_is_caught(source, tags):
    assert escapes(new_code_cell(source, metadata={"tags": tags}))


def test_executed_in_order_without_complaint(path):
    cells = code_cells(path)
    outputs = [output for cell in cells for output in cell.outputs]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert outputs
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


@pytest.mark.parametrize("path", FOR_STUDENTS, ids=short_name)
def test_every_cell_has_a_slide_tag(path):
    cells = nbformat.read(path, as_version=4).cells
    kinds = [cell.metadata.slideshow.slide_type for cell in cells]
    assert kinds.count("slide") >= 2


@pytest.mark.parametrize("path", FOR_STUDENTS, ids=short_name)
def test_every_link_and_path_exists(path):
    cells = nbformat.read(path, as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)
    assert links
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.resolve() in FOR_STUDENTS  # a student's folder has no other files
        if anchor:
            source = "\n".join(cell.source for cell in nbformat.read(target, as_version=4).cells)
            headings = re.findall("^#+ (.*)", source, re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings]
    named = re.findall(r"\b(?:cs42lib|data|docs|notebooks|tests)/[\w./-]*\w", text)
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_small_and_without_dead_widgets(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")
    assert path.stat().st_size < 700_000


def test_nbval_as_configured_fails_on_a_wrong_output(tmp_path):
    cells = [
        new_code_cell(source, execution_count=n, outputs=[new_output("stream", text="42\n")])
        for n, source in enumerate(["print(6 * 7)", "print(6 * 9)"], 1)
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "wrong.ipynb")
    config = ["-c", str(ROOT / "pyproject.toml"), f"--rootdir={tmp_path}"]
    result = python("-m", "pytest", *config, "wrong.ipynb", cwd=tmp_path)
    assert "1 failed, 1 passed" in result.stdout
