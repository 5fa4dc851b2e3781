"""Whether an answer has the right shape, whether two are the same, and where they differ."""

import cmath
from collections.abc import Hashable, Mapping, Set
from contextlib import suppress
from numbers import Complex, Rational
from os.path import commonprefix
from types import UnionType
from typing import Any, get_args, get_origin

from cs42lib.running.values import short_repr


def has_shape(value: Any, shape: Any) -> bool:
    """Is the value of that type, and are its items too? An array counts as a list.

    >>> has_shape({"a": [1]}, Mapping[str, list[int]]), has_shape([None], list[str] | str)
    (True, False)
    """
    value, container, parts = without_array(value), get_origin(shape), get_args(shape)
    if shape is Hashable and isinstance(value, tuple):  # it is only if its items are
        return all(has_shape(item, Hashable) for item in value)
    if container is None:
        return isinstance(value, shape)
    if container is UnionType:
        return any(has_shape(value, part) for part in parts)
    if not (isinstance(value, container) and all(has_shape(item, parts[0]) for item in value)):
        return False
    return container is not Mapping or all(has_shape(item, parts[1]) for item in value.values())


def same(expected: Any, got: Any) -> bool:
    """Are they equal, if rounding and the kind of sequence are ignored?

    >>> same([0.1 + 0.2, {"a": [1]}], (0.3, {"a": (1,)})), same("True", True)
    (True, False)
    """
    try:
        return _difference(expected, got) is None
    except Exception:  # a student's own __eq__, or a list that holds itself
        return False


def first_difference(expected: Any, got: Any) -> str:
    """The first item at which two long answers differ. It is empty if they differ as a whole.

    >>> first_difference([[0, 0], [0, 1]], [[0, 0], [0, 2]])
    'at [1][1], expected 1 and got 2'
    """
    try:
        path, wanted, found = _difference(expected, got) or ("", None, None)
    except Exception:
        return ""
    if isinstance(wanted, str) and isinstance(found, str) and len(wanted + found) > 80:
        start = max(0, len(commonprefix([wanted, found])) - 20)  # noqa: RUF071 (these aren't paths)
        path, wanted, found = f"{path}[{start}:]", wanted[start:][:60], found[start:][:60]
    return path and f"at {path}, expected {short_repr(wanted)} and got {short_repr(found)}"


class _Nothing:
    def __repr__(self) -> str:
        return "nothing"


NOTHING = _Nothing()


def _difference(a: Any, b: Any) -> tuple[str, Any, Any] | None:
    """The indexes of the first two parts that differ, such as [1][0], and those parts."""
    a, b = without_array(a), without_array(b)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        a, b = dict(enumerate(a)), dict(enumerate(b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        a, b = dict(a), dict(b)
        with suppress(ValueError):  # which comparing arrays raises
            if a == b:
                return None
        for key in a | b:
            if inner := _difference(a.get(key, NOTHING), b.get(key, NOTHING)):
                return f"[{short_repr(key)}]{inner[0]}", inner[1], inner[2]
        return None
    by_identity: object = object.__eq__
    if type(a) is type(b) and type(a).__eq__ is by_identity and _has_parts(a):
        return _difference(vars(a), vars(b))
    exact = isinstance(a, Rational) and isinstance(b, Rational)
    if isinstance(a, Complex) and isinstance(b, Complex) and not exact:
        tolerance = 1e-12 if a == 0 else 0  # only 0 is relatively close to 0
        close = cmath.isclose(a, b, abs_tol=tolerance)
        return None if close or (cmath.isnan(a) and cmath.isnan(b)) else ("", a, b)
    if isinstance(a, Set) and isinstance(b, Set) and all(isinstance(x, float) for x in a | b):
        return None if same(sorted(a), sorted(b)) else ("", a, b)
    return None if a == b else ("", a, b)


def _has_parts(value: object) -> bool:
    return not callable(value) and bool(getattr(value, "__dict__", None))


def without_array(value: Any) -> Any:
    """The value, or a list of its items if it is an array."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value
