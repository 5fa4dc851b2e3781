"""The exercises that write new text: walk, split_sentences and generate_sentences."""

from collections import Counter
from collections.abc import Collection, Sequence

from cs42lib.checking.cases import Call
from cs42lib.checking.exercise import Exercise, RepeatedTest
from cs42lib.checking.mistakes import edited
from cs42lib.course.markov import walks
from cs42lib.course.markov.walks import DEAD_END, ENDLESS, LOPSIDED, OTHER, TINY, training
from cs42lib.markov import answers
from cs42lib.markov.answers import build_dictionary, ends_sentence, walk
from cs42lib.running.values import short_repr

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
    legal = walks.legal_words(words, call.args[0], call.args[1], keeps_unfinished)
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
            ("a b a c a b", 1, 12),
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
        "It stops after one step. It should go on, with a tuple of the last k words as its key.": [
            lambda dictionary, start, steps: walk(dictionary, start, min(steps, 1))
        ],
        "It leaves out the words of start. What does the list begin as?": [
            lambda dictionary, start, steps: walk(dictionary, start, steps)[len(start) :]
        ],
        "It gives that many words in all, but the words of start don't count as steps.": [
            lambda dictionary, start, steps: walk(dictionary, start, steps - len(start))
        ],
    },
    shape=Sequence[str],
    comparable=lambda call: (
        len(call.got),
        call.args[1][0] in list(call.got)[:1],
        illegal_step(call),
    ),
    right=is_a_whole_walk,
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
            (build_dictionary([ENDLESS], 1), ("Plump",), 30),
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
        "It returns only the first sentence. It should return after it has seen every word.": [
            lambda words: answers.split_sentences(words)[:1],
            lambda words: answers.split_sentences(words)[:1] or None,
        ],
    },
    shape=Collection[str],
    comparable=lambda call: [sentence.split() for sentence in call.got],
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
            ([DEAD_END], 1, 10),
            (["Yaks hum. Yaks nibble figs"], 1, 12),
            ([ENDLESS], 1, 12),
            *[([ENDLESS, OTHER], k, 5) for k in (2, 3)],
            ([TINY], 1, 0),
            (["so I saw Rome."], 1, 1),
            ([" ".join(map(str, range(40))) + "."], 1, 1),
        ]
    ],
    [
        "You have the parts: `walk` from `random.choice(starts)`, then `split_sentences`.",
        "One walk of 1000 steps may give too few sentences, so loop until there are n.",
        "It may also give too many, so return `sentences[:n]`.",
        "Count the tries, and let the loop end after `100 * n` of them too.",
    ],
    shape=Collection[Collection[str]],  # a sentence is a string, or else its words
    right=lambda call: len(call.got) == call.args[2],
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
            lambda call: max(0, call.args[2] - len(call.got))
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
    expected_format="n sentences that follow the dictionary, such as {}",
)
