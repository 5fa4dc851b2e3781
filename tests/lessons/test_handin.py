import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cs42lib.exercises.course import starter_files
from cs42lib.grading.runner import Mark
from cs42lib.problems import problem_named

FILE = Path("hw7pr1.py")
MULT = "def mult(c, n):\n    return sum(c for _ in range(n))"


@pytest.fixture
def unmarked(monkeypatch):
    """Marking takes seconds, and the solved lessons test it."""

    def grade_file(student, file, path):
        return SimpleNamespace(path=path, marks=[Mark("All", 0, 1, "Not right.")])

    monkeypatch.setattr("cs42lib.lessons.grade_file", grade_file)
    monkeypatch.setattr("cs42lib.lessons.report", lambda grades: f"Marked {grades[0].path}")


def run_alone(file):
    """What the file prints in a Python that has no installed packages."""
    command = [sys.executable, "-I", "-S", file]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_file_has_their_current_code_and_all_that_it_uses(notebook, unmarked):
    notebook(
        "import os.path, math as m, json\nfrom random import *\nfrom functools import cache",
        "def main():\n    print('old')",
        "LIMIT = 1",
        "# How far\nLIMIT = 2  # at most\nunused = 3",
        "SQUARES = {}\nfor n in range(3):\n    SQUARES[n] = n * n\nprint(SQUARES)",
        "ORDER = [2, 1]\nORDER = sorted(ORDER)\nif ORDER:\n    def inner():\n        return ORDER",
        "class Box:\n    size = LIMIT\nbox = Box(); twice = lambda n: 2 * n",
        "# Remembers\n@cache\ndef helper(n=LIMIT):\n    return m.isqrt(SQUARES[n])\n    # really\n",
        "def main():\n    # Say it\n"
        "    print(helper(), twice(box.size), randint(1, 1), os.path.basename('a/b'), inner())",
    )
    for failing in ("1 / 0\ndef helper():\n    return 'never defined'", "def helper(a, a): ..."):
        with pytest.raises((ZeroDivisionError, SyntaxError)):
            notebook(failing)
    notebook("hand_in('mandelbrot')")
    text = FILE.read_text(encoding="utf-8")
    assert run_alone(FILE) == "2 4 1 b [1, 2]\n"
    assert text.startswith("# CS 42, Assignment 7, Problem 1: the Mandelbrot set\n# Name:\n")
    assert all(part in text for part in ("# How far", "# at most", "# Remembers", "# really"))
    assert not any(part in text for part in ("json", "unused", "'old'", "print(SQUARES)"))


def test_given_code_is_copied_in_but_no_answer_is(notebook, unmarked):
    shown = notebook(
        "from cs42lib.wordgame import load_words\nfrom time import time",
        "from cs42lib.wordgame.answers import HAND_SIZE, display_hand, get_time_limit",
        "from cs42lib.wordgame.answers import pick_best_word\nborrow('update_hand')",
        "problem_5 = '''\n    Slow.\n\n    import nothing\n'''",
        "def main():\n    display_hand({'a': HAND_SIZE})\n"
        "    print(get_time_limit({}, 0), time() > 0, 'zebra' in load_words())\n"
        "    print(update_hand({}, ''), pick_best_word({}, {}))",
        "hand_in('wordgame')",
    )
    assert "Write your own `update_hand` and `pick_best_word`, run that cell" in shown
    assert run_alone("ps5.py") == "Current Hand: a a a a a a a\n0.0 True True\nNone None\n"
    text = Path("ps5.py").read_text(encoding="utf-8")
    assert text.endswith("    main()\n\n\n## Problem 5 ##\n# Slow.\n#\n# import nothing\n")


def test_what_cannot_go_in_the_file_is_named(notebook, unmarked):
    shown = notebook(
        "from cs42lib import mandelbrot\nstep = mandelbrot.mult(1, 2)",
        "def mult(c, n):\n    return mandelbrot.mult(c, step)",
        "hand_in('mandelbrot')",
    )
    assert "Your code uses `mandelbrot` and `step`, which only this notebook has." in shown
    assert "every point" not in shown
    assert "cs42lib" not in FILE.read_text(encoding="utf-8")


def test_with_nothing_attempted_nothing_is_written(notebook):
    shown = notebook(
        "def score(secret, guess): ...", "borrow('update_hand')", "hand_in('wordgame')"
    )
    assert shown.startswith("Nothing to hand in yet")
    assert list(Path().glob("[!.]*")) == []


@pytest.mark.parametrize("edit", [(b"# Name:", b"import os\n# Name:"), (b"sum(", b"sum( ")])
def test_only_an_unedited_file_is_replaced(notebook, unmarked, edit):
    FILE.write_text(starter_files(problem_named("mandelbrot"))[FILE.name], encoding="utf-8")
    for number in "12":
        assert f"Marked {FILE}" in notebook(f"{MULT}  # try {number}", "hand_in('mandelbrot')")
        assert f"# try {number}" in FILE.read_text(encoding="utf-8")
    FILE.write_bytes(edited := FILE.read_bytes().replace(*edit))
    for number in "34":
        shown = notebook(f"{MULT}  # try {number}", "hand_in('mandelbrot')")
        assert "it stays as it is" in shown
        assert "Marked hw7pr1-2.py" in shown
        assert f"# try {number}" in Path("hw7pr1-2.py").read_text(encoding="utf-8")
    assert FILE.read_bytes() == edited
