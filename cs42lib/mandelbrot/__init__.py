"""The Mandelbrot set: the lab's functions, an engine for pictures at any depth, and an explorer."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cs42lib.mandelbrot.engine.escape import escape_counts
from cs42lib.mandelbrot.engine.picture import render
from cs42lib.mandelbrot.handout import escape_time, in_mset, mset, mult, scale, update
from cs42lib.mandelbrot.view import View

if TYPE_CHECKING:
    from cs42lib.widgets.frame import App

__all__ = [
    "View",
    "app",
    "escape_counts",
    "escape_time",
    "in_mset",
    "mset",
    "mult",
    "render",
    "scale",
    "update",
]


def app(*, using: Sequence[Callable[..., object]] = ()) -> "App":
    """The explorer: click, drag and scroll your way down to a width of 1e-300.

    With `using=[in_mset]` or `using=[escape_time]`, your own function draws the picture.
    """
    from cs42lib.mandelbrot.ui.app import MandelbrotApp

    return MandelbrotApp(using)
