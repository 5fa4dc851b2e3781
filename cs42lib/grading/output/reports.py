"""Grades as a report to read, as spreadsheets, and as Gradescope's results.json."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Sequence

from cs42lib.grading.download.sites import Student
from cs42lib.grading.download.sources import partners
from cs42lib.grading.marks.tables import BOM, csv_text
from cs42lib.grading.marks.totals import FinalMarks
from cs42lib.grading.run.grades import Grade, Mark


def by_student(grades: list[Grade]) -> dict[Student, list[Grade]]:
    """The grades, student by student."""
    grouped = defaultdict(list)
    for grade in grades:
        grouped[grade.owner].append(grade)
    return grouped


def partners_of(grades: list[Grade]) -> list[str]:
    """The lines of one student's files that name a partner."""
    return list(dict.fromkeys(line for grade in grades for line in partners(grade.source)))


def _summary(grades: list[Grade]) -> str:
    marks = [mark for grade in grades for mark in grade.marks]
    waiting = {
        "undecided": sum(mark.undecided for mark in marks),
        "left to a person": sum(mark.manual_points for mark in marks),
    }
    rest = " and ".join(f"{points:g} {kind}" for kind, points in waiting.items() if points)
    earned = f"{sum(m.points for m in marks):g} of {sum(m.max_points for m in marks)}"
    return f"{earned}, with {rest}" if rest else earned


def _grouped_by_note(marks: list[Mark]) -> list[list[Mark]]:
    """The marks that have a note or are undecided, with those of the same note in one list."""
    groups: dict[tuple[str, bool], list[Mark]] = defaultdict(list)
    for mark in marks:
        if mark.note or mark.undecided:
            groups[mark.note, bool(mark.undecided)].append(mark)
    return list(groups.values())


def _points_in_words(marks: list[Mark]) -> str:
    points, most = sum(m.points for m in marks), sum(m.max_points for m in marks)
    if marks[0].by_a_person:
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
    for student, own in by_student(grades).items():
        lines += ["", f"{student.name}: {_summary(own)}"]
        if student.late:
            lines.append("  Late.")
        lines += [f"  {line}" for line in partners_of(own)]
        for grade in own:
            lines.append(f"  {grade.file}: {grade.points:g} of {grade.max_points}")
            lines += [textwrap.indent(f.replace("\n", "\n  "), "    ") for f in findings(grade)]
    if strays:
        lines += ["", "These belong to no student, and were not graded:"]
        lines += [f"  {file}" for file in strays[:20]]
        if len(strays) > 20:
            lines.append(f"  and {len(strays) - 20:,} more")
    return "\n".join(lines[1:])


def as_csv(grades: list[Grade]) -> str:
    """A row for each student and file."""
    rows: list[Sequence[object]] = [["student", "file", "points", "max_points", "notes"]]
    for grade in grades:
        student, notes = grade.owner.folder or grade.student, findings(grade, brief=True)
        rows.append([student, grade.file, grade.points, grade.max_points, " | ".join(notes)])
    return csv_text(rows)


def as_gradebook(grades: list[Grade]) -> str:
    """The automatic marks, with a row for each student. A person's parts are left blank."""
    everyone = by_student(grades)
    titles = [grade.title_of(mark) for grade in everyone[grades[0].owner] for mark in grade.marks]
    rows: list[Sequence[object]] = [
        ["student", "id", "late", "points", "undecided", "max_points", *titles]
    ]
    for student, own in everyone.items():
        totals = [
            sum(grade.points for grade in own),
            sum(grade.undecided for grade in own),
            sum(grade.max_points for grade in own),
        ]
        parts = ["" if mark.by_a_person else mark.points for grade in own for mark in grade.marks]
        rows.append([student.name, student.id, "yes" if student.late else "", *totals, *parts])
    return BOM + csv_text(rows)


def as_final_csv(final: FinalMarks) -> str:
    """The final marks, with a row for each student. An open part is left blank."""
    rows: list[Sequence[object]] = [
        ["student", "id", "total", "open", "max_points", *final.points_table.titles]
    ]
    for each in final.students.values():
        parts = ["" if mark.open_points else mark.points for mark in each.marks.values()]
        rows.append(
            [
                each.name,
                each.student.id,
                each.total,
                each.open_points,
                final.points_table.total,
                *parts,
            ]
        )
    return BOM + csv_text(rows)


def as_gradescope(grades: list[Grade], trouble: str = "") -> str:
    """One student's results, with a test for each part, or else why nothing was marked."""
    lines = [f"{grade.file}: {note}" for grade in grades for note in grade.notes]
    if grades:
        lines = [f"{_summary(grades)}.", *partners_of(grades), *lines]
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
    name, waiting = grade.title_of(mark), mark.undecided or mark.manual_points
    return {
        "name": f"{name} ({waiting:g} more for a person to mark)" if waiting else name,
        "score": mark.points,
        "max_score": mark.points if waiting else mark.max_points,
        "status": "failed" if mark.lost else "passed",
        "output": "\n\n".join(filter(None, [mark.note, mark.transcript])),
    }
