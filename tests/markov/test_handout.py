from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError, InputWarning
from cs42lib.markov import build_dictionary, generate_sentences

ROSES = "I love roses and carnations. I hope I get roses for my birthday."
SPAM = "I like spam and I like chocolate.  I like spam a lot!"


def test_the_handouts_examples():
    assert build_dictionary([ROSES], 1)["I",] == ["love", "hope", "get"]
    assert build_dictionary([SPAM], 2)["I", "like"] == ["spam", "chocolate.", "spam"]


def test_a_context_never_spans_two_texts():
    assert build_dictionary(["a b", "c d"], 1) == {("a",): ["b"], ("c",): ["d"]}


def test_k_zero_lists_every_word_and_accents_have_one_spelling():
    assert build_dictionary(["caf\u00e9 cafe\u0301"], 0) == {(): ["café", "café"]}


def test_a_short_text_is_skipped_with_a_warning():
    with pytest.warns(InputWarning, match="Text 1 is skipped"):
        assert build_dictionary(["a b", "c d e"], 2) == {("c", "d"): ["e"]}


def test_choice_is_weighted():
    sentences = generate_sentences({("I",): ["spam.", "jam.", "spam."]}, [("I",)], 3000, seed=0)
    assert Counter(sentences)["I spam."] == pytest.approx(2000, abs=100)


def test_starts_are_chosen_at_random():
    dictionary = build_dictionary(["a b.", "c d."], 1)
    firsts = {generate_sentences(dictionary, [("a",), ("c",)], 1, seed)[0] for seed in range(20)}
    assert firsts == {"a b.", "c d."}


def test_a_dead_end_keeps_finished_sentences_and_drops_the_partial_one():
    dictionary = build_dictionary(['Hi! He said "go." (Why?) and then'], 2)
    once = ["Hi!", 'He said "go."', "(Why?)"]
    assert generate_sentences(dictionary, [("Hi!", "He")], 450) == once * 150


def test_a_sentence_may_have_a_thousand_words_but_no_more():
    def generate(length):
        text = " ".join(map(str, range(length))) + "."
        return generate_sentences(build_dictionary([text], 1), [("0",)], 1)

    assert len(generate(1000)[0].split()) == 1000
    with pytest.raises(InputError, match="100 tries in a row"):
        generate(1001)


@given(
    st.lists(st.sampled_from(["a", "b", "c.", "d!"]), min_size=4), st.integers(0, 3), st.integers()
)
def test_every_step_of_a_first_sentence_is_in_the_text(words, k, seed):
    words = [*words, "end."]
    text = " ".join(words)
    (sentence,) = generate_sentences(build_dictionary([text], k), [words[:k]], 1, seed)
    written = sentence.split()
    assert [word[-1] in ".!" for word in written] == [False] * (len(written) - 1) + [True]
    assert written[:k] == words[: min(k, len(written))]
    assert all(" ".join(written[i : i + k + 1]) in text for i in range(len(written) - k))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: build_dictionary(["a b c d e f"], 9), "has 6 words, so k can be at most 5"),
        (lambda: build_dictionary(["a " * 100_000], 50_000), "k can be at most 1000"),
        (lambda: build_dictionary([SPAM], -1), "k must be a whole number"),
        (lambda: build_dictionary("essay.txt", 2), "from_files"),
        (lambda: generate_sentences({("a", "b"): ["c."]}, [("a",)], 1), "No start is a key"),
        (lambda: build_dictionary([" "], 1), "no words"),
        (lambda: build_dictionary([None], 1), "must be a string"),
        (lambda: generate_sentences({("a",): ["a"]}, [("a",)], 1), "by word count"),
        (lambda: generate_sentences({("a",): ["b."]}, ("a",), 1), "starts must"),
        (lambda: generate_sentences({("a",): ["b."]}, [("a",)], 10**9), "number of sentences"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
