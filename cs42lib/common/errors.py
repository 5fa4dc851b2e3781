"""How the library says that an input is wrong."""

from collections.abc import Collection, Iterable
from numbers import Integral


class _Advising(Exception):
    """A message, then any `advice` that suits only Python or a command line.

    An app, which has no arguments or flags, shows `plain`.

    >>> error = InputError("There is no word list.", advice="Name one with --words.")
    >>> str(error), error.plain
    ('There is no word list. Name one with --words.', 'There is no word list.')
    """

    def __init__(self, message: object = "", *, advice: str = "") -> None:
        super().__init__(f"{message} {advice}" if advice else message)
        self.plain = str(message)


class InputError(_Advising, ValueError):
    """Bad input. The message names the cause, and says what to do."""


class InputWarning(_Advising, UserWarning):
    """The input was usable, but part of it was skipped or guessed at."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long.

    >>> quoted("red"), quoted("z" * 99)
    ("'red'", "'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz...")
    """
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def counted(n: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "round"), counted(1200, "word")
    ('1 round', '1,200 words')
    """
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(names: Iterable[str]) -> str:
    """One or more names, joined as in a sentence.

    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def short_list(things: Iterable[object]) -> str:
    """A list for a message, cut short if it is long.

    >>> short_list(range(10))
    '0, 1, 2, 3, 4, 5, 6, 7 and 2 more'
    """
    names = list(map(str, things))
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")


def check_whole(name: str, value: object, low: int, high: int | None = None) -> int:
    """The value, if it is a whole number from low to high. Otherwise raise InputError."""
    if isinstance(value, Integral) and low <= int(value) and (high is None or int(value) <= high):
        return int(value)
    allowed = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise InputError(f"{name} must be a whole number, {allowed}, not {quoted(value)}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise InputError unless the value is one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")
