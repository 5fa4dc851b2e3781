"""The handout's functions as the library offers them.

Beyond answers.py, they check their arguments, take a seed and a rule, and settle ties by the
alphabet. A hand is a dict from letter to count. No function here changes its arguments.
"""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from itertools import product

from cs42lib.common.errors import InputError, check_choice, check_whole, quoted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.wordgame import answers
from cs42lib.wordgame.checks import MAX_HAND_SIZE, check_hand, check_word_list

Hand = dict[str, int]
Clock = Callable[[], float]  # tells the time, in seconds

VOWELS, CONSONANTS, LETTER_VALUES = answers.VOWELS, answers.CONSONANTS, answers.LETTER_VALUES
RULES = ("classic", "letters", "flat")
BONUS = 50
NO_WORD = "."
MAX_FASTER_SIZE = 22  # or a larger hand whose repeats leave it no more than 2**22 sub-multisets


def get_frequency_dict(sequence: Iterable[str]) -> Hand:
    """How often each letter occurs.

    >>> get_frequency_dict("hello")
    {'h': 1, 'e': 1, 'l': 2, 'o': 1}
    """
    return answers.get_frequency_dict(sequence)  # type: ignore[arg-type]


def letters_of(hand: Hand) -> str:
    """The hand's letters, with repeats.

    >>> letters_of({"m": 2, "a": 1})
    'mma'
    """
    check_hand(hand)
    return "".join(letter * count for letter, count in hand.items())


def deal_hand(n: int, seed: Seed = None) -> Hand:
    """n random letters: n // 3 vowels, and the rest consonants."""
    check_whole("The hand size", n, 1, MAX_HAND_SIZE)
    rng = make_rng(seed)
    vowels = rng.choices(VOWELS, k=n // 3)
    consonants = rng.choices(CONSONANTS, k=n - n // 3)
    return get_frequency_dict(sorted(vowels + consonants))


def can_make(word: str, hand: Hand) -> bool:
    """Does the hand have enough of each letter in the word?"""
    for letter in word:  # noqa: SIM110 (in the scan, this loop is much faster than all())
        if letter not in hand or word.count(letter) > hand[letter]:
            return False
    return True


def update_hand(hand: Hand, word: str) -> Hand:
    """What is left of the hand after playing the word.

    >>> update_hand(get_frequency_dict("aqllmui"), "quail")
    {'l': 1, 'm': 1}
    """
    check_hand(hand)
    if not can_make(word, hand):
        raise InputError(f"{quoted(word)} can't be made from {' '.join(letters_of(hand))}.")
    left = answers.update_hand(hand, word)
    return {letter: count for letter, count in left.items() if count > 0}


def word_points(word: str, rule: str) -> int:
    """A word's points under a rule, without the bonus."""
    try:
        letter_sum = sum(LETTER_VALUES[letter] for letter in word.lower())
    except KeyError:
        raise InputError(f"{quoted(word)} has no score: only a to z have points.") from None
    check_choice("The rule", rule, RULES)
    if rule == "flat":
        return 5 * len(word)
    return letter_sum * len(word) if rule == "classic" else letter_sum


def get_word_score(word: str, n: int = 7, rule: str = "classic") -> int:
    """A word's points, with the bonus if it uses all n letters that were dealt.

    >>> get_word_score("was"), get_word_score("waybill"), get_word_score("was", rule="letters")
    (18, 155, 6)
    """
    if isinstance(n, str):
        raise InputError(f"n is the size of the hand. For a rule, write rule={n!r}.")
    earns_bonus = word != "" and len(word) == n and rule != "flat"
    return word_points(word, rule) + (BONUS if earns_bonus else 0)


def get_words_to_points(word_list: Iterable[str], rule: str = "classic") -> dict[str, int]:
    """Every word, in small letters, with its points. No bonus is added: that needs a deal."""
    check_word_list(word_list)
    return {word.lower(): word_points(word, rule) for word in word_list}


def is_valid_word(word: str, hand: Hand, points_dict: dict[str, int]) -> bool:
    """Is it a word (which a dict answers in O(1)), and can the hand make it?"""
    check_hand(hand)
    return answers.is_valid_word(word, hand, points_dict)


def best_of(words: list[str], points: Callable[[str], int]) -> str:
    """The word with the most points; of several, the alphabetically first; of none, "."."""
    return max(sorted(words), key=points, default=NO_WORD)


def pick_best_word(hand: Hand, points_dict: dict[str, int]) -> str:
    """The highest-scoring word that the hand can make, by trying every word.

    >>> pick_best_word({"h": 1, "i": 1, "m": 2}, {"hi": 10, "him": 24, "ham": 24})
    'him'
    """
    check_hand(hand)
    if not isinstance(points_dict, Mapping) or isinstance(next(iter(points_dict.values()), 0), str):
        raise InputError("points_dict must be what get_words_to_points(word_list) returns.")
    playable = [word for word in points_dict if can_make(word, hand)]
    return best_of(playable, lambda word: points_dict[word])


def get_time_limit(
    points_dict: dict[str, int], k: float, *, clock: Clock = time.perf_counter
) -> float:
    """A computer player's time for a hand: k times what this machine needs for a known task."""
    if not isinstance(k, int | float) or not 0 < k < math.inf:
        raise InputError(f"k must be a number above 0, not {quoted(k)}.")
    start = clock()
    for word in points_dict:
        get_frequency_dict(word)
        get_word_score(word)
    return (clock() - start) * k


def get_word_rearrangements(word_list: Iterable[str]) -> dict[str, str]:
    """From a word's letters, sorted, to the alphabetically first word that has them.

    >>> get_word_rearrangements(["tea", "ate", "him"])
    {'aet': 'ate', 'him': 'him'}
    """
    check_word_list(word_list)
    rearrangements: dict[str, str] = {}
    for word in sorted(map(str.lower, word_list)):
        rearrangements.setdefault("".join(sorted(word)), word)
    return rearrangements


def pick_best_word_faster(hand: Hand, rearrange_dict: dict[str, str], rule: str = "classic") -> str:
    """The same word as pick_best_word, found by looking up every choice of the hand's letters.

    >>> pick_best_word_faster(get_frequency_dict("acihmmz"), {"him": "him", "acm": "cam"})
    'him'
    """
    is_a_dict = isinstance(rearrange_dict, Mapping)
    if not (is_a_dict and isinstance(next(iter(rearrange_dict.values()), ""), str)):
        raise InputError("rearrange_dict must be what get_word_rearrangements(word_list) returns.")
    letters = letters_of(hand)
    if len(letters) > 100 or math.prod(count + 1 for count in hand.values()) > 2**MAX_FASTER_SIZE:
        raise InputError(
            f"This hand of {len(letters)} letters has too many sub-multisets to try. "
            f"Any hand of up to {MAX_FASTER_SIZE} will do; for larger ones, use scan or lexicon."
        )
    # A sub-multiset takes each letter, in alphabetical order, from none to all of its times.
    choices = [[letter * n for n in range(hand[letter] + 1)] for letter in sorted(hand)]
    keys = map("".join, product(*choices))
    playable = [rearrange_dict[key] for key in keys if key in rearrange_dict]
    return best_of(playable, lambda word: word_points(word, rule))
