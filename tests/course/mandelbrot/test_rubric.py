"""Variants of right homework, each with the marks that are fair to it."""

import base64
import io

from PIL import Image

from cs42lib.course.catalog import starter_files
from cs42lib.problems import all_problems
from tests.course.fairness import (
    MANDELBROT,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
)

PRINTS = """def mset():
    print("The set")
    for row in rows(60, 24, 25):
        print("".join("*" if inside else " " for inside in row))
    print()"""


def drawn(module="cs5png", window="-2, 1", colors=""):
    """Changes that make mset draw, as in the lab."""
    return (
        "def mset(width, height, n):",
        f"""from {module} import *
def mset():
    image = PNGImage(90, 60)
    for col in range(90):
        for row in range(60):
            if inMSet(scale(col, 90, {window}) + scale(row, 60, -1, 1) * 1j, 25):
                image.plotPoint(col, row{colors})
    image.saveFile()
def unused(width, height, n):""",
    )


def test_mandelbrot(tmp_path):
    def bad_line(line, says):
        inside = Case(("total = 0", f"total = 0\n    {line}"), 5, f"mult: .*{says}")
        return [inside, Case(("def update", f"{line}\ndef update"), 0, says)]

    unfinished = ("def mult(c, n):", "def mult(c, n):\n    # to do\ndef unused(c, n):")
    helper = {"helper.py": "\nimport absent"}
    zoom, *others = assert_fair(
        tmp_path,
        MANDELBROT,
        [
            Case(drawn(window="-1.2, -0.6"), 0, "zoom", undecided=7),
            Case(drawn()),
            Case(("def mset(", f"{PRINTS}\ndef rows(")),
            Case((*drawn(), "(col, row)", "(col + 90, row)"), 7, "^mset: [^\n]*one colour[^\n]*$"),
            Case(drawn("their_own"), 0, "needs a module", undecided=7),
            Case(
                (*drawn("cs5png3", colors=", (255, 212, 243)"), "def unused", "mset()\ndef unused"),
                0,
                "^(Line .* while.)?$",
            ),
            Case((*drawn(), "image.saveFile()", "pass"), 7, "gives no picture"),
            Case(drawn(window="5, 6"), 7, "one colour"),
            Case((*drawn(), "> 2", "> 0.5"), 4, "mset: It was marked with a right inMSet"),
            Case(("> 2", ">= 2"), 4, r"in_mset: .*abs\(z\) = 2"),
            Case(("total = 0", "total = c"), 2.5, r"n \+ 1"),
            Case(
                ("def scale", "def scales", " scale(", " scales(", "(scale(", "(scales("),
                0,
                "named scales",
            ),
            Case(("def scale", "def convert"), 5, "mset: It was marked with a right scale"),
            Case(("scale(x, width,", "scale(x, width - 1,"), 3.5, "Make this call yourself"),
            Case(
                ("total = 0\n    for _ in range(n)", "total = c\n    while (n := n - 1)"),
                2.5,
                "rep",
            ),
            Case(unfinished, 5, "Line 1 .* empty"),
            Case(("def mult", "import helper\ndef mult"), 0, "line 2 of helper.py", beside=helper),
            *bad_line("while True: pass", "still running"),
            *bad_line("while True: print('spam')", "printed over"),
            *bad_line("input('Ready?')", r"input\(\)"),
            *bad_line("import os; os._exit(3)", r"exit\(\)"),
            *bad_line("1 / 0", "ZeroDivisionError.* of hw7pr1.py"),
            *bad_line("print 'hello'", "Python 2"),
            *bad_line("if c = 1: pass", "syntax error"),
            *bad_line("from cs42lib.mandelbrot import mult", "answer key"),
        ],
    )
    assert_each_loss_says_what_to_do([zoom, *others])
    assert Image.open(io.BytesIO(base64.b64decode(zoom.marks[-1].picture))).size == (90, 60)


def test_cs5png_draws_with_row_0_at_the_bottom(tmp_path, monkeypatch):
    [problem] = [each for each in all_problems() if each.homework == MANDELBROT]
    module = {}
    exec(starter_files(problem)["cs5png.py"], module)
    monkeypatch.chdir(tmp_path)
    image = module["PNGImage"](2, 3)
    image.plotPoint(0, 0)
    image.plotPoint(1, 2, [10, 20, 30])
    image.saveFile()
    pixels, white = module["getRGB"]("test.png"), (255, 255, 255)
    assert module["getWH"](pixels) == (2, 3)
    assert pixels == [[white, (10, 20, 30)], [white, white], [(0, 0, 0), white]]
