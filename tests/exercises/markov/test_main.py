"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.exercises.programs import edited, surviving_mutants

ASKS_ONCE = "n = ask_number('How many sentences would you like? ')"  # this gets a remark


@pytest.mark.parametrize(("name", "allowed"), [("main", [ASKS_ONCE])])
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("markov", name) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("main", "starts, n)", "starts, random.seed(1) or n)", "same"),
        ("main", "starts, n)", "starts, dictionary.setdefault(0, n))", "for 15"),
        ("main", "again = input(", "again = 'ny'[int(input())]; (", "passed"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(name, old, new, says):
    assert says in repr(check(edited("markov", name, old, new), problem="markov"))
