import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from cs42lib.course.catalog import starter_files
from cs42lib.problems import problem_named

FILE = Path("hw7pr1.py")
MULT = "def mult(c, n):\n    return sum(c for _ in range(n))"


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
    assert "Write your own `update_hand` and `pick_best_word` if you haven't" in shown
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


UPDATE = "START = 0\ndef update(c, n):\n    return START if n == 0 else update(c, n - 1) ** 2 + c"
HAND_IN = "hand_in('mandelbrot')"


def test_after_a_restart_nothing_is_written_until_the_saved_work_is_back(notebook, unmarked):
    notebook.save(MULT, UPDATE)
    notebook(MULT, UPDATE, HAND_IN)
    finished = FILE.read_bytes()
    notebook.restart()
    shown = notebook(MULT, HAND_IN)
    assert "Nothing was written" in shown
    assert 'run `resume("mandelbrot")`' in shown
    assert FILE.read_bytes() == finished
    assert "Wrote" in notebook("resume('mandelbrot')", HAND_IN)
    assert FILE.read_bytes() == finished


def test_an_answer_that_only_the_file_has_is_kept(notebook, unmarked):
    notebook(MULT, UPDATE, HAND_IN)
    notebook.restart()
    shown = notebook(f"{MULT}  # again", "def update(c, n): ...", HAND_IN)
    assert "The file keeps your earlier version of `START` and `update`." in shown
    assert "Not written yet: `in_mset`" in shown
    exec(text := FILE.read_text(encoding="utf-8"), names := {"__name__": "file"})
    assert (names["update"](1, 3), "# again" in text, text.count("__main__")) == (5, True, 1)


def test_an_answer_in_words_that_only_the_file_has_is_kept(notebook, unmarked):
    work = "def sub_multisets(letters): return []"
    shown = notebook(work, 'problem_5 = """\n...\n"""', "hand_in('wordgame')")
    assert "Problem 5 is blank" in shown
    assert "blank" not in notebook("problem_5 = 'Linear.'", "hand_in('wordgame')")
    notebook.restart()
    notebook(work, 'problem_5 = """\n...\n"""', "hand_in('wordgame')")
    assert Path("ps5.py").read_text(encoding="utf-8").endswith("## Problem 5 ##\n# Linear.\n")


@pytest.mark.parametrize(
    ("typed", "encoding", "newline"),
    [
        ("# Name: René Côté", "utf-8", "\n"),
        ("# Name: René Côté", "utf-8-sig", "\r\n"),
        ("# Name: René Côté", "cp1252", "\r\n"),
        ("# Name:\n#\n#    Ann Ng\n", "utf-8", "\n"),
    ],
)
def test_a_name_is_carried_over_and_is_no_edit(notebook, unmarked, typed, encoding, newline):
    assert "fill in" in notebook(MULT, HAND_IN)
    text = FILE.read_text(encoding="utf-8").replace("# Name:", typed).replace("any:", "any: Bo")
    FILE.write_text(text, encoding=encoding, newline=newline)
    for _ in range(2):
        assert "fill in" not in notebook(UPDATE, HAND_IN)
    text = FILE.read_text(encoding="utf-8")
    assert f"{typed}\n# Partner, if any: Bo\n" in text
    assert UPDATE.partition("\n")[2] in text
    assert list(Path().glob("*.py")) == [FILE]


def test_a_name_in_the_starter_file_is_carried_over(notebook, unmarked):
    starter = starter_files(problem_named("mandelbrot"))[FILE.name]
    FILE.write_text(starter.replace("# Name:", "# Name:\n#\n# Ann"), encoding="utf-8")
    notebook(MULT, HAND_IN)
    text = FILE.read_text(encoding="utf-8")
    assert ("# Ann\n" in text, MULT in text, "Replace each" in text) == (True, True, False)


def test_a_file_from_the_last_release_is_known_as_unedited(notebook, unmarked):
    header = "# CS 42, Assignment 7, Problem 1: the Mandelbrot set\n# Name:{}\n# Partner, if any:\n"
    checksum = zlib.crc32(f"{header.format('')}\n{UPDATE}\n".encode())
    warning = "Once I edit this file, hand_in won't replace it."
    seal = f"# Made from my notebook ({checksum:08x}). {warning}"
    FILE.write_text(f"{header.format(' Ann')}{seal}\n\n{UPDATE}\n", encoding="utf-8")
    assert f"Marked {FILE}" in notebook(MULT, HAND_IN)
    assert all(part in FILE.read_text("utf-8") for part in ("# Name: Ann", MULT, "START = 0"))


def test_beside_an_edited_file_the_new_one_has_the_name_and_says_what_it_lacks(notebook, unmarked):
    notebook(MULT, HAND_IN)
    text = FILE.read_text(encoding="utf-8").replace("# Name:", "# Name: Ann")
    FILE.write_text(f"{text}\nprint('mine')\n", encoding="utf-8")
    shown = notebook(HAND_IN)
    assert (
        "lacks these lines of it, so copy over any that you want:\n\n    print('mine')\n\n" in shown
    )
    assert "# Name: Ann\n" in Path("hw7pr1-2.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("call", [HAND_IN, "show_progress('mandelbrot')"])
def test_what_is_still_wrong_is_said(notebook, unmarked, call):
    notebook(MULT, UPDATE, "def main():\n    print(1 / 0)", "borrow('scale')")
    with pytest.raises(SyntaxError):
        notebook(MULT.replace("):", ")"))
    shown = notebook(call)
    assert "✗ Not right yet: `main`" in shown
    assert "The cell of `mult` had a syntax error when it was last run" in shown
    assert "an older version is handed in" in shown
    assert "Run `check(main)` to see what is wrong." in shown
    assert "can't run without one of your own. Write your own `scale`" in shown
    assert "syntax error" not in notebook(MULT, call)


def test_a_statement_that_failed_or_was_never_reached_is_left_out(notebook, unmarked):
    notebook("WORDS = []", "def main():\n    print(WORDS)")
    with pytest.raises(AttributeError):
        notebook("\n\nWORDS.append('a')\nWORDS.apend('b')\nWORDS.append('never')")
    notebook("WORDS.append('b')", HAND_IN)
    assert run_alone(FILE) == "['a', 'b']\n"


def test_a_function_from_a_file_that_was_run_is_handed_in(notebook, unmarked):
    Path("mine.py").write_text(MULT, encoding="utf-8")
    notebook("%run mine.py", HAND_IN)
    assert MULT in FILE.read_text(encoding="utf-8")


def test_a_slip_that_has_left_the_notebook_leaves_the_file(notebook, unmarked):
    notebook(MULT, "sum = 0", HAND_IN)
    notebook.restart()
    notebook(MULT, HAND_IN)
    assert "sum = 0" not in FILE.read_text(encoding="utf-8")


def test_an_answer_that_a_failing_one_replaces_is_saved(notebook, unmarked):
    notebook(MULT, HAND_IN)
    assert ".bak" not in notebook(f"{MULT}  # still right", HAND_IN)
    finished = FILE.read_bytes()
    shown = notebook("def mult(c, n): return 1", HAND_IN)
    assert ".bak" not in notebook(HAND_IN)
    [backup] = Path().glob("*.bak")
    assert f"The old file had another `mult`. It is in `{backup}`." in shown
    assert backup.read_bytes().splitlines() == finished.splitlines()


@pytest.mark.parametrize("later", ["borrow('mult')", "def mult(c, n): ..."])
def test_an_earlier_version_that_is_handed_in_is_named(notebook, unmarked, later):
    shown = notebook(MULT, later, HAND_IN)
    assert "The file keeps your earlier version of `mult`." in shown
    assert "Not written yet: `mult`" not in shown
    assert MULT in FILE.read_text(encoding="utf-8")


def test_a_helper_that_only_the_old_file_has_is_named(notebook, unmarked):
    mult = "def mult(c, n): return times(c, n)"
    notebook("def times(c, n): return c * n", mult, HAND_IN)
    notebook.restart()
    assert "keeps your earlier version of `times`." in notebook(mult, HAND_IN)


def test_a_star_import_does_not_break_the_given_code(notebook, unmarked):
    notebook(
        "import random\nfrom cs42lib.wordgame.answers import deal_hand\nfrom random import *",
        "def main():\n    print(sum(deal_hand(7).values()), randint(1, 1))",
        "hand_in('wordgame')",
    )
    assert run_alone("ps5.py") == "7 1\n"
