"""The Mandelbrot lesson's charts. Given a student's own `update` or `scale`, they draw with it."""

from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np

from cs42lib.common.charts import STYLE, chart, draw_lines
from cs42lib.mandelbrot.handout import WHOLE_SET, mset, scale, update
from cs42lib.mandelbrot.orbits import Counts

__all__ = [
    "show_counts",
    "show_growth",
    "show_ladder",
    "show_orbits",
    "show_pixels",
    "show_set",
    "show_square",
]

Update = Callable[[complex, int], complex]
PLANE = "real part of c", "imaginary part of c"


def show_square(z: complex) -> None:
    """z and its square as lines from 0, each with its distance and an arc for its angle."""
    title = "Squaring: the distance is squared, and the angle doubled"
    with chart(title, "real part", "imaginary part", size=(7, 3.2)) as axes:
        for power, name, marker in [(1, "z", "o"), (2, "z²", "s")]:
            point, angle = complex(z**power), power * (np.angle(z) % (2 * np.pi))
            label = f"{name} = {point:g}\ndistance {abs(point):.3g}, angle {np.degrees(angle):.0f}°"
            [line] = axes.plot([0, point.real], [0, point.imag], marker=marker, markevery=[1])
            line.set_label(label)
            arc = 0.25 * power * min(abs(z), abs(z**2)) * np.exp(np.linspace(0, 1j * angle))
            axes.plot(arc.real, arc.imag, ":", color=line.get_color())
        axes.axhline(0, color="gray", linewidth=0.8, zorder=0)
        axes.axis("equal")
        axes.grid(alpha=0.3)
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=1.2, reverse=True)


def show_orbits(cs: Sequence[complex], n: int, update: Update = update) -> None:
    """The path of z for each c, for n steps or until it is outside the circle of radius 2."""
    circle = 2 * np.exp(np.linspace(0, 2j * np.pi, 200))
    with plt.style.context(STYLE):
        _, panels = plt.subplots(1, len(cs), figsize=(7.5, 2.9), sharey=True, squeeze=False)
        for number, (axes, c) in enumerate(zip(panels.flat, cs, strict=True)):
            zs = np.array(_orbit(c, n, update, beyond=2))
            axes.plot(circle.real, circle.imag, "--", color="gray", linewidth=1)
            axes.plot(zs.real, zs.imag, ".-", color=f"C{number}", linewidth=0.6)
            axes.set(title=f"c = {c:g}", xlabel="real part", aspect="equal")
        panels[0, 0].set_ylabel("imaginary part")
        plt.show()


def show_growth(cs: Sequence[complex], n: int) -> None:
    """How far z is from 0 at each of n steps, for each c."""
    title = "For some c, z stays near 0. For others it flies off"
    with chart(title, "step", "abs(z)", size=(8, 3.2)) as axes:
        sizes = {f"c = {c:g}": [*map(abs, _orbit(c, n, update, beyond=3))] for c in cs}
        padded = {name: ys + [np.nan] * (n + 1 - len(ys)) for name, ys in sizes.items()}
        draw_lines(axes, range(n + 1), padded)
        axes.axhline(2, color="gray", linestyle="--")
        axes.set_ylim(0, 3)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _orbit(c: complex, n: int, update: Update, beyond: float) -> list[complex]:
    """z at steps 0 to n, or until it is this far from 0."""
    zs = [update(c, 0)]
    while len(zs) <= n and abs(zs[-1]) <= beyond:
        zs.append(update(c, len(zs)))
    return zs


def show_pixels(width: int, height: int, scale: Callable[..., float] = scale) -> None:
    """Where each pixel of a small picture lies in the plane, over the set in grey."""
    xs = [scale(col, width, *WHOLE_SET[:2]) for col in range(width)]
    ys = [scale(row, height, *WHOLE_SET[2:]) for row in range(height)]
    with chart(f"The c of each pixel, for {width} by {height}", *PLANE, size=(6, 4.1)) as axes:
        axes.imshow(mset(150, 100), "binary", origin="lower", extent=WHOLE_SET, vmax=5)
        axes.scatter(*np.meshgrid(xs, ys), s=16)
        for row, col in [(0, 0), (height // 2, width // 2), (height - 1, width - 1)]:
            axes.plot(xs[col], ys[row], "s", color="C1")
            place = {"xytext": (0, 6), "textcoords": "offset points", "ha": "center"}
            axes.annotate(f"[{row}][{col}]", (xs[col], ys[row]), **place)  # type: ignore[arg-type]
        axes.set(xlim=(-2.2, 1.1), ylim=(-1.1, 1.1))


def show_set(picture: Sequence[Sequence[bool]]) -> None:
    """A picture from `mset`, on the axes of the complex plane."""
    title = f"{sum(map(sum, picture)):,} pixels have not escaped"
    with chart(title, *PLANE, size=(6, 4.1)) as axes:
        axes.imshow(picture, "binary", origin="lower", extent=WHOLE_SET, interpolation="nearest")
        axes.images[0].set_clim(0, 1)


def show_ladder(seconds: Mapping[str, float]) -> None:
    """How many times as fast as the slowest each method is."""
    speeds = [max(seconds.values()) / taken for taken in seconds.values()]
    labels = [
        f"{x:,.0f}× ({s * 1000:,.1f} ms)" for x, s in zip(speeds, seconds.values(), strict=True)
    ]
    with chart("The same picture, four ways", "speed (log scale)", "", size=(7, 2.4)) as axes:
        axes.bar_label(axes.barh(list(seconds), speeds, log=True), labels, padding=4)
        axes.set_xlim(0.5, max(speeds) * 8)
        axes.xaxis.set_major_formatter("{x:,.0f}×")
        axes.xaxis.set_minor_formatter("")


def show_counts(pictures: Mapping[str, Counts]) -> None:
    """Named arrays of escape times, side by side and in the same colours."""
    low, high = np.percentile(list(pictures.values()), [1, 99])
    with plt.style.context(STYLE):
        figure, panels = plt.subplots(1, len(pictures), figsize=(8, 2.7), squeeze=False)
        for axes, (name, counts) in zip(panels.flat, pictures.items(), strict=True):
            image = axes.imshow(counts, cmap="magma", vmin=low, vmax=high, interpolation="nearest")
            axes.set(title=name, xticks=[], yticks=[])
        figure.colorbar(image, ax=panels, label="escape time", shrink=0.8)
        plt.show()
