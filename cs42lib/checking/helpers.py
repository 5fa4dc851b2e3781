"""When a function fails, say which of the other exercises that it calls are right or wrong."""

from collections.abc import Sequence
from dataclasses import replace

from cs42lib.checking.dependencies import code_used
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding
from cs42lib.checking.leads import find_lead
from cs42lib.checking.report import Report
from cs42lib.checking.source_facts import source_facts
from cs42lib.common.errors import listed
from cs42lib.running.crashes import call_of_helper, explain
from cs42lib.running.functions import Function, globals_of, same_name, swapped
from cs42lib.running.guard import Ending

MAX_FACTS = 2


def check_with_helpers(
    exercise: Exercise, function: Function, name: str, others: Sequence[Exercise]
) -> Report:
    """Check the function. If it fails, say whether the fault is in a helper, or where else."""
    report = exercise.check(function, name)
    if not report.finding or report.timed_out or not report.attempted:
        return report
    ours, reports = _check_helpers(function, [each for each in others if each is not exercise])
    if not ours:
        own = _own_functions(function, others)
        lead = find_lead(exercise, own, report.finding)
        right = [each.name for each in reports if each.passed]
        advice = [_without_blame(report.finding, right)]
        if not (lead or exercise.in_stages):
            advice += _source_facts(own, others)
        return replace(report, lead=lead, advice="\n".join(advice).strip())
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


def _without_blame(fault: Finding, right: list[str]) -> str:
    """The advice. If the failure was inside a right helper, it shows the line that called that."""
    if not (run := fault.run):
        return fault.advice
    if fault.error:
        return fault.advice.replace(fault.crash, explain(fault.error, run.globals_at_error, right))
    if run.stuck_in not in right or not (where := call_of_helper(run.stopped_at, right)):
        return fault.advice
    if run.ending is Ending.TOO_MUCH_OUTPUT:
        where += ["The last thing was printed here:", *run.stopped_at[-1].describe()[:2]]
    return "\n".join(filter(None, [run.limit_passed, *where]))


def _source_facts(functions: list[Function], exercises: Sequence[Exercise]) -> list[str]:
    answering = [each.name for each in exercises if each.model.__annotations__.get("return")]
    return [fact for each in functions for fact in source_facts(each, answering)][:MAX_FACTS]


def _own_functions(function: Function, exercises: Sequence[Exercise]) -> list[Function]:
    """The function, and then those of its helpers that have no check of their own."""
    names = globals_of(function)
    unchecked = [
        names[name]
        for name in helpers_of(function)
        if not any(same_name(name, exercise.name) for exercise in exercises)
    ]
    return [function, *(each for each in unchecked if globals_of(each) is names)]


def helpers_of(function: Function) -> list[str]:
    """The names of the notebook's functions that this one uses. The deepest come first."""
    names = globals_of(function)
    used = [name for code, home in code_used(function) if home is names for name in code.co_names]
    return [n for n in dict.fromkeys(used) if callable(names.get(n)) and names[n] is not function]
