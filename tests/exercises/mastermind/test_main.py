"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.exercises.programs import edited, surviving_mutants


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("play_one_game", []),
        (
            "main",
            ["print('Welcome to Mastermind!')", f"print('{'-' * 22}')", *["print('Bye!')"] * 2],
        ),
    ],
)
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("mastermind", name) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [("play_one_game", "rounds, colors)", "colors, colors)", "ended too soon")],
)
def test_a_slip_in_the_whole_program_is_named(name, old, new, says):
    assert says in repr(check(edited("mastermind", name, old, new), problem="mastermind"))


def test_a_lesson_may_turn_debug_off():
    main = edited("mastermind", "main")
    main.__globals__["debug"] = False
    assert check(main, problem="mastermind")
