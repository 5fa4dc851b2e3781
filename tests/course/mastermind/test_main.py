"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.course.programs import edited, surviving_mutants

pytestmark = pytest.mark.usefixtures("no_search")
OTHER_WORDING = [
    "print('', secret)",
    "print('You ran out of rounds. The code was')",
    "print(f'You got it in {used}')",
    "print(f'{used} rounds!')",
    "print(secret, 'DEBUG MODE:  THE CODE IS')",
    "print(secret, 'You ran out of rounds. The code was')",
]


@pytest.mark.parametrize(("name", "allowed"), [("play_one_game", OTHER_WORDING), ("main", [])])
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("mastermind", name, free=["Welcome", "---", "Bye!"]) == allowed


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("rounds, colors)", "colors, colors)", "ended too soon"),
        ("many rounds", "many holes per row", "repeats a question"),
        ("if debug:", "if True:", "With debug = False"),
        ("{used}", "{used - 1}", "should say 2 rounds"),
        ('print(f"You', 'print("You', "{used} with its curly brackets"),
        ("    else:", "    if True:", "and only then"),
        ("    holes = ", "    rounds = int(input('Rounds? ')); holes = ", "not right yet"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(old, new, says):
    report = check(edited("mastermind", "play_one_game", old, new), problem="mastermind")
    assert says in repr(report), report


def test_a_lesson_may_turn_debug_off():
    main = edited("mastermind", "main")
    main.__globals__["debug"] = False
    assert check(main, problem="mastermind")
