"""One hand of a student's word game, played under a scripted clock.

The handout has the student replace the keyboard with a computer player. So the script's words go
to whichever asks for them, and its time limit to a prompt, an argument or `get_time_limit`.
The student's other functions all run: we only watch their calls, and choose the letters dealt.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from typing import Any, TypeGuard

from cs42lib.checking.cases import Call, Case
from cs42lib.rubric.parts import PartFailed
from cs42lib.rubric.program_run import ExtraAnswers, ProgramRun, prompt_key
from cs42lib.rubric.submission import Submission
from cs42lib.running.clock import ScriptedClock
from cs42lib.running.functions import Function, Namespace
from cs42lib.wordgame.answers import (
    get_frequency_dict,
    get_word_rearrangements,
    get_words_to_points,
)
from cs42lib.wordgame.handout import Hand, can_make

Turn = tuple[str, float]  # a word, and the seconds that it takes

WORDS = ["ah", "cam", "him", "mimic", "quiz"]
PLAYERS = ("pick_best_word", "pick_best_word_faster")
HIM, CAM = ("him", 6.47), ("cam", 3.25)  # as in the handout
STOP = (".", 0)  # the turn that follows a script's last
MAX_COMPUTER_TURNS = 8
THE_LIMIT = "<limit>"  # an extra answer that stands for the script's time limit
OWN_LETTERS = "We couldn't choose its letters through deal_hand or play_hand, to check this."
ANOTHER_HAND = re.compile(r"play again|another (hand|game|round)|replay|new hand|\by n\b|yes no")


@dataclass(frozen=True)
class HandScript:
    """What happens in a hand. If it has no turns, the student's computer player chooses them."""

    limit: float
    turns: tuple[Turn, ...]
    pause: float = 0  # the seconds that is_valid_word takes
    hand: str = "acihmmz"
    only_first_word_takes_time: bool = False


@dataclass(frozen=True)
class LaunchPlan:
    """How to get a program to play a hand."""

    submission: Submission
    extra_answers: ExtraAnswers = field(default_factory=dict)
    entry: Callable[["HandRun", Namespace], object] | None = None  # calls play_hand by itself
    in_play_hand: bool = True  # False if the hand is played by code of any other name
    replace_is_valid_word: bool = False  # because the student's has failed its own part


class HandRun(ProgramRun):
    """One hand, in which each word takes the seconds that the script says."""

    def __init__(self, plan: LaunchPlan, script: HandScript) -> None:
        super().__init__(plan.submission, plan.extra_answers, ScriptedClock(1000.0, tick=0))
        self.plan, self.script = plan, script
        self.hand = get_frequency_dict(script.hand)
        self.turns: list[Turn] = []  # those that the program has asked for
        self.typed_word_count = 0
        self.words_used: set[str] = set()  # those that reached one of the program's functions
        self.points: dict[str, float] = {}  # what its get_word_score gave each word in the hand
        self.player = ""  # the first computer player that the hand called
        self.player_arguments: list[object] = []  # in that first call
        self.validates_with_list = False  # did the hand give a list to is_valid_word?
        self.has_our_hand = False  # did we get to choose its letters?
        self._in_player = False
        self._depth = 0  # how many calls of play_hand are running
        spies: dict[str, Function] = {
            "play_hand": self.spy_on_play_hand,
            "deal_hand": self._deal,
            "is_valid_word": self._is_valid,
            "get_time_limit": self._limit,
            "get_word_score": self._score,
            "update_hand": self._use_word,
            "load_words": _load_words,
            "get_words_to_points": partial(_build_table, get_words_to_points),
            "get_word_rearrangements": partial(_build_table, get_word_rearrangements),
            **{player: partial(self._pick, player) for player in PLAYERS},
        }
        stand_ins = {name: partial(_with_spy, spy) for name, spy in spies.items()}
        self.run(stand_ins, partial(plan.entry, self) if plan.entry else None)

    def extra_answer(self, question: str) -> str | None:
        if self.turns and not self._depth:  # the hand is over, or this asks for a word
            return None
        line = super().extra_answer(question)
        return f"{self.script.limit:g}" if line == THE_LIMIT else line

    def scripted_input(self, question: str) -> str | None:
        key = prompt_key(question)
        in_hand = self._depth if self.plan.in_play_hand else key not in self.extra_answers
        is_new = self.turns and key != prompt_key(self.questions[0])
        offers_another_hand = is_new and ANOTHER_HAND.search(key) and "word" not in key
        if not in_hand or offers_another_hand or len(self.turns) > len(self.script.turns):
            return None
        word, seconds = self._next_turn()
        self.typed_word_count += 1
        self._take_turn(question, word, seconds, word)
        return word

    def _next_turn(self) -> Turn:
        played = len(self.turns)
        return self.script.turns[played] if played < len(self.script.turns) else STOP

    def _take_turn(self, question: str, word: str, seconds: float, shown: str) -> None:
        self.record_turn(question, shown if word == "." else f"{shown}, after {seconds:g} s")
        if not self.turns:
            self.clock.readings = 0  # so that it counts only those after the first word
        if not (self.turns and self.script.only_first_word_takes_time):
            self.clock.now += seconds
        self.turns.append((word, seconds))

    # Each spy is called in the place of one of the student's functions, which is `real`.

    def spy_on_play_hand(self, real: Function, *args: Any, **keywords: Any) -> object:
        """Give it our hand, and end the run if a second hand starts."""
        if self.turns and not self._depth:
            self.stop()
        if not (self.has_our_hand or self._depth):  # it didn't use deal_hand
            self.has_our_hand = any(map(is_hand, args))
            args = tuple(self.hand if is_hand(arg) else arg for arg in args)
        self._depth += 1
        try:
            return real(*args, **keywords)
        finally:
            self._depth -= 1

    def _deal(self, real: Function, *args: Any, **keywords: Any) -> object:
        if self.turns and not self.plan.in_play_hand:  # a second hand is starting
            self.stop()
        own, self.has_our_hand = real(*args, **keywords), True
        if isinstance(own, list | str):
            return list(self.script.hand) if isinstance(own, list) else self.script.hand
        if isinstance(own, dict):
            own.clear()
            own.update(self.hand)
        return own

    def _limit(self, real: Function, *args: Any, **keywords: Any) -> object:
        """The script's limit. Theirs would be 0, because our clock stands still while it runs."""
        own = real(*args, **keywords)
        has_k_of_0 = 0 in (*args, *keywords.values())  # Then the limit is 0 on a real clock too.
        return own if own is None or has_k_of_0 else self.script.limit

    def _use_word(self, real: Function, *args: Any, **keywords: Any) -> object:
        if self.turns and not self._in_player:
            self.words_used |= {a.lower() for a in (*args, *keywords.values()) if type(a) is str}
        return real(*args, **keywords)

    def _score(self, real: Function, *args: Any, **keywords: Any) -> object:
        points = self._use_word(real, *args, **keywords)
        word = self.turns[-1][0] if self.turns and not self._in_player else None
        if word and args[:1] == (word,) and isinstance(points, int | float) and points > 0:
            self.points.setdefault(word, points)
        return points

    def _is_valid(self, real: Function, *args: Any, **keywords: Any) -> object:
        given = [*args, *keywords.values()]
        if self.turns and not self._in_player:
            self.clock.now += self.script.pause
            self.validates_with_list |= any(type(a) is list and "him" in a for a in given)
        hands = [arg for arg in given if is_hand(arg)]
        if self.plan.replace_is_valid_word and hands and isinstance(given[0], str):
            return self._use_word(lambda word: word in WORDS and can_make(word, hands[0]), given[0])
        return self._use_word(real, *args, **keywords)

    def _pick(self, player: str, real: Function, *args: Any, **keywords: Any) -> object:
        """The spy on a computer player. Each call from the hand is a turn."""
        if self._in_player or (self.plan.in_play_hand and not self._depth):
            return real(*args, **keywords)
        if not self.player:
            self.player = player
            self.player_arguments = [*args, *keywords.values()]
        if player != self.player and self.script.turns:  # the program compares its two players
            return self.turns[-1][0]
        if len(self.turns) > MAX_COMPUTER_TURNS:
            self.stop()
        word, seconds = self._next_turn()
        self._in_player = True
        try:
            chosen = self._choose(word, real, args, keywords)
        finally:
            self._in_player = False
        if not self.script.turns:
            word, seconds = str(chosen or "."), 1.5
        if player == self.player:
            if self._depth:  # elsewhere, the program may only be timing its player
                self.words_used.add(word)
            self._take_turn(self.printed[-1], word, seconds, f"{player} gives {word}")
        return chosen

    def _choose(self, word: str, real: Function, args: Any, keywords: Any) -> object:
        """What the player is to return: the script's word, or else its own choice."""
        if not self.script.turns:
            return real(*args, **keywords)
        if word == ".":  # its player may return None or "" for no word, so ask it which
            with suppress(Exception):
                no_word = real(*({"z": 1} if is_hand(a) else a for a in args), **keywords)
                return "." if no_word else no_word
        return word

    def after(self, turn: int) -> str:
        """What was printed between that turn's word and the next."""
        return self.outputs[turn + 1] if turn + 1 < len(self.outputs) else ""

    def fault_after_turn(
        self, turn: int, wanted: str, clue: str = "", credit: float = 0, certain: bool = True
    ) -> PartFailed:
        """The exception to raise if it doesn't do what is wanted after that turn.

        The transcript marks the first line that matches the clue.
        """
        if self.failure:
            return PartFailed(replace(self.crash().finding, credit=credit))
        if not self.has_our_hand:
            return self.unreadable(OWN_LETTERS)
        if turn >= len(self.turns):
            turn, wanted = len(self.turns) - 1, "ask for another word"
        elif self.script.pause:
            wanted += ", however long it takes to check a word"
        words = ", then ".join(f"{w!r} in {s:g} s" for w, s in self.turns[: turn + 1])
        printed = " ".join(self.after(turn).split())[:2000]
        text = f"With a limit of {self.script.limit:g} s, after {words}, it should {wanted}.\n"
        text += f"It printed {printed!r}" if printed else "It printed nothing."
        lines = [line for line in self.after(turn).splitlines() if re.search(clue, line, re.I)]
        return self.fault(text, turn + 1, "".join(lines[:1]), credit if certain else 0, certain)


def is_hand(value: object) -> TypeGuard[Hand]:
    """Is it a dict whose keys are letters?"""
    if not (isinstance(value, dict) and value):
        return False
    return all(isinstance(key, str) and len(key) == 1 for key in value)


def own_points(get_word_score: Function, word: str) -> float:
    """What the student's get_word_score gives the word in a hand of 7, or 0 if it gives nothing."""
    for args in [(word, 7), (word,)]:
        points = Call(get_word_score, Case(args), max_steps=100_000).run().got
        if isinstance(points, int | float):
            return points
    return 0


def _load_words(real: Function, *args: Any, **keywords: Any) -> object:
    """The library's own load_words gives a long list, which `prepare` can't replace."""
    return list(WORDS) if real.__module__.startswith("cs42lib.") else real(*args, **keywords)


def _build_table(ours: Function, real: Function, *args: Any, **keywords: Any) -> object:
    """Use our dict if the student's function crashes or loses words, which its own part shows."""
    try:
        right = ours(*args, **keywords)
    except Exception:  # the arguments aren't the handout's
        return real(*args, **keywords)
    with suppress(Exception):
        if len(own := real(*args, **keywords)) >= len(right):
            return own
    return right


def _with_spy(spy: Function, real: Any) -> object:
    if not callable(real):
        return real
    return wraps(real)(lambda *args, **keywords: spy(real, *args, **keywords))
