"""Follow the rules of the game through a script, and compare them with what a program prints.

Each assertion below looks at one turn. The lesson's stages and the homework's parts each choose
some scripts and some assertions: see hand_checks.py. They read numbers and not words, so a missing
number is a certain fault only if the program can't be showing it in a form that we don't read.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from cs42lib.checking.findings import Finding, Scope
from cs42lib.course.wordgame.hand_run import (
    CAM,
    HIM,
    STOP,
    WORDS,
    HandRun,
    HandScript,
    LaunchPlan,
    Turn,
    own_points,
)
from cs42lib.course.wordgame.printed_numbers import numbers_in, shows, shows_points
from cs42lib.rubric.function_parts import takes
from cs42lib.rubric.parts import PartFailed
from cs42lib.rubric.program_run import prompt_key
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function
from cs42lib.wordgame.answers import get_frequency_dict, get_word_rearrangements, update_hand
from cs42lib.wordgame.handout import RULES, can_make, word_points

Points = dict[str, float]  # of each of the script's words

AMPLE = 60  # a limit that no script reaches
TWO_WORDS, ONE_WORD = HandScript(AMPLE, (HIM, CAM)), HandScript(AMPLE, (HIM,))
SLOWER_WORD = HandScript(AMPLE, (("him", 9.47),))
ADDED_SECONDS = [0, 0.01, 0.1]  # a program may add one to each time, so as not to divide by zero


@dataclass(frozen=True)
class Step:
    """One turn of a run, with what the rules say about it."""

    run: HandRun
    number: int
    word: str
    seconds: float
    time_left: float
    earns_points: bool
    scored: tuple[Turn, ...]  # the turns that have earned points so far
    ends_hand: bool

    @property
    def output(self) -> str:
        return self.run.after(self.number)

    @property
    def is_late(self) -> bool:
        return self.time_left < 0

    def fault(
        self, wanted: str, clue: str = "", credit: float = 0, certain: bool = True
    ) -> PartFailed:
        """The exception to raise if the program doesn't do what is wanted after this turn."""
        return self.run.fault_after_turn(self.number, wanted, clue, credit, certain)


def steps_of(run: HandRun) -> Iterator[Step]:
    """The turns that the run should have, up to the one that ends the hand."""
    hand, left, scored = get_frequency_dict(run.script.hand), run.script.limit, tuple[Turn, ...]()
    for number, (word, seconds) in enumerate([*run.script.turns, STOP]):
        left -= seconds
        earns_points = left >= 0 and word in WORDS and can_make(word, hand)
        if earns_points:
            hand, scored = update_hand(hand, word), (*scored, (word, seconds))
        ends_hand = word == "." or left < 0 or not hand
        yield Step(run, number, word, seconds, left, earns_points, scored, ends_hand)
        if ends_hand:
            return


class Simulator:
    """Plays hands of one program by one plan. It remembers each, so none is played twice."""

    def __init__(self, plan: LaunchPlan) -> None:
        self.plan = plan
        self.run = cache(lambda script: HandRun(plan, script))
        self.lesson_faults: list[Finding] = []  # wrong numbers in the handout's own sentences

    def play(self, script: HandScript) -> HandRun:
        """Raise PartFailed at a crash. One after the full stop fails only what is printed there."""
        run = self.run(script)
        if run.runaway or (run.failure and len(run.turns) <= len(script.turns)):
            raise run.crash()
        return run

    def expect(self, script: HandScript, *assertions: "Assertion") -> None:
        """Play the script, and raise PartFailed at the first turn that fails an assertion."""
        for step in steps_of(self.play(script)):
            for assertion in assertions:
                assertion(self, step)

    def earned(self, *turns: Turn) -> float:
        """What the turns earn together, by the program's own way of scoring."""
        points, added = self.scoring
        return sum(points[word] / (seconds + added) for word, seconds in turns)

    @cached_property
    def scoring(self) -> tuple[Points, float]:
        """Its points for each word, and what it adds to each time, as its output shows them."""
        run, submission = self.run(TWO_WORDS), self.plan.submission

        def fit(scoring: tuple[Points, float]) -> tuple[int, int]:
            points, added = scoring
            shown = [(run.after(n), points[word], s) for n, (word, s) in enumerate([HIM, CAM])]
            divided = sum(shows(text, [value / (s + added)]) for text, value, s in shown)
            return divided, sum(shows(text, [value], 0) for text, value, _ in shown)

        own = own_table(submission)
        tables = [own | run.points] if own else []  # a score may depend on the letters left
        tables += [{word: word_points(word, rule) for word in WORDS} for rule in RULES]
        best = max(((table, added) for table in tables for added in ADDED_SECONDS), key=fit)
        if not own and max(fit(best)) < 2:
            raise run.unreadable("We couldn't tell how it scores a word, to check its points.", 1)
        return best if max(fit(best)) == 2 else (tables[0], 0)

    @cached_property
    def unread_numbers(self) -> list[tuple[float, float]]:
        """Each number after a word that changes with its seconds, and that we can't account for.

        It comes as a pair: its value after a quick word, and after a slower one.
        """
        quick, slow = (other_numbers(self.run(script), 0) for script in (ONE_WORD, SLOWER_WORD))
        return [pair for pair in zip(quick, slow, strict=False) if pair[0] != pair[1]]

    def require(
        self,
        step: Step,
        wanted: str,
        sentence: str,
        is_shown: Callable[[str], bool],
        credit: float = 0,
        certain: bool = True,
    ) -> None:
        """A number must follow the turn. If it prints the handout's `sentence`, it must be there.

        In that sentence, # stands for the number.
        """
        found = re.search(sentence.replace("#", r"\S+"), step.output)
        clue = re.escape(found[0]) if found else ""
        if not is_shown(step.output):
            raise step.fault(wanted, clue, credit, certain)
        if found and not is_shown(found[0]):
            self.lesson_faults.append(step.fault(wanted, clue).only_in(Scope.LESSON))

    def require_points(
        self, step: Step, wanted: str, sentence: str, turns: tuple[Turn, ...], credit: float
    ) -> None:
        """The turns' points must be shown. The student chooses what a very quick word earns."""
        if any(seconds < 1 for _, seconds in turns):
            return
        points = self.earned(*turns)
        if all(seconds == 1 for _, seconds in turns):
            text = f"{wanted} {points:.2f}"
            self.require(step, text, sentence, lambda shown: shows(shown, [points], 0), credit)
        else:
            text = f"{wanted} {points:.2f} (points divided by the time, to two places)"
            self.require(step, text, sentence, lambda shown: shows_points(shown, [points]), credit)


Assertion = Callable[[Simulator, Step], None]


def own_table(submission: Submission) -> Points:
    """Each word's points by the program's own get_word_score, or nothing if that gives none."""

    def call_it() -> Points:
        for name in submission.functions_named("get_word_score"):
            function = inspect.unwrap(submission.names[name])
            if own_points(function, "him") > 0:
                return {word: own_points(function, word) for word in WORDS}
        return {}

    return submission.cached(own_table, call_it)


def points_dict(run: HandRun) -> Points:
    """The points_dict to give the program, which follows its own get_word_score if it has one."""
    return dict(own_table(run.submission)) or {word: word_points(word, "classic") for word in WORDS}


def call_play_hand(play_hand: Function, run: HandRun, by_computer: bool = False) -> None:
    """Call it with as many of the lesson's arguments as it has parameters for."""
    args: list[object] = [run.hand, points_dict(run), run.script.limit]
    if by_computer or not takes(play_hand, 3):
        args.append(get_word_rearrangements(WORDS) if by_computer else None)
    count = max((n for n in range(1, len(args) + 1) if takes(play_hand, n)), default=len(args))
    run.play(play_hand, *args[:count])


def other_numbers(run: HandRun, turn: int) -> list[float]:
    """The numbers after that turn that aren't the time taken, used, left or allowed."""
    seconds = [seconds for _, seconds in run.script.turns[: turn + 1]]
    times = [seconds[-1], sum(seconds), run.script.limit, abs(run.script.limit - sum(seconds))]
    numbers = [number for number, _ in numbers_in(run.after(turn))]
    return [n for n in numbers if all(abs(abs(n) - time) > 0.011 for time in times)]


# The assertions


def goes_on(_: Simulator, step: Step) -> None:
    if not step.ends_hand and len(step.run.turns) == step.number + 1:
        raise step.fault("ask for another word", certain=step.seconds > 0)


def ends(_: Simulator, step: Step) -> None:
    if step.ends_hand and len(step.run.turns) > step.number + 1:
        raise step.fault("end the hand, and not ask for another word", credit=0.5)


def shows_seconds(simulator: Simulator, step: Step) -> None:
    if step.word == ".":
        return
    may_be_minutes = any(quick < slow for quick, slow in simulator.unread_numbers)
    certain = step.number > 0 or not may_be_minutes or shows(step.output, [-step.seconds])
    wanted, sentence = f"say that it took {step.seconds:.2f} seconds", "It took # seconds"
    simulator.require(step, wanted, sentence, lambda t: shows(t, [step.seconds], 0), 0, certain)


def shows_time_left(simulator: Simulator, step: Step) -> None:
    if step.word == "." or step.is_late:
        return
    allowed = [step.time_left, step.time_left - 0.01 * (step.number + 1)]
    short, ample = simulator.run(HandScript(12, (HIM, CAM))), simulator.run(TWO_WORDS)
    ignores_the_limit = short.after(0) == ample.after(0)
    certain = step.number > 0 or ignores_the_limit or shows(ample.after(0), [AMPLE - HIM[1]])
    wanted, sentence = f"show that {step.time_left:.2f} seconds remain", "You have # seconds remain"
    simulator.require(step, wanted, sentence, lambda text: shows(text, allowed, 0), 0, certain)


def shows_points_and_total(simulator: Simulator, step: Step) -> None:
    if not step.earns_points:
        return
    run = simulator.run(TWO_WORDS)
    divides = all(shows(run.after(n), [simulator.earned(t)], 0) for n, t in enumerate([HIM, CAM]))
    has_own_formula = any(quick > slow for quick, slow in simulator.unread_numbers)
    if step.number == 0 and step.seconds > 1 and has_own_formula:
        points = simulator.earned(*step.scored)
        if not shows(step.output, [points], 0):
            raise step.fault(f"show the points divided by the time: {points:.2f}", certain=False)
    credit = 0.5 if divides or step.number > 0 else 0
    sentence = "earned # points. Total"
    simulator.require_points(step, "show that it earns", sentence, step.scored[-1:], credit)
    simulator.require_points(step, "show a total of", "Total: # points", step.scored, 0.5)


def shows_final_total(simulator: Simulator, step: Step) -> None:
    if step.ends_hand:
        sentence = "(?:Total score:|seconds. You scored) # points"
        simulator.require_points(step, "end with a total of", sentence, step.scored, 0.8)


def repeats_the_total(simulator: Simulator, step: Step) -> None:
    """When a word uses the last tiles, the hand's total follows the line about that word."""
    if step.ends_hand and step.earns_points:
        total = simulator.earned(*step.scored)
        if sum(shows(line, [total], 0) for line in step.output.splitlines()) < 2:
            raise step.fault(f"go on to give the hand's total, {total:.2f}, as no tiles are left")


def refuses_the_word(simulator: Simulator, step: Step) -> None:
    """A word that is late, or whose letters are used up, isn't added to the total."""
    if step.earns_points or step.word not in WORDS or step.seconds < 1:
        return
    if shows(step.output, [simulator.earned(*step.scored, (step.word, step.seconds))]):
        takes_it_off_again = shows(step.output, [simulator.earned(*step.scored)])
        if step.is_late:
            raise step.fault("not count the late word", "total", certain=not takes_it_off_again)
        raise step.fault("refuse the word, as its letters are used up", "total", credit=0.5)


def keeps_points_in_time(simulator: Simulator, step: Step) -> None:
    """After 'him' and a late word, it ends with what 'him' alone earns, even by a wrong formula."""
    if not step.is_late:
        return
    total, places = simulator.earned(HIM), 1
    if not shows(step.run.after(0), [total]):
        alone = [number for number in other_numbers(simulator.play(ONE_WORD), 1) if number]
        total, places = [*alone, total][0], 0
    if not shows(step.output, [total], places):
        wanted = f"end with the {total:.2f} points that were earned in time"
        certain = not other_numbers(step.run, step.number)
        raise step.fault(wanted, "total|score", 0.75, certain)


def says_it_is_invalid(_: Simulator, step: Step) -> None:
    """After an invalid word, it prints some line that it doesn't print after a valid one."""

    def wording(text: str) -> set[str]:
        text = re.sub(r"\b(\w|him|cam|mca|quiz)\b", "", text, flags=re.I)
        return {prompt_key(line) for line in text.splitlines()} | {""}

    is_invalid = not (step.earns_points or step.ends_hand)
    if is_invalid and wording(step.output) <= wording(step.run.after(0)):
        raise step.fault(f"refuse {step.word!r}, and say that it is invalid")


def fills_in_sentences(simulator: Simulator, step: Step) -> None:
    """If it prints the handout's sentences, they have the right word and the right limit."""
    line = re.search(r".*earned \S+ points. Total", step.output)
    if step.earns_points and line and not re.search(f"{step.word}|you", line[0], re.I):
        raise step.fault(f"say that {step.word} earned those points", "earned")
    if step.is_late and "Total time exceeds" in step.output:
        limit = step.run.script.limit
        wanted = f"give the limit as {limit:.2f}"
        simulator.require(step, wanted, "exceeds #", lambda text: shows(text, [limit], 0))
