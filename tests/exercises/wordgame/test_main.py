"""Checks that run the lesson's whole program."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.exercises.programs import edited, surviving_mutants


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("play_hand", ["print('Invalid word, please try again.')"]),
        ("play_game", ["computer_limit = get_time_limit(points_dict, 1)"]),
        ("main", []),
    ],
)
def test_every_mutant_that_differs_in_substance_fails(name, allowed, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("wordgame", name) == sorted(allowed)


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("play_game", "dict, limit)", "dict, limit, rearrange_dict)", "ask a person"),
        ("play_game", "limit, rearrange_dict)", "limit)", "let the computer"),
        ("play_game", " limit = fl", " limit = computer_limit = fl", "that limit too"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(name, old, new, says):
    assert says in repr(check(edited("wordgame", name, old, new), problem="wordgame"))


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        (("{seconds:.2f}", "{seconds:.0f}", "{time_left:.2f}", "{time_left}"), "passed"),
        (
            (
                "choose_word(hand, rearrange_dict)",
                "choose_word(hand, rearrange_dict); print(7, 'z')",
            ),
            "passed",
        ),
        (
            ("choose_word(hand, rearrange_dict)", "input('Play a new hand? Your limit: ')"),
            "let the computer",
        ),
        (
            ("is_valid_word(word, hand, points_dict)", "word in points_dict"),
            "then 'him' in 2.5 s:\nIt raised KeyError",
        ),
        (("hand, points_dict):", "hand, {word: 1}):"), "refuse 'mca', which is no word"),
        (("hand = update_hand(hand, word)", "for x in word: hand[x] -= 1"), "changed the hand"),
        (("        display_hand(hand)\n", ""), "show the hand"),
        (
            ("time_left < 0", "time_left < 0 and word in points_dict"),
            "'zzz' in 3.25 s, it should end",
        ),
        (("choose_word(hand, rearrange_dict)", "choose_word(hand, points_dict)"), "should ask"),
        (("choose_word(hand, rearrange_dict)", "choose_word({}, rearrange_dict)"), "given ({}, "),
        (("time_left < 0", "time_left <= 0"), "at the limit"),
        (("time.time() - start", "time.time() - start + 1e-6"), "passed"),
    ],
)
def test_play_hand(changes, says):
    assert says in repr(check(edited("wordgame", "play_hand", *changes, checked="play_hand")))


def test_the_hand_that_a_person_plays_is_tried():
    main = edited("wordgame", "play_game", "limit = float(input", "limit = (input")
    assert "TypeError" in check(main, problem="wordgame").advice
    main = edited("wordgame", "play_game", "points_dict, limit)", "points_dict, computer_limit)")
    assert "5.53 seconds remain" in check(main, problem="wordgame").advice
