import subprocess
import sys
import threading
from pathlib import Path

import pytest

from cs42lib.course.solutions import solution_source
from cs42lib.course.starters import starter_files
from cs42lib.problems import problem_named
from tests.helpers import ROOT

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
    notebook(
        "from cs42lib.wordgame import load_words\nfrom time import time",
        "from cs42lib.wordgame.answers import HAND_SIZE, display_hand, get_time_limit",
        "from cs42lib.wordgame.answers import pick_best_word\nborrow('update_hand')",
        "problem_5 = '''\n    Slow.\n\n    import nothing\n'''",
        "def main():\n    display_hand({'a': HAND_SIZE})\n"
        "    print(get_time_limit({}, 0), time() > 0, 'zebra' in load_words())\n"
        "    print(update_hand({}, ''), pick_best_word({}, {}))",
        "hand_in('wordgame')",
    )
    assert run_alone("ps5.py") == "Current Hand: a a a a a a a\n0.0 True True\nNone None\n"
    text = Path("ps5.py").read_text(encoding="utf-8")
    assert text.endswith("    main()\n\n\n## Problem 5 ##\n# Slow.\n#\n# import nothing\n")


def test_what_cannot_go_in_the_file_is_named(notebook):
    shown = notebook(
        "from cs42lib import mandelbrot\nstep = mandelbrot.mult(1, 2)",
        "def mult(c, n):\n    return mandelbrot.mult(c, step)",
        "hand_in('mandelbrot')",
    )
    assert "Your code uses `mandelbrot` and `step`, which the file can't have." in shown
    assert "✓" not in shown
    assert "cs42lib" not in FILE.read_text(encoding="utf-8")


def test_with_nothing_attempted_nothing_is_written(notebook):
    shown = notebook(
        "def score(secret, guess): ...", "borrow('update_hand')", "hand_in('wordgame')"
    )
    assert shown.startswith("Nothing to hand in yet")
    assert list(Path().glob("[!.]*")) == []


UPDATE = "START = 0\ndef update(c, n):\n    return START if n == 0 else update(c, n - 1) ** 2 + c"
NEWER = f"{MULT}  # newer"
HAND_IN = "hand_in('mandelbrot')"
ESSAY = 'problem_5 = """\n{}\n"""'
MULTISETS = "def sub_multisets(letters): return []"


def kept_versions():
    return {path.read_bytes() for path in Path("earlier").glob("*")}


@pytest.mark.parametrize(
    ("saved", "ran", "said"),
    [
        (["x = 1"], [MULT], "You ran `mult`, but the saved notebook doesn't have it"),
        ([MULT], [NEWER], "The `mult` that you last ran is not the saved one"),
        ([NEWER], [MULT], "The `mult` that you last ran is not the saved one"),
        ([MULT], [MULT, "def mult(c, n): ..."], "The `mult` that you last ran"),
        ([MULT], [MULT, UPDATE], "You ran `update`, but the saved notebook doesn't have it"),
        ([UPDATE], [UPDATE, "START = 1"], "The `START` that you last ran"),
        ([UPDATE, "START += 1"], [UPDATE, "START = 2", "START += 1"], "The `START` that you"),
        ([MULT, NEWER], [NEWER, MULT], "`mult` is set in more than one place"),
        ([MULT.replace("):", ")", 1)], [MULT], "The saved cell of `mult` has a syntax error"),
        ([UPDATE, MULT.replace("):", ")", 1)], [], "The saved cell of `mult` has a syntax error"),
    ],
)
def test_nothing_is_written_while_the_kernel_and_the_notebook_differ(notebook, saved, ran, said):
    notebook.save(*saved)
    shown = notebook(*ran, HAND_IN)
    assert shown.startswith("**Nothing was written.**")
    assert said in shown
    assert not FILE.exists()


def test_an_edit_that_was_run_with_a_syntax_error_stops_it(notebook):
    notebook.save_and_run(MULT)
    with pytest.raises(SyntaxError):
        notebook(MULT.replace("):", ")", 1))
    assert "`mult` had a syntax error when it was last run" in notebook(HAND_IN)
    assert not FILE.exists()


@pytest.mark.parametrize("earlier", ["...", "A draft."])
def test_an_essay_that_is_saved_but_not_run_stops_it(notebook, unmarked, earlier):
    notebook.save_and_run(MULTISETS, ESSAY.format(earlier))
    notebook.save(MULTISETS, ESSAY.format("Linear."))
    assert "The `problem_5` that you last ran" in notebook("hand_in('wordgame')")
    assert not Path("ps5.py").exists()
    notebook(ESSAY.format("Linear."), "hand_in('wordgame')")
    assert Path("ps5.py").read_text(encoding="utf-8").endswith("## Problem 5 ##\n# Linear.\n")


def test_an_essay_in_two_pieces_is_handed_in_whole(notebook, unmarked):
    notebook.save_and_run(MULTISETS, ESSAY.format("One."), "problem_5 += 'Two.'")
    notebook("hand_in('wordgame')")
    assert Path("ps5.py").read_text(encoding="utf-8").endswith("##\n# One.\n# Two.\n")


@pytest.mark.parametrize("autosave", [False, True])
def test_it_waits_for_the_save(notebook, unmarked, monkeypatch, autosave):
    """With autosave, it waits even for an edit that the kernel knows nothing of."""
    notebook.save_and_run(MULT)
    if autosave:
        monkeypatch.setenv("CS42_AUTOSAVE", "on")
    else:
        monkeypatch.setattr("cs42lib.lessons.handing_in.WAIT_SECONDS", 60)
        notebook(UPDATE)
    threading.Timer(1, notebook.save, [MULT, UPDATE]).start()
    notebook(HAND_IN)
    assert "START = 0" in FILE.read_text(encoding="utf-8")


def test_scratch_work_and_saved_work_that_was_never_run_are_no_difference(notebook, unmarked):
    notebook.save(MULT, UPDATE, "x = 1", "def trial(:")
    assert "Wrote" in notebook("x = 2", "def other(): return 1", HAND_IN)
    assert all(part in FILE.read_text(encoding="utf-8") for part in (MULT, "START = 0"))


def test_there_is_one_file_and_each_version_that_it_replaces_is_kept(notebook, unmarked):
    FILE.write_text(starter_files(problem_named("mandelbrot"))[FILE.name], encoding="utf-8")
    versions = []
    for source in (MULT, NEWER, "def mult(c, n): return 1"):
        versions.append(FILE.read_bytes())
        notebook.save_and_run(source)
        assert "is in the folder `earlier`" in notebook(HAND_IN)
        assert "earlier" not in notebook(HAND_IN)
        assert source in FILE.read_text(encoding="utf-8")
    assert kept_versions() == set(versions)
    assert {path.name for path in Path().glob("[!.]*")} == {
        *("01-mandelbrot.ipynb", FILE.name, "earlier")
    }


@pytest.mark.parametrize("is_saved", [False, True])
def test_the_file_is_beside_the_notebook_whatever_the_current_folder(
    notebook, unmarked, tmp_path, is_saved
):
    (notebook.save_and_run if is_saved else notebook)(MULT)
    notebook("import os; os.mkdir('other'); os.chdir('other')", HAND_IN)
    assert list(tmp_path.rglob("*.py")) == [tmp_path / FILE]


@pytest.mark.parametrize("edit", [(b"# Name:", b"import os\n# Name:"), (b"sum(", b"sum( ")])
def test_an_edited_file_is_not_replaced(notebook, unmarked, edit):
    notebook(MULT, HAND_IN)
    FILE.write_bytes(edited := FILE.read_bytes().replace(*edit))
    assert "**Nothing was written.** `hw7pr1.py` has been edited" in notebook(NEWER, HAND_IN)
    assert {path: path.read_bytes() for path in Path().rglob("*.py")} == {FILE: edited}


@pytest.mark.parametrize(
    ("name", "written", "blank"),
    [
        ("problem_5", ESSAY.format("Linear."), ESSAY.format("...")),
        ("update_hand", "def updateHand(hand, word): return 1", ""),
        ("choose_word", "def choose_word(hand, d): return 1", "def choose_word(hand, d): ..."),
        ("play_game", "def play_game(words): return 1", "def play_game(words): ..."),
    ],
)
def test_an_answer_in_the_file_is_never_replaced_by_a_stub(
    notebook, unmarked, name, written, blank
):
    notebook.save_and_run(MULTISETS, written)
    notebook("hand_in('wordgame')")
    before = Path("ps5.py").read_bytes()
    notebook.restart()
    notebook.save_and_run(MULTISETS, blank)
    assert f"has your `{name}`, but this notebook doesn't" in notebook("hand_in('wordgame')")
    assert Path("ps5.py").read_bytes() == before


@pytest.mark.parametrize(
    ("problem", "work", "line"),
    [
        ("mandelbrot", MULT, "# Partner, if any: Bo Li"),
        ("markov", "def walk(a, b, c): return 1", "# Partner: Bo Li"),
        ("wordgame", MULTISETS, "# Collaborators (Identical Solution): Bo Li"),
    ],
)
def test_the_name_and_partner_are_typed_in_the_notebook(notebook, unmarked, problem, work, line):
    notebook(work, f"hand_in({problem!r}, name='An', partner='Bo')")
    notebook(rf"hand_in({problem!r}, name='Ann\nO\\1Ng', partner='Bo Li')")
    assert "no name" not in notebook(f"hand_in({problem!r})")
    path = Path(problem_named(problem).homework)
    lines = path.read_text(encoding="utf-8").splitlines()
    assert (lines[1], lines.count(line), run_alone(path)) == (r"# Name: Ann O\1Ng", 1, "")
    assert "Give the name in quotes" in notebook(f"hand_in({problem!r}, name=7)")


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
    assert "no name" in notebook(MULT, HAND_IN)
    text = FILE.read_text(encoding="utf-8").replace("# Name:", typed).replace("any:", "any: Bo")
    FILE.write_text(text, encoding=encoding, newline=newline)
    for _ in range(2):
        assert "no name" not in notebook(UPDATE, HAND_IN)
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


@pytest.mark.parametrize("release", ["027b7bc", "2d6abb3"])
@pytest.mark.parametrize(
    ("problem", "work"), [("mandelbrot", [NEWER]), ("wordgame", [MULTISETS, ESSAY.format("New.")])]
)
def test_a_file_that_a_release_wrote_is_known_as_unedited(
    notebook, unmarked, release, problem, work
):
    path = Path(problem_named(problem).homework)
    old = (ROOT / "tests" / "released" / release / f"{path}.txt").read_bytes()
    path.write_bytes(old.replace(b"    return", b"    return  "))
    assert "has been edited" in notebook(*work, f"hand_in({problem!r})")
    path.write_bytes(old := old.replace(b"# Name:", b"# Name: Ann"))
    assert "Wrote" in notebook(f"hand_in({problem!r})")
    assert all(part in path.read_text("utf-8") for part in ("# Name: Ann\n", work[0]))
    assert kept_versions() == {old}


def test_the_report_has_one_line_for_what_is_unwritten_or_borrowed(notebook):
    source = solution_source(problem_named("mastermind").module("answers").main)
    notebook.save_and_run(source)
    shown = notebook("hand_in('mastermind', name='Ann')")
    assert "**✓ 20 of 20 automatic points.** A person will mark “Design and style” (20" in shown
    assert '<a href="hw7pr3.py" download="hw7pr3.py">' in shown

    Path("hw7pr3.py").unlink()
    notebook.save_and_run(source.replace("def score(", "def unused("), "def score(a, b): ...")
    shown = notebook("borrow('score')", "hand_in('mastermind')")
    assert shown.splitlines()[3:] == [
        "↪ Borrowed: `score`  ",
        "○ Waiting for a function that you haven't written: "
        "`print_board`, `play_rounds` and `main`",
    ]


def test_the_report_is_about_the_file_and_not_the_kernel(notebook):
    """The reader doesn't follow `globals()`, so this `as_text` is right only in the kernel."""
    as_text = "def as_text(rows): return '\\n'.join(''.join(INK[p] for p in r) for r in rows)"
    notebook.save_and_run(MULT, "INK = ' ?'", "globals()['INK'] = ' #'", as_text)
    assert "passed" in notebook("print(check(as_text))")
    shown = notebook(HAND_IN)
    assert "**5 of 30 automatic points.**  \n✗ Not right yet: `as_text`" in shown
    assert "Got:      '?" in shown


def test_a_statement_that_failed_or_was_never_reached_is_left_out(notebook, unmarked):
    notebook("WORDS = []", "def main():\n    print(WORDS)")
    with pytest.raises(AttributeError):
        notebook("\n\nWORDS.append('a')\nWORDS.apend('b')\nWORDS.append('never')")
    notebook("WORDS.append('b')", HAND_IN)
    assert run_alone(FILE) == "['a', 'b']\n"


@pytest.mark.parametrize("later", ["borrow('mult')", "def mult(c, n): ..."])
def test_their_own_answer_is_handed_in_whatever_follows_it(notebook, unmarked, later):
    notebook.save_and_run(MULT, later)
    notebook(HAND_IN)
    assert MULT in FILE.read_text(encoding="utf-8")


def test_a_star_import_does_not_break_the_given_code(notebook, unmarked):
    notebook(
        "import random\nfrom cs42lib.wordgame.answers import deal_hand\nfrom random import *",
        "def main():\n    print(sum(deal_hand(7).values()), randint(1, 1))",
        "hand_in('wordgame')",
    )
    assert run_alone("ps5.py") == "7 1\n"


@pytest.mark.parametrize("ending", ["", ".strip()"])
def test_a_written_answer_is_handed_in_as_it_was_typed(notebook, unmarked, ending):
    essay = r"It is $\approx n \times 2^n$, and $\neq W$."
    notebook(f'problem_5 = """\n{essay}\n"""{ending}', "hand_in('wordgame')")
    assert f"\n# {essay}\n" in Path("ps5.py").read_text(encoding="utf-8")


def test_a_variable_that_a_function_sets_is_handed_in_with_that_call(notebook, unmarked):
    set_up = "def set_up():\n    global SIZE\n    SIZE = 7\nset_up()"
    notebook(set_up, "def main():\n    print(SIZE)", "hand_in('mandelbrot')")
    assert run_alone(FILE) == "7\n"
