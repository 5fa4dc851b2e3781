"""Finding the exercise that a student means by a name."""

from collections import Counter
from difflib import get_close_matches

from cs42lib.checking.exercise import Exercise
from cs42lib.common.errors import InputError, quoted
from cs42lib.course.catalog import exercises_and_steps, is_dropped
from cs42lib.problems import NAMES
from cs42lib.running.functions import Function, Namespace, globals_of, same_name, undecorated


def name_of(given: str | Function) -> str:
    """The name that was given, or the function's. A lambda has the name of its variable."""
    if not callable(given):
        return str(given).strip().removesuffix("()")
    own = str(getattr(undecorated(given), "__name__", "The function"))
    holders = (name for name, value in globals_of(given).items() if value is given)
    return next(holders, own) if own == "<lambda>" else own


def find(name: str, problem: str | None, names: Namespace) -> tuple[Exercise, str]:
    """The exercise of that name, and its problem. `names` are the notebook's global variables."""
    problems = list(NAMES) if problem is None else [problem]
    found = {
        each: exercise
        for each in problems
        for known, exercise in exercises_and_steps(each).items()
        if same_name(name.removeprefix("buggy"), known)
    }
    if len(found) == 1:
        [(problem, exercise)] = found.items()
        return exercise, problem
    if own := problem or problem_of(names):
        problems = [own]
    if own in found:
        return found[own], own
    if found:
        choices = ", ".join(f'problem="{each}"' for each in found)
        raise InputError(f"Several problems have a {name}. Say which, with one of {choices}.")
    if is_dropped(name.removeprefix("buggy")):
        advice = "If you have begun it, delete yours, and run the lesson's first code cell."
        raise InputError(f"Your course has dropped {name}, so you needn't write it. {advice}")
    all_names = list(dict.fromkeys(n for each in problems for n in exercises_and_steps(each)))
    message = f"No exercise is named {quoted(name)}." if name else "Give an exercise's name."
    if close := get_close_matches(name.lower(), all_names, 1, 0.7):
        message += f" Did you mean {close[0]}?"
    raise InputError(f"{message} The names are {', '.join(all_names)}.")


def problem_of(names: Namespace) -> str | None:
    """The problem whose exercises and library functions the notebook has most of, if one is."""
    counts: Counter[str] = Counter()
    functions = {name: value for name, value in list(names.items()) if callable(value)}
    for problem in NAMES:
        exercises = exercises_and_steps(problem)
        for name, value in functions.items():
            imported = str(getattr(value, "__module__", "")).startswith(f"cs42lib.{problem}")
            if imported or name in exercises:
                counts[problem] += 1
    leaders = [problem for problem in counts if counts[problem] == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else None
