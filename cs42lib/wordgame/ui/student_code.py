"""A match on a student's own functions: their referee for people's words, their player against.

Their answers stand, right or wrong, so that a bug is something to see in the game. Wherever one
parts from the truth, the match notes a doubt.
"""

import time
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from cs42lib.common.errors import InputError, quoted
from cs42lib.running.student_functions import CodeFault, Live, caption, take
from cs42lib.wordgame import handout
from cs42lib.wordgame.checks import COUNTS, LETTERS
from cs42lib.wordgame.engine.lexicon import Lexicon
from cs42lib.wordgame.engine.plans import MAX_PLAN_SIZE
from cs42lib.wordgame.game import COMPUTER_SECONDS, TimedHand, duration
from cs42lib.wordgame.handout import NO_WORD, Hand
from cs42lib.wordgame.match import Match
from cs42lib.wordgame.players import PLAYER_SECONDS, timed_live

REFEREES, PLAYERS = ("is_valid_word", "update_hand"), ("pick_best_word", "pick_best_word_faster")
REFEREE_SECONDS = 1
GLANCE = 0.7  # seconds between two looks at what their player has come up with


class Yours:
    """The functions in an app's `using`, and the tables that they are given."""

    def __init__(self, using: object) -> None:
        self.taken = take(using, [*REFEREES, *PLAYERS], REFEREE_SECONDS)
        self.caption = caption(self.taken)
        self.players = {f"Your {f.name}": name for name, f in self.taken.items() if name in PLAYERS}
        for name in self.players.values():
            self.taken[name].seconds = PLAYER_SECONDS
        self._tables: dict[bool, tuple[Lexicon, dict[str, Any]]] = {}

    def match(self, *terms: Any) -> Match:
        """A match on these functions. It takes what Match does."""
        return YourMatch(self, *terms)

    def table(self, name: str, lexicon: Lexicon) -> dict[str, Any]:
        """The function's last argument: a copy, which it can't spoil for us, made once a list."""
        faster = name == "pick_best_word_faster"
        if faster not in self._tables or self._tables[faster][0] is not lexicon:
            words = lexicon.points
            table = handout.get_word_rearrangements(words) if faster else dict(words)
            self._tables[faster] = lexicon, table
        return self._tables[faster][1]


class YourMatch(Match):
    """As a Match, but for what `yours` takes over. Their player needs `think` to be called."""

    def __init__(
        self, yours: Yours, hand: Hand, lexicon: Lexicon, limit: float, opponent: str, rng: Random
    ) -> None:
        super().__init__(hand, lexicon, limit, opponent, rng)
        self.yours, self.player = yours, yours.taken.get(opponent)
        for name in ["Player 1", "Player 2"] if opponent == "friend" else ["You"]:
            self.turns[name] = RefereedHand(self, limit)
        self.kept = self.game.hand  # a game in plain Python would hand over this very dict
        self.thoughts: deque[tuple[str, float, str]] = deque()  # a word, its seconds, any doubt
        self.asked: float | None = None  # when their player was asked, until it answers
        if self.player:
            self.table = yours.table(opponent, lexicon)
            game = TimedHand(hand, lexicon.points, limit, lexicon.rule, COMPUTER_SECONDS)
            self.turns[f"Your {self.player.name}"] = game
        for live in yours.taken.values():
            try:
                live.run(bool)
            except CodeFault as fault:  # a stub
                self.doubts.append(str(fault))

    @property
    def calling(self) -> bool:
        return self.player is not None and self.phase == "thinking"

    @property
    def remaining(self) -> float:
        waited = time.perf_counter() - asked if self.calling and (asked := self.asked) else 0
        return max(0, self.game.remaining - waited)

    @property
    def alarm(self) -> float:
        return GLANCE if self.calling else super().alarm

    def think(self, cancelled: Callable[[], object]) -> None:
        """Have their player play the whole hand into `thoughts`. This runs on another thread."""
        live, hand, word = self.yours.taken[self.opponent], dict(self.hand), ""
        while hand and word != NO_WORD:
            given = dict(hand)
            self.asked = started = time.perf_counter()
            try:
                word, seconds = timed_live(live, (given, self.table), time.perf_counter, cancelled)
                doubt = self._doubt(live, word, hand) or changed(live, hand, given)
            except CodeFault as fault:
                word, seconds, doubt = NO_WORD, time.perf_counter() - started, str(fault)
            if handout.is_valid_word(word, hand, self.lexicon.points):
                hand = handout.update_hand(hand, word)
            else:
                word = NO_WORD
            self.asked = None
            self.thoughts.append((word, seconds, doubt))

    def _doubt(self, live: Live, word: str, hand: Hand) -> str:
        chose, points = f"From {spelt(hand)}, your {live.name} chose", self.lexicon.points
        if word != NO_WORD and not handout.is_valid_word(word, hand, points):
            return f"{chose} {quoted(word)}. {TimedHand(hand, points).objection(word)}"
        measures: list[Callable[[str], int]] = [points.__getitem__]
        if self.opponent == "pick_best_word_faster":  # it does its own scoring, bonus or no bonus
            measures += [handout.get_word_score, partial(handout.get_word_score, n=0)]
        for other in self.lexicon.playable(hand):
            if word == NO_WORD or all(measure(other) > measure(word) for measure in measures):
                return f"{chose} {quoted(word)}, but {quoted(other)} has more points."
        return ""

    def ring(self, seconds: float) -> str:
        if not self.calling:
            return super().ring(seconds)
        if not self.thoughts:
            return "" if self.remaining else self._answer(None, self.game.remaining + 0.01)
        word, seconds, doubt = self.thoughts.popleft()
        self.doubts += [doubt] * bool(doubt)
        self.real_seconds.append(seconds)
        if doubt and word == NO_WORD:
            self.game.charge(seconds)
            return self.stop("played no further")
        news = self._answer(word, seconds)
        return news if word == NO_WORD else f"{news} It thought for {duration(seconds)}."

    def skip(self) -> str:
        """Take what their player has come up with. If it is still thinking, that is all it gets."""
        if not self.calling:
            return super().skip()
        news = ""
        while self.calling:
            news = self.ring(0) if self.thoughts else self.stop("was stopped")
        return news

    def stop(self, how: str) -> str:
        """End their player's turn."""
        self._next_turn()
        return f"{self.name} {how}."


class RefereedHand(TimedHand):
    """A person's turn, in which the student's functions rule on each word and take its tiles."""

    def __init__(self, match: YourMatch, limit: float) -> None:
        super().__init__(match.hand, match.lexicon.points, limit, match.lexicon.rule)
        self.match, self.taken = match, match.yours.taken

    def objection(self, word: str) -> str:
        truth = super().objection(word)
        if not (live := self.taken.get("is_valid_word")):
            return truth
        given, table = dict(self.hand), self.match.yours.table("is_valid_word", self.match.lexicon)
        valid = live.call(word, given, table, expects="True or False", fits=(True, False).count)
        verdict = f"With {spelt(self.hand)}, your {live.name}"
        if valid and truth:
            self.match.doubts.append(f"{verdict} allowed {quoted(word)}. Ours doesn't. {truth}")
        elif not valid and not truth:
            self.match.doubts.append(f"{verdict} refused {quoted(word)}. Ours allows it.")
        if doubt := changed(live, self.hand, given):
            self.match.doubts.append(doubt)
        return "" if valid else truth or f"Your {live.name} refused {quoted(word)}."

    def left_after(self, word: str) -> Hand:
        truth = dict(Counter(self.hand) - Counter(word))
        live = self.taken.get("update_hand")
        if not live or not handout.can_make(word, self.hand):  # it need only handle fair words
            return truth
        given = dict(self.hand)
        needs = f"a dict from letters to counts of 0 or more, with at most {MAX_PLAN_SIZE} tiles"
        left: Hand = live.call(given, word, expects=needs, fits=is_hand)
        if spelt(left) != spelt(truth):
            self.match.doubts.append(
                f"After {quoted(word)}, your {live.name} left {spelt(left)}. "
                f"Ours leaves {spelt(truth)}."
            )
        doubt = changed(live, self.hand, given)
        if doubt and not live.name.lower().startswith("buggy"):  # a hunt is for them to solve
            self.match.doubts.append(doubt)
        if not is_hand(given):
            raise InputError(doubt)
        self.hand.clear()  # only now that it has answered, what it did to its argument takes effect
        self.hand.update(given)
        return self.hand if left is given else left


def is_hand(thing: Any) -> bool:
    """Can the rack lay this out?"""
    return (
        isinstance(thing, dict)
        and all(x in LETTERS and isinstance(n, int) and n in COUNTS for x, n in thing.items())
        and sum(thing.values()) <= MAX_PLAN_SIZE
    )


def spelt(hand: Hand) -> str:
    """A hand as a message shows it."""
    return " ".join(sorted(handout.letters_of(hand).upper())) or "no tiles"


def changed(live: Live, hand: Hand, given: Hand) -> str:
    """The doubt, if the function changed the copy of the hand that it was given."""
    now = spelt(given) if is_hand(given) else quoted(given)
    was = spelt(hand)
    return "" if now == was else f"Your {live.name} changed the hand, from {was} to {now}."
