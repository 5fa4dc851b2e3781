"""Grading variants of right homework, and comparing their marks with the fair ones."""

import re
from dataclasses import dataclass

from cs42lib.common.paths import write_missing
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run import pool as runner
from tests.course.answers import FULL_MARKS, answer

MANDELBROT, MARKOV, MASTERMIND, WORDS = FULL_MARKS
TRICK = 'if __name__ == "__main__":\n    main()'


@dataclass
class Case:
    changes: tuple[str, ...]
    lost: float = 0
    says: str = ""
    undecided: float = 0
    beside: dict[str, str] | None = None


def graded(folder, file, sources):
    """Grade each dict of files as a student's folder, all in one go."""
    for number, files in enumerate(sources):
        write_missing(folder / str(number), files)
    return list(
        runner.grade_all([one_file(folder / str(n) / file, file) for n in range(len(sources))])
    )


def feedback(grade):
    marks = [mark for mark in grade.marks if mark.note not in ("", runner.LEFT_TO_A_PERSON)]
    return "\n".join([*grade.notes, *(f"{mark.name}: {mark.note}" for mark in marks)])


def assert_fair(folder, file, cases, base=()):
    """A case that `says` nothing must get no remark at all."""
    sources = [{file: answer(file, *base, *c.changes), **(c.beside or {})} for c in cases]
    grades, unfair = graded(folder, file, sources), []
    for case, grade in zip(cases, grades, strict=True):
        lost, said = FULL_MARKS[file] - grade.points - grade.undecided, feedback(grade)
        told = re.search(case.says, said, re.S) if case.says else not said
        if (lost, grade.undecided) != (case.lost, case.undecided) or not told:
            unfair.append(f"{case}\nlost {lost}, with {grade.undecided} undecided:\n{said}")
    assert not unfair, "\n\n".join(unfair)
    return grades


def assert_each_loss_says_what_to_do(grades):
    advice = r"\b(should|Write|End the file|[Cc]hange|yourself)\b"
    notes = [mark.note for grade in grades for mark in grade.marks if mark.lost]
    assert notes
    assert [note for note in notes if not re.search(advice, note)] == []


def facts(file, source):
    [part] = [part for part in parts_of(file) if part.facts]
    return part.facts(source)
