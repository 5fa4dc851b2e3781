"""Asking a student's Markov program for sentences, and picking them out of what it prints."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cs42lib.course.markov.walks import ENDLESS, count_legal_words, training
from cs42lib.markov.answers import ends_sentence
from cs42lib.rubric.console_driver import ConsoleDriver, ScriptedRun
from cs42lib.running.values import short_repr

FILES, NAME, SENTENCES = "the number of files", "a file's name", "the number of sentences"


class MarkovDriver(ConsoleDriver):
    """Writes training texts to files, and types their names at the program."""

    TOPICS = {  # noqa: RUF012
        FILES: r"(how many|number of).*(file|text|doc)|^(training )?files$",
        NAME: r"name|path|file(?!s)",
        "k": r"\bk\b|order",
        SENTENCES: r"sentences|^how many$",
    }
    LATER = r"again|more|another"
    line_break = "\n"  # what follows each sentence in a file

    def probe(self) -> bool:
        return count_sentences(self.generate([ENDLESS], 2, 5)) > 0

    def ask(
        self, texts: list[str], k: int, n: int, then: Iterable[object] = (), separator: str = ""
    ) -> ScriptedRun:
        """Ask for n sentences. With a `separator`, the files are all named on one line."""
        files = [f"text{number}.txt" for number in range(len(texts))]
        end = self.line_break.strip(" ")
        for file, text in zip(files, texts, strict=True):
            data = (file_text(text, self.line_break) + end).encode()
            for path in (Path(file), Path(f"{file}.txt")):  # it may add that ending itself
                if not path.exists() or path.read_bytes() != data:  # writing is slow
                    path.write_bytes(data)
        names = [(NAME, name) for name in ([separator.join(files)] if separator else files)]
        return self.talk([(FILES, len(files)), *names, ("k", k), (SENTENCES, n)], then)

    def generate(self, texts: list[str], k: int, n: int, separator: str = "") -> list[str]:
        """Ask for n sentences, and return their words."""
        run = self.ask(texts, k, n, (), separator)
        output = "".join(run.outputs[len(run.expected_topics) :])
        if not (words := words_in(output, texts)):
            note = f"{describe_input(texts, k)} it should print sentences."
            raise run.fault(f"{note} It printed {short_repr(run.outputs[-1].strip())}")
        for reading in _readings(output, texts, n):
            if reading and count_legal_words(reading, *training(texts, k)) == len(reading):
                return reading
        return words


def _readings(output: str, texts: list[str], n: int) -> Iterator[list[str]]:
    """The words that may be the sentences. A program may print other words of the texts too."""
    lines = [line for line in output.splitlines() if count_sentences(words_in(line, texts))]
    plain = [line for line in lines if len(words_in(line, texts)) == len(line.split())]

    def if_n_sentences(some: list[str]) -> list[str]:
        words = words_in("\n".join(some), texts)
        return words if count_sentences(words) == n else []

    yield if_n_sentences(plain)
    yield words_in(output, texts)
    yield words_in("\n".join(lines), texts)
    yield from map(if_n_sentences, (lines[-n:], lines[:n], lines[-1:]))


def words_in(output: str, texts: list[str]) -> list[str]:
    """The texts' words in some output, apart from those on lines that are for debugging."""
    known = {word.lower(): word for word in re.findall("[A-Za-z]+", " ".join(texts))}
    lines = [line for line in output.lower().splitlines() if not re.search("debug|[{}]", line)]
    words = re.findall("([a-z]+) ?([.!?]?)", " ".join(lines))
    return [known[word] + mark for word, mark in words if word in known]


def count_sentences(words: Iterable[str]) -> int:
    return sum(map(ends_sentence, words))


def file_text(text: str, line_break: str = "\n") -> str:
    """The text with the line break after each sentence but the last."""
    return re.sub(r"(?<=[.!?]) ", line_break, text)


def describe_input(texts: list[str], k: int) -> str:
    """The start of a sentence, which says what the program was given."""
    return f"With k = {k} and the text {' and '.join(short_repr(file_text(t)) for t in texts)},"
