"""The handout's functions as the library offers them.

Beyond answers.py, they check their arguments, take a seed, and know the quotes and full stops of
more languages.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from cs42lib.common.errors import InputError
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.markov.checks import MAX_FAILURES, MAX_SENTENCE_WORDS, check_walk, why_no_sentence
from cs42lib.markov.corpus import Texts, corpus_of, long_enough

Context = tuple[str, ...]  # k words in a row
Dictionary = dict[Context, list[str]]  # the words that follow each context


SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")
CLOSERS = "\"'’”‘“»«›‹)]}）】」』"  # any quote may close: »so«, «so» and „so“ are all in use


def ends_sentence(word: str) -> bool:
    """Does the word end in . ! or ?, leaving closing quotes and brackets aside?

    >>> ends_sentence("lot!"), ends_sentence('"Why?"'), ends_sentence("spam,")
    (True, True, False)
    """
    return word.rstrip(CLOSERS).endswith(SENTENCE_ENDS)


def tabulate(word_lists: Iterable[list[str]], k: int) -> Dictionary:
    """Slide a window of k words along each list, and note the next word."""
    dictionary: Dictionary = {}
    for words in word_lists:
        for i in range(len(words) - k):
            context = tuple(words[i : i + k])
            if context not in dictionary:
                dictionary[context] = []
            dictionary[context].append(words[i + k])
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
    while dictionary.get(context):
        word = rng.choice(dictionary[context])  # listed twice, twice as likely
        yield word
        context = (*context, word)[1:]  # the oldest word drops out


def take_sentences(
    words: Iterable[str], n: int, is_end: Callable[[str], bool] = ends_sentence
) -> list[str]:
    """Up to n sentences from the words. An unfinished one is dropped.

    >>> take_sentences(["Cats", "nap.", "Dogs"], 5)
    ['Cats nap.']
    """
    sentences = []
    sentence = []
    for word in words:
        sentence.append(word)
        if is_end(word):
            sentences.append(" ".join(sentence))
            sentence = []
        if len(sentences) == n or len(sentence) == MAX_SENTENCE_WORDS:
            break
    return sentences


def generate_sentences(
    dictionary: Dictionary, starts: Sequence[Sequence[str]], n: int, seed: Seed = None
) -> list[str]:
    """n sentences. Walk from one of the starts, and start over at each dead end.

    >>> generate_sentences(build_dictionary("Cats nap. Dogs run.", 1), [("Cats",)], 3)
    ['Cats nap.', 'Dogs run.', 'Cats nap.']
    """
    check_walk(dictionary, starts, n)
    rng = make_rng(seed)
    sentences: list[str] = []
    failures = 0
    while len(sentences) < n:
        words = walk(dictionary, rng.choice(starts), rng)
        finished = take_sentences(words, n - len(sentences))
        sentences += finished
        failures = 0 if finished else failures + 1
        if failures == MAX_FAILURES:
            raise InputError(why_no_sentence(has_sentence_end(dictionary.values())))
    return sentences


def has_sentence_end(word_lists: Iterable[list[str]]) -> bool:
    """Does any word in these lists end a sentence?"""
    return any(ends_sentence(word) for words in word_lists for word in words)
