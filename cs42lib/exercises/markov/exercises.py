"""The exercises of Markov text, and what makes generated words legal."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cs42lib.exercises.calls import Call, Try
from cs42lib.exercises.exercise import Exercise, RepeatedTest
from cs42lib.exercises.mistakes import edited
from cs42lib.markov import answers
from cs42lib.markov.answers import build_dictionary, ends_sentence, first_words, walk
from cs42lib.markov.handout import Context, Dictionary
from cs42lib.running.values import short_repr

# No prompt would use these words, so they can be picked out of whatever a program prints.
TINY = "Yaks hum. Emus sneeze."
LOPSIDED = "Yaks hum. Yaks hum. Yaks sneeze. Yaks hum. Yaks hum. Yaks hum."
ENDLESS = (
    "Plump yaks juggle ripe mangoes. Plump emus juggle ripe figs! Shy yaks juggle soggy figs? "
    "Shy emus nibble ripe mangoes. Plump yaks nibble soggy figs! Plump yaks juggle ripe mangoes."
)
OTHER = "Sly newts tickle damp otters. Sly otters tickle damp newts! Sly newts tickle damp otters."
DEAD_END = "Plump yaks hum. Plump yaks sneeze. Plump yaks hum. Plump yaks nibble figs"
FILES = {"cats.txt": "Cats nap.\nCats purr.\n", "dogs.txt": "Dogs visit the café.\n"}
UNWEIGHTED = "A word that follows five times as often should be chosen about five times as often."
ADD = "            dictionary[key].append(words[i + k])\n"


def legal_words(
    words: Sequence[str], dictionary: Dictionary, starts: Sequence[Context], glued: bool = True
) -> int:
    """How many of the words a walk could have written. After a sentence it may start over.

    If `glued`, it may also do so at a dead end, without dropping the unfinished sentence.
    """
    k, beginnings, furthest = len(starts[0]), {0}, 0
    for begin in range(len(words)):
        if begin in beginnings:
            for end in range(begin + 1, len(words) + 1):
                if end - begin <= k:
                    legal = any(start[: end - begin] == tuple(words[begin:end]) for start in starts)
                else:
                    key = tuple(words[end - 1 - k : end - 1])
                    legal = words[end - 1] in dictionary.get(key, ())
                if not legal:
                    break
                dead_end = end - begin >= k and tuple(words[end - k : end]) not in dictionary
                if ends_sentence(words[end - 1]) or (glued and dead_end):
                    beginnings.add(end)
                furthest = max(furthest, end)
            if furthest == len(words):
                break
    return furthest


def is_weighted(words: Sequence[str]) -> bool:
    """Of some 200 sentences from LOPSIDED, do about five in six hum?"""
    return 0.68 < words.count("hum.") / max(1, sum(map(ends_sentence, words))) < 0.97


def training(texts: list[str], k: int) -> tuple[Dictionary, list[Context]]:
    """The dictionary and the starts of some texts."""
    return build_dictionary(texts, k), first_words(texts, k)


def says_so(call: Call) -> bool:
    """Is it True or False, or else what a regular expression gives for those?"""
    if call.got is None or isinstance(call.got, re.Match):
        by_pattern = isinstance(Call(call.function, Try(("a.",))).run().got, re.Match)
        return by_pattern and bool(call.got) == call.expected
    return bool(call.got == call.expected)


def tally(dictionary: Any) -> dict[Context, Counter[str]]:
    """A dictionary without its order, its empty lists, and the kind of its keys and values."""
    return {
        tuple(key.split() if isinstance(key, str) else key): Counter(followers)
        for key, followers in dictionary.items()
        if followers
    }


def followers(call: Call) -> object:
    """Each key's followers in any order. A lone word is left as it is."""
    return {
        key: found if isinstance(found, str) else sorted(found) for key, found in call.got.items()
    }


def bad_step(call: Call) -> str:
    """The first word of a walk that doesn't follow the k before it, with those."""
    dictionary, start, _ = call.args
    words, k = call.got, len(start)
    for end in range(k, len(words)) if tuple(words[:k]) == start else ():
        if words[end] not in dictionary.get(tuple(words[end - k : end]), ()):
            return f"{words[end]!r} never follows {tuple(words[end - k : end])}"
    return ""


def sentences_of(call: Call) -> list[list[str]]:
    return [s.split() if isinstance(s, str) else list(s) for s in call.got]


def words_of(call: Call) -> list[str]:
    return [word for sentence in sentences_of(call) for word in sentence]


def not_one_sentence(call: Call) -> str:
    """The first item that ends too late or not at all."""
    ends = [list(map(ends_sentence, words)) for words in sentences_of(call)]
    odd = (n for n, marks in enumerate(ends) if marks != [False] * (len(marks) - 1) + [True])
    return next((short_repr(call.got[n]) for n in odd), "")


def illegal_words(call: Call, glued: bool = False) -> str:
    """The sentence up to the first word that no walk could have written."""
    words = words_of(call)
    legal = legal_words(words, call.args[0], call.args[1], glued)
    start = max((n + 1 for n in range(legal) if ends_sentence(words[n])), default=0)
    return repr(" ".join(words[start : legal + 1])) if legal < len(words) else ""


def sentence_gist(call: Call) -> object:
    return len(call.got), isinstance(call.got, str), not_one_sentence(call) or illegal_words(call)


def generator(walker: Any) -> Any:
    """Our generate_sentences, with another walk in it."""
    return lambda dictionary, starts, n: [
        sentence
        for _ in range(10 * n + 20)
        for sentence in answers.split_sentences(walker(dictionary, random.choice(starts), 50))
    ][:n]


def share_of(word: str, calls: list[Call]) -> str:
    """How often the word was chosen in the place of `sneeze.`, if that is not about five in six."""
    words = [word for call in calls for text in call.got for word in text.split()]
    hums, total = words.count(word), words.count(word) + words.count("sneeze.")
    return "" if 0.68 < hums / max(1, total) < 0.97 else f"{hums} times in {total}"


def uneven(calls: list[Call]) -> object:
    """One walk's counts, if on average the commonest of its three words is far too common."""
    counts = [Counter(call.got) for call in calls]
    return sum(max(each.values()) for each in counts) > 130 * len(calls) and dict(counts[0])


ONE_WORD_KEY = edited(walk, "key = longer[1:]", "key = (word,)")
WEIGHTS = (
    "'hum.' is listed five times in six, but was chosen {}. Is it a choice from the whole list?"
)

EXERCISES = [
    Exercise(
        ends_sentence,
        [
            (w,)
            for w in ["a", "a.", "a!", "a?", "a,", "a;", "3.5", ".com", "spam", "lot!", "!a", "?a"]
        ]
        + [(word,) for word in ["a:", "Why?", "end.", "?", "so...", "a-", "a?b"]],
        [
            "Only the word's last character matters.",
            "That is `word[-1]`, and `in` can look for it in a string of three marks.",
        ],
        {
            'It never says False. Has each side of every "or" a whole comparison? "!" alone counts '
            "as true.": [
                lambda word: True,
                *(
                    lambda word, a=a, b=b: word[-1] == a or b
                    for a in ".!?"
                    for b in ".!?".replace(a, "")
                ),
            ],
            "It knows only the period. Which other marks end a sentence?": [
                lambda word: word[-1] == "."
            ],
            "It says True wherever in the word the mark is. Which character matters?": [
                lambda word: any(mark in word for mark in ".!?")
            ],
        },
        right=says_so,
        also_right=lambda call: bool(call.got) == call.expected,
    ),
    Exercise(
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
            "It lists each follower once, however often it came. The repeats are what make a word "
            "likelier: does something drop them?": [
                edited(
                    build_dictionary,
                    ADD,
                    f"            if words[i + k] not in dictionary[key]:\n    {ADD}",
                )
            ],
            "Each key has only its last follower. Is its list replaced, and not added to?": [
                edited(build_dictionary, ADD, f"            dictionary[key] = {value}\n")
                for value in ("[words[i + k]]", "words[i + k]")
            ],
            "Its lists hold letters, not words. += on a list adds each item of what follows it: is "
            "that a word?": [edited(build_dictionary, ".append(", ".extend(")],
            "Each text's last word is missing. How far does the loop go?": [
                edited(build_dictionary, "len(words) - k", "len(words) - k - 1")
            ],
            "It treats the texts as one, so one's first word follows another's last. Are they "
            "joined?": [lambda texts, k: build_dictionary([" ".join(texts)], k)],
            "It has only the first text's words. Is the return inside the loop over the texts?": [
                lambda texts, k: build_dictionary(texts[:1], k)
            ],
            "It has only the last text's words. Is something made anew inside the loop?": [
                lambda texts, k: build_dictionary(texts[-1:], k)
            ],
            "It has only the first key. Is the return inside the loop?": [
                edited(build_dictionary, ADD, ADD + "            return dictionary\n")
            ],
        },
        gist=followers,
        also_right=lambda call: tally(call.got) == tally(call.expected),
        shapes={
            "The key {} is not a tuple. The walk will look up tuples of words, even when k is 1.": (
                lambda call: next(short_repr(key) for key in call.got if not isinstance(key, tuple))
            ),
            "The followers {} are not a list. The walk will give them to random.choice, which "
            "needs one, with the repeats.": lambda call: next(
                short_repr(found)
                for found in call.got.values()
                if not isinstance(found, list | tuple)
            ),
            "{} has an empty list. The walk knows a dead end by its key being absent.": (
                lambda call: next(short_repr(key) for key, found in call.got.items() if not found)
            ),
        },
    ),
    Exercise(
        first_words,
        [(["a b"], 1), (["to be or not"], 2), (["a b", "c d"], 1), (["a  b\nc d", TINY, TINY], 3)],
        [
            "Go through the texts, and split each into words.",
            "`words[:k]` is a list of the first k. Make it a tuple, as the dictionary's keys are.",
        ],
        {
            "It has only the first text's. Is the return inside the loop?": [
                lambda texts, k: first_words(texts[:1], k)
            ],
            "It takes k characters, not k words. Is the text split first?": [
                lambda texts, k: [tuple(text[:k]) for text in texts]
            ],
        },
        shapes={
            "{} is not a tuple, so it can't be looked up among the dictionary's keys.": (
                lambda call: next(short_repr(one) for one in call.got if not isinstance(one, tuple))
            )
        },
    ),
    Exercise(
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
            "Keep a list of the words, and `key`, a tuple of the last k. Both begin as `start`.",
            "In each step, stop if `key` is not in the dictionary, or else choose a follower.",
            "Then slide the key along: `key + (word,)` is a word too long, so drop its first.",
        ],
        {
            "When k is 2 or more, it stops after one step. Has the new key k words?": [
                ONE_WORD_KEY
            ],
            "It stops after one step. Is the return inside the loop, and has the key k words?": [
                lambda dictionary, start, steps: walk(dictionary, start, min(steps, 1))
            ],
            "It leaves out the words of start. What does the list begin as?": [
                lambda dictionary, start, steps: walk(dictionary, start, steps)[len(start) :]
            ],
            "It gives that many words in all. Are the words of start counted as steps?": [
                lambda dictionary, start, steps: walk(dictionary, start, steps - len(start))
            ],
        },
        gist=lambda call: (len(call.got), call.got[:1] == [call.args[1][0]], bad_step(call)),
        right=lambda call: (
            len(call.got) == len(call.expected)
            and tuple(call.got[: len(call.args[1])]) == call.args[1]
        ),
        flaws={"{} in the dictionary. Does the key move on after each step?": bad_step},
        shapes={
            "It returns a string, and split_sentences will need a list of words.": (
                lambda call: isinstance(call.got, str)
            )
        },
        habits=[
            RepeatedTest(
                "In 5 calls it always took the same walk. Is each choice random, and unseeded?",
                (build_dictionary([ENDLESS], 1), ("Plump",), 30),
                5,
                lambda calls: all(call.got == calls[0].got for call in calls),
            ),
            RepeatedTest(
                WEIGHTS,
                (build_dictionary([LOPSIDED], 1), ("Yaks",), 20),
                40,
                lambda calls: share_of("hum.", calls),
            ),
            RepeatedTest(
                "Each of three followers should come about 100 times, but a walk had {}.",
                ({(word,): ["a", "b", "c"] for word in "abc"}, ("a",), 300),
                5,
                uneven,
            ),
        ],
        wanted="a walk such as {}",
    ),
    Exercise(
        answers.split_sentences,
        [
            (text.split(),)
            for text in ["Hi.", "Cats nap.", "Cats nap. Dogs", "Go! Why not? I do.", "no end", ""]
        ]
        + [(text.split(),) for text in ["It is 3.5 m, Sir.", "I do. You do. I do."]],
        [
            "Keep two lists: the finished sentences, and the words of the one in progress.",
            'Add each word. If `ends_sentence(word)`, then `" ".join` the words, and start anew.',
        ],
        {
            "Each sentence still has the ones before it. Is the list of words emptied after one?": [
                edited(answers.split_sentences, "            sentence = []\n", "")
            ],
            "It has only the first sentence. Is the return inside the loop?": [
                lambda words: answers.split_sentences(words)[:1],
                lambda words: answers.split_sentences(words)[:1] or None,
            ],
        },
        gist=lambda call: [str.split(sentence) for sentence in call.got],
    ),
    Exercise(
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
        {
            "It gives one sentence, however many are asked for. Is the return inside the loop?": [
                lambda dictionary, starts, n: generator(walk)(dictionary, starts, min(n, 1)),
                lambda dictionary, starts, n: (
                    generator(walk)(dictionary, starts, min(n, 1)) or None
                ),
            ],
            "It is right when k is 1, but not when k is larger. Has each new key k words?": [
                generator(ONE_WORD_KEY),
                edited(
                    answers.generate_sentences,
                    *(" and tries < 100 * n", ""),
                    *("1000)", "1000 if len(starts[0]) == 1 else 1)"),
                ),
            ],
        },
        gist=sentence_gist,
        right=lambda call: len(call.got) == call.args[2],
        flaws={
            "It returns a string. Does it make a list, with a string for each sentence?": (
                lambda call: isinstance(call.got, str)
            ),
            "Its item {} is a list of sentences, not one sentence. Is it appended, where extend is "
            "needed?": lambda call: next(
                short_repr(one) for one in call.got if isinstance(one, list) and " " in "".join(one)
            ),
            "{} is not one sentence. Is each word tested, the first k too?": not_one_sentence,
            "It gives {} more than n. Are the extra sentences cut off?": lambda call: max(
                0, len(call.got) - call.args[2]
            ),
            "No walk from one of the starts can write {}.": lambda call: illegal_words(call, True),
        },
        shapes={
            "The sentence {} is not a string, and the program will print each as it is.": (
                lambda call: next(short_repr(one) for one in call.got if not isinstance(one, str))
            ),
            "In {}, the words before a dead end run into a new start. Are they dropped?": (
                illegal_words
            ),
            "It gives {} fewer than n.": lambda call: max(0, call.args[2] - len(call.got)),
        },
        habits=[
            RepeatedTest(
                "In 60 calls it never began with {!r}. Is a start chosen at random, from them all?",
                (*training(["Yaks hum.", "Emus sneeze.", "Newts nap."], 1), 1),
                60,
                lambda calls: min({"Yaks", "Emus", "Newts"} - {words_of(c)[0] for c in calls}),
            ),
            RepeatedTest(
                "After each dead end it takes the same start. Is one chosen anew each time?",
                (*training(["Yaks hum.", "Emus sneeze.", "Newts nap."], 1), 20),
                1,
                lambda calls: len(set(words_of(calls[0]))) == 2,
            ),
            RepeatedTest(
                WEIGHTS,
                ({("Yaks",): ["hum."] * 5 + ["sneeze."]}, [("Yaks",)], 10),
                30,
                lambda calls: share_of("hum.", [call for call in calls if call.got]),
            ),
            RepeatedTest(
                "{}\nThat is with a text in which no sentence ends. Does it give up soon, and "
                "return what there is? The whole program will need that.",
                (*training(["no end here"], 1), 1),
                1,
                lambda calls: (
                    calls[0].failure or (calls[0].got and f"It gave {short_repr(calls[0].got)}.")
                ),
                remark_only=True,
            ),
        ],
        wanted="n sentences that follow the dictionary, such as {}",
    ),
    Exercise(
        answers.read_file,
        [(name,) for name in FILES],
        [
            '`with open(name, encoding="utf-8") as file:` opens it, and closes it after the block.',
            "`file.read()` gives all of it as one string.",
        ],
        {
            "It gives only the first line. Does it use readline, or return inside a loop?": [
                lambda name: FILES[name].splitlines()[0]
            ],
            "It gives a list of lines. Does it use readlines, for read?": [
                lambda name: FILES[name].splitlines(keepends=True)
            ],
        },
        gist=lambda call: str.split(call.got),
        files=FILES,
    ),
    Exercise(
        answers.ask_number,
        [
            Try(("How many? ",), typed)
            for typed in [
                ("3",),
                ("two", "2"),
                ("0", "1"),
                ("-4", "", "2.5", "12"),
                ("x", "0", "y", "10"),
            ]
        ]
        + [Try(("What is k? ",), ("1",))],
        [
            "`input(question)` gives a string. `answer.isdecimal()` says if it is all digits.",
            "Ask once, and then ask again `while` the answer isn't all digits, or is 0.",
            "After the loop, return `int(answer)`.",
        ],
        {
            "It asks again only once. Is there an if, where a while is needed?": [
                edited(answers.ask_number, "while not", "if not")
            ],
            "It takes 0 for an answer. Is the number above 0?": [
                edited(answers.ask_number, " or int(answer) == 0", "")
            ],
        },
        flaws={
            "It never shows the question that it was given.": lambda call: (
                call.args[0].strip() not in call.screen
            )
        },
    ),
    Exercise(
        answers.ask_for_texts,
        [
            Try((), ("1", "cats.txt")),
            Try((), ("2", "dogs.txt", "cats.txt")),
            Try((), ("3", "cats.txt", "dogs.txt", "cats.txt")),
        ],
        [
            "`ask_number` gets the count. Then loop that many times.",
            "In each pass, ask for a name with `input`, and append `read_file(name)` to a list.",
        ],
        {
            "It returns the files' names. Is each file read?": [
                edited(answers.ask_for_texts, "read_file(name)", "name")
            ],
            "It stops after one file. Is the return inside the loop?": [
                edited(answers.ask_for_texts, "    return texts", "        return texts")
            ],
        },
        gist=lambda call: [str.split(text) for text in call.got],
        files=FILES,
    ),
]

PROGRAM_HINTS = [
    "Ask in this order: the files, k, the number of sentences, and whether to go again.",
    "The dictionary and the starts are made once, before the loop.",
    'Set `again = "y"`, and loop `while again == "y"`. The last line in the loop asks for it anew.',
]
