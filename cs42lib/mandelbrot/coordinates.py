"""A view in words: as the explorer writes it, and as people type or paste it."""

import re
import warnings

from cs42lib.common.errors import InputError, InputWarning
from cs42lib.mandelbrot.view import HOME, MAX_DIGITS, View

MAX_CHARACTERS = 4 * MAX_DIGITS
WIDTH_AT_ZOOM_1 = 4  # the circle of radius 2
NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?"
COMPLEX = re.compile(rf"(?:([-+]?{NUMBER}) ?(?=[-+]))?([-+]?) ?({NUMBER})? ?[ij]\b")
DECIMAL_COMMA = re.compile(r"(?<![\d.e])(?<!e[-+])\d++,\d")
ONLY_COMMAS = re.compile(r"(?!\W*-0,)[^\s,;]++(,[^\s,;]++){2}")  # nobody means -0 as a number
NAMES = {name: name for name in ("re", "im", "width", "zoom", "iterations")}
NAMES |= {"real": "re", "imag": "im", "imaginary": "im", "magnification": "zoom"}


def coordinates(view: View) -> str:
    """Every digit of a view, as `parse_coordinates` reads it."""
    return f"re = {view.re:g}\nim = {view.im:g}\nwidth = {view.width:g}"


def parse_coordinates(text: str, here: View = HOME) -> View:
    """Three numbers in order, numbers after their names, or a + bi. The width may stay as it is.

    >>> parse_coordinates("-.75 .1 .001") == parse_coordinates("Re: -0.75 Im: 0.1 Width: 1e-3")
    True
    >>> parse_coordinates("Centre -0.750 - 0.100i · width 0.5")
    View('-0.750', '-0.100', '0.5')
    """
    named = _named(_words(text))
    width, notes = named.get("width", here.width), []
    if "zoom" in named:
        zoom = float(named["zoom"]) if re.fullmatch(rf"\+?{NUMBER}", named["zoom"]) else 0
        if not 1e-99 < zoom <= 4e300:
            raise InputError("Zoom must be a magnification above 0 and up to 4e300, such as 1e6.")
        width = f"{WIDTH_AT_ZOOM_1 / zoom:.12g}"
        notes.append(f"Zoom was read as a magnification: width = {WIDTH_AT_ZOOM_1} ÷ zoom.")
    view = View(named["re"], named["im"], width)
    if "iterations" in named:
        notes.append("Iterations was left out: set it with its slider.")
    if "…" in text:
        notes.append("The … stands for lost digits, so this is only near that place.")
    for note in notes:
        warnings.warn(note, InputWarning, stacklevel=2)
    return view


def _words(text: str) -> list[str]:
    """The names and numbers in the text, with a + bi spelled out as re a im b."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is too long: the limit is {MAX_CHARACTERS:,} characters.")
    text = text.lower().replace("−", "-").replace("…", "").strip()
    if DECIMAL_COMMA.search(text) and not ONLY_COMMAS.fullmatch(text):
        raise InputError(
            "Is that comma inside a number? Write decimals with a point, as in -0.75, "
            "and put a space between numbers."
        )
    text = " ".join(re.sub(r"^(view|centre|center|c)\b|[=:,;·()'\"]", " ", text).split())
    if c := COMPLEX.match(text):
        rest = text[c.end() :].split()
        rest = ["width", *rest] if len(rest) == 1 else rest
        return ["re", c[1] or "0", "im", c[2] + (c[3] or "1"), *rest]
    return text.split()


def _named(words: list[str]) -> dict[str, str]:
    """Each number by its name."""
    if len(words) == 3 and not NAMES.keys() & words:
        return dict(zip(("re", "im", "width"), words, strict=True))
    named = {NAMES.get(name, ""): word for name, word in zip(words[::2], words[1::2], strict=False)}
    whole = len(words) == 2 * len(named) and "" not in named and named.keys() >= {"re", "im"}
    if not whole or named.keys() >= {"width", "zoom"}:
        raise InputError(
            "Type re, im and width, as in -0.75 0.1 1e-3, or a centre such as -0.75 + 0.1i, "
            "or Re: -0.75 Im: 0.1 Zoom: 4000."
        )
    return named


def describe(view: View) -> str:
    """A view in a line, to about the nearest pixel if there is room.

    >>> describe(HOME)
    'Centre -0.500 + 0.000i · width 3'
    """
    return f"Centre {point(view)} · width {float(view.width):.3g}"


def point(view: View) -> str:
    """The view's centre, with … for digits that are left out."""
    needed = max(0, 3 - view.width.adjusted())
    digits, more = (needed, "") if needed <= 10 else (8, "…")
    sign = "-" if view.im < 0 else "+"
    return f"{view.re:.{digits}f}{more} {sign} {view.im.copy_abs():.{digits}f}{more}i"
