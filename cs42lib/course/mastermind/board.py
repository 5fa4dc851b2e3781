"""Reading the guesses and scores on a board that a student's code has printed."""

import re
from functools import lru_cache

Code = list[int]
Score = tuple[int, int]  # black, white

BLACK_COUNT, WHITE_COUNT, GAP = r"(?P<black>\d+)", r"(?P<white>\d+)", r"[^\d\n]*"
SCORE_FORMS = [
    rf"{BLACK_COUNT} *b(lack|\b)\D*{WHITE_COUNT} *w",  # 1 black and 2 white
    rf"\bb(lacks?|\b){GAP}{BLACK_COUNT}\W+(and )?w{GAP}{WHITE_COUNT}",  # Black: 1, White: 2
    rf"{WHITE_COUNT} *w(hite|\b){GAP}{BLACK_COUNT} *b",
    rf"\bw(hites?|\b){GAP}{WHITE_COUNT}[ ,;|]+(and )?b{GAP}{BLACK_COUNT}",
]
NOT_DIGITS = re.compile(r"\D+")
OUT_OF = re.compile(r"(?<=\d)(/| (out )?of )\d+(?= *[bw](?!\w* */ *[bw]))", re.I)  # 1/3 black


def digits_in(text: str) -> list[int]:
    return [int(digit) for digit in re.findall(r"\d", text)]


@lru_cache  # A board repeats its rows in every round.
def scores_in(text: str) -> list[list[Score]]:
    """The scores that are labelled black and white: a list for each of SCORE_FORMS that fits."""
    text = OUT_OF.sub("", text)
    found = (re.finditer(form, text, re.I) for form in SCORE_FORMS)
    readings = ([(int(m["black"]), int(m["white"])) for m in matches] for matches in found)
    return [scores for scores in readings if scores]


def rows_with(guess: Code, text: str) -> list[str]:
    """The lines that have the guess's digits one after another."""
    digits = "".join(map(str, guess))
    return [row for row in text.splitlines() if digits in NOT_DIGITS.sub("", row)]


def shows_score(row: str, guess: Code, score: Score) -> bool:
    """Does the row give the guess that score, with both labels or as two digits beside it?"""
    if any(scores[0] == score for scores in scores_in(row)):
        return True
    labelled = scores_in(row) or ("black" in row.lower()) != ("white" in row.lower())
    beside = rows_with([*guess, *score], row) or rows_with([*score, *guess], row)
    return bool(beside) and not labelled
