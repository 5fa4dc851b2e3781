"""The engine against published totals, and against plain Python that tries everything."""

import runpy
from collections import defaultdict
from functools import cache
from math import log2
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib.mastermind import evaluate, next_guess, score
from cs42lib.mastermind.engine import heuristics, strategies
from cs42lib.mastermind.engine.listing import fast_listing
from cs42lib.mastermind.engine.trees import stored_guess, tree_path
from cs42lib.mastermind.handout import all_codes, fits, pile_sizes, random_code
from tests.helpers import ROOT, cases

CASES = cases("mastermind")
RATINGS = {
    "knuth": max,
    "expected_size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: round(sum(n * log2(n) for n in sizes), 7),
    "most_parts": lambda sizes: -len(sizes),
}


def total(wins):
    return sum(guesses * games for guesses, games in enumerate(wins, 1))


def piles(codes, guess):
    found = defaultdict(list)
    for code in codes:
        if code != guess:
            found[score(code, guess)].append(code)
    return {reply: tuple(pile) for reply, pile in found.items()}


def plain_guess(holes, colors, history, name):
    codes = all_codes(holes, colors)
    left = [code for code in codes if fits(code, history)]
    return min(codes, key=lambda g: (RATINGS[name](pile_sizes(left, g).values()), g not in left))


@cache
def plain_cost(holes, colors, codes):
    if len(codes) == 1:
        return 1
    splits = {frozenset(piles(codes, guess).values()) for guess in all_codes(holes, colors)}
    useful = (split for split in splits if codes not in split)
    return len(codes) + min(sum(plain_cost(holes, colors, p) for p in split) for split in useful)


def play(holes, colors, secret, history=(), **options):
    history = list(history)
    while not history or history[-1][0] != secret:
        assert len(history) < 60
        guess = next_guess(holes, colors, history, **options)
        history.append((guess, score(secret, guess)))
    return history


@st.composite
def positions(draw, boards):
    holes, colors = draw(st.sampled_from(boards))
    codes = st.sampled_from(all_codes(holes, colors))
    secret, guesses = draw(codes), draw(st.lists(codes, max_size=3))
    return holes, colors, [(guess, score(secret, guess)) for guess in guesses]


@pytest.mark.parametrize("case", CASES["strategies"], ids=lambda case: str(case["total"]))
def test_published_totals(case):
    board = case["holes"], case["colors"]
    wins = evaluate(*board, case["strategy"])
    assert total(wins) == case["total"]
    if "first_guess" in case:
        assert wins == case["games_won_by_round"]
        assert next_guess(*board, [], case["strategy"]) == tuple(case["first_guess"])


@pytest.mark.parametrize(("holes", "colors", "least"), CASES["optimal"])
def test_published_optima(holes, colors, least):
    assert total(evaluate(holes, colors, "optimal")) == least


@settings(max_examples=60)
@given(positions([(1, 4), (2, 7), (3, 4), (4, 3), (6, 2)]), st.sampled_from(sorted(RATINGS)))
def test_heuristics_match_plain_python_after_any_history(position, name):
    assert next_guess(*position, name) == plain_guess(*position, name)


@pytest.mark.parametrize("name", RATINGS)
def test_the_standard_game_without_the_compiler_plays_the_same(name):
    rng, board = Random(name), fast_listing(4, 6)
    secret, opening = random_code(4, 6, rng), random_code(4, 6, rng)
    history = play(4, 6, secret, [(opening, score(secret, opening))], strategy=name)
    for turn in range(1, len(history)):
        played = tuple(board.number(guess) for guess, _ in history[:turn])
        fast = heuristics.choose(board, board.possible(history[:turn]), played, name)
        assert board.code(fast) == history[turn][0]


@settings(max_examples=40)
@given(positions([(1, 5), (2, 4), (3, 3), (4, 2), (5, 2)]))
def test_optimal_matches_brute_force_after_any_history(position):
    holes, colors, history = position
    left = tuple(code for code in all_codes(holes, colors) if fits(code, history))
    rest = piles(left, next_guess(*position, "optimal")).values()
    cost = len(left) + sum(plain_cost(holes, colors, pile) for pile in rest)
    assert cost == plain_cost(holes, colors, left)


@pytest.mark.parametrize(("holes", "colors", "most"), [(4, 6, 5625), (5, 8, 178_700)])
def test_each_stored_tree_replayed_against_every_secret(holes, colors, most):
    def cost(codes, history):
        guess = stored_guess(holes, colors, history) if len(codes) > 2 else codes[0]
        rest = piles(codes, guess).items()
        return len(codes) + sum(cost(pile, [*history, (guess, reply)]) for reply, pile in rest)

    replayed = cost(all_codes(holes, colors), [])
    assert replayed == total(evaluate(holes, colors, "best")) <= most
    secret = random_code(holes, colors, seed=0)
    history = play(holes, colors, secret)
    assert [guess for guess, _ in history[:2]] == [
        stored_guess(holes, colors, history[:turn]) for turn in range(2)
    ]


def test_the_standard_tree_is_what_the_proof_builds():
    script = runpy.run_path(str(ROOT / "scripts" / "build_mastermind_trees.py"))
    _, text = script["search_tree"](fast_listing(4, 6), None, None)
    assert text == tree_path(4, 6).read_text()


@pytest.mark.parametrize(("holes", "colors"), [(3, 5), (4, 4), (2, 9)])
def test_best_is_optimal_on_small_boards(holes, colors):
    assert total(evaluate(holes, colors, "best")) == total(evaluate(holes, colors, "optimal"))


@pytest.mark.parametrize(
    ("holes", "colors", "most"),
    [(1, 1, 2), (25, 1, 2), (2, 25, 16), (25, 2, 14), (4, 6, 6), (5, 8, 8), (6, 9, 9), (9, 9, 12)],
)
def test_best_goes_on_from_a_persons_guess_on_any_board(holes, colors, most):
    secret, opening = random_code(holes, colors, seed=1), (0,) * holes
    assert len(play(holes, colors, secret, [(opening, score(secret, opening))], seed=0)) <= most


def test_a_seed_repeats_a_large_game():
    games = [play(6, 9, (3, 1, 4, 1, 5, 8), seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_function_is_a_strategy():
    def first_that_fits(holes, colors, history):
        return next(list(code) for code in all_codes(holes, colors) if fits(code, history))

    assert evaluate(3, 4, first_that_fits) == evaluate(3, 4, "simple")
    assert evaluate(25, 1, first_that_fits) == [1]
    assert evaluate(2, 3, lambda h, c, history: all_codes(h, c)[len(history)]) == [1] * 9
    assert next_guess(2, 2, [([0, 0], [0, 0])], first_that_fits) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 6, "best"), "holes must be"),
        ((4, -1, "best"), "colors must be"),
        ((40, 40, "best"), "fewer holes"),
        ((6, 9, "knuth"), "too many"),
        ((5, 8, "optimal"), "too large to finish"),
        ((11, 2, "optimal"), "too large to finish"),
        ((4, 6, "Knuth"), "one of simple, knuth"),
        ((2, 2, lambda *_: None), "must return a guess"),
        ((2, 2, lambda *_: (0, 2)), "from 0 to 1"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(*arguments)
    with pytest.raises(InputError, match=cause):
        next_guess(*arguments[:2], [], arguments[2])


def test_a_strategy_that_never_wins_is_stopped():
    with pytest.raises(InputError, match="keeps guessing"):
        evaluate(4, 6, lambda *_: (0, 0, 1, 1))


@pytest.mark.parametrize(("holes", "colors"), [(2, 80), (3, 11), (4, 7), (5, 5), (7, 3), (9, 2)])
def test_the_largest_proofs_are_tried_but_claim_nothing_past_budget(holes, colors, monkeypatch):
    monkeypatch.setattr(strategies, "PROOF_BUDGET", 1e5)
    with pytest.raises(InputError, match="budget"):
        evaluate(holes, colors, "optimal")
    with pytest.raises(InputError, match="too large"):
        evaluate(holes, colors + 1, "optimal")


def test_slow_work_shows_progress_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(strategies, "PATIENCE", 0)
    evaluate(2, 2, "optimal", progress=False)
    assert capsys.readouterr().err == ""
    evaluate(2, 2, "optimal")
    assert "positions" in capsys.readouterr().err
