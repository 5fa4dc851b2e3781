"""Files that are not clean Python scripts, and statements that take their time."""

import json

import pytest

from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.sources import kind_of, read_source
from cs42lib.problems import problem_named
from cs42lib.rubric.file_submission import FileSubmission
from cs42lib.rubric.policy import mark
from cs42lib.rubric.repair import Repaired

MULT = "def mult(c, n):\n    return sum(c for _ in range(n))\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": MULT}], "nbformat": 4})


@pytest.mark.parametrize("name", ["a.py", "a.ipynb", "a.txt", "a"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("text", "kind"), [(MULT, "script"), (NOTEBOOK, "notebook")])
def test_a_file_is_known_by_its_content(tmp_path, name, encoding, text, kind):
    (path := tmp_path / name).write_text(text, encoding=encoding)
    assert kind_of(path) == kind
    assert read_source(path, name, problem_named("mandelbrot")).strip() == MULT.strip()


@pytest.mark.parametrize(
    "text", ["", "import\ndef\n", f"%PDF-1.4\n{MULT}", f"# Notes\n```\n{MULT}```", '{"a": 1}']
)
def test_other_files_are_neither(tmp_path, text):
    (tmp_path / "a.py").write_text(text)
    assert kind_of(tmp_path / "a.py") == kind_of(tmp_path / "missing") == ""


@pytest.mark.parametrize(
    "between", ["\xa0", "    \xa0", "\u200b", "\xa0# Next", "\n%matplotlib inline", "\nPart two:"]
)
def test_a_bad_line_between_two_functions_breaks_neither(between):
    source = f"def first():\n    return 1\n{between}\ndef second():\n    return 2\n"
    repaired, names = Repaired(source), {}
    exec("\n".join(repaired.lines), names)
    assert (names["first"](), names["second"](), len(repaired.notes)) == (1, 2, 1)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A student's folder. A library is installed beside it."""
    for name in "site-packages", "ann":
        (tmp_path / name).mkdir()
        monkeypatch.syspath_prepend(tmp_path / name)
    return tmp_path / "ann"


def test_only_an_installed_library_is_imported_without_limits(folder, monkeypatch):
    monkeypatch.setattr("cs42lib.running.guard.MAX_STEPS", 1000)
    slow = "exec('for n in range(5000): pass')"
    (folder.parent / "site-packages" / "slow_library.py").write_text(slow)
    (folder / "slow_helper.py").write_text(slow)
    (folder / "a.py").write_text("import slow_library\nimport slow_helper")
    assert {"slow_library", "slow_helper"} & FileSubmission(folder / "a.py").namespace.keys() == {
        "slow_library"
    }


@pytest.mark.parametrize("statement", ["TABLE = slow()", "TABLE.update(slow())"])
def test_what_needs_a_statement_that_the_clock_stopped_is_undecided(folder, monkeypatch, statement):
    monkeypatch.setattr("cs42lib.running.guard.MAX_SECONDS", 0.05)
    slow = "def slow():\n    for n in range(999):\n        sum(range(10**6))\n    return {0: 0}"
    mult = "def mult(c, n):\n    return sum([c] * n, TABLE[0])"
    (folder / "a.py").write_text(f"TABLE = {{}}\n{slow}\n{statement}\n{mult}")
    result = mark(parts_of("hw7pr1.py")[0], FileSubmission(folder / "a.py"))
    assert (result.credit, result.undecided) == (0, True)
