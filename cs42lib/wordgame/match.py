"""One deal, played in turn by each side on its own clock. No widgets, and no real time."""

import math
from collections.abc import Callable
from functools import cache, cached_property
from random import Random
from typing import NamedTuple
from zlib import crc32

from cs42lib.common.errors import quoted
from cs42lib.wordgame.engine.lexicon import Lexicon, plan_within
from cs42lib.wordgame.engine.plans import Plan
from cs42lib.wordgame.game import TimedHand
from cs42lib.wordgame.handout import NO_WORD, Hand, update_hand
from cs42lib.wordgame.words import common_words, load_words


class Level(NamedTuple):
    """How well the computer plays."""

    pace: float  # its usual seconds for a word
    vocabulary: int = 0  # the rarest of SCOWL's levels that it knows. With 0 it knows all
    share: float = 1  # with someone's own list, it knows at least this share of a hand's words


LEVELS = {
    "beginner": Level(12, 10, 0.15),
    "casual": Level(9, 35, 0.4),
    "expert": Level(6, 60, 0.7),
    "perfect": Level(4),
}


class BuiltIn(Lexicon):
    """The built-in words, of which we know how common each is."""


@cache
def built_in(rule: str) -> Lexicon:
    """The built-in words, indexed once for all apps."""
    return BuiltIn(load_words(), rule)


def computer_words(hand: Hand, lexicon: Lexicon, level: Level) -> list[str]:
    """The best word that the level knows, then the best of what is left, and so on."""
    common = common_words(level.vocabulary)
    # Common words first, and then the rest in an order that is random, but always the same.
    ranked = sorted(lexicon.playable(hand), key=lambda w: (w not in common, crc32(w.encode())))
    least = 0 if isinstance(lexicon, BuiltIn) else math.ceil(level.share * len(ranked))
    lexicon = Lexicon([*common.intersection(ranked), *ranked[:least]], lexicon.rule)
    words = []
    while (word := lexicon.best_word(hand)) != NO_WORD:
        words.append(word)
        hand = update_hand(hand, word)
    return words


class Match:
    """A person's turn is waiting, then running. The computer's is thinking. Then it is over."""

    def __init__(
        self, hand: Hand, lexicon: Lexicon, time_limit: float, opponent: str, rng: Random
    ) -> None:
        self.hand, self.lexicon, self.opponent = hand, lexicon, opponent
        names = ["Player 1", "Player 2"] if opponent == "friend" else ["You"]
        self.script: list[tuple[str, float]] = []  # the computer's words to come, with seconds
        if level := LEVELS.get(opponent):
            names.append(f"Computer ({opponent})")
            words = computer_words(hand, lexicon, level) if level.vocabulary else self.plan.words
            self.script = [(word, level.pace * rng.uniform(0.75, 1.25)) for word in words]
            self.script.append((NO_WORD, 1))  # it takes only a second to end its turn
        self.turns = {n: TimedHand(hand, lexicon.points, time_limit, lexicon.rule) for n in names}
        self.name, self.phase = names[0], "waiting"
        self.kept = hand  # what a replay lays out
        self.findings: list[str] = []  # where a student's functions differed from ours
        self.real_seconds: list[float] = []  # what their player took over each answer

    @cached_property
    def plan(self) -> Plan:
        """The most that can be made of the hand, as far as a short search can tell."""
        return plan_within(self.lexicon, self.hand)

    @property
    def game(self) -> TimedHand:
        """The turn in progress, or the last one."""
        return self.turns[self.name]

    @property
    def fresh(self) -> bool:
        """Has nobody seen the tiles yet?"""
        return self.phase == "waiting" and self.name == next(iter(self.turns))

    @property
    def student_thinking(self) -> bool:
        """Is it the turn of a student's player, whose time only the kernel can measure?"""
        return False

    @property
    def remaining(self) -> float:
        """The seconds on the clock."""
        return self.game.remaining

    @property
    def alarm(self) -> float:
        """The seconds until something happens by itself: the computer's word, or the limit."""
        left = self.game.remaining
        return min(left, self.script[0][1]) if self.phase == "thinking" else left

    def winners(self) -> list[str]:
        """Whoever has the highest total, as it is shown."""
        totals = {name: round(game.total, 2) for name, game in self.turns.items()}
        return [name for name in totals if totals[name] == max(totals.values())]

    def think(self, check_cancelled: Callable[[], object]) -> None:
        """Work out the opponent's words, on another thread. The computer's are known already."""

    def start(self) -> None:
        """Turn the tiles over. A second press changes nothing."""
        if self.phase == "waiting":
            self.phase = "running"

    def _answer(self, word: str | None, seconds: float) -> str:
        """Charge the thinking time and play the word, if there is one. Says what came of it."""
        game, name = self.game, self.name
        game.charge(round(seconds, game.decimals))  # as the sheet shows them, so that it works out
        if game.out_of_time:
            self._next_turn()
            late = f" {quoted(word)} came too late." if word not in (None, NO_WORD) else ""
            return f"{name} ran out of time.{late}"
        news = ""
        if word is not None and word != NO_WORD:
            play = game.play(word)
            working = f"{play.points} points ÷ {play.seconds:.{game.decimals}f} s"
            news = f"{word} earned {play.earned:.2f}: {working}."
        elif self.phase == "thinking" and not game.plays:
            news = f"{name} found no word."
        if word == NO_WORD or not any(game.hand.values()):
            self._next_turn()
        return news

    def enter(self, typed: str, seconds: float) -> str:
        """A person's word. A full stop finishes the turn, as in the console."""
        word = "".join(typed.lower().split())
        return self._answer(word, seconds) if self.phase == "running" else ""

    def ring(self, seconds: float) -> str:
        """The alarm has gone off after these seconds. The computer is charged what it planned."""
        if self.phase == "thinking":
            return self._answer(*self.script.pop(0))
        return self._answer(None, math.ceil(seconds * 100) / 100) if self.phase == "running" else ""

    def skip(self) -> str:
        """Play out the computer's turn without the wait."""
        news = ""
        while self.phase == "thinking":
            news = self.ring(0)
        return news

    def _next_turn(self) -> None:
        last = list(self.turns)[-1]
        second = "waiting" if self.opponent == "friend" else "thinking"
        self.phase = "over" if self.name == last else second
        self.name = last
