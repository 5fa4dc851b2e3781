"""Learn from some text files, then generate sentences in their style."""

import argparse
from pathlib import Path

from cs42lib.dice import Seed, dice
from cs42lib.errors import InputError, check_whole
from cs42lib.markov import handout
from cs42lib.markov.corpus import Corpus, add_text, corpus_of, long_enough
from cs42lib.markov.samples import VOICES, sample_text
from cs42lib.prompts import ask, ask_whole, ask_yes_no, int_or_text
from cs42lib.textfiles import check_encoding, read_text


def dialogue(seed: Seed = None, encoding: str | None = None) -> None:
    """The handout's program: files, k, then sentences for as long as they are wanted."""
    check_encoding(encoding)
    rng = dice(seed)
    corpus = ask_corpus(encoding)
    while not any(handout.ends_sentence(word) for words in corpus.values() for word in words):
        print(handout.NO_SENTENCE_ENDS)
        corpus = ask_corpus(encoding)
    k, texts = ask_order(corpus)
    dictionary = handout.tabulate(texts, k)
    starts = [words[:k] for words in texts]
    while True:
        n = ask_whole("How many sentences would you like? ", "That", 0, handout.MAX_SENTENCES)
        try:
            for sentence in handout.generate_sentences(dictionary, starts, n, rng):
                print(sentence)
        except InputError as error:
            print(error)
        if not ask_yes_no("Would you like to generate sentences again? "):
            break
    print("Bye!")


def ask_corpus(encoding: str | None) -> Corpus:
    """Ask how many training files there are, and read each as it is named."""
    texts: dict[str, str] = {}
    count = ask_whole("How many training files will you provide? ", "The number of files", 1)
    for number in range(1, count + 1):
        question = f"What is the name of training file {number}? "
        add_text(texts, *ask(question, lambda name: (name, file_or_voice(name, encoding))))
    return corpus_of(texts)


def file_or_voice(name: str, encoding: str | None) -> str:
    """The text of the file, or of the built-in voice if no file has that name."""
    if not name:
        raise InputError(f"Type a file's name, or one of these voices: {', '.join(VOICES)}.")
    if name.capitalize() in VOICES and not Path(name).is_file():
        return sample_text(name.capitalize())
    return read_text(name, encoding)


def ask_order(corpus: Corpus) -> tuple[int, list[list[str]]]:
    """Ask for k. Return it, with the texts that are long enough for it."""

    def understand(answer: str) -> tuple[int, list[list[str]]]:
        k = check_whole("k", int_or_text(answer), 0)
        return k, long_enough(corpus, k)

    return ask("What is k, the order of the Markov process? ", understand)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 markov`."""
    parser.epilog = f"For a file's name you can also type a built-in voice: {', '.join(VOICES)}."
    parser.add_argument("--seed", type=int, help="the same seed gives the same sentences")
    parser.add_argument("--encoding", help="the files' encoding, such as cp1252 (default: detect)")


def run(arguments: argparse.Namespace) -> None:
    """Hold the dialogue."""
    dialogue(arguments.seed, arguments.encoding)
