"""How a marks folder stores its class as JSON. Every key of today's format is listed here.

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

# The attributes that are stored as they are, under these keys. The functions below add the others.
CLASS_KEYS = ["title", "files", "strays", "course", "dropped"]
STUDENT_KEYS = ["name", "id", "late", "site", "folder", "uploads"]
FILE_KEYS = ["download_name", "kind", "why_unopened", "date", "upload_id"]
FILE_KEYS += ["attempt", "sha256", "copy"]
GRADE_KEYS = ["file", "notes", "source", "read_from", "checksum", "run_key"]
MARK_KEYS = ["name", "points", "max_points", "note", "undecided"]
MARK_KEYS += ["transcript", "picture", "crash", "by_a_person"]
DECISION_KEYS = ["student", "part", "points", "comment"]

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
    # The grades from an older format whose files we still lack. Each has "", or a checksum that
    # `upgrade.still_holds` explains.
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
    stored = _to_json(graded, CLASS_KEYS) | {
        "format": FORMAT,
        "students": [_student_as_json(student) for student in graded.students],
        "grades": [_grade_as_json(grade) for grade in graded.grades.values()],
        "removed": [_student_as_json(student) for student in graded.removed],
        "upgraded": [[*key, checksum] for key, checksum in graded.upgraded.items()],
        "read_before_upgrade": [[*key, name] for key, name in graded.read_before_upgrade.items()],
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
    stored = _to_json(decision, DECISION_KEYS) | {"fingerprint": fingerprint}
    return json.dumps(stored).encode() + b"\n"


def read_fingerprints(data: bytes) -> dict[Decision, str]:
    """What each decision was made on. Raises InputError if the file is damaged."""
    fingerprints = {}
    try:
        for stored in map(json.loads, data.splitlines()):
            fingerprints[Decision(**_from_json(stored, DECISION_KEYS))] = stored["fingerprint"]
    except DAMAGE:
        raise InputError(f"{FINGERPRINTS_FILE} is damaged. Restore it from a backup.") from None
    return fingerprints


def _read_class(stored: Json, folder: Path) -> GradedClass:
    students = {each["name"]: read_student(each, folder) for each in stored["students"]}
    grades = [read_grade(each, students[each["student"]]) for each in stored["grades"]]
    return GradedClass(
        **_from_json(stored, CLASS_KEYS),
        students=list(students.values()),
        grades={grade.key: grade for grade in grades},
        removed=[read_student(each, folder) for each in stored["removed"]],
        upgraded={(name, file): checksum for name, file, checksum in stored["upgraded"]},
        read_before_upgrade={
            (name, file): old for name, file, old in stored["read_before_upgrade"]
        },
    )


def _student_as_json(student: Student) -> Json:
    files = [_to_json(file, FILE_KEYS) | {"name": str(file.name)} for file in student.files]
    return _to_json(student, STUDENT_KEYS) | {"files": files}


def read_student(stored: Json, folder: Path) -> Student:
    """A student, whose files' paths are those of their copies in the folder."""
    files = [_read_file(each, folder) for each in stored["files"]]
    return Student(files=files, **_from_json(stored, STUDENT_KEYS))


def _read_file(stored: Json, folder: Path) -> SubmittedFile:
    name = PurePosixPath(stored["name"])
    path = folder / stored["copy"] if stored["copy"] else None
    return SubmittedFile(name=name, path=path, **_from_json(stored, FILE_KEYS))


def _grade_as_json(grade: Grade) -> Json:
    marks = [_to_json(mark, MARK_KEYS) for mark in grade.marks]
    return _to_json(grade, GRADE_KEYS) | {"student": grade.student, "marks": marks}


def read_grade(stored: Json, owner: Student) -> Grade:
    """One of a student's grades."""
    marks = [Mark(**_from_json(each, MARK_KEYS)) for each in stored["marks"]]
    return Grade(owner=owner, marks=marks, **_from_json(stored, GRADE_KEYS))


def _to_json(value: object, keys: list[str]) -> Json:
    return {key: getattr(value, key) for key in keys}


def _from_json(stored: Json, keys: list[str]) -> Json:
    return {key: stored[key] for key in keys}
