"""Find the way into a student's word game: past its menus, and to its time limit."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from cs42lib.exercises.part_result import PartFailed
from cs42lib.exercises.program_run import ExtraAnswers, ProgramRun, choices_in, explore, prompt_key
from cs42lib.exercises.submission import Submission
from cs42lib.exercises.wordgame.table import DECIMALS, THE_LIMIT, Deal, Table, Way
from cs42lib.exercises.wordgame.timed_hand import CAM, HIM, Dealer
from cs42lib.running.functions import Names

PROBE = Deal(60, (HIM, CAM))
MENU = re.compile(r"\bdeal\b|\bnew\b|replay")
LIMIT = re.compile(r"limit|seconds|how (long|much time)")


class Seating:
    """The way to play its hands. `lost` is why there is none, if there is none."""

    def __init__(self, submission: Submission) -> None:
        self.submission, self.guesses = submission, list[str]()
        self.lost: PartFailed | None = None
        self.tried = self.search(Way(submission), takes_words)
        self.globals = dict(submission.latest_globals)  # as the game has set them
        self.whole_game = self.tried[-1].succeeded
        found = self.tried
        if not self.whole_game and submission.spellings("play_hand") and not submission.in_lesson:
            found = self.search(Way(submission, alone=self._alone), takes_words)
            self.guesses += ["called play_hand by itself"] * found[-1].succeeded
        table = found[-1]
        self.dealer = Dealer(table.way)
        self.dealer.tables[PROBE] = table
        if table.succeeded:
            self.guesses += guesses_at(table)
        else:
            self.lost = why_lost(found)

    def search(
        self, way: Way, goal: Callable[[Table], bool], known: ExtraAnswers | None = None
    ) -> list[Table]:
        """The hands that it took to find one that reaches the goal, which is then the last.

        A question that offers no choices gets just its `known` answer, if it has one.
        """
        tables = []

        def probe(extra_answers: ExtraAnswers) -> Table:
            tables.append(
                table := Table(
                    replace(way, extra_answers={**way.extra_answers, **extra_answers}), PROBE
                )
            )
            table.succeeded = goal(table)
            return table

        explore(probe, partial(options, known or {}))
        return tables

    @cached_property
    def takes_the_limit(self) -> bool:
        """Does the limit that we give make any difference to it?"""
        short, long = (self.dealer.table(Deal(limit, (HIM, CAM))) for limit in (8, 60))
        return short.outputs != long.outputs

    @cached_property
    def by_computer(self) -> list[Table]:
        """The hands that it took to find one that the computer plays, which is then the last."""

        def goal(table: Table) -> bool:
            return bool(table.player) and not table.typed_words

        if self.whole_game and goal(self.tried[-1]):
            return self.tried
        return self.search(Way(self.dealer.way.submission), goal, self.dealer.way.extra_answers)

    @cached_property
    def computer(self) -> Dealer | None:
        """If its first hand is a person's: the computer's hands, if it has any."""
        if not self.whole_game or self.by_computer is self.tried:
            return None
        return Dealer(self.by_computer[-1].way) if self.by_computer[-1].succeeded else None

    def _alone(self, table: Table, names: Names) -> None:
        for name, value in self.globals.items():
            names.setdefault(name, value)
        table.call(names[self.submission.spellings("play_hand")[-1]])


def seating(submission: Submission) -> Seating:
    """The submission's seating, which is worked out once."""
    return submission.cached(Seating, partial(Seating, submission))


def unnoticed(table: Table) -> list[int]:
    """The turns whose words it showed no sign of taking as words."""
    return [
        turn
        for turn, (word, seconds) in enumerate(table.turns)
        if word != "." and word not in table.noticed
        if not table.shows(turn, seconds, places=DECIMALS)
    ]


def takes_words(table: Table) -> bool:
    """Did the first word count as one, and any other that it asked for differently?"""
    odd = [
        t
        for t in unnoticed(table)
        if not t or prompt_key(table.questions[t]) != prompt_key(table.questions[0])
    ]
    return bool(table.turns) and not odd


def options(known: ExtraAnswers, table: ProgramRun) -> Iterator[tuple[str, str]]:
    """Answers for the first question that wasn't for a word, the handout's first."""
    assert isinstance(table, Table)
    questions = [table.questions[turn] for turn in unnoticed(table)]
    questions += [table.printed[-1]] * (not table.turns and not table.ended)
    for question in questions[:1]:
        asked = prompt_key(question)
        likely = ["n"] * bool(MENU.search(asked)) + [THE_LIMIT] * bool(LIMIT.search(asked))
        answers = [*likely, *choices_in(question), THE_LIMIT, "n", "c", "y", "1", ""]
        settled = asked in known and len(choices_in(question)) < 2 and "comput" not in asked
        for answer in [known[asked]] if settled else answers:
            yield question, answer


def guesses_at(table: Table) -> list[str]:
    """The answers that it took, beyond the handout's: n for a new hand, and the time limit."""
    return table.guesses(
        asked
        for asked, answer in table.extra_answers.items()
        if not (answer == "n" and MENU.search(asked))
        and not (answer == THE_LIMIT and (LIMIT.search(asked) or "time" in asked))
    )


def why_lost(tables: list[Table]) -> PartFailed:
    """A plain fault, if one of these hands shows one. Otherwise a person must look."""
    for table in tables:
        plain = table.failure and not guesses_at(table) and (table.player or not table.turns)
        if table.crashed_by_itself() or (plain and not isinstance(table.error, ValueError)):
            return table.crash()
    if tables[0].ended and not tables[0].typed:
        return tables[0].fault("When it is run, no hand gets played.", "plays no hand")
    table = max(tables, key=lambda table: (not table.answer_refused, len(table.typed)))
    return table.undecided(f"We couldn't get it to play a hand.\n{table.failure}".strip())
