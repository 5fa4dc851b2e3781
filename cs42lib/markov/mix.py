"""The playground's chosen texts as one model, which writes from each text in turn."""

import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

from cs42lib.common.errors import InputError, InputWarning, quoted
from cs42lib.common.seeds import make_rng
from cs42lib.markov.engine.concordance import Run
from cs42lib.markov.engine.model import Model, SentenceOf
from cs42lib.markov.engine.units import Characters, Words

MAX_MIX = {"word": 25_000_000, "character": 5_000_000}  # in characters, to keep a kernel small
MAX_WORD = 1000  # characters
HUGE_WORD = re.compile(rf"(?<!\S)\S{{{MAX_WORD + 1}}}")
ORDERS = {"word": range(9), "character": range(0, 21, 2)}  # the k's on the chart
OPENINGS_TRIED = 10
SENTENCES_TRIED = 500  # to find one whose first run is from a given text


@dataclass(frozen=True)
class Settings:
    """What the controls say. A length is a number, and whether it counts sentences or words."""

    chosen: tuple[str, ...] = ()
    k: int = 2
    seed: int = 0
    start: str = ""
    length: tuple[int, bool] = (3, True)
    novel: bool = False
    characters: bool = False
    lines: bool = False


class Piece(NamedTuple):
    """A run of what was written, and how often each text has it, the commonest first."""

    run: Run
    counts: dict[str, int]


Line = list[Piece | str]  # a string says what a student's code got wrong at that place


class Mix(Model):
    """A model of the chosen texts, with what the playground needs to know about it."""

    def __init__(self, texts: Mapping[str, str], characters: bool, lines: bool) -> None:
        self.units = units = Characters if characters else Words
        if sum(map(len, texts.values())) > (most := MAX_MIX[units.name]):
            raise InputError(f"By {units.name}s, a mix can have {most:,} characters. Choose less.")
        for name, text in texts.items():
            if not characters and (word := HUGE_WORD.search(text)):
                raise InputError(
                    f"{name} has a “word” of over {MAX_WORD:,} characters, which begins "
                    f"{quoted(word[0][:20])}. Take it out, or go by characters (in Options)."
                )
        super().__init__(texts, characters=characters, lines=lines)
        self.texts, self.sizes, self.orders = texts, self._texts.lengths, ORDERS[units.name]
        self.vocabulary = self._texts.vocabulary

    def longer_than(self, k: int) -> list[str]:
        """The names of the texts that can be used at this k."""
        return [name for name, size in self.sizes.items() if size > k]

    def holds(self, words: list[str]) -> bool:
        """Does some text have these words in a row?"""
        return self._is_copy(self.units.gap.join(words))

    def ends_sentence(self, word: str) -> bool:
        return word in self._units.enders

    @cached_property
    def novelties(self) -> dict[int, float]:
        """The share of new sentences at each k."""
        shares = {}
        for k in self.orders:
            with suppress(InputError), warnings.catch_warnings(action="ignore"):
                shares[k] = self.novelty(k, seed=0, sentences=100)
        return shares

    def write(self, settings: Settings) -> list[str]:
        """Sentences, or paragraphs of words, that start from each text in turn."""
        (n, by_sentence), k, rng = settings.length, settings.k, make_rng(settings.seed)
        if by_sentence and not self._can_end:
            raise InputError(
                "No sentence ever ends, as no word ends in . ! or ?. In Options, let lines end "
                "sentences, or choose a length in words."
            )
        turns, given = self.longer_than(k), self.units.split(settings.start)
        rng.shuffle(turns)
        if not by_sentence:
            steps = n if self.units.gap else 5 * n  # a typist's word is five characters
            if given:
                return [self.generate_words(steps, k, rng, start=given)]
            return [
                self._opened_by(name, partial(self.generate_words, share, k, rng))
                for turn, name in enumerate(turns)
                if (share := len(range(turn, steps, len(turns))))
            ]
        generate = partial(self.generate, k=k, seed=rng, novel=settings.novel)
        if len(turns) == 1:  # one text needs no turns, so its sentences can follow on
            return generate(n, start=given or "sentence")
        written = generate(1, start=given) if given else []
        while len(written) < n:
            name = turns.pop(0)
            try:
                written.append(self._opened_by(name, lambda start: generate(1, start=start)[0]))
                turns.append(name)
            except InputError as error:
                if not turns:
                    raise
                note = f"No sentence starts from {name}. {error.plain}"
                warnings.warn(note, InputWarning, stacklevel=2)
        return written

    def _opened_by(self, name: str, write: Callable[..., str]) -> str:
        """Write from that text. Try again if a longer one takes over at once, after "It is"."""
        for _ in range(SENTENCES_TRIED):
            if name in self.holders(text := write(start=SentenceOf(name))):
                break
        return text

    def holders(self, text: str) -> list[str]:
        """The texts that have this one's first run. The first has it most often."""
        return list(self._texts.by_text(self._texts.match(self._split(text))[1]))

    def trace(self, text: str) -> Line:
        """The text's runs. One that several texts share is quoted from the one that has it most."""
        line = Line()
        for run in self.runs(text) if text else []:
            length, places = self._texts.match(self._split(run.text))
            found = self._texts.by_text(places) if length else {}
            best = self._texts.run_at(next(iter(found.values())), length) if found else run
            line.append(Piece(best, {name: len(places) for name, places in found.items()}))
        return line

    def opening(self, given: str, k: int, rng: Random) -> list[str]:
        """The words that a walk by hand begins with: those given, or some sentence's first k."""
        if words := self.units.split(given):
            return words
        for _ in range(OPENINGS_TRIED):  # look for an opening that leaves a choice
            text = self.generate_words(k, k, rng, start="sentence")
            if len(self.followers(text)) > 1:
                break
        return self._split(text)
