"""Find out how to start a hand of a student's word game, past any menus and other questions."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from cs42lib.course.wordgame.hand_run import THE_LIMIT, WORDS, HandRun, HandScript, LaunchPlan
from cs42lib.course.wordgame.printed_numbers import shows
from cs42lib.course.wordgame.word_tables import kind_of, tables_of
from cs42lib.rubric.part_result import PartFailed
from cs42lib.rubric.program_run import ExtraAnswers, choices_in, explore, prompt_key
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function, Namespace

PROBE = HandScript(60, (("him", 6.47), ("cam", 3.25)))
MENU = re.compile(r"\bdeal\b|\bnew\b|replay")
LIMIT = re.compile(r"limit|seconds|how (long|much time)")


class GameDriver:
    """Probes a program with more and more extra answers, until it plays a hand."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.runs = search(LaunchPlan(submission), takes_words)  # of the whole game
        self.game_globals = dict(submission.latest_globals)  # as the game has set them
        self.game_starts = self.runs[-1].succeeded
        runs = self.runs
        if not (self.game_starts or submission.in_lesson) and submission.spellings("play_hand"):
            runs = search(LaunchPlan(submission, entry=self._play_hand_alone), takes_words)
        self.first_hand = runs[-1]
        self.setup_failure = None if self.first_hand.succeeded else why_no_hand(runs)

    @cached_property
    def by_computer(self) -> list[HandRun]:
        """The runs of a search for a hand that the computer plays."""
        return self._search_game(lambda run: bool(run.player) and not run.typed_words)

    @cached_property
    def hands(self) -> list[HandRun]:
        """The first hand that we found, and one by the other kind of player if it has one."""
        if self.setup_failure:
            return []
        by_person = self._search_game(lambda run: takes_words(run) and bool(run.typed_words))
        found = [self.first_hand, by_person[-1], self.by_computer[-1]]
        return [run for run in dict.fromkeys(found) if run.succeeded]

    def _search_game(self, goal: Callable[[HandRun], bool]) -> list[HandRun]:
        if self.game_starts and goal(self.first_hand):
            return self.runs
        return search(LaunchPlan(self.submission), goal, self.first_hand.extra_answers)

    def _play_hand_alone(self, run: HandRun, names: Namespace) -> None:
        for name, value in self.game_globals.items():
            names.setdefault(name, value)
        call_play_hand(names[self.submission.spellings("play_hand")[-1]], True, run)


def driver_of(submission: Submission) -> GameDriver:
    """The submission's driver, which is made only once."""
    return submission.cached(GameDriver, partial(GameDriver, submission))


def call_play_hand(play_hand: Function, with_rearrange_dict: bool, run: HandRun) -> None:
    """Call it with what its parameters' names ask for, or else with the usual arguments."""
    known = tables_of(WORDS, run.submission)
    known |= {"size": 7, "hand": run.hand, "limit": run.script.limit}
    if not with_rearrange_dict:
        known["rearranged"] = None
    usual, values = ["hand", "points", "limit"], dict[str, object]()
    for place, (name, parameter) in enumerate(inspect.signature(play_hand).parameters.items()):
        required, kind = parameter.default is parameter.empty, kind_of(name)
        if name == "clock":  # the library's own play_hand takes one
            values[name] = run.clock.read
        elif kind in known and (required or kind in ("limit", "points", "rearranged")):
            values[name] = known[kind]
        elif required and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            values[name] = known[usual[place]] if place < len(usual) else None
    run.play(play_hand, **values)


def search(
    plan: LaunchPlan, goal: Callable[[HandRun], bool], known: ExtraAnswers | None = None
) -> list[HandRun]:
    """Probe until a run reaches the goal, and return all the runs. That one is the last.

    A question that offers no choices gets only its `known` answer, if it has one.
    """

    def probe(answers: ExtraAnswers) -> HandRun:
        run = HandRun(replace(plan, extra_answers={**plan.extra_answers, **answers}), PROBE)
        run.succeeded = goal(run)
        return run

    return explore(probe, partial(_answers_to_try, known or {}))


def _ignored_turns(run: HandRun) -> list[int]:
    """The turns whose words were neither checked, scored nor timed."""
    return [
        turn
        for turn, (word, seconds) in enumerate(run.turns)
        if word != "." and word not in run.words_used and not shows(run.after(turn), [seconds])
    ]


def takes_words(run: HandRun) -> bool:
    """Was each of our words typed at a prompt for a word, and not at some other question?"""
    keys = [prompt_key(question) for question in run.questions]
    return bool(run.turns) and all(n > 0 and keys[n] == keys[0] for n in _ignored_turns(run))


def _answers_to_try(known: ExtraAnswers, run: HandRun) -> Iterator[tuple[str, str]]:
    """Answers for the first question that didn't ask for a word. The handout's come first."""
    if ignored := _ignored_turns(run):
        question = run.questions[ignored[0]]
    elif not (run.turns or run.ended):
        question = run.printed[-1]
    else:
        return
    key, choices = prompt_key(question), choices_in(question)
    likely = [answer for words, answer in [(MENU, "n"), (LIMIT, THE_LIMIT)] if words.search(key)]
    answers = [*likely, *choices, THE_LIMIT, "n", "c", "y", "1", ""]
    if key in known and len(choices) < 2 and "comput" not in key:
        answers = [known[key]]
    yield from ((question, answer) for answer in answers)


def guesses_in(run: HandRun) -> list[str]:
    """What we did to start it, besides the handout's n for a new hand and its time limit."""
    guesses = run.guesses(
        key
        for key, answer in run.extra_answers.items()
        if not (answer == "n" and MENU.search(key))
        and not (answer == THE_LIMIT and (LIMIT.search(key) or "time" in key))
    )
    return ["called play_hand by itself", *guesses] if run.plan.entry else guesses


def why_no_hand(runs: list[HandRun]) -> PartFailed:
    """A fault, if one of these runs shows one that our answers can't have caused, or undecided."""
    for run in runs:
        answers_fit = not run.typed_words and not isinstance(run.error, ValueError)
        if run.runaway or run.crashed_by_itself():
            return run.crash()
        if run.failure and answers_fit and not guesses_in(run):
            return run.crash()
    if not (runs[0].ended or runs[0].typed or runs[0].printed[0].strip()):
        return runs[0].wording_fault("It waits for an answer, but shows no prompt.")
    if runs[0].ended and not runs[0].typed:
        return runs[0].fault("When it is run, no hand is played. It should call play_hand.")
    run = max(runs, key=lambda run: (not run.answer_refused, len(run.typed)))
    return run.undecided(f"We couldn't get it to play a hand.\n{run.failure}".strip())
