"""Final marks: the automatic ones, weighted by points.csv and overruled by decisions.csv."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cs42lib.grading import output
from cs42lib.grading.decisions import TOTAL, Decision, InstructorFiles
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.grading.tables import BOM, csv_text


@dataclass
class FinalMark:
    """One part of one student's work."""

    title: str  # of its column in the gradebook
    grade: Grade
    automatic: Mark
    worth: float
    decision: Decision | None
    look_again: bool = False  # Has the file, or the part's worth, changed since the decision?

    @property
    def basis(self) -> str:
        """The file's checksum and the part's worth. A decision is flagged if these change."""
        return f"{self.grade.checksum} {self.worth:g}"

    @property
    def decided(self) -> bool:
        return self.decision is not None and self.decision.points is not None

    @property
    def by_a_person(self) -> bool:
        return self.automatic.note == LEFT_TO_A_PERSON

    @property
    def comment(self) -> str:
        return self.decision.comment if self.decision else ""

    @cached_property
    def points(self) -> float:
        if self.decision and self.decision.points is not None:
            return self.decision.points
        return self.weighted(self.automatic.points)

    @cached_property
    def open(self) -> float:
        """The points that a person has still to settle."""
        if self.decided or not (self.by_a_person or self.automatic.undecided):
            return 0
        return round(self.worth - self.points, 2)

    @property
    def lost(self) -> bool:
        return not self.open and self.points < self.worth

    @property
    def waits(self) -> bool:
        """Does it wait for a person? A bonus does, though it has no open points."""
        return bool(self.open or self.look_again or (self.by_a_person and not self.decided))

    def weighted(self, points: float) -> float:
        """Points out of the part's default, as points out of what it is worth now."""
        return round(points * self.worth / self.automatic.max_points, 2) if points else 0


@dataclass
class FinalStudent:
    """One student's final marks."""

    record: output.StudentGrades
    grades: list[Grade]  # without any file whose parts are all dropped
    marks: dict[str, FinalMark]  # by title
    adjustments: list[Decision]  # of the total

    @property
    def name(self) -> str:
        return self.record.student.name

    @property
    def adjustment(self) -> float:
        return round(sum(decision.points or 0 for decision in self.adjustments), 2)

    @property
    def total(self) -> float:
        return max(0, round(sum(mark.points for mark in self.marks.values()) + self.adjustment, 2))

    @property
    def open(self) -> float:
        return round(sum(mark.open for mark in self.marks.values()), 2)

    def marks_for(self, grade: Grade) -> list[FinalMark]:
        return [mark for mark in self.marks.values() if mark.grade is grade]


class FinalMarks:
    """A class's final marks.

    `bases` has the `basis` of each decision from when we first saw it. New ones are added to it.
    """

    def __init__(self, grades: list[Grade], folder: Path, bases: dict[str, str]) -> None:
        records = output.records(grades)
        defaults = {f"{g.file}: {m.name}": m.max_points for g in records[0].grades for m in g.marks}
        self.files = InstructorFiles(folder, [record.student for record in records], defaults)
        # A worth of 0 drops a part, unless it is a bonus, which is worth 0 by default.
        self.titles = [t for t in defaults if self.files.worth[t] > 0 or defaults[t] == 0]
        self.max_points = round(sum(self.files.worth.values()), 2)
        self.bases = bases
        self.students = {record.student.name: self._final_student(record) for record in records}

    def marks_of(self, *titles: str) -> list[FinalMark]:
        """Every student's mark for these parts, or for all parts, a part at a time."""
        return [s.marks[title] for title in titles or self.titles for s in self.students.values()]

    def waiting(self, *titles: str) -> list[FinalMark]:
        """Those of the marks that wait for a person."""
        return [mark for mark in self.marks_of(*titles) if mark.waits]

    def as_csv(self) -> str:
        """A row for each student, with a column for each part. An open part is blank."""
        rows: list[list[object]] = [["student", "id", "total", "open", "max_points", *self.titles]]
        for student in self.students.values():
            parts = ["" if mark.open else mark.points for mark in student.marks.values()]
            totals = [student.total, student.open, self.max_points]
            rows.append([student.name, student.record.student.id, *totals, *parts])
        return BOM + csv_text(rows)

    def warnings(self) -> list[str]:
        """The decisions that need another look, and the rows that can't be used."""
        lines = [
            f"Look again at {mark.title} for {mark.grade.student}: the file or the part's "
            "worth has changed since your decision, which still counts."
            for mark in self.marks_of()
            if mark.look_again
        ]
        return lines + self.files.notes + self.files.problems

    def _final_student(self, record: output.StudentGrades) -> FinalStudent:
        marks, name = {}, record.student.name
        for grade, automatic in [(g, mark) for g in record.grades for mark in g.marks]:
            if (title := f"{grade.file}: {automatic.name}") not in self.titles:
                continue
            worth, decision = self.files.worth[title], self.files.last_decision(name, title)
            marks[title] = mark = FinalMark(title, grade, automatic, worth, decision)
            if decision and grade.checksum:  # A grade from an earlier version has none.
                first_basis = self.bases.setdefault(repr(decision), mark.basis)
                mark.look_again = first_basis != mark.basis
        grades = list({mark.grade.file: mark.grade for mark in marks.values()}.values())
        return FinalStudent(record, grades, marks, self.files.decisions[name, TOTAL])
