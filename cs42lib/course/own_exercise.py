"""Making an Exercise from an instructor's model answer and calls."""

import inspect
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from cs42lib.checking.cases import Call
from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import InputError
from cs42lib.course.catalog import COURSE_FILE, is_dropped
from cs42lib.course.lookup import name_of
from cs42lib.course.solutions import sources_by_name
from cs42lib.problems import all_problems
from cs42lib.running.functions import Function, is_stub, same_name
from cs42lib.running.values import short_repr


def check_model(model: Function) -> None:
    """Raise InputError unless a stub, a puzzle and a solution can be made from the function."""
    name = name_of(model)
    is_plain = inspect.isfunction(model) and inspect.getfile(model).endswith(COURSE_FILE)
    if not (is_plain and sources_by_name(model).get(model.__qualname__, "").startswith("def ")):
        raise InputError("Put add_exercise directly above a def that isn't indented.")
    if not model.__doc__ or is_stub(model):
        raise InputError(f"{name} needs a docstring, which students see, and your answer below it.")
    for problem in all_problems():
        for ours in sources_by_name(problem.module("answers")):
            if same_name(name, ours) and not (name == ours and is_dropped(ours)):
                raise InputError(f"{problem.name} has a {ours} already. Choose another name.")


def own_exercise(model: Function | None, calls: Iterable[Any] | None) -> Exercise:
    """An instructor's exercise. If the model prints and returns nothing, its lines are compared."""
    given = list(calls) if isinstance(calls, Iterable) and not isinstance(calls, str) else []
    if not (callable(model) and given):
        raise InputError(
            "An exercise of your own needs a model and some calls to try, "
            "as in check(f, against=model, calls=[(1, 2), (3, 4)])."
        )
    cases = [each if isinstance(each, tuple) else (each,) for each in given]
    try:
        deepcopy(cases)
    except Exception as error:
        raise InputError(f"Each try needs its own copy of the arguments, but {error}.") from None
    exercise = Exercise(model, cases)
    for ours in exercise.model_calls:
        if ours.failure:
            arguments = ", ".join(map(short_repr, ours.args))
            raise InputError(f"The model gives no answer to ({arguments}). {ours.failure}")
    if any(ours.screen and ours.got is None for ours in exercise.model_calls):
        exercise.comparable = _answer_or_lines
    return exercise


def _answer_or_lines(call: Call) -> object:
    """What the call printed if the model returns nothing, or else what it returned."""
    lines = [line.rstrip() for line in call.screen.rstrip().splitlines()]
    return lines if call.expected is None else call.got
