"""The trials of the word game's timed points and chess clock, and the exercise of `play_hand`."""

import inspect
import re
from collections import Counter
from dataclasses import replace
from functools import partial

from cs42lib.exercises.exercise import Exercise
from cs42lib.exercises.part_result import PartFailed, PartResult
from cs42lib.exercises.report import NOT_ATTEMPTED, Report
from cs42lib.exercises.rubric import Part
from cs42lib.exercises.submission import NotebookSubmission
from cs42lib.exercises.whole_program import check_parts
from cs42lib.exercises.wordgame.table import (
    DECIMALS,
    PLAYERS,
    WORDS,
    Deal,
    Table,
    Way,
    kind_of,
    tables_of,
)
from cs42lib.running.functions import Function, Names, is_stub
from cs42lib.running.values import short_repr
from cs42lib.wordgame.answers import get_frequency_dict

HIM, CAM = ("him", 6.47), ("cam", 3.25)  # as in the handout
TAKES_INVALID = "takes an invalid word"
POINTS = range(1, 3)  # their decimal places. round(x, 2) may leave one


class Dealer:
    """Has a program play hands, each only once."""

    def __init__(self, way: Way, ours: bool = False) -> None:
        self.way, self.ours = way, ours
        self.tables: dict[Deal, Table] = {}

    def table(self, deal: Deal) -> Table:
        """The table after that deal, whatever came of it."""
        if deal not in self.tables:
            self.tables[deal] = Table(self.way, replace(deal, ours=self.ours))
        return self.tables[deal]

    def __call__(
        self, limit: float, *turns: tuple[str, float], pause: int = 0, hand: str = Deal.hand
    ) -> Table:
        """A table at which the hand has been played, without a crash."""
        table = self.table(Deal(limit, turns, pause, hand))
        if table.failure:
            crash = table.crash().result
            if table.submission.in_lesson and table.turns:
                crash = replace(crash, note=f"{story(table, len(table.turns))}:\n{crash.note}")
            raise PartFailed(crash)
        return table


def story(table: Table, turns: int) -> str:
    words = ", then ".join(f"{word!r} in {s} s" for word, s in table.deal.turns[:turns])
    return f"With a limit of {table.deal.limit} s, after {words}"


def wrong(
    table: Table, turn: int, wanted: str, mistake: str, clue: str = "", credit: float = 0
) -> PartFailed:
    """The fault of not doing what is wanted after that turn."""
    printed = repr(" ".join(table.after(turn).split())[:2000])
    seen = f"It printed {printed}" if turn < len(table.turns) else "It had ended the hand by then."
    note = f"{story(table, turn + 1)}, it should {wanted}.\n{seen}"
    lines = [line for line in table.after(turn).splitlines() if re.search(clue, line, re.I)]
    return table.fault(note, mistake, turn + 1, [*lines, ""][0] if clue else "", credit)


def other_numbers(table: Table, turn: int) -> list[str]:
    """The numbers after that turn that are no time: its points, by whatever formula."""
    seconds = [seconds for _, seconds in table.deal.turns[: turn + 1]]
    times = [seconds[-1], sum(seconds), table.deal.limit, abs(table.deal.limit - sum(seconds))]
    numbers = [found[0] for found in table.numbers(turn)]
    return [n for n in numbers if all(abs(abs(float(n)) - time) > 0.011 for time in times)]


def divides(play: Dealer) -> bool:
    """Are its points those that we expect? If not, only one part should fail for that."""
    table = play(60, HIM, CAM)
    return table.shows(0, *table.earnings(0), places=DECIMALS)


def time_taken(play: Dealer) -> None:
    table = play(60, HIM, CAM)
    for turn, (_, seconds) in enumerate(table.deal.turns):
        if not table.shows(turn, seconds, places=DECIMALS):
            # A whole number could be anything, unless it follows the seconds.
            longer = play(160, ("him", 46.47), ("cam", 33.25))
            if not (table.shows(turn, seconds) and longer.shows(turn, longer.deal.turns[turn][1])):
                wanted = f"say that it took {seconds:.2f} seconds"
                raise wrong(table, turn, wanted, "time taken", "took")


def timed_points(play: Dealer) -> None:
    table = play(60, HIM, CAM)
    for turn, turns, words, credit in [
        (0, [0], "show points / time to two places:", 0),
        (1, [1], "show points / time to two places:", 0),
        (1, [0, 1], "show a total of", 0.5),
        (2, [0, 1], "end with a total of", 0.8),
    ]:
        right = table.earnings(*turns)
        if not table.shows(turn, *right, places=POINTS):
            whole = all(table.shows(t, table.earnings(t)[0], places=range(1)) for t in (0, 1))
            long = whole or table.shows(turn, *right, places=range(3, 99))
            mistake = "points not to two places" if long else "total" if credit else "points / time"
            clue = "total" if credit else "earn|point|valid"
            raise wrong(
                table, turn, f"{words} {right[0]:.2f}", mistake, clue, max(credit, long / 2)
            )
    uses_up_letters(play)


def uses_up_letters(play: Dealer) -> None:
    wanted = "have used up the letters of 'him'"
    earns_nothing(play, ("him", 2.5), wanted, "letters not used up", 0.5)


def earns_nothing(
    play: Dealer, turn: tuple[str, float], wanted: str, mistake: str, credit: float = 0
) -> None:
    table = play(60, HIM, turn)
    if table.shows(1, table.earnings(0, 1)[0], places=DECIMALS):
        raise wrong(table, 1, wanted, mistake, "total", credit)


def no_time_at_all(play: Dealer) -> None:
    table = play(60, ("him", 0), CAM)
    points = table.earnings(1)
    if not table.shows(1, *points, places=DECIMALS):
        slower = play(60, ("him", 0), ("cam", 6.47))
        if divides(play) or other_numbers(table, 1) == other_numbers(slower, 1):
            raise wrong(table, 1, f"go on, and give {points[0]:.2f} points", "answer in no time")


def time_left(play: Dealer) -> None:
    for limit in (12, 60):
        table = play(limit, HIM, CAM)
        for turn, left in enumerate([limit - 6.47, limit - 9.72]):
            if not table.shows(turn, left):
                wanted = f"show that {left:.2f} seconds remain"
                raise wrong(table, turn, wanted, "time remaining", "remain|left")


def late_word(play: Dealer) -> None:
    table = play(8, HIM, CAM)
    in_time, both = table.earnings(0), table.earnings(0, 1)
    ending = f"end with the {in_time[0]:.2f} points earned in time"
    if divides(play):
        counted = table.shows(1, both[0], places=DECIMALS)
        if not (table.shows(1, *in_time, places=DECIMALS) or table.shows(1, in_time[0])):
            silent = len(table.turns) == 2 and not other_numbers(table, 1)  # it only shows no total
            raise wrong(table, 1, ending, "late word", "total|score", 0.75 * silent)
    else:  # it scores in a way of its own, so see if it matters which word comes
        words = [
            other_numbers(play(s, HIM, (w, 3.25)), 1)[-1:] for s in (60, 8) for w in ("cam", "zzz")
        ]
        if words[0] == words[1] or len(table.turns) > 2:
            raise wrong(table, 1, ending, "late word", "total|score")
        counted = words[2] != words[3]
    if counted:
        raise wrong(table, 1, "not count the late word", "late word", "total")
    if len(table.turns) > 2:
        note = "It asked for another word after the time had run out."
        raise table.fault(note, "goes on after the limit", 2, credit=0.5)


def invalid_word(play: Dealer) -> None:
    table = play(12, ("zzz", 2.5), HIM)
    if not table.shows(1, 3.03, places=DECIMALS) and not runs_out(play, ("zzz", 2.5), HIM):
        wanted = "charge for the invalid word too, leaving 3.03 seconds"
        raise wrong(table, 1, wanted, "invalid word is free", "remain|left")
    for word, why in [("mca", "which is no word"), ("quiz", "which the hand can't make")]:
        earns_nothing(play, (word, 2.5), f"refuse {word!r}, {why}", TAKES_INVALID)
    table, plain = play(60, HIM, ("zzz", 2.5), CAM), play(60, HIM, CAM)
    total, shows = table.earnings(0, 2), partial(table.shows, 2, places=DECIMALS)
    if plain.shows(1, *total, places=DECIMALS) and shows(*table.earnings(2)) and not shows(*total):
        wanted = f"still have the points for 'him', and show a total of {total[0]:.2f}"
        raise wrong(table, 2, wanted, "invalid word changes the total", "total", 0.5)


def runs_out(play: Dealer, *turns: tuple[str, float], limit: float = 8) -> bool:
    """Does the hand end with the last of these turns, before another word is asked for?"""
    return len(play(limit, *turns).turns) == len(turns)


def only_thinking(play: Dealer) -> None:
    table = play(12, HIM, CAM, pause=1)
    if not table.shows(1, 2.28, places=DECIMALS):
        in_time = len(play(10, HIM, CAM, pause=1).turns) > 2
        if not (in_time and len(play(6, HIM, CAM).turns) == 1):
            wanted = "charge nothing for the computer's own work, leaving 2.28 seconds"
            raise wrong(table, 1, wanted, "charges the computer's time", "remain|left")


def near_the_edges(play: Dealer) -> None:
    """Words just in time and just late, a quick one, a full stop, and the last of the letters."""
    for table in (
        play(10, HIM, CAM),
        play(60, HIM, ("cam", 1.25)),
        play(60, HIM, CAM, hand="himcam"),
    ):
        total = table.earnings(0, 1)
        if not table.shows(1, *total, places=POINTS):
            raise wrong(table, 1, f"show a total of {total[0]:.2f}", "total", "total")
    if len(table.turns) > 2:
        raise table.fault("It asked for another word when no letters were left.", "goes on", 2)
    for late in (CAM, ("zzz", 3.25)):
        if not runs_out(play, HIM, late, limit=9.5):
            raise wrong(play(9.5, HIM, late), 1, "end the hand", "late word")
    # One that adds a little to each time, so as not to divide by 0, is late at both these limits.
    at, within = (play(limit, ("him", 6.5), CAM) for limit in (9.75, 9.75 + 1e-12))
    if [each.shows(1, *at.earnings(0, 1), places=POINTS) for each in (at, within)] == [False, True]:
        raise wrong(at, 1, "score 'cam', which came at the limit and not after it", "late word")
    if not (table := play(60, HIM, CAM)).ended:
        raise table.fault("It should end the hand at a full stop.", "goes on", 3)
    table = play(60, ("zzz", 2.5), CAM)
    # The time that it took to find 'cam' may or may not include the invalid word's.
    earned = [points * share for points in table.earnings(1) for share in (1, 3.25 / 5.75)]
    if len(table.turns) < 2 or not table.shows(1, *earned):
        raise wrong(table, 1, "go on after the invalid word, and score 'cam'", "invalid word")


def the_hand(play: Dealer) -> None:
    """It is shown before each word, and the caller's is left as it was."""
    table, other = play(60, HIM, CAM), play(60, HIM, CAM, hand="acihmmq")
    for turn, when in enumerate(["the first word", "each word"]):
        ours, theirs = (Counter(each.outputs[turn].lower()) for each in (table, other))
        if ours["z"] <= theirs["z"]:
            raise table.fault(f"It should show the hand before {when}.", "hand not shown", turn)
    if table.hand != get_frequency_dict(Deal.hand):
        note = f"It changed the hand that it was given, to {table.hand}. Does it work on a copy?"
        raise PartFailed(PartResult(0, note, transcript=table.transcript()))


def computer(play: Dealer) -> None:
    """Given a rearrange_dict, if it takes one, it lets the computer choose."""
    function = play.way.submission.function  # type: ignore[attr-defined]
    if "rearranged" not in map(kind_of, inspect.signature(function).parameters):
        return
    if (table := play(60, HIM, CAM)).player and not table.typed_words:
        note = f"Given no rearrange_dict, it should ask for each word, but {table.player} chose."
        raise table.fault(note, "nobody is asked", 0)
    table = Dealer(replace(play.way, alone=partial(_call, function, True)))(60, HIM, CAM)
    if table.turns and not table.player:
        note = "Given a rearrange_dict, it should let the computer choose, and not ask."
        raise table.fault(note, "no computer player", 0)
    kind = "rearranged" if table.player == PLAYERS[1] else "points"
    wanted = [get_frequency_dict(Deal.hand), tables_of(WORDS, table.submission)[kind]]
    if len(table.player_got) == 2 and any(each not in table.player_got for each in wanted):
        got, due = (", ".join(map(short_repr, args)) for args in (table.player_got, wanted))
        note = f"{table.player} was given ({got}), where it needs ({due})."
        raise table.fault(note, "player's arguments", 0)


TRIALS = [
    time_taken,
    timed_points,
    no_time_at_all,
    time_left,
    late_word,
    invalid_word,
    only_thinking,
]


class HandExercise(Exercise):
    """play_hand, which is played and not just called."""

    def check(self, function: Function, name: str, lenient: bool = False) -> Report:
        if is_stub(function):
            return Report(name, NOT_ATTEMPTED)
        notebook = NotebookSubmission(function)
        play = Dealer(Way(notebook, alone=partial(_call, function, False)))
        trials = [*TRIALS, near_the_edges, the_hand, computer]
        parts = [Part("", 0, partial(lambda trial, _: trial(play), each)) for each in trials]
        return check_parts(notebook, name, parts, "trials")


def _call(function: Function, computer: bool, table: Table, _: Names) -> None:
    table.call(function, computer)
