"""Writing any value of a student's in a message, however large or odd it is."""

import inspect
import reprlib
from itertools import islice
from typing import Any


class _ShortRepr(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Python won't write a number of over 4,300 digits."""
        return "a huge number" if x.bit_length() > 10_000 else super().repr_int(x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        """A function shows its name, and a plain object its attributes, not an address."""
        if inspect.isroutine(x):
            return f"<function {x.__name__}>"
        plain: object = object.__repr__
        if type(x).__repr__ is plain and hasattr(x, "__dict__"):
            return f"{type(x).__name__} {self.repr_dict(vars(x), level)}"
        return super().repr_instance(x, level)

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dict's own order, which a loop over it follows. reprlib would sort it."""
        items = islice(x.items(), self.maxdict if level > 0 else 0)
        pieces = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in items]
        if len(x) > len(pieces):
            pieces.append("...")
        return "{" + ", ".join(pieces) + "}"


_SHORT = _ShortRepr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 20
_SHORT.maxstring = _SHORT.maxother = 300
_SHORT.maxlevel = 4


def short_repr(value: object, max_length: int = 300) -> str:
    """Any value as Python writes it, cut short if it is long."""
    text = _SHORT.repr(value)
    return text if len(text) <= max_length else text[: max_length - 3] + "..."


def type_name(value: object) -> str:
    """The name of the value's type. For one of our stand-ins, that of the type that it imitates."""
    return next(t for t in type(value).__mro__ if not t.__module__.startswith("cs42lib.")).__name__
