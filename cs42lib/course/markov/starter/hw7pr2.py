# CS 42, Assignment 7, Problem 2: Markov text
# Name:
#
# Replace each ... with your code. To see your marks so far, run:  cs42 grade hw7pr2.py
# The program is marked by talking to it, so you may design its functions in another way.

import random


def ends_sentence(word):
    """Does the word end in a period, an exclamation point or a question mark?

    ends_sentence("spam!") gives True.
    """
    ...


def build_dictionary(texts, k):
    """A dictionary from each tuple of k words to the list of its followers, with repeats.

    build_dictionary(["a b a c"], 1) gives {("a",): ["b", "c"], ("b",): ["a"]}.
    """
    ...


def first_words(texts, k):
    """A list with a tuple for each text: its first k words.

    first_words(["I like spam.", "So do I."], 2) gives [("I", "like"), ("So", "do")].
    """
    ...


def walk(dictionary, start, steps):
    """A list of the words of start, then a random follower for each step. A dead end stops it.

    walk({("a",): ["b"], ("b",): ["c"]}, ("a",), 5) gives ["a", "b", "c"].
    """
    ...


def split_sentences(words):
    """The words as a list of sentences, each a string. An unfinished last one is dropped.

    split_sentences(["Cats", "nap.", "Dogs"]) gives ["Cats nap."].
    """
    ...


def generate_sentences(dictionary, starts, n):
    """A list of n random sentences, each a string. starts has each text's first k words.

    Begin with a random start. At a dead end, drop the unfinished sentence and begin again.
    If no sentence ever ends, give up after many tries, and return what there is.
    generate_sentences({("Cats",): ["nap."]}, [("Cats",)], 2) gives ["Cats nap.", "Cats nap."].
    """
    ...


def read_file(name):
    """All the text in the file of that name, which is in UTF-8.

    If cats.txt holds only the word Cats, read_file("cats.txt") returns "Cats".
    """
    ...


def ask_number(question):
    """Ask the question until the answer is a whole number above 0. Return that number.

    If the user types two and then 2, ask_number("How many? ") returns 2.
    """
    ...


def ask_for_texts():
    """Ask how many training files there are, then for each one's name. Return their texts.

    If the user types 1 and then cats.txt, it returns [read_file("cats.txt")].
    """
    ...


def main():
    """Ask, in this order: how many files, each one's name, k, and how many sentences.

    Print the sentences, and ask whether to generate again (y or n).
    """
    ...


if __name__ == "__main__":
    main()
