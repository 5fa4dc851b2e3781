"""A Markov model that is trained once, for every k.

It keeps no dictionary. Its concordance finds the places where any k words occur, and the word
after a random one of those places is a random follower.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from random import Random
from typing import Self

import numpy as np

from cs42lib.common.errors import InputError, InputWarning, check_whole, counted, quoted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.common.textfiles import FilePath, read_text
from cs42lib.markov.checks import MAX_FAILURES, MAX_SENTENCES, why_no_sentence
from cs42lib.markov.corpus import Texts, add_text, check_order, check_size, named
from cs42lib.markov.engine.concordance import Concordance, Run
from cs42lib.markov.engine.lines import Lines
from cs42lib.markov.engine.units import Characters, Words, lacks_spaces

Phrase = str | Sequence[str]  # some words, as one string or one by one

MAX_WORDS = 10_000_000
MAX_COPIES = 1000  # sentences in a row that are dropped for not being new


@dataclass
class SentenceOf:
    """A start: the opening of a random sentence of this text."""

    name: str


Start = Phrase | SentenceOf


def is_random(start: Start) -> bool:
    """Are this start's first words chosen at random?"""
    return isinstance(start, SentenceOf) or start in ("file", "sentence")


class Model:
    """Trained on a string, a list of strings, or a mapping from name to text.

    `Mr.`, `J.` and `e.g.` don't end a sentence, and the full stops of scripts such as Hindi's do,
    unless `strict` asks for the handout's rule. With `lines`, the end of a line ends one too.
    With `characters`, each step is one character: read "character" for "word" everywhere.

    >>> Model("Mr. Fox naps. Dogs run.").generate(2, k=1)
    ['Mr. Fox naps.', 'Dogs run.']
    """

    def __init__(
        self, texts: Texts, *, strict: bool = False, characters: bool = False, lines: bool = False
    ) -> None:
        texts = named(texts)
        check_size(texts.values())
        units = Characters if characters else Words
        for name, text in texts.items():
            if not characters and lacks_spaces(text):
                note = f"{name} has few spaces between its words. Try character mode."
                warnings.warn(note, InputWarning, stacklevel=2)
        self._texts = Concordance(texts, units)
        self._units = units(self._texts.vocabulary, strict)
        self._lines = Lines(texts.values(), self._texts, units) if lines else None
        self._can_end = lines or self._units.any_stop

    @classmethod
    def from_files(
        cls,
        paths: FilePath | Iterable[FilePath],
        encoding: str | None = None,
        *,
        strict: bool = False,
        characters: bool = False,
        lines: bool = False,
    ) -> Self:
        """A model of one file or several, such as plain text, Markdown or Word."""
        texts: dict[str, str] = {}
        for path in [paths] if isinstance(paths, str) or not isinstance(paths, Iterable) else paths:
            add_text(texts, str(path), read_text(path, encoding))
            check_size(texts.values())
        return cls(texts, strict=strict, characters=characters, lines=lines)

    def __repr__(self) -> str:
        return f"<Model of {counted(sum(self._texts.lengths.values()), self._units.name)}>"

    def followers(self, words: Phrase) -> dict[str, int]:
        """How often each word comes right after these words, commonest first. Empty if none does.

        >>> Model("I like spam and I like chocolate.  I like spam a lot!").followers("I like")
        {'spam': 2, 'chocolate.': 1}
        """
        context = self._split(words)
        numbers = self._texts.index.words[self._texts.places(context) + len(context)]
        numbers, counts = np.unique(numbers, return_counts=True)
        commonest = np.argsort(-counts, stable=True)
        return {self._texts.vocabulary[numbers[i]]: int(counts[i]) for i in commonest}

    def generate(
        self,
        sentences: int,
        k: int,
        seed: Seed = None,
        *,
        start: Start = "file",
        novel: bool = False,
    ) -> list[str]:
        """Exactly that many sentences. With `novel`, only ones that are not in the texts.

        They start as a random text does, or with start="sentence", as one of its sentences does.
        Any other `start` is the words to begin with.
        """
        wanted = check_whole("The number of sentences", sentences, 0, MAX_SENTENCES)
        walks = self._walks(k, start, make_rng(seed), self._lines)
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
                if len(kept) == wanted or not (kept or is_random(start)):
                    break  # given words must open the first sentence that is kept
            if failures == MAX_FAILURES or (failures and not self._can_end):
                raise InputError(why_no_sentence(self._can_end))
        return kept

    def generate_words(
        self, words: int, k: int, seed: Seed = None, *, start: Start = "file"
    ) -> str:
        """Exactly that many words, whether or not sentences end.

        >>> Model("tick tock").generate_words(5, k=1)
        'tick tock tick tock tick'
        """
        check_whole(f"The number of {self._units.name}s", words, 0, MAX_WORDS)
        walks = self._walks(k, start, make_rng(seed))
        return self._units.gap.join(islice(chain.from_iterable(walks), words))

    def runs(self, text: Phrase) -> list[Run]:
        """The text cut into the fewest runs that are each copied word for word from a source.

        >>> model = Model({"cats": "Cats nap all day.", "dogs": "Dogs run all night."})
        >>> [(run.text, run.source) for run in model.runs("Cats nap all night.")]
        [('Cats nap all', 'cats'), ('night.', 'dogs')]
        """
        words = self._split(text)
        runs, done = [], 0
        while done < len(words):
            runs.append(self._texts.longest_run(words, done))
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

    def _is_copy(self, sentence: str) -> bool:
        words = self._units.split(sentence)
        return self._texts.match(words)[0] == len(words)

    def _walks(
        self, k: int, start: Start, rng: Random, lines: Lines | None = None
    ) -> Iterator[Iterator[str]]:
        """Walk after walk, each from a new start to a dead end. Texts start equally often."""
        texts = self._texts
        k = check_order(texts.lengths, k, self._units.name)
        names = [name for name, length in texts.lengths.items() if length > k]
        lead: list[str] = []
        if isinstance(start, SentenceOf):
            groups = [self._openings[start.name]]
        elif start == "sentence":
            groups = [self._openings[name] for name in names]
        elif start == "file":
            firsts = dict(zip(texts.names, texts.starts, strict=True))
            groups = [[firsts[name] for name in names]]
        else:
            lead, places = self._find_start(self._split(start), k)
            groups = [places]

        def walk() -> Iterator[str]:
            place = rng.choice(rng.choice(groups) if len(groups) > 1 else groups[0])
            if lines:
                return chain(lead, lines.walk(place, k, rng))
            words = map(texts.vocabulary.__getitem__, texts.index.walk(place, k, rng))
            return chain(lead, words) if lead else words

        return (walk() for _ in count())

    @cached_property
    def _openings(self) -> dict[str, Sequence[int]]:
        """Where the sentences of each text start."""
        texts, words = self._texts, self._texts.index.words
        places = np.union1d(texts.starts, self._units.openings(words))
        if self._lines:
            places = np.union1d(places, np.flatnonzero(self._lines.breaks))
        places = places[words[places] >= texts.index.texts]
        parts = np.split(places, places.searchsorted(texts.starts[1:]))
        return {name: part.data for name, part in zip(texts.names, parts, strict=True)}

    def _find_start(self, words: list[str], k: int) -> tuple[list[str], Sequence[int]]:
        """Find as many of the last k words as occur together: the words before those, and where."""
        if not words:
            raise InputError('start must be "file", "sentence" or some words to begin with.')
        for word in words:
            self._texts.check_known(word)
        for cut in range(max(0, len(words) - k), len(words) + (k == 0)):
            if len(places := self._texts.places(words[cut:])):
                return words[:cut], places.data
        raise InputError(f"Nothing ever follows {quoted(words[-1])}. Start with other words.")
