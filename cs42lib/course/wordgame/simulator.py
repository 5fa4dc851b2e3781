"""Follow the rules of the game through a script, beside a run of a student's hand.

The Simulator gives each turn to some of the functions in assertions.py. hand_checks.py chooses the
scripts and the assertions, for the lesson's stages and for the homework's parts.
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
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function
from cs42lib.wordgame.answers import get_frequency_dict, get_word_rearrangements, update_hand
from cs42lib.wordgame.handout import RULES, can_make, word_points

WordPoints = dict[str, float]  # of each of the script's words

AMPLE = 60  # a limit that no script reaches
TWO_WORDS, ONE_WORD = HandScript(AMPLE, (HIM, CAM)), HandScript(AMPLE, (HIM,))
SLOWER_WORD = HandScript(AMPLE, (("him", 9.47),))
ADDED_SECONDS = [0, 0.01, 0.1]  # a program may add one to each time, so as not to divide by zero


@dataclass(frozen=True)
class ExpectedTurn:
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


def expected_turns(run: HandRun) -> Iterator[ExpectedTurn]:
    """The turns that the run should have, up to the one that ends the hand."""
    hand, left, scored = get_frequency_dict(run.script.hand), run.script.limit, tuple[Turn, ...]()
    for number, (word, seconds) in enumerate([*run.script.turns, STOP]):
        left -= seconds
        earns_points = left >= 0 and word in WORDS and can_make(word, hand)
        if earns_points:
            hand, scored = update_hand(hand, word), (*scored, (word, seconds))
        ends_hand = word == "." or left < 0 or not hand
        yield ExpectedTurn(run, number, word, seconds, left, earns_points, scored, ends_hand)
        if ends_hand:
            return


class Simulator:
    """Plays hands of one program by one plan. It remembers each, so none is played twice."""

    def __init__(self, plan: LaunchPlan) -> None:
        self.plan = plan
        self.run = cache(lambda script: HandRun(plan, script))
        self.lesson_faults: list[Finding] = []  # wrong numbers in the handout's own sentences

    def run_or_fail(self, script: HandScript) -> HandRun:
        """The script's run. Raises PartFailed if that crashed before the final "." was typed."""
        run = self.run(script)
        if run.runaway or (run.failure and len(run.turns) <= len(script.turns)):
            raise run.crash()
        return run

    def expect(self, script: HandScript, *assertions: "Assertion") -> None:
        """Play the script, and raise PartFailed at the first turn that fails an assertion."""
        for turn in expected_turns(self.run_or_fail(script)):
            for assertion in assertions:
                assertion(self, turn)

    def earned(self, *turns: Turn) -> float:
        """What the turns earn together, by the program's own way of scoring."""
        points, added = self.scoring
        return sum(points[word] / (seconds + added) for word, seconds in turns)

    @cached_property
    def scoring(self) -> tuple[WordPoints, float]:
        """Its points for each word, and what it adds to each time, as its output shows them."""
        run, submission = self.run(TWO_WORDS), self.plan.submission

        def fit(scoring: tuple[WordPoints, float]) -> tuple[int, int]:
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
        turn: ExpectedTurn,
        wanted: str,
        sentence: str,
        is_shown: Callable[[str], bool],
        credit: float = 0,
        certain: bool = True,
    ) -> None:
        """A number must follow the turn. If it prints the handout's `sentence`, it must be there.

        In that sentence, # stands for the number.
        """
        found = re.search(sentence.replace("#", r"\S+"), turn.output)
        clue = re.escape(found[0]) if found else ""
        if not is_shown(turn.output):
            raise turn.fault(wanted, clue, credit, certain)
        if found and not is_shown(found[0]):
            self.lesson_faults.append(turn.fault(wanted, clue).only_in(Scope.LESSON))

    def require_points(
        self, turn: ExpectedTurn, wanted: str, sentence: str, turns: tuple[Turn, ...], credit: float
    ) -> None:
        """The turns' points must be shown. The student chooses what a very quick word earns."""
        if any(seconds < 1 for _, seconds in turns):
            return
        points = self.earned(*turns)
        if all(seconds == 1 for _, seconds in turns):
            text = f"{wanted} {points:.2f}"
            self.require(turn, text, sentence, lambda shown: shows(shown, [points], 0), credit)
        else:
            text = f"{wanted} {points:.2f} (points divided by the time, to two places)"
            self.require(turn, text, sentence, lambda shown: shows_points(shown, [points]), credit)


Assertion = Callable[[Simulator, ExpectedTurn], None]


def own_table(submission: Submission) -> WordPoints:
    """Each word's points by the program's own get_word_score, or nothing if that gives none."""

    def call_it() -> WordPoints:
        for name in submission.functions_named("get_word_score"):
            function = inspect.unwrap(submission.namespace[name])
            if own_points(function, "him") > 0:
                return {word: own_points(function, word) for word in WORDS}
        return {}

    return submission.cached(own_table, call_it)


def points_dict(run: HandRun) -> WordPoints:
    """The points_dict to give the program, which follows its own get_word_score if it has one."""
    return dict(own_table(run.submission)) or {word: word_points(word, "classic") for word in WORDS}


def call_play_hand(play_hand: Function, run: HandRun, by_computer: bool = False) -> None:
    """Call it with as many of the lesson's arguments as it has parameters for."""
    args: list[object] = [run.hand, points_dict(run), run.script.limit]
    if by_computer or not takes(play_hand, 3):
        args.append(get_word_rearrangements(WORDS) if by_computer else None)
    count = max((n for n in range(1, len(args) + 1) if takes(play_hand, n)), default=len(args))
    run.spy_on_play_hand(play_hand, *args[:count])


def other_numbers(run: HandRun, turn: int) -> list[float]:
    """The numbers after that turn that aren't the time taken, used, left or allowed."""
    seconds = [seconds for _, seconds in run.script.turns[: turn + 1]]
    times = [seconds[-1], sum(seconds), run.script.limit, abs(run.script.limit - sum(seconds))]
    numbers = [number for number, _ in numbers_in(run.after(turn))]
    return [n for n in numbers if all(abs(abs(n) - time) > 0.011 for time in times)]
