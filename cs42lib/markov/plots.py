"""The Markov lesson's charts."""

from collections import Counter
from collections.abc import Mapping

from cs42lib.charts import chart
from cs42lib.markov.model import Model

__all__ = ["show_followers", "show_forced"]


def show_followers(model: Model, words: str, most: int = 8) -> None:
    """The commonest words after these, with the chance of each."""
    followers = Counter(model.followers(words))
    top = dict(followers.most_common(most))
    with chart(f"What follows “{words}”", "times seen", "next word") as axes:
        bars = axes.barh(list(top), list(top.values()))
        axes.bar_label(bars, [f"{n / followers.total():.0%}" for n in top.values()], padding=4)
        axes.locator_params(axis="x", integer=True)
        axes.invert_yaxis()


def show_forced(shares: Mapping[int, float]) -> None:
    """For each k, the share of steps at which only one word can follow."""
    with chart("The larger k is, the less there is to choose", "k", "steps forced (%)") as axes:
        bars = axes.bar(list(shares), [100 * share for share in shares.values()])
        axes.bar_label(bars, [f"{share:.0%}" for share in shares.values()], padding=2)
        axes.set_ylim(0, 110)
