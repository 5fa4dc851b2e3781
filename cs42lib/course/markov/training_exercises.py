"""The exercises that learn from the texts: ends_sentence, build_dictionary and first_words."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import Any

from cs42lib.checking.cases import Call, Case
from cs42lib.checking.comparing import same
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.mistakes import edited
from cs42lib.course.markov.walks import ENDLESS, OTHER, TINY
from cs42lib.markov.answers import build_dictionary, ends_sentence, first_words
from cs42lib.markov.handout import Context
from cs42lib.running.values import short_repr

WORDS = "a a. a! a? a, a; 3.5 .com spam lot! !a ?a a: Why? end. ? so... a- a?b"
APPEND = "dictionary[key].append(words[i + k])"


def is_right_truth_value(call: Call) -> bool:
    """Is the answer the right True or False? A regular expression's match or None will do too."""
    if call.got is None or isinstance(call.got, re.Match):
        by_pattern = isinstance(Call(call.function, Case(("a.",))).run().got, re.Match)
        return by_pattern and bool(call.got) == call.expected
    return same(call.expected, call.got)


def follower_counts(dictionary: Any) -> dict[Context, Counter[str]]:
    """How often each word follows each key, whatever types the dictionary uses for them."""
    return {
        tuple(key.split() if isinstance(key, str) else key): Counter(followers)
        for key, followers in dictionary.items()
        if len(followers) > 0
    }


def sorted_followers(call: Call) -> object:
    """The answer with each list sorted. A word in the place of a list is left as it is."""
    return {
        key: found if isinstance(found, str) else sorted(found) for key, found in call.got.items()
    }


def first_non_tuple(call: Call) -> str:
    """The first of the answer's items or keys that isn't a tuple."""
    return next((short_repr(each) for each in call.got if not isinstance(each, tuple)), "")


def followers_not_in_a_list(call: Call) -> str:
    others = (found for found in call.got.values() if not isinstance(found, list | tuple))
    return next(map(short_repr, others), "")


def key_without_followers(call: Call) -> str:
    return next((short_repr(key) for key, found in call.got.items() if len(found) == 0), "")


ENDS_SENTENCE = Exercise(
    ends_sentence,
    [(word,) for word in WORDS.split()],
    [
        "Only the word's last character matters.",
        'That is `word[-1]`. Look for it in `".!?"` with `in`: `"b" in "abc"` is True.',
    ],
    {
        'It never says False. If it uses "or", each side needs a whole comparison, because "!" '
        "alone counts as true.": [
            lambda _: True,
            *(
                lambda word, first=first, second=second: word[-1] == first or second
                for first in ".!?"
                for second in ".!?".replace(first, "")
            ),
        ],
        "It knows only the period. Which other marks end a sentence?": [
            lambda word: word[-1] == "."
        ],
        "It says True wherever in the word the mark is. Which character matters?": [
            lambda word: any(mark in word for mark in ".!?")
        ],
    },
    shape=Hashable | list | set,
    right=is_right_truth_value,
    right_in_homework=lambda call: bool(call.got) == call.expected,
)

BUILD_DICTIONARY = Exercise(
    build_dictionary,
    [([text], 1) for text in ["a b", "a b c", "a b a c", "a b a b", "to be or not to go"]]
    + [(["a b c"], 2), (["A b. a b"], 1), (["a  b\nc"], 1), (["a", "a b c"], 2)]
    + [(["a b", other], 1) for other in ("c d", "a c")]
    + [([ENDLESS, OTHER], k) for k in (1, 2, 3)],
    [
        "Take one text at a time, and make it a list of words with `text.split()`.",
        "At position `i`, the key is `tuple(words[i : i + k])`, and `words[i + k]` follows.",
        "`i` runs over `range(len(words) - k)`. Give a new key an empty list, then append.",
    ],
    {
        "It lists each follower only once. Keep the repeats: they make a word likelier.": [
            edited(build_dictionary, APPEND, f"if words[i + k] not in dictionary[key]: {APPEND}")
        ],
        "Each key has only its last follower. A key's list should grow, and keep the others.": [
            edited(build_dictionary, APPEND, f"dictionary[key] = {value}")
            for value in ("[words[i + k]]", "words[i + k]")
        ],
        "Its lists hold letters, not words. append adds a whole string to a list, where += and "
        "extend add each letter.": [edited(build_dictionary, ".append(", ".extend(")],
        "Each text's last word is missing. How far does the loop go?": [
            edited(build_dictionary, "len(words) - k", "len(words) - k - 1")
        ],
        "It treats the texts as one, so one's first word follows another's last. Go through each "
        "text by itself.": [lambda texts, k: build_dictionary([" ".join(texts)], k)],
        "It has only the first text's words.": [lambda texts, k: build_dictionary(texts[:1], k)],
        "It has only the last text's words. Each text should add to the same dictionary.": [
            lambda texts, k: build_dictionary(texts[-1:], k)
        ],
    },
    shape=Mapping[str | tuple[Hashable], Collection[str]],
    comparable=sorted_followers,
    right_in_homework=lambda call: follower_counts(call.got) == follower_counts(call.expected),
    lesson_only_flaws={
        "The key {} is not a tuple. The walk will look up tuples of words, even when k is 1.": (
            first_non_tuple
        ),
        "The followers {} are not a list. The walk will give them to random.choice, which needs "
        "one, with the repeats.": followers_not_in_a_list,
        "{} has an empty list. Leave such a key out: that is how the walk knows a dead end.": (
            key_without_followers
        ),
    },
)

FIRST_WORDS = Exercise(
    first_words,
    [(["a b"], 1), (["to be or not"], 2), (["a b", "c d"], 1), (["a  b\nc d", TINY, TINY], 3)],
    [
        "Go through the texts, and split each into words.",
        "`words[:k]` is a list of the first k. Make it a tuple, as the dictionary's keys are.",
    ],
    {
        "It takes k characters, not k words. Take them from the list that split returns.": [
            lambda texts, k: [tuple(text[:k]) for text in texts]
        ],
    },
    shape=Collection,
    lesson_only_flaws={
        "{} is not a tuple, so it can't be a key of the dictionary.": first_non_tuple
    },
)
