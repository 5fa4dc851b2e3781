"""Markov text: Problem 2 of CS 42's Assignment 7, solved. Hand it in as hw7pr2.py.

Note which words follow each run of k words in some texts. Then write new text by choosing,
again and again, a word that has followed the last k.
"""

import random


def ends_sentence(word: str) -> bool:
    """Does the word end in a period, an exclamation point or a question mark?"""
    return word[-1] in ".!?"


def build_dictionary(texts: list[str], k: int) -> dict[tuple[str, ...], list[str]]:
    """A dictionary from each tuple of k words to the list of its followers, with repeats."""
    dictionary: dict[tuple[str, ...], list[str]] = {}
    for text in texts:
        words = text.split()
        for i in range(len(words) - k):
            key = tuple(words[i : i + k])
            if key not in dictionary:
                dictionary[key] = []
            dictionary[key].append(words[i + k])
    return dictionary


def first_words(texts: list[str], k: int) -> list[tuple[str, ...]]:
    """A list with a tuple for each text: its first k words."""
    starts = []
    for text in texts:
        words = text.split()
        starts.append(tuple(words[:k]))
    return starts


def walk(
    dictionary: dict[tuple[str, ...], list[str]], start: tuple[str, ...], steps: int
) -> list[str]:
    """A list of the words of start, then a random follower for each step. A dead end stops it."""
    words = list(start)
    key = start
    for _ in range(steps):
        if key not in dictionary:
            break
        word = random.choice(dictionary[key])  # listed twice, twice as likely
        words.append(word)
        longer = key + (word,)
        key = longer[1:]  # the oldest word drops out
    return words


def split_sentences(words: list[str]) -> list[str]:
    """The words as a list of sentences, each a string. An unfinished last one is dropped."""
    sentences = []
    sentence = []
    for word in words:
        sentence.append(word)
        if ends_sentence(word):
            sentences.append(" ".join(sentence))
            sentence = []
    return sentences


def generate_sentences(
    dictionary: dict[tuple[str, ...], list[str]], starts: list[tuple[str, ...]], n: int
) -> list[str]:
    """A list of n random sentences, each a string. starts has each text's first k words.

    Begin with a random start. At a dead end, drop the unfinished sentence and begin again.
    If no sentence ever ends, give up after many tries, and return what there is.
    """
    sentences: list[str] = []
    tries = 0
    while len(sentences) < n and tries < 100 * n:
        words = walk(dictionary, random.choice(starts), 1000)
        sentences.extend(split_sentences(words))
        tries += 1
    return sentences[:n]


def read_file(name: str) -> str:
    """All the text in the file of that name, which is in UTF-8."""
    with open(name, encoding="utf-8") as file:
        return file.read()


def ask_number(question: str) -> int:
    """Ask the question until the answer is a whole number above 0. Return that number."""
    answer = input(question).strip()
    while not answer.isdecimal() or int(answer) == 0:
        print("Please type a whole number above zero.")
        answer = input(question).strip()
    return int(answer)


def ask_for_texts() -> list[str]:
    """Ask how many training files there are, then for each one's name. Return their texts."""
    count = ask_number("How many training files will you provide? ")
    texts = []
    for _ in range(count):
        name = input("What is the name of the next file? ")
        texts.append(read_file(name))
    return texts


def main() -> None:
    """Ask for the files, for k and for a number of sentences. Print those, and offer more."""
    texts = ask_for_texts()
    k = ask_number("What is k, the order of the Markov process? ")
    dictionary = build_dictionary(texts, k)
    starts = first_words(texts, k)
    again = "y"
    while again == "y":
        n = ask_number("How many sentences would you like? ")
        for sentence in generate_sentences(dictionary, starts, n):
            print(sentence)
        again = input("Would you like to generate sentences again (y or n)? ")


if __name__ == "__main__":
    main()
