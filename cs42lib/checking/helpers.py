"""When a function fails, say which of the other exercises that it calls are right or wrong."""

from collections.abc import Sequence
from dataclasses import replace
from traceback import walk_tb

from cs42lib.checking.dependencies import code_used
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import Report
from cs42lib.checking.source_facts import source_facts
from cs42lib.common.errors import listed
from cs42lib.running.functions import Function, globals_of, same_name, swapped

MAX_FACTS = 2


def check_with_helpers(
    exercise: Exercise, function: Function, name: str, others: Sequence[Exercise]
) -> Report:
    """Check the function. If it fails, try it again with our helpers for any that are wrong."""
    report = exercise.check(function, name)
    if not report.finding or report.timed_out or not report.attempted:
        return report
    ours, reports = _check_helpers(function, [each for each in others if each is not exercise])
    if not ours:
        crashed_in = _functions_running_at(report.finding.error)
        right = [each.name for each in reports if each.passed and each.name in crashed_in]
        advice = [f"{helper} passes its own check. Look at what it is given." for helper in right]
        advice += _source_facts(function, others)
        return replace(report, advice="\n".join([report.advice, *advice]).strip())
    with swapped(globals_of(function), **ours):
        passes_with_ours = exercise.check(function, name).passed
    blame = _blame(name, list(ours), reports, passes_with_ours)
    return replace(report, advice=f"{report.finding.text}\n{blame}".strip())


def _check_helpers(
    function: Function, exercises: Sequence[Exercise]
) -> tuple[dict[str, Function], list[Report]]:
    """Our function for each helper that fails its own check, and the report on every helper."""
    names, ours, reports = globals_of(function), dict[str, Function](), []
    for helper in helpers_of(function):
        for exercise in exercises:
            if same_name(helper, exercise.name):
                with swapped(names, **ours):  # so that it isn't blamed for its own helpers
                    report = exercise.check(names[helper], helper)
                reports.append(report)
                if not (report.passed or report.timed_out):
                    ours[helper] = exercise.model
    return ours, reports


def _blame(name: str, wrong: list[str], reports: list[Report], passes_with_ours: bool) -> str:
    """The advice for a function whose helpers are wrong."""
    stubs = [report.name for report in reports if not report.attempted]
    advice = [f"It uses {stub}, which is not written yet." for stub in stubs]
    if passes_with_ours:
        advice.append(f"The fault is in {listed(wrong)}: with ours in its place, {name} passes.")
    else:
        advice.append(f"It uses {listed(wrong)}, which must pass first.")
        advice.append(f"{name} also fails with ours.")
    checks = ", then ".join(f"check({helper})" for helper in wrong)
    return " ".join([*advice, f"Run {checks}."])


def _functions_running_at(error: BaseException | None) -> list[str]:
    return [frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__)] if error else []


def _source_facts(function: Function, exercises: Sequence[Exercise]) -> list[str]:
    """The first facts about the function, and about those of its helpers that have no check."""
    models = {each.name: each.model for each in exercises}
    answering = [name for name in models if models[name].__annotations__.get("return")]
    names = globals_of(function)
    helpers = [names[name] for name in helpers_of(function) if name not in models]
    own = [each for each in [function, *helpers] if globals_of(each) is names]
    return [fact for each in own for fact in source_facts(each, answering)][:MAX_FACTS]


def helpers_of(function: Function) -> list[str]:
    """The names of the notebook's functions that this one uses. The deepest come first."""
    names = globals_of(function)
    used = [name for code, home in code_used(function) if home is names for name in code.co_names]
    return [n for n in dict.fromkeys(used) if callable(names.get(n)) and names[n] is not function]
