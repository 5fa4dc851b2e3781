"""What a model counts as one step: a word, or a single character."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from cs42lib.markov.checks import MAX_SENTENCE_WORDS
from cs42lib.markov.corpus import words_of
from cs42lib.markov.engine.index import Numbers
from cs42lib.markov.handout import CLOSERS, SENTENCE_ENDS

LINE_END = "\n"  # a walk may give this between two words, to end a sentence there
LETTER = r"[^\W\d_]"
ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Messrs|Dr|Prof|Rev|St|Gen|Capt|Col|Lt|Sgt|Gov|Sen|Mt|vs?|pp?|vol|cf|al)"
    rf"|(?:^\W*|—|--)(?P<initial>(?!I){LETTER})"
    rf"|(?<!{LETTER}|\.)(?:{LETTER}{{1,2}}\.-?)+{LETTER}{{1,2}})\.$"
)
LONGEST_ABBREVIATION = 24
OTHER_STOPS = "।॥؟۔։።။។"  # of Hindi, Arabic, Urdu, Armenian, Amharic, Burmese and Khmer
MAX_SENTENCE_CHARACTERS = 5000
CHUNK = re.compile(r"(?s).{1,65536}\S*")  # whole words, few enough to hold as strings at once
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")


def lacks_spaces(text: str) -> bool:
    """Does it begin mostly in Chinese, Japanese, Thai or Lao, which don't space their words?"""
    return len(UNSPACED_SCRIPT.findall(text[:2000])) > len(text[:2000]) / 3


def lacks_stops(text: str) -> bool:
    """Does it begin with many lines to each end of a sentence, as a poem or a song does?"""
    lines = sum(bool(line.strip()) for line in text[:20_000].splitlines())
    stops = re.findall(f"[{''.join(SENTENCE_ENDS)}{OTHER_STOPS}]+", text[:20_000])
    return lines > 1 and lines >= 4 * len(stops)


def is_abbreviation(word: str) -> bool:
    """Is its full stop that of a title, an initial or a dotted abbreviation? "I." is a word.

    >>> [is_abbreviation(word) for word in ["(Dr.", "É.", "Ph.D.", "I.", "AT&T.", "bbc.co.uk."]]
    [True, True, True, False, False, False]
    """
    found = ABBREVIATION.search(word.rstrip(CLOSERS)[-LONGEST_ABBREVIATION:])
    return found is not None and (found["initial"] or "A").isupper()


class Words:
    """Text as the words between its spaces. `strict` keeps to the handout's end of a sentence."""

    name, gap = "word", " "
    split = staticmethod(words_of)

    @classmethod
    def read(cls, text: str) -> Iterator[Sequence[str]]:
        """The text's words, a part at a time."""
        return (words_of(chunk[0]) for chunk in CHUNK.finditer(text))

    def __init__(self, vocabulary: list[str], strict: bool) -> None:
        self.vocabulary, self.strict = vocabulary, strict
        self.stops = SENTENCE_ENDS + (() if strict else tuple(OTHER_STOPS))
        stopped = list(filter(self.has_stop, vocabulary))
        self.any_stop = bool(stopped)
        self.enders = {LINE_END, *(stopped if strict else filterfalse(is_abbreviation, stopped))}

    def has_stop(self, word: str) -> bool:
        return word.rstrip(CLOSERS).endswith(self.stops)

    def sentences(self, words: Iterator[str]) -> Iterator[str]:
        """Group words into sentences. Stop at one that is unfinished or too long, and drop it."""
        enders = self.enders
        while True:
            sentence = []
            for word in islice(words, MAX_SENTENCE_WORDS):
                sentence.append(word)
                if word in enders:
                    break
            else:
                if 0 < len(sentence) < MAX_SENTENCE_WORDS and self.has_stop(sentence[-1]):
                    yield " ".join(sentence)  # the text's last word is an abbreviation
                return
            if text := " ".join(sentence).rstrip():
                yield text

    def openings(self, numbers: Numbers) -> NDArray[np.intp]:
        """The positions that come just after the end of a sentence."""
        ends = np.array([word in self.enders for word in self.vocabulary])
        return np.flatnonzero(ends[numbers]) + 1


class Characters(Words):
    """Text as characters, with one space for each stretch of white space."""

    name, gap = "character", ""

    @staticmethod
    def split(text: str) -> list[str]:
        return list(" ".join(words_of(text)))

    @classmethod
    def read(cls, text: str) -> Iterator[Sequence[str]]:
        parts = filter(None, map(" ".join, Words.read(text)))
        return (" " + part if number else part for number, part in enumerate(parts))

    def __init__(self, vocabulary: list[str], strict: bool) -> None:
        super().__init__(vocabulary, strict)
        # Only the next character shows whether a sentence is over: think of 3.14, or of 。」
        spaced = f"[{''.join(self.stops)}][{re.escape(CLOSERS)}]* "
        self.end = re.compile(spaced + "|[。！？][’”）】」』]*+(?=[^。！？])")

    def ends(self, text: str) -> Iterator[int]:
        """The position after each sentence's end."""
        for end in self.end.finditer(text):
            word = text[max(0, end.start() - LONGEST_ABBREVIATION) : end.start() + 1].split()[-1]
            if self.strict or not is_abbreviation(word):
                yield end.end()

    def sentences(self, words: Iterator[str]) -> Iterator[str]:
        text, more = "", "start"
        while more and len(text) < MAX_SENTENCE_CHARACTERS:
            more = "".join(islice(words, 100))
            text += more
            parts = (text[a:b] for a, b in pairwise([0, *self.ends(text), None]))
            *finished, text = LINE_END.join(parts).split(LINE_END)
            yield from filter(None, map(str.strip, finished))
        if not more and self.has_stop(text.strip()):
            yield text.strip()

    def openings(self, numbers: Numbers) -> NDArray[np.intp]:
        text = "".join([self.vocabulary[number] or "\n" for number in numbers.data])
        return np.fromiter(self.ends(text), np.intp)
