"""What this problem offers."""

from cs42lib.common.paths import DATA
from cs42lib.common.problem import Problem
from cs42lib.wordgame.words import load_words


def word_files() -> dict[str, str]:
    """The word list that the homework reads, and the notices that must go with it."""
    licences = (DATA / "words-licences.txt").read_text(encoding="utf-8")
    return {"words-licences.txt": licences, "words.txt": "\n".join(load_words()) + "\n"}


PROBLEM = Problem(
    name="wordgame",
    title="The word game",
    command="make words against the clock, or watch the computer",
    lesson="04-word-game",
    homework="ps5.py",
    self_test=lambda: f"{len(load_words()):,} words to play",
    data_files=word_files,
)
