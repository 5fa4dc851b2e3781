"""Escape times in views too narrow for floats, by perturbation.

A float can't tell neighbouring pixels apart there, but it can hold the tiny difference between
them. So only the centre C is followed exactly, giving the *reference* orbit Z. For the pixel
C + dc, write z = Z + d. Then z² + c turns into a rule for d alone, and floats will do:

    d ← (2Z + d)·d + dc

All pixels use the same Z at the same time, so they dash and walk together, as in shallow.py.
While d is too small to change 2Z + d, the rule is linear, and a run of steps collapses into one
*leap*, d ← A·d + B·dc. If z comes much nearer to 0 than Z is, Z + d loses its digits. That pixel
is *rebased*: it waits for the next round, which starts again from Z = 0 with d = z. So is every
pixel that outlives the reference.
"""

from typing import Any

import numpy as np
from numba.np.unsafe import ndarray

from cs42lib.common.compiled import kernel
from cs42lib.mandelbrot.orbits import Counts, Ends, Floats

STEPS = 8  # in a dash
GROUP = 2048  # pixels in the table
LANES = 16  # the compiled loop takes this many pixels a pass, and any left over one by one
ROUNDING = 2.0**-53  # a float ignores anything this much smaller than itself
NEAR_ZERO = 2.0**-10  # rebase when abs(z)² is less than this share of abs(Z)²
DX, DY, CX, CY, TAKEN, PIXEL, STOPPED = range(7)  # the table's rows
ZX, ZY, HIGH, LOW = range(4)  # the reference's columns

fused = kernel(fastmath={"contract"})  # lets a * b + c be one instruction
as_tuple: Any = ndarray.to_fixed_tuple


def reference(orbit: Floats) -> Floats:
    """The rows of `exact_orbit`, with the range of abs(z)² − abs(Z)² in which a pixel may go on.

    Testing that difference keeps d's digits, which abs(Z + d) > 2 would round away.
    """
    low = (NEAR_ZERO - 1) * (orbit[:, ZX] ** 2 + orbit[:, ZY] ** 2)
    low[-1] = np.inf  # every pixel stops at the end
    return np.pad(np.column_stack([orbit, low]), [(0, STEPS), (0, 0)], mode="edge")


@fused
def trace(xs: Floats, ys: Floats, max_iter: int, counts: Counts, ends: Ends, ref: Floats) -> None:
    """For each dc = x + yi, fill in its escape time and the z with which it escaped."""
    table, waiting = np.zeros((7, GROUP + LANES)), np.zeros((7, GROUP + LANES))
    for first in range(0, len(xs), GROUP):
        live = min(GROUP, len(xs) - first)
        for i in range(live):
            table[DX, i] = table[DY, i] = table[TAKEN, i] = 0
            table[CX, i], table[CY, i], table[PIXEL, i] = xs[first + i], ys[first + i], first + i
        while live:
            live = _round(table, live, waiting, ref, max_iter, counts, ends)
            table, waiting = waiting, table


@fused
def _round(
    table: Floats, live: int, waiting: Floats, ref: Floats, limit: int, counts: Counts, ends: Ends
) -> int:
    """Go along the reference until each pixel is finished or waiting. Count those that wait."""
    m = waiters = 0
    while live:
        m = _leap(table, live, ref, m)
        anyone_stopped = _dash(table, live, ref[m : m + STEPS], limit)
        for i in range(live - 1 if anyone_stopped else -1, -1, -1):
            if not table[STOPPED, i]:
                continue
            x, y, escaped = _walk(table, i, ref, m)
            if escaped or table[TAKEN, i] >= limit:
                pixel = int(table[PIXEL, i])
                counts[pixel] = table[TAKEN, i] if escaped and table[TAKEN, i] <= limit else 0
                ends[pixel] = complex(x, y)
            else:
                _copy(table, i, waiting, waiters)
                waiting[DX, waiters], waiting[DY, waiters] = x, y
                waiters += 1
            live -= 1
            _copy(table, live, table, i)
        m += STEPS
    return waiters


@fused
def _copy(source: Floats, i: int, target: Floats, j: int) -> None:
    for row in range(STOPPED):
        target[row, j] = source[row, i]


@fused
def _dash(table: Floats, live: int, ref: Floats, limit: int) -> int:
    """Move each pixel STEPS steps on, unless it must stop on the way. Count those that must."""
    # The compiler knows that the loop can't change a tuple, so it can vectorise the loop.
    zx, zy = as_tuple(ref[:, ZX], STEPS), as_tuple(ref[:, ZY], STEPS)
    low, high = as_tuple(ref[:, LOW], STEPS), ref[STEPS - 1, HIGH]
    stopped = 0
    for i in range((live + LANES - 1) // LANES * LANES):
        dx, dy, cx, cy = table[DX, i], table[DY, i], table[CX, i], table[CY, i]
        goes, growth = table[TAKEN, i] <= limit, 0.0
        for m in range(STEPS):
            a, b = 2 * zx[m] + dx, 2 * zy[m] + dy
            growth = a * dx + b * dy
            goes &= growth >= low[m]
            dx, dy = a * dx + (cx - b * dy), a * dy + (b * dx + cy)
        goes &= growth <= high
        was = table[DX, i], table[DY, i]  # read first and stored last, as in shallow.py
        table[TAKEN, i] += STEPS if goes else 0
        table[STOPPED, i] = not goes
        table[DX, i], table[DY, i] = (dx, dy) if goes else was
        stopped += (i < live) & (not goes)
    return stopped


@fused
def _walk(table: Floats, i: int, ref: Floats, start: int) -> tuple[float, float, bool]:
    """Take one pixel to the very step at which it must stop. Return z, and whether it escaped."""
    dx, dy, m = table[DX, i], table[DY, i], start
    while True:
        a, b = 2 * ref[m, ZX] + dx, 2 * ref[m, ZY] + dy
        growth = a * dx + b * dy
        if m == start + STEPS or not ref[m, LOW] <= growth <= ref[m, HIGH]:
            table[TAKEN, i] += m - start
            return ref[m, ZX] + dx, ref[m, ZY] + dy, growth > ref[m, HIGH]
        dx, dy, m = a * dx + (table[CX, i] - b * dy), a * dy + (b * dx + table[CY, i]), m + 1


@fused
def _leap(table: Floats, live: int, ref: Floats, start: int) -> int:
    """Skip all the steps that are linear for every pixel. Return the new place in the reference."""
    if not _negligible(abs(table[DX, 0]) + abs(table[DY, 0]), ref, start):
        return start
    most_d = most_dc = 1e-305  # not 0, which would let A and B overflow
    for i in range(live):
        most_d = max(most_d, abs(table[DX, i]) + abs(table[DY, i]))
        most_dc = max(most_dc, abs(table[CX, i]) + abs(table[CY, i]))
    m, a, b = start, 1 + 0j, 0j
    while _negligible(_size(a) * most_d + _size(b) * most_dc, ref, m):
        slope = complex(2 * ref[m, ZX], 2 * ref[m, ZY])
        m, a, b = m + 1, slope * a, slope * b + 1
    for i in range(live):
        d = a * complex(table[DX, i], table[DY, i]) + b * complex(table[CX, i], table[CY, i])
        table[DX, i], table[DY, i] = d.real, d.imag
        table[TAKEN, i] += m - start
    return m


@fused
def _negligible(d: float, ref: Floats, m: int) -> bool:
    """Whether a difference this small neither changes 2Z + d nor lets a pixel escape."""
    lost = d < ROUNDING * _size(complex(ref[m, ZX], ref[m, ZY]))
    return bool(lost and 8 * d < ref[m, HIGH] and ref[m, LOW] < np.inf)


@fused
def _size(z: complex) -> float:
    """Roughly abs(z), without the squares that would be too small for a float."""
    return abs(z.real) + abs(z.imag)
