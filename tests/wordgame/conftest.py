import pytest

from cs42lib.wordgame import load_words


@pytest.fixture(scope="session")
def words():
    return load_words()
