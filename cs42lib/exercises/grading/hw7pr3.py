"""The rubric of Mastermind. The program's debug line tells its secret, and so every right score."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from cs42lib.exercises.exercise import Call, Wrong
from cs42lib.exercises.grading.rubric import Part, Program, any_of, by_talking, main_trick
from cs42lib.exercises.mastermind import EXERCISES, SCORE
from cs42lib.exercises.report import shown
from cs42lib.mastermind.handout import random_code, score

COLORS = 4
SCORE_FORMS = [  # "1 black and 2 white", "Black: 1, White: 2", "Score: (1, 2)"
    r"(\d+) *b(?:lack|\b)\D*(\d+) *w",
    r"\bb(?:lack|\b)[^\d\n]*(\d+)\W+(?:and )?w\D*(\d+)",
    r"score[^\d\n]*(\d+)[^\d\n]+(\d+)",
]


def secret_of(program: Program, holes: int) -> list[int]:
    """The code that was printed after the three opening questions."""
    lines = "".join(program.said[3:4]).splitlines()
    for clue in (r"code|secret|answer", r"debug", r"\[.*\]|\(.*\)"):
        for line in lines:
            digits = re.findall(r"\d", max(re.findall(r"\[.*?\]", line), key=len, default=line))
            if re.search(clue, line, re.IGNORECASE) and len(digits) >= holes:
                return [int(digit) for digit in digits[-holes:]]
    raise Wrong("With debug = True it should print the code, once it has asked for the colours.")


def scores_in(said: str) -> list[list[tuple[int, int]]]:
    """The scores in some output, by each way of writing them that fits."""
    found = (re.findall(form, said, re.IGNORECASE) for form in SCORE_FORMS)
    return [[(int(black), int(white)) for black, white in pairs] for pairs in found if pairs]


def play(
    program: Program, rounds: int, misses: int, then: tuple[str, ...] = (), win: bool = False
) -> list[tuple[list[int], list[int], str]]:
    """Make some wrong guesses at 4 holes. Return each with the secret and what was printed."""
    guesses: list[list[int]] = []

    def answers() -> Iterator[object]:
        yield from (4, rounds, COLORS)
        secret = secret_of(program, 4)
        rng = Random(str(secret))
        while len(guesses) < misses:
            if (guess := list(random_code(4, COLORS, rng))) != secret and guess not in guesses:
                guesses.append(guess)
                yield from guess
        yield from secret if win else ()
        yield from then

    program.talk(answers(), debug=True)
    secret = secret_of(program, 4)
    if len(program.said) <= 3 + 4 * (misses + win):
        raise Wrong(f"A game of {rounds} rounds ended too soon: {shown(program.said[-1].strip())}")
    return [(secret, guess, program.said[7 + 4 * i]) for i, guess in enumerate(guesses)]


def random_secret(program: Program) -> None:
    secrets = []
    for _ in range(12):
        program.talk([6, 5, COLORS])
        secrets.append(tuple(secret_of(program, 6)))
    if len(set(secrets)) < 6 or {color for s in secrets for color in s} != set(range(COLORS)):
        raise Wrong(
            f"With {COLORS} colours its codes should be any of 0 to 3: {shown(secrets[:4])}"
        )


def pegs(kinds: int, program: Program) -> None:
    """The black pegs are right, and if `kinds` is 2, the white ones too."""
    for secret, guess, said in [turn for _ in range(6) for turn in play(program, 13, 12)]:
        expected, readings = score(secret, guess), scores_in(said)
        story = f"With the code {secret}, the guess {guess} scores {expected}"
        if not readings:
            raise Wrong(f"{story}, but no score was found in {shown(said.strip())}")
        newest = [scores[end] for scores in readings for end in (-1, 0)]  # boards go either way
        if all(got[:kinds] != expected[:kinds] for got in newest):
            mistake = SCORE.mistake_in([Call(score, (secret, guess), expected, newest[0])])
            raise Wrong(f"{story}, not {newest[0][0]} and {newest[0][1]}. {mistake}".strip())


def board(program: Program) -> None:
    turns = play(program, 5, 3)
    rows = [re.sub(r"\D", "", line) for line in turns[-1][2].splitlines()]
    for _, guess, _ in turns:
        if not any("".join(map(str, guess)) in row for row in rows):
            raise Wrong(f"After three rounds, the board doesn't show the guess {guess}.")


def ends(rounds: int, win: bool, program: Program) -> None:
    def after(no: str) -> None:
        with suppress(Wrong):  # as when it takes the answer for a colour
            play(program, rounds, 2, then=(no,), win=win)
            if program.ended:
                return
        why = "the code is guessed" if win else f"all {rounds} rounds are used"
        raise Wrong(f"Once {why}, it should offer another game, and end after {no!r}.")

    play(program, rounds, 2, win=win)
    any_of(partial(after, no) for no in ("n", "no", "N", "No"))


def invalid_color(program: Program) -> None:
    def answers(bad: int) -> Iterator[int]:
        yield from (1, 2, COLORS, bad, bad)  # with one hole, asking for it or its row is the same
        yield (secret_of(program, 1)[0] + 1) % COLORS

    for bad in (10, COLORS):
        program.talk(answers(bad), debug=True)
        scored = [bool(scores_in(said)) for said in program.said[4:]]
        if scored != [False, False, True]:
            raise Wrong(f"With {COLORS} colours, it should refuse {bad} and ask again.")


def play_again(program: Program) -> None:
    def after(yes: str) -> None:
        play(program, 5, 0, then=(yes, "2", "5", "3"), win=True)
        asked = "".join(program.said[8:11]).lower()
        if program.ended or len(program.said) < 12 or not re.search("colou?r", asked):
            raise Wrong(f"After {yes!r} it should start again, and ask for holes, rounds, colours.")

    any_of(partial(after, yes) for yes in ("y", "yes", "Y", "Yes"))


talk = partial(by_talking, EXERCISES)
PARTS = [
    Part("The main trick", 1, talk(main_trick)),
    Part("A random code, shown by debug", 2, talk(random_secret, "random_code")),
    Part("Black pegs", 3, talk(partial(pegs, 1), "score")),
    Part("White pegs", 5, talk(partial(pegs, 2), "score")),
    Part("The board", 2, talk(board)),
    Part("Winning", 2, talk(partial(ends, 5, True))),
    Part("Running out of rounds", 2, talk(partial(ends, 2, False))),
    Part("Invalid colours", 2, talk(invalid_color)),
    Part("Playing again", 1, talk(play_again)),
    Part("Design and style", 20),
    Part("Bonus parts", 0),
]
