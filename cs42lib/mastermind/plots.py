"""The Mastermind lesson's charts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cs42lib.charts import chart
from cs42lib.mastermind.handout import Code, matching_holes, score

__all__ = ["show_pairing", "show_replies"]


def show_pairing(secret: Sequence[int], guess: Sequence[int]) -> None:
    """The secret over the guess, with a line between each two pegs that earn a key peg."""
    size = (1.8 + 0.8 * len(secret), 2.3)
    with chart(str(score(secret, guess)), "hole", "", size) as axes:
        for top, bottom in _pairs(secret, guess):
            axes.plot([top, bottom], [1, 0], "k-" if top == bottom else "k--")
        peg = {"boxstyle": "circle,pad=0.4", "facecolor": "#dcebf7", "edgecolor": "#0072b2"}
        for y, code in enumerate([guess, secret]):
            for hole, color in enumerate(code):
                axes.text(hole, y, str(color), ha="center", va="center", size=14, bbox=peg)
        axes.set(xlim=(-0.5, len(secret) - 0.5), ylim=(-0.4, 1.4), xticks=range(len(secret)))
        axes.set_yticks([0, 1], ["guess", "secret"])
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)


def _pairs(secret: Sequence[int], guess: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Holes of the secret and of the guess whose pegs pair up: the black pairs, then the white."""
    black = matching_holes(secret, guess)
    yield from zip(black, black, strict=True)
    others = [hole for hole in range(len(secret)) if hole not in black]
    for color in sorted(set(guess)):
        tops, bottoms = ([h for h in others if code[h] == color] for code in (secret, guess))
        yield from zip(tops, bottoms, strict=False)


def show_replies(codes: Iterable[Code], guess: Code) -> None:
    """How many of the codes would give each reply to the guess."""
    parts = dict(sorted(Counter(score(code, guess) for code in codes).items()))
    title = f"How the guess {guess} splits the codes"
    with chart(title, "reply (black, white)", "codes") as axes:
        bars = axes.bar([f"{black}, {white}" for black, white in parts], list(parts.values()))
        axes.bar_label(bars, padding=2)
        axes.margins(y=0.12)
