"""The exercises of the word game."""

from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from itertools import chain
from typing import Any

from cs42lib.exercises.calls import Call, Try
from cs42lib.exercises.exercise import Exercise, RepeatedTest
from cs42lib.exercises.mistakes import Mistakes, edited
from cs42lib.exercises.wordgame.timed_hand import HandExercise
from cs42lib.running.functions import Function, globals_of, same_name
from cs42lib.running.values import short_repr
from cs42lib.wordgame import answers, handout
from cs42lib.wordgame.answers import (
    get_frequency_dict,
    get_word_rearrangements,
    get_words_to_points,
    is_valid_word,
    pick_best_word,
    pick_best_word_faster,
    sub_multisets,
    update_hand,
)
from cs42lib.wordgame.handout import NO_WORD, RULES, can_make

# Each hand has its own few words, so that a failing call is short enough to read.
GAMES = [
    ("at", "at"),
    ("at", "ox"),
    ("tax", "at ax"),
    ("tax", "ax at"),
    ("mo", "mom"),
    ("mom", "mom"),
    ("eat", "tea ate"),
    ("zatne", "neat za"),
    ("holex", "ox hole"),
    ("a", "a"),
    ("acihmmz", "ah cam him mimic quiz"),
    ("lloehx", "hex hell hello hollow lox"),
    ("waybill", "bill way waybill wall"),
]
WORDS = sorted({word for _, words in GAMES for word in words.split()})
HANDS = [(get_frequency_dict(letters), words.split()) for letters, words in GAMES]
HANDS += [({"a": 1, "x": 0, "t": 1}, ["at", "ax"]), ({}, ["at"])]
HANDS += [(hand, WORDS) for hand, _ in HANDS]
WORD_LISTS = [(words.split(),) for _, words in GAMES]


class Watched(dict[str, Any]):
    """A dict that knows if it was gone through, where a look-up would have done."""

    visits = 0

    def __iter__(self) -> Iterator[str]:
        for key in super().__iter__():
            self.visits += 1
            yield key

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __deepcopy__(self, _: object) -> "Watched":
        return Watched(super().items())


def scanned(call: Call) -> bool:
    return bool(call.used[-1].visits > len(WORDS) / 2)


def scorers(call: Call, *rules: str) -> Iterator[Function]:
    """How the student may be scoring a word: by these rules, or by their own get_word_score."""
    names = globals_of(call.function)
    own: list[Function] = [
        lambda word, name=name, n=n: Call(names[name], Try((word, *n))).run().got
        for name in names
        if same_name(name, "get_word_score")
        for n in ([], [7])
    ]
    usual = [lambda w, r=r, n=n: handout.get_word_score(w, n, r) for r in rules for n in (7, 0)]
    return chain(usual, (rule for rule in own if rule("at")))


def are_points(call: Call, *rules: str) -> bool:
    """Under any one rule, with the bonus or without."""
    return any(call.got == {w: rule(w) for w in call.args[0]} for rule in scorers(call, *rules))


def playable(call: Call) -> list[str]:
    hand, table = call.args
    words = [value if isinstance(value, str) else key for key, value in dict.items(table)]
    return [word for word in words if can_make(word, hand)]


def is_best(call: Call, *rules: str) -> bool:
    """Is it a playable word that none beats, or the full stop if there is none?"""
    words = playable(call)
    if call.got not in words:
        return not words and call.got == NO_WORD
    return any(rule(call.got) == max(map(rule, words)) for rule in scorers(call, *rules))


def worth(call: Call) -> object:
    """Words of equal points are as good as each other."""
    return answers.get_word_score(call.got) if call.got in WORDS else call.got


def picking(model: Function, to_points: Function) -> Mistakes:
    """The mistakes of either computer player. `to_points` makes a points_dict of its table."""

    def choosing(choose: Function, *changes: str) -> Function:
        valid = edited(is_valid_word, *changes)
        return lambda hand, table: choose(
            [word for word in to_points(table) if valid(word, hand, to_points(table))]
        )

    def best(words: list[str]) -> str:
        return max(words, key=answers.get_word_score, default=NO_WORD)

    return {
        'It is right unless there is no word to play. Does it return "." then?': [
            lambda hand, table, none=none: model(hand, table).strip(NO_WORD) or none
            for none in ("", None)
        ],
        "It gives the first word that can be played. Is the return inside the loop?": [
            choosing(lambda words: [*words, NO_WORD][0])
        ],
        "It gives the last word that can be played. Are the best points so far kept up to date?": [
            choosing(lambda words: [NO_WORD, *words][-1])
        ],
        "It gives the longest word that can be played. Is that always worth the most?": [
            choosing(lambda words, way=way: max(words[::way], key=len, default=NO_WORD))
            for way in (1, -1)
        ],
        "It takes a word if the hand has each letter at all. Are the counts compared?": [
            choosing(best, "word.count(letter) > hand.get(letter, 0)", test)
            for test in ("letter not in hand", "hand.get(letter, 0) < 1")
        ],
    }


def letters_left(call: Call) -> object:
    return {letter: count for letter, count in call.got.items() if count != 0}


def are_rearrangements(call: Call) -> bool:
    return call.got.keys() == call.expected.keys() and all(
        word in call.args[0] and sorted(word) == list(key) for key, word in call.got.items()
    )


EXERCISES = [
    Exercise(
        update_hand,
        [(hand, word) for hand, words in HANDS for word in words if can_make(word, hand)],
        [
            "`left = hand` makes a second name for the same dict. `dict(hand)` makes a new one.",
            "For each letter of the word, take 1 from its count in the new dict.",
            "If a count reaches 0, you can `del` that letter.",
        ],
        {
            "It takes away every tile of a letter that is used. What if the hand has two?": [
                lambda hand, word: {letter: n for letter, n in hand.items() if letter not in word}
            ],
            "It takes away only the word's first letter. Is the return inside the loop?": [
                lambda hand, word: update_hand(hand, word[0])
            ],
            "It takes away only the word's last letter. Is the copy made inside the loop?": [
                lambda hand, word: update_hand(hand, word[-1])
            ],
            "It takes one tile of each letter, even if the word has two. Is each use counted?": [
                edited(update_hand, "in word:", "in set(word):")
            ],
        },
        gist=letters_left,
    ),
    Exercise(
        get_words_to_points,
        WORD_LISTS,
        [
            "Start with an empty dict, and go through the words once.",
            "A word is the key, and its value is `get_word_score(word)`.",
        ],
        {
            "It has only the first word. Is the return inside the loop?": [
                lambda words: get_words_to_points(words[:1])
            ],
            "It has only the last word. Is the dict made anew inside the loop?": [
                lambda words: get_words_to_points(words[-1:])
            ],
            "It maps points to words. Which is the key?": [
                lambda words: {points: word for word, points in get_words_to_points(words).items()}
            ],
        },
        right=lambda call: are_points(call, "classic"),
        also_right=lambda call: are_points(call, *RULES),
    ),
    Exercise(
        is_valid_word,
        [
            (word, hand, Watched(get_words_to_points(words)))
            for hand, words in HANDS
            for word in [*(words if words is not WORDS else WORDS[::2]), "ta"]
        ],
        [
            "Two things must hold: it is a word, and the hand has the letters.",
            "`word not in points_dict` answers the first without a loop.",
            "For each letter, `word.count(letter)` can be at most `hand.get(letter, 0)`.",
        ],
        {
            "It says True if the hand has each letter at all. Are the counts compared?": [
                edited(is_valid_word, "word.count(letter) > hand.get(letter, 0)", test)
                for test in ("letter not in hand", "hand.get(letter, 0) < 1")
            ],
            "It says True of any letters that the hand has. Is the word looked up?": [
                lambda word, hand, _: can_make(word, hand)
            ],
            "It says True of every word in points_dict. Is the hand looked at?": [
                lambda word, _, points_dict: word in points_dict
            ],
            "It tests only the word's first letter. Is the return of True inside the loop?": [
                edited(is_valid_word, "    return True", "        return True")
            ],
        },
        flaws={"It goes through the words one by one, which is O(n). Can `in` find it?": scanned},
    ),
    Exercise(
        pick_best_word,
        [(hand, get_words_to_points(words)) for hand, words in HANDS],
        [
            "Go through every word in `points_dict`, and ask `is_valid_word` about it.",
            'Remember the best word so far and its points, starting from "." and 0.',
            "Return only after the loop: a later word may be better.",
        ],
        picking(pick_best_word, dict),
        habits=[
            RepeatedTest(
                "Given other points than get_word_score's, it doesn't go by those in points_dict.",
                ({"a": 1, "t": 1, "x": 1}, {"ax": 2, "at": 9, "tax": 5}),
                1,
                lambda calls: calls[0].got != "at",
                remark_only=True,
            )
        ],
        gist=worth,
        right=lambda call: is_best(call, "classic"),
    ),
    Exercise(
        get_word_rearrangements,
        WORD_LISTS,
        [
            '`sorted("tea")` is a list of letters, and a list can\'t be a key.',
            '`"".join(sorted(word))` is the key, and the word is its value. Any anagram will do.',
        ],
        {
            "It has only the first word. Is the return inside the loop?": [
                lambda words: get_word_rearrangements(words[:1])
            ],
            "Its keys have each letter once. What happens to a repeated letter?": [
                edited(get_word_rearrangements, "sorted(word)", "sorted(set(word))")
            ],
        },
        gist=lambda call: {key: sorted(word) for key, word in call.got.items()},
        right=are_rearrangements,
        shapes={
            "The key {} is not a string. The faster player will look up strings of letters.": (
                lambda call: next(short_repr(key) for key in call.got if not isinstance(key, str))
            ),
            "The value {} is not a string. The faster player will play it as one word.": (
                lambda call: next(
                    short_repr(v) for v in call.got.values() if not isinstance(v, str)
                )
            ),
        },
    ),
    Exercise(
        sub_multisets,
        [(letters,) for letters in ["a", "ab", "", "aa", "abc", "aab", "achimmz"]],
        [
            'With no letters there is still one choice, so return `[""]`.',
            "Suppose that you had every choice from `letters[1:]`. Each is also a choice here.",
            "The other choices are those same ones, with `letters[0]` put in front.",
        ],
        {
            "It never gives any choice. What does it return for no letters?": [lambda _: []],
            "It leaves out only the empty string, which is a choice too.": [
                lambda letters: set(sub_multisets(letters)) - {""}
            ],
            "Its choices are backwards, so a player that looks them up among sorted keys would "
            "miss them. At which end is the first letter put?": [
                lambda letters: sub_multisets(letters[::-1])
            ],
        },
        gist=lambda call: set(call.got),
        also_right=lambda call: (
            {"".join(sorted(choice)) for choice in call.got} == {*call.expected}
        ),
        shapes={
            "The choice {} is not a string, so it can't be found among rearrange_dict's keys.": (
                lambda call: next(
                    short_repr(choice) for choice in call.got if not isinstance(choice, str)
                )
            ),
            "It returns a string. Does it make a list of them?": lambda c: isinstance(c.got, str),
        },
    ),
    Exercise(
        pick_best_word_faster,
        [(hand, Watched(get_word_rearrangements(words))) for hand, words in HANDS],
        [
            "`letters_of(hand)` spells out the hand in order, so its choices are sorted too.",
            "Look up each of their `sub_multisets` in `rearrange_dict`.",
            'Of the words found, keep the one with the highest `get_word_score`, or else ".".',
        ],
        {
            **picking(pick_best_word_faster, lambda table: dict.fromkeys(dict.values(table))),
            "It uses one tile of each letter. Are the hand's counts spelled out?": [
                edited(pick_best_word_faster, "letters_of(hand)", letters)
                for letters in ('"".join(sorted(hand))', '"".join(sorted(filter(hand.get, hand)))')
            ],
            "It finds a word only if the hand happens to list its letters in order. Are they "
            "sorted before each look-up?": [
                edited(
                    pick_best_word_faster, "letters_of(hand)", '"".join(x * hand[x] for x in hand)'
                )
            ],
            "It returns the word's sorted letters. Is that the key, or the value?": [
                edited(pick_best_word_faster, "best_word = word", "best_word = key")
            ],
        },
        gist=worth,
        right=lambda call: is_best(call, "classic"),
        also_right=lambda call: is_best(call, *RULES),
        flaws={"It goes through all the words. Can each choice of letters be looked up?": scanned},
    ),
    Exercise(
        answers.choose_word,
        [
            Try(({"a": 1, "t": 1}, None), ("at",)),
            ({"a": 1, "t": 1, "x": 1}, {"at": "at", "ax": "ax"}),
            Try(({"a": 1, "t": 1}, None), (".",)),
            Try(({"a": 1, "t": 1}, None), ("zzz",)),
            ({"a": 1, "t": 1}, {"ox": "ox"}),
            ({"a": 1, "t": 1}, {}),
        ],
        [
            "`if rearrange_dict is None`, return what `input(...)` gives.",
            "Otherwise return what `pick_best_word_faster` finds.",
        ],
    ),
    HandExercise(
        answers.play_hand,
        [],
        [
            "Loop while letters are left: show the hand, get a word, and stop at a full stop.",
            "Read `time.time()` before `choose_word` and after. Take the gap from the time left.",
            "If the time left is then below 0, end the hand before scoring the word.",
            "Divide a valid word's points by `max(seconds, 1)`, and print them as `{points:.2f}`.",
        ],
    ),
]

PROGRAM_HINTS = [
    "`main` loads the words, and gives them to `play_game`.",
    "Make both dicts, and the computer's `get_time_limit(points_dict, 1)`, once, before any hand.",
    "Then loop on the menu: n deals a hand, `play_hand` has the computer play it, and e ends.",
]
