"""The rubric of the word game: five problems of 20 points."""

from collections.abc import Callable
from functools import partial

from cs42lib.exercises import timed_hand
from cs42lib.exercises.grading.rubric import Part, Result, outcome, try_function
from cs42lib.exercises.grading.submission import Submission
from cs42lib.exercises.guard import Guard
from cs42lib.exercises.timed_hand import Play, Table
from cs42lib.exercises.wordgame import EXERCISES, WORDS

FILES = {"words.txt": "\n".join(WORDS) + "\n"}  # in the place of the student's long list


def function(name: str, submission: Submission) -> Result:
    names, start = submission.program(False, {})
    Guard(lambda: None).run(start)  # up to its first question, as that may set global variables
    return try_function(EXERCISES, name, names)


def timed(trial: Callable[[Play], None], submission: Submission) -> Result:
    def alone(table: Table) -> None:
        with table.clocks({}):
            names = submission.load(table.stand_ins())
            table.guard.run(lambda: table.call(names["play_hand"]))

    def from_the_top(as_script: bool, table: Table) -> None:
        with table.clocks({}):
            table.names, start = submission.program(as_script, table.stand_ins())
            table.guard.run(start)

    plays: list[Play] = [partial(from_the_top, way) for way in submission.ways]
    plays += [alone] if "play_hand" in submission.load({}) else []
    return outcome(partial(trial, play) for play in plays)


PARTS = [
    Part("Problem 1: the time taken", 5, partial(timed, timed_hand.time_taken)),
    Part("Problem 1: points divided by time", 10, partial(timed, timed_hand.timed_points)),
    Part("Problem 1: an answer in no time", 5, partial(timed, timed_hand.no_time_at_all)),
    Part("Problem 2: the time remaining", 6, partial(timed, timed_hand.time_left)),
    Part("Problem 2: a late word", 8, partial(timed, timed_hand.late_word)),
    Part("Problem 2: invalid words cost time", 3, partial(timed, timed_hand.invalid_word)),
    Part("Problem 2: only the player's time", 3, partial(timed, timed_hand.only_thinking)),
    *(
        Part(f"Problem {problem}: {name}", points, partial(function, name))
        for problem, name, points in [
            (3, "get_words_to_points", 6),
            (3, "is_valid_word", 6),
            (3, "pick_best_word", 8),
            (4, "get_word_rearrangements", 6),
            (4, "pick_best_word_faster", 14),
        ]
    ),
    Part("Problem 5: complexity", 20),
]
