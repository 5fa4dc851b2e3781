"""ProgramFault replies, and what the computer says about a game."""

from math import log2
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib.mastermind import Contradiction, Score, next_guess, score
from cs42lib.mastermind.breaker import Breaker
from cs42lib.mastermind.coach import advice, why_play
from cs42lib.mastermind.engine import annealing, sampling
from cs42lib.mastermind.engine.consistency import check_consistent, check_reply
from cs42lib.mastermind.handout import all_codes, fits, pile_sizes, random_code

CODES = all_codes(4, 3)
codes = st.sampled_from(CODES)
# Each reply is true of some code, but perhaps not of the same one.
histories = st.lists(st.tuples(codes, codes).map(lambda p: (p[0], score(*p))), max_size=4)


def anything_fits(history):
    return any(fits(code, history) for code in CODES)


def test_no_true_reply_is_refused():
    for secret in CODES:
        for guess in CODES:
            assert check_reply(guess, *score(secret, guess)) == score(secret, guess)


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ([((0, 1, 2, 3), (3, 1))], "Round 0: 3 black and 1 white is impossible"),
        ([((0, 1, 2, 3), (3, 2))], "more key pegs"),
        ([((0, 0, 0, 0), (1, 1))], "alike"),
        ([((0, 1, 2, 3), (-1, 0))], "Black must be"),
        ([((0, 1, 2), (0, 0))], "needs 4 pegs"),
        ([((0, 1, 2, 6), (0, 0))], "from 0 to 5"),
        ([(0, 1, 2, 3)], "A history is"),
        (None, "A history is"),
    ],
)
def test_a_bad_round_is_refused(history, cause):
    with pytest.raises(InputError, match=cause):
        next_guess(4, 6, history)


@given(histories)
def test_a_conflict_is_real_and_has_no_round_to_spare(history):
    if anything_fits(history):
        return check_consistent(4, 3, history)
    with pytest.raises(Contradiction) as caught:
        next_guess(4, 3, history)
    rounds = caught.value.rounds
    assert not anything_fits([history[n] for n in rounds])
    assert all(anything_fits([history[n] for n in rounds if n != spare]) for spare in rounds)


@given(histories)
def test_backtracking_counts_what_plain_python_does(history):
    count = sum(fits(code, history) for code in CODES)
    assert annealing.count_fitting(4, 3, history, enough=100) == (count, True)


@given(codes, st.lists(codes, min_size=2, max_size=4))
def test_annealing_finds_the_codes_that_fit(secret, guesses):
    history = [(guess, score(secret, guess)) for guess in guesses]
    found = sampling.sample(4, 3, history, Random(0))
    assert [*map(tuple, found.tolist())] == [code for code in CODES if fits(code, history)]


@pytest.mark.parametrize(
    ("holes", "colors", "blacks", "rounds"),
    [(6, 9, [3, 0, 2, 2], [0, 2, 3]), (20, 20, [15, 0, 15], [0, 2])],
)
def test_conflicts_on_large_boards(holes, colors, blacks, rounds, monkeypatch):
    monkeypatch.setattr(annealing, "ANNEALING", 10**5)
    history = [((color,) * holes, (black, 0)) for color, black in enumerate(blacks)]
    with pytest.raises(Contradiction) as caught:
        next_guess(holes, colors, history)
    assert caught.value.rounds == rounds


def test_a_search_out_of_budget_accuses_nobody(monkeypatch):
    monkeypatch.setattr(annealing, "ANNEALING", 100)
    monkeypatch.setattr(annealing, "BACKTRACKING", 100)
    secret, *guesses = (random_code(12, 12, seed) for seed in range(12))
    history = [(guess, score(secret, guess)) for guess in guesses]
    guess = next_guess(12, 12, history, seed=0)
    assert not fits(guess, history)
    assert "that I can find in time" in why_play(12, 12, history, guess)


def test_a_reply_that_no_code_gives_is_refused_and_changes_nothing():
    game = Breaker(2, 9, 2, lambda *_: (0, 1))
    with pytest.raises(InputError, match="impossible"):
        game.reply(0, 0)
    assert game.waiting
    assert game.history == []


def test_a_win_that_contradicts_a_reply_is_no_win():
    game = Breaker(2, 2, 2, lambda *_: (0, 1))
    game.reply(1, 0)
    game.reply(2, 0)
    assert (game.over, game.conflict.rounds) == (False, [0, 1])
    assert list(game.mistakes((0, 1))) == [0]


def test_the_computer_explains_a_code_that_cannot_be_the_secret():
    game, secret = Breaker(4, 9, 6, "knuth"), (2, 5, 2, 1)
    explained = []
    while not game.over:
        assert bool(game.remark()) != fits(game.guess, game.history)
        if game.remark():
            left = [code for code in all_codes(4, 6) if fits(code, game.history)]
            sizes = pile_sizes(left, game.guess).values()
            piles = f"{len(left)} possible codes into {len(sizes)} piles of at most {max(sizes)}"
            explained.append(piles in game.remark())
        game.reply(*score(secret, game.guess))
    assert set(explained) == {True}


def test_the_coachs_figures():
    history = [((0, 0, 1, 1), Score(0, 0))]
    sizes = pile_sizes(all_codes(4, 6), (0, 0, 1, 1)).values()
    entropy = sum(n / 1296 * log2(1296 / n) for n in sizes)
    assert advice(4, 6, history) == [
        "Your guess could have been the secret.",
        f"It earned {log2(1296 / 256):.2f} bits. "
        f"On average it earns {entropy:.2f}, and the best guess 3.06. "
        "A bit halves the possible codes.",
        "256 codes are still possible.",
    ]
    again = advice(4, 6, [*history, ((0, 2, 2, 2), Score(0, 0))])[0]
    assert "couldn't have been the secret: round 0 would have scored 1 black and 0 white" in again


def test_the_coach_counts_no_bits_once_the_secret_is_known():
    history = [((0, 1), Score(0, 2)), ((1, 0), Score(2, 0))]
    assert advice(2, 2, history)[1] == "Only one code was left, so there was nothing to learn."


def test_the_coach_owns_up_to_estimates_on_large_boards():
    _, bits, left = advice(6, 9, [((0,) * 6, Score(0, 0))])
    assert bits.startswith("Judging by a sample")
    assert left == f"{8**6:,} codes are still possible."
    estimate = advice(20, 20, [((0,) * 20, Score(0, 0))])[-1].removeprefix("I estimate that ")
    assert 0.7 < int(estimate.split()[0].replace(",", "")) / 19**20 < 1.3
