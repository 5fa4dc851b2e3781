"""Final marks: the automatic ones, weighted by points.csv and overruled by decisions.csv."""

from dataclasses import dataclass
from functools import cached_property

from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks.decisions import Decision, Decisions
from cs42lib.grading.marks.points import TOTAL
from cs42lib.grading.marks.schema import GradedClass
from cs42lib.grading.run.grades import Grade, Mark


@dataclass(eq=False)
class FinalMark:
    """One part of one student's work."""

    title: str  # of its column in the gradebook
    grade: Grade
    automatic: Mark
    worth: float
    decision: Decision | None
    look_again: bool = False  # Has the file, or the part's worth, changed since the decision?

    @property
    def fingerprint(self) -> str:
        """The file's checksum and the part's worth. If these change, a decision needs a look."""
        return f"{self.grade.checksum} {self.worth:g}"

    @property
    def decided(self) -> bool:
        return self.decision is not None and self.decision.points is not None

    @property
    def comment(self) -> str:
        return self.decision.comment if self.decision else ""

    @property
    def automatic_points(self) -> float:
        """The check's points, out of what the part is worth now."""
        points = self.automatic.points
        return round(points * self.worth / self.automatic.max_points, 2) if points else 0

    @cached_property
    def points(self) -> float:
        if self.decision and self.decision.points is not None:
            return self.decision.points
        return self.automatic_points

    @cached_property
    def open_points(self) -> float:
        """The points that a person has still to settle."""
        if self.decided or not (self.automatic.by_a_person or self.automatic.undecided):
            return 0
        return round(self.worth - self.points, 2)

    @property
    def has_lost_points(self) -> bool:
        return not self.open_points and self.points < self.worth

    @property
    def waits(self) -> bool:
        """Does it wait for a person?"""
        return bool(self.open_points or self.look_again)


@dataclass(eq=False)
class StudentMarks:
    """One student's final marks."""

    student: Student
    marks: dict[str, FinalMark]  # by title
    adjustments: list[Decision]  # of the total. Identical rows of decisions.csv are one decision.

    @property
    def name(self) -> str:
        return self.student.name

    @property
    def grades(self) -> list[Grade]:
        """Their grades, without any file whose parts are all dropped."""
        return list({mark.grade.file: mark.grade for mark in self.marks.values()}.values())

    @property
    def adjustment(self) -> float:
        return round(sum(decision.points or 0 for decision in self.adjustments), 2)

    @property
    def total(self) -> float:
        return max(0, round(sum(mark.points for mark in self.marks.values()) + self.adjustment, 2))

    @property
    def open_points(self) -> float:
        return round(sum(mark.open_points for mark in self.marks.values()), 2)

    @property
    def waits(self) -> bool:
        """Does any of their marks wait for a person? If none does, the total is final."""
        return any(mark.waits for mark in self.marks.values())

    def marks_for(self, grade: Grade) -> list[FinalMark]:
        return [mark for mark in self.marks.values() if mark.grade is grade]

    def open_for_the_same_cause(self, mark: FinalMark) -> list[FinalMark]:
        """The parts that the same crash, or the same other cause, left open. `mark` is first."""
        undecided = [
            m for m in self.marks_for(mark.grade) if m.open_points and m.automatic.undecided
        ]
        if mark not in undecided:
            return [mark]
        cause = mark.automatic.cause
        return [mark, *(m for m in undecided if m is not mark and m.automatic.cause == cause)]


class FinalMarks:
    """A class's final marks. `fingerprints` says what each known decision was made on.

    A part that points.csv has dropped has no marks here. A bonus has, and never waits for a person.
    """

    def __init__(
        self, graded: GradedClass, decisions: Decisions, fingerprints: dict[Decision, str]
    ) -> None:
        self.graded, self.decisions, self.fingerprints = graded, decisions, fingerprints
        self.points_table = decisions.points
        self.problems = self.points_table.problems + decisions.problems
        self.students: dict[str, StudentMarks] = {}
        # For each part, the names of the students whose mark waits for a person.
        self.waiting: dict[str, set[str]] = {title: set() for title in self.points_table.titles}
        for student in graded.students:
            self.update(student)

    @property
    def waiting_count(self) -> int:
        return sum(map(len, self.waiting.values()))

    def marks_of(self, *titles: str) -> list[FinalMark]:
        """Every student's mark for these parts, or for all parts, a part at a time."""
        students = self.students.values()
        return [
            each.marks[title] for title in titles or self.points_table.titles for each in students
        ]

    def update(self, student: Student) -> None:
        """Work out one student's marks."""
        marks = {}
        for grade in (self.graded.grades[student.name, file] for file in self.graded.files):
            for automatic in grade.marks:
                if (title := grade.title_of(automatic)) in self.waiting:
                    marks[title] = self._final_mark(title, grade, automatic)
        for title, mark in marks.items():
            if mark.waits:
                self.waiting[title].add(student.name)
            else:
                self.waiting[title].discard(student.name)
        adjustments = self.decisions.of(student.name, TOTAL)
        self.students[student.name] = StudentMarks(student, marks, adjustments)

    def _final_mark(self, title: str, grade: Grade, automatic: Mark) -> FinalMark:
        decision = self.decisions.last(grade.student, title)
        mark = FinalMark(title, grade, automatic, self.points_table.worth[title], decision)
        if decision in self.fingerprints and mark.worth:  # Only a bonus is worth 0 here.
            mark.look_again = self.fingerprints[decision] != mark.fingerprint
        return mark
