"""`cs42 verify` passes our lessons, and fails on each kind of fault, naming its cell."""

import shutil

import nbformat
import pytest

from cs42lib.cli import main
from cs42lib.common.paths import NOTEBOOKS
from cs42lib.problems import all_problems
from tests.courses import LESSON, SET_UP, STUB, edit, write_course, write_notebook
from tests.grading.classes import contents


@pytest.mark.parametrize("stem", ["00-start-here", *(each.lesson for each in all_problems())])
def test_our_lessons(stem, tmp_path, capsys):
    shutil.copy(NOTEBOOKS / f"{stem}.ipynb", tmp_path)
    assert main(["verify", str(tmp_path)]) == 0, capsys.readouterr().out


def test_a_course_in_the_current_folder_with_typing(tmp_path, monkeypatch, capsys):
    path = write_course(tmp_path, more=["assert input() == 'a'"]) / LESSON
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[-2].metadata.cs42 = {"typed": ["a"]}
    nbformat.write(notebook, path)
    before = contents(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["verify"]) == 0
    assert f"ok      {LESSON}" in capsys.readouterr().out
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("old", "new", "cell", "words"),
    [
        ("check(update)", "1 / 0", 2, "ZeroDivisionError"),
        ("check(update)", "count_inside", 2, "NameError"),
        ("check(update)", "input()", 2, '"typed"'),
        ("check(update)", "def update(c, n): return 7\ncheck(update)\n0", 2, "not right yet"),
        ("check(update)", "def mult(c, n): ...\ncheck(mult)", 2, "dropped mult"),
        (SET_UP, SET_UP.removeprefix("import course\n"), 9, "`import course`"),
        (f"{STUB}\n\n\ncheck(count_inside)", "pass", 10, "25 of 30 automatic points"),
    ],
)
def test_a_fault_fails_with_its_cell(old, new, cell, words, tmp_path, capsys):
    edit(write_course(tmp_path) / LESSON, old, new)
    assert main(["verify", str(tmp_path)]) == 1
    said = capsys.readouterr().out
    assert f"FAILED  {LESSON}\nCell {cell}: " in said
    assert words in said.partition("Traceback")[2]


def test_a_folder_without_lessons_is_no_pass(tmp_path, capsys):
    (tmp_path / "course.py").touch()
    assert main(["verify", str(tmp_path)]) == 2
    write_notebook(tmp_path / "a.ipynb", "> Only text.")
    assert main(["verify", str(tmp_path)]) == 0
