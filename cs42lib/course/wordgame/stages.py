"""The lesson's exercise of `play_hand`, which the student builds in four stages.

Each stage has some scripts. After each of their turns, the output must have all that the stages so
far ask for. In the first two, a valid word takes one second, so dividing by time changes nothing.
"""

import inspect
import re
from dataclasses import replace
from functools import partial

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import NOT_ATTEMPTED, Report
from cs42lib.course.whole_program import check_parts
from cs42lib.course.wordgame.game_driver import call_play_hand
from cs42lib.course.wordgame.hand_run import CAM, HIM, WORDS, HandRun, HandScript, LaunchPlan
from cs42lib.course.wordgame.printed_numbers import shows, shows_points
from cs42lib.course.wordgame.word_tables import kind_of, tables_of
from cs42lib.rubric.parts import Part
from cs42lib.rubric.program_run import prompt_key
from cs42lib.rubric.screen import screen_flaw
from cs42lib.rubric.submission import NotebookSubmission, Submission
from cs42lib.running.functions import Function, is_stub
from cs42lib.running.values import short_repr
from cs42lib.wordgame.answers import get_frequency_dict, update_hand
from cs42lib.wordgame.handout import can_make

SCORING, TIMING, LIMITING = 2, 3, 4  # the numbers of the stages after the first
TWO_WORDS = HandScript(60, (("him", 1), ("cam", 1)))
AT_THE_LIMIT = HandScript(9.75, (("him", 6.5), CAM))
STAGES = {
    'Stage 1: show the hand and get a word, until the word is "."': [TWO_WORDS],
    "Stage 2: score each valid word, and take its tiles away": [
        TWO_WORDS,
        HandScript(60, (("him", 1), ("mca", 0), ("quiz", 0), ("him", 0), ("cam", 1))),
        replace(TWO_WORDS, hand="himcam"),
    ],
    "Stage 3: time each answer, and divide the points by its seconds": [
        HandScript(60, (HIM, ("cam", 1.25), ("zzz", 2.5)), pause=1),
        HandScript(60, (HIM, ("cam", 0))),
    ],
    "Stage 4: show the time left, and end the hand after the limit": [
        HandScript(12, (HIM, ("zzz", 2.5), ("cam", 0)), pause=1),
        HandScript(10, (HIM, CAM)),
        HandScript(9.5, (HIM, CAM)),
        HandScript(7, (HIM, ("zzz", 3.25))),
        AT_THE_LIMIT,
    ],
}


class PlayHandExercise(Exercise):
    """Its report says how many stages pass, and what the next one lacks."""

    def check(self, function: Function, name: str, lenient: bool = False) -> Report:
        if is_stub(function):
            return Report(name, NOT_ATTEMPTED)
        parts = [Part(title, 0, partial(_check_stage, function, title)) for title in STAGES]
        report = check_parts(NotebookSubmission(function), name, parts, "stages")
        for passed, title in enumerate(STAGES):
            if passed and title in dict(report.facts).values():
                return replace(report, verdict=f"right up to stage {passed} of {len(STAGES)}")
        return report


def _check_stage(function: Function, title: str, notebook: Submission) -> None:
    """Raise PartFailed at the first thing that the stage lacks."""

    def play(script: HandScript, computer: bool = False) -> HandRun:
        plan = LaunchPlan(notebook, entry=lambda run, _: call_play_hand(function, computer, run))
        if (run := HandRun(plan, script)).failure:
            raise run.crash()
        if flaw := screen_flaw(run):
            raise run.fault(flaw)
        return run

    stage = list(STAGES).index(title) + 1
    for script in STAGES[title]:
        run = play(script)
        if not run.typed_words:
            raise run.fault("Given no rearrange_dict, it should ask a person for a word.")
        # A function that adds a little to each time is late even under a slightly larger limit.
        if script is AT_THE_LIMIT and len(play(replace(script, limit=9.75 + 1e-12)).turns) == 2:
            continue
        _check_turns(run, stage)
        if "z" in script.hand:
            _check_display(run, play(replace(script, hand=script.hand.replace("z", "q"))), stage)
        if run.hand != get_frequency_dict(script.hand):
            raise run.fault(f"It changed the hand that it was given, to {run.hand}.")
    if stage == 1 and "rearranged" in map(kind_of, inspect.signature(function).parameters):
        _check_computer(play(TWO_WORDS, computer=True))


def _check_display(run: HandRun, with_q: HandRun, stage: int) -> None:
    """The lines that show the hand are those that change when its z is a q."""
    pairs = list(zip(run.outputs, with_q.outputs, strict=False))[: len(run.turns)]
    shown = [set(text.splitlines()) - set(other.splitlines()) for text, other in pairs]
    if not all(shown):
        raise run.fault("It should show the hand before each word.", turn=shown.index(set()))
    if stage >= SCORING and shown[0] == shown[1]:
        raise run.wrong(0, "show the hand without that word's letters")


def _check_turns(run: HandRun, stage: int) -> None:
    """Follow the rules through the script, and compare them with what was printed."""
    hand, left, scored = get_frequency_dict(run.script.hand), run.script.limit, list[int]()
    for turn, (word, seconds) in enumerate(run.script.turns):
        left -= seconds
        if stage >= TIMING:
            _expect(run, turn, "say that it took {} seconds", "It took # seconds", [seconds])
        if left < 0:
            if "Total time exceeds" in run.after(turn):
                _expect(run, turn, "give the limit as {}", "exceeds #", [run.script.limit])
            break
        if stage >= LIMITING:
            _expect(
                run, turn, "show that {} seconds remain", "You have # seconds remaining", [left]
            )
        if stage >= SCORING and word in WORDS and can_make(word, hand):
            if seconds < 1:  # the student chooses what such a word earns, so the total is unknown
                return
            hand = update_hand(hand, word)
            scored.append(turn)
            _expect_points(run, turn, "show that it earns {}", "earned # points. Total", [turn])
            _expect_points(run, turn, "show a total of {}", "Total: # points", scored)
            line = re.search(r".*earned \S+ points. Total", run.after(turn))
            if line and not re.search(f"{word}|you", line[0], re.I):
                raise run.wrong(turn, f"say that {word} earned those points", "earned")
        elif stage == SCORING and _wording(run.after(turn)) <= _wording(run.after(0)):
            raise run.wrong(turn, f"refuse {word!r}, and say that it is invalid")
        if hand and turn + 1 == len(run.turns):
            raise run.wrong(turn, "ask for another word")
    last = turn if left < 0 or not hand else turn + 1
    if last + 1 < len(run.turns) or not run.ended:
        raise run.wrong(last, "end the hand" if hand else "end the hand, as no letters are left")
    if stage >= SCORING:
        final = "(?:Total score:|seconds. You scored) # points"
        _expect_points(run, last, "end with a total of {}", final, scored)


def _wording(text: str) -> set[str]:
    """The text's lines, without numbers, single letters or the script's words."""
    text = re.sub(r"\b(\w|him|cam|mca|quiz)\b", "", text, flags=re.I)
    return {prompt_key(line) for line in text.splitlines()} | {""}


def _expect(run: HandRun, turn: int, wanted: str, phrase: str, values: list[float]) -> str:
    """One of the values must follow that turn, in the handout's phrase if the output has that."""
    found = re.search(phrase.replace("#", r"\S+"), run.after(turn))
    text = found[0] if found else run.after(turn)
    if not shows(text, values, 0):
        raise run.wrong(turn, wanted.format(f"{values[0]:.2f}"), re.escape(text) if found else "")
    return text


def _expect_points(run: HandRun, turn: int, wanted: str, phrase: str, turns: list[int]) -> None:
    """Points that have been divided by more than one second must also have two places."""
    points = run.earnings(*turns)
    text = _expect(run, turn, wanted, phrase, points)
    if run.script.turns[turns[0]][1] > 1 and not shows_points(text, points):
        raise run.wrong(turn, f"{wanted.format(f'{points[0]:.2f}')}, to two places", "point")


def _check_computer(run: HandRun) -> None:
    """The computer chooses the words, and is given the hand and its own dict."""
    if not run.player:
        raise run.fault("Given a rearrange_dict, it should let the computer choose.", turn=0)
    kind = "points" if run.player == "pick_best_word" else "rearranged"
    wanted = [get_frequency_dict(run.script.hand), tables_of(WORDS, run.submission)[kind]]
    given = run.player_arguments
    if len(given) == 2 and any(each not in given for each in wanted):
        got, needed = (", ".join(map(short_repr, args)) for args in (given, wanted))
        raise run.fault(f"{run.player} was given ({got}), where it needs ({needed}).", turn=0)
