"""The exercises of Mastermind."""

import re
from collections.abc import Collection, Hashable, Iterable
from itertools import product
from numbers import Real

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.cases import Call, Case
from cs42lib.checking.exercise import Exercise, RepeatedTest
from cs42lib.checking.mistakes import edited
from cs42lib.course.mastermind.board import Code, rows_with, shows_score
from cs42lib.mastermind import answers
from cs42lib.mastermind.answers import matching_holes, random_code, score
from cs42lib.rubric.program_run import ANSI_COLOR

PAIRS = [
    (list(secret), list(guess))
    for holes, colors in [(1, 2), (2, 3), (3, 3)]
    for secret, guess in product(product(range(colors), repeat=holes), repeat=2)
]
PAIRS += [([1, 2, 3, 4], [1, 1, 2, 2]), ([5, 5, 1, 1], [1, 1, 5, 5]), ([0, 1, 2, 3], [3, 2, 1, 0])]
PAIRS += [([10, 1, 0, 11, 7, 7], [1, 0, 11, 7, 7, 7]), ([25, 4, 4, 99, 0], [99, 25, 4, 0, 0])]


def white_if_anywhere(secret: Code, guess: Code, blacks_too: bool) -> tuple[int, int]:
    """The wrong score that gives a white for each guessed peg whose colour is in the secret."""
    black = matching_holes(secret, guess)
    offered = [peg for hole, peg in enumerate(secret) if blacks_too or hole not in black]
    return len(black), sum(peg in offered for hole, peg in enumerate(guess) if hole not in black)


def in_one_pass(secret: Code, guess: Code) -> tuple[int, int]:
    """The wrong score that gives out each white peg before it has seen the later blacks."""
    unpaired, white = list(secret), 0
    for own, peg in zip(secret, guess, strict=True):
        if peg in unpaired:
            unpaired.remove(peg)
            white += peg != own
    return len(matching_holes(secret, guess)), white


def wrong_color(call: Call) -> str:
    """A sentence on the first peg of a code that isn't one of the colours."""
    colors = call.args[1]
    if colors in list(call.got):
        too_high = f"The colour {colors} is too high, as {colors - 1} is the last."
        return f"{too_high} randint includes its upper end, and randrange doesn't."
    others = [peg for peg in call.got if peg not in range(colors)]
    return f"{others[0]!r} is not one of the colours." if others else ""


def unused_color(calls: list[Call]) -> str:
    used = {peg for call in calls for peg in call.got}
    return next((str(color) for color in range(6) if color not in used), "")


def unused_code(calls: list[Call]) -> Code | None:
    used = [list(call.got) for call in calls]
    return next((code for code in ([0, 0], [0, 1], [1, 0], [1, 1]) if code not in used), None)


def too_many_middle_pegs(calls: list[Call]) -> int | None:
    """How many of 900 pegs have colour 1 of three, if that is far over a third."""
    count = sum(list(call.got).count(1) for call in calls)
    return count if count > 390 else None


def scored_rows(screen: str, secret: Code, guess: Code) -> list[str]:
    """The lines that show the guess with its score."""
    rows = rows_with(guess, ANSI_COLOR.sub("", screen))
    return [row for row in rows if shows_score(row, guess, score(secret, guess))]


def wrong_row(call: Call) -> str:
    """What print_board leaves out, gets wrong or repeats."""
    secret, guesses = call.args
    for number, guess in enumerate(guesses):
        rows, (black, white) = rows_with(guess, call.screen), score(secret, guess)
        if any(rows_with(other, row) for row in rows for other in guesses if other != guess):
            return f"The line for round {number} has another round's guess in it too."
        if not (rows := scored_rows(call.screen, secret, guess)):
            return f"No line shows {guess} with its score, {black} black and {white} white."
        numbered = [row for row in rows if re.findall(r"\d+", row)[0].zfill(2) == f"{number:02}"]
        if not numbered:
            return f"The line for {guess} should start with its round, {number}. They count from 0."
        if len(numbered) > 1:
            return f"Round {number} is shown more than once."
    for edge in ("START BOARD", "END BOARD"):
        if (times := call.screen.upper().count(edge)) > 1:
            return f"It prints {edge} {times} times. A board has one start and one end."
    return ""


def indexes_of_valid_lines(call: Call) -> list[int]:
    """The indexes of the typed lines that are colours. The last argument is how many there are."""
    return [n for n, line in enumerate(call.typed) if int(line) in range(call.args[-1])]


def wrong_prompt(call: Call, holes: Iterable[int]) -> str:
    """A sentence if the first prompt for one of these holes lacks the hole's number."""
    starts = [0, *(n + 1 for n in indexes_of_valid_lines(call))]
    for hole, start in zip(holes, starts, strict=False):
        if start < len(call.typed) and str(hole) not in re.findall(r"\d+", call.printed[start]):
            return f"Its question for hole {hole} should show that number."
    return ""


def wrong_round(call: Call) -> str:
    """A sentence if play_rounds leaves a guess off a board, or announces the wrong round."""
    secret, valid, guesses = call.args[0], indexes_of_valid_lines(call), list[Code]()
    for end in range(len(secret), len(valid) + 1, len(secret)):
        guesses.append([int(call.typed[n]) for n in valid[end - len(secret) : end]])
        after = call.printed[valid[end - 1] + 1]
        for shown in guesses:
            if guesses[-1] != secret and not scored_rows(after, secret, shown):
                note = f"After the guess {guesses[-1]}, no line shows {shown} with its score."
                return f"{note} It should print the whole board after each miss."
        if (said := re.search(r"for round ([\d[]+)", after)) and said[1] != str(len(guesses)):
            return f"It says {said[0]!r} before round {len(guesses)}. Rounds count from 0."
    return ""


def typed_case(lines: str, *args: object) -> Case:
    """A case in which these answers are typed."""
    return Case(args, tuple(lines.split(",")))


SCORE = Exercise(
    score,
    PAIRS,
    [
        "`matching_holes` gives the black pegs. Then count all the pairs, black and white alike.",
        "Make a copy of the secret, `list(secret)`, to hold its pegs that are not paired yet.",
        "For each peg of the guess that is in that copy, count a pair and `remove` it.",
        "The white pegs are the pairs that aren't black.",
    ],
    {
        "It gives a white for every misplaced peg whose colour is in the secret, so one peg of the "
        "secret can be paired twice. What marks a peg as used?": [
            lambda secret, guess: white_if_anywhere(secret, guess, True),
            lambda secret, guess: white_if_anywhere(secret, guess, False),
        ],
        "It gives a white for every unmatched peg of the secret whose colour was guessed, so one "
        "guessed peg can be paired twice. What marks a peg as used?": [
            lambda secret, guess: white_if_anywhere(guess, secret, True),
            lambda secret, guess: white_if_anywhere(guess, secret, False),
        ],
        "It gives a white for a peg of the secret that a later hole matches exactly, so that peg "
        "is paired twice. Which pegs should be found first?": [in_one_pass],
        "Its second number is all the pairs, so each black peg counts again as a white. Take "
        "the blacks away.": [edited(score, "pairs - black", "pairs")],
        "It gives (white, black). Which comes first?": [lambda *codes: score(*codes)[::-1]],
        "It pairs each colour at most once. What if both codes repeat it?": [
            edited(score, "in guess:", "in set(guess):")
        ],
    },
)

RANDOM_CODE = Exercise(
    random_code,
    [(1, 2), (2, 2), (3, 1), (4, 6), (7, 3)],
    [
        "Loop once for each hole, and choose a new random colour each time.",
        "After `import random`, `random.randrange(colors)` is one of 0 to `colors - 1`.",
        "Append one such colour to a list in each of `holes` passes.",
    ],
    shape=Collection[Hashable],
    comparable=lambda call: len(call.got),
    flaws={"{}": wrong_color},
    lesson_only_flaws={
        "It returns a {}. Guesses will be lists, and to == a list equals only a list.": (
            lambda call: not isinstance(call.got, list) and type(call.got).__name__
        )
    },
    repeated_tests=[
        RepeatedTest("In 100 codes, the colour {} never came up.", (4, 6), 100, unused_color),
        RepeatedTest(
            "In 100 codes, {} never came up. Each hole needs a random choice of its own.",
            (2, 2),
            100,
            unused_code,
        ),
        RepeatedTest(
            "Of 900 pegs, {} had the middle colour of three. Each should be equally likely.",
            (60, 3),
            15,
            too_many_middle_pegs,
        ),
    ],
    expected_format="a random code, such as {}",
)

MATCHING_HOLES = Exercise(
    matching_holes,
    PAIRS[:85] + PAIRS[85::7] + PAIRS[-5:],
    [
        "The answer lists the holes' numbers, counting from 0, and not their colours.",
        "Loop with `for hole in range(len(secret))`.",
        "Keep `hole` if `secret[hole] == guess[hole]`.",
    ],
    {
        "It lists the colours in the matching holes. What is appended?": [
            edited(matching_holes, "append(hole)", "append(guess[hole])")
        ],
    },
    shape=Collection[Real],
    comparable=lambda call: sorted(call.got),
)

ASK_COLOR = Exercise(
    answers.ask_color,
    [typed_case(lines, 0, 4) for lines in ["2", "10,1", "4,3", "0", "7,4,9,0", "-1,2", "5,-3,1"]]
    + [typed_case("12,11", 3, 12), typed_case("1,0", 2, 1)],
    [
        "`int(input(...))` gives the answer as a number.",
        "Ask once, and then ask again `while` the colour is not in `range(colors)`.",
    ],
    {
        "It takes `colors` itself for a colour. Which is the last one?": [
            edited(answers.ask_color, "color not in range(colors)", test)
            for test in ("color > colors", "not 0 <= color <= colors")
        ],
        "It asks again only once. It needs a loop that asks until the colour is valid.": [
            edited(answers.ask_color, "while color not in range(colors)", test)
            for test in ("if color >= colors", "if color not in range(colors)")
        ],
    },
    lesson_only_flaws={"{}": lambda call: screen_flaw(call) or wrong_prompt(call, call.args[:1])},
)

ASK_GUESS = Exercise(
    answers.ask_guess,
    [
        typed_case("1", 1, 2),
        typed_case("2,0", 2, 3),
        typed_case("3,3,1", 3, 4),
        typed_case("0,1,4,9,2", 3, 4),
        typed_case("7,8,6", 2, 8),
    ],
    [
        "It has the shape of `random_code`, with another way to get each colour.",
        "For each hole in `range(holes)`, append `ask_color(hole, colors)`.",
    ],
    lesson_only_flaws={
        "It returns a {}. The secret is a list, and to == a list equals only a list.": (
            lambda call: isinstance(call.got, tuple) and "tuple"
        ),
        "{}": lambda call: screen_flaw(call) or wrong_prompt(call, range(call.args[0])),
    },
)

PRINT_BOARD = Exercise(
    answers.print_board,
    [
        ([4, 5, 6], [[4, 6, 5]]),
        ([4, 5, 6], [[7, 4, 7], [4, 5, 7]]),
        ([7, 7, 5, 6], [[5, 5, 8, 8], [7, 5, 7, 7], [6, 5, 7, 7], [5, 5, 8, 8]]),
    ],
    [
        "Loop with `for number in range(len(guesses))`, so that you have each round's number.",
        "`black, white = score(secret, guess)` takes the pair apart.",
        'One line might be `f"Round {number}   {guess}   Score: {black} black and ..."`.',
    ],
    flaws={"{}": lambda call: screen_flaw(call) or wrong_row(call)},
    accepts=lambda call: True,  # it may return anything
)

PLAY_ROUNDS = Exercise(
    answers.play_rounds,
    [
        typed_case("5,6", [5, 6], 3, 8),
        typed_case("6,5,5,6", [5, 6], 3, 8),
        typed_case("5,7,7,5", [5, 6], 2, 8),
        typed_case("4,4,4,6,7,5,6,5,7", [6, 5, 7], 3, 8),
        typed_case("9,4,8,5", [5], 2, 8),
        typed_case("4,4,4,4,7,7,5,6", [5, 6], 9, 8),
    ],
    [
        "Keep a list of the guesses. Loop over `range(rounds)`, and `ask_guess` in each pass.",
        "If the guess equals the secret, return how many guesses there have been.",
        "Otherwise `print_board`. Only a loop that has run to its end can return 0.",
    ],
    flaws={"{}": lambda call: screen_flaw(call) or wrong_round(call)},
)

PLAY_AGAIN = Exercise(
    answers.play_again,
    [typed_case(lines) for lines in ["y", "n", "maybe,y", ",what,n"]],
    [
        'Ask `while` the answer is not in `["y", "n"]`.',
        'After the loop, `answer == "y"` is itself True or False.',
    ],
    {
        "It never asks twice. What should it do with an answer that is neither y nor n?": [
            lambda: input() == "y",
            lambda: input() != "n",
        ],
        "It goes on asking after y and after n. It should go on only while the answer is not "
        "y and is not n either.": [edited(answers.play_again, 'answer not in ["y", "n"]', "True")],
    },
    lesson_only_flaws={"{}": screen_flaw},
)

EXERCISES = [RANDOM_CODE, MATCHING_HOLES, SCORE, ASK_COLOR, ASK_GUESS]
EXERCISES += [PRINT_BOARD, PLAY_ROUNDS, PLAY_AGAIN]

PROGRAM_HINTS = [
    'Write `play_one_game` first. `hint("play_one_game")` has its hints.',
    "`main` plays one game, and then another `while play_again()`.",
]

PROGRAM_STEPS = {
    "play_one_game": [
        "Ask for the holes, then the rounds, then the colours, each with `int(input(...))`.",
        "Make the secret with `random_code`. Print it only `if debug`.",
        "`play_rounds` returns how many guesses were used, or 0 for a loss. Keep that number.",
        "An `if` on that number chooses between the two messages at the end.",
    ]
}
