"""Each chart draws the data that it was given, the right way up."""

import pytest

from cs42lib import InputError
from cs42lib.mastermind import plots
from cs42lib.mastermind.handout import all_codes


@pytest.fixture
def drawn(charts):
    """The axes that a call draws."""

    def draw(show, *args, **named):
        show(*args, **named)
        assert not charts.gca().xaxis_inverted()
        return charts.gca()

    return draw


def texts(axes):
    return {text.get_position(): text.get_text() for text in axes.texts}


def labels(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def lines(axes):
    return [(line.get_xydata().tolist(), line.get_linestyle()) for line in axes.lines]


def test_codes(drawn):
    axes = drawn(plots.show_codes, [[0, 1], [2, 99]])
    assert texts(axes) == {(0, 0): "0", (0, 1): "1", (1, 0): "2", (1, 1): "99"}
    assert axes.yaxis_inverted()  # hole 0 is at the top


def test_pairing(drawn):
    axes = drawn(plots.show_pairing, (1, 2, 3), (1, 1, 2))
    assert [texts(axes)[hole, y] for y in (1, 0) for hole in range(3)] == list("123112")
    assert labels(axes.yaxis) == ["guess", "secret"] and not axes.yaxis_inverted()
    assert lines(axes) == [([[0, 1], [0, 0]], "-"), ([[1, 1], [2, 0]], "--")]
    assert axes.get_title("left") == "1 black and 1 white"


def test_piles(drawn):
    axes = drawn(plots.show_piles, all_codes(2, 2), (0, 1))
    assert labels(axes.xaxis) == ["0, 2", "1, 0", "2, 0"] and not axes.yaxis_inverted()
    assert texts(axes) == {(0, 0): "1 0", (1, 0): "0 0", (1, 1): "1 1", (2, 0): "0 1"}


def test_replies(drawn):
    axes = drawn(plots.show_replies, all_codes(2, 3), (0, 0), (0, 1))
    assert labels(axes.xaxis) == ["0, 0", "0, 1", "0, 2", "1, 0", "2, 0"]
    heights = {bars.get_label(): [bar.get_height() for bar in bars] for bars in axes.containers}
    assert heights == {"guess (0, 0)": [4, 0, 0, 4, 1], "guess (0, 1)": [1, 2, 1, 4, 1]}
    assert [round(bar.get_center()[0]) for bar in axes.patches] == [0, 1, 2, 3, 4] * 2
    assert not axes.yaxis_inverted()


def test_replies_need_a_guess():
    with pytest.raises(InputError, match="at least one guess"):
        plots.show_replies([(0, 0)])


def test_tournament(drawn):
    axes = drawn(plots.show_tournament, {"quick": [1, 3], "slow": [1, 1, 2]})
    assert labels(axes.yaxis) == ["slow (2.250)", "quick (1.750)"] and not axes.yaxis_inverted()
    bars = [(round(bar.get_center()[1]), bar.get_x(), bar.get_width()) for bar in axes.patches]
    assert bars == [(0, 0, 1), (0, 1, 1), (0, 2, 2), (1, 0, 1), (1, 1, 3)]
