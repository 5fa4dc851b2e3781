"""Grades as a report to read, as spreadsheets, and as Gradescope's results.json."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cs42lib.grading.download.sites import Student
from cs42lib.grading.download.sources import partners
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.grading.tables import BOM, UNPRINTABLE, csv_text


@dataclass(frozen=True)
class StudentGrades:
    """One student's grades."""

    student: Student
    grades: list[Grade]

    def total(self, kind: str) -> float:
        """The sum of their marks' points, undecided, left, lost or max_points."""
        return float(sum(getattr(mark, kind) for grade in self.grades for mark in grade.marks))

    @property
    def partners(self) -> list[str]:
        return list(dict.fromkeys(line for g in self.grades for line in partners(g.source)))

    @property
    def summary(self) -> str:
        still = {
            "undecided": self.total("undecided"),
            "left to a person": self.total("manual_points"),
        }
        rest = " and ".join(f"{points:g} {kind}" for kind, points in still.items() if points)
        earned = f"{self.total('points'):g} of {self.total('max_points'):g}"
        return f"{earned}, with {rest}" if rest else earned


def records(grades: list[Grade]) -> list[StudentGrades]:
    """The grades, student by student."""
    by_student: dict[str, list[Grade]] = defaultdict(list)
    for grade in grades:
        by_student[grade.student].append(grade)
    return [StudentGrades(own[0].owner, own) for own in by_student.values()]


def _grouped_by_note(marks: list[Mark]) -> list[list[Mark]]:
    """The marks that have a note or are undecided, with those of the same note in one list."""
    groups: dict[tuple[str, bool], list[Mark]] = defaultdict(list)
    for mark in marks:
        if mark.note or mark.undecided:
            groups[mark.note, bool(mark.undecided)].append(mark)
    return list(groups.values())


def _points_in_words(marks: list[Mark]) -> str:
    points, most = sum(m.points for m in marks), sum(m.max_points for m in marks)
    if marks[0].note == LEFT_TO_A_PERSON:
        return f"{most} points"
    undecided = sum(mark.undecided for mark in marks)
    return f"{points:g} of {most}" + (f", with {undecided:g} undecided" if undecided else "")


def findings(grade: Grade, brief: bool = False) -> list[str]:
    """The file's notes and its parts'. If `brief`, parts with full marks are left out."""
    said = [m for m in grade.marks if not (brief and m.points == m.max_points > 0)]
    return grade.notes + [
        f"{'; '.join(mark.name for mark in marks)} ({_points_in_words(marks)}):\n"
        + (marks[0].note or "It could not be tried.")
        for marks in _grouped_by_note(said)
    ]


def report(grades: list[Grade], strays: Sequence[str] = ()) -> str:
    """Each student's points, file by file, with the reason for each that was lost."""
    lines = []
    for record in records(grades):
        lines += ["", f"{record.student.name}: {record.summary}"]
        if record.student.late:
            lines.append("  Late.")
        lines += [f"  {line}" for line in record.partners]
        for grade in record.grades:
            lines.append(f"  {grade.file}: {grade.points:g} of {grade.max_points}")
            lines += [textwrap.indent(f.replace("\n", "\n  "), "    ") for f in findings(grade)]
    if strays:
        lines += ["", "These belong to no student, and were not graded:"]
        lines += [f"  {file}" for file in strays[:20]]
        if len(strays) > 20:
            lines.append(f"  and {len(strays) - 20:,} more")
    return UNPRINTABLE.sub("?", "\n".join(lines[1:]))


def as_csv(grades: list[Grade]) -> str:
    """A row for each student and file."""
    rows: list[Sequence[object]] = [["student", "file", "points", "max_points", "notes"]]
    for grade in grades:
        student, notes = grade.owner.folder or grade.student, findings(grade, brief=True)
        rows.append([student, grade.file, grade.points, grade.max_points, " | ".join(notes)])
    return csv_text(rows)


def as_gradebook(grades: list[Grade]) -> str:
    """A row for each student, with a column for each part. A person's parts are left blank."""
    everyone, totals = records(grades), ["points", "undecided", "max_points"]
    parts = [f"{grade.file}: {mark.name}" for grade in everyone[0].grades for mark in grade.marks]
    rows: list[Sequence[object]] = [["student", "id", "late", *totals, *parts]]
    for record in everyone:
        who = [record.student.name, record.student.id, "yes" if record.student.late else ""]
        marks = [mark for grade in record.grades for mark in grade.marks]
        points = ["" if mark.note == LEFT_TO_A_PERSON else mark.points for mark in marks]
        rows.append([*who, *map(record.total, totals), *points])
    return BOM + csv_text(rows)


def as_gradescope(grades: list[Grade], trouble: str = "") -> str:
    """One student's results, with a test for each part, or else why nothing was marked."""
    lines = [f"{grade.file}: {note}" for grade in grades for note in grade.notes]
    for record in records(grades):
        lines = [f"{record.summary}.", *record.partners, *lines]
    results = {
        "score": sum(grade.points for grade in grades),
        "output": trouble or "\n".join(lines),
        "output_format": "text",
        "test_output_format": "text",
        "tests": [_test(grade, mark) for grade in grades for mark in grade.marks],
    }
    return json.dumps(results, indent=1)


def _test(grade: Grade, mark: Mark) -> dict[str, object]:
    """Gradescope fails a test that lacks any points, so open points are left out of its maximum."""
    name, waiting = f"{grade.file}: {mark.name}", mark.undecided or mark.manual_points
    return {
        "name": f"{name} ({waiting:g} more for a person to mark)" if waiting else name,
        "score": mark.points,
        "max_score": mark.points if waiting else mark.max_points,
        "status": "failed" if mark.lost else "passed",
        "output": "\n\n".join(filter(None, [mark.note, mark.transcript])),
    }
