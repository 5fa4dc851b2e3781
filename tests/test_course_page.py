"""docs/course.md, followed from top to bottom."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from cs42lib.cli import main, make_parser
from tests.course.answers import answer
from tests.courses import LESSON, RIGHT, STUB, edit, sources_in
from tests.grading.classes import table, write
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "course.md").read_text(encoding="utf-8")
COURSE, CELL, HUB = re.findall(r"(?s)```python\n(.*?)\n```", PAGE)
ORIGINAL, COPY = Path("lessons", LESSON), Path("..", "my-notebooks", LESSON)


def adapt():
    shutil.rmtree("lessons/further")
    for path in set(Path("lessons").iterdir()) - {ORIGINAL}:
        path.unlink()
    write({"lessons/course.py": COURSE})
    notebook = nbformat.read(ORIGINAL, as_version=4)
    cells = notebook.cells = [cell for cell in notebook.cells if "def mult(" not in cell.source]
    first = next(cell for cell in cells if cell.cell_type == "code")
    first.source = f"import course\n{first.source}"
    place = next(n for n, cell in enumerate(cells) if cell.source.startswith("show_progress("))
    cells.insert(place, nbformat.v4.new_code_cell(CELL))
    nbformat.write(notebook, ORIGINAL)


def begin_and_correct():
    edit(COPY, STUB, RIGHT)
    edit(ORIGINAL, "check(count_inside)", "check(count_inside)  # corrected")


def decide_as_bo():
    with Path("../marks-bo/decisions.csv").open("a", encoding="utf-8") as decisions:
        decisions.write("ann,count_inside,4,Bo was here.\n")


BY_HAND = {  # what a person does after each of these commands
    "cs42 lab lessons": adapt,
    "cs42 lab ../my-notebooks --course lessons": begin_and_correct,
    "cs42 mark ../marks-bo": decide_as_bo,
}


@pytest.mark.skipif(sys.platform == "win32", reason="The page's commands are for a Unix shell.")
def test_from_our_lessons_to_final_marks(tmp_path, monkeypatch, without_jupyterlab):
    write({tmp_path / "class/ann/hw7pr1.py": f"{answer('hw7pr1.py')}\n{RIGHT}"})
    (tmp_path / "ours").mkdir()
    monkeypatch.chdir(tmp_path / "ours")
    for role in ("AUTHOR", "COMMITTER"):
        os.environ |= {f"GIT_{role}_NAME": "A", f"GIT_{role}_EMAIL": "a@example.com"}
    for line in "".join(re.findall(r"(?s)```sh\n(.*?)```", PAGE)).splitlines():
        words = shlex.split(line, comments=True)
        if words[0] != "cs42":
            subprocess.run(line, shell=True, check=True, env=os.environ)
        elif words[1] != "mark":  # The browser tests run the app.
            assert main(words[1:]) == 0, line
        os.chdir(tmp_path / "ours")
        BY_HAND.get(shlex.join(words), lambda: None)()
    assert f"{RIGHT}\n\n\ncheck(count_inside)  # corrected" in sources_in(COPY)
    final = table("../marks/final.csv")["ann"]
    assert (final["total"], final["max_points"]) == ("29", "30")


def test_the_hubs_command_is_one_that_lab_takes():
    command = eval(HUB.splitlines()[0].partition("=")[2])
    assert make_parser("lab").parse_args(command[1:]).course == "/srv/our-course/lessons"
