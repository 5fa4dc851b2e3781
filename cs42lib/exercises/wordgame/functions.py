"""The word game's functions in a homework file, where they may lean on its global variables."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, wraps
from typing import Any, cast

from cs42lib.exercises.calls import Call, Try
from cs42lib.exercises.exercise import Exercise
from cs42lib.exercises.function_parts import OWN_PARAMETERS, try_function
from cs42lib.exercises.part_result import PartResult
from cs42lib.exercises.submission import Submission
from cs42lib.exercises.wordgame import exercises, table
from cs42lib.exercises.wordgame.exercises import Watched
from cs42lib.exercises.wordgame.seating import seating
from cs42lib.exercises.wordgame.table import PLAYERS, kind_of, tables_of
from cs42lib.running.functions import Function, Names, swapped
from cs42lib.wordgame import answers
from cs42lib.wordgame.handout import RULES

WORDS = sorted({*exercises.WORDS, *table.WORDS})
KEYS = {"points": set(WORDS), "rearranged": set(answers.get_word_rearrangements(WORDS))}
BUILDS = {"get_words_to_points": "points", "get_word_rearrangements": "rearranged"}


class WatchedList(list[str]):
    """A list that knows if it was gone through, as `in` does too."""

    visits = 0

    def __iter__(self) -> Iterator[str]:
        self.visits += len(self)
        return super().__iter__()

    def __contains__(self, word: object) -> bool:
        return word in list(self)


def kind_held(value: Any) -> str:
    """Which form of our word list a global variable holds, if any."""
    if isinstance(value, dict):
        return next((kind for kind, keys in KEYS.items() if value.keys() == keys), "")
    listed = isinstance(value, list | set | tuple) and len(value) == len(WORDS)
    if not (listed and all(word in value for word in WORDS)):
        return ""
    return "points" if isinstance(value, set) else "words"


def in_our_shape(table: Any) -> dict[str, str]:
    """A rearrange_dict whose keys may be tuples, and whose values may be lists of words."""
    return {"".join(key): v if isinstance(v, str) else max(v) for key, v in table.items()}


def own_shape(submission: Submission) -> Function | None:
    """Its get_word_rearrangements, if that makes the right dict in another shape."""
    for name in submission.spellings("get_word_rearrangements"):
        with suppress(AttributeError, TypeError, ValueError):
            got = Call(submission.names[name], Try((["tea"],))).run().got
            if got != in_our_shape(got) == {"aet": "tea"}:
                return cast(Function, submission.names[name])
    return None


def with_tables(
    submission: Submission, function: Function, model: Function, names: Names
) -> Function | None:
    """The function, given the call's words in whichever form it takes them or reads them."""
    game = seating(submission).globals
    held = {name: kind for name, value in game.items() if (kind := kind_held(value))}
    empty = [name for name, value in game.items() if isinstance(value, dict) and not value]
    held |= {name: kind_of(name) for name in empty if kind_of(name) in KEYS}  # to be filled later
    points: Names = next(
        (game[n] for n in held if held[n] == "points" and type(game[n]) is dict), {}
    )
    given = [kind_of(name) for name in inspect.signature(model).parameters]
    own = inspect.signature(function).parameters.values()
    needed = [each.name for each in own if each.default is each.empty]
    wanted = [kind_of(name) or "".join(given[n : n + 1]) for n, name in enumerate(needed)]
    if len(wanted) <= len(given) <= len(own) and sorted(wanted) != sorted(given):
        wanted = given
    if {"", "limit"} & {*wanted} or not {*given} <= {*wanted, *held.values()}:
        return None

    build = submission.cached(own_shape, partial(own_shape, submission))

    @wraps(function)
    def adapted(*args: Any) -> object:
        last = args[-1]
        pairs = dict.items(last) if isinstance(last, dict) else enumerate(last)
        words = [value if isinstance(value, str) else str(key) for key, value in pairs]
        tables = tables_of(words, submission)
        tables["points"] |= {word: points[word] for word in words if word in points}
        made: Names = {k: Watched(v) if k != "words" else WatchedList(v) for k, v in tables.items()}
        values = made | {"size": 7} | dict(zip(given, args, strict=True))
        if model.__name__ in BUILDS:
            values[BUILDS[model.__name__]] = {}
        elif not isinstance(last, Watched):  # give it the points that its own game would
            values["points"] = made["points"]
        if build and "rearranged" in given:
            made["rearranged"] = values["rearranged"] = Watched(build(words))
        with swapped(names, **{name: values[kind] for name, kind in held.items()}):
            got = function(*(values[kind] for kind in wanted))
        if isinstance(last, Watched):
            last.visits += sum(each.visits for each in made.values())
        if function is build:
            return in_our_shape(got)
        return values[BUILDS[model.__name__]] if got is None and model.__name__ in BUILDS else got

    return adapted


def function(name: str, submission: Submission) -> PartResult:
    """The result for the function of that name."""
    game = seating(submission).globals
    for variable, value in game.items():  # the game may set some that the function reads
        if not callable(value):
            submission.names.setdefault(variable, value)
    helpers = ["is_valid_word"] * (name in PLAYERS)
    tries = fair_exercises(submission.cached(leaves_zeros, partial(leaves_zeros, submission)))
    return try_function(tries, name, submission, helpers, partial(with_tables, submission))


def leaves_zeros(submission: Submission) -> bool:
    """May a hand in its game have a letter whose count is 0?"""
    own = [submission.names[name] for name in submission.spellings("update_hand")]
    return not any(Call(f, Try(({"a": 1, "t": 1}, "a"))).run().got == {"t": 1} for f in own)


@cache
def fair_exercises(zeros: bool) -> list[Exercise]:
    """The exercises, without the hands that a game never has: an empty one, and perhaps zeros."""

    def fair(args: Any) -> bool:
        hands = [arg for arg in getattr(args, "args", args) if isinstance(arg, dict)][:1]
        return all(hand and (zeros or 0 not in hand.values()) for hand in hands)

    listed = [replace(e, calls=list(filter(fair, e.calls))) for e in exercises.EXERCISES]
    for exercise in listed:
        if exercise.model.__name__ in PLAYERS:
            exercise.also_right = lambda call: exercises.is_best(call, *RULES)
            # Real hands have letters to spare, and half credit goes by the share that is right.
            tries: Any = exercise.calls
            exercise.calls = [*tries, *((hand | {"v": 1}, words) for hand, words in tries[:10])]
    return listed


def list_gone_through(submission: Submission) -> str:
    """The global list of words that its is_valid_word goes through, if any."""
    names, game = submission.names, seating(submission).globals
    lists = {
        name: WatchedList(WORDS) for name, value in game.items() if kind_held(value) == "words"
    }
    own = names[submission.spellings("is_valid_word")[-1]]
    with swapped(names, **lists):
        for count in (2, 3):
            Call(own, Try(("at", {"a": 1, "t": 1}, {"at": 2})[:count])).run()
    return next((name for name, watched in lists.items() if watched.visits), "")


def works(name: str, submission: Submission) -> bool:
    """Does that function give the right answers?"""
    return function(name, submission).credit >= OWN_PARAMETERS
