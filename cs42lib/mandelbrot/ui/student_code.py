"""The picture as a student's own in_mset or escape_time draws it, one call for each pixel.

Plain Python takes a second or a minute, so the picture begins as large blocks and is refined.
Pixels that have the same c are asked about once: those of a block, and those whose floats are
too close to tell apart.
"""

import math
from collections.abc import Iterator
from time import perf_counter
from typing import Any

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from cs42lib.common.errors import InputError, counted
from cs42lib.mandelbrot import answers
from cs42lib.mandelbrot.engine.escape import Progress, Size, middles
from cs42lib.mandelbrot.engine.picture import banded
from cs42lib.mandelbrot.files import Scene
from cs42lib.mandelbrot.orbits import Floats
from cs42lib.mandelbrot.view import View, iterations_for, nearest_limit
from cs42lib.running.functions import Function
from cs42lib.running.student_functions import CodeFault, Live

# For each function: the largest answer that can be drawn, and what it should return.
TAKES = {"escape_time": (2**31 - 1, "a whole number, 0 or more"), "in_mset": (1, "True or False")}
BLOCKS = (60, 12, 4, 1)  # pixels to a side, in each pass
FIRST_SECONDS, SECONDS = 0.05, 0.2  # of work before the first picture, and between the others
MAX_PIXELS = 4_000_000
UNKNOWN, GREY, MARK = -1, "#59607a", "#ff2e93"
NUMBERS = (int, float, np.bool_, np.integer, np.floating)


def few_iterations(view: View) -> int:
    """A limit that plain Python can afford, from the lab's 25 for the whole set.

    >>> [few_iterations(View(0, 1, width)) for width in (3, 1e-2, 1e-15)]
    [25, 250, 2500]
    """
    powers_of_ten = max(0.0, math.log10(3 / float(view.width)))
    return min(iterations_for(view), nearest_limit(25 + 100 * powers_of_ten**1.2))


def whose(live: Live) -> str:
    """The function's name, with "your" unless it is borrowed from the library."""
    ours = live.function in (answers.in_mset, answers.escape_time)
    return f"{'our' if ours else 'your'} {live.name}"


class Sketch:
    """One picture in the making. With `compare`, our own function is asked about each c too."""

    def __init__(self, name: str, live: Live, scene: Scene, size: Size, compare: bool) -> None:
        width, height = size
        if width * height > MAX_PIXELS:
            raise InputError(
                f"That is too large for {whose(live)}: the limit is {MAX_PIXELS:,} pixels."
            )
        self.name, self.live, self.scene, self.compare = name, live, scene, compare
        self.model = getattr(answers, name)
        pitch = float(scene.view.width) / width
        self.xs = float(scene.view.re) + middles(0, width, width) * pitch
        self.ys = float(scene.view.im) - middles(0, height, height) * pitch
        self.theirs = np.full((height, width), UNKNOWN, np.int32)
        self.wrong = np.zeros((height, width), bool)

    def refine(self, report: Progress, blocks: tuple[int, ...] = BLOCKS) -> Iterator[float]:
        """Work through the passes. Whenever it is time to show something, give the share done."""
        due = perf_counter() + FIRST_SECONDS
        for block in blocks:
            (xs, cols), (ys, rows) = _asked(self.xs, block), _asked(-self.ys, block)
            points = np.add.outer(-1j * ys, xs).ravel()
            got, done = np.full((len(points), 2), UNKNOWN, np.int32), 0
            while done < len(points):
                batch = self._ask(points[done : done + 20_000].tolist(), due, report)
                got[done : done + len(batch[0])] = np.transpose(batch)
                done += len(batch[0])
                late = perf_counter() > due
                if late or done == len(points):
                    theirs, ours = got.T.reshape(2, len(ys), len(xs))[:, rows][:, :, cols]
                    np.copyto(self.theirs, theirs, where=theirs != UNKNOWN)
                    np.copyto(self.wrong, theirs != ours, where=theirs != UNKNOWN)
                if late:
                    yield done / len(points) / block**2
                    due = perf_counter() + SECONDS

    def _ask(self, points: list[complex], due: float, report: Progress) -> tuple[list[Any], ...]:
        """Their answers and ours, for as many of the points as there is time for."""
        n, model, theirs, ours = self.scene.max_iter, self.compare and self.model, [], []

        def task(function: Function) -> None:
            for c in points:
                theirs.append(function(c, n))
                if model:
                    ours.append(model(c, n))
                if perf_counter() > due:
                    break

        self.live.run(task, lambda: report(0))
        plain = set(map(type, theirs)) <= {bool, int}  # then each value needs only one look
        if not all(map(self._fits, set(theirs) if plain else theirs)):
            first = [*map(self._fits, theirs)].index(False)
            raise self._misfit(points[first], theirs[first])
        return theirs, ours or theirs

    def _fits(self, answer: Any) -> bool:
        most = TAKES[self.name][0]
        return isinstance(answer, NUMBERS) and bool(0 <= answer <= most and answer % 1 == 0)

    def _misfit(self, c: complex, answer: object) -> CodeFault:
        expects = TAKES[self.name][1]
        for near in _roundings(c):
            try:
                self.live.call(near, self.scene.max_iter, expects=expects, fits=self._fits)
            except CodeFault as fault:  # which knows the line
                return CodeFault(f"The call {self._call(near)} went wrong. {fault}")
        return self.live.wrong(answer, expects)

    def _call(self, c: complex) -> str:
        return f"{self.live.name}({str(c).strip('()')}, {self.scene.max_iter})"

    def picture(self, photo: Image.Image | None) -> Image.Image:
        """What is known so far. When comparing, it fades to grey behind the marks."""
        known = self.theirs != UNKNOWN
        counts = 1 - self.theirs if self.name == "in_mset" else self.theirs
        picture = banded(counts * known, self.scene.palette, photo, one=self.name == "in_mset")
        if self.compare:
            picture, marks = ImageOps.grayscale(picture).convert("RGB"), Image.fromarray(self.wrong)
            if 0 < self.wrong.mean() < 0.005:  # so few would be hard to find, so fatten them
                marks = marks.convert("L").filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
            picture.paste(MARK, mask=marks)
        if not known.all():
            picture.paste(GREY, mask=Image.fromarray(~known))
        return picture

    def verdict(self, report: Progress) -> str:
        """What can be said of the finished picture."""
        name, notes = whose(self.live), []
        if self.wrong.any():
            wrong = counted(int(self.wrong.sum()), "pixel")
            notes += [f"Pink marks {wrong} where {name} differs from ours.", self._example(report)]
        elif self.compare:
            notes.append(f"No pixel is marked: {name} is right about every c here.")
        elif np.ptp(self.theirs) == 0:
            answer = bool(self.theirs[0, 0]) if self.name == "in_mset" else self.theirs[0, 0]
            notes.append(f"For every c here, {name} gives {answer}. Try zooming out.")
        if (different := len(set(self.xs)) * len(set(self.ys))) < self.theirs.size:
            notes.append(
                f"Floats have run out of digits: these {self.theirs.size:,} pixels share "
                f"{counted(different, 'value')} of c. The library's engine can go deeper."
            )
        return " ".join(notes) or f"Each of these {self.theirs.size:,} pixels is a call of {name}."

    def _example(self, report: Progress) -> str:
        """A wrong call that is easy to follow by hand: near the middle, and with few digits."""
        rows, cols = np.nonzero(self.wrong)
        height, width = self.wrong.shape
        best = np.argmin(abs(rows - height // 2) * width + abs(cols - np.median(cols)))
        for c in _roundings(complex(self.xs[cols[best]], self.ys[rows[best]])):
            (theirs,), (ours,) = self._ask([c], 0, report)
            if theirs != ours:
                return f"{self._call(c)} gives {theirs}, and ours gives {ours}."
        return f"Asked again, {self._call(c)} gave another answer."


def _roundings(c: complex) -> list[complex]:
    """The point to one place, to two and so on, and then in full."""
    return [*(complex(round(c.real, k) + 0, round(c.imag, k) + 0) for k in range(1, 17)), c]


def _asked(values: Floats, block: int) -> tuple[Floats, Any]:
    """The different values in the middles of the blocks, and which of them each pixel takes."""
    middle = np.minimum(np.arange(len(values)) // block * block + block // 2, len(values) - 1)
    return np.unique(values[middle], return_inverse=True)
