"""The explorer on a student's own function."""

import re
import threading
from html import unescape

import numpy as np
import pytest
from PIL import Image, ImageColor

from cs42lib import InputError, mandelbrot
from cs42lib.mandelbrot import View, answers, escape_counts
from cs42lib.mandelbrot.explorer import BOOKMARKS
from cs42lib.mandelbrot.files import Scene
from cs42lib.mandelbrot.ui.student_code import MARK, Drawing
from cs42lib.running.student_functions import StudentFunction

SIZE, VIEW = (91, 61), View(-0.6, 0.2, 3)


@pytest.fixture(autouse=True)
def small_frames(monkeypatch):
    monkeypatch.setattr("cs42lib.mandelbrot.ui.app.SIZE", SIZE)


def buggy_in_mset(c, n):
    return answers.in_mset(c, n) and c.imag < 0.5


def drawn(name, function, view=VIEW, n=25, compare=False):
    drawing = Drawing(name, StudentFunction(function, 5), Scene(view, n, "ocean"), SIZE, compare)
    list(drawing.refine())
    return drawing


def started(*functions):
    app = mandelbrot.app(using=functions)
    app.frames.wait()
    return app


@pytest.mark.parametrize("name", ["in_mset", "escape_time"])
def test_a_right_function_draws_the_set_and_is_never_marked(name):
    counts, function = escape_counts(VIEW, SIZE, 25), getattr(answers, name)
    picture = np.asarray(drawn(name, function).picture(None))
    assert np.array_equal(picture.any(axis=2), counts != 0)
    colours = len(np.unique(picture.reshape(-1, 3), axis=0))
    assert colours == (2 if name == "in_mset" else len(np.unique(counts)))
    edge = drawn(name, function, BOOKMARKS["Seahorse valley"], 250, compare=True)
    assert edge.verdict() == f"No pixel is marked: our {name} is right about every c here."


def test_just_the_wrong_pixels_are_marked_and_the_example_is_true():
    drawing = drawn("in_mset", buggy_in_mset, View(-0.1, 0.6, 1), compare=True)
    wrong = (escape_counts(View(-0.1, 0.6, 1), SIZE, 25) == 0) & (drawing.ys >= 0.5)[:, None]
    marked = (np.asarray(drawing.picture(None)) == ImageColor.getrgb(MARK)).all(axis=2)
    assert np.array_equal(marked, wrong)
    verdict = drawing.verdict()
    c = complex(re.search(r"\((.*), 25\) gives False, and ours gives True", verdict)[1])
    assert f"marks {wrong.sum():,} pixels" in verdict
    assert (buggy_in_mset(c, 25), answers.in_mset(c, 25)) == (False, True)


def test_floats_turn_to_blocks():
    drawing = drawn("escape_time", answers.escape_time, View("0.75", "0.75", "1e-15"))
    assert "5,551 pixels share 63 values of c" in drawing.verdict()


def test_the_app_says_whose_code_runs_and_saves_that_picture():
    app = started(buggy_in_mset, answers.escape_time)
    assert repr(app).endswith("25 iterations, running on our escape_time>")
    app.student.choice.value, app.student.compare.value, app.saver.size.value = (
        "in_mset",
        True,
        "90x60",
    )
    app.saver.button.click()
    app.frames.wait(), app.saver.worker.wait()
    assert "where your buggy_in_mset differs" in app.verdict.value
    with Image.open("mandelbrot.png") as saved:
        assert saved.getpixel((57, 8)) == ImageColor.getrgb(MARK)
    app.student.choice.value = "library"
    app.frames.wait()
    assert (app.verdict.value, app.student.compare.disabled) == ("", True)
    assert app.picture.frame["alt"].startswith("The Mandelbrot set")


def stub(c, n): ...


def crash(c, n):
    return c > 2


def forgets(c, n):
    if abs(c) > 1:
        return False


def negative(c, n):
    return -1


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("in_mset", stub, "not written yet"),
        ("in_mset", crash, "TypeError.*return c > 2"),
        ("in_mset", forgets, r"call in_mset\(.*nothing.*True or False.*line.*if abs"),
        ("escape_time", negative, "returned -1.*0 or more"),
    ],
)
def test_a_fault_is_shown_until_the_picture_changes(name, function, message):
    function.__name__ = name
    app = started(function)
    app.handle(lambda: app.steer("pick", 1))
    assert re.search(message, unescape(re.sub("<[^>]*>", "", app.message.value)))
    app.student.choice.value = "library"
    app.frames.wait()
    assert (app.message.value, app.status.value) == ("", "25 iterations")


def test_a_move_cancels_an_endless_loop():
    stuck = threading.Event()

    def in_mset(c, n):
        while c.real > 0:
            stuck.set()
        return True

    app = mandelbrot.app(using=[in_mset])
    assert stuck.wait(30)
    app.zoom.value = 3
    app.frames.wait()
    assert "For every c here, your in_mset gives True" in app.verdict.value
    assert app.message.value == ""


def test_other_functions_are_refused():
    with pytest.raises(InputError, match="escape_time, in_mset"):
        mandelbrot.app(using=[answers.scale])
