# Problem Set 5
# Name:
# Collaborators (Discussion):
# Collaborators (Identical Solution):
# Time:
#
# The base game works: run this file to play it. Keep words.txt beside it.
# To see your marks so far, run:  cs42 grade ps5.py

import random
import time
from pathlib import Path

VOWELS = "aeiou"
CONSONANTS = "bcdfghjklmnpqrstvwxyz"
HAND_SIZE = 7
TILES = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
LETTER_VALUES = {letter: value for value, letters in TILES.items() for letter in letters}


def load_words():
    """The list of valid words, in lower case."""
    return Path(__file__).with_name("words.txt").read_text().lower().split()


def get_frequency_dict(sequence):
    """A dict from each letter to how often it occurs. A hand is such a dict."""
    frequencies = {}
    for letter in sequence:
        frequencies[letter] = frequencies.get(letter, 0) + 1
    return frequencies


def get_word_score(word, n=HAND_SIZE):
    """The letters' values times the word's length, and 50 more for using all n letters."""
    points = sum(LETTER_VALUES[letter] for letter in word) * len(word)
    return points + 50 if len(word) == n else points


def deal_hand(n):
    """A random hand of n letters, a third of them vowels."""
    letters = random.choices(VOWELS, k=n // 3) + random.choices(CONSONANTS, k=n - n // 3)
    return get_frequency_dict(sorted(letters))


def letters_of(hand):
    """The hand's letters as a string, in alphabetical order and with repeats."""
    return "".join(letter * hand[letter] for letter in sorted(hand))


def display_hand(hand):
    """Print the hand's letters."""
    print("Current Hand:", *letters_of(hand))


def update_hand(hand, word):
    """A new hand, without the word's letters."""
    return {letter: count - word.count(letter) for letter, count in hand.items()}


def is_valid_word(word, hand, word_list):
    """Is it a word, and can the hand make it?

    Problem 3: take points_dict in the place of word_list, and make this O(1).
    """
    for known in word_list:
        if known == word:
            return all(word.count(letter) <= hand.get(letter, 0) for letter in word)
    return False


def get_words_to_points(word_list):
    """Problem 3: a dict from each word to its points.

    get_words_to_points(["him", "cam"]) gives {"him": 24, "cam": 21}.
    """
    ...


def pick_best_word(hand, points_dict):
    """Problem 3: the highest-scoring word that the hand can make, or "." if there is none.

    pick_best_word({"a": 1, "t": 1, "x": 1}, {"at": 4, "ax": 18, "ox": 18}) gives "ax".
    """
    ...


def get_time_limit(points_dict, k):
    """A computer player's seconds for a hand: k times what this machine needs for a known task."""
    start = time.time()
    for word in points_dict:
        get_frequency_dict(word)
        get_word_score(word)
    return (time.time() - start) * k


def get_word_rearrangements(word_list):
    """Problem 4: a dict from each word's letters, as a sorted string, to the word.

    get_word_rearrangements(["him", "cam"]) gives {"him": "him", "acm": "cam"}.
    """
    ...


def sub_multisets(letters):
    """Problem 4: every string that leaves out some of the letters (or none, or all).

    sub_multisets("ab") gives ["", "a", "b", "ab"], in any order.
    """
    ...


def pick_best_word_faster(hand, rearrange_dict):
    """Problem 4: as pick_best_word, but by looking up each choice of the hand's letters.

    pick_best_word_faster({"a": 1, "c": 1, "m": 1}, {"am": "am", "acm": "cam"}) gives "cam".
    """
    ...


def choose_word(hand, rearrange_dict):
    """Problem 4: a word that a person types if rearrange_dict is None, or else the computer's.

    choose_word({"a": 1, "c": 1, "m": 1}, {"acm": "cam"}) gives "cam".
    """
    ...


def play_hand(hand, word_list):
    """Play one hand.

    Problem 1: say how long each answer took, and divide its points by that.
    Problem 2: add a time limit for the hand.
    Problems 3 and 4: let the computer choose the words.
    Add parameters as you need them.
    """
    total = 0
    while sum(hand.values()) > 0:
        display_hand(hand)
        word = input("Enter word, or a . to indicate that you are finished: ").strip().lower()
        if word == ".":
            break
        if is_valid_word(word, hand, word_list):
            points = get_word_score(word, HAND_SIZE)
            total += points
            print(f"{word} earned {points} points. Total: {total} points")
            hand = update_hand(hand, word)
        else:
            print("Invalid word, please try again.")
    print(f"Total score: {total} points.")


def play_game(word_list):
    """Play hands until the player has had enough."""
    hand = deal_hand(HAND_SIZE)
    while True:
        choice = input("Enter n to deal a new hand, r to replay the last hand, or e to end game: ")
        if choice == "e":
            break
        if choice == "n":
            hand = deal_hand(HAND_SIZE)
        if choice in ("n", "r"):
            play_hand(hand, word_list)
        else:
            print("Invalid command.")


def main():
    """Load the words, and play."""
    play_game(load_words())


if __name__ == "__main__":
    main()


## Problem 5 ##
# What is the time complexity of pick_best_word, and of pick_best_word_faster, in terms of the
# size of the word list and the number of letters in a hand? Answer here, in comments.
