"""A hand of a student's word game, played under a scripted clock.

The handout has the student swap the keyboard for a computer player. So the script's words go to
whichever asks for them, and its time limit to a prompt, to an argument or to `get_time_limit`.
All of the student's functions run, but for the player: we only watch them, and fix the deal.
"""

import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, TypeGuard

from cs42lib.exercises.calls import Call, Try
from cs42lib.exercises.program_run import ExtraAnswers, ProgramRun, prompt_key
from cs42lib.exercises.submission import Submission
from cs42lib.running.clock import Clock
from cs42lib.running.functions import Function, Names
from cs42lib.wordgame import answers
from cs42lib.wordgame.handout import RULES, Hand, can_make, word_points

Turns = tuple[tuple[str, float], ...]  # each word, and the seconds that it takes

WORDS = ["ah", "cam", "him", "mimic", "quiz"]
HAND = "acihmmz"
PLAYERS = ("pick_best_word", "pick_best_word_faster")
STOP = (".", 0.01)  # the turn that follows a script's last
THE_LIMIT = "<limit>"  # an answer that stands for the table's time limit
ANOTHER_HAND = re.compile(r"play again|another (hand|game|round)|replay|new hand|\by n\b|yes no")
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.(\d+))?(?:e[-+]\d+)?")
MILLISECONDS = re.compile(r"(\d+(?:\.\d+)?) ?(?:ms\b|msec|millisec)")
DECIMALS = range(1, 99)  # the places of a number that is written with a point
KINDS = {  # of argument, by the parameter's name
    "size": r"size|^n$",
    "hand": r"hand",
    "limit": r"limit|time|sec",
    "rearranged": r"arrange|anagram|sorted",
    "points": r"point|dict|table|score",
    "words": r"list|words",
    "word": r"word",
}


@dataclass(frozen=True)
class Deal:
    """What is to happen at a table."""

    limit: float
    turns: Turns
    pause: int = 0  # the seconds that checking a word seems to take
    hand: str = HAND
    live: bool = False  # does the student's computer player choose the words?
    ours: bool = False  # is our is_valid_word to decide, as theirs has failed its own part?


@dataclass(frozen=True)
class Way:
    """How to get a program to play a hand."""

    submission: Submission
    extra_answers: ExtraAnswers = field(default_factory=dict)
    alone: Callable[["Table", Names], object] | None = None  # calls play_hand, without the game
    other_limit: float = 0  # for get_time_limit to give, if the hand mustn't go by that


def kind_of(parameter: str) -> str:
    """What a parameter's name seems to ask for."""
    return next((kind for kind, words in KINDS.items() if re.search(words, parameter.lower())), "")


def tables_of(words: Iterable[str], submission: Submission) -> dict[str, Any]:
    """The three forms of a word list, by their kinds."""
    words = list(words)
    points = {word: points_of(submission, word)[0] for word in words}
    return {"words": words, "points": points, "rearranged": answers.get_word_rearrangements(words)}


def points_of(submission: Submission, word: str) -> list[float]:
    """The word's points by the program's own get_word_score, and then by each usual rule."""

    def find() -> list[float]:
        own = [inspect.unwrap(submission.names[n]) for n in submission.spellings("get_word_score")]
        calls = [Call(f, Try(args), steps=100_000) for f in own for args in [(word, 7), (word,)]]
        theirs = [c.got for c in calls if isinstance(c.run().got, int | float) and c.got > 0]
        return [*theirs[:1], *(word_points(word, rule) for rule in RULES)]

    return submission.cached(("points", word), find)


def hand_functions(submission: Submission) -> list[str]:
    """play_hand, and any like it, such as one for the computer."""

    def plays_a_hand(name: str, value: object) -> bool:
        used = " ".join(getattr(getattr(value, "__code__", None), "co_names", ())).lower()
        chooses = re.search("pick_?best", used) and re.search("update_?hand", used)
        return bool(used and (chooses or re.search("play_?hand", name.lower())))

    others = [name for name, value in submission.names.items() if plays_a_hand(name, value)]
    return list(dict.fromkeys(submission.spellings("play_hand") + others))


class Table(ProgramRun):
    """One hand, in which each word takes the seconds that the deal says."""

    def __init__(self, way: Way, deal: Deal, seed: int = 0) -> None:
        super().__init__(way.submission, way.extra_answers, Clock(1000.0, tick=0))
        self.way, self.deal = way, deal
        self.turns: list[tuple[str, float]] = []  # those that have been asked for
        self.noticed: set[str] = set()  # the words that reached one of the program's functions
        self.typed_words = 0
        self.player = ""  # the first computer player that the hand called
        self.player_got: list[object] = []  # its arguments, that first time
        self.looked_in: list[object] = []  # what the hand gave is_valid_word to look in
        self.hand = answers.get_frequency_dict(deal.hand)
        self._dealt, self._depth, self._picking = False, 0, False
        hands = way.submission.cached(hand_functions, partial(hand_functions, way.submission))
        self._has_hands = bool(hands)
        spies: dict[str, Function] = {player: partial(self._pick, player) for player in PLAYERS}
        spies |= dict.fromkeys(hands, self._play)
        spies |= {"deal_hand": self._deal, "is_valid_word": self._is_valid}
        spies |= {"get_time_limit": self._limit, "get_word_score": self._notice}
        if way.submission.in_lesson:
            spies["load_words"] = lambda *_, **__: list(WORDS)
        stand_ins = {name: partial(_spied_on, spy) for name, spy in spies.items()}
        self.run(stand_ins, way.alone and partial(way.alone, self), seed)

    def call(self, play_hand: Function, computer: bool = False) -> None:
        """Call a play_hand with whatever its parameters' names ask for, or else in their order."""
        known = tables_of(WORDS, self.submission)
        known |= {"size": 7, "hand": self.hand, "limit": self.deal.limit}
        usual, values = ["hand", "points", "limit", "rearranged"], dict[str, object]()
        for place, (name, parameter) in enumerate(inspect.signature(play_hand).parameters.items()):
            needed, kind = parameter.default is parameter.empty, kind_of(name)
            if name == "clock":
                values[name] = self.clock.read
            elif kind == "rearranged" and self.submission.in_lesson and not computer:
                values |= {name: None} if needed else {}
            elif kind in known and (needed or kind in ("limit", "points", "rearranged")):
                values[name] = known[kind]
            elif needed and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                values[name] = known[usual[place]] if place < 3 else None
        self._play(play_hand, **values)

    def extra_answer(self, question: str) -> str | None:
        line = None if self.turns and not self._depth else super().extra_answer(question)
        return f"{self.deal.limit:g}" if line == THE_LIMIT else line

    def reply(self, question: str) -> str | None:
        asked = prompt_key(question)
        outside = not self._depth if self._has_hands else asked in self.extra_answers
        its_own = (
            self.turns and asked != prompt_key(self.questions[0]) and ANOTHER_HAND.search(asked)
        )
        if outside or (its_own and "word" not in asked) or len(self.turns) > len(self.deal.turns):
            return None
        word, seconds = (*self.deal.turns, STOP)[len(self.turns)]
        self.typed_words += 1
        return self._take(question, word, seconds, word)

    def _take(self, question: str, word: str, seconds: float, shown: str) -> str:
        self.record_turn(question, shown + f", after {seconds:g} s" * (word != "."))
        self.turns.append((word, seconds))
        self.clock.now += seconds
        return word

    def _play(self, real: Function, *args: Any, **keywords: Any) -> object:
        if self.turns and not self._depth:
            self.stop()  # one hand is enough
        if not (self._dealt or self._depth or self.way.alone):  # it makes its hand in its own way
            args = tuple(dict(self.hand) if is_hand(arg) else arg for arg in args)
        self._depth += 1
        try:
            return real(*args, **keywords)
        finally:
            self._depth -= 1

    def _deal(self, real: Function, *args: Any, **keywords: Any) -> object:
        own, self._dealt = real(*args, **keywords), True
        if isinstance(own, list | str):
            return list(self.deal.hand) if isinstance(own, list) else self.deal.hand
        if isinstance(own, dict):
            own.clear()
            own.update(self.hand)
        return own

    def _limit(self, real: Function, *args: Any, **keywords: Any) -> object:
        own = real(*args, **keywords)  # which is 0, as our clock stands still
        limit = self.way.other_limit or self.deal.limit
        return own if own is None or 0 in (*args, *keywords.values()) else limit

    def _notice(self, real: Function, *args: Any, **keywords: Any) -> object:
        if self.turns and not self._picking:
            self.noticed |= {
                arg.lower() for arg in (*args, *keywords.values()) if isinstance(arg, str)
            }
        return real(*args, **keywords)

    def _is_valid(self, real: Function, *args: Any, **keywords: Any) -> object:
        given = [*args, *keywords.values()]
        if self.turns and not self._picking:
            self.clock.now += self.deal.pause
            self.looked_in += [a for a in given if not (isinstance(a, str) or is_hand(a))]
        hands = [arg for arg in given if is_hand(arg)]
        if self.deal.ours and hands and isinstance(word := given[0], str):
            return self._notice(lambda _: word in WORDS and can_make(word, hands[0]), word)
        return self._notice(real, *args, **keywords)

    def _pick(self, player: str, real: Function, *args: Any, **keywords: Any) -> object:
        if self._picking or (self._has_hands and not self._depth):
            return real(*args, **keywords)
        if not self.player:
            self.player = player
            self.player_got = [dict(a) if is_hand(a) else a for a in (*args, *keywords.values())]
        if player != self.player and not self.deal.live:  # asked too, the other only agrees
            return self.turns[-1][0]
        if len(self.turns) > max(len(self.deal.turns), 8):
            self.stop()
        script = () if self.deal.live else self.deal.turns
        word, seconds = script[len(self.turns)] if len(self.turns) < len(script) else STOP
        chosen: object = word
        self._picking = True
        try:
            if self.deal.live:
                chosen = real(*args, **keywords)
                word, seconds = str(chosen or "."), 1.5
            elif word == ".":  # which a player may spell in a way of its own
                with suppress(Exception):
                    chosen = (
                        real(*({"z": 1} if is_hand(a) else a for a in args), **keywords) and "."
                    )
        finally:
            self._picking = False
        if player == self.player:
            self.noticed.add(word)
            self._take(self.printed[-1], word, seconds, f"{player} gives {word}")
        return chosen

    def after(self, turn: int) -> str:
        """What was printed between that turn's word and the next."""
        return "".join(self.outputs[turn + 1 : turn + 2])

    def numbers(self, turn: int, within: str = ".+") -> list[re.Match[str]]:
        """The numbers after that turn, in the phrases that fit. Times are in seconds."""
        said = MILLISECONDS.sub(lambda ms: f"{float(ms[1]) / 1000:.3f} sec", self.after(turn))
        return list(NUMBER.finditer(" ".join(re.findall(within, said, re.I))))

    def shows(
        self, turn: int, *numbers: float, places: range = range(99), within: str = ".+"
    ) -> bool:
        """Does one of the numbers follow that turn, rounded or cut off at any of those places?"""
        return any(
            abs(float(seen[0]) - number) < max(10.0 ** -len(seen[1] or "") * 0.999, 0.011)
            for seen in self.numbers(turn, within)
            if len(seen[1] or "") in places
            for number in numbers
        )

    def earnings(self, *turns: int) -> list[float]:
        """What those turns earn together, under each rule that the program may be using."""
        script = [self.deal.turns[turn] for turn in turns]
        points = [points_of(self.submission, word) for word, _ in script]
        # Homework may keep clear of dividing by zero by adding a little to each time.
        return [
            sum(each / (seconds + little) for each, (_, seconds) in zip(rule, script, strict=True))
            for little in ((0,) if self.submission.in_lesson else (0, 0.01, 0.1))
            for rule in zip(*points, strict=False)
        ]


def _spied_on(spy: Function, real: Any) -> object:
    return (
        wraps(real)(lambda *args, **keywords: spy(real, *args, **keywords))
        if callable(real)
        else real
    )


def is_hand(value: object) -> TypeGuard[Hand]:
    """Is it a dict whose keys are letters?"""
    return (
        isinstance(value, dict)
        and bool(value)
        and all(isinstance(k, str) and len(k) == 1 for k in value)
    )
