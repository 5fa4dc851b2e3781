"""The exercises of Markov text."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.cases import Call, Case
from cs42lib.checking.comparing import same
from cs42lib.checking.exercise import Exercise, RepeatedTest
from cs42lib.checking.mistakes import edited
from cs42lib.course.markov import walks
from cs42lib.course.markov.walks import DEAD_END, ENDLESS, LOPSIDED, OTHER, TINY, training
from cs42lib.markov import answers
from cs42lib.markov.answers import build_dictionary, ends_sentence, walk
from cs42lib.markov.handout import Context
from cs42lib.running.values import short_repr

# Learning from the texts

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
    """The first key that has an empty list, and that nothing follows in the texts."""
    empty = (key for key, found in call.got.items() if len(found) == 0)
    return next((short_repr(key) for key in empty if key not in call.expected), "")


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
        "It says True wherever in the word the mark is. Which character matters?": [
            lambda word: any(mark in word for mark in ".!?")
        ],
    },
    shape=Hashable | list | set,
    accepts=is_right_truth_value,
    accepts_in_homework=lambda call: bool(call.got) == call.expected,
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
        "It treats the texts as one, so one's first word follows another's last. Go through each "
        "text by itself.": [lambda texts, k: build_dictionary([" ".join(texts)], k)],
    },
    shape=Mapping[str | tuple[Hashable], Collection[str]],
    comparable=sorted_followers,
    accepts_in_homework=lambda call: follower_counts(call.got) == follower_counts(call.expected),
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
    answers.first_words,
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

# Writing new text

THREE_STARTS = training(["Yaks hum.", "Emus sneeze.", "Newts nap."], 1)


def lone_letter(call: Call) -> str:
    """The first item of a walk that is a single letter, and no word of its dictionary."""
    dictionary, start, _ = call.args
    known = set(start).union(*dictionary.values())
    letters = (item for item in call.got if len(item) == 1)
    return next((repr(letter) for letter in letters if letter not in known), "")


def illegal_step(call: Call) -> str:
    """The first word of a walk that doesn't follow the k words before it, with those."""
    dictionary, start, _ = call.args
    words, k = list(call.got), len(start)
    if tuple(words[:k]) == start:
        for end in range(k, len(words)):
            if words[end] not in dictionary.get(tuple(words[end - k : end]), ()):
                return f"{words[end]!r} never follows {tuple(words[end - k : end])}"
    return ""


def sentences_of(call: Call) -> list[list[str]]:
    """The words of each item of the answer, which may be a string or a list."""
    return [(each if isinstance(each, str) else " ".join(each)).split() for each in call.got]


def words_of(*calls: Call) -> list[str]:
    return [word for call in calls for sentence in sentences_of(call) for word in sentence]


def not_one_sentence(call: Call) -> str:
    """The first item of the answer in which a sentence ends too early, or not at all."""
    for item, words in zip(call.got, sentences_of(call), strict=True):
        if not (words and ends_sentence(words[-1])) or any(map(ends_sentence, words[:-1])):
            return short_repr(item)
    return ""


def illegal_words(call: Call, keeps_unfinished: bool = False) -> str:
    """The sentence up to the first word that no walk could have written."""
    words = words_of(call)
    legal = walks.count_legal_words(words, call.args[0], call.args[1], keeps_unfinished)
    start = max((n + 1 for n in range(legal) if ends_sentence(words[n])), default=0)
    return repr(" ".join(words[start : legal + 1])) if legal < len(words) else ""


def uneven_counts(calls: list[Call]) -> object:
    """One walk's counts, if on average the commonest of its three words is far too common."""
    counts = [Counter(call.got) for call in calls]
    commonest = sum(max(each.values(), default=0) for each in counts) / len(calls)
    return dict(counts[0]) if commonest > 130 else None


def is_a_whole_walk(call: Call) -> bool:
    """Does it have as many words as the model's, and begin with those of its start?"""
    start = call.args[1]
    return len(call.got) == len(call.expected) and tuple(call.got)[: len(start)] == start


def list_of_sentences(call: Call) -> str:
    """The first item of the answer that is itself a list of sentences."""
    lists = (item for item in call.got if isinstance(item, list) and " " in "".join(item))
    return next(map(short_repr, lists), "")


def start_never_used(calls: list[Call]) -> str:
    used = {word for call in calls for word in words_of(call)[:1]}
    return min({"Yaks", "Emus", "Newts"} - used, default="")


WALK = Exercise(
    walk,
    [
        (build_dictionary([text], k), tuple(text.split()[:k]), steps)
        for text, k, steps in [
            *(("a b c d", k, steps) for k in (1, 2) for steps in (1, 2, 0, 5)),
            ("go on go on", 1, 6),
            ("a b", 2, 3),
            ("a b c d e f", 2, 4),
            ("a b c d e f", 3, 3),
            ("a b a c a b", 1, 12),
            ("a b c a b d a b", 2, 12),
            *((ENDLESS, k, 30) for k in (1, 2, 3)),
        ]
    ],
    [
        "Begin with `words = list(start)` and `key = start`. `key` always holds the last k words.",
        "In each step, stop if `key` is not in the dictionary, or else choose a follower.",
        "Then slide the key along: `key + (word,)` is a word too long, so drop its first.",
    ],
    {
        "When k is 2 or more, it stops after one step. Each new key needs k words.": [
            edited(walk, "key = longer[1:]", "key = (word,)")
        ],
    },
    shape=Sequence[str],
    comparable=lambda call: (
        len(call.got),
        call.args[1][0] in list(call.got)[:1],
        illegal_step(call),
    ),
    accepts=is_a_whole_walk,
    flaws={
        "Its list holds {}, a single letter. append adds a whole string to a list, where += and "
        "extend add each letter.": lambda call: isinstance(call.got, list) and lone_letter(call),
        "{} in the dictionary. Each step's key should be the last k words so far.": illegal_step,
    },
    lesson_only_flaws={
        "It returns a string, and split_sentences will need a list of words.": (
            lambda call: isinstance(call.got, str)
        )
    },
    repeated_tests=[
        RepeatedTest(
            "In 5 calls it always took the same walk. Each follower should be a new random choice.",
            (build_dictionary(["a b a c a"], 1), ("a",), 20),
            5,
            lambda calls: all(list(call.got) == list(calls[0].got) for call in calls),
        ),
        RepeatedTest(
            "{}",
            (build_dictionary([LOPSIDED], 1), ("Yaks",), 20),
            40,
            lambda calls: walks.wrong_weights(words_of(*calls)),
        ),
        RepeatedTest(
            "Each of three followers should come about 100 times, but a walk had {}.",
            ({(word,): ["a", "b", "c"] for word in "abc"}, ("a",), 300),
            5,
            uneven_counts,
        ),
    ],
    expected_format="a walk such as {}",
)

SPLIT_SENTENCES = Exercise(
    answers.split_sentences,
    [
        (text.split(),)
        for text in ["Hi.", "Cats nap.", "Cats nap. Dogs", "Go! Why not? I do.", "no end", ""]
    ]
    + [(text.split(),) for text in ["It is 3.5 m, Sir.", "I do. You do. I do."]],
    [
        "Keep two lists: the finished sentences, and the words of the one in progress.",
        'Add each word. If `ends_sentence(word)`, then `" ".join` the words, and empty that list.',
    ],
    {
        "Each sentence still has the ones before it. A new sentence should start with no words.": [
            edited(answers.split_sentences, "            sentence = []\n", "")
        ],
    },
    shape=Collection[str],
    comparable=lambda call: [sentence.split() for sentence in call.got],
    flaws={
        "The sentence {!r} has a space at its start or its end.": (
            lambda call: next((each for each in call.got if each != each.strip()), "")
        )
    },
)

GENERATE_SENTENCES = Exercise(
    answers.generate_sentences,
    [
        (*training(texts, k), n)
        for texts, k, n in [
            (["Yaks hum."], 1, 1),
            ([TINY], 1, 2),
            ([TINY], 1, 5),
            ([TINY], 2, 3),
            (["Shy yaks do hum."], 2, 1),
            (["Hi! Yaks hum."], 2, 2),
            (["Yaks hum. Yaks nibble figs"], 1, 12),
            (["Yaks hum. Emus nap. Yaks hum."], 1, 4),
            (["Shy yaks hum. Shy yaks nap. Shy yaks"], 2, 4),
            (["Yaks do hum.", "Emus do nap."], 2, 5),
            ([DEAD_END], 1, 10),
            ([ENDLESS], 1, 12),
            *[([ENDLESS, OTHER], k, 5) for k in (2, 3)],
            ([TINY], 1, 0),
            (["so I saw Rome."], 1, 1),
            ([" ".join(map(str, range(40))) + "."], 1, 1),
        ]
    ]
    + [Case((*training(["no end"], 1), 1), lesson_only=True)],
    [
        "You have the parts: `walk` from `random.choice(starts)`, then `split_sentences`.",
        "One walk of 1000 steps may give too few sentences, so loop until there are n.",
        "It may also give too many, so return `sentences[:n]`.",
        "Count the tries, and let the loop end after `100 * n` of them too.",
    ],
    shape=Collection[Collection[str]],  # a sentence is a string, or else its words
    accepts=lambda call: len(call.got) == len(call.expected),
    flaws={
        "It returns a string. It should return a list, with a string for each sentence.": (
            lambda call: isinstance(call.got, str)
        ),
        "Its item {} is a list of sentences, not one sentence. append adds a list as one item, "
        "and extend adds each of its items.": list_of_sentences,
        "{} is not one sentence. Only a sentence's last word ends in . ! or ?": not_one_sentence,
        "It gives {} more than n. Return only the first n.": (
            lambda call: max(0, len(call.got) - call.args[2])
        ),
        "No walk from one of the starts can write {}.": lambda call: illegal_words(call, True),
    },
    lesson_only_flaws={
        "The sentence {} is not a string, and the program will print each as it is.": (
            lambda call: next((short_repr(one) for one in call.got if not isinstance(one, str)), "")
        ),
        "In {}, the words before a dead end run into a new start. Drop them.": illegal_words,
        "It gives {} fewer than n. It should go on walking until it has n sentences.": (
            lambda call: max(0, len(call.expected) - len(call.got))
        ),
    },
    repeated_tests=[
        RepeatedTest(
            "In 60 calls it never began with {!r}. It should choose at random from all the starts.",
            (*THREE_STARTS, 1),
            60,
            start_never_used,
        ),
        RepeatedTest(
            "After each dead end it takes the same start. It should choose again each time.",
            (*THREE_STARTS, 20),
            1,
            lambda calls: len(set(words_of(*calls))) == 2,
        ),
        RepeatedTest(
            "{}",
            ({("Yaks",): ["hum."] * 5 + ["sneeze."]}, [("Yaks",)], 10),
            30,
            lambda calls: walks.wrong_weights(words_of(*calls)),
        ),
    ],
    expected_format="n sentences that follow the dictionary, or none if none can end, such as {}",
)

# Asking for the texts and the numbers

FILES = {"cats.txt": "Cats nap.\nCats purr.\n", "dogs.txt": "Dogs visit the café.\n"}

READ_FILE = Exercise(
    answers.read_file,
    [(name,) for name in FILES],
    [
        '`with open(name, encoding="utf-8") as file:` opens it, and closes it after the block.',
        "`file.read()` gives all of it as one string.",
    ],
    shape=str,
    comparable=lambda call: call.got.split(),
    files=FILES,
)

ASK_NUMBER = Exercise(
    answers.ask_number,
    [
        Case(("How many? ",), tuple(lines.split(",")))
        for lines in ["3", "25", "two,2", "0,1", "-4,,2.5,12", "x,0,y,10"]
    ]
    + [Case(("What is k? ",), ("1",))],
    [
        "`input(question)` gives a string. `answer.isdecimal()` says if it is all digits.",
        "Ask once, and then ask again `while` the answer isn't all digits, or is 0.",
        "After the loop, return `int(answer)`.",
    ],
    flaws={
        "It never shows the question that it was given.": (
            lambda call: call.args[0].strip() not in call.screen
        ),
    },
    lesson_only_flaws={"{}": screen_flaw},
)

ASK_FOR_TEXTS = Exercise(
    answers.ask_for_texts,
    [
        Case((), ("1", "cats.txt")),
        Case((), ("2", "dogs.txt", "cats.txt")),
        Case((), ("3", "cats.txt", "dogs.txt", "cats.txt")),
    ],
    [
        "`ask_number` gets the count. Then loop that many times.",
        "In each pass, ask for a name with `input`, and append `read_file(name)` to a list.",
    ],
    shape=Collection[str],
    comparable=lambda call: [text.split() for text in call.got],
    lesson_only_flaws={"{}": screen_flaw},
    files=FILES,
)

EXERCISES = [BUILD_DICTIONARY, FIRST_WORDS, WALK, ENDS_SENTENCE]
EXERCISES += [SPLIT_SENTENCES, GENERATE_SENTENCES, READ_FILE, ASK_NUMBER, ASK_FOR_TEXTS]

PROGRAM_HINTS = [
    "Ask in this order: the files, k, the number of sentences, and whether to go again.",
    "The dictionary and the starts are made once, before the loop.",
    'Set `again = "y"`, and loop `while again == "y"`. The last line in the loop sets `again`.',
]
