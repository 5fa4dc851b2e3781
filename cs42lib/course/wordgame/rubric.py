"""The rubric of the word game: five problems of 20 points."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from cs42lib.course.wordgame import hand_checks
from cs42lib.course.wordgame.game_driver import driver_of, guesses_in, takes_words, why_no_hand
from cs42lib.course.wordgame.hand_checks import AMPLE, HandRunner, not_attempted, require_attempt
from cs42lib.course.wordgame.hand_run import CAM, HIM, PLAYERS, HandRun, HandScript
from cs42lib.course.wordgame.homework_functions import WORDS, check_function
from cs42lib.course.wordgame.menu import menu
from cs42lib.rubric.function_parts import OWN_PARAMETERS
from cs42lib.rubric.part_result import PartResult, result_of
from cs42lib.rubric.parts import Part, with_guesses
from cs42lib.rubric.submission import Submission

PROBLEM_5 = re.compile(r"^[# \t]*problem[ #_]*5\b(?!.*playing a game)", re.I | re.M)
COMMENTS = re.compile(r"""(?:\s*=\s*(?=['"])|[^\n]*)(?:\s*#[^\n]*|\s*('{3}|"{3}).*?\1)*""", re.S)
FUNCTIONS = ["get_words_to_points", "is_valid_word", "get_word_rearrangements", *PLAYERS]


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
                is_short_text = " " in own.strip() and len(own) < 2000
                if is_short_text or not re.fullmatch(r"[A-Za-z\s]+", own):
                    continue
                words = words.upper() if own.isupper() else words
                words = words if "\n" in own else words.replace("\n", " ")
                path.unlink()
            elif not re.fullmatch(r".*(word|dict).*\.txt", name, re.I):
                continue
            path.write_text(words, encoding="utf-8")


def is_valid_word(submission: Submission) -> PartResult:
    """The function is right, and the game gives it a dict."""
    result, hands = check_function("is_valid_word", submission), driver_of(submission).hands
    if result.credit > 0.5 and any(run.validates_with_list for run in hands):
        return PartResult(0.5, "The game gives it a list, which is O(n). Give it points_dict.")
    return result


def runner_for(run: HandRun) -> HandRunner:
    """A runner of hands that start as this one did. It replaces a wrong is_valid_word."""
    submission = run.submission
    is_wrong = check_function("is_valid_word", submission).credit < OWN_PARAMETERS
    plan = replace(run.plan, replace_is_valid_word=is_wrong)
    return submission.cached(run, partial(HandRunner, plan))


def check_hands(check: Callable[[HandRunner], None], submission: Submission) -> PartResult:
    """Check a person's hand and the computer's. Homework needs one right, and a lesson both."""
    driver = driver_of(submission)
    if driver.setup_failure:
        return driver.setup_failure.result
    runs = driver.hands
    if check is hand_checks.invalid_word:  # a computer player never gives one
        runs = [run for run in runs if run.typed_words]

    def check_one(run: HandRun) -> None:
        require_attempt(runner_for(run), check in hand_checks.PROBLEM_2)
        check(runner_for(run))

    if not runs:
        return result_of(partial(require_attempt, runner_for(driver.first_hand), True))
    choose = min if submission.in_lesson else max
    results = [result_of(partial(check_one, run)) for run in runs]
    result = choose(results, key=lambda each: each.credit)
    return with_guesses(submission, result, guesses_in(driver.first_hand))


def computer_plays(submission: Submission) -> PartResult:
    """The game can be played by the student's own computer player."""
    players = {name for player in PLAYERS for name in submission.spellings(player)}
    if not players & submission.used_names:
        raise not_attempted(submission, f"The game should call {' or '.join(PLAYERS)}.")
    runs = driver_of(submission).by_computer
    if not runs[-1].succeeded:
        if not any(map(takes_words, runs)) or any(run.crashed_by_itself() for run in runs):
            raise why_no_hand(runs)
        note = "It asks a person for the words, and we found no way to have the computer play."
        raise runs[-1].wording_fault(f"{note} It should let the computer choose them.", 0)
    # If a function has failed its own part, we choose the words, so as not to charge for it twice.
    lowest = min(check_function(name, submission).credit for name in FUNCTIONS)
    run = runner_for(runs[-1]).run(HandScript(AMPLE, (HIM, CAM) if lowest < OWN_PARAMETERS else ()))
    if run.failure:
        raise run.crash()
    if run.turns[0][0] == ".":
        note = f"As the game calls it, {run.player} finds no word in a hand that can make 'him'."
        raise run.fault(f"{note} Give it the hand and its own dict.", turn=1)
    if len(run.turns) > 3:
        raise run.wrong(0, "use up the word's letters, but it plays that word again and again")
    return with_guesses(submission, PartResult(), guesses_in(run))


def complexity(source: str) -> list[str]:
    """What the student wrote under the heading of Problem 5, or else in the file's last comment."""
    headings = list(PROBLEM_5.finditer(source))
    if headings:
        text = next(COMMENTS.finditer(source[headings[-1].end() :]))[0].splitlines()
    else:
        last = takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(source.splitlines()))
        text = list(last)[::-1]
    asked = Path(__file__).with_name("starter").joinpath("ps5.py").read_text(encoding="utf-8")
    lines = [line.strip(" \t#\"':=") for line in text]
    own = [line for line in lines if line and f"# {line}\n" not in asked]
    return own[:60] or ["No comment on Problem 5 was found."]


def hand_part(name: str, points: int, check: Callable[[HandRunner], None], *needs: Part) -> Part:
    """A part that is checked by playing hands."""
    return Part(name, points, partial(check_hands, check), needs=[part.name for part in needs])


def function_part(problem: int, name: str, points: int) -> Part:
    """A part that is checked by calling one function."""
    return Part(f"Problem {problem}: {name}", points, partial(check_function, name))


TAKEN = hand_part("Problem 1: the time taken", 5, hand_checks.time_taken)
POINTS = hand_part("Problem 1: points divided by time", 10, hand_checks.timed_points, TAKEN)
LEFT = hand_part("Problem 2: the time remaining", 6, hand_checks.time_left, TAKEN)
LATE = hand_part("Problem 2: a late word", 8, hand_checks.late_word, TAKEN, POINTS, LEFT)
CLOCK = [TAKEN, POINTS, LEFT, LATE]
PARTS = [
    TAKEN,
    POINTS,
    hand_part("Problem 1: an answer in no time", 5, hand_checks.no_time_at_all, TAKEN, POINTS),
    LEFT,
    LATE,
    hand_part("Problem 2: invalid words cost time", 3, hand_checks.invalid_word, *CLOCK),
    hand_part("Problem 2: only the player's time", 3, hand_checks.only_the_players_time, *CLOCK),
    function_part(3, "get_words_to_points", 6),
    Part("Problem 3: is_valid_word", 6, is_valid_word),
    function_part(3, "pick_best_word", 8),
    function_part(4, "get_word_rearrangements", 6),
    function_part(4, "pick_best_word_faster", 10),
    Part(
        "Problem 4: the computer plays the game", 4, computer_plays, needs=[TAKEN.name, POINTS.name]
    ),
    Part("Problem 5: complexity", 20, facts=complexity),
]
LESSON_PARTS = [Part("The menu", 0, menu)]
