"""The explorer: sliders for zoom, centre and iterations, under a live picture."""

import math
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

import ipywidgets as widgets

from cs42lib.mandelbrot.escape import Cancelled, escape_counts
from cs42lib.mandelbrot.picture import colorize, png_bytes, save_png
from cs42lib.mandelbrot.view import HOME, View
from cs42lib.widgets.frame import App, html, row
from cs42lib.widgets.latest import Latest
from cs42lib.widgets.picture import Picture

SIZE = (720, 480)
MAX_ZOOM = int(math.log2(HOME.width / MIN_WIDTH))  # each step of zoom halves the width
PAN_STEPS = 100  # to the width of the picture
PLACES = {  # centre, zoom and iterations
    "The whole set": ("-0.5", "0", 0, 100),
    "Seahorse valley": ("-0.743643887", "0.131825904", 9, 500),
    "Elephant valley": ("0.2855", "0.0115", 8, 500),
    "A smaller copy": ("-1.765", "0", 5, 300),
    "A spiral": ("-0.775683768009", "0.136467368295", 14, 1000),
}


class MandelbrotApp(App):
    """The centre sliders move from an anchor, in steps that suit the zoom.

    Zooming makes the present centre the new anchor, so they stay useful at any depth.
    """

    def __init__(self) -> None:
        super().__init__("The Mandelbrot set", "mandelbrot.css")
        self.zoom = widgets.IntSlider(0, -1, MAX_ZOOM, description="Zoom")
        self.iterations = widgets.IntSlider(100, 5, 3000, 5, description="Iterations")
        self.across, self.up = (
            widgets.IntSlider(0, -PAN_STEPS, PAN_STEPS, description=label, readout=False)
            for label in ("Centre ← →", "Centre ↓ ↑")
        )
        self.place = widgets.Dropdown(options=list(PLACES), description="Go to")
        self.picture = Picture().add_class("cs42-picture")
        self.where = html("cs42-note").add_class("cs42-where")
        self.anchor = HOME
        self.shown: tuple[View, int] | None = None
        self.painter = Latest()
        self.watch(self.rezoom, self.zoom)
        self.watch(self.wander, self.across, self.up)
        self.watch(lambda: None, self.iterations)
        self.watch(self.travel, self.place)
        self.lay_out(
            row(self.place, self.button("Save PNG", self.save).add_class("cs42-push")),
            self.picture,
            self.where,
            row(self.zoom, self.iterations, self.across, self.up, css_class="cs42-sliders"),
            self.message,
        )
        self.painter.wait()

    def __repr__(self) -> str:
        return f"<Mandelbrot explorer at {self.view}, {self.iterations.value} iterations>"

    @property
    def view(self) -> View:
        """Where the sliders point."""
        re, im, width = self.anchor.re, self.anchor.im, self.anchor.width
        if self.across.value or self.up.value:
            re += self.across.value * width / PAN_STEPS
            im += self.up.value * width / PAN_STEPS
        return View(re, im, width)

    def rezoom(self) -> None:
        """Keep the centre, and take the width from the zoom slider."""
        if self.anchor.width != width_at(self.zoom.value):
            self.anchor = View(self.view.re, self.view.im, width_at(self.zoom.value))
            self.across.value = self.up.value = 0
            self.place.value = None

    def wander(self) -> None:
        """Once we move, the place can be chosen again."""
        if self.across.value or self.up.value:
            self.place.value = None

    def travel(self) -> None:
        """Go to the place that was chosen."""
        if self.place.value is not None:
            re, im, zoom, iterations = PLACES[self.place.value]
            self.anchor = View(re, im, width_at(zoom))
            self.across.value = self.up.value = 0
            self.zoom.value, self.iterations.value = zoom, iterations

    def save(self) -> None:
        """Save the picture beside the notebook, under a new name."""
        self.painter.wait()
        self.say(f"Saved as {save_png(self.picture.png)}, beside this notebook.", "good")

    def redraw(self) -> None:
        view, max_iter = self.view, self.iterations.value
        if self.shown != (view, max_iter):
            self.shown = (view, max_iter)
            self.where.value = f"{describe(view)} · drawing…"
            self.painter.request(lambda cancelled: self.paint(view, max_iter, cancelled))

    def paint(self, view: View, max_iter: int, cancelled: Callable[[], bool]) -> None:
        """Compute and show one frame, unless a newer one is wanted first."""
        with self.reporting(), suppress(Cancelled):
            counts = escape_counts(view, SIZE, max_iter, cancelled=cancelled)
            self.picture.png = png_bytes(colorize(counts))
            self.picture.alt = f"The Mandelbrot set. {describe(view)}"
            self.where.value = f"{describe(view)} · {(counts == 0).mean():.1%} black"
            if not counts.any():
                self.say("Nothing here has escaped. Try more iterations, or move to an edge.")


def width_at(zoom: int) -> Decimal:
    """The picture's width at a step of the zoom slider."""
    return HOME.width / Decimal(2) ** zoom


def describe(view: View) -> str:
    """A view in words, to about the nearest pixel.

    >>> describe(HOME)
    'Centre -0.500 + 0.000i · width 3'
    """
    digits = 3 - view.width.adjusted()
    centre = f"{view.re:.{digits}f} {'-' if view.im < 0 else '+'} {abs(view.im):.{digits}f}i"
    return f"Centre {centre} · width {float(view.width):.3g}"
