import pytest

from cs42lib import InputError, mandelbrot
from cs42lib.mandelbrot import in_mset, mset, mult, scale, update
from tests.helpers import cases

CASES = cases("mandelbrot")


@pytest.mark.parametrize(("name", "arguments", "expected"), CASES["lab"])
def test_lab_examples(name, arguments, expected):
    arguments = [complex(a) if isinstance(a, str) else a for a in arguments]
    assert getattr(mandelbrot, name)(*arguments) == pytest.approx(expected)


def test_the_labs_picture():
    picture = mset()
    assert (len(picture), len(picture[0])) == (200, 300)
    assert sum(map(sum, picture)) == CASES["mset_pixels_inside"]


def test_any_window():
    assert mset(2, 2, window=(0, 4, 0, 2)) == [[True, False], [True, False]]


def test_exactly_two_has_not_escaped_and_the_last_step_counts():
    assert in_mset(-2, 100)
    assert in_mset(1, 2)
    assert not in_mset(1, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mult(2, -1), "n must be a whole number"),
        (lambda: in_mset(0, 2.5), "n must be a whole number"),
        (lambda: update(1, 100), "n can be at most 15"),
        (lambda: update(1 + 1j, 100), "too large"),
        (lambda: scale(1, 0, 0, 1), "pix_max"),
        (lambda: mset(window=(1, 2)), "x_min, x_max"),
        (lambda: mset(0, 5), "width"),
        (lambda: mset(10**6, 10**6), "too large"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("bad", [float("nan"), complex(0, float("nan")), "1", None])
def test_what_is_not_a_number_is_refused(bad):
    for function in (mandelbrot.mult, mandelbrot.update, mandelbrot.in_mset):
        with pytest.raises(InputError, match="not a number"):
            function(bad, 3)
    with pytest.raises(InputError, match="not a number"):
        mandelbrot.mset(2, 2, window=(0, bad, 0, 1))
    with pytest.raises(InputError, match="window must be"):
        mandelbrot.mset(2, 2, window=bad)
