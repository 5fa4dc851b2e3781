from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib import wordgame as w
from cs42lib.wordgame.handout import RULES, can_make, letters_of
from tests.helpers import cases


def best_total(hand, words, n, rule):
    """By trying every word at every step."""

    @cache
    def best(letters):
        left = w.get_frequency_dict(letters)
        totals = (
            w.get_word_score(word, n, rule) + best(letters_of(w.update_hand(left, word)))
            for word in words
            if can_make(word, left)
        )
        return max(totals, default=0)

    return best(letters_of(hand))


def total(plan, hand, n, rule="classic"):
    assert can_make("".join(plan), hand)
    return sum(w.get_word_score(word, n, rule) for word in plan)


@settings(max_examples=300)
@given(
    st.lists(st.text("aesdkz", min_size=1, max_size=5), max_size=25),
    st.dictionaries(st.sampled_from("aesdkz"), st.integers(0, 3)),
    st.integers(0, 1),
    st.sampled_from(RULES),
)
def test_no_plan_beats_the_best_plan(words, hand, played, rule):
    before, n = dict(hand), sum(hand.values()) + played
    plan = w.Lexicon(words, rule).best_plan(hand)
    assert set(plan) <= set(words)
    assert total(plan, hand, n, rule) == best_total(hand, words, n, rule)
    assert hand == before


@pytest.mark.parametrize("size", range(7, 13))
def test_plans_on_the_real_list(lexicon, size):
    hand = w.deal_hand(size, seed=size)
    playable = [word for word in lexicon.points if can_make(word, hand)]
    assert sorted(lexicon.playable(hand)) == playable
    assert total(lexicon.best_plan(hand), hand, size) == best_total(hand, playable, size, "classic")


def test_twenty_letters(lexicon):
    hand = w.get_frequency_dict("aabbdeijknooqtvwwxyz")
    assert total(lexicon.best_plan(hand), hand, 20) == 338  # scipy's milp agrees


@pytest.mark.parametrize(
    ("letters", "word", "points", "plan", "most"), cases("wordgame")["greedy_loses"]
)
def test_greedy_loses(letters, word, points, plan, most, lexicon):
    hand, small = w.get_frequency_dict(letters), w.Lexicon([word, *plan])
    assert (small.best_word(hand), small.points[word]) == (word, points)
    assert sorted(small.best_plan(hand)) == sorted(plan)
    assert total(lexicon.best_plan(hand), hand, 7) >= most


@pytest.mark.parametrize("size", [15, 20, 50, 1000])
def test_best_word_of_a_large_hand(lexicon, size):
    hand = w.deal_hand(size, seed=size)
    assert lexicon.best_word(hand) == w.pick_best_word(hand, lexicon.points)


@pytest.mark.parametrize("rule", RULES)
def test_points_are_the_handouts(words, rule):
    some = [*words[::100], "z" * 100]
    assert w.Lexicon(some, rule).points == w.get_words_to_points(some, rule)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: w.Lexicon("him"), "A word list is a list"),
        (lambda: w.get_words_to_points("words.txt"), "A word list is a list"),
        (lambda: w.get_word_rearrangements("him"), "A word list is a list"),
        (lambda: w.Lexicon(["at"]).best_word({"a": -1, "t": 1}), "can't hold {'a': -1}"),
        (lambda: w.pick_best_word({"A": 1, "t": 1}, {"at": 4}), "can't hold {'A': 1}"),
        (lambda: w.Lexicon(["Him"]), "load_words"),
        (lambda: w.Lexicon([""]), "1 to 100 letters"),
        (lambda: w.Lexicon([], "scrabble"), "one of classic"),
        (lambda: w.Lexicon([]).best_word("him"), "A hand is a dict"),
        (lambda: w.Lexicon([]).best_plan({"a": 23}), "to 22, not 23"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
