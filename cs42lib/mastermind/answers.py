"""Mastermind: Problem 3 of CS 42's Assignment 7, solved. Hand it in as hw7pr3.py.

Colours are the numbers 0, 1, 2 and so on. A code is a list with a colour for each hole.
"""

import random

debug = True  # if True, show the secret code and each match


def random_code(holes: int, colors: int) -> list[int]:
    """A list with a random colour, from 0 to colors - 1, for each hole."""
    code = []
    for _ in range(holes):
        code.append(random.randrange(colors))
    return code


def matching_holes(secret: list[int], guess: list[int]) -> list[int]:
    """The list of the holes, counted from 0, in which the two codes have the same colour."""
    holes = []
    for hole in range(len(secret)):
        if secret[hole] == guess[hole]:
            holes.append(hole)
    return holes


def score(secret: list[int], guess: list[int]) -> tuple[int, int]:
    """The numbers (black, white) of key pegs that the guess earns against the secret."""
    black = len(matching_holes(secret, guess))
    unpaired = list(secret)
    pairs = 0
    for color in guess:
        if color in unpaired:
            unpaired.remove(color)  # a peg can be paired only once
            pairs += 1
    return black, pairs - black


def ask_color(hole: int, colors: int) -> int:
    """Ask for a hole's colour until it is one from 0 to colors - 1. Return it as a number."""
    color = int(input(f"  Enter guess for hole {hole}: "))
    while color not in range(colors):
        print("  There is no such color.")
        color = int(input(f"  Enter guess for hole {hole}: "))
    return color


def ask_guess(holes: int, colors: int) -> list[int]:
    """Ask for a valid colour for each hole in turn. Return them as a list."""
    guess = []
    for hole in range(holes):
        guess.append(ask_color(hole, colors))
    return guess


def print_board(secret: list[int], guesses: list[list[int]]) -> None:
    """Print a line for each guess: its round (from 0), colours, and black and white counts."""
    print("===START BOARD===")
    for number in range(len(guesses)):
        guess = guesses[number]
        black, white = score(secret, guess)
        print(f"Round {number}   {guess}   Score: {black} black and {white} white")
    print("====END BOARD====")


def print_matches(secret: list[int], guess: list[int]) -> None:
    """If debug is on, print each hole in which the guess matches the secret."""
    if debug:
        for hole in matching_holes(secret, guess):
            print("DEBUG MODE:  MATCH AT HOLE", hole)


def play_rounds(secret: list[int], rounds: int, colors: int) -> int:
    """Ask for guesses, and print the board after each wrong one, for at most that many rounds.

    Return how many guesses it took to find the secret, or 0 if the rounds ran out.
    """
    guesses = []
    for number in range(rounds):
        print(f"Enter your guess for round {number}...")
        guess = ask_guess(len(secret), colors)
        guesses.append(guess)
        if guess == secret:
            return len(guesses)
        print_matches(secret, guess)
        print_board(secret, guesses)
    return 0


def play_one_game() -> None:
    """Ask for the holes, rounds and colours, play against a random code, and say how it ended."""
    holes = int(input("How many holes per row shall we have? "))
    rounds = int(input("How many rounds shall we have? "))
    colors = int(input("How many colors shall we have? "))
    secret = random_code(holes, colors)
    if debug:
        print("DEBUG MODE:  THE CODE IS", secret)
    used = play_rounds(secret, rounds, colors)
    if used > 0:
        print(f"You got it in {used} rounds!")
    else:
        print("You ran out of rounds. The code was", secret)


def play_again() -> bool:
    """Ask whether to play again until the answer is y or n. Return True for y, False for n."""
    answer = ""
    while answer not in ["y", "n"]:
        answer = input("Would you like to play again? ")
    return answer == "y"


def main() -> None:
    """Play one game after another, until the player wants to stop."""
    print("Welcome to Mastermind!")
    print("----------------------")
    play_one_game()
    while play_again():
        play_one_game()
    print("Bye!")


if __name__ == "__main__":
    main()
