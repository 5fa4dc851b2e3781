"""Guess the computer's secret code, with any number of holes, rounds and colours."""

import argparse

from cs42lib.dice import Seed, dice
from cs42lib.mastermind.game import MAX_HOLES, Game
from cs42lib.mastermind.handout import matching_holes
from cs42lib.prompts import ask_whole, ask_yes_no


def play(debug: bool = False, seed: Seed = None) -> None:
    """The handout's program: one game after another, until the player has had enough."""
    rng = dice(seed)
    while True:
        print("Welcome to Mastermind!")
        print("----------------------")
        play_rounds(ask_for_game(rng), debug)
        if not ask_yes_no("Would you like to play again? "):
            break
    print("Bye!")


def ask_for_game(seed: Seed) -> Game:
    """Ask for the size of the board, and choose a secret."""
    holes = ask_whole("How many holes per row shall we have? ", "The number of holes", 1, MAX_HOLES)
    rounds = ask_whole("How many rounds shall we have? ", "The number of rounds", 1)
    colors = ask_whole("How many colors shall we have? ", "The number of colors", 1)
    return Game(holes, rounds, colors, seed)


def play_rounds(game: Game, debug: bool) -> None:
    """Take guesses until the game is over, and say how it ended."""
    if debug:
        print(f"DEBUG MODE:  THE CODE IS {list(game.secret)}")
    while not game.over:
        guess = ask_for_guess(game)
        game.guess(guess)
        if debug:
            for hole in matching_holes(game.secret, guess):
                print(f"DEBUG MODE:  MATCH AT HOLE {hole}")
        if not game.won:
            print_board(game)
    print(game.verdict())


def ask_for_guess(game: Game) -> list[int]:
    """Ask for a colour for each hole."""
    print(f"Enter your guess for round {len(game.history)}...")
    return [
        ask_whole(f"  Enter guess for hole {hole}: ", "  A color", 0, game.colors - 1)
        for hole in range(game.holes)
    ]


def print_board(game: Game) -> None:
    """Show every guess so far, with its score."""
    print("===START BOARD===")
    for number, (guess, reply) in enumerate(game.history):
        print(f"Round {number}   {list(guess)}   Score: {reply}")
    print("====END BOARD====")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 mastermind`."""
    parser.add_argument("--debug", action="store_true", help="show the secret and each match")
    parser.add_argument("--seed", type=int, help="the same seed gives the same secrets")


def run(arguments: argparse.Namespace) -> None:
    """Play."""
    play(arguments.debug, arguments.seed)
