"""Run the game with a student's functions, as the referee of people's words or as the opponent.

Their answers stand, right or wrong, so that a bug shows in the game. The match lists each answer
that differs from ours in its `findings`.
"""

import time
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from cs42lib.common.errors import InputError, quoted
from cs42lib.running.student_functions import StudentCodeError, StudentFunction, StudentFunctions
from cs42lib.wordgame import handout
from cs42lib.wordgame.checks import COUNTS, LETTERS
from cs42lib.wordgame.engine.lexicon import Lexicon
from cs42lib.wordgame.engine.plans import MAX_PLAN_SIZE
from cs42lib.wordgame.game import COMPUTER_SECONDS, TimedHand, duration
from cs42lib.wordgame.handout import NO_WORD, Hand
from cs42lib.wordgame.match import Match
from cs42lib.wordgame.players import PLAYER_SECONDS, timed_student

REFEREES, PLAYERS = ("is_valid_word", "update_hand"), ("pick_best_word", "pick_best_word_faster")
POLL_SECONDS = 0.7  # between two looks for a new word from the student's player

Table = dict[str, Any]
_tables: WeakKeyDictionary[Lexicon, dict[bool, tuple[Table, Table]]] = WeakKeyDictionary()


class StudentCode(StudentFunctions):
    """The student's referee and players."""

    SECONDS: ClassVar = dict.fromkeys(REFEREES, 1) | dict.fromkeys(PLAYERS, PLAYER_SECONDS)

    def opponents(self) -> dict[str, str]:
        """The name of each player, under its label in the menu."""
        return {f"{f.owner} {f.name}": n for n, f in self.functions.items() if n in PLAYERS}

    def match(self, *terms: Any) -> Match:
        """A match on these functions, if there are any. It takes the arguments of Match."""
        return StudentMatch(self.functions, *terms) if self.functions else Match(*terms)


def table_for(name: str, lexicon: Lexicon) -> Table:
    """That function's last argument. Apps share one copy, which is renewed if it was changed."""
    faster, tables = name == "pick_best_word_faster", _tables.setdefault(lexicon, {})
    if faster not in tables:
        words = lexicon.points
        tables[faster] = handout.get_word_rearrangements(words) if faster else words, {}
    original, copy = tables[faster]
    if copy != original:
        tables[faster] = original, dict(original)
    return tables[faster][1]


class StudentMatch(Match):
    """A Match that uses the student's functions. Their player plays when `think` is called."""

    def __init__(self, functions: dict[str, StudentFunction], *terms: Any) -> None:
        super().__init__(*terms)
        limit, lexicon = self.game.time_limit, self.lexicon
        self.functions, self.player = functions, functions.get(self.opponent)
        self.tables = {n: table_for(n, lexicon) for n in functions if n != "update_hand"}
        for name in ["Player 1", "Player 2"] if self.opponent == "friend" else ["You"]:
            self.turns[name] = RefereedHand(self, limit)
        self.kept = self.game.hand  # a student's own program would replay this same dict
        self.moves: deque[tuple[str, float, str]] = deque()  # a word, its seconds, any finding
        self.asked: float | None = None  # when the player was called, until it answers
        if self.player:
            game = TimedHand(self.hand, lexicon.points, limit, lexicon.rule, COMPUTER_SECONDS)
            self.turns[f"{self.player.owner} {self.player.name}"] = game

    @property
    def student_thinking(self) -> bool:
        return self.player is not None and self.phase == "thinking"

    @property
    def remaining(self) -> float:
        asked = self.asked  # read once, as the player's thread changes it
        waited = time.perf_counter() - asked if self.student_thinking and asked else 0
        return max(0, self.game.remaining - waited)

    @property
    def alarm(self) -> float:
        return POLL_SECONDS if self.student_thinking else super().alarm

    def think(self, check_cancelled: Callable[[], object]) -> None:
        """Record in `moves` how the student's player plays the hand. This runs on a thread."""
        function, hand, word = self.functions[self.opponent], dict(self.hand), ""
        function.check_cancelled = check_cancelled
        while hand and word != NO_WORD:
            given = dict(hand)
            self.asked = started = time.perf_counter()
            try:
                args = given, self.tables[self.opponent]
                word, seconds = timed_student(function, args, time.perf_counter)
                finding = self._judge(function, word, hand) or changed(function, hand, given)
            except StudentCodeError as error:
                word, seconds, finding = NO_WORD, time.perf_counter() - started, str(error)
            if handout.is_valid_word(word, hand, self.lexicon.points):
                hand = handout.update_hand(hand, word)
            else:
                word = NO_WORD
            self.asked = None
            self.moves.append((word, seconds, finding))

    def _judge(self, function: StudentFunction, word: str, hand: Hand) -> str:
        chose, points = f"From {tiles_text(hand)}, your {function.name} chose", self.lexicon.points
        if word != NO_WORD and not handout.is_valid_word(word, hand, points):
            return f"{chose} {quoted(word)}. {TimedHand(hand, points).objection(word)}"
        measures: list[Callable[[str], int]] = [points.__getitem__]
        # This player scores words itself, with or without the bonus.
        if self.opponent == "pick_best_word_faster":
            measures += [handout.get_word_score, partial(handout.get_word_score, n=0)]
        for other in self.lexicon.playable(hand):
            if word == NO_WORD or all(measure(other) > measure(word) for measure in measures):
                return f"{chose} {quoted(word)}, but {quoted(other)} has more points."
        return ""

    def ring(self, seconds: float) -> str:
        if not self.student_thinking:
            return super().ring(seconds)
        if not self.moves:
            return "" if self.remaining else self._answer(None, self.game.remaining + 0.01)
        word, seconds, finding = self.moves.popleft()
        if finding:
            self.findings.append(finding)
        self.real_seconds.append(seconds)
        if finding and word == NO_WORD:
            self.game.charge(seconds)
            return self.stop("played no further")
        news = self._answer(word, seconds)
        return news if word == NO_WORD else f"{news} It thought for {duration(seconds)}."

    def skip(self) -> str:
        """Play the words that the student's player has chosen so far, and end its turn."""
        if not self.student_thinking:
            return super().skip()
        news = ""
        while self.student_thinking:
            news = self.ring(0) if self.moves else self.stop("was stopped")
        return news

    def stop(self, how: str) -> str:
        """End the turn of the student's player."""
        self._next_turn()
        return f"{self.name} {how}."


class RefereedHand(TimedHand):
    """A person's turn, in which the student's functions rule on each word and take its tiles."""

    def __init__(self, match: StudentMatch, limit: float) -> None:
        super().__init__(match.hand, match.lexicon.points, limit, match.lexicon.rule)
        self.match, self.functions = match, match.functions

    def objection(self, word: str) -> str:
        ours = super().objection(word)
        if not (function := self.functions.get("is_valid_word")):
            return ours
        given, table = dict(self.hand), self.match.tables["is_valid_word"]
        valid = function.call(
            word, given, table, expects="True or False", fits=lambda got: got in (True, False)
        )
        verdict = f"With {tiles_text(self.hand)}, your {function.name}"
        if valid and ours:
            self.match.findings.append(f"{verdict} allowed {quoted(word)}. Ours doesn't. {ours}")
        elif not valid and not ours:
            self.match.findings.append(f"{verdict} refused {quoted(word)}. Ours allows it.")
        if finding := changed(function, self.hand, given):
            self.match.findings.append(finding)
        return "" if valid else ours or f"Your {function.name} refused {quoted(word)}."

    def left_after(self, word: str) -> Hand:
        ours = dict(Counter(self.hand) - Counter(word))
        function = self.functions.get("update_hand")
        if not function or not handout.can_make(word, self.hand):  # it may assume a valid word
            return ours
        given = dict(self.hand)
        needs = f"a dict from letters to counts of 0 or more, with at most {MAX_PLAN_SIZE} tiles"
        left: Hand = function.call(given, word, expects=needs, fits=is_hand)
        if tiles_text(left) != tiles_text(ours):
            self.match.findings.append(
                f"After {quoted(word)}, your {function.name} left {tiles_text(left)}. "
                f"Ours leaves {tiles_text(ours)}."
            )
        finding = changed(function, self.hand, given)
        if finding and not function.name.lower().startswith("buggy"):  # don't solve a bug hunt
            self.match.findings.append(finding)
        if not is_hand(given):
            raise InputError(finding)
        self.hand.clear()  # apply any change that the function made to its argument
        self.hand.update(given)
        return self.hand if left is given else left


def is_hand(thing: Any) -> bool:
    """Is it a hand that the rack can show?"""
    return (
        isinstance(thing, dict)
        and all(x in LETTERS and isinstance(n, int) and n in COUNTS for x, n in thing.items())
        and sum(thing.values()) <= MAX_PLAN_SIZE
    )


def tiles_text(hand: Hand) -> str:
    """A hand as a message shows it."""
    return " ".join(sorted(handout.letters_of(hand).upper())) or "no tiles"


def changed(function: StudentFunction, hand: Hand, given: Hand) -> str:
    """A finding, if the function changed the copy of the hand that it was given."""
    now = tiles_text(given) if is_hand(given) else quoted(given)
    was = tiles_text(hand)
    return "" if now == was else f"Your {function.name} changed the hand, from {was} to {now}."
