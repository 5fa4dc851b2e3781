"""The word game's functions in a homework file, where they may use its global variables."""

import inspect
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, wraps
from typing import Any, cast

from cs42lib.checking.calls import Call, Try
from cs42lib.checking.exercise import Exercise
from cs42lib.course.wordgame import exercises, hand_run
from cs42lib.course.wordgame.exercises import Watched
from cs42lib.course.wordgame.game_driver import driver_of
from cs42lib.course.wordgame.word_tables import kind_of, tables_of
from cs42lib.rubric.function_parts import try_function
from cs42lib.rubric.part_result import PartResult
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function, Namespace, swapped
from cs42lib.wordgame import answers

WORDS = sorted({*exercises.WORDS, *hand_run.WORDS})
KEYS = {"points": set(WORDS), "rearranged": set(answers.get_word_rearrangements(WORDS))}
BUILDS = {"get_words_to_points": "points", "get_word_rearrangements": "rearranged"}


def kind_held(value: Any) -> str:
    """Which form of our word list a global variable holds, if any."""
    if isinstance(value, dict):
        return next((kind for kind, keys in KEYS.items() if value.keys() == keys), "")
    listed = isinstance(value, list | set | tuple) and len(value) == len(WORDS)
    if not (listed and all(word in value for word in WORDS)):
        return ""
    return "points" if isinstance(value, set) else "words"


def in_our_shape(table: Any) -> dict[str, str]:
    """Convert a rearrange_dict whose keys may be tuples, and whose values may be lists."""
    return {"".join(key): v if isinstance(v, str) else max(v) for key, v in table.items()}


def own_builder(submission: Submission) -> Function | None:
    """Its get_word_rearrangements, if that makes the right dict in another shape."""
    for name in submission.spellings("get_word_rearrangements"):
        with suppress(AttributeError, TypeError, ValueError):
            got = Call(submission.names[name], Try((["tea"],))).run().got
            if got != in_our_shape(got) == {"aet": "tea"}:
                return cast(Function, submission.names[name])
    return None


def with_tables(
    submission: Submission, function: Function, model: Function, names: Namespace
) -> Function | None:
    """Adapt a function that takes its words in another form, or reads them from a global."""
    game = driver_of(submission).game_globals
    held = {name: kind for name, value in game.items() if (kind := kind_held(value))}
    empty = [name for name, value in game.items() if isinstance(value, dict) and not value]
    held |= {name: kind_of(name) for name in empty if kind_of(name) in KEYS}  # to be filled later
    if model.__name__ == "is_valid_word":  # Problem 3 is to stop it from using the list
        held = {name: kind for name, kind in held.items() if kind != "words"}
    own_points: Namespace = next(
        (game[n] for n in held if held[n] == "points" and type(game[n]) is dict), {}
    )
    given = [kind_of(name) for name in inspect.signature(model).parameters]
    parameters = inspect.signature(function).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty]
    wanted = [kind_of(name) or "".join(given[n : n + 1]) for n, name in enumerate(required)]
    if len(wanted) <= len(given) <= len(parameters) and sorted(wanted) != sorted(given):
        wanted = given
    if {"", "limit"} & {*wanted} or not {*given} <= {*wanted, *held.values()}:
        return None
    builder = submission.cached(own_builder, partial(own_builder, submission))
    builds = BUILDS.get(model.__name__)

    @wraps(function)
    def adapted(*args: Any) -> object:
        table = args[-1]
        pairs = dict.items(table) if isinstance(table, dict) else enumerate(table)
        words = [value if isinstance(value, str) else str(key) for key, value in pairs]
        tables = tables_of(words, submission)
        tables["points"] |= {word: own_points[word] for word in words if word in own_points}
        made: Namespace = {kind: Watched(tables[kind]) for kind in KEYS}
        values = tables | made | {"size": 7} | dict(zip(given, args, strict=True))
        if builds:
            values[builds] = {}
        elif not isinstance(table, Watched):  # give it the points that its own game would
            values["points"] = made["points"]
        if builder and "rearranged" in given:
            made["rearranged"] = values["rearranged"] = Watched(builder(words))
        with swapped(names, **{name: values[kind] for name, kind in held.items()}):
            got = function(*(values[kind] for kind in wanted))
        if isinstance(table, Watched):
            table.visits += sum(each.visits for each in made.values())
        if function is builder:
            return in_our_shape(got)
        return values[builds] if builds and got is None else got

    return adapted


def check_function(name: str, submission: Submission) -> PartResult:
    """The result for the function of that name."""
    for variable, value in driver_of(submission).game_globals.items():
        if not callable(value):  # the function may read a variable that only the game sets
            submission.names.setdefault(variable, value)
    updates = [submission.names[each] for each in submission.spellings("update_hand")]
    drops_zeros = any(Call(f, Try(({"a": 1, "t": 1}, "a"))).run().got == {"t": 1} for f in updates)
    helpers = ["is_valid_word"] if name in hand_run.PLAYERS else []
    adapt = partial(with_tables, submission)
    return try_function(homework_exercises(drops_zeros), name, submission, helpers, adapt)


@cache
def homework_exercises(drops_zeros: bool) -> list[Exercise]:
    """The exercises, without hands that the game never has: an empty one, and perhaps zeros."""

    def can_happen(args: Any) -> bool:
        hands = [arg for arg in getattr(args, "args", args) if isinstance(arg, dict)][:1]
        return all(hand and not (drops_zeros and 0 in hand.values()) for hand in hands)

    return [replace(e, calls=list(filter(can_happen, e.calls))) for e in exercises.EXERCISES]
