"""Markov text, as Harvey Mudd's CS 42 sets it.

Note which words follow each run of k words in some texts. Then write new text by choosing,
again and again, a word that has followed the last k.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from cs42lib.dice import Seed, dice
from cs42lib.errors import InputError, check_whole
from cs42lib.markov.corpus import Texts, corpus_of, long_enough

Context = tuple[str, ...]  # k words in a row
Dictionary = dict[Context, list[str]]

SENTENCE_ENDS = tuple(".!?。！？")
CLOSERS = "\"'’”‘“»«›‹)]}）】」』"  # any quote may close: »so«, «so» and „so“ are all in use
MAX_FAILURES = 100
MAX_SENTENCE_WORDS = 1000
MAX_SENTENCES = 100_000
NO_SENTENCE_ENDS = (
    "No sentence ever ends, as no word ends in . ! or ?. Use a text with punctuation, "
    "or generate by word count in Python, with Model.generate_words."
)


def ends_sentence(word: str) -> bool:
    """Does the word end in . ! or ?, leaving closing quotes and brackets aside?

    >>> ends_sentence("lot!"), ends_sentence('"Why?"'), ends_sentence("spam,")
    (True, True, False)
    """
    return word.rstrip(CLOSERS).endswith(SENTENCE_ENDS)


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
    word_lists = long_enough(corpus_of(texts), k)  # each text, split into words
    return tabulate(word_lists, k)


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
    """Raise InputError unless there are starts of k words, and the walk can leave one of them."""
    example = next(iter(dictionary), ())
    if not starts or any(isinstance(start, str) or len(start) > len(example) for start in starts):
        raise InputError(f"starts must list each text's first k words, such as [{example}].")
    if not any(tuple(start) in dictionary or any(map(ends_sentence, start)) for start in starts):
        raise InputError(f"No start is a key of the dictionary. Use k words such as {example}.")


def why_no_sentence(dictionary: Dictionary, is_end: Callable[[str], bool]) -> str:
    """Explain why walk after walk ended without a sentence."""
    if not any(is_end(word) for followers in dictionary.values() for word in followers):
        return NO_SENTENCE_ENDS
    return (
        f"{MAX_FAILURES} tries in a row met a dead end, or passed {MAX_SENTENCE_WORDS:,} words, "
        "before a sentence ended. Try a smaller k, or texts with more sentences."
    )
