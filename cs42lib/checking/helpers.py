"""When a function fails, say which of the other exercises that it calls are right or wrong."""

from collections.abc import Sequence
from dataclasses import replace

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
    if report.passed or report.timed_out or not report.attempted:
        return report
    names = globals_of(function)
    replacements: dict[str, Function] = {}
    advice = []
    for helper in helpers_of(function):
        for other in others:
            if other is not exercise and same_name(helper, other.model.__name__):
                with swapped(names, **replacements):  # so that it isn't blamed for its own helpers
                    own_report = other.check(names[helper], helper)
                if not own_report.attempted:
                    advice.append(f"It uses {helper}, which is not written yet.")
                if not (own_report.passed or own_report.timed_out):
                    replacements[helper] = other.model
                elif own_report and not replacements and f"\nIn {helper}, line" in report.advice:
                    advice.append(f"{helper} passes its own check. Look at what it is given.")
    if not replacements:
        advice += _source_facts(function, others)
        return replace(report, advice="\n".join([report.advice, *advice]).strip())
    with swapped(names, **replacements):
        passes_with_ours = exercise.check(function, name).passed
    wrong = listed(replacements)
    checks = ", then ".join(f"check({each})" for each in replacements)
    if passes_with_ours:
        advice.append(f"The fault is in {wrong}: with ours in its place, {name} passes.")
    else:
        advice.append(f"It uses {wrong}, which must pass first. {name} also fails with ours.")
    facts = report.advice.replace(report.mistake, "").strip()
    return replace(report, advice=f"{facts}\n{' '.join(advice)} Run {checks}.".strip(), mistake="")


def _source_facts(function: Function, exercises: Sequence[Exercise]) -> list[str]:
    """The first facts about the function, and about those of its helpers that have no check."""
    models = {each.model.__name__: each.model for each in exercises}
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
