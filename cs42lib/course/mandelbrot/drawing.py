"""Find the picture that a student's function made, in whatever form, and see if it is the set."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from cs42lib.mandelbrot.answers import escape_time
from cs42lib.running.clock import ScriptedClock
from cs42lib.running.run import Run

Pixels = Sequence[Sequence[object]]  # rows of colours, of any kind

MAX_STEPS = 25_000_000  # enough for 600 × 400 pixels
SUFFIXES = (".png", ".bmp", ".gif", ".jpg", ".jpeg", ".ppm")
MIN_ROWS, MIN_COLUMNS = 8, 12  # of a picture
SAMPLES = 40  # the pixels to look at in each direction


class Drawing(Run):
    """What a task returned, saved, plotted and printed."""

    def __init__(self, task: Callable[[], object]) -> None:
        for path in self._files():
            os.utime(path, (0, 0))  # a file that the task saves will have a later time
        figures = set(self._figures())
        super().__init__(MAX_STEPS)
        with ScriptedClock().running({}, False):
            self.execute(task)
        self.text = self.printed[0]
        self.images: list[Image.Image] = []
        self.grids: list[Pixels] = []
        with suppress(Exception):
            if isinstance(self.got, Image.Image):
                self.images.append(self.got.convert("RGB"))
            else:
                rows = getattr(self.got, "image_data", self.got)
                rows = rows.splitlines() if isinstance(rows, str) else rows
                self.grids.append([[str(pixel) for pixel in row] for row in rows])
        for path in self._files():
            with suppress(Exception), Image.open(path) as image:
                if path.stat().st_mtime != 0:
                    self.images.append(image.convert("RGB"))
        for number in set(self._figures()) - figures:
            self._take_figure(sys.modules["matplotlib.pyplot"], number)

    def shows_the_set(self) -> bool:
        """Is any of its pictures the whole set?"""
        grids = [*map(pixels_of, self.images), *self.grids, text_pixels(self.text)]
        grids += [grid[::-1] for grid in grids]  # row 0 may be at either end
        return any(map(is_the_set, grids))

    @property
    def values(self) -> set[object]:
        """The different pixels of the rows that it returned or plotted, as text."""
        return {pixel for grid in self.grids for row in grid for pixel in row}

    def has_printed_a_picture(self) -> bool:
        return self.text.count("\n") >= MIN_ROWS

    def is_more_than_truth_values(self) -> bool:
        """Did it make a picture in any other way than by returning rows of True and False?"""
        if self.values and not self.images:
            return not self.values <= {"True", "False", "0", "1"}
        return bool(self.images) or self.has_printed_a_picture()

    def is_blank(self) -> bool:
        """Did it save pictures, each of one colour?"""
        return bool(self.images) and all(image.getcolors(1) for image in self.images)

    def png(self) -> bytes:
        """Its last picture, small enough for a page."""
        file = io.BytesIO()
        if self.images:
            self.images[-1].thumbnail((600, 600))
            self.images[-1].save(file, "PNG")
        return file.getvalue()

    def _files(self) -> list[Path]:
        return sorted(path for path in Path().iterdir() if path.suffix.lower() in SUFFIXES)

    def _figures(self) -> list[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return list(pyplot.get_fignums()) if pyplot else []

    def _take_figure(self, pyplot: Any, number: int) -> None:
        figure, file = pyplot.figure(number), io.BytesIO()
        with suppress(Exception):
            arrays = [image.get_array() for axes in figure.axes for image in axes.images]
            self.grids += [[[*map(str, row)] for row in array.tolist()] for array in arrays]
            figure.savefig(file, format="png")
            self.images.append(Image.open(file).convert("RGB"))
        pyplot.close(figure)


def pixels_of(image: Image.Image) -> Pixels:
    data, line = image.tobytes(), 3 * image.width
    rows = (data[start : start + line] for start in range(0, len(data), line))
    return [list(zip(row[::3], row[1::3], row[2::3], strict=True)) for row in rows]


def text_pixels(printed: str) -> Pixels:
    """Some output as a picture, without its captions and without empty lines at its end."""
    lines = printed.rstrip("\n").splitlines()
    rows = [line for line in lines if len(set(re.findall("[a-zA-Z]", line))) < 3]
    width = max(map(len, rows), default=0)
    return [row.ljust(width) for row in rows]


def is_the_set(pixels: Pixels) -> bool:
    """Is one colour used either well inside the set or well outside it, and not on the other side?

    That holds in any colours and for any number of steps from 10 up, but not of a zoom.
    """
    if (
        len(pixels) < MIN_ROWS
        or len({len(row) for row in pixels}) > 1
        or len(pixels[0]) < MIN_COLUMNS
    ):
        return False
    sides = [
        [pixels[row][col] for row, col in side] for side in _sides(len(pixels[0]), len(pixels))
    ]
    for one, other in (sides, sides[::-1]):
        [(color, count)] = Counter(one).most_common(1)
        if count >= 0.97 * len(one) and other.count(color) <= 0.02 * len(other):
            return True
    return False


@cache
def _sides(width: int, height: int) -> tuple[list[tuple[int, int]], ...]:
    """Some pixels that stay for 100 steps, and some that escape in under 10."""
    inside, outside = list[tuple[int, int]](), list[tuple[int, int]]()
    for row in range(0, height, height // SAMPLES + 1):
        for col in range(0, width, width // SAMPLES + 1):
            steps = escape_time(complex(-2 + 3 * col / width, -1 + 2 * row / height), 100)
            if steps == 0:
                inside.append((row, col))
            elif steps < 10:
                outside.append((row, col))
    return inside, outside
