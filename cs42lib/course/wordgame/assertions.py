"""What play_hand must do after one turn. Each function raises PartFailed if it doesn't.

They read numbers and not words. So a missing number is a certain fault only if the program can't be
showing it in a form that we don't read.
"""

import re

from cs42lib.course.wordgame.hand_run import CAM, HIM, WORDS, HandScript
from cs42lib.course.wordgame.printed_numbers import shows
from cs42lib.course.wordgame.simulator import (
    AMPLE,
    ONE_WORD,
    TWO_WORDS,
    ExpectedTurn,
    Simulator,
    other_numbers,
)
from cs42lib.rubric.program_run import prompt_key


def go_on(_: Simulator, turn: ExpectedTurn) -> None:
    if not turn.ends_hand and len(turn.run.turns) == turn.number + 1:
        raise turn.fault("ask for another word", certain=turn.seconds > 0)


def end_the_hand(_: Simulator, turn: ExpectedTurn) -> None:
    if turn.ends_hand and len(turn.run.turns) > turn.number + 1:
        raise turn.fault("end the hand, and not ask for another word", credit=0.5)


def show_seconds(simulator: Simulator, turn: ExpectedTurn) -> None:
    if turn.word == ".":
        return
    may_be_minutes = any(quick < slow for quick, slow in simulator.unread_numbers)
    certain = turn.number > 0 or not may_be_minutes or shows(turn.output, [-turn.seconds])
    wanted, sentence = f"say that it took {turn.seconds:.2f} seconds", "It took # seconds"
    simulator.require(turn, wanted, sentence, lambda t: shows(t, [turn.seconds], 0), 0, certain)


def show_time_left(simulator: Simulator, turn: ExpectedTurn) -> None:
    if turn.word == "." or turn.is_late:
        return
    allowed = [turn.time_left, turn.time_left - 0.01 * (turn.number + 1)]
    short, ample = simulator.run(HandScript(12, (HIM, CAM))), simulator.run(TWO_WORDS)
    ignores_the_limit = short.after(0) == ample.after(0)
    certain = turn.number > 0 or ignores_the_limit or shows(ample.after(0), [AMPLE - HIM[1]])
    wanted, sentence = f"show that {turn.time_left:.2f} seconds remain", "You have # seconds remain"
    simulator.require(turn, wanted, sentence, lambda text: shows(text, allowed, 0), 0, certain)


def show_points_and_total(simulator: Simulator, turn: ExpectedTurn) -> None:
    if not turn.earns_points:
        return
    run = simulator.run(TWO_WORDS)
    divides = all(shows(run.after(n), [simulator.earned(t)], 0) for n, t in enumerate([HIM, CAM]))
    has_own_formula = any(quick > slow for quick, slow in simulator.unread_numbers)
    if turn.number == 0 and turn.seconds > 1 and has_own_formula:
        points = simulator.earned(*turn.scored)
        if not shows(turn.output, [points], 0):
            raise turn.fault(f"show the points divided by the time: {points:.2f}", certain=False)
    credit = 0.5 if divides or turn.number > 0 else 0
    sentence = "earned # points. Total"
    simulator.require_points(turn, "show that it earns", sentence, turn.scored[-1:], credit)
    simulator.require_points(turn, "show a total of", "Total: # points", turn.scored, 0.5)


def show_final_total(simulator: Simulator, turn: ExpectedTurn) -> None:
    if turn.ends_hand:
        sentence = "(?:Total score:|seconds. You scored) # points"
        simulator.require_points(turn, "end with a total of", sentence, turn.scored, 0.8)


def repeat_the_total(simulator: Simulator, turn: ExpectedTurn) -> None:
    """When a word uses the last tiles, the hand's total follows the line about that word."""
    if turn.ends_hand and turn.earns_points:
        total = simulator.earned(*turn.scored)
        if sum(shows(line, [total], 0) for line in turn.output.splitlines()) < 2:
            raise turn.fault(f"go on to give the hand's total, {total:.2f}, as no tiles are left")


def refuse_the_word(simulator: Simulator, turn: ExpectedTurn) -> None:
    """A word that is late, or whose letters are used up, isn't added to the total."""
    if turn.earns_points or turn.word not in WORDS or turn.seconds < 1:
        return
    if shows(turn.output, [simulator.earned(*turn.scored, (turn.word, turn.seconds))]):
        takes_it_off_again = shows(turn.output, [simulator.earned(*turn.scored)])
        if turn.is_late:
            raise turn.fault("not count the late word", "total", certain=not takes_it_off_again)
        raise turn.fault("refuse the word, as its letters are used up", "total", credit=0.5)


def keep_points_in_time(simulator: Simulator, turn: ExpectedTurn) -> None:
    """After 'him' and a late word, it ends with what 'him' alone earns, even by a wrong formula."""
    if not turn.is_late:
        return
    total, places = simulator.earned(HIM), 1
    if not shows(turn.run.after(0), [total]):
        alone = [number for number in other_numbers(simulator.run_or_fail(ONE_WORD), 1) if number]
        total, places = [*alone, total][0], 0
    if not shows(turn.output, [total], places):
        wanted = f"end with the {total:.2f} points that were earned in time"
        certain = not other_numbers(turn.run, turn.number)
        raise turn.fault(wanted, "total|score", 0.75, certain)


def say_it_is_invalid(_: Simulator, turn: ExpectedTurn) -> None:
    """After an invalid word, it prints some line that it doesn't print after a valid one."""

    def wording(text: str) -> set[str]:
        text = re.sub(r"\b(\w|him|cam|mca|quiz)\b", "", text, flags=re.I)
        return {prompt_key(line) for line in text.splitlines()} | {""}

    is_invalid = not (turn.earns_points or turn.ends_hand)
    if is_invalid and wording(turn.output) <= wording(turn.run.after(0)):
        raise turn.fault(f"refuse {turn.word!r}, and say that it is invalid")


def fill_in_sentences(simulator: Simulator, turn: ExpectedTurn) -> None:
    """If it prints the handout's sentences, they have the right word and the right limit."""
    line = re.search(r".*earned \S+ points. Total", turn.output)
    if turn.earns_points and line and not re.search(f"{turn.word}|you", line[0], re.I):
        raise turn.fault(f"say that {turn.word} earned those points", "earned")
    if turn.is_late and "Total time exceeds" in turn.output:
        limit = turn.run.script.limit
        wanted = f"give the limit as {limit:.2f}"
        simulator.require(turn, wanted, "exceeds #", lambda text: shows(text, [limit], 0))
