"""The Markov lesson's charts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from cs42lib.common.charts import chart, draw_lines
from cs42lib.markov.engine.model import Model
from cs42lib.markov.handout import Dictionary
from cs42lib.markov.ui.graph import lay_out

__all__ = ["show_chain", "show_followers", "show_shares"]


def show_chain(dictionary: Dictionary, walked: Sequence[str] = ()) -> None:
    """A small dictionary as a graph. The steps of a walk, given as its words, are drawn thick."""
    steps, points = lay_out(dictionary)
    k = len(next(iter(points), ()))
    taken = set(pairwise(tuple(walked[i : i + k]) for i in range(len(walked) - k + 1)))
    title = "The thick arrows are the steps taken" if walked else "Each arrow is a possible step"
    places = {context: (point.real, -point.imag) for context, point in points.items()}
    arrow = {"arrowstyle": "-|>", "color": "C0", "connectionstyle": "arc3,rad=0.1", "shrinkB": 4}
    with chart(title, "", "", size=(6.4, 3.6)) as axes:
        axes.set(xlim=(-170, 170), ylim=(-130, 130))
        axes.set_axis_off()
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": "gray"}
        boxes = {
            context: axes.text(*place, " ".join(context), ha="center", va="center", bbox=box)
            for context, place in places.items()
        }
        for a, b in steps:
            ends = {"patchA": boxes[a], "patchB": boxes[b]}
            thick = {"color": "C1", "linewidth": 2.5} if (a, b) in taken else {}
            axes.annotate("", places[b], places[a], arrowprops=arrow | ends | thick)


def show_followers(model: Model, words: str) -> None:
    """The eight commonest words after these, with the chance of each."""
    followers = Counter(model.followers(words))
    top = dict(followers.most_common(8))
    with chart(f"What follows “{words}”", "times seen", "next word") as axes:
        bars = axes.barh(list(top), list(top.values()))
        axes.bar_label(bars, [f"{n / followers.total():.0%}" for n in top.values()], padding=4)
        axes.locator_params(axis="x", integer=True)
        axes.invert_yaxis()


def show_shares(title: str, lines: Mapping[str, Sequence[float]]) -> None:
    """Each line's shares, for k = 0, 1, 2 and so on."""
    percents = {name: [100 * share for share in shares] for name, shares in lines.items()}
    with chart(title, "k", "%") as axes:
        draw_lines(axes, range(max(map(len, lines.values()))), percents)
