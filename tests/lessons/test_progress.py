import pytest

from cs42lib import InputError

RIGHT = "def mult(c, n):\n    return sum(c for _ in range(n))"


def test_ready_waits_for_right_or_borrowed_functions(notebook):
    notebook("def mult(c, n): ...", "def update(c, n): return c", "def scale(a, b, c, d): ...")
    assert notebook("print(ready(mult, update))").splitlines() == [
        "*Finish `mult` and `update` first, then run this cell again.*"
        " Run `check(update)` to see what is wrong.",
        "False",
    ]
    assert "return" not in notebook(RIGHT, "borrow('update')")
    assert notebook("print(ready(mult, update), update(1, 3))") == "True 5\n"
    assert (
        notebook("scale = lambda a, b, c, d: c + a / b * (d - c)", "print(ready(scale))")
        == "True\n"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("ready('mult')", "functions themselves"),
        ("ready(len)", "No exercise is named 'len'"),
        ("borrow('mul')", "No exercise is named 'mul'. Did you mean mult"),
        ("resume('mandlebrot')", "mandelbrot"),
        ("show_progress('mandlebrot')", "mandelbrot"),
        ("hand_in('mandlebrot')", "mandelbrot"),
    ],
)
def test_a_wrong_name_is_a_message_in_a_notebook_and_an_error_elsewhere(notebook, call, message):
    assert message in notebook(call)
    notebook.shell.clear_instance()
    with pytest.raises(InputError, match=message):
        exec(f"from cs42lib.lessons import *\n{call}", {})


@pytest.mark.parametrize("solutions", ["on", "off"])
def test_borrow_points_to_the_puzzle(notebook, monkeypatch, solutions):
    monkeypatch.setenv("CS42_SOLUTIONS", solutions)
    assert ('`puzzle("mult")`' in notebook("borrow('mult')")) == (solutions == "on")


@pytest.mark.parametrize(("module", "ready"), [("mandelbrot", True), ("markov", False)])
def test_main_is_held_to_the_problem_of_its_notebook(notebook, module, ready):
    notebook(
        f"from cs42lib.{module}.answers import *\nfrom cs42lib.mandelbrot import answers",
        "def main():\n    print(answers.as_text(answers.mset(78, 26)))",
    )
    assert notebook("print(ready(main))").endswith(f"{ready}\n")


def test_progress_counts_only_their_own_right_answers(notebook):
    notebook(RIGHT, "def inMSet(c, n): return True", "def in_mset(c, n): ...", "borrow('update')")
    assert notebook("show_progress('mandelbrot')").split("\n\n")[0].split("  \n") == [
        "**The Mandelbrot set: 1 of 8 pass.**",
        "✓ Passing: `mult`",
        "✗ Not right yet: `in_mset`",
        "↪ Borrowed: `update`",
        "○ Not written yet: `escape_time`, `scale`, `mset`, `as_text` and `main`",
    ]


def test_borrowing_under_another_spelling_defines_that_one_too(notebook):
    notebook("def inMSet(c, n): ...", "borrow('inMSet')")
    assert notebook("print(inMSet(0, 3), in_mset(0, 3))") == "True True\n"
