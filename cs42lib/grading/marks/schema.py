"""How a marks folder stores its class. Every stored name is spelled out here, and nowhere else.

To change what is stored, raise FORMAT, and teach upgrade.py to read the format before it.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from cs42lib.common.errors import InputError
from cs42lib.grading.download.sites import Student, SubmittedFile
from cs42lib.grading.marks.decisions import Decision
from cs42lib.grading.run.grades import Grade, Mark

FORMAT = 3
CLASS_FILE = ".cs42-class.json"  # a GradedClass
FINGERPRINTS_FILE = ".cs42-fingerprints.jsonl"  # a line for each decision. A later line wins.
DAMAGE = (ValueError, TypeError, KeyError, AttributeError)  # what reading a damaged file raises

Json = dict[str, Any]
Key = tuple[str, str]  # a student's name, and a homework file's


@dataclass
class GradedClass:
    """A class's hand-ins and automatic marks."""

    title: str
    files: list[str] = field(default_factory=list)  # the homework files that were set
    students: list[Student] = field(default_factory=list)
    grades: dict[Key, Grade] = field(default_factory=dict)  # also of files that are no longer set
    removed: list[Student] = field(default_factory=list)  # whom a download doesn't bring back
    strays: list[str] = field(default_factory=list)  # the files that no student owns
    # The grades from an older format, which kept no hand-ins. See `upgrade.still_holds`.
    upgraded: dict[Key, str] = field(default_factory=dict)
    # The names in the download of the files that those grades were for, until it is graded again.
    read_before_upgrade: dict[Key, str] = field(default_factory=dict)
    course: str = ""  # the text of the course.py that it is marked by
    dropped: list[str] = field(default_factory=list)  # the titles of parts that it no longer has

    def current_grades(self) -> list[Grade]:
        """Each student's grade for each file that is set."""
        return [self.grades[student.name, file] for student in self.students for file in self.files]

    def default_points(self) -> dict[str, int]:
        """The rubrics' points for each part, by its title."""
        return _points_of(self.current_grades()[: len(self.files)])

    def all_parts(self) -> dict[str, int]:
        """The same for every grade that is kept."""
        return _points_of(self.grades.values())


def _points_of(grades: Iterable[Grade]) -> dict[str, int]:
    return {grade.title_of(mark): mark.max_points for grade in grades for mark in grade.marks}


def class_as_bytes(graded: GradedClass) -> bytes:
    """The contents of CLASS_FILE."""
    stored = {
        "format": FORMAT,
        "title": graded.title,
        "files": graded.files,
        "students": [_student_as_json(student) for student in graded.students],
        "grades": [_grade_as_json(grade) for grade in graded.grades.values()],
        "removed": [_student_as_json(student) for student in graded.removed],
        "strays": graded.strays,
        "upgraded": [[*key, checksum] for key, checksum in graded.upgraded.items()],
        "read_before_upgrade": [[*key, name] for key, name in graded.read_before_upgrade.items()],
        "course": graded.course,
        "dropped": graded.dropped,
    }
    return json.dumps(stored).encode()


def read_class(folder: Path) -> GradedClass:
    """The class in a folder. Raises InputError if it is damaged, or of a later format."""
    path = folder / CLASS_FILE
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            return _read_class(stored, folder)
    except DAMAGE:
        raise InputError(f"{path} is damaged. Restore it from a backup.") from None
    raise InputError(f"{folder} was written by a later cs42lib. Upgrade this one.")


def fingerprint_line(decision: Decision, fingerprint: str) -> bytes:
    """A line of FINGERPRINTS_FILE, which says what a decision was made on."""
    stored = {
        "student": decision.student,
        "part": decision.part,
        "points": decision.points,
        "comment": decision.comment,
        "fingerprint": fingerprint,
    }
    return json.dumps(stored).encode() + b"\n"


def read_fingerprints(data: bytes) -> dict[Decision, str]:
    """What each decision was made on. Raises InputError if the file is damaged."""
    fingerprints = {}
    try:
        for stored in map(json.loads, data.splitlines()):
            values = stored["student"], stored["part"], stored["points"], stored["comment"]
            fingerprints[Decision(*values)] = stored["fingerprint"]
    except DAMAGE:
        raise InputError(f"{FINGERPRINTS_FILE} is damaged. Restore it from a backup.") from None
    return fingerprints


def _read_class(stored: Json, folder: Path) -> GradedClass:
    students = {each["name"]: read_student(each, folder) for each in stored["students"]}
    grades = [read_grade(each, students[each["student"]]) for each in stored["grades"]]
    return GradedClass(
        title=stored["title"],
        files=stored["files"],
        students=list(students.values()),
        grades={grade.key: grade for grade in grades},
        removed=[read_student(each, folder) for each in stored["removed"]],
        strays=stored["strays"],
        upgraded={(name, file): checksum for name, file, checksum in stored["upgraded"]},
        read_before_upgrade={
            (name, file): old for name, file, old in stored["read_before_upgrade"]
        },
        course=stored["course"],
        dropped=stored["dropped"],
    )


def _student_as_json(student: Student) -> Json:
    return {
        "name": student.name,
        "id": student.id,
        "late": student.late,
        "site": student.site,
        "folder": student.folder,
        "uploads": student.uploads,
        "files": [_file_as_json(file) for file in student.files],
    }


def read_student(stored: Json, folder: Path) -> Student:
    """A student, whose files' paths are those of their copies in the folder."""
    return Student(
        name=stored["name"],
        id=stored["id"],
        late=stored["late"],
        site=stored["site"],
        folder=stored["folder"],
        uploads=stored["uploads"],
        files=[_read_file(each, folder) for each in stored["files"]],
    )


def _file_as_json(file: SubmittedFile) -> Json:
    return {
        "name": str(file.name),
        "download_name": file.download_name,
        "kind": file.kind,
        "why_unopened": file.why_unopened,
        "date": file.date,
        "upload_id": file.upload_id,
        "attempt": file.attempt,
        "sha256": file.sha256,
        "copy": file.copy,
    }


def _read_file(stored: Json, folder: Path) -> SubmittedFile:
    return SubmittedFile(
        name=PurePosixPath(stored["name"]),
        download_name=stored["download_name"],
        path=folder / stored["copy"] if stored["copy"] else None,
        kind=stored["kind"],
        why_unopened=stored["why_unopened"],
        date=stored["date"],
        upload_id=stored["upload_id"],
        attempt=stored["attempt"],
        sha256=stored["sha256"],
        copy=stored["copy"],
    )


def _grade_as_json(grade: Grade) -> Json:
    return {
        "student": grade.student,
        "file": grade.file,
        "marks": [_mark_as_json(mark) for mark in grade.marks],
        "notes": grade.notes,
        "source": grade.source,
        "read_from": grade.read_from,
        "checksum": grade.checksum,
        "run_key": grade.run_key,
    }


def read_grade(stored: Json, owner: Student) -> Grade:
    """One of a student's grades."""
    return Grade(
        owner=owner,
        file=stored["file"],
        marks=[_read_mark(each) for each in stored["marks"]],
        notes=stored["notes"],
        source=stored["source"],
        read_from=stored["read_from"],
        checksum=stored["checksum"],
        run_key=stored["run_key"],
    )


def _mark_as_json(mark: Mark) -> Json:
    return {
        "name": mark.name,
        "points": mark.points,
        "max_points": mark.max_points,
        "note": mark.note,
        "undecided": mark.undecided,
        "transcript": mark.transcript,
        "picture": mark.picture,
        "crash": mark.crash,
        "by_a_person": mark.by_a_person,
    }


def _read_mark(stored: Json) -> Mark:
    return Mark(
        name=stored["name"],
        points=stored["points"],
        max_points=stored["max_points"],
        note=stored["note"],
        undecided=stored["undecided"],
        transcript=stored["transcript"],
        picture=stored["picture"],
        crash=stored["crash"],
        by_a_person=stored["by_a_person"],
    )
