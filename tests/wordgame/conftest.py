import pytest

from cs42lib.wordgame import Lexicon, load_words


@pytest.fixture(scope="session")
def words():
    return load_words()


@pytest.fixture(scope="session")
def lexicon(words):
    return Lexicon(words)
