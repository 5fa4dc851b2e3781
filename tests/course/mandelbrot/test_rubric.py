"""Variants of right homework, each with the marks that are fair to it."""

import base64
import io

from PIL import Image

from cs42lib.course.starters import starter_files
from cs42lib.problems import all_problems
from tests.course.fairness import (
    MANDELBROT,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
    each_case,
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


def bad_line(what, line, says):
    inside = Case(
        f"{what} in a function", ("total = 0", f"total = 0\n    {line}"), 5, f"mult: .*{says}"
    )
    return [
        inside,
        Case(f"{what} between functions", ("def update", f"{line}\ndef update"), 0, says),
    ]


UNFINISHED = ("def mult(c, n):", "def mult(c, n):\n    # to do\ndef unused(c, n):")
HELPER = {"helper.py": "\nimport absent"}
CASES = [
    Case("a zoom", drawn(window="-1.2, -0.6"), 0, "zoom", undecided=7),
    Case("a picture drawn with cs5png", drawn()),
    Case("a printed picture", ("def mset(", f"{PRINTS}\ndef rows(")),
    Case(
        "points plotted outside the picture",
        (*drawn(), "(col, row)", "(col + 90, row)"),
        7,
        "^mset: [^\n]*one colour[^\n]*$",
    ),
    Case("a drawing module that we lack", drawn("their_own"), 0, "needs a module", undecided=7),
    Case(
        "a coloured picture drawn on import",
        (*drawn("cs5png3", colors=", (255, 212, 243)"), "def unused", "mset()\ndef unused"),
        0,
        "^(Line .* while.)?$",
    ),
    Case(
        "a picture that is never saved",
        (*drawn(), "image.saveFile()", "pass"),
        7,
        "gives no picture",
    ),
    Case("a window that misses the set", drawn(window="5, 6"), 7, "one colour"),
    Case(
        "a drawing that uses a wrong in_mset",
        (*drawn(), "> 2", "> 0.5"),
        4,
        "mset: We used our inMSet",
    ),
    Case("2 counts as an escape", ("> 2", ">= 2"), 4, r"in_mset: .*abs\(z\) = 2"),
    Case("mult starts from c", ("total = 0", "total = c"), 2.5, r"n \+ 1"),
    Case(
        "a name one letter off",
        ("def scale", "def scales", " scale(", " scales(", "(scale(", "(scales("),
        0,
        "named scales",
    ),
    Case("scale is missing", ("def scale", "def convert"), 5, "mset: We used our scale"),
    Case(
        "the picture is a pixel too narrow",
        ("scale(x, width,", "scale(x, width - 1,"),
        3.5,
        "Make this call yourself",
    ),
    Case(
        "mult loops for ever at 0",
        ("total = 0\n    for _ in range(n)", "total = c\n    while (n := n - 1)"),
        2.5,
        "rep",
    ),
    Case("a def with only a comment", UNFINISHED, 5, "Line 1 .* empty"),
    Case(
        "a helper module that fails to import",
        ("def mult", "import helper\ndef mult"),
        0,
        "line 2 of helper.py",
        beside=HELPER,
    ),
    *bad_line("an endless loop", "while True: pass", "still running"),
    *bad_line("a flood", "while True: print('spam')", "printed over"),
    *bad_line("a question", "input('Ready?')", r"input\(\)"),
    *bad_line("an exit", "import os; os._exit(3)", r"exit\(\)"),
    *bad_line("a crash", "1 / 0", "ZeroDivisionError.* of hw7pr1.py"),
    *bad_line("an old print", "print 'hello'", "Python 2"),
    *bad_line("a syntax error", "if c = 1: pass", "syntax error"),
    *bad_line("importing cs42lib", "from cs42lib.mandelbrot import mult", "answer key"),
]


@each_case(CASES)
def test_marks(case, tmp_path):
    assert_each_loss_says_what_to_do(assert_fair(tmp_path, MANDELBROT, case))


def test_an_undecided_picture_is_kept_for_the_person_who_marks_it(tmp_path):
    zoom = assert_fair(tmp_path, MANDELBROT, CASES[0])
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
