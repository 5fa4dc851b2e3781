"""Everything that a marks folder holds, read into memory, and the changes that commands make."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cs42lib.common.errors import InputError, counted, short_list
from cs42lib.common.paths import Content
from cs42lib.course.catalog import COURSE_FILE
from cs42lib.grading.download.choose_file import Homework
from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks import schema, upgrade
from cs42lib.grading.marks.decisions import DECISIONS, EMPTY_FILE, Decision, Decisions
from cs42lib.grading.marks.folder import FINAL, GRADEBOOK, MarksFolder
from cs42lib.grading.marks.points import POINTS, TOTAL, PointsTable
from cs42lib.grading.marks.schema import CLASS_FILE, FINGERPRINTS_FILE, GradedClass
from cs42lib.grading.marks.tables import read_table_bytes
from cs42lib.grading.marks.totals import FinalMarks
from cs42lib.grading.run.grades import Grade

LAST_SEEN = ".cs42-last-seen.csv"  # decisions.csv as we last read or wrote it
MAX_NAMED = 20  # of the decisions that have gone


def has_class(path: Path) -> bool:
    """Does the folder hold a class's marks, in any format?"""
    return (path / CLASS_FILE).exists() or upgrade.is_needed(path)


@contextmanager
def open_records(path: Path) -> Iterator["Records"]:
    """The records of the class in a folder, which stays locked meanwhile."""
    if not has_class(path):
        raise InputError(
            f"{path} is not a folder that cs42 grade wrote, or has lost its hidden files. "
            f"First run: cs42 grade CLASS --out {path}"
        )
    folder = MarksFolder(path)
    with folder.locked():
        yield Records.read(folder)


class Records:
    """A class, with its decisions. Use it only while its folder is locked.

    `graded` has the hand-ins and automatic marks, and `final` has those with the decisions applied.
    `notices` collects what the instructor must be told, such as decisions that have gone.
    A decision's fingerprint says what it was made on: see `FinalMark.fingerprint`.
    """

    def __init__(self, folder: MarksFolder, graded: GradedClass) -> None:
        self.folder, self.path, self.graded = folder, folder.path, graded
        self.notices: list[str] = []
        self._class_version = self._version_of_class()
        self.final = self._read_final()

    @classmethod
    def read(cls, folder: MarksFolder) -> "Records":
        """The folder's records. A folder of an older format is upgraded first."""
        notices = upgrade.upgrade(folder) if upgrade.is_needed(folder.path) else []
        if edited := folder.edited([GRADEBOOK, FINAL]):
            raise InputError(
                f"{folder.path / edited[0]} was edited, but no mark is read from it. Move it out "
                f"of the folder. Then enter your changes with cs42 mark, or in {DECISIONS}."
            )
        records = cls(folder, schema.read_class(folder.path))
        records.notices += notices
        records._note_decisions()
        return records

    def take_notices(self) -> list[str]:
        """The notices that haven't been taken yet."""
        notices, self.notices = self.notices, []
        return notices

    def refresh(self) -> None:
        """Read again whatever another command or a person has changed."""
        has_new_class = self._version_of_class() != self._class_version
        if has_new_class:
            self.graded = schema.read_class(self.path)
        files = self._bytes(DECISIONS), self._bytes(POINTS), self._bytes(FINGERPRINTS_FILE)
        known = (
            self.final.decisions.data,
            self.final.points_table.data,
            bytes(self._fingerprint_lines),
        )
        if has_new_class or files != known:
            self.final = self._read_final()
            self._class_version = self._version_of_class()
            self._note_decisions()

    def update_totals(self) -> None:
        """Work out the final marks again, after a change to the class."""
        points = self._points_in(self.final.points_table.data)
        decisions = self._decisions_in(self.final.decisions.data, points)
        self.final = FinalMarks(self.graded, decisions, self.fingerprints)

    def put_grades(self, homework: list[Homework], grades: list[Grade], course: str) -> None:
        """Take the grades that the class has just been given, under that text of a course.py."""
        parts_before = self.graded.all_parts()
        for each, grade in zip(homework, grades, strict=True):
            self._put_grade(each, grade)
        if course != self.graded.course:
            self._change_course(course)
        parts = self.graded.all_parts()
        self.graded.dropped = sorted({*self.graded.dropped, *parts_before} - parts.keys())
        self.update_totals()
        for title, worth in self.final.points_table.worth.items():
            has_new_default = parts_before.get(title, parts[title]) != parts[title]
            if has_new_default and worth != parts[title]:
                text = f"{title} is still worth {worth:g}, as {POINTS} says so."
                self.notices.append(f"{text} To make it {parts[title]}, change it there.")

    def _change_course(self, course: str) -> None:
        """Take this text as the class's course.py, and keep the old one in earlier/."""
        graded = self.graded
        if any(file in graded.files for _, file in graded.upgraded):
            raise InputError(
                f"{self.path} is from an earlier release, and lacks some students' files. "
                "Grade their downloads into it again before you change its course."
            )
        if graded.course:
            self.folder.write([(self.folder.earlier_path(COURSE_FILE, ".py"), graded.course)])
        graded.course = course

    def _put_grade(self, homework: Homework, grade: Grade) -> None:
        """Take the grade that a student's files have just been given."""
        old = self.graded.grades.get(grade.key)
        if old and grade.key in self.graded.upgraded:
            if upgrade.still_holds(self.graded, homework, grade):
                return
            del self.graded.upgraded[grade.key]
            if upgrade.is_same_file_as_in_format_1(old, grade):
                for mark in self.final.students[grade.student].marks_for(old):
                    if mark.decision and not mark.look_again:
                        self._set_fingerprint(mark.decision, replace(mark, grade=grade).fingerprint)
        self.graded.grades[grade.key] = grade

    def decide(self, *decisions: Decision) -> None:
        """Save decisions on one student's parts, as made on their files as they are now."""
        student, table = self.final.students[decisions[0].student], self.final.decisions
        self.notices += self.folder.remove_upload()
        self._class_version = None  # If the writing fails, `refresh` reads everything again.
        for decision in decisions:
            table.put(decision)
            saved = table.last(student.name, decision.part)
            if saved and decision.part != TOTAL:
                self._set_fingerprint(saved, student.marks[decision.part].fingerprint)
        files = self._new_version(table)
        files[self.path / FINGERPRINTS_FILE] = bytes(self._fingerprint_lines)
        self.folder.write(files.items())
        table.data, self._class_version = files[self.path / DECISIONS], self._version_of_class()
        self.final.update(student.student)
        if self.final.problems:  # The decision may have replaced a row that couldn't be used.
            self.update_totals()

    def remove(self, student: Student, page: bytes) -> Path:
        """Move a student's records, with their page, to a new folder in earlier/. Return it."""
        graded, table = self.graded, self.final.decisions
        home = self.folder.earlier_path(f"removed-{student.name}")
        keys = [key for key in graded.grades if key[0] == student.name]
        grades = {key: graded.grades.pop(key) for key in keys}
        graded.upgraded = {key: value for key, value in graded.upgraded.items() if key not in keys}
        copies = [file.copy for file in student.files if file.path and file.path.exists()]
        files: dict[Path, Content] = {home / copy: self.path / copy for copy in copies}
        files[home / "feedback.html"] = page
        files[home / "grades.json"] = schema.class_as_bytes(
            GradedClass(graded.title, graded.files, [student], grades)
        )
        files[home / DECISIONS] = table.take_out(student.name)
        graded.students.remove(student)
        graded.removed.append(student)
        student.files, student.uploads = [], []
        files[self.path / CLASS_FILE] = schema.class_as_bytes(graded)
        self.notices += self.folder.remove_upload()
        self.folder.write({**files, **self._new_version(table)}.items())
        self.final = self._read_final()
        self._delete_unless_used(copies)
        return home

    def save(self, pages: Mapping[str, bytes]) -> None:
        """Write the class, copies of its new hand-ins and these pages, or else none of them."""
        files: dict[Path, Content] = {}
        for file in (file for student in self.graded.students for file in student.files):
            if file.path and file.path != self.path / file.copy:
                files[self.path / file.copy] = file.path
        self._fingerprint_new_decisions()
        records = {
            CLASS_FILE: schema.class_as_bytes(self.graded),
            FINGERPRINTS_FILE: bytes(self._fingerprint_lines),
        }
        files |= {self.path / n: data for n, data in records.items() if data != self._bytes(n)}
        for name, data in {
            POINTS: self.final.points_table.default_file(),
            DECISIONS: EMPTY_FILE,
        }.items():
            if not (self.path / name).exists():
                files[self.path / name] = data
        self.notices += self.folder.write_pages(pages, files)

    def unmerged_copies(self) -> list[str]:
        """A warning for each copy of decisions.csv, such as a conflicted one, with other rows."""
        lines = []
        for path in sorted(self.path.iterdir()):
            name = path.name.casefold()
            is_copy = "decisions" in name and name.endswith(".csv") and path.name != DECISIONS
            if is_copy and not name.startswith((".", "~$")) and not self._is_merged(path):
                lines.append(f"{path} has rows that {DECISIONS} lacks. Merge it, or remove it.")
        return lines

    def _is_merged(self, path: Path) -> bool:
        try:
            other = self._decisions_in(read_table_bytes(path), self.final.points_table)
        except InputError:
            return False
        return not (other.problems or self.final.decisions.lacking(other))

    def _read_final(self) -> FinalMarks:
        lines = self._bytes(FINGERPRINTS_FILE)
        data, points = self._bytes(DECISIONS), self._bytes(POINTS)
        if data != self._bytes(LAST_SEEN):
            self.notices += self.folder.remove_upload()
        decisions = self._decisions_in(data, self._points_in(points))
        self.fingerprints: dict[Decision, str] = schema.read_fingerprints(lines)
        self._fingerprint_lines: bytearray = bytearray(lines)
        return FinalMarks(self.graded, decisions, self.fingerprints)

    def _note_decisions(self) -> None:
        """Record what new decisions were made on. If a version was replaced, keep it."""
        now, before, files = self.final.decisions, self._bytes(LAST_SEEN), {}
        if now.data != before:
            gone = now.lacking(self._decisions_in(before, now.points))
            copy = self.folder.earlier_path(DECISIONS, ".csv")
            if gone:
                self.notices.append(_about_gone(gone, copy))
            if gone or not (before == EMPTY_FILE or now.data.startswith(before)):
                files[copy] = before
            files[self.path / LAST_SEEN] = now.data
        if self._fingerprint_new_decisions():
            files[self.path / FINGERPRINTS_FILE] = bytes(self._fingerprint_lines)
        self.folder.write(files.items())

    def _fingerprint_new_decisions(self) -> bool:
        """Take each new decision as made on the file as it is now. Return whether there was one."""
        known = len(self.fingerprints)
        for mark in self.final.marks_of():
            if mark.decision and mark.decision not in self.fingerprints:
                self._set_fingerprint(mark.decision, mark.fingerprint)
        return len(self.fingerprints) > known

    def _set_fingerprint(self, decision: Decision, fingerprint: str) -> None:
        self.fingerprints[decision] = fingerprint
        self._fingerprint_lines += schema.fingerprint_line(decision, fingerprint)

    def _new_version(self, table: Decisions) -> dict[Path, bytes]:
        """The files that save the decisions, with a backup unless rows were only appended."""
        new, files = table.as_bytes(), {}
        if not new.startswith(table.data):
            files[self.folder.earlier_path(DECISIONS, ".csv")] = table.data
        return files | {self.path / DECISIONS: new, self.path / LAST_SEEN: new}

    def _delete_unless_used(self, copies: list[str]) -> None:
        """Students whose names differ only in capitals or punctuation may share a copy."""
        used = {file.copy.casefold() for student in self.graded.students for file in student.files}
        for path in {self.path / copy for copy in copies if copy.casefold() not in used}:
            path.unlink()
            with suppress(OSError):  # It isn't empty yet.
                path.parent.rmdir()

    def _points_in(self, data: bytes) -> PointsTable:
        return PointsTable(data, self.graded.default_points(), self.graded.dropped)

    def _decisions_in(self, data: bytes, points: PointsTable) -> Decisions:
        return Decisions(data, self.graded.students, self.graded.removed, points)

    def _bytes(self, name: str) -> bytes:
        """A file's bytes. A missing file counts as an empty one."""
        if not (path := self.path / name).exists():
            return EMPTY_FILE if name in (DECISIONS, LAST_SEEN) else b""
        return read_table_bytes(path) if name in (DECISIONS, POINTS) else path.read_bytes()

    def _version_of_class(self) -> object:
        """A value that changes whenever the class's file is replaced."""
        if not (path := self.path / CLASS_FILE).exists():
            return None
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size


def _about_gone(gone: list[Decision], copy: Path) -> str:
    lines = [f"{DECISIONS} no longer has {counted(len(gone), 'decision')} that it had:"]
    lines += [f"  {decision}" for decision in gone[:MAX_NAMED]]
    if others := gone[MAX_NAMED:]:
        lines.append(f"  and more for {short_list(dict.fromkeys(d.student for d in others))}")
    return "\n".join([*lines, f"If that is a mistake, copy the rows back from {copy}."])
