"""Reading the numbers in a program's output, whatever its wording."""

import re
from collections.abc import Iterable

NUMBER = re.compile(r"((?<!\S)-)?(?<![\d_])\d+(?:\.(?P<decimals>\d+))?(?:e[-+]\d+)?")
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d\b)")
MILLISECONDS = re.compile(r"(\d+(?:\.\d+)?) ?(?:ms\b|msec|millisec)")


def numbers_in(text: str) -> list[tuple[float, int]]:
    """Each number in the text, with its count of decimal places. Milliseconds become seconds.

    >>> numbers_in("Left...5,50, took 250 ms, total -3")
    [(5.5, 2), (0.25, 3), (-3.0, 0)]
    """
    text = DECIMAL_COMMA.sub(".", text)
    text = MILLISECONDS.sub(lambda found: f"{float(found[1]) / 1000:.3f} s", text)
    return [(float(found[0]), len(found["decimals"] or "")) for found in NUMBER.finditer(text)]


def shows(text: str, values: Iterable[float], min_places: int = 1) -> bool:
    """Is one of the values in the text, rounded or cut off at `min_places` or more places?"""
    return any(
        abs(number - value) < max(0.999 * 10**-places, 0.011)
        for value in values
        for number, places in numbers_in(text)
        if places >= min_places
    )


def shows_points(text: str, values: Iterable[float]) -> bool:
    """Is one of the values in the text to two places? `round(x, 2)` may leave only one."""
    numbers = [number for number, places in numbers_in(text) if places in (1, 2)]
    return any(abs(number - value) < 0.011 for value in values for number in numbers)
