"""Randomness is passed in, so that any game can be played again exactly."""

from random import Random

Seed = int | str | Random | None


def dice(seed: Seed) -> Random:
    """A random generator: fresh for None, repeatable for a number, or the one given.

    >>> dice(42).random() == dice(42).random()
    True
    """
    return seed if isinstance(seed, Random) else Random(seed)
