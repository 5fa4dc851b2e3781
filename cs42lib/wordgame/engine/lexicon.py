"""The engine: a word list stored so that one operation asks a question of every word at once.

Number the words from the worst to the best. A set of words is then one long integer, with a 1
in each member's place. For each letter and count we keep the set of words that need at most
that many. A hand can make exactly the words that are in all 26 of its sets, and `&` finds
those, dozens of words to a machine instruction. The highest 1 that is left is the best word.

Shorter integers are quicker still. So the words are cut into shelves, to be tried from the best
down, and a hand that lacks e, s or i has shelves of its own without the words that need them.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import filterfalse, product

import numpy as np
from numpy.typing import NDArray

from cs42lib.common.errors import InputError, check_whole, quoted
from cs42lib.wordgame.checks import check_hand, check_word_list
from cs42lib.wordgame.engine.plans import MAX_PLAN_SIZE, MAX_STEPS, Plan, search_plans
from cs42lib.wordgame.handout import NO_WORD, Hand, letters_of, word_points
from cs42lib.wordgame.words import WORD

LETTERS = "esiarntolcdupmghbyfvkwzxjq"  # the commonest first
SHELF_WORDS = 2**15


class Shelf:
    """Some words, from the worst to the best, with their sets.

    `needs` has a row for each letter and a column for each word.
    """

    def __init__(self, words: NDArray[np.object_], needs: NDArray[np.uint8]) -> None:
        self.words: list[str] = words.tolist()
        self.everything = (1 << len(words)) - 1
        self.at_most = {
            letter: {count: as_bits(row <= count) for count in range(row.max(initial=0))}
            for letter, row in zip(LETTERS, needs, strict=True)
        }

    def playable(self, hand: Hand) -> int:
        """The set of words that the hand can make."""
        found = self.everything
        for letter, sets in self.at_most.items():
            if (count := hand.get(letter, 0)) in sets:  # or else no word needs more
                found &= sets[count]
        return found


class Lexicon:
    """A word list, indexed once to answer for any hand. `points` maps each word to its points.

    >>> lexicon = Lexicon(["prize", "jerk", "zip"])
    >>> hand = {"e": 1, "i": 1, "j": 1, "k": 1, "p": 1, "r": 1, "z": 1}
    >>> lexicon.best_word(hand), lexicon.best_plan(hand)
    ('prize', ['jerk', 'zip'])
    """

    def __init__(self, words: Iterable[str], rule: str = "classic") -> None:
        values = np.array([word_points(letter, rule) for letter in LETTERS], np.int32)
        listed = np.array(sorted(checked(words), reverse=True), object)  # ties go by the alphabet
        needs = count_letters(listed)
        points = np.einsum("l,lw->w", values, needs)
        if rule == "classic":
            points *= needs.sum(axis=0, dtype=np.int32)
        self.rule = rule
        self.points: dict[str, int] = dict(zip(listed[::-1], points[::-1].tolist(), strict=True))
        ranked = np.argsort(points, kind="stable")
        self._shelves = {}
        for has in product((False, True), repeat=3):  # an e, an s, an i
            kept = ranked[~needs[:3][~np.array(has)].any(axis=0)[ranked]]
            parts = np.array_split(kept, len(kept) // SHELF_WORDS + 1)[::-1]
            self._shelves[has] = [Shelf(listed[part], needs.take(part, axis=1)) for part in parts]

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self.points):,} words, rule {self.rule}>"

    def best_word(self, hand: Hand) -> str:
        """The same word as pick_best_word, or "." if there is none."""
        return next(self.playable(hand), NO_WORD)

    def best_plan(self, hand: Hand) -> list[str]:
        """The words with the highest total, the best first."""
        return plan_within(self, hand, math.inf).words

    def playable(self, hand: Hand) -> Iterator[str]:
        """Every word that the hand can make, the best first."""
        check_hand(hand)
        for shelf in self._shelves["e" in hand, "s" in hand, "i" in hand]:
            found = shelf.playable(hand)
            while found:
                top = found.bit_length() - 1
                yield shelf.words[top]
                found ^= 1 << top


def plan_within(lexicon: Lexicon, hand: Hand, steps: float = MAX_STEPS) -> Plan:
    """The best plan that a search of so many steps finds, with its best word first."""
    size = check_whole("The size of a hand to plan", len(letters_of(hand)), 0, MAX_PLAN_SIZE)
    words = list(lexicon.playable(hand))
    if words and len(words[0]) == size:  # nothing beats every letter in one word, bonus or not
        return Plan(words[:1], proved=True)
    plan = search_plans(hand, words, lexicon.rule, steps)
    plan.words.sort(key=lambda word: (-lexicon.points[word], word))
    return plan


def checked(words: Iterable[str]) -> Iterable[str]:
    """Each word once. Refuses what load_words would not have given."""
    check_word_list(words)
    unique = dict.fromkeys(words)
    if wrong := list(filterfalse(WORD.fullmatch, map(str, unique))):
        raise InputError(f"{quoted(wrong[0])} is not 1 to 100 letters from a to z. Try load_words.")
    return unique


def count_letters(words: NDArray[np.object_]) -> NDArray[np.uint8]:
    """How many of each letter (a row) each word (a column) has."""
    text = np.frombuffer(" ".join(words).encode(), np.uint8)
    word_at = np.cumsum(text == ord(" "), dtype=np.int32)
    rows = (np.bincount(word_at[text == ord(letter)], minlength=len(words)) for letter in LETTERS)
    return np.array([row.astype(np.uint8) for row in rows])


def as_bits(flags: NDArray[np.bool_]) -> int:
    """The integer that has a 1 in each true place.

    >>> bin(as_bits(np.array([False, True, True])))
    '0b110'
    """
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
