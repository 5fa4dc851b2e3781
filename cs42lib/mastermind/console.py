"""Guess the computer's secret code, or have it guess yours, on a board of any size."""

import argparse
import re
from collections.abc import Callable

from cs42lib.common.errors import InputError, check_whole
from cs42lib.common.prompts import ask, ask_whole, ask_yes_no, int_or_text
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.mastermind.breaker import Breaker
from cs42lib.mastermind.coach import advice
from cs42lib.mastermind.engine.consistency import check_code
from cs42lib.mastermind.engine.strategies import STRATEGIES, next_guess
from cs42lib.mastermind.game import MAX_HOLES, Game
from cs42lib.mastermind.handout import Code, matching_holes, random_code, score


def play_until_done(play_one_game: Callable[[], None]) -> None:
    """One game after another, until the player has had enough."""
    while True:
        print("Welcome to Mastermind!")
        print("----------------------")
        play_one_game()
        if not ask_yes_no("Would you like to play again? "):
            break
    print("Bye!")


def ask_for_size() -> tuple[int, int, int]:
    """Ask for the numbers of holes, rounds and colours."""
    holes = ask_whole("How many holes per row shall we have? ", "The number of holes", 1, MAX_HOLES)
    rounds = ask_whole("How many rounds shall we have? ", "The number of rounds", 1)
    colors = ask_whole("How many colors shall we have? ", "The number of colors", 1)
    return holes, rounds, colors


def play_rounds(game: Game, debug: bool, coach: bool = False) -> None:
    """Take guesses until the game is over, and say how it ended."""
    if debug:
        print(f"DEBUG MODE:  THE CODE IS {list(game.secret)}")
    while not game.over:
        coach = coach and print_advice(game)  # it gives up on a huge board
        guess = ask_for_guess(game, coach)
        game.guess(guess)
        if debug:
            for hole in matching_holes(game.secret, guess):
                print(f"DEBUG MODE:  MATCH AT HOLE {hole}")
        if not game.won:
            print_board(game)
    print(game.verdict())


def ask_for_guess(game: Game, hints: bool = False) -> list[int]:
    """Ask for a colour for each hole. With hints, a question mark gets one."""
    print(f"Enter your guess for round {len(game.history)}...")
    return [ask_for_color(game, hole, hints) for hole in range(game.holes)]


def ask_for_color(game: Game, hole: int, hints: bool) -> int:
    """Ask for one hole's colour, and again after each hint."""

    def understand(answer: str) -> int | None:
        if hints and answer == "?":
            return None
        return check_whole("  A color", int_or_text(answer), 0, game.colors - 1)

    while (color := ask(f"  Enter guess for hole {hole}: ", understand)) is None:
        print(f"  Hint: try {list(next_guess(game.holes, game.colors, game.history, seed=0))}.")
    return color


def print_advice(game: Game) -> bool:
    """Show the coach's remarks. False if the board is too large to coach."""
    try:
        remarks = advice(game.holes, game.colors, game.history)
    except InputError as error:
        print(f"COACH:  You are on your own. {error}")
        return False
    for remark in remarks if game.history else [*remarks, "Type ? at any hole for a hint."]:
        print(f"COACH:  {remark}")
    return True


def print_board(game: Game | Breaker) -> None:
    """Show every guess so far, with its score."""
    print("===START BOARD===")
    for number, (guess, reply) in enumerate(game.history):
        print(f"Round {number}   {list(guess)}   Score: {reply}")
    print("====END BOARD====")


def ask_for_breaker(strategy: str, seed: Seed) -> Breaker:
    """Ask for the size of the board, until it is one that the strategy can play."""
    while True:
        try:
            return Breaker(*ask_for_size(), strategy, seed)
        except InputError as error:
            print(error)


def give_replies(game: Breaker) -> None:
    """The computer guesses, and the player gives the key pegs."""
    print(f"Think of a code: a color from 0 to {game.colors - 1} for each hole.")
    print("Reply to each guess with its black and white pegs, such as 1 0. You may also type")
    print("u to undo a reply, or s and then your secret to have your replies checked.")
    while not game.over:
        if game.waiting:
            print_guess(game)
            ask("  Black and white pegs: ", lambda answer: obey(game, answer))
        else:
            print(game.remark())
            ask("  Type u to undo, or s and then your secret: ", lambda answer: obey(game, answer))
    print(game.remark())


def obey(game: Breaker, answer: str) -> None:
    """Carry out one answer: a reply, an undo or a check."""
    match split(answer.lower()):
        case ["u" | "undo"]:
            game.undo()
        case ["s" | "secret", *_]:
            print(game.check(read_code(game, re.sub("[a-z]", "", answer.lower()))))
        case [black, white]:
            game.reply(black, white)
            print_board(game)
        case _:
            raise InputError("Type two numbers: the black pegs, a space, and the white pegs.")


def watch(game: Breaker, seed: Seed) -> None:
    """The computer guesses a code that it is not told, and scores itself."""
    chosen = random_code(game.holes, game.colors, seed)
    question = "Type a secret, or just press Enter for a random one: "
    secret = ask(question, lambda answer: read_code(game, answer) if answer else chosen)
    print(f"The secret is {list(secret)}.")
    while not game.over:
        print_guess(game)
        print(f"  Score: {(reply := score(secret, game.guess))}")
        game.reply(*reply)
    print(game.remark())


def print_guess(game: Breaker) -> None:
    """Show the computer's guess, with its reason if the guess looks odd."""
    print(f"My guess for round {len(game.history)} is {list(game.guess)}")
    if remark := game.remark():
        print(f"  {remark}")


def read_code(game: Breaker, text: str) -> Code:
    """A code typed as 0 1 2 or [0, 1, 2], or as 012 if each colour is one digit."""
    pegs = split(" ".join(text) if game.colors <= 10 else text)
    return check_code(game.holes, game.colors, pegs)


def split(text: str) -> list[int | str]:
    """The numbers and words of an answer."""
    return [int_or_text(word) for word in re.findall(r"[^\s,()[\]]+", text)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 mastermind`."""
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--coach", action="store_true", help="judge each guess, and give hints")
    mode.add_argument("--computer", action="store_true", help="the computer guesses your secret")
    mode.add_argument("--watch", action="store_true", help="watch a strategy solve a code")
    parser.add_argument("--strategy", choices=STRATEGIES, help="how the computer guesses (best)")
    parser.add_argument("--debug", action="store_true", help="show the secret and each match")
    parser.add_argument("--seed", type=int, help="the same seed gives the same secrets")


def run(arguments: argparse.Namespace) -> None:
    """Play."""
    rng, strategy = make_rng(arguments.seed), arguments.strategy or "best"
    debug, coach = arguments.debug, arguments.coach
    if arguments.computer:
        play_until_done(lambda: give_replies(ask_for_breaker(strategy, rng)))
    elif arguments.watch:
        play_until_done(lambda: watch(ask_for_breaker(strategy, rng), rng))
    elif arguments.strategy:
        raise InputError("--strategy is how the computer guesses. Add --computer or --watch.")
    else:
        play_until_done(lambda: play_rounds(Game(*ask_for_size(), rng), debug, coach))
