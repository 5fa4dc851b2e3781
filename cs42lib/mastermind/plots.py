"""The Mastermind lesson's charts."""

from collections.abc import Mapping, Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes

from cs42lib.common.charts import chart
from cs42lib.common.errors import InputError, counted
from cs42lib.mastermind.game import pairing
from cs42lib.mastermind.handout import Code, pile_sizes, score
from cs42lib.mastermind.ui.board import PAINTS

__all__ = ["show_codes", "show_pairing", "show_piles", "show_replies", "show_tournament"]


def show_codes(codes: Sequence[Sequence[int]]) -> None:
    """A few codes side by side, each read downwards."""
    holes = max(map(len, codes), default=0)
    size = (1.2 + 0.5 * len(codes), 1 + 0.45 * holes)
    with chart(counted(len(codes), "secret"), "secret", "hole", size) as axes:
        for x, code in enumerate(codes):
            axes.axvspan(x - 0.42, x + 0.42, color="#eee")
            for hole, color in enumerate(code):
                _peg(axes, x, hole, color)
        axes.set(xlim=(-0.5, len(codes) - 0.5), ylim=(holes - 0.5, -0.5))
        axes.set(xticks=range(len(codes)), yticks=range(holes))


def show_pairing(secret: Sequence[int], guess: Sequence[int]) -> None:
    """The secret over the guess, with a line between each two pegs that earn a key peg."""
    with chart(str(score(secret, guess)), "hole", "", (1.8 + 0.8 * len(secret), 2.3)) as axes:
        for top, bottom in pairing(secret, guess):
            axes.plot([top, bottom], [1, 0], "k-" if top == bottom else "k--")
        for y, code in enumerate([guess, secret]):
            for hole, color in enumerate(code):
                _peg(axes, hole, y, color)
        axes.set(xlim=(-0.5, len(secret) - 0.5), ylim=(-0.4, 1.4), xticks=range(len(secret)))
        axes.set_yticks([0, 1], ["guess", "secret"])


def _peg(axes: Axes, x: int, y: int, color: int) -> None:
    """A peg, in the colour that it has on the board. A chart of pegs needs no frame."""
    fill, digit = dict(enumerate(PAINTS)).get(color, ("white", "black"))
    peg = {"boxstyle": "circle,pad=0.35", "facecolor": fill, "edgecolor": "#0004"}
    axes.text(x, y, str(color), ha="center", va="center", size=13, color=digit, bbox=peg)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def show_piles(codes: Sequence[Code], guess: Code) -> None:
    """Each code of a small board, in the pile of the reply that it would give."""
    replies = sorted(pile_sizes(codes, guess))
    title = f"The guess {guess} sorts {len(codes)} codes into {len(replies)} piles"
    with chart(title, "reply (black, white)", "") as axes:
        card = {"boxstyle": "round", "facecolor": "#dcebf7", "edgecolor": "#0072b2"}
        for x, reply in enumerate(replies):
            for y, code in enumerate(code for code in codes if score(code, guess) == reply):
                axes.text(x, y, " ".join(map(str, code)), ha="center", va="center", bbox=card)
        tallest = max(pile_sizes(codes, guess).values())
        axes.set(xlim=(-0.5, len(replies) - 0.5), ylim=(-0.7, tallest - 0.3), yticks=[])
        axes.set_xticks(range(len(replies)), [f"{black}, {white}" for black, white in replies])
        axes.spines["left"].set_visible(False)


def show_replies(codes: Sequence[Code], *guesses: Code) -> None:
    """How many of the codes would give each reply to each guess."""
    if not guesses:
        raise InputError("Give at least one guess, as in show_replies(codes, (0, 0, 1, 1)).")
    piles = [pile_sizes(codes, guess) for guess in guesses]
    replies, width = sorted({reply for sizes in piles for reply in sizes}), 0.86 / len(guesses)
    title = f"How a guess splits the {len(codes)} codes"
    with chart(title, "reply (black, white)", "codes", (8, 3.2)) as axes:
        for n, (guess, sizes) in enumerate(zip(guesses, piles, strict=True)):
            xs = [x + width * (n + 0.5) - 0.43 for x in range(len(replies))]
            heights = [sizes[reply] for reply in replies]
            bars = axes.bar(xs, heights, width, label=f"guess {guess}", hatch="///" * n)
            axes.bar_label(bars, padding=2, size=8)
        axes.set_xticks(range(len(replies)), [f"{black}, {white}" for black, white in replies])
        axes.margins(x=0.01, y=0.12)
        axes.legend()


def show_tournament(results: Mapping[str, Sequence[int]]) -> None:
    """A bar for each strategy, cut up by the number of guesses that its games took."""
    means = {
        name: sum(guesses * games for guesses, games in enumerate(wins, 1)) / sum(wins)
        for name, wins in results.items()
    }
    size = (8, 1.2 + 0.4 * len(results))
    with chart("Guesses needed, over every secret", "secrets", "strategy (mean)", size) as axes:
        for name in sorted(means, key=means.__getitem__, reverse=True):
            wins = results[name]
            shades = [colormaps["Blues"](min(turn / 7, 1.0)) for turn in range(len(wins))]
            starts = [sum(wins[:turn]) for turn in range(len(wins))]
            bars = axes.barh(f"{name} ({means[name]:.3f})", wins, left=starts, color=shades, ec="w")
            labels = [str(n) if games > sum(wins) / 50 else "" for n, games in enumerate(wins, 1)]
            for turn, label in enumerate(axes.bar_label(bars, labels, label_type="center")):
                label.set_color("white" if turn > 4 else "black")
        axes.margins(x=0)
