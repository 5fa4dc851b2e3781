"""Answers that were written without sight of the checks each get their verdict."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from cs42lib.course.catalog import exercises_of
from cs42lib.exercises import check
from cs42lib.problems import NAMES, problem_named
from cs42lib.running import guard
from tests.course.mutation import defined

ANSWERS = [
    {"problem": path.stem.partition("-")[0], **answer}
    for path in sorted(Path(__file__).with_name("corpus").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda a: f"{a['exercise']}: {a['why'][:40]}")
def test_verdict(answer, monkeypatch, request):
    if not answer["right"]:  # so as not to wait long for an endless loop
        monkeypatch.setattr(guard, "MAX_STEPS", 300_000)
    module = problem_named(answer["problem"]).module("answers")
    if not {"line", "untrue", "says"} & answer.keys():
        request.getfixturevalue("no_search")
    report = check(defined(answer["code"], answer["exercise"], module), problem=answer["problem"])
    assert report.passed == answer["right"], report
    assert answer.get("says", "") in repr(report)
    assert answer.get("line", "") in repr(report)
    assert not re.search(answer.get("untrue", "$^"), repr(report))


@pytest.mark.parametrize("problem", NAMES)
def test_each_exercise_has_five_right_answers_and_a_wrong_one(problem):
    counts = Counter((a["exercise"], a["right"]) for a in ANSWERS if a["problem"] == problem)
    for name in (exercise.model.__name__ for exercise in exercises_of(problem)):
        assert counts[name, True] >= 5, name
        assert counts[name, False] >= 1, name
