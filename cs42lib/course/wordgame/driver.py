"""Find out how to start a hand of a student's word game, past any menus and other questions."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from cs42lib.course.wordgame.hand_run import THE_LIMIT, HandRun, LaunchPlan
from cs42lib.course.wordgame.printed_numbers import shows
from cs42lib.course.wordgame.simulator import TWO_WORDS, call_play_hand
from cs42lib.rubric.parts import PartFailed
from cs42lib.rubric.program_run import ExtraAnswers, choices_in, explore, prompt_key
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Namespace

LESSON_PARAMETERS = ["hand", "points_dict", "time_limit"]  # the first three of its play_hand
MENU = re.compile(r"\bdeal\b|\bnew\b|replay")
LIMIT = re.compile(r"limit|seconds|how (long|much time)")

Goal = Callable[[HandRun], bool]


class GameDriver:
    """Probes a program with more and more extra answers, until it plays a hand.

    If it plays none, a play_hand with the lesson's parameters is called by itself.
    """

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.runs = self._search_game(takes_words)  # of the whole game
        self.game_starts = self.runs[-1].succeeded
        for name, value in submission.latest_globals.items():
            if not (callable(value) or name.startswith("_")):
                submission.namespace[name] = value  # its functions may read what only the game sets
        runs = self.runs if self.game_starts else self._search_play_hand() or self.runs
        self.first_hand = runs[-1]
        self.setup_failure = None if self.first_hand.succeeded else why_no_hand(runs)

    @cached_property
    def by_computer(self) -> list[HandRun]:
        """The runs of a search for a hand that the computer plays."""
        return self._search_again(lambda run: bool(run.player) and not run.typed_word_count)

    @cached_property
    def hands(self) -> list[HandRun]:
        """The first hand that we found, and one by the other kind of player if it has one."""
        if self.setup_failure:
            return []
        by_person = self._search_again(lambda run: bool(run.typed_word_count))
        found = [self.first_hand, by_person[-1], self.by_computer[-1]]
        return [run for run in dict.fromkeys(found) if run.succeeded]

    def _search_play_hand(self) -> list[HandRun]:
        """The runs of a search that calls play_hand alone, if it has the lesson's parameters."""
        for name in reversed(self.submission.functions_named("play_hand")):
            parameters = list(inspect.signature(self.submission.namespace[name]).parameters)
            if parameters[:3] == LESSON_PARAMETERS:
                alone = LaunchPlan(self.submission, entry=partial(_play_alone, name))
                return search(alone, lambda run: takes_words(run) or _asks_until_the_dot(run))
        return []

    def _search_again(self, goal: Goal) -> list[HandRun]:
        if self.game_starts and goal(self.first_hand):
            return self.runs
        known = self.first_hand.extra_answers
        return self._search_game(lambda run: goal(run) and takes_words(run), known)

    def _search_game(self, goal: Goal, known: ExtraAnswers | None = None) -> list[HandRun]:
        """Search for a hand that play_hand plays, and then for one that any other code plays."""
        runs = search(LaunchPlan(self.submission), goal, known)
        if runs[-1].succeeded or runs[-1].runaway:
            return runs
        anywhere = search(LaunchPlan(self.submission, in_play_hand=False), goal, known)
        return anywhere if anywhere[-1].succeeded else runs


def _play_alone(name: str, run: HandRun, namespace: Namespace) -> None:
    for variable, value in run.submission.namespace.items():
        namespace.setdefault(variable, value)
    call_play_hand(namespace[name], run)


def driver_of(submission: Submission) -> GameDriver:
    """The submission's driver, which is made only once."""
    return submission.cached(GameDriver, partial(GameDriver, submission))


def search(plan: LaunchPlan, goal: Goal, known: ExtraAnswers | None = None) -> list[HandRun]:
    """Probe until a run reaches the goal, and return all the runs. That one is the last.

    A question that offers no choices gets only its `known` answer, if it has one.
    """

    def probe(answers: ExtraAnswers) -> HandRun:
        run = HandRun(replace(plan, extra_answers={**plan.extra_answers, **answers}), TWO_WORDS)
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


def _asks_until_the_dot(run: HandRun) -> bool:
    """Did it only repeat one question, and end at the "."? The lesson's first stage does that."""
    has_one_prompt = len(set(map(prompt_key, run.questions))) == 1
    return has_one_prompt and run.turns[-1][0] == "." and run.ended and not run.failure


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


def assumptions_in(run: HandRun) -> list[str]:
    """What we did to start it, besides the handout's n for a new hand and its time limit."""
    assumed = run.assumptions(
        key
        for key, answer in run.extra_answers.items()
        if not (answer == "n" and MENU.search(key))
        and not (answer == THE_LIMIT and (LIMIT.search(key) or "time" in key))
    )
    return ["called play_hand by itself", *assumed] if run.plan.entry else assumed


def why_no_hand(runs: list[HandRun]) -> PartFailed:
    """A fault, if one of these runs shows one that our answers can't have caused, or undecided."""
    for run in runs:
        answers_fit = not run.typed_word_count and not isinstance(run.error, ValueError)
        if run.runaway or run.crashed_by_itself():
            return run.crash()
        if run.failure and answers_fit and not assumptions_in(run):
            return run.crash()
    if not (runs[0].ended or runs[0].typed or runs[0].printed[0].strip()):
        return runs[0].fault("It waits for an answer, but shows no prompt.", certain=False)
    if runs[0].ended and not runs[0].typed:
        text = "When it is run, it asks nothing, and we see no hand. It should start a game."
        return runs[0].fault(text, certain=False)
    run = max(runs, key=lambda run: (not run.answer_refused, len(run.typed)))
    return run.unreadable(f"We couldn't get it to play a hand.\n{run.failure}".strip())
