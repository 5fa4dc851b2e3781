"""The Mandelbrot lesson's charts."""

from collections.abc import Sequence

from cs42lib.charts import chart, draw_lines
from cs42lib.mandelbrot.handout import WHOLE_SET, Window, escape_time, update

__all__ = ["show_growth", "show_set"]


def show_growth(cs: Sequence[complex], n: int) -> None:
    """How far z is from 0 at each of n steps, for each c."""
    title = "For some c, z stays near 0. For others it flies off"
    with chart(title, "step", "abs(z)", size=(8, 3.2)) as axes:
        draw_lines(axes, range(n + 1), {f"c = {c:g}": _sizes(c, n) for c in cs})
        axes.axhline(2, color="gray", linestyle="--")
        axes.set_ylim(0, 3)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _sizes(c: complex, n: int) -> list[float]:
    """abs(z) at each step, left blank once it is off the chart."""
    escape = escape_time(c, n)
    last = escape + 1 if escape else n
    return [abs(update(c, step)) if step <= last else float("nan") for step in range(n + 1)]


def show_set(picture: Sequence[Sequence[bool]], window: Window = WHOLE_SET) -> None:
    """A picture from `mset`, on the axes of the complex plane."""
    title = f"{sum(map(sum, picture)):,} pixels have not escaped"
    with chart(title, "real part of c", "imaginary part of c", size=(6, 4.1)) as axes:
        axes.imshow(picture, cmap="binary", vmin=0, vmax=1, origin="lower", extent=window)
