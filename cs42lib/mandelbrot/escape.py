"""Escape times for a whole picture at once.

The handout follows one pixel to its end, then starts on the next. Here numpy takes one step for
thousands of pixels together, so Python's loop runs once a step, not once a pixel and step. Pixels
that have escaped are dropped from the arrays. The set's two largest parts have simple formulas,
so their pixels, which would run to the limit, are never started.
"""

from collections.abc import Callable
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from cs42lib.errors import InputError, check_whole, quoted
from cs42lib.mandelbrot.handout import check_size
from cs42lib.mandelbrot.view import View

Size = tuple[int, int]  # width and height, in pixels
Counts = NDArray[np.int32]
Points = NDArray[np.complex128]

MIN_WIDTH = Decimal("1e-9")  # in narrower views, floats' rounding starts to change the counts
MAX_ITER = 1_000_000
BATCH = 2**15  # pixels stepped together: few enough to stay in the processor's cache


class Cancelled(Exception):
    """The picture is no longer wanted."""


def escape_counts(
    view: View, size: Size, max_iter: int, *, cancelled: Callable[[], bool] = lambda: False
) -> Counts:
    """For each pixel, the first n with abs(zₙ) > 2, or 0 if there is none up to max_iter.

    Row 0 is on top. Raises Cancelled as soon as `cancelled()` is true.

    >>> escape_counts(View(-0.5, 0, 3), (6, 2), 25).tolist()
    [[4, 9, 13, 0, 0, 3], [4, 9, 13, 0, 0, 3]]
    """
    _check(view, size, max_iter)
    width, height = size
    counts = np.empty(width * height, dtype=np.int32)
    for first in range(0, counts.size, BATCH):
        pixels = np.arange(first, min(first + BATCH, counts.size))
        counts[pixels] = _escape_times(_points(view, size, pixels), max_iter, cancelled)
    return counts.reshape(height, width)


def _check(view: View, size: Size, max_iter: int) -> None:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise InputError(f"size must be a pair such as (300, 200), not {quoted(size)}.")
    check_size(*size)
    check_whole("max_iter", max_iter, 1, MAX_ITER)
    if not isinstance(view, View):
        raise InputError(f"view must be a View(re, im, width), not {quoted(view)}.")
    if view.width < MIN_WIDTH:
        raise InputError(f"A width of {view.width:g} is too deep: the limit is {MIN_WIDTH:g}.")


def _points(view: View, size: Size, pixels: NDArray[np.int_]) -> Points:
    """The c at the middle of each of these pixels, which are numbered row by row."""
    width, height = size
    rows, cols = np.divmod(pixels, width)
    pitch = float(view.width) / width
    x = float(view.re) + (cols + 0.5 - width / 2) * pitch
    y = float(view.im) - (rows + 0.5 - height / 2) * pitch
    return np.asarray(x + 1j * y)


def _surely_inside(c: Points) -> NDArray[np.bool_]:
    """Whether each c is in the big heart shape or in the disc to its left."""
    return np.asarray((abs(1 - np.sqrt(1 - 4 * c)) < 1) | (abs(c + 1) < 0.25))


def _escape_times(c: Points, max_iter: int, cancelled: Callable[[], bool]) -> Counts:
    counts = np.zeros(c.size, dtype=np.int32)
    live = np.flatnonzero(~_surely_inside(c))
    c = c[live]
    z = np.zeros_like(c)
    for step in range(1, max_iter + 1):
        if cancelled():
            raise Cancelled
        if live.size == 0:
            break
        z *= z
        z += c
        escaped = z.real**2 + z.imag**2 > 4
        if escaped.any():
            counts[live[escaped]] = step
            staying = ~escaped
            live, z, c = live[staying], z[staying], c[staying]
    return counts
