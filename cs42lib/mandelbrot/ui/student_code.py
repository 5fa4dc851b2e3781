"""Run the explorer with a student's in_mset or escape_time, and mark the wrong pixels.

The function is called once for each pixel, which takes a second or a minute. So the picture begins
as large blocks and is refined. Pixels that have the same c share one call: those of a block, and
those whose floats are too close to tell apart.
"""

import math
from collections.abc import Iterator
from copy import copy
from time import perf_counter
from typing import Any, ClassVar

import ipywidgets as widgets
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
from cs42lib.running.student_functions import (
    Say,
    StudentCodeError,
    StudentFunction,
    StudentFunctions,
)
from cs42lib.widgets.frame import checkbox, row

LARGEST = {"escape_time": 2**31 - 1, "in_mset": 1}
EXPECTED = {"escape_time": "a whole number, 0 or more", "in_mset": "True or False"}
BLOCKS = (60, 12, 4, 1)  # pixels to a side, in each pass
FIRST_SECONDS, SECONDS = 0.05, 0.2  # of work before the first picture, and between the others
MAX_PIXELS = 4_000_000
UNKNOWN, GREY, MARK = -1, "#59607a", "#ff2e93"
NUMBERS = (int, float, np.bool_, np.integer, np.floating)


class StudentCode(StudentFunctions):
    """The student's functions, a choice of whose code draws, and a switch for the marks."""

    SECONDS: ClassVar = {"escape_time": 2, "in_mset": 2}

    def __init__(self, using: object, say: Say) -> None:
        super().__init__(using, say)
        given = [(function.title, name) for name, function in sorted(self.functions.items())]
        options = [*given, ("the library's engine", "library")]
        self.choice = widgets.Dropdown(options=options, description="Running on")
        self.compare = checkbox("Mark where it differs from ours")
        self.controls = row(self.choice, self.compare, css_class="cs42-using")

    def drawing(self, scene: Scene, size: Size, report: Progress) -> "Drawing | None":
        """A new picture by the chosen function, or None if the library's engine is chosen."""
        if function := self.functions.get(name := self.choice.value):
            function = copy(function)  # as a picture may be saved while another is drawn
            function.check_cancelled = lambda: report(0)
            return Drawing(name, function, scene, size, self.compare.value)
        return None


def few_iterations(view: View) -> int:
    """A limit that plain Python can afford, from the lab's 25 for the whole set.

    >>> [few_iterations(View(0, 1, width)) for width in (3, 1e-2, 1e-15)]
    [25, 250, 2500]
    """
    powers_of_ten = max(0.0, math.log10(3 / float(view.width)))
    return min(iterations_for(view), nearest_limit(25 + 100 * powers_of_ten**1.2))


class Drawing:
    """A picture that is being drawn. With `compare`, our function is called with each c too."""

    def __init__(
        self, name: str, function: StudentFunction, scene: Scene, size: Size, compare: bool
    ) -> None:
        width, height = size
        if width * height > MAX_PIXELS:
            raise InputError(f"The limit for {function.title} is {MAX_PIXELS:,} pixels.")
        self.name, self.function, self.scene, self.compare = name, function, scene, compare
        self.model = getattr(answers, name)
        pitch = float(scene.view.width) / width
        self.xs = float(scene.view.re) + middles(0, width, width) * pitch
        self.ys = float(scene.view.im) - middles(0, height, height) * pitch
        self.answers = np.full((height, width), UNKNOWN, np.int32)
        self.wrong = np.zeros((height, width), bool)

    def refine(self, blocks: tuple[int, ...] = BLOCKS) -> Iterator[float]:
        """Work through the passes. Whenever it is time to show something, give the share done."""
        due = perf_counter() + FIRST_SECONDS
        for block in blocks:
            (xs, cols), (ys, rows) = _block_values(self.xs, block), _block_values(-self.ys, block)
            points = np.add.outer(-1j * ys, xs).ravel()
            table, done = np.full((len(points), 2), UNKNOWN, np.int32), 0
            while done < len(points):
                batch = self._ask(points[done : done + 20_000].tolist(), due)
                table[done : done + len(batch[0])] = np.transpose(batch)
                done += len(batch[0])
                late = perf_counter() > due
                if late or done == len(points):
                    results, ours = table.T.reshape(2, len(ys), len(xs))[:, rows][:, :, cols]
                    np.copyto(self.answers, results, where=results != UNKNOWN)
                    np.copyto(self.wrong, results != ours, where=results != UNKNOWN)
                if late:
                    yield done / len(points) / block**2
                    due = perf_counter() + SECONDS

    def _ask(self, points: list[complex], due: float) -> tuple[list[Any], ...]:
        """The student's answers and ours, for as many of the points as there is time for."""
        n, results, ours = self.scene.max_iter, [], []

        def task(function: Function) -> None:
            for c in points:
                results.append(function(c, n))
                if self.compare:
                    ours.append(self.model(c, n))
                if perf_counter() > due:
                    break

        self.function.run(task)
        hashable = set(map(type, results)) <= {bool, int}  # then test each different value once
        if not all(map(self._fits, set(results) if hashable else results)):
            first = [*map(self._fits, results)].index(False)
            raise self._unusable(points[first], results[first])
        return results, ours or results

    def _fits(self, answer: Any) -> bool:
        largest = LARGEST[self.name]
        return isinstance(answer, NUMBERS) and bool(0 <= answer <= largest and answer % 1 == 0)

    def _unusable(self, c: complex, answer: object) -> StudentCodeError:
        """The error for a wrong type, from the call with the fewest digits that repeats it."""
        expects = EXPECTED[self.name]
        for near in _roundings(c):
            try:
                self.function.call(near, self.scene.max_iter, expects=expects, fits=self._fits)
            except StudentCodeError as fault:  # its message has the line that returned
                return StudentCodeError(f"The call {self._call(near)} went wrong. {fault}")
        return self.function.wrong_answer(answer, expects)

    def _call(self, c: complex) -> str:
        return f"{self.function.name}({str(c).strip('()')}, {self.scene.max_iter})"

    def picture(self, photo: Image.Image | None) -> Image.Image:
        """What is known so far. When comparing, it fades to grey behind the marks."""
        known = self.answers != UNKNOWN
        counts = 1 - self.answers if self.name == "in_mset" else self.answers
        picture = banded(counts * known, self.scene.palette, photo, plain=self.name == "in_mset")
        if self.compare:
            picture, marks = ImageOps.grayscale(picture).convert("RGB"), Image.fromarray(self.wrong)
            if 0 < self.wrong.mean() < 0.005:  # so few would be hard to find, so enlarge them
                marks = marks.convert("L").filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
            picture.paste(MARK, mask=marks)
        if not known.all():
            picture.paste(GREY, mask=Image.fromarray(~known))
        return picture

    def verdict(self) -> str:
        """What can be said of the finished picture."""
        name, notes = self.function.title, []
        if unwritten := self.function.unwritten_note():
            notes.append(unwritten)
        if self.wrong.any():
            wrong = counted(int(self.wrong.sum()), "pixel")
            notes += [f"Pink marks {wrong} where {name} differs from ours.", self._example()]
        elif self.compare:
            notes.append(f"No pixel is marked: {name} is right about every c here.")
        elif np.ptp(self.answers) == 0:
            answer = bool(self.answers[0, 0]) if self.name == "in_mset" else self.answers[0, 0]
            notes.append(f"For every c here, {name} gives {answer}. Try zooming out.")
        if (different := len(set(self.xs)) * len(set(self.ys))) < self.answers.size:
            notes.append(
                f"Floats have run out of digits: these {self.answers.size:,} pixels share "
                f"{counted(different, 'value')} of c. The library's engine can go deeper."
            )
        return " ".join(notes) or f"Each of these {self.answers.size:,} pixels is a call of {name}."

    def _example(self) -> str:
        """A wrong call that is easy to follow by hand: near the middle, and with few digits."""
        rows, cols = np.nonzero(self.wrong)
        height, width = self.wrong.shape
        best = np.argmin(abs(rows - height // 2) * width + abs(cols - np.median(cols)))
        for c in _roundings(complex(self.xs[cols[best]], self.ys[rows[best]])):
            (results,), (ours,) = self._ask([c], 0)
            if results != ours:
                return f"{self._call(c)} gives {results}, and ours gives {ours}."
        return f"Called again, {self._call(c)} gave another answer."


def _roundings(c: complex) -> list[complex]:
    """The point to one place, to two and so on, and then in full."""
    return [*(complex(round(c.real, k) + 0, round(c.imag, k) + 0) for k in range(1, 17)), c]


def _block_values(values: Floats, block: int) -> tuple[Floats, Any]:
    """The different values in the middles of the blocks, and which of them each pixel takes."""
    middle = np.minimum(np.arange(len(values)) // block * block + block // 2, len(values) - 1)
    return np.unique(values[middle], return_inverse=True)
