"""A Markov model that is trained once, for every k.

It gives each different word a number, and keeps its texts as one long array of those numbers,
with a sorted index (see index.py). The index says what can follow any words, and also where
any words came from.
"""

import os
import warnings
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple, Self

import numpy as np

from cs42lib.dice import Seed, dice
from cs42lib.errors import InputError, InputWarning, check_whole, counted, quoted
from cs42lib.markov.checks import MAX_FAILURES, MAX_SENTENCES, why_no_sentence
from cs42lib.markov.corpus import Texts, add_text, check_order, named
from cs42lib.markov.index import Index, Numbers
from cs42lib.markov.units import Characters, Words, lacks_spaces
from cs42lib.textfiles import FilePath, read_text

Phrase = str | Sequence[str]  # some words, as one string or one by one

MAX_CHARACTERS = 120_000_000  # in all the texts together
MAX_WORDS = 10_000_000
MAX_COPIES = 1000  # sentences in a row that are dropped for not being new


class Run(NamedTuple):
    """Words that stand together in a source."""

    text: str
    length: int  # in words, or in characters
    source: str | None  # None for a word that no text has
    places: int  # how often it occurs. The source and the passage are those of the first time
    before: str  # before + text + after is the original passage
    after: str


class Model:
    """Trained on a string, a list of strings, or a mapping from name to text.

    A title such as `Mr.` doesn't end a sentence, unless `strict` asks for the handout's rule.
    With `characters`, each step is one character: read "character" for "word" everywhere.

    >>> Model("Mr. Fox naps. Dogs run.").generate(2, k=1)
    ['Mr. Fox naps.', 'Dogs run.']
    """

    def __init__(self, texts: Texts, *, strict: bool = False, characters: bool = False) -> None:
        texts = named(texts)
        check_size(texts.values())
        units = Characters if characters else Words
        self._numbers = defaultdict[str, int](count(len(texts)).__next__)  # numbers each new word
        self._lengths: dict[str, int] = {}
        self._starts: list[int] = []
        numbers = array("i")
        for end_mark, (name, text) in enumerate(texts.items()):
            if not characters and lacks_spaces(text):
                note = f"{name} has few spaces between its words. Try character mode."
                warnings.warn(note, InputWarning, stacklevel=2)
            self._starts.append(len(numbers))
            for words in units.read(text):
                numbers.fromlist(list(map(self._numbers.__getitem__, words)))
            self._lengths[name] = len(numbers) - self._starts[-1]
            numbers.append(end_mark)
        self._names = list(texts)
        self._vocabulary = [""] * len(texts) + list(self._numbers)
        self._units = units(self._vocabulary, strict)
        self._index = Index(np.frombuffer(numbers, np.int32), len(texts))

    @classmethod
    def from_files(
        cls,
        paths: FilePath | Iterable[FilePath],
        encoding: str | None = None,
        *,
        strict: bool = False,
        characters: bool = False,
    ) -> Self:
        """A model of one file or several: plain text, Markdown or Word."""
        texts: dict[str, str] = {}
        for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
            add_text(texts, os.fspath(path), read_text(path, encoding))
            check_size(texts.values())
        return cls(texts, strict=strict, characters=characters)

    def __repr__(self) -> str:
        return f"<Model of {counted(sum(self._lengths.values()), self._units.name)}>"

    def followers(self, words: Phrase) -> dict[str, int]:
        """How often each word comes right after these words, commonest first. Empty if none does.

        >>> Model("I like spam and I like chocolate.  I like spam a lot!").followers("I like")
        {'spam': 2, 'chocolate.': 1}
        """
        context = self._split(words)
        numbers = self._index.words[self._places(context) + len(context)]
        numbers, counts = np.unique(numbers, return_counts=True)
        commonest = np.argsort(-counts, stable=True)
        return {self._vocabulary[numbers[i]]: int(counts[i]) for i in commonest}

    def generate(
        self,
        sentences: int,
        k: int,
        seed: Seed = None,
        *,
        start: Phrase = "file",
        novel: bool = False,
    ) -> list[str]:
        """Exactly that many sentences. With `novel`, only ones that are not in the texts.

        They start as a random text does, or with start="sentence", as a random sentence does.
        Any other `start` is the words to begin with.
        """
        wanted = check_whole("The number of sentences", sentences, 0, MAX_SENTENCES)
        walks = self._walks(k, start, dice(seed))
        kept: list[str] = []
        failures = copies = 0
        while len(kept) < wanted:
            failures += 1
            for sentence in self._units.sentences(next(walks)):
                failures = 0
                copies = copies + 1 if novel and self._is_copy(sentence) else 0
                if not copies:
                    kept.append(sentence)
                elif copies == MAX_COPIES:
                    raise InputError(
                        f"At k = {k}, {MAX_COPIES:,} sentences in a row were copies. "
                        "Try a smaller k, another start or more text, or allow copies."
                    )
                if len(kept) == wanted or not (kept or start in ("file", "sentence")):
                    break  # given words must open the first sentence that is kept
            if failures == MAX_FAILURES or (failures and not self._units.enders):
                raise InputError(why_no_sentence(bool(self._units.enders)))
        return kept

    def generate_words(
        self, words: int, k: int, seed: Seed = None, *, start: Phrase = "file"
    ) -> str:
        """Exactly that many words, whether or not sentences end.

        >>> Model("tick tock").generate_words(5, k=1)
        'tick tock tick tock tick'
        """
        check_whole(f"The number of {self._units.name}s", words, 0, MAX_WORDS)
        walks = self._walks(k, start, dice(seed))
        return self._units.gap.join(islice(chain.from_iterable(walks), words))

    def runs(self, text: Phrase) -> list[Run]:
        """The text cut into the fewest runs that are each copied word for word from a source.

        >>> model = Model({"cats": "Cats nap all day.", "dogs": "Dogs run all night."})
        >>> [(run.text, run.source) for run in model.runs("Cats nap all night.")]
        [('Cats nap all', 'cats'), ('night.', 'dogs')]
        """
        words = self._split(text)
        numbers = array("i", self._numbered(words))
        runs, done = [], 0
        while done < len(words):
            length, places = self._index.match(memoryview(numbers)[done:])
            runs.append(
                self._run(places, length) if length else Run(words[done], 1, None, 0, "", "")
            )
            done += runs[-1].length
        return runs

    def novelty(self, k: int, seed: Seed = None, *, sentences: int = 200) -> float:
        """The share of a sample of generated sentences that are not in the texts."""
        check_whole("The number of sentences", sentences, 1, MAX_SENTENCES)
        sample = self.generate(sentences, k, seed, start="sentence")
        return sum(not self._is_copy(sentence) for sentence in sample) / sentences

    def _split(self, phrase: Phrase) -> list[str]:
        gap = self._units.gap
        try:
            text = phrase if isinstance(phrase, str) else gap.join(phrase)
        except TypeError:
            raise InputError(f"Give words as a string or a list, not {quoted(phrase)}.") from None
        return self._units.split(f"|{gap}{text}{gap}|")[1:-1]  # keeps a space at either end

    def _numbered(self, words: Iterable[str]) -> Iterator[int]:
        return (self._numbers.get(word, -1) for word in words)

    def _is_copy(self, sentence: str) -> bool:
        words = self._units.split(sentence)
        return self._index.match(self._numbered(words))[0] == len(words)

    def _places(self, words: list[str]) -> Numbers:
        """The positions where these words occur, and some word follows them."""
        length, places = self._index.match(self._numbered(words))
        if length < len(words):
            return places[:0]
        return places[self._index.words[places + length] >= self._index.texts]

    def _text_at(self, position: int) -> tuple[str, int, int]:
        """The name, start and end of the text that holds the position."""
        number = bisect_right(self._starts, position) - 1
        name, start = self._names[number], self._starts[number]
        return name, start, start + self._lengths[name]

    def _run(self, places: Numbers, length: int) -> Run:
        def spell(start: int, end: int) -> str:
            return gap.join([self._vocabulary[n] for n in self._index.words.data[start:end]])

        gap, start = self._units.gap, int(places.min())
        name, first, last = self._text_at(start)
        end, margin = start + length, 15 if gap else 50
        before, after = (
            spell(max(first, start - margin), start),
            spell(end, min(last, end + margin)),
        )
        before, after = before and before + gap, after and gap + after
        return Run(spell(start, end), length, name, len(places), before, after)

    def _walks(self, k: int, start: Phrase, rng: Random) -> Iterator[Iterator[str]]:
        """Walk after walk, each from a fresh start to a dead end."""
        k = check_order(self._lengths, k, self._units.name)
        lead: list[str] = []
        if start == "file":
            places: Sequence[int] = self._starts
        elif start == "sentence":
            places = self._openings
        else:
            lead, places = self._find_start(self._split(start), k)

        def walk() -> Iterator[str]:
            place = rng.choice(places)
            while start in ("file", "sentence") and self._lengths[self._text_at(place)[0]] <= k:
                place = rng.choice(places)  # that text is skipped
            words = map(self._vocabulary.__getitem__, self._index.walk(place, k, rng))
            return chain(lead, words) if lead else words

        return (walk() for _ in count())

    @cached_property
    def _openings(self) -> Sequence[int]:
        """Where each sentence of the texts starts."""
        words = self._index.words
        places = np.union1d(self._starts, self._units.openings(words))
        return places[words[places] >= self._index.texts].data

    def _find_start(self, words: list[str], k: int) -> tuple[list[str], Sequence[int]]:
        """Find as many of the last k words as occur together: the words before those, and where."""
        if not words:
            raise InputError('start must be "file", "sentence" or some words to begin with.')
        for word in words:
            if word not in self._numbers:
                raise InputError(f"{quoted(word)} is not in the texts. {self._advice(word)}")
        for cut in range(max(0, len(words) - k), len(words) + (k == 0)):
            if len(places := self._places(words[cut:])):
                return words[:cut], places.data
        raise InputError(f"Nothing ever follows {quoted(words[-1])}. Start with other words.")

    def _advice(self, unknown: str) -> str:
        """The words that are most like an unknown one, capitals aside."""
        spellings = {word.casefold(): word for word in reversed(self._numbers)}
        close = [
            quoted(spellings[word]) for word in get_close_matches(unknown.casefold(), spellings)
        ]
        return f"Did you mean {' or '.join(close)}?" if close else "Start with other words."


def check_size(texts: Iterable[str]) -> None:
    """Raise InputError if the texts are too much for one model."""
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise InputError(f"The texts pass the limit of {MAX_CHARACTERS:,} characters. Use fewer.")
