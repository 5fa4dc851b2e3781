"""A place in the complex plane, kept in decimals so that no digit is lost."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from cs42lib.errors import InputError, quoted

Number = float | str | Decimal

LARGEST = Decimal("1e100")


@dataclass(frozen=True, init=False)
class View:
    """The centre re + im·i of a picture, and the width that it covers.

    >>> View("-0.743643887037158704752191506114774", 0.1, "1e-14")
    View('-0.743643887037158704752191506114774', '0.1', '1e-14')
    """

    re: Decimal
    im: Decimal
    width: Decimal

    def __init__(self, re: Number, im: Number, width: Number) -> None:
        for name, value in (("re", re), ("im", im), ("width", width)):
            object.__setattr__(self, name, _decimal(name, value))
        if self.width <= 0:
            raise InputError(f"width must be more than 0, not {quoted(width)}.")

    def __repr__(self) -> str:
        return f"View('{self.re:g}', '{self.im:g}', '{self.width:g}')"


def _decimal(name: str, value: Number) -> Decimal:
    try:
        number = Decimal(str(value).replace("−", "-"))  # a typeset minus sign, pasted in
    except InvalidOperation:
        raise InputError(
            f"{name} must be a number such as -0.75 or 1e-4, not {quoted(value)}."
        ) from None
    if not number.is_finite() or number.copy_abs() > LARGEST:
        raise InputError(f"{name} must be a number within ±{LARGEST:g}, not {quoted(value)}.")
    return number


HOME = View("-0.5", "0", "3")
