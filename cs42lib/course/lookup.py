"""Finding the exercise that a student means by a name."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import InputError, quoted
from cs42lib.course.catalog import exercises_and_steps, is_dropped
from cs42lib.problems import NAMES
from cs42lib.running.functions import Function, Namespace, globals_of, stands_for, undecorated


def name_of(name_or_function: str | Function) -> str:
    """The name itself, or the function's name. A lambda has the name of its variable."""
    if not callable(name_or_function):
        return str(name_or_function).strip().removesuffix("()")
    function = name_or_function
    own = str(getattr(undecorated(function), "__name__", "The function"))
    variables = (name for name, value in globals_of(function).items() if value is function)
    return next(variables, own) if own == "<lambda>" else own


def find(name: str, problem: str | None, namespace: Namespace) -> tuple[Exercise, str]:
    """The exercise of that name, and its problem. Raises InputError unless there is just one.

    If several problems have one, the notebook's global variables show which is meant.
    """
    found = {
        each: exercise
        for each in (NAMES if problem is None else [problem])
        for known, exercise in exercises_and_steps(each).items()
        if stands_for(name, known)
    }
    meant = next(iter(found)) if len(found) == 1 else problem or problem_of(namespace)
    if meant in found:
        return found[meant], meant
    if found:
        choices = ", ".join(f'problem="{each}"' for each in found)
        raise InputError(f"Several problems have a {name}. Say which, with one of {choices}.")
    raise InputError(_not_found_message(name, [meant] if meant else NAMES))


def _not_found_message(name: str, problems: Iterable[str]) -> str:
    if is_dropped(name):
        advice = "If you have begun it, delete yours, and run the lesson's first code cell."
        return f"Your course has dropped {name}, so you needn't write it. {advice}"
    known = list(dict.fromkeys(n for each in problems for n in exercises_and_steps(each)))
    message = f"No exercise is named {quoted(name)}." if name else "Give an exercise's name."
    if close := get_close_matches(name.lower(), known, 1, 0.7):
        message += f" Did you mean {close[0]}?"
    return f"{message} The names are {', '.join(known)}."


def problem_of(namespace: Namespace) -> str | None:
    """The problem whose exercises and library functions the notebook has most of, if one is."""
    counts: Counter[str] = Counter()
    functions = {name: value for name, value in list(namespace.items()) if callable(value)}
    for problem in NAMES:
        exercises = exercises_and_steps(problem)
        for name, value in functions.items():
            imported = str(getattr(value, "__module__", "")).startswith(f"cs42lib.{problem}")
            if imported or name in exercises:
                counts[problem] += 1
    leaders = [problem for problem in counts if counts[problem] == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else None
