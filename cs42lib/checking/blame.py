"""When a function fails, find out whether the fault is its own or that of one of its helpers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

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
    other_exercises = [each for each in others if each is not exercise]
    replacements, reports = _check_helpers(function, other_exercises)
    if replacements:
        with swapped(globals_of(function), **replacements):
            passes_with_ours = exercise.check(function, name).passed
        blame = _describe_wrong_helpers(name, list(replacements), reports, passes_with_ours)
        return replace(report, advice=f"{report.finding.text}\n{blame}".strip())
    own = _own_functions(function, others)
    lead = find_lead(exercise, own, report.finding)
    passing = [each.name for each in reports if each.passed]
    advice = [_advice_at_calling_line(report.finding, passing)]
    if not (lead or exercise.in_stages):
        advice += _source_facts(own, others)
    return replace(report, lead=lead, advice="\n".join(advice).strip())


def _check_helpers(
    function: Function, exercises: Sequence[Exercise]
) -> tuple[dict[str, Function], list[Report]]:
    """Our function for each helper that fails its own check, and the report on every helper."""
    namespace, replacements, reports = globals_of(function), dict[str, Function](), []
    for helper, exercise in product(helpers_of(function), exercises):
        if same_name(helper, exercise.name):
            with swapped(namespace, **replacements):  # so that it isn't blamed for its own helpers
                report = exercise.check(namespace[helper], helper)
            reports.append(report)
            if not (report.passed or report.timed_out):
                replacements[helper] = exercise.model
    return replacements, reports


def _describe_wrong_helpers(
    name: str, wrong: list[str], reports: list[Report], passes_with_ours: bool
) -> str:
    stubs = [report.name for report in reports if not report.attempted]
    advice = [f"It uses {stub}, which is not written yet." for stub in stubs]
    if passes_with_ours:
        advice.append(f"The fault is in {listed(wrong)}: with ours in its place, {name} passes.")
    else:
        advice.append(f"It uses {listed(wrong)}, which must pass first.")
        advice.append(f"{name} also fails with ours.")
    checks = ", then ".join(f"check({helper})" for helper in wrong)
    return " ".join([*advice, f"Run {checks}."])


def _advice_at_calling_line(fault: Finding, passing: list[str]) -> str:
    """The fault's advice. A failure inside a passing helper is shown at the line that called it."""
    if not (run := fault.run):
        return fault.full_text
    if fault.error:
        crash = explain(fault.error, run.globals_at_error, passing)
        return fault.full_text.replace(fault.crash, crash)
    where = call_of_helper(run.stack_when_stopped, passing)
    if not (where and run.stuck_in in passing):
        return fault.full_text
    if run.ending is Ending.TOO_MUCH_OUTPUT:
        where += ["The last thing was printed here:", *run.stack_when_stopped[-1].quote()]
    return "\n".join(filter(None, [run.limit_passed, *where]))


def _source_facts(functions: list[Function], exercises: Sequence[Exercise]) -> list[str]:
    returning = [e.name for e in exercises if e.model.__annotations__.get("return") is not None]
    return [fact for each in functions for fact in source_facts(each, returning)][:MAX_FACTS]


def _own_functions(function: Function, exercises: Sequence[Exercise]) -> list[Function]:
    """The function, and then those of its helpers that have no check of their own."""
    namespace = globals_of(function)
    unchecked = [
        namespace[name]
        for name in helpers_of(function)
        if not any(same_name(name, exercise.name) for exercise in exercises)
    ]
    return [function, *(each for each in unchecked if globals_of(each) is namespace)]


def helpers_of(function: Function) -> list[str]:
    """The names of the notebook's functions that this one uses. The deepest come first."""
    namespace = globals_of(function)
    used = [
        name for code, home in code_used(function) if home is namespace for name in code.co_names
    ]
    return [
        n
        for n in dict.fromkeys(used)
        if callable(namespace.get(n)) and namespace[n] is not function
    ]
