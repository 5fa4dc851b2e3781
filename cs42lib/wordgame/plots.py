"""The word game lesson's charts."""

from collections.abc import Mapping, Sequence

from cs42lib.common.charts import chart, draw_lines
from cs42lib.common.errors import check_whole
from cs42lib.wordgame.game import PERSON_SECONDS
from cs42lib.wordgame.handout import get_word_score

__all__ = ["show_choices", "show_earnings", "show_losses", "show_timings"]


def show_earnings(words: Sequence[str]) -> None:
    """What each word earns, against the time taken to find it."""
    times = [0, 0.5, *range(1, 13)]
    lines = {
        word: [get_word_score(word) / max(seconds, PERSON_SECONDS) for seconds in times]
        for word in words
    }
    with chart(
        "Thinking is costly", "seconds to find the word", "earned: points ÷ seconds"
    ) as axes:
        draw_lines(axes, times, lines)


def show_choices(letters: str) -> None:
    """The recursion of sub_multisets, a row for each call. Repeats are in brackets."""
    n = check_whole("The number of letters to draw", len(letters), 1, 4)
    title = "Each choice is copied (dashed), and also gets a letter in front (solid)"
    with chart(title, "", "", size=(7.6, 1.2 + 0.6 * n)) as axes:
        row = [""]
        for depth in range(n + 1):
            for place, choice in enumerate(row):
                x, repeat = (place + 0.5) / len(row), choice in row[:place]
                if depth:
                    parent = (place // 2 + 0.5) / (len(row) // 2)
                    axes.plot([parent, x], [depth - 1, depth], "C0-" if place % 2 else "k--", lw=1)
                box = {"boxstyle": "round", "fc": "white" if repeat else "#f5deae", "ec": "grey"}
                label = f"({choice})" if repeat else choice or '""'
                axes.text(x, depth, label, ha="center", va="center", bbox=box)
            row = [new for old in row for new in (old, letters[(n - depth - 1) % n] + old)]
        calls = [f'sub_multisets("{letters[n - depth :]}")' for depth in range(n + 1)]
        axes.set(xlim=(0, 1), ylim=(n + 0.4, -0.4), xticks=[], frame_on=False)
        axes.set_yticks(range(n + 1), calls)
        axes.set_title(title, fontsize="medium")


def show_timings(what: str, sizes: Sequence[int], seconds: Mapping[str, Sequence[float]]) -> None:
    """Each player's time for one word, against the size of something."""
    with chart(f"Time to pick a word, by {what}", what, "seconds (log scale)", (7.6, 3.4)) as axes:
        draw_lines(axes, sizes, seconds)
        if max(sizes) > 50 * min(sizes):
            axes.set(xscale="log", xlabel=f"{what} (log scale)")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(lambda seconds, _: f"{seconds:f}".rstrip("0").rstrip("."))
        axes.minorticks_off()
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def show_losses(shares: Mapping[int, float]) -> None:
    """The share of hands in which greedy play loses, for each size of hand."""
    with chart("How often greedy play loses", "letters in the hand", "% of hands") as axes:
        bars = axes.bar(list(map(str, shares)), [100 * share for share in shares.values()])
        axes.bar_label(bars, fmt="{:.0f}%")
        axes.margins(y=0.1)
