from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib.mandelbrot import View, escape_counts, escape_time, render
from cs42lib.mandelbrot.escape import Cancelled
from cs42lib.mandelbrot.view import HOME
from tests.helpers import cases


@pytest.mark.parametrize("case", cases("mandelbrot")["views"], ids=lambda case: case["name"])
def test_known_counts(case):
    view = View(case["re"], case["im"], case["width"])
    counts = escape_counts(view, case["size"], case["max_iter"])
    assert [[col, row, counts[row, col]] for col, row, _ in case["samples"]] == case["samples"]


@given(st.floats(-2, 0.6), st.floats(-1.2, 1.2), st.floats(0.01, 3), st.integers(1, 25))
def test_agrees_with_the_handout(re, im, width, n):
    def point(col, row):
        return complex(re + (col - 3) * (width / 7), im - (row - 1.5) * (width / 7))

    expected = [[escape_time(point(col, row), n) for col in range(7)] for row in range(4)]
    assert escape_counts(View(re, im, width), (7, 4), n).tolist() == expected


def test_batches_join_up():
    counts = escape_counts(HOME, (300, 200), 25)
    assert np.array_equal(counts, counts[::-1])


def test_colour_tells_escape_speed_and_only_the_set_is_black():
    counts = escape_counts(HOME, (90, 60), 50).ravel()
    pixels = np.asarray(render(HOME, (90, 60), max_iter=50)).reshape(-1, 3)
    assert np.array_equal(~pixels.any(axis=1), counts == 0)
    assert len(np.unique(pixels, axis=0)) == len(np.unique(counts))


def test_a_view_keeps_every_digit_and_cannot_change():
    digits = "-0." + "1234567890" * 30
    view = View(digits, 0, "1e-300")
    assert view.re == Decimal(digits)
    assert eval(repr(view)) == view
    with pytest.raises(AttributeError):
        view.re = 0


def test_can_be_cancelled():
    with pytest.raises(Cancelled):
        escape_counts(HOME, (9, 6), 25, cancelled=lambda: True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: View("abc", 0, 1), "re must be a number"),
        (lambda: View(0, float("nan"), 1), "im must be a number"),
        (lambda: View(0, 0, "1e999999999"), "width must be a number"),
        (lambda: View(0, 0, 0), "more than 0"),
        (lambda: escape_counts(View(0, 0, "1e-14"), (3, 2), 9), "too deep"),
        (lambda: escape_counts((0, 0, 1), (3, 2), 9), "must be a View"),
        (lambda: escape_counts(HOME, 300, 9), "must be a pair"),
        (lambda: escape_counts(HOME, (10**5, 10**5), 9), "too large"),
        (lambda: escape_counts(HOME, (3, 2), 0), "max_iter"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
