"""What the simulator is asked: in the lesson's stages of play_hand, and in the homework's parts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.exercise import EditTest, Exercise
from cs42lib.checking.findings import Finding, Kind
from cs42lib.checking.report import Report
from cs42lib.course.wordgame import assertions as must
from cs42lib.course.wordgame.hand_run import CAM, HIM, WORDS, HandRun, HandScript, LaunchPlan
from cs42lib.course.wordgame.simulator import (
    AMPLE,
    ONE_WORD,
    SLOWER_WORD,
    TWO_WORDS,
    Assertion,
    Simulator,
    call_play_hand,
    points_dict,
)
from cs42lib.rubric.function_parts import takes
from cs42lib.rubric.parts import Part, PartFailed, any_of, findings_of, passes
from cs42lib.rubric.policy import lesson_report, passes_part
from cs42lib.rubric.submission import NotebookSubmission, Submission
from cs42lib.rubric.whole_program import comes_closer
from cs42lib.running.functions import Function, is_stub
from cs42lib.running.values import short_repr
from cs42lib.wordgame.answers import get_frequency_dict, get_word_rearrangements

INVALID = ("zzz", 2.5)
A_DAY_LATE = HandScript(AMPLE, (("him", 86_400), CAM))

# The lesson's stages. In the first two a valid word takes one second, so dividing changes nothing.

LOOP: list[Assertion] = [must.go_on, must.end_the_hand]
SCORING = [must.show_points_and_total, must.fill_in_sentences, *LOOP, must.show_final_total]
QUICK_WORDS = HandScript(AMPLE, (("him", 1), ("cam", 1)))
AT_THE_LIMIT = HandScript(9.75, (("him", 6.5), CAM))


@dataclass(frozen=True)
class Stage:
    """A stage of the lesson. Every turn of every script must pass its assertions."""

    number: int
    task: str
    assertions: list[Assertion]
    scripts: list[HandScript]


STAGES = [
    Stage(1, 'show the hand and get a word, until the word is "."', LOOP, [QUICK_WORDS]),
    Stage(
        2,
        "score each valid word, and take its tiles away",
        [must.say_it_is_invalid, *SCORING, must.repeat_the_total],
        [
            QUICK_WORDS,
            HandScript(AMPLE, (("him", 1), ("mca", 0), ("quiz", 0), ("him", 0), ("cam", 1))),
            replace(QUICK_WORDS, hand="himcam"),
        ],
    ),
    Stage(
        3,
        "time each answer, and divide the points by its seconds",
        [must.show_seconds, *SCORING],
        [
            HandScript(AMPLE, (HIM, ("cam", 1.25), INVALID)),
            HandScript(AMPLE, (HIM, ("cam", 1.25), INVALID), pause=1),
            HandScript(AMPLE, (HIM, ("cam", 0))),
        ],
    ),
    Stage(
        4,
        "show the time left, and end the hand after the limit",
        [must.show_seconds, must.show_time_left, *SCORING],
        [
            HandScript(12, (HIM, INVALID, ("cam", 0))),
            HandScript(12, (HIM, INVALID, ("cam", 0)), pause=1),
            HandScript(10, (HIM, CAM)),
            HandScript(9.5, (HIM, CAM)),
            HandScript(7, (HIM, ("zzz", 3.25))),
            AT_THE_LIMIT,
        ],
    ),
]


class PlayHandExercise(Exercise):
    """Its report says how many stages pass, and what the next one lacks."""

    in_stages = True

    def check(self, function: Function, name: str) -> Report:
        if is_stub(function):
            return super().check(function, name)
        parts = [_part(stage, function) for stage in STAGES]
        report, passed = lesson_report(NotebookSubmission(function), name, parts, "stages")
        if passed and report.finding and report.finding.kind is Kind.WRONG:
            return replace(report, verdict=f"right up to stage {passed} of {len(STAGES)}")
        return report

    def tests_for_edits(self, function: Function, fault: Finding) -> list[EditTest]:
        """The stages up to the first that fails, as the later ones may not be written yet."""
        tests: list[EditTest] = []
        for stage in STAGES:
            new = [partial(_passes, replace(stage, scripts=[script])) for script in stage.scripts]
            tests += new
            if not all(each(function) for each in new):
                break
        if isinstance(fault.run, HandRun) and fault.run.typed_word_count:
            return comes_closer(partial(_replay, fault.run.script), self.model, function) + tests
        return tests


def _replay(script: HandScript, function: Function) -> HandRun:
    return HandRun(_plan(function, NotebookSubmission(function)), script)


def _plan(function: Function, notebook: Submission, by_computer: bool = False) -> LaunchPlan:
    return LaunchPlan(notebook, entry=lambda run, _: call_play_hand(function, run, by_computer))


def _part(stage: Stage, function: Function) -> Part:
    return Part(f"Stage {stage.number}: {stage.task}", 0, partial(_stage_findings, function, stage))


def _passes(stage: Stage, function: Function) -> bool:
    return passes_part(_part(stage, function), function)


def _stage_findings(function: Function, stage: Stage, notebook: Submission) -> list[Finding]:
    simulator = Simulator(_plan(function, notebook))
    findings = findings_of(_check_stage, simulator, stage)
    if stage.number == 2 and (findings or simulator.lesson_faults):
        # A clock that starts too early spoils the points, but it is a fault of the next stage.
        scripts = [replace(script, only_first_word_takes_time=True) for script in stage.scripts]
        again = Simulator(simulator.plan)
        if not (
            findings_of(_check_stage, again, replace(stage, scripts=scripts)) or again.lesson_faults
        ):
            return []
    if stage.number == 1 and takes(function, 4):
        plan = _plan(function, notebook, by_computer=True)
        findings += findings_of(_check_computer, HandRun(plan, QUICK_WORDS))
    return simulator.lesson_faults + findings


def _check_stage(simulator: Simulator, stage: Stage) -> None:
    for script in stage.scripts:
        run = simulator.run(script)
        _check_screen(run)
        if not run.typed_word_count:
            raise run.fault("Given no rearrange_dict, it should ask a person for a word.")
        # Skip the exact limit for a function that adds a little to each time, and so is past it.
        a_little_more = replace(script, limit=script.limit + 1e-12)
        if script is AT_THE_LIMIT and len(simulator.run(a_little_more).turns) == 2:
            continue
        simulator.expect(script, *stage.assertions)
        if not run.ended:
            raise run.fault_after_turn(len(run.turns) - 1, "end the hand")
        if "z" in script.hand:
            with_q = simulator.run(replace(script, hand=script.hand.replace("z", "q")))
            _check_display(run, with_q, takes_tiles=stage.number > 1)
        if run.hand != get_frequency_dict(script.hand):
            raise run.fault(f"It changed the hand that it was given, to {run.hand}.")


def _check_screen(run: HandRun) -> None:
    if run.failure:
        raise run.crash()
    if flaw := screen_flaw(run):
        raise run.fault(flaw)


def _check_display(run: HandRun, with_q: HandRun, takes_tiles: bool) -> None:
    """The lines that show the hand are those that change when its z is a q."""
    pairs = list(zip(run.outputs, with_q.outputs, strict=False))[: len(run.turns)]
    shown = [set(text.splitlines()) - set(other.splitlines()) for text, other in pairs]
    if not all(shown):
        raise run.fault("It should show the hand before each word.", turn=shown.index(set()))
    if takes_tiles and shown[0] == shown[1]:
        raise run.fault_after_turn(0, "show the hand without that word's letters")


def _check_computer(run: HandRun) -> None:
    """The computer chooses the words, and is given the hand and its own dict."""
    _check_screen(run)
    if not run.player:
        raise run.fault("Given a rearrange_dict, it should let the computer choose.", turn=0)
    is_slower_player = run.player == "pick_best_word"
    table = points_dict(run) if is_slower_player else get_word_rearrangements(WORDS)
    given, wanted = run.player_arguments, [get_frequency_dict(run.script.hand), table]
    if len(given) == 2 and any(each not in given for each in wanted):
        got, needed = (", ".join(map(short_repr, args)) for args in (given, wanted))
        raise run.fault(f"{run.player} was given ({got}), where it needs ({needed}).", turn=0)


# The homework's parts. Each avoids the assertions of the others, so that a slip is charged once.


def time_taken(simulator: Simulator) -> None:
    """It says how long each answer took."""
    simulator.expect(TWO_WORDS, must.show_seconds)
    simulator.expect(SLOWER_WORD, must.show_seconds)


def timed_points(simulator: Simulator) -> None:
    """It shows each word's points divided by its time, and their total, to two places."""
    simulator.expect(TWO_WORDS, must.show_points_and_total, must.show_final_total)
    # A computer never gives a word whose letters are gone.
    if simulator.run(TWO_WORDS).typed_word_count:
        simulator.expect(HandScript(AMPLE, (HIM, ("him", 2.5))), must.refuse_the_word)


def no_time_at_all(simulator: Simulator) -> None:
    """An answer that takes no time doesn't stop the hand."""
    simulator.expect(HandScript(AMPLE, (("him", 0),)), must.go_on)


def time_left(simulator: Simulator) -> None:
    """It shows the time that remains after each answer."""
    simulator.expect(HandScript(12, (HIM, CAM)), must.show_time_left)
    simulator.expect(TWO_WORDS, must.show_time_left)


def late_word(simulator: Simulator) -> None:
    """A word after the limit ends the hand, and isn't counted."""
    script = HandScript(9, (HIM, CAM))
    simulator.expect(script, must.refuse_the_word, must.end_the_hand, must.keep_points_in_time)


def invalid_word(simulator: Simulator) -> None:
    """An invalid word uses up time, and earns nothing."""
    if not simulator.run(TWO_WORDS).typed_word_count:
        return
    _left_or_limit(simulator, HandScript(8, (INVALID, HIM)))
    for word in ("mca", "quiz"):  # the first is no word, and the hand can't make the second
        script = HandScript(AMPLE, (HIM, (word, 2.5)))
        simulator.run_or_fail(script)
        if passes(simulator.expect, ONE_WORD, must.show_final_total):
            for fault in findings_of(simulator.expect, script, must.show_final_total):
                raise PartFailed(replace(fault, credit=0))


def only_the_players_time(simulator: Simulator) -> None:
    """The time that the program spends on checking a word isn't counted."""
    _left_or_limit(simulator, HandScript(10, (HIM, CAM), pause=1))


def _left_or_limit(simulator: Simulator, script: HandScript) -> None:
    """Its count of the time is right if it shows the right time left, or ends at the limit."""

    def ends_in_time() -> None:
        simulator.expect(A_DAY_LATE, must.end_the_hand)
        simulator.expect(script, *LOOP)

    any_of(
        [partial(simulator.expect, replace(script, limit=30), must.show_time_left), ends_in_time]
    )


PROBLEM_2 = (time_left, late_word, invalid_word, only_the_players_time)


def check_timed_hand(check: Callable[[Simulator], None], simulator: Simulator) -> None:
    """Run a part's check, unless the hand isn't timed, or has no limit that we can set."""
    run = simulator.run_or_fail(TWO_WORDS)
    if not run.clock.readings:
        text = "It doesn't time the answers. Read time.time() before each and after it."
        raise PartFailed(Finding(Kind.NOT_ATTEMPTED, text))
    if run.outputs != simulator.run(replace(TWO_WORDS, limit=8)).outputs:  # it takes our limit
        check(simulator)
    elif len(simulator.run(A_DAY_LATE).turns) == 1:  # it has a limit of its own
        if check in PROBLEM_2 or not passes(check, simulator):
            text = "It acts the same whatever limit we type, or have get_time_limit return."
            raise run.fault(f"{text} The hand should be played under that limit.", certain=False)
    elif check in PROBLEM_2:
        text = "It has no time limit. Take each answer's time from a limit, and stop below 0."
        raise PartFailed(Finding(Kind.NOT_ATTEMPTED, text))
    else:
        check(simulator)
