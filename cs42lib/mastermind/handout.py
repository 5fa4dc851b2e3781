"""The rules of Mastermind, for any number of holes and colours, as the library offers them.

Colours are the numbers 0, 1, 2 and so on. A code is a tuple with a colour for each hole.
"""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from itertools import product
from typing import NamedTuple

from cs42lib.common.errors import InputError, counted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.mastermind import answers

Code = tuple[int, ...]


class Score(NamedTuple):
    """The reply to a guess."""

    black: int  # pegs of the right colour in the right hole
    white: int  # other pegs of a right colour, in a wrong hole

    def __str__(self) -> str:
        return f"{self.black} black and {self.white} white"


History = Sequence[tuple[Code, Score]]  # each guess so far, with its reply


def random_code(holes: int, colors: int, seed: Seed = None) -> Code:
    """A secret, in which colours may repeat."""
    rng = make_rng(seed)
    return tuple(rng.randrange(colors) for _ in range(holes))


def matching_holes(secret: Sequence[int], guess: Sequence[int]) -> list[int]:
    """The holes in which the guess has the secret's colour.

    >>> matching_holes((0, 2, 0), (0, 1, 0))
    [0, 2]
    """
    if not (isinstance(secret, Sized) and isinstance(guess, Sized)):
        raise InputError("A code is a sequence of colours, such as (1, 1, 2, 2).")
    if len(guess) != len(secret):
        raise InputError(f"The guess needs {counted(len(secret), 'peg')}, but has {len(guess)}.")
    return answers.matching_holes(list(secret), list(guess))


def score(secret: Sequence[int], guess: Sequence[int]) -> Score:
    """The black and white pegs that a guess earns. No peg is used twice.

    >>> score((0, 2, 0), (0, 0, 2))
    Score(black=1, white=2)
    """
    black = len(matching_holes(secret, guess))
    # For each colour, & keeps the smaller of its two counts. Unlike the pairing in answers.py,
    # that stays quick on a board of 100,000 holes.
    pairs = (Counter(secret) & Counter(guess)).total()
    return Score(black, pairs - black)


def all_codes(holes: int, colors: int) -> list[Code]:
    """Every code of the board, in dictionary order."""
    return list(product(range(colors), repeat=holes))


def fits(code: Code, history: History) -> bool:
    """Could this code be the secret? It could if it would have given every reply so far.

    >>> fits((1, 0), [((0, 1), Score(0, 2))])
    True
    """
    return all(score(code, guess) == reply for guess, reply in history)


def pile_sizes(codes: Iterable[Code], guess: Code) -> Counter[Score]:
    """How many of the codes would give each reply to the guess."""
    return Counter(score(code, guess) for code in codes)
