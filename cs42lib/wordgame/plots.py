"""The word game lesson's charts."""

from collections.abc import Mapping, Sequence

from cs42lib.charts import chart, draw_lines
from cs42lib.wordgame.game import PERSON_SECONDS
from cs42lib.wordgame.handout import get_word_score

__all__ = ["show_earnings", "show_timings"]


def show_earnings(words: Sequence[str]) -> None:
    """What each word earns, against the time taken to find it."""
    times = [0, 0.5, *range(1, 13)]
    lines = {
        word: [get_word_score(word) / max(seconds, PERSON_SECONDS) for seconds in times]
        for word in words
    }
    with chart("Points melt as you think", "seconds to find the word", "points earned") as axes:
        draw_lines(axes, times, lines)


def show_timings(sizes: Sequence[int], seconds: Mapping[str, Sequence[float]]) -> None:
    """Each player's time for one word, against the size of the hand."""
    with chart("Time to pick a word", "letters in the hand", "seconds (log scale)") as axes:
        draw_lines(axes, sizes, seconds)
        axes.set(yscale="log", xticks=sizes)
        axes.yaxis.set_major_formatter("{x:g}")
