"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.exercises.programs import edited, surviving_mutants


@pytest.mark.parametrize(("name", "allowed"), [("main", ["picture = mset(78, 26, 25)"] * 6)])
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("mandelbrot", name) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("main", "    print(", "    print('-' * 9, '78 x 26', sep='\\n'); print(", "passed"),
        ("main", "78, 26", "26, 78", "swapped"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(name, old, new, says):
    assert says in repr(check(edited("mandelbrot", name, old, new), problem="mandelbrot"))
