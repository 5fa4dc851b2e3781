"""The exercises of Mastermind."""

import re
from itertools import product

from cs42lib.exercises.calls import Call, Try
from cs42lib.exercises.exercise import Exercise, RepeatedTest
from cs42lib.exercises.mistakes import edited
from cs42lib.mastermind import answers
from cs42lib.mastermind.answers import matching_holes, random_code, score

PAIRS = [
    (list(secret), list(guess))
    for holes, colors in [(1, 2), (2, 3), (3, 3)]
    for secret, guess in product(product(range(colors), repeat=holes), repeat=2)
]
PAIRS += [([1, 2, 3, 4], [1, 1, 2, 2]), ([5, 5, 1, 1], [1, 1, 5, 5]), ([0, 1, 2, 3], [3, 2, 1, 0])]
PAIRS += [([10, 1, 0, 11, 7, 7], [1, 0, 11, 7, 7, 7]), ([25, 4, 4, 99, 0], [99, 25, 4, 0, 0])]
KEY_PEG = re.compile(r"(?i)(?<![a-z])(b|w)(?:lacks?|hites?)?(?![a-z])")
OUT_OF = re.compile(r"(?<=\d) *(/|(out )?of) *\d+")  # as in 1/3 black


def white_if_anywhere(secret: list[int], guess: list[int], blacks_too: bool) -> tuple[int, int]:
    """The wrong score that gives a white for each guessed peg whose colour is in the secret."""
    black = matching_holes(secret, guess)
    offered = [peg for hole, peg in enumerate(secret) if blacks_too or hole not in black]
    return len(black), sum(peg in offered for hole, peg in enumerate(guess) if hole not in black)


def rows_for(printed: str, secret: list[int], guess: list[int], number: int = -1) -> list[str]:
    """The digits of each line that shows the round, the guess and its score, in any words."""
    rows = []
    for line in re.sub(r"\x1b\[[\d;]*m", "", printed).splitlines():
        pegs = score(secret, guess)[:: -1 if KEY_PEG.findall(line.lower())[:1] == ["w"] else 1]
        code, reply = ("".join(map(str, numbers)) for numbers in (guess, pegs))
        row = ("" if number < 0 else f"^0*{number}.*") + f"({code}.*{reply}|{reply}.*{code})"
        readings = [re.sub(r"\D", "", text) for text in (line, OUT_OF.sub("", line))]
        rows += [digits for digits in readings if re.search(row, digits)][:1]
    return rows


def wrong_row(call: Call) -> str:
    """What print_board leaves out, gets wrong or repeats."""
    secret, guesses = call.args
    for number, guess in enumerate(guesses):
        rows, (black, white) = rows_for(call.screen, secret, guess, number), score(secret, guess)
        others = ["".join(map(str, other)) for other in guesses if other != guess]
        if not rows:
            return f"No line shows round {number} with {guess}, {black} black and {white} white"
        if all(any(other in row for other in others) for row in rows):
            return f"The line for round {number} has another round's guess in it too"
        if len(set(rows)) < len(rows):
            return f"Round {number} is shown more than once"
    return ""


def missing_board(call: Call) -> str:
    """The first miss of play_rounds after which an earlier guess is not on show with its score."""
    secret, _, colors = call.args
    valid = [(n, int(line)) for n, line in enumerate(call.tried.typed, 1) if int(line) < colors]
    guesses = []
    for first in range(0, len(valid), len(secret)):
        lines, guess = zip(*valid[first : first + len(secret)], strict=True)
        guesses.append(list(guess))
        for shown in guesses if list(guess) != secret and lines[-1] <= len(call.typed) else ():
            if not rows_for(call.printed[lines[-1]], secret, shown):
                return f"After the guess {list(guess)}, no line shows {shown} with its score"
    return ""


def typing(lines: str, *args: object) -> Try:
    """A try at which these answers are typed."""
    return Try(args, tuple(lines.split(",")))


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
        "Its second number is all the pairs, so each black peg counts again as a white. Are the "
        "blacks taken away?": [edited(score, "pairs - black", "pairs")],
        "It gives (white, black). Which comes first?": [lambda *codes: score(*codes)[::-1]],
        "It pairs each colour at most once. What if both codes repeat it?": [
            edited(score, "in guess:", "in set(guess):")
        ],
    },
)

EXERCISES = [
    Exercise(
        random_code,
        [(1, 2), (2, 2), (3, 1), (4, 6), (7, 3)],
        [
            "Choose a colour for each hole, without regard to the others.",
            "After `import random`, `random.randrange(colors)` is one of 0 to `colors - 1`.",
            "Append one such colour to a list in each of `holes` passes.",
        ],
        {
            "Its code has one peg, however many holes there are. Is the return inside the loop, or "
            "the list made anew in it?": [lambda _, colors: random_code(1, colors)]
        },
        gist=lambda call: len(call.got),
        flaws={
            "{}. Does your way of choosing include its upper end?": lambda call: next(
                f"The colour {color} is too high, as {call.args[1] - 1} is the last"
                for color in call.got
                if color == call.args[1]
            ),
            "{} is not one of the colours.": lambda call: next(
                repr(color) for color in call.got if color not in range(call.args[1])
            ),
        },
        habits=[
            RepeatedTest(
                "In 100 codes, the colour {} never came up.",
                (4, 6),
                100,
                lambda calls: next(str(n) for n in range(6) if all(n not in c.got for c in calls)),
            ),
            RepeatedTest(
                "In 100 codes, {} never came up. Is each hole chosen anew, with repeats allowed?",
                (2, 2),
                100,
                lambda calls: next(
                    code
                    for code in ([0, 0], [0, 1], [1, 0], [1, 1])
                    if all(list(call.got) != code for call in calls)
                ),
            ),
            RepeatedTest(
                "Of 900 pegs, {} had the middle colour of three. Is each as likely as another?",
                (60, 3),
                15,
                lambda calls: (n := sum(list(c.got).count(1) for c in calls)) > 390 and n,
            ),
            RepeatedTest(
                "It returns a {}. Guesses will be lists, and to == a list equals only a list.",
                (4, 6),
                1,
                lambda calls: not isinstance(calls[0].got, list) and type(calls[0].got).__name__,
                remark_only=True,
            ),
        ],
        wanted="a random code, such as {}",
    ),
    Exercise(
        matching_holes,
        PAIRS[:85] + PAIRS[85::7] + PAIRS[-5:],
        [
            "The answer lists the holes' numbers, counting from 0, and not their colours.",
            "Loop with `for hole in range(len(secret))`.",
            "Keep `hole` if `secret[hole] == guess[hole]`.",
        ],
        {
            "It gives how many holes match. Which ones are they?": [
                lambda *codes: len(matching_holes(*codes))
            ],
            "It lists the colours in the matching holes. What is appended?": [
                edited(matching_holes, "append(hole)", "append(guess[hole])")
            ],
            "It counts the holes from 1. What is the first one's number?": [
                edited(matching_holes, "append(hole)", "append(hole + 1)")
            ],
            "It looks only at hole 0. Is the return inside the loop?": [
                edited(matching_holes, "    return holes", "        return holes")
            ],
        },
        gist=lambda call: sorted(call.got),
    ),
    SCORE,
    Exercise(
        answers.ask_color,
        [typing(lines, 0, 4) for lines in ["2", "10,1", "4,3", "0", "7,4,9,0", "-1,2"]]
        + [typing("12,11", 3, 12), typing("1,0", 2, 1)],
        [
            "`int(input(...))` gives the answer as a number.",
            "Ask once, and then ask again `while` the colour is not in `range(colors)`.",
        ],
        {
            "It takes `colors` itself for a colour. Which is the last one?": [
                edited(answers.ask_color, "color not in range(colors)", test)
                for test in ("color > colors", "not 0 <= color <= colors")
            ],
            "It asks again only once. Is there an if, where a while is needed?": [
                edited(answers.ask_color, "while color not in range(colors)", test)
                for test in ("if color >= colors", "if color not in range(colors)")
            ],
            "It takes a number below 0 for a colour. Are both ends tested?": [
                edited(answers.ask_color, "color not in range(colors)", "color >= colors")
            ],
        },
    ),
    Exercise(
        answers.ask_guess,
        [
            typing("1", 1, 2),
            typing("2,0", 2, 3),
            typing("3,3,1", 3, 4),
            typing("0,1,4,9,2", 3, 4),
            typing("7,8,6", 2, 8),
        ],
        [
            "It has the shape of `random_code`, with another way to get each colour.",
            "For each hole in `range(holes)`, append `ask_color(hole, colors)`.",
        ],
        {
            "It asks for only one hole. Is the return inside the loop?": [
                edited(answers.ask_guess, "    return guess", "        return guess")
            ]
        },
        shapes={
            "It returns a {}. The secret is a list, and to == a list equals only a list.": (
                lambda call: isinstance(call.got, tuple) and "tuple"
            )
        },
    ),
    Exercise(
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
        {
            "It counts the rounds from 1. The handout's first is round 0.": [
                edited(answers.print_board, "Round {number}", "Round {number + 1}")
            ],
            "It shows only the last guess. Is the print inside the loop?": [
                edited(answers.print_board, '        print(f"Round', '    print(f"Round')
            ],
        },
        gist=lambda call: [
            [len(rows_for(call.screen, call.args[0], guess, number + by)) for by in (0, 1)]
            for number, guess in enumerate(call.args[1])
        ],
        right=lambda call: not wrong_row(call),
        flaws={"{}.": wrong_row},
    ),
    Exercise(
        answers.play_rounds,
        [
            typing("5,6", [5, 6], 3, 8),
            typing("6,5,5,6", [5, 6], 3, 8),
            typing("5,7,7,5", [5, 6], 2, 8),
            typing("4,4,4,6,7,5,6,5,7", [6, 5, 7], 3, 8),
            typing("9,4,8,5", [5], 2, 8),
            typing("4,4,4,4,7,7,5,6", [5, 6], 9, 8),
        ],
        [
            "Keep a list of the guesses. Loop over `range(rounds)`, and `ask_guess` in each pass.",
            "If the guess equals the secret, return how many guesses there have been.",
            "Otherwise `print_board`. Only a loop that has run to its end can return 0.",
        ],
        {
            "It gives one guess too few. Does it return a round's number, which counts from 0?": [
                edited(answers.play_rounds, "len(guesses)", "number")
            ],
            "It ends after one guess. Is the return of 0 inside the loop?": [
                edited(answers.play_rounds, "    return 0", "        return 0")
            ],
        },
        flaws={"{}. Is the whole board printed after each miss?": missing_board},
    ),
    Exercise(
        answers.play_again,
        [typing(lines) for lines in ["y", "n", "maybe,y", ",what,n"]],
        [
            'Ask `while` the answer is not in `["y", "n"]`.',
            'After the loop, `answer == "y"` is itself True or False.',
        ],
        {
            "It never asks twice. What should it do with an answer that is neither y nor n?": [
                lambda: input() == "y",
                lambda: input() != "n",
            ],
            'It never says False. Has each side of every "or" a whole comparison?': [
                lambda: input() is not None
            ],
            "It goes on asking after y and after n. Every answer differs from one of them: is it "
            '"and" or "or" that is needed?': [
                edited(answers.play_again, 'answer not in ["y", "n"]', "True")
            ],
        },
    ),
]

PROGRAM_HINTS = [
    'Write `play_one_game` first. `hint("play_one_game")` has its hints.',
    "`main` plays one game, and then another `while play_again()`.",
]

PROGRAM_STEPS = {
    "play_one_game": [
        "Ask for the holes, the rounds and the colours, in that order, each with `int(input(..))`.",
        "Make the secret with `random_code`. Print it only `if debug`.",
        "`play_rounds` returns how many guesses were used, or 0 for a loss. Keep that number.",
        "An `if` on that number chooses between the two messages at the end.",
    ]
}
