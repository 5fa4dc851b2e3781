"""The lab's functions as the library offers them: answers.py, with checks and any window."""

from collections.abc import Sized
from numbers import Number

from cs42lib.common.errors import InputError, check_whole, quoted
from cs42lib.mandelbrot import answers

Window = tuple[float, float, float, float]  # x_min, x_max, y_min, y_max

WHOLE_SET: Window = (-2.0, 1.0, -1.0, 1.0)
MAX_PIXELS = 64_000_000
TOO_LARGE = 10**4000  # Python won't print a number much longer than this


def mult(c: complex, n: int) -> complex:
    """c times n, by a loop of additions.

    >>> mult(6, 7), mult(1.5, 28)
    (42, 42.0)
    """
    check_numbers(c)
    return answers.mult(c, check_whole("n", n, 0))


def update(c: complex, n: int) -> complex:
    """z after n steps of z = z² + c, starting from 0.

    >>> update(1, 3), update(-1, 3), update(-1, 10)
    (5, -1, 0)
    """
    check_numbers(c)
    z: complex = 0
    for step in range(check_whole("n", n, 0)):
        z = z * z + c
        if not abs(z.real) + abs(z.imag) < TOO_LARGE:
            raise InputError(f"z grows too large to hold: for c = {c}, n can be at most {step}.")
    return z


def escape_time(c: complex, n: int) -> int:
    """The first step at which abs(z) > 2, or 0 if that doesn't happen within n steps.

    >>> escape_time(1, 25), escape_time(-1, 25)
    (3, 0)
    """
    check_numbers(c)
    return answers.escape_time(c, check_whole("n", n, 0))


def in_mset(c: complex, n: int) -> bool:
    """False as soon as abs(z) > 2 within n steps, else True.

    >>> in_mset(-1, 25), in_mset(1, 25)
    (True, False)
    """
    return escape_time(c, n) == 0


def scale(pix: float, pix_max: float, float_min: float, float_max: float) -> float:
    """The value that lies pix/pix_max of the way from float_min to float_max.

    >>> scale(100, 200, -2.0, 1.0)
    -0.5
    """
    check_numbers(pix, pix_max, float_min, float_max)
    if pix_max == 0:
        raise InputError("pix_max can't be 0: it is the number of pixels across.")
    return answers.scale(pix, pix_max, float_min, float_max)


def mset(
    width: int = 300, height: int = 200, n: int = 25, *, window: Window = WHOLE_SET
) -> list[list[bool]]:
    """The lab's picture, as picture[row][col]: True where the pixel's c is in the set.

    >>> mset(4, 2)
    [[False, False, False, False], [True, True, True, True]]
    """
    check_size(width, height)
    if not isinstance(window, Sized) or len(window) != 4:
        raise InputError(f"window must be (x_min, x_max, y_min, y_max), not {quoted(window)}.")
    x_min, x_max, y_min, y_max = window
    xs = [scale(col, width, x_min, x_max) for col in range(width)]
    ys = [scale(row, height, y_min, y_max) for row in range(height)]
    return [[in_mset(complex(x, y), n) for x in xs] for y in ys]


def check_size(width: int, height: int) -> None:
    """Raise InputError unless a picture can have this many pixels across and down."""
    pixels = check_whole("The picture's width", width, 1) * check_whole("Its height", height, 1)
    if pixels > MAX_PIXELS:
        raise InputError(f"{width}×{height} is too large: the limit is {MAX_PIXELS:,} pixels.")


def check_numbers(*values: object) -> None:
    """Raise InputError for anything but a number. NaN would never seem to escape."""
    for value in values:
        if not isinstance(value, Number) or value != value:  # only NaN differs from itself
            raise InputError(f"{quoted(value)} is not a number. Give one such as 2 or -0.5.")
