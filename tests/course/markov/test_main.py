"""Checks that run the lesson's whole program."""

import re

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from tests.course.programs import edited, surviving_mutants

pytestmark = pytest.mark.usefixtures("no_search")
PRINTS = "for sentence in generate_sentences(dictionary, starts, n):\n            print(sentence)"


def test_every_mutant_that_differs_in_substance_fails(monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    assert surviving_mutants("markov", "main") == []


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("starts, n)", "starts, random.seed(1) or n)", "same"),
        ("starts, n)", "starts, dictionary.setdefault(0, n))", "for 15"),
        ("again = input(", "again = 'ny'[int(input('1 or 0? '))]; (", "passed"),
        ("print(sentence)", "print(sentence, end='')", "run together"),
        (PRINTS, "print(generate_sentences(dictionary, starts, n))", "prints a list"),
        ("k = ask_number(", "k = input(", r"In main.*= build_dictionary\(texts, k\).*In build_d"),
        ('again = "y"', "while k: n = 0", "not right yet.*while k: n = 0"),
    ],
)
def test_a_slip_in_the_whole_program_is_named(old, new, says, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 100_000)
    report = check(edited("markov", "main", old, new), problem="markov")
    assert re.search(says, repr(report), re.S), report
