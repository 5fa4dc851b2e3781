import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib import wordgame as w
from cs42lib.wordgame.handout import RULES
from tests.helpers import cases, scripted_clock

CASES = cases("wordgame")


@pytest.mark.parametrize(("rule", "word", "n", "points"), CASES["scores"])
def test_known_scores(rule, word, n, points):
    assert w.get_word_score(word, n, rule) == points


def test_no_bonus_under_flat_or_in_the_points_dict():
    assert w.get_word_score("waybill", rule="flat") == 35
    assert w.get_words_to_points(["waybill"]) == {"waybill": 105}


@pytest.mark.parametrize(("hand", "word", "left"), CASES["update_hand"])
def test_update_hand(hand, word, left):
    before = dict(hand)
    assert w.update_hand(hand, word) == left
    assert hand == before


@pytest.mark.parametrize(("word", "hand", "valid"), CASES["is_valid_word"])
def test_is_valid_word_only_looks_up(word, hand, valid):
    class NotToBeScanned(dict):
        __iter__ = keys = items = None

    assert w.is_valid_word(word, hand, NotToBeScanned({word: 1})) is valid
    assert not w.is_valid_word(word, hand, {})


@given(st.integers(1, 60), st.integers())
def test_a_deal_is_one_third_vowels(n, seed):
    hand = w.deal_hand(n, seed)
    assert sum(hand.values()) == n
    assert sum(hand.get(vowel, 0) for vowel in "aeiou") == n // 3
    assert hand == w.deal_hand(n, seed)


@given(
    st.lists(st.text("aesiz", min_size=1, max_size=4), max_size=30),
    st.dictionaries(st.sampled_from("aesiz"), st.integers(0, 2)),
    st.sampled_from(RULES),
)
def test_all_three_players_pick_the_first_of_the_best(word_list, hand, rule):
    points = w.get_words_to_points(word_list, rule)
    playable = [x for x in word_list if all(x.count(c) <= hand.get(c, 0) for c in x)]
    best = min(playable, key=lambda word: (-points[word], word), default=".")
    assert w.pick_best_word(hand, points) == best
    assert w.pick_best_word_faster(hand, w.get_word_rearrangements(word_list), rule) == best
    assert w.Lexicon(word_list, rule).best_word(hand) == best


def test_the_players_agree_on_the_real_list(words):
    points, rearrangements = w.get_words_to_points(words), w.get_word_rearrangements(words)
    for size in range(1, 15):
        hand = w.deal_hand(size, seed=size)
        assert w.pick_best_word(hand, points) == w.pick_best_word_faster(hand, rearrangements)


def test_the_time_limit_is_k_times_the_known_task():
    assert w.get_time_limit({"him": 24}, 3, clock=scripted_clock(0.5)) == 1.5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: w.get_word_score("it's"), "only a to z"),
        (lambda: w.get_word_score("it", rule="scrabble"), "one of classic"),
        (lambda: w.get_word_score("it", "flat"), "write rule='flat'"),
        (lambda: w.pick_best_word({"a": 1}, ["a"]), "get_words_to_points"),
        (lambda: w.pick_best_word({"a": 1}, {"a": "a"}), "get_words_to_points"),
        (lambda: w.pick_best_word_faster({"a": 1}, {"a": 1}), "get_word_rearrangements"),
        (lambda: w.deal_hand(7, seed=[1]), "seed must be"),
        (lambda: w.deal_hand(0), "hand size"),
        (lambda: w.update_hand({"a": 1}, "aa"), "can't be made"),
        (lambda: w.get_time_limit({}, 0), "above 0"),
        (lambda: w.pick_best_word_faster(w.deal_hand(60, 0), {}), "up to 22"),
        (lambda: w.pick_best_word_faster("him", {}), "A hand is a dict"),
        (lambda: w.pick_best_word("him", {"him": 24}), "A hand is a dict"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
