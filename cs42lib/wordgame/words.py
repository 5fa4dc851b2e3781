"""Word lists: the built-in one, or your own."""

import re
import warnings

from cs42lib.errors import InputError, InputWarning, quoted
from cs42lib.paths import DATA
from cs42lib.textfiles import FilePath, read_text

ENTRY = re.compile(r'[^\s,;"]+')  # spreadsheets add commas, semicolons and quotes


def load_words(path: FilePath | None = None, *, encoding: str | None = None) -> list[str]:
    """The words of a file, in lower case and each once. By default, the built-in list.

    Entries with anything but the letters a to z can't be played; a warning counts them.

    >>> "quail" in load_words()
    True
    """
    if path is None:
        return (DATA / "words.tsv").read_text(encoding="ascii").split()[::2]  # word, level, ...
    entries = dict.fromkeys(ENTRY.findall(read_text(path, encoding).lower()))
    words = [entry for entry in entries if is_playable(entry)]
    if not words:
        raise InputError(f"{path} has no playable word: one needs the letters a to z, and no more.")
    if skipped := [entry for entry in entries if not is_playable(entry)]:
        note = (
            f"{path}: left out {len(skipped):,} of {len(entries):,} entries, such as "
            f"{quoted(skipped[0])}. Only the letters a to z can be played."
        )
        warnings.warn(note, InputWarning, stacklevel=2)
    return words


def is_playable(entry: str) -> bool:
    """Is it made of the letters a to z alone?"""
    return entry.isascii() and entry.isalpha()
