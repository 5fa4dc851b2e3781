# CS 42, Assignment 7, Problem 3: Mastermind
# Name:
# Partner, if any:
#
# Replace each ... with your code. To see your marks so far, run:  cs42 grade hw7pr3.py
# The program is marked by talking to it, so keep close to the handout's sample game.
# Half the points are for design. You may divide the work among functions in another way.

import random

debug = True  # if True, print the secret code. Leave it True when you hand this in


def random_code(holes, colors):
    """A list with a random colour, from 0 to colors - 1, for each hole."""
    ...


def matching_holes(secret, guess):
    """The list of the holes, counted from 0, in which the two codes have the same colour.

    matching_holes([0, 2, 0], [0, 1, 0]) gives [0, 2].
    """
    ...


def score(secret, guess):
    """The numbers (black, white) of key pegs that the guess earns against the secret.

    score([0, 2, 0], [0, 0, 2]) gives (1, 2).
    """
    ...


def ask_color(hole, colors):
    """Ask for a hole's colour until it is one from 0 to colors - 1. Return it as a number.

    If the player types 7 and then 2, ask_color(0, 4) returns 2.
    """
    ...


def ask_guess(holes, colors):
    """Ask for a valid colour for each hole in turn. Return them as a list.

    If the player types 0, 1 and 2, ask_guess(3, 4) returns [0, 1, 2].
    """
    ...


def print_board(secret, guesses):
    """Print a line for each guess: its round (from 0), colours, and black and white counts.

    print_board([0, 2, 0], [[0, 1, 2]]) prints this line, between the board's first and last:
    Round 0   [0, 1, 2]   Score: 1 black and 1 white
    """
    ...


def play_rounds(secret, rounds, colors):
    """Ask for guesses, and print the board after each wrong one, for at most that many rounds.

    Return how many guesses it took to find the secret, or 0 if the rounds ran out.
    If the player types 1, 1, 0 and 2, play_rounds([0, 2], 5, 3) returns 2.
    """
    ...


def play_one_game():
    """Ask for the holes, rounds and colours, play against a random code, and say how it ended."""
    ...


def play_again():
    """Ask whether to play again until the answer is y or n. Return True for y, False for n.

    If the player types maybe and then y, play_again() returns True.
    """
    ...


def main():
    """Play one game after another, until the player wants to stop."""
    ...


if __name__ == "__main__":
    main()
