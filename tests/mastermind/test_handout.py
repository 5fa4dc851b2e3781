import pytest
from hypothesis import given
from hypothesis import strategies as st

from cs42lib import InputError
from cs42lib.mastermind import score
from cs42lib.mastermind.game import Game
from cs42lib.mastermind.handout import random_code
from tests.helpers import cases


@pytest.mark.parametrize(("secret", "guess", "black", "white"), cases("mastermind")["scores"])
def test_known_scores(secret, guess, black, white):
    assert score(secret, guess)._asdict() == {"black": black, "white": white}


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_agrees_with_crossing_pegs_off(holes):
    misses = [(s, g) for s, g in holes if s != g]
    unpaired = [s for s, _ in misses]
    for _, color in misses:
        if color in unpaired:
            unpaired.remove(color)
    secret, guess = zip(*holes, strict=True)
    assert score(secret, guess) == (len(holes) - len(misses), len(misses) - len(unpaired))


def test_a_number_is_not_a_code():
    with pytest.raises(InputError, match="sequence of colours"):
        score(1234, 1122)


def test_secrets_use_every_colour_and_no_other():
    assert set(random_code(200, 4, seed=0)) == {0, 1, 2, 3}


@pytest.mark.parametrize(("guess", "cause"), [([0, 1], "needs 3 pegs"), ([0, 1, 4], "from 0 to 3")])
def test_a_refused_guess_costs_no_round(guess, cause):
    game = Game(3, 1, 4)
    with pytest.raises(InputError, match=cause):
        game.guess(guess)
    assert not game.over
    game.guess([0, 0, 0])
    with pytest.raises(InputError, match="game is over"):
        game.guess([0, 0, 0])
