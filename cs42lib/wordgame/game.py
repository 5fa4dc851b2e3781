"""One hand of the timed game. The console and the app both use this state."""

import math
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from cs42lib.common.errors import InputError, check_choice, quoted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.wordgame import handout
from cs42lib.wordgame.checks import MAX_HAND_SIZE
from cs42lib.wordgame.handout import Hand

# Points are divided by time, which may read as zero. So an answer counts as at least this long:
PERSON_SECONDS = 1.0  # so that typing ahead earns nothing extra
COMPUTER_SECONDS = 0.01  # short enough that a faster program still earns more
ROUNDING = 1e-9  # floats make 0.1 + 0.2 a little more than 0.3


class ScoredWord(NamedTuple):
    """A word that counted."""

    word: str
    points: int
    seconds: float  # what the points were divided by

    @property
    def earned(self) -> float:
        """The points, divided by the time that it took to find the word."""
        return self.points / self.seconds


class TimedHand:
    """The letters left, the words played and the chess clock.

    Whoever runs the game measures the player's thinking time and passes it to `charge`.

    >>> game = TimedHand({"h": 1, "i": 1, "m": 2}, {"him": 24}, time_limit=8)
    >>> game.charge(2.0)
    >>> game.play("him").earned, game.remaining, game.hand
    (12.0, 6.0, {'m': 1})
    """

    def __init__(
        self,
        hand: Hand,
        points_dict: dict[str, int],
        time_limit: float | None = None,
        rule: str = "classic",
        least_seconds: float = PERSON_SECONDS,
    ) -> None:
        check_choice("The rule", rule, handout.RULES)
        self.dealt = handout.letters_of(hand)
        self.hand = handout.get_frequency_dict(self.dealt)
        self.points_dict, self.rule, self.least_seconds = points_dict, rule, least_seconds
        self.time_limit = check_time_limit(time_limit)
        self.plays: list[ScoredWord] = []
        self.used = 0.0
        self.since_last_word = 0.0

    @property
    def total(self) -> float:
        """The score so far, not rounded."""
        return sum(play.earned for play in self.plays)

    @property
    def points(self) -> int:
        """The words' points, before any division by time."""
        return sum(play.points for play in self.plays)

    @property
    def remaining(self) -> float:
        """The seconds left on the clock."""
        return max(0.0, self.time_limit - self.used)

    @property
    def out_of_time(self) -> bool:
        """Is the limit passed? A word exactly at the limit still counts."""
        return self.used > self.time_limit + ROUNDING

    @property
    def decimals(self) -> int:
        """How finely a score sheet gives the seconds."""
        return 2 if self.least_seconds == PERSON_SECONDS else 4

    def charge(self, seconds: float) -> None:
        """Count thinking time, whether or not it led to a word."""
        self.used += seconds
        self.since_last_word += seconds

    def play(self, word: str) -> ScoredWord:
        """Score the word and take its letters, or raise InputError and keep them."""
        if self.out_of_time:
            raise InputError(f"{quoted(word)} came after the time ran out.")
        if objection := self.objection(word):
            raise InputError(objection)
        points = handout.get_word_score(word, len(self.dealt), self.rule)
        self.hand = self.left_after(word)
        self.plays.append(ScoredWord(word, points, max(self.since_last_word, self.least_seconds)))
        self.since_last_word = 0.0
        return self.plays[-1]

    def left_after(self, word: str) -> Hand:
        """The hand without the word's letters."""
        return handout.update_hand(self.hand, word)

    def objection(self, word: str) -> str:
        """Why the word can't be played, or "" if it can."""
        if handout.is_valid_word(word, self.hand, self.points_dict):
            return ""
        if not (word.isascii() and word.isalpha()):
            return f"A word needs the letters a to z and nothing else, unlike {quoted(word)}."
        for letter in word:
            if word.count(letter) > (held := self.hand.get(letter, 0)):
                have = f"only {held}" if held else "no"
                return f"You can't make {quoted(word)}: your hand has {have} {letter}."
        return f"{quoted(word)} is not in the word list."


def check_time_limit(seconds: object) -> float:
    """The limit in seconds, where None and infinity both mean that there is none."""
    if seconds is None:
        return math.inf
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise InputError(f"The time limit must be 0 or more seconds, not {quoted(seconds)}.")
    return seconds


def deal_hands(size: int, first: str | None, seed: Seed) -> Iterator[Hand]:
    """Random hands without end. The first has the letters given, if any are."""
    rng = make_rng(seed)
    dealt = handout.deal_hand(size, rng)  # at once, so that a bad size is refused before play
    later = (handout.deal_hand(size, rng) for _ in count())
    return chain([dealt if first is None else hand_from(first)], later)


def hand_from(letters: str) -> Hand:
    """The hand that someone typed.

    >>> hand_from("H i m M")
    {'h': 1, 'i': 1, 'm': 2}
    """
    tidy = "".join(letters.lower().split()) if isinstance(letters, str) else ""
    if not (tidy.isascii() and tidy.isalpha()) or len(tidy) > MAX_HAND_SIZE:
        raise InputError(
            f"A hand must be 1 to {MAX_HAND_SIZE:,} letters from a to z, not {quoted(letters)}."
        )
    return handout.get_frequency_dict(tidy)


def duration(seconds: float) -> str:
    """A time in the unit that suits it.

    >>> duration(2.5), duration(0.0314), duration(7e-6)
    ('2.5 s', '31.4 ms', '7 µs')
    """
    if seconds >= 0.1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.3g} µs"
