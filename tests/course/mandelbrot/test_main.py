"""Checks that run the lesson's whole program."""

import re

import pytest

from cs42lib.exercises import check
from tests.course.programs import edited, surviving_mutants

pytestmark = pytest.mark.usefixtures("no_search")


def test_every_mutant_that_prints_another_picture_fails():
    same_picture = ["picture = mset(78, 26)", "picture = mset(78, 26, 24)"]
    assert surviving_mutants("mandelbrot", "main") == same_picture


ENDLESS = "row = 0\n    while row < 26:\n        print(as_text([picture[row]]), end='')"


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("    print(", "    print('-' * 9, '78 x 26', sep='\\n'); print(", "passed"),
        ("78, 26", "26, 78", "not right yet.* 79 lines of up to 26 characters"),
        ("print(as_text(picture))", "return as_text(picture)", "printed nothing"),
        ("print(as_text(picture))", ENDLESS, "not right yet.*kept repeating.*while row < 26"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(old, new, says):
    report = check(edited("mandelbrot", "main", old, new), problem="mandelbrot")
    assert re.search(says, repr(report), re.S), report
