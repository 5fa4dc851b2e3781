"""Coming back to a saved notebook."""

import json
from pathlib import Path

import pytest

from cs42lib.lessons.solved import solve
from cs42lib.problems import all_problems
from tests.helpers import ROOT

RESUME = "resume('mandelbrot')"
MULT = "def mult(c, n):\n    return sum(c for _ in range(n))"
IN_MSET = """def in_mset(c, n):
    z = 0
    for _ in range(n):
        z = z * z + c
        if abs(z) > LIMIT:
            return False
    return True"""
MSET = """def mset(width=300, height=200, n=25):
    xs = [-2 + 3 * col / width for col in range(width)]
    return [[in_mset(complex(x, -1 + 2 * row / height), n) for x in xs] for row in range(height)]"""


def test_functions_come_back_with_what_they_use_and_nothing_else_runs(notebook):
    notebook.save(
        "import json\nfrom cs42lib import mandelbrot\nmandelbrot.app()\nunused = 1 / 0",
        f"{MULT}\n\ncheck(mult)\nprint('hello')\ninput()",
        "def update(c, n):\n    ...",
        "for LIMIT in [2]:\n    print('hello')\nTWO = 2",
        IN_MSET,
        "def my_helper():\n    return TWO",
        "borrow('scale')",
    )
    assert notebook(RESUME) == (
        "Back from `01-mandelbrot.ipynb`: `mult` and `in_mset`. "
        "You have borrowed `scale`. The next function to write is `update`.\n"
    )
    assert notebook("print(ready(mult, in_mset, scale), my_helper())") == "True 2\n"
    assert "Finish `update`" in notebook("ready(update)")
    assert not {"json", "unused", "mandelbrot"} & notebook.shell.user_ns.keys()


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("LIMIT = int(input())", "Skipped `LIMIT = int(input())`, as it uses `input`."),
        ("def ask(): return input()\nLIMIT = ask()", "as it asks for input"),
        ("from cs42lib import mandelbrot\nLIMIT = mandelbrot.app()", "as it uses `app`"),
        ("LIMIT = [1]\nwhile True: LIMIT[0] += 1", "as it takes a while"),
        ("LIMIT = 1 / 0", "as it raised `ZeroDivisionError`"),
        ("LIMIT = (2", "Skipped `LIMIT`, as its cell has a syntax error"),
    ],
)
def test_what_is_skipped_is_named(notebook, cell, said):
    notebook.save(cell, IN_MSET)
    assert said in notebook(RESUME)
    assert {"LIMIT", "in_mset"} & notebook.shell.user_ns.keys() == {"in_mset"}
    assert "LIMIT" in notebook("print(check(in_mset))")


def test_a_cell_with_a_syntax_error_is_not_called_unwritten(notebook):
    notebook.save(MULT.replace("):", ")", 1), "LIMIT = 2", IN_MSET)
    assert "Skipped `mult`" in notebook(RESUME)
    shown = notebook("show_progress('mandelbrot')")
    assert "Waiting for its cell to be run: `mult`" in shown
    assert "✓ Passing: `in_mset`" in shown


def test_nothing_that_the_kernel_has_is_replaced(notebook):
    notebook.save("from math import *\nLIMIT = 2", MULT, IN_MSET)
    notebook("LIMIT = 3\ndef mult(c, n): return 'new'\ndef sqrt(x): return 'mine'", RESUME, RESUME)
    assert notebook("print(mult(1, 1), sqrt(1), in_mset(3, 1))") == "new mine True\n"


def test_an_import_that_the_notebook_replaces_is_replaced_again(notebook, unmarked):
    first = f"import time\n{RESUME}"
    notebook.save(first, "from time import time", "def mult(c, n): return time() > 0")
    for _ in range(2):
        assert notebook(first, "print(mult(1, 1))") == "True\n"
    notebook("hand_in('mandelbrot')")
    assert "\nfrom time import time\n" in Path("hw7pr1.py").read_text(encoding="utf-8")


def test_two_functions_of_one_cell_both_come_back(notebook):
    notebook.save(f"{MULT}\ndef update(c, n): ...\ncheck(mult)")
    assert "passed" in notebook(RESUME, "print(check(mult))", id="first")


@pytest.mark.parametrize("slip", ["mult = mult(1, 2)", "mult = 3", "for mult in [1]: pass"])
def test_a_variable_with_an_exercises_name_loses_no_answer(notebook, unmarked, slip):
    notebook.save("from cs42lib.lessons import *", MULT, slip)
    assert "Wrote" in notebook(MULT, slip, "hand_in('mandelbrot')")
    exec(Path("hw7pr1.py").read_text(encoding="utf-8"), names := {"__name__": "file"})
    notebook.restart()
    assert notebook(RESUME, "print(mult(2, 3))") == f"{names['mult'](2, 3)}\n" == "6\n"


def test_work_that_is_saved_later_replaces_the_stub_that_came_back(notebook):
    notebook.save("def mult(c, n): ...")
    assert notebook(RESUME) == "*No saved work to bring back.*\n"
    notebook.save(MULT)
    assert notebook(RESUME, "print(mult(2, 3))") == "6\n"


def test_a_crash_shows_the_line_as_it_is_in_the_cell(notebook):
    notebook.save("# Mine\n\ndef mult(c, n):\n    return c / 0")
    assert "In mult, line 4:\n    return c / 0" in notebook(RESUME, "print(check(mult))")


def test_which_notebook_is_read(notebook, monkeypatch):
    def resumed(*cells):
        notebook.restart()
        return notebook(*cells, RESUME, "print(mult(1, 1))").strip()

    Path("elsewhere").mkdir()
    for name in ["01-mandelbrot-solved", "renamed", "copy", "elsewhere/own", "01-mandelbrot"]:
        notebook.save(f"def mult(c, n): return {name!r}", f"# {name}", name=f"{name}.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(Path("copy.ipynb").absolute()))
    assert resumed() == "copy"
    assert resumed("__vsc_ipynb_file__ = 'elsewhere/own.ipynb'") == "elsewhere/own"
    monkeypatch.setenv("JPY_SESSION_NAME", "its name before.ipynb")
    assert resumed("# renamed") == "renamed"
    assert "can't tell which of copy.ipynb and renamed.ipynb" in notebook("# copy", RESUME)
    notebook.save("1 + 1", name="Untitled.ipynb")
    assert resumed() == "01-mandelbrot"
    monkeypatch.delenv("JPY_SESSION_NAME")
    assert resumed() == "01-mandelbrot"


def test_a_damaged_notebook_is_named(notebook):
    notebook.save(MULT)
    Path("01-mandelbrot.ipynb").write_text("{", encoding="utf-8")
    assert "01-mandelbrot.ipynb is damaged" in notebook(RESUME)
    assert "Wrote" not in notebook("show_progress('mandelbrot')")


@pytest.mark.parametrize("release", ["1b9c062", "027b7bc"])
@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
def test_an_untouched_lesson_of_any_edition_has_no_work(notebook, release, problem):
    path = ROOT / "tests" / "released" / release / "notebook-cells.json"
    lessons = json.loads(path.read_text(encoding="utf-8"))
    [cells] = [cells for name, cells in lessons.items() if problem.lesson in name]
    notebook.save(*cells)
    assert notebook(f"resume({problem.name!r})") == "*No saved work to bring back.*\n"


def test_a_function_that_is_saved_but_not_run_is_not_called_unwritten(notebook):
    notebook.save("LIMIT = 2", IN_MSET, MSET)
    assert "to be run: `in_mset` and `mset`" in notebook("show_progress('mandelbrot')")
    assert "✓ Passing: `in_mset` and `mset`" in notebook(RESUME, "show_progress('mandelbrot')")


def test_a_function_that_was_run_and_then_emptied_is_not_forgotten(notebook):
    notebook.save(MULT)
    assert "Finish `mult`" in notebook(MULT, "def mult(c, n): ...", "ready(mult)")


def test_check_does_not_report_on_code_that_is_gone(notebook):
    cell = f"{MULT}\nprint(check(mult))"
    assert "passed" in notebook(cell, id="a")
    shown = notebook(cell.replace("def mult", "def mutl"), id="a")
    assert "The cell of mult no longer defines it" in shown
    assert "passed" not in shown
    assert "passed" in notebook(cell, id="a")


def test_check_in_another_cell_reports_as_usual(notebook):
    notebook(f"{MULT}\ncheck(mult)", id="a")
    assert "passed" in notebook("def mult2(c, n): ...\nprint(check(mult))", id="b")


def test_an_unanswered_question_is_called_blank(notebook):
    notebook.save("def update_hand(hand, word): ...", 'problem_5 = """\\n...\\n"""')
    shown = notebook("show_progress('wordgame')")
    assert "`problem_5` is blank" in shown


def test_the_sitting_of_the_next_exercise_is_named(notebook):
    lesson = (ROOT / "notebooks" / "01-mandelbrot.ipynb").read_text(encoding="utf-8")
    lesson = json.loads(lesson)
    work = f"{MULT}\nborrow('update')\nborrow('in_mset')"
    lesson["cells"].append({"cell_type": "code", "source": work})
    Path("01-mandelbrot.ipynb").write_text(json.dumps(lesson), encoding="utf-8")
    shown = notebook(RESUME)
    assert "Go on with Sitting 2. The next function to write is `escape_time`." in shown


def test_an_exercise_that_the_notebook_lacks_is_not_the_next(notebook):
    notebook.save(MULT, "def scale(a, b, c, d): ...")
    assert "The next function to write is `scale`." in notebook(RESUME)


def test_a_command_without_its_percent_sign_is_no_syntax_error(notebook):
    notebook.save(MULT, "pip install x", "cd my folder\n")
    assert "Skipped" not in notebook(RESUME)


@pytest.mark.parametrize(
    ("cells", "is_borrowed"),
    [
        (["def inMSet(c, n): return 'own'", "borrow('inMSet')"], True),
        (["def inMSet(c, n): ...", "borrow(inMSet)"], True),
        (["borrow('in_mset')", "def inMSet(c, n): return 'own'"], False),
    ],
)
def test_the_lower_of_a_borrowed_function_and_their_own_comes_back(notebook, cells, is_borrowed):
    notebook.save(*cells)
    for _ in range(2):
        assert ("You have borrowed `in_mset`" in notebook(RESUME)) == is_borrowed
        assert notebook("print(inMSet(0, 1))") == ("True\n" if is_borrowed else "own\n")


def test_a_later_setting_beats_that_of_the_first_cell(notebook):
    first = "debug = True\nseen = []\nresume('mastermind')"
    notebook.save(first, "def score(a, b): return 0, 0", "debug = False\nseen.append(1)")
    for _ in range(2):
        assert notebook(first, "print(debug, seen)") == "False [1]\n"


@pytest.mark.parametrize(
    "change",
    [
        "open('notes.txt', 'w')",
        "open('notes.txt', 'a').write('more')",
        "os.remove('notes.txt')",
        "pathlib.Path('notes.txt').rename('other.txt')",
        "pathlib.Path('new').mkdir()",
        "shutil.copy('notes.txt', 'other.txt')",
        "os.system('echo > notes.txt')",
        "subprocess.run('echo > notes.txt', shell=True)",
        "quietly_remove()",
    ],
)
@pytest.mark.parametrize(
    "use", ["LIMIT = {}\ndef mult(c, n): return LIMIT", "def mult(c, n): return {}"]
)
def test_nothing_outside_python_is_changed(notebook, change, use):
    quietly = "def quietly_remove():\n    try: os.remove('notes.txt')\n    except: pass"
    notebook.save("import os, pathlib, shutil, subprocess", quietly, use.format(change))
    Path("notes.txt").write_text("mine", encoding="utf-8")
    before = set(Path().iterdir())
    assert "outside Python" in notebook(RESUME)
    assert (set(Path().iterdir()), Path("notes.txt").read_text(encoding="utf-8")) == (
        before,
        "mine",
    )
    notebook("open('notes.txt', 'w').close()")  # The student's own cells can still write.
    assert Path("notes.txt").read_text(encoding="utf-8") == ""


@pytest.mark.parametrize("sleep", ["time.sleep", "sleep"])
def test_a_file_is_read_and_a_sleep_is_not_waited_for(notebook, sleep):
    Path("limit.txt").write_text("2", encoding="utf-8")
    load = f"def load():\n    {sleep}(10**6)\n    return int(open('limit.txt').read())"
    notebook.save("import time\nfrom time import sleep", load, "LIMIT = load()", IN_MSET)
    assert notebook(RESUME, f"print(LIMIT, {sleep})") == "2 <built-in function sleep>\n"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "def pick_best_word(",
            "def pick_best_word(x, ",
            "Sitting 2. `pick_best_word` doesn't pass",
        ),
        (
            "def sub_multisets(",
            "def sub_multisets((",
            "Sitting 3. The cell of `sub_multisets` needs",
        ),
        (
            'problem_5 = """',
            'problem_5 = "..."\n"""',
            "Sitting 4. The next answer to write is `problem_5`",
        ),
        ("check(update_hand)", "borrow('update_hand')", "Sitting 1. Finish your own `update_hand`"),
        ("", "", "Nothing is left to write."),
    ],
)
def test_the_first_unfinished_thing_is_named(notebook, old, new, said):
    lesson = json.loads((ROOT / "notebooks" / "04-word-game.ipynb").read_bytes())
    solve(lesson["cells"])
    for cell in lesson["cells"]:
        cell["source"] = cell["source"].replace(old, new)
    Path("04-word-game.ipynb").write_text(json.dumps(lesson), encoding="utf-8")
    assert said in notebook(lesson["cells"][1]["source"])
