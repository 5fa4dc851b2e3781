from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib.markov import VOICES, Model, build_dictionary, sample_text

TEXTS = st.lists(st.lists(st.sampled_from("abc"), min_size=4).map(" ".join), min_size=1)


@given(TEXTS, st.integers(0, 3))
def test_followers_agree_with_the_handout(texts, k):
    model = Model(texts)
    for context, followers in build_dictionary(texts, k).items():
        assert model.followers(context) == Counter(followers)
    assert model.followers(["z"]) == {}


def test_titles_end_a_sentence_only_when_strict():
    text = 'Ask "Dr. Fox" now.'
    assert Model(text).generate(1, 1) == [text]
    assert Model(text, strict=True).generate(1, 1) == ['Ask "Dr.']


def test_where_text_starts():
    model = Model("Cats nap. Dogs run.")
    for start, expected in [("file", {"Cats nap."}), ("sentence", {"Cats nap.", "Dogs run."})]:
        assert {model.generate(1, 1, seed, start=start)[0] for seed in range(20)} == expected


def test_a_seed_repeats_whatever_was_asked_before():
    model = Model(sample_text("Fable"))
    first = model.generate(5, 1, seed=3)
    assert model.generate(5, 2, seed=3) != first
    assert model.generate(5, 1, seed=3) == first


def test_a_file_given_twice_counts_twice(tmp_path):
    path = tmp_path / "cats.txt"
    path.write_text("Cats nap.", encoding="utf-16")
    assert Model.from_files(path).followers(["Cats"]) == {"nap.": 1}
    assert Model.from_files([path, path]).followers(["Cats"]) == {"nap.": 2}


@pytest.mark.parametrize("voice", VOICES)
def test_every_voice_speaks(voice):
    text = sample_text(voice)
    assert len(text.split()) > 300
    assert "[" not in text
    assert len(Model(text).generate(10, 2, seed=0)) == 10


def test_an_unknown_voice():
    with pytest.raises(InputError, match="one of Washington"):
        sample_text("Caesar")
