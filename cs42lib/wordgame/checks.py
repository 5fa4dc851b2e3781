"""Checks of the arguments of the handout's functions. Each message says what to give."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from cs42lib.common.errors import InputError, quoted

MAX_HAND_SIZE = 1000
LETTERS, COUNTS = frozenset(ascii_lowercase), frozenset(range(MAX_HAND_SIZE + 1))


def check_hand(hand: object) -> None:
    """Refuse a string or a list in the place of a hand, and capitals or negative counts in one."""
    if not isinstance(hand, Mapping):
        raise InputError(f"A hand is a dict such as get_frequency_dict('him'), not {quoted(hand)}.")
    if not (LETTERS.issuperset(hand) and COUNTS.issuperset(hand.values())):
        wrong = {key: n for key, n in hand.items() if key not in LETTERS or n not in COUNTS}
        raise InputError(
            f"A hand has from 0 to {MAX_HAND_SIZE:,} of each small letter, a to z, "
            f"so it can't hold {quoted(wrong)}."
        )


def check_word_list(words: object) -> None:
    """Refuse one word, or a file's name, in the place of a list."""
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError(f"A word list is a list such as load_words() gives, not {quoted(words)}.")
