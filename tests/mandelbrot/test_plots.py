"""Each chart, by the data that it draws and the way that its axes run."""

import numpy as np
import pytest

from cs42lib.mandelbrot import plots


@pytest.fixture
def drawn(charts):

    def drawn(show, *arguments):
        show(*arguments)
        return charts.gcf().axes

    return drawn


def rises(axes):
    return not axes.xaxis_inverted() and not axes.yaxis_inverted()


@pytest.mark.parametrize(
    ("z", "square", "facts"),
    [
        (1 + 1j, [0, 2], ["distance 1.41, angle 45°", "distance 2, angle 90°"]),
        (-3, [9, 0], ["distance 3, angle 180°", "distance 9, angle 360°"]),
        (0, [0, 0], ["distance 0, angle 0°"] * 2),
    ],
)
def test_a_square(drawn, z, square, facts):
    (axes,) = drawn(plots.show_square, z)
    lines, labels = axes.get_legend_handles_labels()
    assert [line.get_xydata()[-1].tolist() for line in lines] == [[z.real, z.imag], square]
    assert [label.splitlines()[1] for label in labels] == facts
    assert (axes.get_aspect(), rises(axes)) == (1, True)


def test_orbits(drawn):
    trapped, gone = drawn(plots.show_orbits, [1j, 1], 4)
    assert trapped.lines[1].get_xydata().tolist() == [[0, 0], [0, 1], [-1, 1], [0, -1], [-1, 1]]
    assert gone.lines[1].get_xdata().tolist() == [0, 1, 2, 5]
    assert np.allclose(np.hypot(*gone.lines[0].get_data()), 2)
    assert (trapped.get_title("left"), rises(trapped), rises(gone)) == ("c = 0+1j", True, True)


def test_orbits_by_the_students_own_update(drawn):
    (axes,) = drawn(plots.show_orbits, [0.5], 2, lambda c, n: -c * n)
    assert axes.lines[1].get_xdata().tolist() == [0, -0.5, -1]


def test_growth(drawn):
    (axes,) = drawn(plots.show_growth, [-1, 1], 4)
    trapped, gone, limit = axes.lines
    assert trapped.get_xydata().tolist() == [[0, 0], [1, 1], [2, 0], [3, 1], [4, 0]]
    assert np.array_equal(gone.get_ydata(), [0, 1, 2, 5, np.nan], equal_nan=True)
    assert (gone.get_label(), list(limit.get_ydata()), rises(axes)) == ("c = 1", [2, 2], True)


def test_pixels_by_the_students_own_scale(drawn):
    (axes,) = drawn(plots.show_pixels, 3, 2, lambda pix, most, low, high: low + pix / 2)
    points = [[x, y] for y in (-1, -0.5) for x in (-2, -1.5, -1)]
    assert axes.collections[0].get_offsets().tolist() == points
    labels = {text.get_text(): text.xy for text in axes.texts}
    assert labels == {"[0][0]": (-2, -1), "[1][1]": (-1.5, -0.5), "[1][2]": (-1, -0.5)}
    assert rises(axes)


def test_the_set_is_black_with_row_0_at_the_bottom(drawn):
    (axes,) = drawn(plots.show_set, [[True, False], [False, False]])
    axes.figure.canvas.draw()
    screen = np.asarray(axes.figure.canvas.buffer_rgba())[::-1, :, 0]
    places = axes.transData.transform([(-1.25, -0.5), (0.25, -0.5), (-1.25, 0.5)]).astype(int)
    assert [screen[y, x] for x, y in places] == [0, 255, 255]
    assert axes.get_title("left").startswith("1 ")
    assert rises(axes)


def test_the_fastest_rung_has_the_longest_bar(drawn):
    (axes,) = drawn(plots.show_ladder, {"slow": 2.0, "fast": 0.01})
    names = [label.get_text() for label in axes.get_yticklabels()]
    assert (names, [bar.get_width() for bar in axes.patches]) == (["slow", "fast"], [1, 200])
    assert [text.get_text() for text in axes.texts] == ["1× (2,000.0 ms)", "200× (10.0 ms)"]
    assert rises(axes)


def test_counts_have_row_0_on_top_and_share_their_colours(drawn):
    pictures = {"one": np.array([[1, 2], [3, 4]]), "two": np.array([[5, 6], [7, 9]])}
    *panels, _ = drawn(plots.show_counts, pictures)
    shown = {axes.get_title("left"): axes.images[0].get_array().tolist() for axes in panels}
    assert shown == {name: counts.tolist() for name, counts in pictures.items()}
    assert panels[0].images[0].get_clim() == panels[1].images[0].get_clim()
    assert all(axes.yaxis_inverted() and not axes.xaxis_inverted() for axes in panels)
    assert sum(panels[1].images[0].to_rgba(9)) > sum(panels[1].images[0].to_rgba(1))
