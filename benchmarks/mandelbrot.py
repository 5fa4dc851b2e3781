"""The Mandelbrot engine against the usual compiled loops: `python -m benchmarks.mandelbrot`.

Both sides get the same threads, and take turns. `--memory` saves a 50-megapixel picture instead,
and `--using` times the explorer on a plain Python function, from a move to the first thing shown.
"""

import os
import queue
import re
import statistics
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

import numba
import numpy as np

from benchmarks.measure import hardware, interleaved, seconds
from cs42lib.cli import main as cs42
from cs42lib.common.cpus import cpu_count
from cs42lib.mandelbrot import View, answers, app, escape_counts, render
from cs42lib.mandelbrot.engine import deep, shallow
from cs42lib.mandelbrot.explorer import BOOKMARKS
from cs42lib.mandelbrot.files import jpeg_bytes
from cs42lib.mandelbrot.orbits import exact_orbit
from tests.helpers import cases

WIDTH, HEIGHT = SIZE = (900, 600)
CASES = {case["name"]: case for case in cases("mandelbrot")["views"]}


@numba.njit(parallel=True)
def scalar_loop(re, im, pitch, max_iter):
    """The usual numba program: rows in parallel, and one pixel at a time."""
    counts = np.zeros((HEIGHT, WIDTH), np.int32)
    for row in numba.prange(HEIGHT):
        for col in range(WIDTH):
            cx, cy = re + (col + 0.5 - WIDTH / 2) * pitch, im - (row + 0.5 - HEIGHT / 2) * pitch
            x = y = 0.0
            for n in range(1, max_iter + 1):
                x, y = x * x - y * y + cx, 2 * x * y + cy
                if x * x + y * y > 4:
                    counts[row, col] = n
                    break
    return counts


@numba.njit(parallel=True)
def perturbation_loop(orbit, pitch, max_iter):
    """The same, with perturbation and rebasing."""
    counts = np.zeros((HEIGHT, WIDTH), np.int32)
    for row in numba.prange(HEIGHT):
        for col in range(WIDTH):
            cx, cy = (col + 0.5 - WIDTH / 2) * pitch, (HEIGHT / 2 - row - 0.5) * pitch
            x = y = 0.0
            n = 0
            while n < max_iter and x * x + y * y <= 4:
                dx, dy = x, y  # as an outer loop, rebasing compiles to far faster code than an `if`
                for m in range(min(len(orbit) - 1, max_iter - n)):
                    a, b = 2 * orbit[m].real + dx, 2 * orbit[m].imag + dy
                    dx, dy = a * dx - b * dy + cx, a * dy + b * dx + cy
                    x, y, n = orbit[m + 1].real + dx, orbit[m + 1].imag + dy, n + 1
                    if x * x + y * y > 4 or x * x + y * y < dx * dx + dy * dy:
                        break
            counts[row, col] = n if x * x + y * y > 4 else 0
    return counts


def in_floats(view, max_iter):
    return scalar_loop(float(view.re), float(view.im), float(view.width) / WIDTH, max_iter)


def by_perturbation(view, max_iter):
    orbit = [complex(x, y) for x, y, _ in islice(exact_orbit(view), max_iter + 1)]
    return perturbation_loop(np.array(orbit), float(view.width) / WIDTH, max_iter)


def place(name):
    case = CASES[name]
    return View(case["re"], case["im"], case["width"]), case["max_iter"]


def race(name, baseline, rounds):
    view, max_iter = place(name)
    counts = {}
    slow, fast = interleaved(
        lambda: counts.update(slow=baseline(view, max_iter)),
        lambda: counts.update(fast=escape_counts(view, SIZE, max_iter)),
        rounds=rounds,
    )
    same = np.mean(counts["slow"] == counts["fast"])
    times = f"{slow * 1e3:7.1f} ms  engine {fast * 1e3:6.1f} ms  {slow / fast:5.1f}×"
    print(f"{name:18} {baseline.__name__:15} {times}  {same:.2%} of counts equal")


def live_frame():
    view, max_iter = place("seahorse-1e-4")
    bare, whole = interleaved(
        lambda: escape_counts(view, SIZE, max_iter),
        lambda: jpeg_bytes(render(view, SIZE, max_iter=max_iter)),
        rounds=31,
    )
    extra = f"{(whole - bare) * 1e3:.1f} ms, {whole / bare - 1:.2f}× that"
    print(f"The seahorse's counts take {bare * 1e3:.1f} ms; colouring and encoding add {extra}")


def moves(function, place, limit=None, compare=False, count=9):
    """Move while the last picture is still being drawn, and time the first frame of the new one."""
    explorer, frames = app(using=[function]), queue.SimpleQueue()
    explorer.picture.observe(lambda change: frames.put(change.new["seen"]), "frame")
    explorer.place.value, explorer.student.compare.value = BOOKMARKS[place], compare
    explorer.iterations.value = limit or explorer.iterations.value

    def move(serial):
        explorer.handle(lambda: explorer.steer("move", serial, x=0.01))
        while frames.get(timeout=60) != serial:
            pass

    times = [seconds(partial(move, serial)) for serial in range(1, count + 1)]
    explorer.pause()
    explorer.frames.wait()
    label = f"{function.__name__}, {place}, {explorer.iterations.value:,} steps"
    spread = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
    print(f"{label + ', compared' * compare:64} first shown: {spread}")


def using():
    moves(answers.in_mset, "The whole set")
    moves(answers.escape_time, "The whole set", compare=True)
    moves(answers.escape_time, "Seahorse valley")
    moves(answers.escape_time, "The last digit")
    moves(answers.in_mset, "The whole set", limit=100_000)
    explorer = app(using=[answers.in_mset])

    def whole():
        explorer.handle(explorer.drawn.clear)
        explorer.frames.wait()

    bare, taken = interleaved(lambda: answers.mset(*SIZE), whole, rounds=3)
    print(f"The finished picture takes {taken:.2f} s, {taken / bare:.2f}× as long as mset{SIZE}")


def vector_width(kernel):
    """The widest x86 registers in which a fresh copy of the kernel multiplies."""
    fresh = numba.njit(fastmath={"contract"})(kernel.py_func)
    table = np.zeros((10, 64))
    fresh(*((table, 0) if kernel is shallow._dash else (table, 0, table, 0)))
    found = re.findall(r"(?:mul|fn?m)\w*pd\s.*%([xyz])mm", fresh.inspect_asm(fresh.signatures[0]))
    return {"x": 2, "y": 4, "z": 8}[max(found)] if found else "unknown"


def memory():
    import resource  # not on Windows

    with tempfile.TemporaryDirectory() as folder:
        options = ["--size", "8700x5800", "-o", str(Path(folder, "large.png"))]
        taken = seconds(lambda: cs42(["mandelbrot", *options]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{taken:.1f} s, at most {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def main():
    print(hardware())
    if "--memory" in sys.argv:
        return memory()
    if "--using" in sys.argv:
        return using()
    os.environ["OMP_WAIT_POLICY"] = "passive"  # or prange's idle threads spin in the engine's turn
    numba.set_num_threads(min(cpu_count(), numba.config.NUMBA_NUM_THREADS))
    print(f"Pixels an instruction: {vector_width(shallow._dash)}, {vector_width(deep._dash)}")
    for name in ("home", "seahorse-1e-4", "minibrot-period-3"):
        race(name, in_floats, rounds=11)
    live_frame()
    for name in ("spiral-1e-30", "minibrot-1e-100"):
        race(name, by_perturbation, rounds=2)


if __name__ == "__main__":
    main()
