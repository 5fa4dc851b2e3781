"""A Markov model that keeps its texts, so that you can ask it for any k.

It holds the words of each text, and the handout's dictionary for the k last asked for.
"""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Self

from cs42lib.dice import Seed, dice
from cs42lib.errors import check_choice, check_whole
from cs42lib.markov import handout
from cs42lib.markov.corpus import Texts, add_text, corpus_of, long_enough, words_of
from cs42lib.markov.handout import Context, Dictionary
from cs42lib.textfiles import FilePath, read_text

TITLES = {"Mr.", "Mrs.", "Ms.", "Messrs.", "Dr.", "Prof.", "Rev.", "St.", "Gen.", "Capt.", "Col."}
OPENERS = "\"'‘“„«»([{"
MAX_WORDS = 10_000_000


class Model:
    """Trained on a string, a list of strings, or a mapping from name to text.

    A title such as `Mr.` doesn't end a sentence, unless `strict` asks for the handout's rule.

    >>> Model("Mr. Fox naps. Dogs run.").generate(2, k=1)
    ['Mr. Fox naps.', 'Dogs run.']
    """

    def __init__(self, texts: Texts, *, strict: bool = False) -> None:
        self._corpus = corpus_of(texts)
        self._strict = strict
        self._latest: tuple[int, Dictionary] | None = None

    @classmethod
    def from_files(
        cls,
        paths: FilePath | Iterable[FilePath],
        encoding: str | None = None,
        *,
        strict: bool = False,
    ) -> Self:
        """A model of one text file or several."""
        files = [paths] if isinstance(paths, str | os.PathLike) else paths
        texts: dict[str, str] = {}
        for path in files:
            add_text(texts, os.fspath(path), read_text(path, encoding))
        return cls(texts, strict=strict)

    def __repr__(self) -> str:
        return f"<Model of {sum(map(len, self._corpus.values())):,} words>"

    def followers(self, words: str | Sequence[str]) -> dict[str, int]:
        """How often each word comes right after these words. Empty if none does.

        >>> Model("I like spam and I like chocolate.  I like spam a lot!").followers("I like")
        {'spam': 2, 'chocolate.': 1}
        """
        context = words_of(words if isinstance(words, str) else " ".join(words))
        k = len(context)
        counts = Counter(
            text[i + k]
            for text in self._corpus.values()
            for i in range(len(text) - k)
            if text[i : i + k] == context
        )
        return dict(counts)

    def generate(
        self, sentences: int, k: int, seed: Seed = None, *, start: str = "file"
    ) -> list[str]:
        """Exactly that many sentences.

        They start as a random text does, or with start="sentence", as a random sentence does.
        """
        dictionary, starts = self._prepare(k, start)
        return handout.generate_sentences(dictionary, starts, sentences, seed, is_end=self._is_end)

    def generate_words(self, words: int, k: int, seed: Seed = None, *, start: str = "file") -> str:
        """Exactly that many words, for texts in which no sentence ends.

        >>> Model("tick tock").generate_words(5, k=1)
        'tick tock tick tock tick'
        """
        check_whole("The number of words", words, 0, MAX_WORDS)
        dictionary, starts = self._prepare(k, start)
        rng = dice(seed)
        written: list[str] = []
        while len(written) < words:
            walk = handout.walk(dictionary, rng.choice(starts), rng)
            written += islice(walk, words - len(written))
        return " ".join(written)

    def _is_end(self, word: str) -> bool:
        return handout.ends_sentence(word) and (self._strict or word.lstrip(OPENERS) not in TITLES)

    def _prepare(self, k: int, start: str) -> tuple[Dictionary, list[Context]]:
        """The dictionary for this k, and the contexts that a walk may start from."""
        check_choice("start", start, ("file", "sentence"))
        texts = long_enough(self._corpus, k)
        if self._latest is None or self._latest[0] != k:
            self._latest = (k, handout.tabulate(texts, k))
        starts = [tuple(words[:k]) for words in texts]
        if start == "sentence":
            starts += [
                tuple(words[i : i + k])
                for words in texts
                for i in range(1, len(words) - k)
                if self._is_end(words[i - 1])
            ]
        return self._latest[1], starts
