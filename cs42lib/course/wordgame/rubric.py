"""The rubric of the word game: five problems of 20 points."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from cs42lib.checking.dependencies import code_used
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding, Kind, Scope
from cs42lib.course.wordgame import exercises, hand_checks, hand_run
from cs42lib.course.wordgame.driver import assumptions_in, driver_of, takes_words, why_no_hand
from cs42lib.course.wordgame.exercises import (
    GET_WORD_REARRANGEMENTS,
    GET_WORDS_TO_POINTS,
    IS_VALID_WORD,
    PICK_BEST_WORD,
    PICK_BEST_WORD_FASTER,
)
from cs42lib.course.wordgame.hand_run import PLAYERS, HandRun, HandScript
from cs42lib.course.wordgame.menu import check_menu
from cs42lib.course.wordgame.simulator import AMPLE, TWO_WORDS, Simulator
from cs42lib.rubric.function_parts import function_findings
from cs42lib.rubric.parts import Part, findings_of, first_fault
from cs42lib.rubric.program_run import remarks_on_assumptions
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import undecorated

WORDS = sorted({*exercises.WORDS, *hand_run.WORDS})
PROBLEM_5 = re.compile(r"^[# \t]*problem[ #_]*5\b(?!.*playing a game)", re.I | re.M)
COMMENTS = re.compile(r"""(?:\s*=\s*(?=['"])|[^\n]*)(?:\s*#[^\n]*|\s*('{3}|"{3}).*?\1)*""", re.S)
FUNCTIONS = [GET_WORDS_TO_POINTS, IS_VALID_WORD, PICK_BEST_WORD]
FUNCTIONS += [GET_WORD_REARRANGEMENTS, PICK_BEST_WORD_FASTER]


def prepare(texts: Iterable[str]) -> None:
    """Put a short list in the place of each word list that is named, in the same case.

    The game is played many times, and a real list would take seconds to load each time.
    """
    for name in {"words.txt", *(PureWindowsPath(text).name for text in texts)}:
        with suppress(OSError, ValueError):
            if words := _short_list_for(Path(name)):
                Path(name).unlink(missing_ok=True)
                Path(name).write_text(words, encoding="utf-8")


def _short_list_for(path: Path) -> str:
    """Our words, in the file's own case and layout. It is empty if the file is no word list."""
    words = "\n".join(WORDS) + "\n"
    if not path.is_file():
        return words if re.fullmatch(r".*(word|dict).*\.txt", path.name, re.I) else ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        own = file.read(2000)
    is_short_text = " " in own.strip() and len(own) < 2000
    if is_short_text or not re.fullmatch(r"[A-Za-z\s]+", own):
        return ""
    words = words.upper() if own.isupper() else words
    return words if "\n" in own else words.replace("\n", " ")


def check_function(exercise: Exercise, submission: Submission) -> list[Finding]:
    """Call the function. Its fault is uncertain if its game gives it data that our calls don't."""
    driver_of(submission)  # this runs the game, which may set variables that the function reads
    helpers = [IS_VALID_WORD] if exercise.name in PLAYERS else []
    findings = function_findings(exercise, helpers, submission)
    fault = first_fault(findings)
    if fault and fault.run and (doubt := data_of_its_own(exercise, submission)):
        findings[0] = replace(fault, text=f"{fault.text}\n{doubt}".strip(), certain=False)
    return findings


def data_of_its_own(exercise: Exercise, submission: Submission) -> str:
    """A sentence if the function may be right for tables or scores that we don't know."""
    function = submission.namespace[submission.functions_named(exercise.name)[-1]]
    # Problem 3 is to stop is_valid_word from using the list of words, so that is no excuse.
    tables = dict | set if exercise is IS_VALID_WORD else dict | set | list
    for name in getattr(getattr(undecorated(function), "__code__", None), "co_names", ()):
        if isinstance(submission.namespace.get(name), tables) and not name.isupper():
            return f"It uses the global variable {name}, which our call doesn't set."
    needs_scores = exercise is GET_WORDS_TO_POINTS or exercise is PICK_BEST_WORD_FASTER
    if needs_scores and not submission.functions_named("get_word_score"):
        return "It has no get_word_score, so we can't tell how it means to score a word."
    if exercise is PICK_BEST_WORD_FASTER:
        for name in submission.functions_named(GET_WORD_REARRANGEMENTS.name):
            call = next(GET_WORD_REARRANGEMENTS.calls_of(submission.namespace[name]))
            if GET_WORD_REARRANGEMENTS.is_right_in_homework(call) and call.got != call.expected:
                return f"We gave it the handout's dict, and your {name} makes one of another form."
    return ""


def check_is_valid_word(submission: Submission) -> list[Finding]:
    """The function is right, and the game gives it a dict."""
    findings, hands = check_function(IS_VALID_WORD, submission), driver_of(submission).hands
    if not first_fault(findings) and any(run.validates_with_list for run in hands):
        text = "The game gives it a list, which is O(n). Give it points_dict."
        return [Finding(Kind.WRONG, text, credit=0.5)]
    return findings


def is_wrong(exercise: Exercise, submission: Submission) -> bool:
    """Does the function have a certain fault?"""
    fault = first_fault(check_function(exercise, submission))
    return bool(fault and fault.certain)


def simulator_for(run: HandRun) -> Simulator:
    """The simulator of hands that start as this one did. It replaces a wrong is_valid_word."""
    plan = replace(run.plan, replace_is_valid_word=is_wrong(IS_VALID_WORD, run.submission))
    return run.submission.cached(run, partial(Simulator, plan))


def check_hands(check: Callable[[Simulator], None], submission: Submission) -> list[Finding]:
    """Check a person's hand and the computer's. Homework needs one right, and a lesson both."""
    driver = driver_of(submission)
    findings = [] if driver.game_starts else [why_no_hand(driver.runs).only_in(Scope.LESSON)]
    if driver.setup_failure:
        return [*findings, driver.setup_failure.finding]
    runs = driver.hands
    if check is hand_checks.invalid_word:  # a computer player never gives one
        runs = [run for run in runs if run.typed_word_count] or runs
    faults = []
    for simulator in map(simulator_for, runs):
        faults += findings_of(hand_checks.check_timed_hand, check, simulator)
        findings += simulator.lesson_faults
    findings += [replace(fault, scope=Scope.LESSON) for fault in faults]
    if len(faults) == len(runs):
        findings.append(max(faults, key=lambda fault: fault.credit))
    return findings + remarks_on_assumptions(submission, assumptions_in(driver.first_hand))


def computer_plays(submission: Submission) -> list[Finding]:
    """The game can be played by the student's own computer player."""
    players = {name for player in PLAYERS for name in submission.spellings(player)}
    not_attempted = Finding(Kind.NOT_ATTEMPTED, f"The game should call {' or '.join(PLAYERS)}.")
    if not players & submission.used_names:
        return [not_attempted]
    runs = driver_of(submission).by_computer
    if not runs[-1].succeeded:
        main = submission.namespace.get("main")
        if main and not any(players.intersection(code.co_names) for code, _ in code_used(main)):
            return [not_attempted]
        if not any(map(takes_words, runs)) or any(run.crashed_by_itself() for run in runs):
            raise why_no_hand(runs)
        text = "It asks a person for the words, and we found no way to have the computer play."
        raise runs[-1].fault(f"{text} It should let the computer choose them.", 0, certain=False)
    # If a function is wrong, we choose the words, so as not to charge for its fault twice.
    we_choose = any(is_wrong(exercise, submission) for exercise in FUNCTIONS)
    run = simulator_for(runs[-1]).run(TWO_WORDS if we_choose else HandScript(AMPLE, ()))
    if run.failure:
        raise run.crash()
    if run.turns[0][0] == "." and run.has_our_hand:
        text = f"As the game calls it, {run.player} finds no word in a hand that can make 'him'."
        raise run.fault(f"{text} Give it the hand and its own dict.", turn=1)
    if len(run.turns) > 3:
        wanted = "use up the word's letters, but it plays that word again and again"
        raise run.fault_after_turn(0, wanted)
    return remarks_on_assumptions(submission, assumptions_in(run))


def problem_5_answer(source: str) -> list[str]:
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


def hand_part(name: str, points: int, check: Callable[[Simulator], None], *needs: Part) -> Part:
    """A part that is checked by playing hands."""
    names = [part.name for part in needs]
    return Part(name, points, partial(check_hands, check), needs=names, function="play_hand")


def function_part(problem: int, exercise: Exercise, points: int) -> Part:
    """A part that is checked by calling one function."""
    check = partial(check_function, exercise)
    return Part(f"Problem {problem}: {exercise.name}", points, check, function=exercise.name)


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
    function_part(3, GET_WORDS_TO_POINTS, 6),
    Part("Problem 3: is_valid_word", 6, check_is_valid_word, function="is_valid_word"),
    function_part(3, PICK_BEST_WORD, 8),
    function_part(4, GET_WORD_REARRANGEMENTS, 6),
    function_part(4, PICK_BEST_WORD_FASTER, 10),
    Part(
        "Problem 4: the computer plays the game", 4, computer_plays, needs=[TAKEN.name, POINTS.name]
    ),
    Part("Problem 5: complexity", 20, marker_notes=problem_5_answer),
]
LESSON_PARTS = [Part("The menu", 0, check_menu)]
