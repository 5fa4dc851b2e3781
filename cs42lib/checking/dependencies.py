"""Finding everything that a piece of code uses, directly or through other code."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from types import CodeType
from typing import TypeVar

from cs42lib.running.functions import Function, Namespace, globals_of, undecorated

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], uses: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and all that they use. Each comes after what it uses, except in a cycle.

    >>> reachable(["main"], {"main": ["play", "ask"], "play": ["ask"], "ask": []}.get)
    ['ask', 'play', 'main']
    """
    seen: set[T] = set()
    order: list[T] = []
    stack: list[tuple[T | None, Iterator[T]]] = [(None, iter(starts))]  # a user, and what it uses
    while stack:
        user, remaining = stack[-1]
        item = next((each for each in remaining if each not in seen), None)
        if item is not None:
            seen.add(item)
            stack.append((item, iter(uses(item))))
            continue
        stack.pop()
        if user is not None:
            order.append(user)
    return order


def code_used(function: Function) -> list[tuple[CodeType, Namespace]]:
    """The code of a function and of all that it uses, each with its global variables.

    This follows the functions and classes of its own notebook, and those from an answers.py.
    """
    home = globals_of(function)
    homes: dict[CodeType, Namespace] = {}

    def codes_of(value: object) -> Iterator[CodeType]:
        if inspect.isclass(value) and value.__module__ == home.get("__name__"):
            for member in filter(inspect.isfunction, vars(value).values()):
                yield from codes_of(member)
        elif callable(value) and inspect.isfunction(plain := undecorated(value)):
            namespace = plain.__globals__
            if namespace is home or str(namespace.get("__name__")).endswith(".answers"):
                defaults = tuple(d for d in plain.__defaults__ or () if isinstance(d, str))
                code = plain.__code__.replace(co_consts=plain.__code__.co_consts + defaults)
                homes[code] = namespace  # a default, such as a file's name, counts as a constant
                yield code

    def uses(code: CodeType) -> Iterator[CodeType]:
        for inner in filter(inspect.iscode, code.co_consts):
            homes[inner] = homes[code]
            yield inner
        for name in code.co_names:
            yield from codes_of(homes[code].get(name))

    return [(code, homes[code]) for code in reachable(codes_of(function), uses)]
