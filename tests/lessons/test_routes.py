"""Cells that IPython runs give the same function to resume, to hand_in and to the grader."""

from pathlib import Path

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from cs42lib.grading.download.sources import read_source
from cs42lib.problems import problem_named

RIGHT = "def mult(c, n):\n    return c * n"
TIMES_TABLE = "def mult(c, n):\n    return c * TABLE[n]"
WAYS = {
    "timed": [f"%%time\n{RIGHT}\nprint(mult(1, 1))"],
    "captured": [f"\n%%capture\n{RIGHT}"],
    "line magics": [
        "%time TABLE = range(9)\n%pwd\n%timeit -n1 -r1 TABLE = 0",
        "%%timeit -n1 -r1\nTABLE = 0",
        "def mult(c, n):\n    %pwd\n    return (c * TABLE[n]\n        % 100)",
    ],
    "star import": ["from math import *", "def mult(c, n):\n    return floor(c * n)"],
    "two cells": ["TABLE = [0, 1]", "TABLE.append(2)\nTABLE += [3]", TIMES_TABLE],
    "nested table": ["T = [[0]]", "T[0].extend([1, 2, 3])", "TABLE = T[0]\nT = 0", TIMES_TABLE],
    "deleted": ["size = 4\nTABLE = range(size)\ndel size", TIMES_TABLE],
    "deleted slip": ["def mult(c, n):\n    return sum([c] * n)", "sum = 0", "del sum"],
    "imported again": [
        *["import random", "from random import *", "import random"],
        "def mult(c, n):\n    return random.choice([c * n])",
    ],
    "indented": ["    def mult(c, n):\n        return c * n"],
    "prompts": [">>> def mult(c, n):\n...     return c * n"],
    "comprehension": [RIGHT, "doubles = [2 * mult for mult in range(3)]"],
    "its own name": [
        "TABLE = [-1, 0, 1, 2]",
        "TABLE = [TABLE[n] + 1 for n in range(4)]",
        TIMES_TABLE,
    ],
    "decorator": [
        "def twice(f):\n    def wrapper(c, n):\n        return 2 * f(c, n)\n    return wrapper",
        "@twice\ndef mult(c, n):\n    return c * n // 2",
    ],
    "wrapped": [RIGHT, "import functools\nmult = functools.cache(mult)"],
    "lambda": ["mult = lambda c, n: c * n * ONE", "ONE = 1"],
    "cells run again": [
        *["SIZE = 4", "def build():\n    return range(SIZE)", "TABLE = build()", "SIZE = 2 + 2"],
        *["def build():\n    return list(range(SIZE))", TIMES_TABLE],
    ],
    "two submodules": [
        "import xml.dom\nimport os.path, xml.sax",
        "def mult(c, n):\n    return xml.dom and xml.sax and c * n",
    ],
    "class": [
        "class Box:\n    size = 3\n    def times(self, c):\n        return c * size\nsize = 3",
        "def mult(c, n):\n    return Box().times(c)",
    ],
    "second name": ["TABLE = [0, 1, 2]", "same = TABLE", "same.append(3)", TIMES_TABLE],
    "changed through its first name": ["T = [0, 1, 2]", "TABLE = T", "T.append(3)", TIMES_TABLE],
    "rows in a loop": [
        "ROWS = [[0], [0]]\nfor n, row in enumerate(ROWS):\n    row[0] = 3 * n",
        "def mult(c, n):\n    return c * ROWS[1][0]",
    ],
    "global": [
        "calls = 0",
        "def mult(c, n):\n    global calls\n    calls += 1\n    return c * n",
    ],
    "filled by a call": [
        "TABLE = []\ndef fill(table):\n    table.extend(range(4))",
        "fill(TABLE)\nprint(TABLE)",
        TIMES_TABLE,
    ],
    "filled as a global": [
        "TABLE = {}\ndef fill():\n    for n in range(4):\n        TABLE[n] = n",
        "fill()",
        TIMES_TABLE,
    ],
}


def answer_of(source):
    exec(source, names := {"__name__": "file"})
    return names["mult"](2, 3)


@pytest.mark.parametrize("cells", WAYS.values(), ids=WAYS)
def test_every_route_gives_the_function(notebook, unmarked, cells):
    def graded(name):
        return answer_of(read_source(Path(name), name, problem_named("mandelbrot")))

    assert notebook(*cells, "print(mult(2, 3))") == "6\n"
    notebook("hand_in('mandelbrot')")
    assert graded("hw7pr1.py") == 6

    exported = "\n\n".join(map(TransformerManager().transform_cell, cells))
    Path("exported.py").write_text(exported, encoding="utf-8")
    notebook.save(*cells, name="own.ipynb")
    notebook.save("from cs42lib.lessons import ready", *cells, name="lesson.ipynb")
    assert [graded(name) for name in ("exported.py", "own.ipynb", "lesson.ipynb")] == [6, 6, 6]

    notebook.restart()
    assert notebook("resume('mandelbrot')", "print(mult(2, 3))") == "6\n"
    notebook("hand_in('mandelbrot', 'again')")
    assert graded("again/hw7pr1.py") == 6
