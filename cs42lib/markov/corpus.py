"""From the training texts, however they are given, to lists of words that suit k."""

import unicodedata
import warnings
from collections.abc import Iterable, Mapping

from cs42lib.errors import InputError, InputWarning, check_whole, counted, quoted

Texts = str | Iterable[str] | Mapping[str, str]  # one text, several, or several by name
Corpus = dict[str, list[str]]  # the words of each text, by its name

MAX_KEY_WORDS = 100_000_000  # in all of a dictionary's keys together: 800 MB


def words_of(text: str) -> list[str]:
    """The words of a text. Capitals and punctuation stay.

    >>> words_of("I like spam.")
    ['I', 'like', 'spam.']
    """
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {quoted(text)}.")
    return unicodedata.normalize("NFC", text).split()  # NFC: one spelling for each accent


def corpus_of(texts: Texts) -> Corpus:
    """The words of each text. Texts that have no names are numbered."""
    if not isinstance(texts, Iterable) or isinstance(texts, str):
        texts = [texts]
    if not isinstance(texts, Mapping):
        texts = {f"Text {number}": text for number, text in enumerate(texts, 1)}
    corpus = {name: words_of(text) for name, text in texts.items()}
    if not any(corpus.values()):
        raise InputError("There are no words to learn from. Give at least one text.")
    return corpus


def long_enough(corpus: Corpus, k: int) -> list[list[str]]:
    """The texts with more than k words. The others are skipped, with a warning."""
    longest = max(map(len, corpus.values()))
    if check_whole("k", k, 0) >= longest:
        hint = " If that word is a file's name, use Model.from_files." if longest == 1 else ""
        raise InputError(
            f"k = {k} is too large: the longest text has {counted(longest, 'word')}, "
            f"so k can be at most {longest - 1}.{hint}"
        )
    if k > (most := MAX_KEY_WORDS // sum(map(len, corpus.values()))):
        raise InputError(f"k = {k} needs too much memory: for this text, k can be at most {most}.")
    for name, words in corpus.items():
        if len(words) <= k:
            note = f"{name} is skipped: k = {k} needs more than its {counted(len(words), 'word')}."
            warnings.warn(note, InputWarning, stacklevel=3)
    return [words for words in corpus.values() if len(words) > k]


def add_text(texts: dict[str, str], name: str, text: str) -> None:
    """Add a text under its name. A file given twice counts twice."""
    texts[name if name not in texts else f"{name} ({len(texts) + 1})"] = text
