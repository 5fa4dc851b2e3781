"""Whether two names, as people and course sites write them, are the same person's."""

import difflib
import re
import unicodedata
from functools import cache
from itertools import permutations

MAX_WORDS_TO_REORDER = 5
SIMILAR = 0.85  # the share of letters that two spellings of one name have in common


def words_in(name: str) -> list[str]:
    """A name's words and numbers, without capitals, accents or punctuation.

    >>> words_in("O'Brien, Zoë"), words_in("team_12b")
    (['obrien', 'zoe'], ['team', '12', 'b'])
    """
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"\d+|[^\W\d_]+", plain)


@cache
def spellings(name: str) -> frozenset[str]:
    """The name with its words run together, as Canvas writes it, in each order.

    A name with a number keeps its order, as Lab 1 Team 2 is not Lab 2 Team 1.

    >>> sorted(spellings("Ng, Ann")), sorted(spellings("Lab 1 Team 2"))
    (['annng', 'ngann'], ['lab#1team#2'])
    """
    words = [f"#{word}" if word.isdigit() else word for word in words_in(name)]
    if _numbers_in(name) or len(words) > MAX_WORDS_TO_REORDER:
        return frozenset(["".join(words)])
    return frozenset(map("".join, permutations(words))) - {""}


def are_alike(first: str, second: str) -> bool:
    """Could one name be a shorter, longer or misspelled form of the other?

    >>> are_alike("Ann", "ngann"), are_alike("Ann Marie Ng", "ngann"), are_alike("Ann Li", "ngann")
    (True, True, False)
    >>> are_alike("Jon Smith", "smithjohn"), are_alike("student-1", "student-10")
    (True, False)
    """
    if _numbers_in(first) and _numbers_in(second) and _numbers_in(first) != _numbers_in(second):
        return False
    return _resembles(first, second) or _resembles(second, first)


def _resembles(name: str, other: str) -> bool:
    """Is the name the start or the end of the other in some order, or spelled nearly as it is?"""
    letters = "".join(words_in(name))
    for short in spellings(name):
        if any(each.startswith(short) or each.endswith(short) for each in spellings(other)):
            return True
    return bool(difflib.get_close_matches(letters, spellings(other), 1, SIMILAR))


def _numbers_in(name: str) -> list[str]:
    return re.findall(r"\d+", name)
