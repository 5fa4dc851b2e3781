"""The rubric of the word game: five problems of 20 points."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from cs42lib.exercises.function_parts import replacement_note
from cs42lib.exercises.part_result import PartResult, passes, result_of
from cs42lib.exercises.rubric import Part, with_guesses
from cs42lib.exercises.submission import Submission
from cs42lib.exercises.wordgame import timed_hand
from cs42lib.exercises.wordgame.functions import BUILDS, WORDS, function, list_gone_through, works
from cs42lib.exercises.wordgame.menu import menu
from cs42lib.exercises.wordgame.seating import (
    PROBE,
    Seating,
    guesses_at,
    seating,
    takes_words,
    why_lost,
)
from cs42lib.exercises.wordgame.table import PLAYERS, Deal, Table
from cs42lib.exercises.wordgame.timed_hand import Dealer

PROBLEM_5 = re.compile(r"^[# \t]*problem[ #_]*5\b(?!.*playing a game)", re.I | re.M)
COMMENTS = re.compile(r"""(?:\s*=\s*(?=['"])|[^\n]*)(?:\s*#[^\n]*|\s*('{3}|"{3}).*?\1)*""", re.S)


def prepare(texts: Iterable[str]) -> None:
    """Put a short list in the place of each word list that is named, in the same case.

    The game is played many times, and a real list would take seconds to load each time.
    """
    for name in {"words.txt", *(PureWindowsPath(text).name for text in texts)}:
        with suppress(OSError, ValueError):
            path, words = Path(name), "\n".join(WORDS) + "\n"
            if path.is_file():
                with path.open(encoding="utf-8-sig", errors="replace") as file:
                    own = file.read(2000)
                if not re.fullmatch(r"[A-Za-z\s]+", own) or (
                    " " in own.strip() and len(own) < 2000
                ):
                    continue
                words = words.upper() if own.isupper() else words
                words = words if "\n" in own else words.replace("\n", " ")
                path.unlink()
            elif not re.fullmatch(r".*(word|dict).*\.txt", name, re.I):
                continue
            path.write_text(words, encoding="utf-8")


def is_valid_word(submission: Submission) -> PartResult:
    result, seat = function("is_valid_word", submission), seating(submission)
    hand = seat.tried[-1]
    if result.credit > 0.5 and (name := list_gone_through(submission)):
        note = f"It looks in the list {name}, which is O(n), and not in points_dict."
        return PartResult(0.5, note, "game still uses the list")
    if result.credit > 0.5 and seat.whole_game and any(isinstance(t, list) for t in hand.looked_in):
        note = "The game gives it a list of words, where it should give points_dict. That is O(n)."
        return PartResult(0.5, note, "game still uses the list")
    return result


def timed(trial: Callable[[Dealer], None], submission: Submission) -> PartResult:
    seat = seating(submission)
    result = result_of(partial(_timed, trial, seat))
    if result.credit < 1 and not (seat.lost or submission.in_lesson):
        others = {"That is when the computer plays: a person's hand fares worse.": seat.computer}
        if not works("is_valid_word", submission):
            others[replacement_note(["is_valid_word"])] = Dealer(seat.dealer.way, ours=True)
        for remark, play in others.items():
            if play and (better := result_of(partial(trial, play))).credit > result.credit:
                result = replace(better, note=f"{better.note}\n{remark}".strip())
    return with_guesses(submission, result, seat.guesses)


def _timed(trial: Callable[[Dealer], None], seat: Seating) -> PartResult:
    if seat.lost:
        raise seat.lost
    if not seat.takes_the_limit:
        slow = seat.dealer(60, ("him", 86_400), timed_hand.CAM)
        in_the_way = trial in timed_hand.TRIALS[3:] or len(seat.dealer(60, *PROBE.turns).turns) < 3
        if len(slow.turns) == 1 and in_the_way and not passes(partial(trial, seat.dealer)):
            raise slow.undecided("Its hand ends in time, but we found no way to set its limit.")
    trial(seat.dealer)
    return PartResult()


def computer_plays(submission: Submission) -> PartResult:
    seat = seating(submission)
    if (
        not {name for player in PLAYERS for name in submission.spellings(player)}
        & submission.used_names
    ):
        return PartResult(
            0, f"The game calls neither {' nor '.join(PLAYERS)}.", "no computer player"
        )
    tables = seat.by_computer
    if not tables[-1].succeeded:
        if any(map(Table.crashed_by_itself, tables)) or not any(map(takes_words, tables)):
            raise why_lost(tables)
        note = "We found no way to have the computer play: it asks a person for the words."
        if any(map(guesses_at, filter(takes_words, tables))):
            raise tables[-1].undecided(note)
        raise next(filter(takes_words, tables)).fault(note, "no computer player", 0)
    # A function that has failed its own part would fail this one for the same slip.
    player = tables[-1].player
    needs = [player, "is_valid_word", *list(BUILDS)[: PLAYERS.index(player) + 1]]
    live = all(works(name, submission) for name in needs)
    play = Dealer(
        replace(tables[-1].way, submission=seat.dealer.way.submission),
        not works("is_valid_word", submission),
    )
    hand = play.table(Deal(60, PROBE.turns, live=live))
    if hand.failure:
        raise hand.crash()
    words = [word for word, _ in hand.turns]
    if live and words[:1] == ["."]:
        note = f"As the game calls it, {player} finds no word in a hand that can make 'him'."
        raise hand.fault(note, "computer finds no word", 1)
    if live and len(words) > 3 and passes(partial(timed_hand.uses_up_letters, seat.dealer)):
        note = f"The computer plays {words[0]!r} again and again: its letters are never used up."
        raise hand.fault(note, "computer's word isn't played", 1)
    return with_guesses(submission, PartResult(), guesses_at(hand))


def complexity(source: str) -> list[str]:
    """What the student wrote under the heading of Problem 5, or else in the file's last comment."""
    headings = list(PROBLEM_5.finditer(source))
    if headings:
        text = next(COMMENTS.finditer(source[headings[-1].end() :]))[0].splitlines()
    else:
        text = list(takewhile(lambda line: line.strip()[:1] in "#", source.splitlines()[::-1]))[
            ::-1
        ]
    asked = Path(__file__).with_name("starter").joinpath("ps5.py").read_text(encoding="utf-8")
    lines = [line.strip(" \t#\"':=") for line in text]
    own = [line for line in lines if line and f"# {line}\n" not in asked]
    return own[:60] or ["No comment on Problem 5 was found."]


TIME_TAKEN, TIME_LEFT = "Problem 1: the time taken", "Problem 2: the time remaining"
PARTS = [
    Part(TIME_TAKEN, 5, partial(timed, timed_hand.time_taken)),
    Part(
        "Problem 1: points divided by time",
        10,
        partial(timed, timed_hand.timed_points),
        needs=[TIME_TAKEN],
    ),
    Part(
        "Problem 1: an answer in no time",
        5,
        partial(timed, timed_hand.no_time_at_all),
        needs=[TIME_TAKEN],
    ),
    Part(TIME_LEFT, 6, partial(timed, timed_hand.time_left), needs=[TIME_TAKEN]),
    Part(
        "Problem 2: a late word",
        8,
        partial(timed, timed_hand.late_word),
        needs=[TIME_TAKEN, TIME_LEFT],
    ),
    Part(
        "Problem 2: invalid words cost time",
        3,
        partial(timed, timed_hand.invalid_word),
        needs=[TIME_TAKEN, TIME_LEFT],
    ),
    Part(
        "Problem 2: only the player's time",
        3,
        partial(timed, timed_hand.only_thinking),
        needs=[TIME_TAKEN, TIME_LEFT],
    ),
    Part("Problem 3: get_words_to_points", 6, partial(function, "get_words_to_points")),
    Part("Problem 3: is_valid_word", 6, is_valid_word),
    Part("Problem 3: pick_best_word", 8, partial(function, "pick_best_word")),
    Part("Problem 4: get_word_rearrangements", 6, partial(function, "get_word_rearrangements")),
    Part("Problem 4: pick_best_word_faster", 10, partial(function, "pick_best_word_faster")),
    Part("Problem 4: the computer plays the game", 4, computer_plays),
    Part("Problem 5: complexity", 20, facts=complexity),
]
LESSON_PARTS = [Part("The menu", 0, lambda submission: menu(seating(submission)))]
