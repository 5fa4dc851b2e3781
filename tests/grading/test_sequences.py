"""Random sequences of commands, against a model of what the folder should hold."""

import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from cs42lib.grading.output.marking_app import MarkingApp
from tests.course.answers import answer
from tests.grading.classes import (
    DESIGN,
    FAULTY,
    FILE,
    OUT,
    RIGHT,
    ask,
    contents,
    enter,
    rows,
    write,
)

MANDELBROT = "hw7pr1.py"
POINTS = {
    MANDELBROT: {answer(MANDELBROT): 30, answer(MANDELBROT, "total = 0", "total = 1"): 25},
    FILE: {RIGHT: 20, FAULTY: 15, RIGHT + "# Again\n": 20},
}
NAMES = {"101": "Ann Ng", "102": "Bo Li", "103": "Cy Oxley", "104": "Dee Fox", "105": "Eve Katz"}


@dataclass
class Expected:
    """What we expect of one student."""

    files: dict[str, str] = field(default_factory=dict)  # the latest text of each
    emailed: set[str] = field(default_factory=set)
    late: bool = False
    design: tuple[int, str] | None = None  # the points, and the file that they were given for
    penalties: list[int] = field(default_factory=list)

    def final_mark(self):
        automatic = sum(POINTS[file][text] for file, text in self.files.items())
        if FILE not in self.files:
            return automatic + sum(self.penalties)
        if self.design and self.design[1] == self.files[FILE]:
            return automatic + self.design[0] + sum(self.penalties)
        return None


class Term:
    """A course site, an instructor, and their marks folder."""

    def __init__(self, cs42, seed):
        self.cs42, self.random = cs42, random.Random(seed)
        self.students, self.downloads, self.texts, self.comments = {}, [], set(), set()
        self.clock = 900

    def grade(self):
        """Download a new attempt from some students, which may have only one of their files."""
        download = f"download-{len(self.downloads)}"
        ids = {*self.random.sample(list(NAMES), 2), *list(self.students)[:1]}
        for number in sorted(ids):
            student, late = self.students.setdefault(number, Expected()), self.random.random() < 0.2
            student.late |= late
            who = "".join(reversed(NAMES[number].lower().split())) + "_LATE" * late
            for file in self.random.sample(list(POINTS), self.random.randint(1, 2)):
                self.clock += 1
                student.files[file] = text = self.random.choice(list(POINTS[file]))
                write({f"{download}/{who}_{number}_{self.clock}_{file}": text})
                self.texts.add(text)
        self.cs42("grade", download, "--out", "out", "--files", *POINTS)
        self.downloads.append(download)

    def regrade(self):
        self.cs42("grade", self.random.choice(self.downloads), "--out", "out")

    def add(self):
        """Add an emailed file, and then delete it."""
        number, file = self.random.choice(list(NAMES)), self.random.choice(list(POINTS))
        text, student = (
            self.random.choice(list(POINTS[file])),
            self.students.get(number, Expected()),
        )
        words = self.random.sample(NAMES[number].split(), 2)
        folder = self.random.choice([str.upper, str.lower, str])(" ".join(words))
        write({f"mail/{folder}/{file}": text})
        self.cs42("grade", "mail", "--out", "out", "--add")
        shutil.rmtree("mail")
        if text not in student.emailed:  # Otherwise it is an attempt that the folder has seen.
            student.files[file] = text
        student.emailed.add(text)
        self.students[number] = student
        self.texts.add(text)

    def decide(self):
        """Give a design mark in the app."""
        for number, student in self.students.items():
            if FILE in student.files and self.random.random() < 0.7:
                app, points = MarkingApp("out"), self.random.randint(0, 20)
                ask(app, "go", student=self.name_of(number), part=DESIGN)
                assert "Saved" in enter(app, str(points), self.new_comment())
                student.design = points, student.files[FILE]

    def penalize(self):
        """Add a row to decisions.csv by hand, twice."""
        number = self.random.choice(list(self.students))
        with (OUT / "decisions.csv").open("a", encoding="utf-8") as file:
            file.write(f"{self.name_of(number)},,-1,{self.new_comment()}\n" * 2)
        self.students[number].penalties.append(-1)

    def export(self):
        lines = ["Student,ID,Section,HW (1)", "Points Possible,,,70"]
        write({"sheet.csv": "\n".join(lines + [f"{n},{i},A," for i, n in NAMES.items()])})
        marks = {number: student.final_mark() for number, student in self.students.items()}
        self.cs42("export", "out", "sheet.csv", status=1 if None in marks.values() else 0)
        assert self.uploaded() == {n: mark for n, mark in marks.items() if mark is not None}

    def check(self):
        """Nothing was lost, and any mark that is in upload/ is the final one."""
        assert set(contents(OUT / "hand-ins").values()) == {text.encode() for text in self.texts}
        book = {row["student"]: row for row in rows(OUT / "gradebook.csv")}
        assert len(book) == len(self.students)
        for number, student in self.students.items():
            row = book[self.name_of(number)]
            assert float(row["points"]) == sum(POINTS[f][text] for f, text in student.files.items())
            assert bool(row["late"]) == student.late
        versions = b"".join(path.read_bytes() for path in OUT.glob("**/decisions*.csv"))
        assert all(comment.encode() in versions for comment in self.comments)
        for number, mark in self.uploaded().items():
            assert mark == self.students[number].final_mark()

    def uploaded(self):
        path = Path("out/upload/sheet.csv")
        return {row["ID"]: float(row["HW (1)"]) for row in rows(path)} if path.exists() else {}

    def name_of(self, number):
        surname = NAMES[number].split()[1].lower()
        [name] = [r["student"] for r in rows(OUT / "final.csv") if surname in r["student"].lower()]
        return name

    def new_comment(self):
        self.comments.add(comment := f"Remark {len(self.comments)}.")
        return comment


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_and_every_uploaded_mark_is_final(cs42, seed):
    term = Term(cs42, seed)
    term.grade()
    steps = [term.grade, term.regrade, term.add, term.decide, term.penalize, term.export]
    for step in [*term.random.choices(steps, k=25), term.decide, term.export]:
        step()
        if step == term.penalize:  # A change by hand is noticed by the next command.
            term.cs42("export", "out")
        term.check()
    assert term.uploaded()
