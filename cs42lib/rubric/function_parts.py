"""The parts of a rubric that call one function of the student's."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import NOT_ATTEMPTED
from cs42lib.common.errors import listed
from cs42lib.rubric.part_result import MISSING, PartResult
from cs42lib.rubric.submission import Submission
from cs42lib.running.functions import Function, Namespace, is_stub, same_name, swapped

# From the student's function, the model and the file's variables, an adapter makes a function
# that takes the model's arguments and calls the student's. It gives None if it can't.
Adapter = Callable[[Function, Function, Namespace], Function | None]

OWN_PARAMETERS = 0.75  # the credit for a right function whose parameters aren't the handout's


def takes(function: Function, count: int) -> bool:
    """Can the function be called with that many arguments?"""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def with_globals(function: Function, model: Function, names: Namespace) -> Function | None:
    """Adapt a function that reads one global number in the place of the model's last parameter."""
    used = getattr(getattr(function, "__code__", None), "co_names", ())
    numbers = [name for name in used if type(names.get(name)) is int]
    if len(numbers) != 1 or not takes(function, model.__code__.co_argcount - 1):
        return None

    @wraps(function)
    def adapted(*args: object) -> object:
        with swapped(names, **{numbers[0]: args[-1]}):
            return function(*args[:-1])

    return adapted


def try_function(
    exercises: list[Exercise],
    name: str,
    submission: Submission,
    helpers: Sequence[str] = (),
    adapt: Adapter = with_globals,
) -> PartResult:
    """Check the function of that name as a notebook would, but allow any design.

    `helpers` names the functions that it may call and that have parts of their own. If one of
    those is wrong, the function is tried with ours in its place.
    """
    [exercise] = [each for each in exercises if each.model.__name__ == name]

    def result_for(spelling: str) -> PartResult:
        attempt = partial(_attempt, exercise, spelling, submission, adapt)
        result = attempt()
        if result.credit == 1 or is_stub(submission.names[spelling]):
            return result
        if ours := replacement_helpers(exercises, helpers, submission, adapt):
            with using_helpers(submission.names, ours):
                second = attempt()
            if second.credit > result.credit:
                return replace(second, note=f"{second.note}\n{replacement_note(ours)}".strip())
        return result

    def best_result() -> PartResult:
        spellings = [s for s in submission.spellings(name) if callable(submission.names[s])]
        if not spellings:
            return PartResult(0, f"There is no function named {name}. Write it.", MISSING)
        results = map(result_for, spellings)
        result = max(results, key=lambda each: (each.credit, each.mistake != NOT_ATTEMPTED))
        if not same_name(spellings[0], name):
            note = f"It is named {spellings[0]}, where the handout has {name}.\n{result.note}"
            return replace(result, note=note.strip())
        return result

    return submission.cached(("function", name), best_result)


def replacement_helpers(
    exercises: list[Exercise],
    helpers: Sequence[str],
    submission: Submission,
    adapt: Adapter = with_globals,
) -> dict[str, Function]:
    """Our function for each helper that is wrong or missing, by the student's name for it."""
    models = {exercise.model.__name__: exercise.model for exercise in exercises}
    ours: dict[str, Function] = {}
    for helper in helpers:
        if try_function(exercises, helper, submission, (), adapt).credit < OWN_PARAMETERS:
            mentions = [name for name in submission.used_names if same_name(name, helper)]
            ours |= dict.fromkeys(submission.spellings(helper) or mentions, models[helper])
    return ours


@contextmanager
def using_helpers(names: Namespace, helpers: dict[str, Function]) -> Iterator[None]:
    """Put these functions among the student's global variables during the block."""
    missing = helpers.keys() - names.keys()
    names.update(dict.fromkeys(missing))
    try:
        with swapped(names, **helpers):
            yield
    finally:
        for name in missing:
            del names[name]


def replacement_note(helpers: Iterable[str]) -> str:
    """The note for a part that was marked with our functions in the place of these."""
    return f"It was marked with a right {listed(helpers)}, whose fault has its own part."


def _attempt(exercise: Exercise, name: str, submission: Submission, adapt: Adapter) -> PartResult:
    """Check the function as it is. If it fails, check it again through the adapter."""
    function, model = submission.names[name], exercise.model
    report = exercise.check(function, name, lenient=True)
    if report.passed:
        return PartResult()
    if not report.attempted:
        return PartResult(0, f"It is {NOT_ATTEMPTED}. Write its body.", NOT_ATTEMPTED)
    callable_as_is, difference = takes(function, model.__code__.co_argcount), ""
    if not callable_as_is:
        wanted = ", ".join(inspect.signature(model).parameters)
        difference = f"It takes {inspect.signature(function)}, where the handout has ({wanted})."
    if adapted := adapt(function, model, submission.names):
        second = exercise.check(adapted, name, lenient=True)
        if second.passed and callable_as_is and dict(report.facts).get("Got") != "None":
            return PartResult()
        if second.passed:
            note = difference or "It fills a global variable, where it should return its answer."
            credit = OWN_PARAMETERS if submission.is_first_time("other parameters") else 1
            return PartResult(credit, f"{note} Change that. The rest is right.")
        if not callable_as_is or second.credit > report.credit:
            report = second
    elif not callable_as_is:
        return PartResult(0, f"{difference} We couldn't tell how to call it.", undecided=True)
    note = f"{difference}\n{report.details()}".strip()
    if not submission.in_lesson:
        note += "\nMake this call yourself, and change the function until it does what is expected."
    return PartResult(report.credit, note, crash=report.crash)
