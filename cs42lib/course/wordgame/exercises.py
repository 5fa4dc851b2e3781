"""The exercises of the word game."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import partial
from numbers import Number
from typing import Any

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.cases import Call, Case
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.mistakes import Mistakes, edited
from cs42lib.course.wordgame.hand_checks import PlayHandExercise
from cs42lib.course.wordgame.hand_run import own_points
from cs42lib.running.functions import Function, globals_of, same_name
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
    ("at", "a ox at"),
    ("acihmmz", "ah cam him mimic quiz"),
    ("lloehx", "hex hell hello hollow lox"),
    ("waybill", "bill way waybill wall"),
]
WORDS = sorted({word for _, words in GAMES for word in words.split()})
HANDS = [(get_frequency_dict(letters), words.split()) for letters, words in GAMES]
# Real hands have letters to spare, and half credit goes by the share of tries that are right.
HANDS += [(hand | {"v": 1}, words) for hand, words in HANDS[:11]]
HANDS += [({"a": 1, "x": 0, "t": 1}, ["at", "ax"]), ({}, ["at"])]
HANDS += [(hand, WORDS) for hand, _ in HANDS]
WORD_LISTS = [(words.split(),) for _, words in GAMES]


class WatchedDict(dict[str, Any]):
    """A dict that counts the keys that loops have visited."""

    visits = 0

    def __iter__(self) -> Iterator[str]:
        for key in super().__iter__():
            self.visits += 1
            yield key

    # Mapping's methods go through __iter__, and dict's own don't.
    keys, values, items = Mapping.keys, Mapping.values, Mapping.items  # type: ignore[assignment]

    def __deepcopy__(self, _: object) -> "WatchedDict":
        return WatchedDict(super().items())


def loops_over_dict(call: Call) -> bool:
    """Did it loop over most of its dict, where a look-up would have done?"""
    return bool(call.args_after[-1].visits > len(WORDS) / 2)


def scorers(call: Call, *other_rules: str) -> Iterator[Function]:
    """The ways in which the student may be scoring a word, with the bonus and without it.

    Those are the classic rule, their own get_word_score, and any other rule that agrees with that.
    """
    yield from (partial(handout.get_word_score, n=n) for n in (7, 0))
    functions = list(globals_of(call.function).items())
    own = [f for name, f in functions if same_name(name, "get_word_score") and own_points(f, "ax")]
    for rule in other_rules:
        if all(own_points(each, "ax") == handout.word_points("ax", rule) for each in own):
            yield from (partial(handout.get_word_score, n=n, rule=rule) for n in (7, 0))
    yield from (partial(own_points, each) for each in own)


def has_points(call: Call, *other_rules: str) -> bool:
    """Does it give every word its points in one of the ways of `scorers`?"""
    [words] = call.args
    return any(
        all(call.got.get(w) == rule(w) for w in words) for rule in scorers(call, *other_rules)
    )


def is_best(call: Call, *other_rules: str) -> bool:
    """Is it a playable word with the most points, or the full stop if there is none?"""
    hand, table = call.args
    listed = [value if isinstance(value, str) else key for key, value in dict.items(table)]
    words = [word for word in listed if can_make(word, hand)]
    if call.got not in words:
        return not words and call.got == NO_WORD
    return any(rule(call.got) == max(map(rule, words)) for rule in scorers(call, *other_rules))


def points_earned(call: Call) -> object:
    """The answer's points, as any of several words with the most is right."""
    return answers.get_word_score(call.got) if call.got in WORDS else call.got


def player_mistakes(model: Function, to_points: Function) -> Mistakes:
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
        "It gives the first word that can be played, but a later one may be better.": [
            choosing(lambda words: [*words, NO_WORD][0])
        ],
        "It gives the last word that can be played, even if an earlier one has more points.": [
            choosing(lambda words: [NO_WORD, *words][-1])
        ],
        "It gives the longest word that can be played, but a shorter one may have more points.": [
            choosing(lambda words, way=way: max(words[::way], key=len, default=NO_WORD))
            for way in (1, -1)
        ],
        "It plays a word even if the hand has too few of one of its letters.": [
            choosing(best, "word.count(letter) > hand.get(letter, 0)", test)
            for test in ("letter not in hand", "hand.get(letter, 0) < 1")
        ],
    }


def are_rearrangements(call: Call) -> bool:
    """Does it have every key and no other, each with any one of its anagrams?"""
    pairs = call.got.items()
    are_anagrams = all(word in call.args[0] and sorted(word) == list(key) for key, word in pairs)
    return are_anagrams and call.got.keys() == call.expected.keys()


def has_rearrangements(call: Call) -> bool:
    """Does it have an anagram for every word? A key may be a tuple, and a value a list of words."""
    table = {"".join(key): found for key, found in call.got.items()}
    for key in call.expected:
        found = table.get(key, "")
        if not any(word in call.args[0] and sorted(word) == list(key) for word in [found, *found]):
            return False
    return True


def hand_case(hand: dict[str, int], *args: object) -> Case:
    """A case. It counts only in a lesson if the hand is empty or has a 0, as few games give one."""
    return Case(args, lesson_only=not hand or 0 in hand.values())


UPDATE_HAND = Exercise(
    update_hand,
    [(hand, word) for hand, words in HANDS for word in words if can_make(word, hand)],
    [
        "`left = hand` makes a second name for the same dict. `dict(hand)` makes a new one.",
        "For each letter of the word, take 1 from its count in the new dict.",
        "If a count reaches 0, you can `del` that letter.",
    ],
    {
        "It takes away every tile of a letter, where each use should take only one.": [
            lambda hand, word: {letter: n for letter, n in hand.items() if letter not in word}
        ],
        "It takes one tile of each letter, even if the word has two.": [
            edited(update_hand, "in word:", "in set(word):")
        ],
    },
    shape=Mapping[str, Number],
    comparable=lambda call: {letter: count for letter, count in call.got.items() if count != 0},
)

GET_WORDS_TO_POINTS = Exercise(
    get_words_to_points,
    WORD_LISTS,
    [
        "Start with an empty dict, and go through the words once.",
        "A word is the key, and its value is `get_word_score(word)`.",
    ],
    {
        "It has only the first word.": [lambda words: get_words_to_points(words[:1])],
        "It has only the last word.": [lambda words: get_words_to_points(words[-1:])],
        "Its keys are the points, but they should be the words.": [
            lambda words: {points: word for word, points in get_words_to_points(words).items()}
        ],
    },
    shape=Mapping[Hashable, Hashable],
    accepts=lambda call: has_points(call) and len(call.got) == len(call.expected),
    accepts_in_homework=lambda call: has_points(call, *RULES),
)

IS_VALID_WORD = Exercise(
    is_valid_word,
    [
        hand_case(hand, word, hand, WatchedDict(get_words_to_points(words)))
        for hand, words in HANDS
        for word in [*(words if words is not WORDS else WORDS[::2]), "ta", "at"]
    ],
    [
        "Two things must hold: it is a word, and the hand has the letters.",
        "`word not in points_dict` answers the first without a loop.",
        "For each letter, `word.count(letter)` can be at most `hand.get(letter, 0)`.",
    ],
    {
        "It says True even if the hand has too few of one of the word's letters.": [
            edited(is_valid_word, "word.count(letter) > hand.get(letter, 0)", test)
            for test in ("letter not in hand", "hand.get(letter, 0) < 1")
        ],
        "It says True of any letters that the hand has, even if they aren't in points_dict.": [
            lambda word, hand, _: can_make(word, hand)
        ],
        "It says True of a real word that isn't in the points_dict that it is given.": [
            lambda word, hand, _: word in WORDS and can_make(word, hand)
        ],
        "It says True of every word in points_dict, whatever the hand is.": [
            lambda word, _, points_dict: word in points_dict
        ],
        "It looks for only the first letter in the hand, but every letter must be there.": [
            edited(is_valid_word, "    return True", "        return True")
        ],
    },
    flaws={
        "It goes through the words, which is O(n). `word in points_dict` is O(1).": loops_over_dict
    },
)

PICK_BEST_WORD = Exercise(
    pick_best_word,
    [hand_case(hand, hand, get_words_to_points(words)) for hand, words in HANDS],
    [
        "Go through every word in `points_dict`, and ask `is_valid_word` about it.",
        'Remember the best word so far and its points, starting from "." and 0.',
        "Return only after the loop: a later word may be better.",
    ],
    player_mistakes(pick_best_word, dict),
    shape=str,
    comparable=points_earned,
    accepts=is_best,
    accepts_in_homework=lambda call: is_best(call, *RULES),
)

GET_WORD_REARRANGEMENTS = Exercise(
    get_word_rearrangements,
    WORD_LISTS,
    [
        '`sorted("tea")` is a list of letters, and a list can\'t be a key.',
        '`"".join(sorted(word))` is the key, and the word is its value. Any anagram will do.',
    ],
    {
        "It has only the first word.": [lambda words: get_word_rearrangements(words[:1])],
        "Its keys have each letter once, but a repeated letter should be repeated there too.": [
            edited(get_word_rearrangements, "sorted(word)", "sorted(set(word))")
        ],
    },
    shape=Mapping[Collection[str], Collection[str]],
    comparable=lambda call: {key: sorted(word) for key, word in call.got.items()},
    accepts=are_rearrangements,
    accepts_in_homework=has_rearrangements,
    lesson_only_flaws={
        "Each key and each value should be a string.": lambda call: any(
            not isinstance(each, str) for each in [*call.got, *call.got.values()]
        )
    },
)

SUB_MULTISETS = Exercise(
    sub_multisets,
    [(letters,) for letters in ["a", "ab", "", "aa", "abc", "aab", "achimmz"]],
    [
        'With no letters there is still one choice, so return `[""]`.',
        "Suppose that you had every choice from `letters[1:]`. Each is also a choice here.",
        "The other choices are those same ones, with `letters[0]` put in front.",
    ],
    {
        "Its list is always empty. With no letters there is one choice: the empty string.": [
            lambda _: []
        ],
        "Its choices have only letters that stand side by side. A choice may skip letters.": [
            lambda letters: {letters[a:b] for b in range(len(letters) + 1) for a in range(b + 1)}
        ],
        "Its choices are backwards, so they wouldn't be found among sorted keys.": [
            lambda letters: sub_multisets(letters[::-1])
        ],
    },
    shape=Collection[Hashable],
    comparable=lambda call: set(call.got),
)

PICK_BEST_WORD_FASTER = Exercise(
    pick_best_word_faster,
    [hand_case(hand, hand, WatchedDict(get_word_rearrangements(words))) for hand, words in HANDS],
    [
        "`letters_of(hand)` spells out the hand in order, so its choices are sorted too.",
        "Look up each of their `sub_multisets` in `rearrange_dict`.",
        'Of the words found, keep the one with the highest `get_word_score`, or else ".".',
    ],
    {
        **player_mistakes(pick_best_word_faster, lambda table: dict.fromkeys(dict.values(table))),
        "It uses only one tile of each letter. `letters_of(hand)` has the repeats too.": [
            edited(pick_best_word_faster, "letters_of(hand)", letters)
            for letters in ('"".join(sorted(hand))', '"".join(sorted(filter(hand.get, hand)))')
        ],
        "It finds a word only if the hand lists its letters in order. The keys are sorted.": [
            edited(pick_best_word_faster, "letters_of(hand)", '"".join(x * hand[x] for x in hand)')
        ],
        "It returns the word's sorted letters, which are the key. The word is the value.": [
            edited(pick_best_word_faster, "best_word = word", "best_word = key")
        ],
    },
    shape=str,
    comparable=points_earned,
    accepts=is_best,
    accepts_in_homework=lambda call: is_best(call, *RULES),
    flaws={
        "It goes through all the words. Look up each choice of letters instead.": loops_over_dict
    },
)

CHOOSE_WORD = Exercise(
    answers.choose_word,
    [
        Case(({"a": 1, "t": 1}, None), ("at",)),
        ({"a": 1, "t": 1, "x": 1}, {"at": "at", "ax": "ax"}),
        Case(({"a": 1, "t": 1}, None), (".",)),
        Case(({"a": 1, "t": 1}, None), ("zzz",)),
        ({"a": 1, "t": 1}, {"ox": "ox"}),
        ({"a": 1, "t": 1}, {}),
    ],
    [
        "`if rearrange_dict is None`, return what `input(...)` gives.",
        "Otherwise return what `pick_best_word_faster` finds.",
    ],
    lesson_only_flaws={"{}": screen_flaw},
)

PLAY_HAND = PlayHandExercise(
    answers.play_hand,
    [],
    [
        'Stage 1: `while letters_of(hand) != "":`, call `display_hand`, get a word from '
        '`choose_word(hand, rearrange_dict)`, and `break` if it is ".".',
        "Stage 2: if `is_valid_word`, add the word's points to a total that starts at 0, print "
        "both, and set `hand = update_hand(hand, word)`. Print the total after the loop too.",
        "Stage 3: read `time.time()` just before `choose_word` and just after, and subtract. "
        "Divide the points by `max(seconds, 1)`, and print them as `{points:.2f}`.",
        "Stage 4: start `time_left` at `time_limit`, and subtract every answer's seconds. "
        "If it is then below 0, print the total and `return`, before scoring the word.",
    ],
)

EXERCISES = [UPDATE_HAND, GET_WORDS_TO_POINTS, IS_VALID_WORD, PICK_BEST_WORD]
EXERCISES += [GET_WORD_REARRANGEMENTS, SUB_MULTISETS, PICK_BEST_WORD_FASTER, CHOOSE_WORD, PLAY_HAND]

PROGRAM_HINTS = [
    "`load_words()` returns the list of words. `main` gives that list to `play_game`.",
    '`play_game` does the rest of the work. `hint("play_game")` has hints for it.',
]
PROGRAM_STEPS = {
    "play_game": [
        "Before any loop, make both dicts from `word_list`, get the computer's limit from "
        "`get_time_limit(points_dict, 1)`, and deal a first hand.",
        "In a `while True` loop, ask for a choice. Return at e, and deal a new hand at n.",
        "At n or r, give `play_hand` the computer's limit and `rearrange_dict`. At p, give it the "
        "`float` of a limit that you ask for, and no `rearrange_dict`.",
    ]
}
