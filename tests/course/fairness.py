"""Grading variants of right homework, and comparing their marks with the fair ones."""

import atexit
import re
from dataclasses import dataclass
from functools import cache

import pytest

from cs42lib.common.paths import write_missing
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run import pool as runner
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON
from cs42lib.grading.run.make_grade import make_grade
from tests.course.answers import FULL_MARKS, answer, changed

MANDELBROT, MARKOV, MASTERMIND, WORDS = FULL_MARKS
TRICK = 'if __name__ == "__main__":\n    main()'


@dataclass
class Case:
    """Right homework after some changes, with the points that it should lose and the feedback."""

    name: str
    changes: tuple[str, ...]  # each old text, followed by its replacement
    lost: float = 0
    says: str = ""  # a pattern. Without one, the feedback must be empty
    undecided: float = 0
    beside: dict[str, str] | None = None  # other files that are handed in


def each_case(cases):
    """Run the test once for each case, under its name."""
    return pytest.mark.parametrize("case", cases, ids=[case.name for case in cases])


@cache
def supervisor():
    """One process for all the cases, as starting it takes longer than grading a file."""
    shared = runner.SupervisorProcess()
    atexit.register(shared.close)
    return shared


def grade_of(folder, file, files):
    write_missing(folder, files)
    return make_grade(one_file(folder / file, file), supervisor().run, None)


def graded(folder, file, sources):
    """Grade each dict of files as a student's folder, all in one go."""
    for number, files in enumerate(sources):
        write_missing(folder / str(number), files)
    return list(
        runner.grade_all([one_file(folder / str(n) / file, file) for n in range(len(sources))])
    )


def feedback(grade):
    marks = [mark for mark in grade.marks if mark.note not in ("", LEFT_TO_A_PERSON)]
    return "\n".join([*grade.notes, *(f"{mark.name}: {mark.note}" for mark in marks)])


def assert_fair(folder, file, case, base=(), source=None):
    """`base` has changes to make before the case's own. `source` replaces the usual answer."""
    source = changed(source or answer(file), *base, *case.changes)
    grade = grade_of(folder, file, {file: source, **(case.beside or {})})
    lost, said = FULL_MARKS[file] - grade.points - grade.undecided, feedback(grade)
    assert (lost, grade.undecided) == (case.lost, case.undecided), said
    assert re.search(case.says, said, re.S) if case.says else not said, said
    return grade


def assert_each_loss_says_what_to_do(grade):
    advice = r"\b(should|Write|End the file|[Cc]hange|yourself)\b"
    notes = [mark.note for mark in grade.marks if mark.lost]
    assert [note for note in notes if not re.search(advice, note)] == []


def facts(file, source):
    [part] = [part for part in parts_of(file) if part.marker_notes]
    return part.marker_notes(source)
