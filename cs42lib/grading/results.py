"""The folder that --out names: the saved grades, the instructor's files, and what we write.

One hidden file lists what we wrote, with checksums. So a later run can tell what it may replace
from what somebody has edited, and from what was never ours.
"""

import hashlib
import json
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, product
from pathlib import Path

from cs42lib.common.errors import InputError, counted
from cs42lib.common.paths import write_together, write_whole
from cs42lib.grading import output, pages
from cs42lib.grading.decisions import DECISIONS, HEADER, POINTS, Decision, InstructorFiles
from cs42lib.grading.download.filetree import MANIFEST
from cs42lib.grading.download.sites import Student
from cs42lib.grading.final import FinalMarks
from cs42lib.grading.run.grades import Grade, Mark
from cs42lib.grading.tables import BOM, Table, csv_text

GRADEBOOK, FINAL, INDEX = "gradebook.csv", "final.csv", "index.html"
GRADES, BASES = ".cs42-grades.json", ".cs42-decided.json"
ENTRY = re.compile(rf"(?m)^(\w{{64}}) ({GRADEBOOK}|{FINAL}|{INDEX}|(?:feedback|upload)/[^/\\\n]+)$")


@dataclass
class GradedClass:
    """All that grading found, which is enough to write every page again."""

    title: str = ""
    grades: list[Grade] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)


def check_writable(path: Path) -> None:
    """Find out now, and not after the grading, if this file can't be written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() or path.is_dir():
            path.open("ab").close()
        elif not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}.") from None


class ResultsFolder:
    """A folder of results, which may not exist yet. Making this object only reads it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.checksums: dict[str, set[str]] = defaultdict(set)  # of our files, by name
        self.saved = GradedClass()
        self.bases: dict[str, str] = {}  # see FinalMarks
        if (path / MANIFEST).exists():
            for checksum, name in ENTRY.findall((path / MANIFEST).read_text("utf-8", "replace")):
                self.checksums[name].add(checksum)
        with suppress(OSError, ValueError):
            self.bases = json.loads((path / BASES).read_bytes())
        with suppress(OSError, ValueError, TypeError, KeyError):  # Grading again replaces it.
            saved = json.loads((path / GRADES).read_bytes())
            for grade in saved["grades"]:
                grade.update(owner=Student(**grade["owner"]))
                grade.update(marks=[Mark(**mark) for mark in grade["marks"]])
            grades = [Grade(**grade) for grade in saved["grades"]]
            self.saved = GradedClass(saved["title"], grades, saved["strays"])
        self._problem = "is not a folder that cs42 grade wrote, or has lost its hidden files"
        if GRADEBOOK in self.checksums and FINAL not in self.checksums:
            from cs42lib.grading.old_results import read_grades  # It is slow to import.

            try:
                self.saved = GradedClass(path.resolve().name, read_grades(path / GRADEBOOK))
            except InputError as error:
                self._problem = f"is from an earlier version, and {str(error).rstrip('.')}"

    def final_marks(self) -> FinalMarks:
        """The saved grades, with the instructor's files as they are now."""
        if self.saved.grades:
            return FinalMarks(self.saved.grades, self.path, self.bases)
        advice = f"First run: cs42 grade CLASS --out {self.path}"
        raise InputError(f"{self.path} {self._problem}. {advice}")

    def prepare(self, graded: Path) -> None:
        """Before grading, make the folder, or raise InputError if it can't take the results."""
        path = self.path
        inside = path.resolve().is_relative_to(graded.resolve()) and path.is_dir()
        if inside and not (path / MANIFEST).exists() and any(path.iterdir()):
            raise InputError(f"{path} is part of what is graded. Name a new folder for --out.")
        for name in (MANIFEST, GRADEBOOK, FINAL, INDEX):
            check_writable(path / name)
        for name in {GRADEBOOK, INDEX} - self.checksums.keys():
            if (path / name).exists():
                raise InputError(f"{path / name} is not from cs42 grade. Name another folder.")
        InstructorFiles(path, [], {})  # This raises InputError if one of them can't be read.
        (path / MANIFEST).open("ab").close()
        check_writable(path / "feedback" / MANIFEST)

    def decide(self, final: FinalMarks, decision: Decision) -> None:
        """Save a decision, and remember that it is based on the file as it is now."""
        final.files.save(decision)
        mark = self.final_marks().students[decision.student].marks.get(decision.part)
        if mark and mark.grade.checksum:
            self.bases[repr(mark.decision)] = mark.basis
        write_whole(self.path / BASES, json.dumps(self.bases))

    def write(self, final: FinalMarks, uploads: Mapping[str, bytes] = {}) -> list[str]:
        """Bring all our files up to date, or none. Return what to tell the instructor."""
        texts = pages.all_pages(final, self.saved.title, self.saved.strays)
        texts |= {GRADEBOOK: output.as_gradebook(self.saved.grades), FINAL: final.as_csv()}
        data = {name: text.encode(errors="replace") for name, text in texts.items()}
        data |= {f"upload/{name}": content for name, content in uploads.items()}
        new = {name: old for name, old in self.checksums.items() if name.startswith("upload/")}
        new |= {name: {_checksum(content)} for name, content in data.items()}
        gone = self.checksums.keys() - new.keys()
        copies = self._edited_files([*data, *gone])
        both = {name: self.checksums[name] | new.get(name, set()) for name in [*gone, *new]}
        files = [(copy, path.read_bytes()) for path, copy in copies.items()]
        files.append((self.path / MANIFEST, _manifest(both)))  # in case the renaming is cut short
        points = csv_text([("part", "points"), *final.files.defaults.items()])
        for name, text in {POINTS: points, DECISIONS: HEADER}.items():
            if not os.path.lexists(self.path / name):
                files.append((self.path / name, (BOM + text).encode()))
        hidden = {BASES: self.bases, GRADES: self.saved}
        records = {name: json.dumps(value, default=vars).encode() for name, value in hidden.items()}
        for name, content in (records | data).items():
            (path := self.path / name).parent.mkdir(exist_ok=True)
            if not (path.is_file() and path.read_bytes() == content):
                files.append((path, content))
        write_together([*files, (self.path / MANIFEST, _manifest(new))])
        for path in (self.path / name for name in gone):
            # On some disks, the old Ann.html is the same file as the new ann.html.
            if path.is_file() and {_checksum(path.read_bytes())} not in new.values():
                path.unlink()
        return [
            f"{path} had changes of yours, which are kept in {copies[path]}." for path in copies
        ]

    def take_marks_from_gradebook(self) -> list[str]:
        """Save as decisions any marks that were typed into the blank columns of the gradebook.

        An earlier version had nowhere else to type a mark, so there every changed cell is taken.
        """
        if not self._edited_files([GRADEBOOK]):
            return []
        final, taken = self.final_marks(), []
        with suppress(InputError):  # What can't be read is still in the copy that `write` keeps.
            table = Table(self.path / GRADEBOOK, ["student"])
            for row, title in product(table.rows, final.titles):
                with suppress(InputError):
                    name = final.files.students.find(row[table.column("student")])
                    mark = final.students[name].marks[title]
                    points = final.files.checked_points(title, row[table.column(title)])
                    changed = not mark.grade.checksum and points != mark.automatic.points
                    if points is not None and (mark.by_a_person or changed) and not mark.decision:
                        taken.append(Decision(name, title, points, ""))
        if taken:
            final.files.save(*taken)
        return [
            f"{GRADEBOOK} was edited. We copied {counted(len(taken), 'mark')} from it "
            f"to {DECISIONS}. Check them, and make any other change again with cs42 mark."
        ]

    def _edited_files(self, names: list[str]) -> dict[Path, Path]:
        """Each of these files that isn't as we wrote it, with a free name for a copy of it."""
        copies: dict[Path, Path] = {}
        for name in names:
            path = self.path / name
            if path.is_file() and _checksum(path.read_bytes()) not in self.checksums.get(name, ()):
                tries = (self.path / f"{path.stem}-edited-{n}{path.suffix}" for n in count(1))
                copies[path] = next(copy for copy in tries if not os.path.lexists(copy))
        return copies


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(checksums: dict[str, set[str]]) -> bytes:
    lines = (f"{each} {name}\n" for name in checksums for each in sorted(checksums[name]))
    return "".join(lines).encode(errors="replace")
