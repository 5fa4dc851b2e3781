"""Markov text, as Harvey Mudd's CS 42 sets it.

Note which words follow each run of k words in some texts. Then write new text by choosing,
again and again, a word that has followed the last k.
"""

import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from cs42lib.dice import Seed, dice
from cs42lib.errors import InputError, InputWarning, check_whole, counted, quoted

Context = tuple[str, ...]  # k words in a row
Dictionary = dict[Context, list[str]]
Texts = str | Iterable[str] | Mapping[str, str]  # one text, several, or several by name
Corpus = dict[str, list[str]]  # the words of each text, by its name

SENTENCE_ENDS = tuple(".!?。！？")
CLOSERS = "\"'’”‘“»«›‹)]}）】」』"  # any quote may close: »so«, «so» and „so“ are all in use
MAX_FAILURES = 100
MAX_SENTENCE_WORDS = 1000
MAX_SENTENCES = 100_000
MAX_KEY_WORDS = 100_000_000  # in all of a dictionary's keys together: 800 MB
NO_SENTENCE_ENDS = (
    "No sentence ever ends, as no word ends in . ! or ?. Use a text with punctuation, "
    "or generate by word count with Model.generate_words."
)


def words_of(text: str) -> list[str]:
    """The words of a text. Capitals and punctuation stay.

    >>> words_of("I like spam.")
    ['I', 'like', 'spam.']
    """
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {quoted(text)}.")
    return unicodedata.normalize("NFC", text).split()  # NFC: one spelling for each accent


def ends_sentence(word: str) -> bool:
    """Does the word end in . ! or ?, leaving closing quotes and brackets aside?

    >>> ends_sentence("lot!"), ends_sentence('"Why?"'), ends_sentence("spam,")
    (True, True, False)
    """
    return word.rstrip(CLOSERS).endswith(SENTENCE_ENDS)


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
        raise InputError(
            f"k = {k} is too large: the longest text has {counted(longest, 'word')}, "
            f"so k can be at most {longest - 1}."
        )
    if k > (most := MAX_KEY_WORDS // sum(map(len, corpus.values()))):
        raise InputError(f"k = {k} needs too much memory: for this text, k can be at most {most}.")
    for name, words in corpus.items():
        if len(words) <= k:
            note = f"{name} is skipped: k = {k} needs more than its {counted(len(words), 'word')}."
            warnings.warn(note, InputWarning, stacklevel=3)
    return [words for words in corpus.values() if len(words) > k]


def tabulate(word_lists: Iterable[list[str]], k: int) -> Dictionary:
    """Slide a window of k words along each list, and note the word that comes after it."""
    dictionary: Dictionary = {}
    for words in word_lists:
        for i in range(len(words) - k):
            context = tuple(words[i : i + k])
            dictionary.setdefault(context, []).append(words[i + k])
    return dictionary


def build_dictionary(texts: Texts, k: int) -> Dictionary:
    """For each run of k words, the words that follow it: in text order, with repeats.

    >>> spam = "I like spam and I like chocolate.  I like spam a lot!"
    >>> build_dictionary([spam], 2)["I", "like"]
    ['spam', 'chocolate.', 'spam']
    """
    return tabulate(long_enough(corpus_of(texts), k), k)


def walk(dictionary: Dictionary, start: Sequence[str], rng: Random) -> Iterator[str]:
    """The starting words, then random followers, until nothing has ever come next."""
    yield from start
    context = tuple(start)
    while followers := dictionary.get(context):
        word = rng.choice(followers)  # a word listed twice is twice as likely
        yield word
        context = (*context, word)[1:]


def sentences_in(words: Iterable[str], is_end: Callable[[str], bool]) -> Iterator[str]:
    """Group words into sentences. An unfinished one is dropped, and an endless one stops us."""
    sentence = []
    for word in words:
        sentence.append(word)
        if is_end(word):
            yield " ".join(sentence)
            sentence = []
        elif len(sentence) == MAX_SENTENCE_WORDS:
            return


def generate_sentences(
    dictionary: Dictionary,
    starts: Sequence[Sequence[str]],
    n: int,
    seed: Seed = None,
    *,
    is_end: Callable[[str], bool] = ends_sentence,
) -> list[str]:
    """n sentences. Walk from one of the starts, and start over at each dead end.

    >>> generate_sentences(build_dictionary("Cats nap. Dogs run.", 1), [("Cats",)], 3)
    ['Cats nap.', 'Dogs run.', 'Cats nap.']
    """
    check_whole("The number of sentences", n, 0, MAX_SENTENCES)
    check_starts(dictionary, starts)
    rng = dice(seed)
    sentences: list[str] = []
    failures = 0
    while len(sentences) < n:
        words = walk(dictionary, rng.choice(starts), rng)
        finished = list(islice(sentences_in(words, is_end), n - len(sentences)))
        sentences += finished
        failures = 0 if finished else failures + 1
        if failures == MAX_FAILURES:
            raise InputError(why_no_sentence(dictionary, is_end))
    return sentences


def check_starts(dictionary: Dictionary, starts: Sequence[Sequence[str]]) -> None:
    """Raise InputError unless there are starts, each a sequence of words."""
    if not starts or any(isinstance(start, str) for start in starts):
        example = next(iter(dictionary), ("I", "like"))
        raise InputError(f"starts must list each text's first k words, such as [{example}].")


def why_no_sentence(dictionary: Dictionary, is_end: Callable[[str], bool]) -> str:
    """Explain why walk after walk ended without a sentence."""
    if not any(is_end(word) for followers in dictionary.values() for word in followers):
        return NO_SENTENCE_ENDS
    return (
        f"{MAX_FAILURES} tries in a row met a dead end, or passed {MAX_SENTENCE_WORDS:,} words, "
        "before a sentence ended. Try a smaller k, or texts with more sentences."
    )
