"""The instructor's page and each student's, as HTML that needs no other file."""

import statistics
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from math import ceil
from typing import TYPE_CHECKING

from cs42lib.common.errors import counted
from cs42lib.exercises.cells import UNPARSABLE
from cs42lib.exercises.rubric import Part, parts_of
from cs42lib.grading import output
from cs42lib.grading.output import StudentGrades
from cs42lib.grading.runner import LEFT_TO_A_PERSON, Grade
from cs42lib.grading.sites import SubmittedFile

if TYPE_CHECKING:
    import jinja2

BARS = 20  # at most, in the spread of marks


def feedback(record: StudentGrades) -> str:
    """One student's marks, with the reason for each point that they didn't get."""
    return _templates().get_template("feedback.html").render(record=record)


def index(
    title: str, records: list[StudentGrades], links: list[str], strays: list[SubmittedFile]
) -> str:
    """How the class did, and everything that waits for a person."""
    grades = [grade for record in records for grade in record.grades]
    read = [grade for grade in grades if grade.source]
    lost = [(grade.file, mark) for grade in read for mark in grade.marks if mark.lost]
    unread: dict[tuple[str, str], list[Grade]] = defaultdict(list)
    for grade in grades:
        if grade.homework.other_files or (grade.homework.chosen and not grade.source):
            unread[grade.student, " ".join(grade.notes)].append(grade)
    points = [record.total("points") for record in records]
    most = records[0].total("max_points") - records[0].total("left")
    by_hand: dict[tuple[str, str, int], list[tuple[Grade, list[str]]]] = defaultdict(list)
    for grade in read:
        for part in parts_of(grade.file):
            if part.points and not part.check:
                by_hand[grade.file, part.name, part.points].append((grade, _facts(part, grade)))
    return (
        _templates()
        .get_template("index.html")
        .render(
            title=title,
            records=records,
            link={record.student.name: page for record, page in zip(records, links, strict=True)},
            strays=strays,
            most=most,
            median=statistics.median(points),
            spread=spread(points, most),
            marked=Counter(grade.file for grade in read),
            failed=Counter((file, mark.name, "") for file, mark in lost),
            unread=unread,
            undecided=sorted((g for g in read if g.undecided), key=lambda g: -g.undecided),
            by_hand=by_hand,
        )
    )


def spread(points: list[float], most: float) -> list[tuple[int, int]]:
    """Where each bar of a histogram starts, and its height. Full marks are in the last.

    >>> spread([0, 1.5, 3, 3], most=3)
    [(0, 1), (1, 1), (2, 0), (3, 2)]
    """
    width = next(w for w in (1, 2, 5, 10, 20, 50, ceil(most)) if most <= w * BARS)
    heights = Counter(int(each // width) * width for each in points)
    return [(start, heights[start]) for start in range(0, int(most) + 1, width)]


def _facts(part: Part, grade: Grade) -> list[str]:
    with suppress(*UNPARSABLE):
        return part.facts(grade.source) if part.facts else []
    return ["It isn't valid Python, so nothing was counted."]


@cache
def _templates() -> "jinja2.Environment":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(str(__package__)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
    )
    templates.globals.update(
        counted=counted, alike=output.alike, share=output.share, LEFT=LEFT_TO_A_PERSON
    )
    return templates
