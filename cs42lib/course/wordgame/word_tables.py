"""The forms in which a word game may hold its words, and the parameters that ask for each."""

import inspect
import re
from collections.abc import Iterable
from typing import Any, TypeGuard

from cs42lib.checking.calls import Call, Try
from cs42lib.rubric.submission import Submission
from cs42lib.wordgame.answers import get_word_rearrangements
from cs42lib.wordgame.handout import RULES, Hand, word_points

KINDS = {  # each kind of argument, and a pattern for the names of its parameter
    "size": r"size|^n$",
    "hand": r"hand",
    "limit": r"limit|time|sec",
    "rearranged": r"arrange|anagram|sorted",
    "points": r"point|dict|table|score",
    "words": r"list|words",
    "word": r"word",
}


def kind_of(parameter: str) -> str:
    """The kind of argument that a parameter's name asks for, if any."""
    return next((kind for kind, words in KINDS.items() if re.search(words, parameter.lower())), "")


def tables_of(words: Iterable[str], submission: Submission) -> dict[str, Any]:
    """The word list, its points_dict and its rearrange_dict, by their kinds."""
    words = list(words)
    points = {word: points_of(submission, word)[0] for word in words}
    return {"words": words, "points": points, "rearranged": get_word_rearrangements(words)}


def points_of(submission: Submission, word: str) -> list[float]:
    """The word's points by the program's own get_word_score, and then by each usual rule."""

    def find() -> list[float]:
        own = [inspect.unwrap(submission.names[n]) for n in submission.spellings("get_word_score")]
        calls = [Call(f, Try(args), steps=100_000) for f in own for args in [(word, 7), (word,)]]
        scores = [c.got for c in calls if isinstance(c.run().got, int | float) and c.got > 0]
        return [*scores[:1], *(word_points(word, rule) for rule in RULES)]

    return submission.cached(("points", word), find)


def is_hand(value: object) -> TypeGuard[Hand]:
    """Is it a dict whose keys are letters?"""
    if not (isinstance(value, dict) and value):
        return False
    return all(isinstance(key, str) and len(key) == 1 for key in value)
