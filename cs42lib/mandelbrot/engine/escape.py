"""Escape times for a whole picture.

The picture is cut into tiles, which threads take in turn. A `Tracer` follows a tile's pixels, in
plain floats (shallow.py) or, once floats are too coarse, by perturbation (deep.py). A view that
is centred on the real axis has the same top and bottom, so only its top is computed.
"""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cs42lib.common.cpus import cpu_count
from cs42lib.common.errors import InputError, check_whole, quoted
from cs42lib.mandelbrot.handout import check_size
from cs42lib.mandelbrot.orbits import Counts, Ends, Floats, exact_orbit, step_together
from cs42lib.mandelbrot.view import HOME, View

Size = tuple[int, int]  # width and height, in pixels
Tile = NDArray[Any]
Progress = Callable[[float], object]  # is told the share that is done, and may raise to stop

MAX_ITER = 1_000_000
# A float's rounding moves c by about 1e-16: here, a ten-millionth of the gap between pixels.
FINEST_FLOAT_PITCH = 1e-9
TILE_POINTS = 2**15
TILE_STEPS = 2**29  # at most, so that progress is told several times a second
FEW_TILES = 40
STEP_POINTS = 0.5  # for progress, an exact step of the centre counts as this many deep points


def escape_counts(view: View, size: Size, max_iter: int) -> Counts:
    """For each pixel, the first n with abs(zₙ) > 2, or 0 if there is none up to max_iter.

    Row 0 is on top.

    >>> escape_counts(View(-0.5, 0, 3), (6, 2), 25).tolist()
    [[4, 9, 13, 0, 0, 3], [4, 9, 13, 0, 0, 3]]
    """
    check_picture(view, size, max_iter)
    tracer, counts = Tracer(view, max_iter), np.empty((size[1], size[0]), np.int32)

    def put(tile: Tile, left: int, top: int) -> None:
        counts[top : top + tile.shape[0], left : left + tile.shape[1]] = tile

    tracer.cover(size, lambda counts, *_: counts, put)
    return counts


def check_picture(view: View, size: Size, max_iter: int | None) -> None:
    """Raise InputError unless this picture can be drawn."""
    if not isinstance(view, View):
        raise InputError(f"view must be a View(re, im, width), not {quoted(view)}.")
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise InputError(f"size must be a pair such as (300, 200), not {quoted(size)}.")
    check_size(*size)
    if max_iter is not None:
        check_whole("max_iter", max_iter, 1, MAX_ITER)


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache."""
    for view in (HOME, View(0, 1, "1e-20")):
        escape_counts(view, (1, 1), 1)


class Tracer:
    """Follows the pixels of one view, at any size. Unless `compiled`, it uses only numpy."""

    def __init__(
        self, view: View, max_iter: int, progress: Progress | None = None, compiled: bool = True
    ) -> None:
        self.view, self.max_iter = view, check_whole("max_iter", max_iter, 1, MAX_ITER)
        self.progress, self.compiled = progress or (lambda _: None), compiled
        self.centre = complex(float(view.re), float(view.im))
        self.reference: Floats = np.empty(0)  # until it is needed
        self._done, self._planned, self._lock = 0.0, 0.0, threading.Lock()

    def plan(self, size: Size, samples: int = 1, others: int = 0) -> None:
        """Make progress a share of this picture, with so many other points."""
        self._planned = size[0] * size[1] * samples**2 + others
        if self._needs_reference(size[0] * samples):
            self._planned += STEP_POINTS * (self.max_iter + 1)

    def _advance(self, points: float) -> None:
        with self._lock:  # so that the shares arrive in order
            self._done += points
            self.progress(min(1, round(self._done / self._planned, 9)) if self._planned else 0)

    def _needs_reference(self, across: int) -> bool:
        return float(self.view.width) / across < FINEST_FLOAT_PITCH

    def cover(
        self,
        size: Size,
        finish: Callable[[Counts, Ends, Floats, Floats], Tile],
        put: Callable[[Tile, int, int], object],
        samples: int = 1,
    ) -> None:
        """Trace each tile at samples × samples points a pixel, `finish` it, and `put` it."""
        width, height = map(int, size)
        pitch = float(self.view.width) / width
        perturb = self._needs_reference(width * samples)
        if perturb and not self.reference.size:
            self.reference = self._follow_centre()
        mirrored = self.view.im == 0
        rows = (height + 1) // 2 if mirrored else height
        pixels = min(TILE_POINTS, TILE_STEPS // self.max_iter) // samples**2
        across = min(width, pixels, 1024)
        down = pixels // across
        lefts, tops = range(0, width, across), range(0, rows, down)
        tiles = len(lefts) * len(tops)
        # Slow tiles lie together, so stride over the picture to make progress even. A quick
        # frame goes in order, or its one slow tile might come last and keep a thread waiting.
        first = tiles * 5 // 8 if tiles > FEW_TILES else 1
        stride = next(n for n in count(first) if math.gcd(n, tiles) == 1)

        def do_tile(turn: int) -> None:
            number = turn * stride % tiles
            top, left = tops[number // len(lefts)], lefts[number % len(lefts)]
            xs = middles(left, min(left + across, width), width, samples) * pitch
            ys = middles(top, min(top + down, rows), height, samples) * -pitch
            counts, ends = self._trace(xs, ys, perturb)
            tile = finish(counts, ends, self.centre.real + xs, self.centre.imag + ys)
            put(tile, left, top)
            above_axis = tile[: height // 2 - top]  # a row on the axis has no twin
            if mirrored and len(above_axis):
                put(above_axis[::-1], left, height - top - len(above_axis))
            self._advance(width * height * samples**2 / tiles)

        self._advance(0)
        _in_parallel(do_tile, tiles)

    def _trace(self, xs: Floats, ys: Floats, perturb: bool) -> tuple[Counts, Ends]:
        """Follow a grid of points, given its columns' and rows' offsets from the centre."""
        grid = np.empty((2, len(ys), len(xs)))
        re, im = (0, 0) if perturb else (self.centre.real, self.centre.imag)
        grid[0], grid[1] = re + xs, im + ys[:, None]
        x, y = grid.reshape(2, -1)
        counts, ends = np.empty(len(x), np.int32), np.empty(len(x), np.complex64)
        if perturb:
            from cs42lib.mandelbrot.engine import deep

            deep.trace(x, y, self.max_iter, counts, ends, self.reference)
        elif self.compiled:
            from cs42lib.mandelbrot.engine import shallow

            shallow.trace(x, y, self.max_iter, counts, ends)
        else:
            counts, ends = step_together(np.zeros(len(x), complex), x + 1j * y, self.max_iter)
        return counts.reshape(grid[0].shape), ends.reshape(grid[0].shape)

    def _follow_centre(self) -> Floats:
        """The reference orbit, which pictures of every size share."""
        from cs42lib.mandelbrot.engine import deep

        orbit, pieces = islice(exact_orbit(self.view), self.max_iter + 1), []
        while piece := list(islice(orbit, 2000)):
            self._advance(STEP_POINTS * len(piece))
            pieces.append(np.array(piece))
        self._advance(STEP_POINTS * (self.max_iter + 1 - sum(map(len, pieces))))  # if it escaped
        return deep.reference(np.concatenate(pieces))


def middles(first: int, end: int, pixels: int, samples: int = 1) -> Floats:
    """How far each sample of these pixels is from the middle of the picture, in pixels."""
    return (np.arange(first * samples, end * samples, dtype=float) + 0.5) / samples - pixels / 2


def _in_parallel(do: Callable[[int], None], jobs: int) -> None:
    """Do jobs 0, 1, 2... on every CPU. If one raises, no more are started."""
    numbers = iter(range(jobs))

    def work() -> None:
        try:
            for number in numbers:
                do(number)
        finally:
            deque(numbers, maxlen=0)  # leaves none for the other threads

    threads = min(cpu_count(), jobs)
    with ThreadPoolExecutor(threads) as pool:
        helpers = [pool.submit(work) for _ in range(threads - 1)]
        work()
    for helper in helpers:
        helper.result()
