"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.course.programs import edited, surviving_mutants

pytestmark = pytest.mark.usefixtures("no_search")
HAND_SURVIVORS = [  # the wording is free, and so are the places of a time
    "points = get_word_score(word) / max(1, seconds)",
    "print(f'It took {seconds:.2f}')",
    "print(f'It took {seconds:} seconds to provide an answer.')",
    "print(f'Total score: {total:.2f}')",
    "print(f'Total time exceeds {time_limit:g} seconds. You scored {total:.2f}')",
    "print(f'Total time exceeds {time_limit:} seconds. You scored {total:.2f} points.')",
    "print(f'You have {time_left:.2f}')",
    "print(f'You have {time_left:} seconds remaining.')",
    "print(f'{seconds:.2f} seconds to provide an answer.')",
    "print(f'{time_left:.2f} seconds remaining.')",
    "print(f'{time_limit:g} seconds. You scored {total:.2f} points.')",
    "print(f'{total:.2f} points.')",
    "print(f'{word} earned {points:.2f} points. Total: {total:.2f}')",
    "print(f'{word}{points:.2f} points. Total: {total:.2f} points')",
]
GAME_SURVIVORS = ["computer_limit = get_time_limit(points_dict, 2)"]  # any k is allowed


@pytest.mark.parametrize(
    ("name", "allowed"),
    [("play_hand", HAND_SURVIVORS), ("play_game", GAME_SURVIVORS), ("main", [])],
)
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("wordgame", name) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("play_game", "dict, limit)", "dict, limit, rearrange_dict)", "ask a person"),
        ("play_game", "limit, rearrange_dict)", "limit)", "let the computer"),
        ("play_game", " limit = fl", " limit = computer_limit = fl", "the computer's limit"),
        ("play_game", "points_dict, limit)", "points_dict, computer_limit)", "give that number"),
        ("play_game", "limit = float(input", "limit = (input", "TypeError"),
        ("play_game", "computer_limit, rearrange", "5, rearrange", "whatever limit we type"),
        ("play_game", "points_dict, limit)", "word_list, limit)", "gives it a list"),
        ("play_hand", "time.time()", "1", "not right yet"),
        ("play_game", "deal_hand(HAND_SIZE)", "deal_hand(8)", "one hand of 7 letters"),
        ("play_game", "while True:", "while True:\n        while hand: n = 1", "kept repeating"),
        ("main", "play_game(load_words())", "while True: words = 1", "kept repeating"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(name, old, new, says):
    assert says in repr(check(edited("wordgame", name, old, new), problem="wordgame"))


def test_a_main_that_uses_the_notebooks_words_is_told_so():
    main = edited("wordgame", "main", "load_words()", "all_words")
    main.__globals__["all_words"] = ["at"] * 50_000
    assert "the notebook's variable all_words" in check(main, problem="wordgame").advice
