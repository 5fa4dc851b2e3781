"""Guessing on boards with too many codes to list.

An opinion poll needn't ask everyone. A few hundred of the codes that fit the replies fall into
piles much as all of them would, so we play the one among them whose piles tell the most.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from cs42lib.mastermind.handout import Code, History
from cs42lib.mastermind.listing import Array, reply_number

SAMPLE = 300


def sample(holes: int, colors: int, history: History, rng: Random) -> list[Code]:
    """Some codes that fit. If none turns up in time, the one that came nearest."""
    from cs42lib.mastermind.annealing import anneal

    return anneal(holes, colors, history, SAMPLE, rng)


def replies(guess: Code, codes: Array) -> Array:
    """The number of each code's reply to the guess."""
    pairs = sum(np.minimum((codes == color).sum(axis=1), guess.count(color)) for color in {*guess})
    return np.asarray(reply_number((codes == guess).sum(axis=1), pairs))


def bits(replies: Array) -> float:
    """The entropy of the replies: what we can expect to learn from one.

    >>> bits(np.array([0, 0, 1, 2]))
    1.5
    """
    sizes = np.bincount(replies)
    shares = sizes[sizes > 0] / len(replies)
    return round(float(shares @ np.log2(1 / shares)), 9)  # so that every machine sees the same ties


def most_telling(codes: Sequence[Code]) -> Code:
    """The code whose reply would tell the most about the others."""
    table = np.array(codes, np.uint8)
    return max(codes, key=lambda guess: bits(replies(guess, table)))
