"""The parts of a rubric that call a function by the handout's name, with its parameters."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from cs42lib.checking.cases import Call
from cs42lib.checking.dependencies import code_used
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding, Kind, Scope
from cs42lib.common.errors import listed
from cs42lib.rubric.parts import Check
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function, Namespace, is_stub, same_name, swapped
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.values import short_repr

MAX_RUNAWAYS = 5  # cases that may loop for ever in a function that still earns half


def function_check(exercise: Exercise, helpers: Sequence[Exercise] = ()) -> Check:
    """A part's check of one function. `helpers` are the functions with parts of their own."""
    return partial(function_findings, exercise, helpers)


def function_findings(
    exercise: Exercise, helpers: Sequence[Exercise], submission: Submission
) -> list[Finding]:
    """Check the function. If it fails and so does a helper, try it with our helper instead."""
    fault, remarks = function_fault(exercise, submission), []
    spellings = submission.functions_named(exercise.name)
    if spellings and not same_name(spellings[0], exercise.name):
        remarks.append(f"It is named {spellings[0]}, where the handout has {exercise.name}.")
    if fault and spellings:
        function = submission.namespace[spellings[-1]]
        if ours := replacement_helpers(function, helpers, submission):
            with using_helpers(submission.namespace, ours):
                with_ours = _fault_of_best_spelling(exercise, submission)
            if with_ours is None or with_ours.credit > fault.credit:
                fault, remarks = with_ours, [*remarks, replacement_note(ours)]
    findings = [Finding(Kind.REMARK, text) for text in remarks]
    return [fault, *findings] if fault else findings


def function_fault(exercise: Exercise, submission: Submission) -> Finding | None:
    """What is wrong with the function of the exercise's name. It is checked only once."""
    return submission.cached(exercise.name, partial(_fault_of_best_spelling, exercise, submission))


def replacement_helpers(
    function: Function, helpers: Sequence[Exercise], submission: Submission
) -> dict[str, Function]:
    """Our function for each wrong or missing helper that this one uses, by the student's name."""
    used = [name for code, _ in code_used(function) for name in code.co_names]
    ours: dict[str, Function] = {}
    for helper in helpers:
        spellings = submission.spellings(helper.name)
        names = [name for name in used if name in spellings or same_name(name, helper.name)]
        if names and (fault := function_fault(helper, submission)) and fault.certain:
            ours |= dict.fromkeys(names, helper.model)
    return ours


@contextmanager
def using_helpers(namespace: Namespace, helpers: dict[str, Function]) -> Iterator[None]:
    """Put these functions among the student's global variables during the block."""
    missing = helpers.keys() - namespace.keys()
    namespace.update(dict.fromkeys(missing))
    try:
        with swapped(namespace, **helpers):
            yield
    finally:
        for name in missing:
            del namespace[name]


def replacement_note(helpers: Iterable[str]) -> str:
    """The note for a part that was marked with our functions in the place of these."""
    return f"We used our {listed(helpers)} to mark this part, as yours is wrong or missing."


def takes(function: Function, count: int) -> bool:
    """Can the function be called with that many arguments?"""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _fault_of_best_spelling(exercise: Exercise, submission: Submission) -> Finding | None:
    """A file may spell the name in several ways, as when a stub is left in it. The best counts."""
    faults = []
    for name in submission.functions_named(exercise.name):
        if (fault := _first_homework_fault(exercise, submission.namespace[name], name)) is None:
            return None
        faults.append(fault)
    missing = Finding(Kind.MISSING, f"There is no function named {exercise.name}. Write it.")
    return max(faults, key=lambda f: (f.credit, f.kind is not Kind.NOT_ATTEMPTED), default=missing)


def _first_homework_fault(exercise: Exercise, function: Function, name: str) -> Finding | None:
    """The function's first fault, leaving out those that count only in a lesson."""
    parameters = inspect.signature(exercise.model).parameters
    if not (is_stub(function) or takes(function, len(parameters))):
        text = f"It takes {inspect.signature(function)}, where the handout has"
        text += f" ({', '.join(parameters)}), so we couldn't call it."
        return Finding(Kind.UNREADABLE, text, certain=False)
    with exercise.folder():
        faults = (each for each in exercise.findings(function) if each.scope is not Scope.LESSON)
        if (fault := next(faults, None)) is None:
            return None
        if fault.kind is Kind.NOT_ATTEMPTED:
            return Finding(Kind.NOT_ATTEMPTED, "It is not attempted yet. Write its body.")
        fault = exercise.explained(fault, name)
        return replace(fault, credit=0.5) if _earns_half(exercise, fault) else fault


def _earns_half(exercise: Exercise, fault: Finding) -> bool:
    """Half goes to a classic mistake, or to being right in half the cases.

    It doesn't go to a function that breaks a rule, or that gives the same answer to every call.
    """
    failed = fault.run
    assert isinstance(failed, Call)
    loops_in_first_case = failed.runaway and failed.ours is exercise.model_calls[0]
    if fault.kind is Kind.BREAKS_A_RULE or loops_in_first_case:
        return False
    answers, right, runaways = set(), 0, 0
    for call in exercise.calls_of(failed.function, FEW_STEPS if failed.runaway else None):
        runaways += call.runaway
        if runaways > MAX_RUNAWAYS:
            return False
        if not call.failure:
            answers.add(short_repr(call.got))
        right += call.case.lesson_only or exercise.is_right_in_homework(call)
    return len(answers) > 1 and (bool(fault.mistake) or right >= len(exercise.cases) / 2)
