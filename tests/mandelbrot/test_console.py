import numpy as np
import pytest
from PIL import Image

from cs42lib.cli import main
from cs42lib.mandelbrot import View, escape_counts, render


def pixels(name):
    with Image.open(name, formats=["PNG"]) as picture:
        return np.asarray(picture)


def test_the_default_picture_never_replaces_an_earlier_one():
    main(["mandelbrot"])
    main(["mandelbrot", "--size", "30x20"])
    assert pixels("mandelbrot.png").shape == (200, 300, 3)
    assert pixels("mandelbrot-2.png").shape == (20, 30, 3)


def test_any_window():
    window = ["--re", "-7.5e-1", "--im", "-.1", "--width", "1e-2", "--size", "40x50"]
    assert main(["mandelbrot", *window, "--max-iter", "300", "-o", "a b.png"]) == 0
    expected = render(View(-0.75, -0.1, 0.01), (40, 50), max_iter=300)
    assert np.array_equal(pixels("a b.png"), np.asarray(expected))


def test_plain_is_black_on_white():
    main(["mandelbrot", "--plain", "--max-iter", "25"])
    counts = escape_counts(View(-0.5, 0, 3), (300, 200), 25)
    assert np.array_equal(pixels("mandelbrot.png")[..., 0], np.where(counts == 0, 0, 255))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "big"], "900x600"),
        (["--width", "0"], "more than 0"),
        (["-o", "essay.txt"], "must end in .png"),
        (["-o", "nowhere/a.png"], "no folder"),
        (["-o", "a" * 300 + "/a.png"], "no folder"),
        (["-o", "~nobody-here/a.png"], "folder"),
    ],
)
def test_bad_input(options, cause, capsys, tmp_path):
    assert main(["mandelbrot", *options]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
