"""Where handout.py can't call answers.py, the two still give the same results."""

import random
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cs42lib.problems import problem_named

WORDS = st.lists(st.text("aeqt", min_size=1, max_size=7), max_size=12)
TEXTS = st.lists(st.sampled_from(["a", "b", "c.", "d!", "e?", "f,"]), min_size=4).map(" ".join)


def layers(name):
    return problem_named(name).module("answers"), problem_named(name).module("handout")


@given(st.complex_numbers(max_magnitude=2.5), st.integers(0, 7), st.integers(1, 6))
def test_mandelbrot(c, n, side):
    answers, handout = layers("mandelbrot")
    assert handout.update(c, n) == pytest.approx(answers.update(c, n))
    assert handout.in_mset(c, 4 * n) == answers.in_mset(c, 4 * n)
    assert handout.mset(side + 2, side, 4 * n) == answers.mset(side + 2, side, 4 * n)


@given(st.lists(TEXTS, min_size=1, max_size=3), st.integers(1, 3), st.integers())
def test_markov(texts, k, seed):
    answers, handout = layers("markov")
    words, dictionary = texts[0].split(), answers.build_dictionary(texts, k)
    assert handout.tabulate([text.split() for text in texts], k) == dictionary
    assert list(map(handout.ends_sentence, words)) == list(map(answers.ends_sentence, words))
    assert handout.take_sentences(words, len(words)) == answers.split_sentences(words)
    random.seed(seed)
    ours = answers.walk(dictionary, tuple(words[:k]), 20)
    assert list(islice(handout.walk(dictionary, words[:k], random.Random(seed)), k + 20)) == ours
    assume(answers.split_sentences(words[:k]))  # so that the first walk has a sentence
    random.seed(seed)
    sentences = answers.generate_sentences(dictionary, [tuple(words[:k])], 1)
    assert handout.generate_sentences(dictionary, [words[:k]], 1, seed) == sentences


@given(st.integers(1, 8), st.integers(1, 6), st.integers())
def test_mastermind(holes, colors, seed):
    answers, handout = layers("mastermind")
    random.seed(seed)
    secret, guess = answers.random_code(holes, colors), answers.random_code(holes, colors)
    assert handout.random_code(holes, colors, seed) == tuple(secret)
    assert handout.score(secret, guess) == answers.score(secret, guess)


@given(WORDS, st.text("aeqt", max_size=6), st.integers(1, 12), st.integers())
def test_word_game(words, letters, size, seed):
    answers, handout = layers("wordgame")
    hand, words = answers.get_frequency_dict(letters), sorted(set(words))
    random.seed(seed)
    assert handout.deal_hand(size, seed) == answers.deal_hand(size)
    assert sorted(handout.letters_of(hand)) == list(answers.letters_of(hand))
    points = handout.get_words_to_points(words)  # the library's table leaves the bonus out
    for word, with_bonus in answers.get_words_to_points(words).items():
        assert with_bonus == handout.get_word_score(word) == points[word] + 50 * (len(word) == 7)
        assert handout.can_make(word, hand) == answers.is_valid_word(word, hand, points)
    table = handout.get_word_rearrangements(words)
    assert table == answers.get_word_rearrangements(words[::-1])
    best = handout.pick_best_word(hand, points)
    assert (
        best == answers.pick_best_word(hand, points) == handout.pick_best_word_faster(hand, table)
    )
    assert points.get(answers.pick_best_word_faster(hand, table)) == points.get(best)
