"""The checks of Problems 1 and 2: points divided by time, and the time limit.

They read numbers, and never words. A missing number is a certain fault only if the program can't
be showing it in a form that we don't read. Otherwise the part is undecided.
"""

from functools import cache, cached_property

from cs42lib.checking.report import NOT_ATTEMPTED
from cs42lib.course.wordgame.hand_run import CAM, HIM, HandRun, HandScript, LaunchPlan, Turn
from cs42lib.course.wordgame.printed_numbers import numbers_in, shows, shows_points
from cs42lib.rubric.part_result import PartFailed, PartResult
from cs42lib.rubric.submission import Submission

AMPLE = 60  # a limit that no script reaches
ODD_LIMIT = 37  # a limit that a program is unlikely to have chosen for itself
LONGEST_SCRIPT = 13  # seconds
DAY = 86_400
SLOWER_HIM = ("him", 9.47)


class HandRunner:
    """Plays hands of one program by one plan. It remembers each, so none is played twice."""

    def __init__(self, plan: LaunchPlan) -> None:
        self.plan = plan
        self.run = cache(lambda script: HandRun(plan, script))

    def play(self, limit: float, *turns: Turn, pause: float = 0) -> HandRun:
        """Play a hand, with its times scaled to `own_limit`. Raise PartFailed at a crash in it.

        A crash after the full stop fails only the checks that read what is printed there.
        """
        script = HandScript(limit, turns, pause)
        if own := self.own_limit:
            scale = min(1, own / LONGEST_SCRIPT) if limit == AMPLE else own / limit
            scaled = tuple((word, round(seconds * scale, 4)) for word, seconds in turns)
            script = HandScript(ODD_LIMIT, scaled, pause * scale)
        run = self.run(script)
        if run.runaway or (run.failure and len(run.turns) <= len(turns)):
            raise run.crash()
        return run

    def ends_after(self, seconds: float) -> bool:
        """Given ODD_LIMIT, does a first word that takes so long end the hand?"""
        return len(self.run(HandScript(ODD_LIMIT, (("him", seconds), CAM))).turns) == 1

    @cached_property
    def own_limit(self) -> float:
        """How long a hand lasts, if it does end but not at the limit that we give. Otherwise 0."""
        if self.ends_after(ODD_LIMIT + 0.1) and not self.ends_after(ODD_LIMIT - 0.1):
            return 0
        in_time, late = 0.01, float(DAY)
        if self.plan.submission.in_lesson or self.ends_after(in_time) or not self.ends_after(late):
            return 0
        while late / in_time > 1.001:
            middle = (in_time * late) ** 0.5
            in_time, late = (in_time, middle) if self.ends_after(middle) else (middle, late)
        return float(f"{late:.2g}")

    @property
    def ignores_the_limit(self) -> bool:
        """Does it print the same under any limit that we give?"""
        short, long = (self.run(HandScript(limit, (HIM, CAM))) for limit in (8, AMPLE))
        return short.outputs == long.outputs


def other_numbers(run: HandRun, turn: int) -> list[float]:
    """The numbers after that turn that aren't the time taken, used, left or allowed."""
    seconds = [seconds for _, seconds in run.script.turns[: turn + 1]]
    times = [seconds[-1], sum(seconds), run.script.limit, abs(run.script.limit - sum(seconds))]
    numbers = [number for number, _ in numbers_in(run.after(turn))]
    return [n for n in numbers if all(abs(abs(n) - time) > 0.011 for time in times)]


def time_taken(runner: HandRunner) -> None:
    """It says how long each answer took."""
    run, slower = runner.play(AMPLE, HIM, CAM), runner.play(AMPLE, SLOWER_HIM)
    for turn, (_, seconds) in enumerate(run.script.turns):
        # A whole number counts only if it changes with the seconds.
        places = 0 if shows(slower.after(0), [slower.script.turns[0][1]], 0) else 1
        if not shows(run.after(turn), [seconds], places):
            changing = set(other_numbers(run, 0)) - set(other_numbers(slower, 0))
            unread = [number for number in changing if not shows(str(number), run.earnings(0))]
            wanted = f"say that it took {seconds:.2f} seconds"
            certain = turn > 0 or not unread or shows(run.after(turn), [-seconds])
            raise run.wrong(turn, wanted, "took", certain=certain)


def timed_points(runner: HandRunner) -> None:
    """It shows each word's points divided by its time, and their total, to two places."""
    run, slower = runner.play(AMPLE, HIM, CAM), runner.play(AMPLE, SLOWER_HIM)
    if not shows_points(run.after(0), run.earnings(0)):
        wanted = f"show the points divided by the time, to two places: {run.earnings(0)[0]:.2f}"
        divides = all(shows(run.after(turn), run.earnings(turn)[:1], 0) for turn in (0, 1))
        pairs = zip(other_numbers(run, 0), other_numbers(slower, 0), strict=False)
        own_formula = not divides and any(quick > slow for quick, slow in pairs)
        raise run.wrong(0, wanted, "earn|point", 0.5 if divides else 0, certain=not own_formula)
    for turn, words, wanted, credit in [
        (1, [1], "show that this word earns", 0.5),
        (1, [0, 1], "show a total of", 0.5),
        (2, [0, 1], "end with a total of", 0.8),
    ]:
        if not shows_points(run.after(turn), points := run.earnings(*words)):
            raise run.wrong(turn, f"{wanted} {points[0]:.2f}, to two places", "earn|total", credit)
    if run.typed_words:  # a computer player never gives a word whose letters are gone
        run = runner.play(AMPLE, HIM, ("him", 2.5))
        if shows(run.after(1), run.earnings(0, 1)[:1]):
            raise run.wrong(1, "refuse the word, as its letters are used up", "total", 0.5)


def no_time_at_all(runner: HandRunner) -> None:
    """An answer that takes no time doesn't stop the hand."""
    run = runner.play(AMPLE, ("him", 0), CAM)
    if len(run.turns) < 2:
        raise run.wrong(0, "ask for another word", certain=False)


def time_left(runner: HandRunner) -> None:
    """It shows the time that remains after each answer."""
    if runner.own_limit:
        note = (
            f"We tried to give it a limit of {ODD_LIMIT} s, but it lasted {runner.own_limit:g} s."
        )
        note += " The limit should come from a prompt, or from get_time_limit."
        raise runner.play(8, HIM, CAM).undecided(note)
    short, long = runner.play(12, HIM, CAM), runner.play(AMPLE, HIM, CAM)
    is_missing = short.after(0) == long.after(0)
    for turn, used in enumerate([6.47, 9.72]):
        for run in (short, long):
            if not shows_time_left(runner, run, turn):
                wanted = f"show that {run.script.limit - used:.2f} seconds remain"
                raise run.wrong(turn, wanted, "remain|left", certain=turn > 0 or is_missing)


def shows_time_left(runner: HandRunner, run: HandRun, turn: int, min_places: int = 0) -> bool:
    """Does the right time left follow that turn? We can't tell if the limit is its own."""
    left = run.script.limit - sum(seconds for _, seconds in run.script.turns[: turn + 1])
    allowed = [left, left - 0.01 * (turn + 1)]  # it may add that much, so as not to divide by zero
    return not runner.own_limit and shows(run.after(turn), allowed, min_places)


def late_word(runner: HandRunner) -> None:
    """A word after the limit ends the hand, and isn't counted."""
    run = runner.play(9, HIM, CAM)
    in_time, places = run.earnings(0), 1
    if not shows(run.after(0), in_time):  # it has its own formula, so see what 'him' alone earns
        alone = [number for number in other_numbers(runner.play(AMPLE, HIM), 1) if number]
        in_time, places = alone[:1] or in_time, 0
    shows_total = shows(run.after(1), in_time, places)
    if shows(run.after(1), run.earnings(0, 1)[:1]):  # it may take the points off again
        raise run.wrong(1, "not count the late word", "total", certain=not shows_total)
    if len(run.turns) > 2:
        raise run.wrong(1, "end the hand, and not ask for another word", credit=0.5)
    if not shows_total:
        wanted = f"end with the {in_time[0]:.2f} points that were earned in time"
        raise run.wrong(1, wanted, "total|score", 0.75, certain=not other_numbers(run, 1))


def invalid_word(runner: HandRunner) -> None:
    """An invalid word uses up time, and earns nothing."""
    turns = ("zzz", 2.5), HIM
    run = runner.play(12, *turns)
    if not shows_time_left(runner, run, 1, 1) and len(runner.play(8, *turns).turns) != 2:
        raise run.wrong(1, "count the invalid word's time too, leaving 3.03 seconds", "remain|left")
    plain = runner.play(AMPLE, HIM)
    for word, why in [("mca", "is no word"), ("quiz", "the hand can't make")]:
        run, total = runner.play(AMPLE, HIM, (word, 2.5)), plain.earnings(0)
        if shows(plain.after(1), total) and not shows(run.after(2), total):
            wanted = f"refuse {word!r}, which {why}, and end with a total of {total[0]:.2f}"
            raise run.wrong(2, wanted, "total")


def only_the_players_time(runner: HandRunner) -> None:
    """The time that the program spends on checking a word isn't counted."""
    run = runner.play(12, HIM, CAM, pause=1)
    still_in_time = len(runner.play(10, HIM, CAM, pause=1).turns) > 2
    if not (shows_time_left(runner, run, 1, 1) or (still_in_time and runner.ends_after(DAY))):
        wanted = "leave 2.28 seconds, however long it takes to check a word"
        raise run.wrong(1, wanted, "remain|left")


PROBLEM_2 = (time_left, late_word, invalid_word, only_the_players_time)


def require_attempt(runner: HandRunner, needs_limit: bool) -> None:
    """Raise PartFailed if the hand isn't timed at all, or has no limit that we can work with."""
    run = runner.play(AMPLE, HIM, CAM)
    if not run.clock.readings:
        note = "It doesn't time the answers. Read time.time() before each and after it."
    elif not runner.ignores_the_limit:
        return
    elif runner.ends_after(0.01) or run.submission.in_lesson:
        note = "It acts the same whatever limit we type, or have get_time_limit return."
        raise run.wording_fault(f"{note} The hand should be played under that limit.")
    elif needs_limit and not runner.ends_after(DAY):
        note = "It has no time limit. Take each answer's time from a limit, and stop below 0."
    else:
        return
    raise not_attempted(run.submission, note)


def not_attempted(submission: Submission, note: str) -> PartFailed:
    """Homework loses these points whatever else failed. In a lesson it is an ordinary fault."""
    return PartFailed(PartResult(0, note, "" if submission.in_lesson else NOT_ATTEMPTED))
