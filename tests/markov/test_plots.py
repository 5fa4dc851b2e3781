"""Each chart draws the data that it says it does, the right way up."""

import pytest
from matplotlib.text import Annotation

from cs42lib.markov import Model, build_dictionary, plots
from cs42lib.markov.samples import EXAMPLES

SPAM = EXAMPLES["Spam"]


@pytest.fixture
def drawn(charts):
    """Draws a chart, and gives its axes."""
    return lambda show, *args: show(*args) or charts.gca()


def test_arrows_point_to_the_followers_and_a_walks_are_thick(drawn):
    axes = drawn(plots.show_chain, build_dictionary("a b c a b d", 2), ["c", "a", "b", "d"])
    keys = {t.get_position(): t.get_text() for t in axes.texts if not isinstance(t, Annotation)}
    arrows = [text for text in axes.texts if isinstance(text, Annotation)]
    thick = {(keys[a.xyann], keys[a.xy]): a.arrow_patch.get_linewidth() > 2 for a in arrows}
    assert thick == {
        ("a b", "b c"): False,
        ("b c", "c a"): False,
        ("c a", "a b"): True,
        ("a b", "b d"): True,
    }
    assert {a.arrowprops["arrowstyle"] for a in arrows} == {"-|>"}  # the head is at xy


def test_the_commonest_follower_has_the_longest_bar_at_the_top(drawn):
    axes = drawn(plots.show_followers, Model(SPAM), "I like")
    assert [label.get_text() for label in axes.get_yticklabels()] == ["spam", "chocolate."]
    assert [bar.get_width() for bar in axes.patches] == [2, 1]
    assert [label.get_text() for label in axes.texts] == ["67%", "33%"]
    assert (axes.xaxis_inverted(), axes.yaxis_inverted()) == (False, True)


def test_shares_are_percentages_against_k(drawn):
    axes = drawn(plots.show_shares, "Title", {"up": [0, 0.25, 1], "down": [1, 0.5, 0]})
    lines = {line.get_label(): dict(line.get_xydata()) for line in axes.lines}
    assert lines == {"up": {0: 0, 1: 25, 2: 100}, "down": {0: 100, 1: 50, 2: 0}}
    assert (axes.xaxis_inverted(), axes.yaxis_inverted()) == (False, False)
