"""Two ways to follow orbits that need no compiler: many at once in numpy, and one exactly.

Python's integers are as long as they need to be. To keep a fraction to 500 binary places, store
it times 2**500, and shift each product back by 500 places.
"""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from cs42lib.mandelbrot.view import PRECISE, View

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]
Counts = NDArray[np.int32]  # escape times, with 0 for "not gone yet"
Ends = NDArray[np.complex64]  # the z with which each pixel escaped, for smooth colour

SPARE_BITS = 96  # beyond those that tell one side of the view from the other


def step_together(z: Points, c: Points, max_iter: int) -> tuple[Counts, Ends]:
    """Step a whole row of z at once, each with its own c, dropping those that escape."""
    counts, ends = np.zeros(len(z), np.int32), np.zeros(len(z), np.complex64)
    live = np.arange(len(z))
    for step in range(1, max_iter + 1):
        z = z * z + c
        gone = abs(z) > 2
        if gone.any():
            counts[live[gone]], ends[live[gone]] = step, z[gone]
            live, z, c = live[~gone], z[~gone], c[~gone]
    return counts, ends


def exact_orbit(view: View) -> Iterator[tuple[float, float, float]]:
    """The centre's z at steps 0, 1, 2... as x, y and 4 − abs(z)², rounded only on the way out.

    It ends well outside the circle, at the first abs(z) > 3, or else never.

    >>> list(exact_orbit(View(1, 0, 1)))
    [(0.0, 0.0, 4.0), (1.0, 0.0, 3.0), (2.0, 0.0, 0.0), (5.0, 0.0, -21.0)]
    """
    bits = SPARE_BITS + max(0, -view.width.adjusted()) * 10 // 3
    one = 1 << bits
    cx, cy = (int(PRECISE.multiply(part, Decimal(one))) for part in (view.re, view.im))
    x = y = room = 0
    while room >= -5 * one:
        xx, yy = x * x >> bits, y * y >> bits
        room = 4 * one - xx - yy
        yield x / one, y / one, room / one
        x, y = xx - yy + cx, (x * y >> bits - 1) + cy
