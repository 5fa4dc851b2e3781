"""Word lists: the built-in one, or your own."""

import re
import unicodedata
import warnings
from functools import cache

from cs42lib.common.errors import InputError, InputWarning, quoted
from cs42lib.common.paths import DATA
from cs42lib.common.textfiles import FilePath, read_bytes, rows_of
from cs42lib.wordgame.headwords import entries_of

WORD = re.compile("[a-z]{1,100}")
PLAYABLE = "A word needs the letters a to z and nothing else, and at most 100 of them."
ACCENTS = re.compile("[\u0300-\u036f]")
UNDIVIDED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def load_words(path: FilePath | None = None, *, encoding: str | None = None) -> list[str]:
    """The words of a file, in lower case and each once. By default, the built-in list.

    A table or a dictionary gives its headwords, and accents are folded. A warning says what
    was left out or changed.

    >>> "quail" in load_words()
    True
    """
    return _table()[::2] if path is None else words_in(read_bytes(path), str(path), encoding)


def words_in(data: bytes, name: str, encoding: str | None = None) -> list[str]:
    """As load_words, for the bytes of the file with that name."""
    found, notes = entries_of(rows_of(data, name, encoding))
    entries = {entry: _folded(entry) for entry in map(str.lower, found)}
    playable = {entry: word for entry, word in entries.items() if WORD.fullmatch(word)}
    if not playable:
        raise InputError(f"{name} has no playable word. {PLAYABLE}")
    if folded := [entry for entry, word in playable.items() if entry != word]:
        notes.append(
            f"Folded accents, so {quoted(folded[0])} plays as {quoted(entries[folded[0]])}."
        )
    if skipped := [entry for entry in entries if entry not in playable]:
        count = f"{len(skipped):,} of {len(entries):,} entries"
        notes.append(f"Left out {count}, such as {quoted(skipped[0])}. {PLAYABLE}")
    if notes:
        warnings.warn(f"{name}: {' '.join(notes)}", InputWarning, stacklevel=3)
    return list(dict.fromkeys(playable.values()))


def _folded(entry: str) -> str:
    if entry.isascii():
        return entry
    return ACCENTS.sub("", unicodedata.normalize("NFKD", entry.casefold())).translate(UNDIVIDED)


@cache
def common_words(level: int) -> frozenset[str]:
    """The built-in words up to one of SCOWL's levels: from 10, the commonest, to 80, all."""
    table = _table()
    levels = zip(table[::2], map(int, table[1::2]), strict=True)
    return frozenset(word for word, own in levels if own <= level)


def _table() -> list[str]:
    return (DATA / "words.tsv").read_text(encoding="ascii").split()  # word, level, word, ...
