"""The folder that --out names: a gradebook, a page for each student and one for the instructor.

A hidden file there lists what we wrote, with checksums. So a later run can tell what it may
replace from what somebody has edited, and from what was never ours.
"""

import hashlib
import re
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.common.paths import write_new, write_whole
from cs42lib.grading import output, pages
from cs42lib.grading.filetree import MANIFEST
from cs42lib.grading.runner import Grade
from cs42lib.grading.sites import SubmittedFile

GRADEBOOK, INDEX = "gradebook.csv", "index.html"
ENTRY = re.compile(rf"(?m)^(\w{{64}}) ({GRADEBOOK}|{INDEX}|feedback/[^/\\\n]+\.html)$")
UNFIT = re.compile('[\x00-\x1f\x7f-\x9f<>:"/\\\\|?*\ud800-\udfff]')  # for a file's name somewhere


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
    """A folder that has been found fit for the results."""

    def __init__(self, path: Path, graded: Path) -> None:
        self.path, self.title = path, graded.resolve().name
        self.sums: dict[str, set[str]] = defaultdict(set)
        among = path.resolve().is_relative_to(graded.resolve()) and path.is_dir()
        if among and not (path / MANIFEST).exists() and any(path.iterdir()):
            raise InputError(f"{path} is part of what is graded. Name a new folder for --out.")
        for name in (MANIFEST, GRADEBOOK, INDEX):
            check_writable(path / name)
        if (path / MANIFEST).exists():
            for checksum, name in ENTRY.findall((path / MANIFEST).read_text("utf-8", "replace")):
                self.sums[name].add(checksum)
        for name in {GRADEBOOK, INDEX} - self.sums.keys():
            if (path / name).exists():
                raise InputError(f"{path / name} is not from cs42 grade. Name another folder.")
        self._list(self.sums)
        check_writable(path / "feedback" / MANIFEST)

    def write(self, grades: list[Grade], strays: list[SubmittedFile]) -> list[str]:
        """Replace the last run's files. Return what to tell the instructor."""
        records = output.records(grades)
        links = _page_names([record.student.name for record in records])
        texts = {link: pages.feedback(r) for link, r in zip(links, records, strict=True)}
        texts[GRADEBOOK] = output.as_gradebook(grades)
        texts[INDEX] = pages.index(self.title, records, links, strays)
        data = {name: text.encode(errors="replace") for name, text in texts.items()}
        new = {name: {hashlib.sha256(content).hexdigest()} for name, content in data.items()}
        names = sorted({*self.sums, *new})
        said = [line for name in names if (line := self._keep_if_edited(name))]
        self._list({name: self.sums[name] | new.get(name, set()) for name in names})  # if cut short
        for name in self.sums.keys() - data.keys():
            (self.path / name).unlink(missing_ok=True)
        for name, content in data.items():
            write_whole(self.path / name, content)
        self._list(new)
        return [*said, f"Wrote {self.path / INDEX}, {GRADEBOOK} and feedback/."]

    def _keep_if_edited(self, name: str) -> str:
        if not (path := self.path / name).is_file():
            return ""
        if hashlib.sha256(content := path.read_bytes()).hexdigest() in self.sums[name]:
            return ""
        copies = (self.path / f"{path.stem}-edited-{n}{path.suffix}" for n in count(1))
        copy = next(copy for copy in copies if write_new(copy, content))
        return f"{path} had changes of yours, which are kept in {copy}."

    def _list(self, sums: dict[str, set[str]]) -> None:
        lines = [f"{checksum} {name}\n" for name in sums for checksum in sorted(sums[name])]
        write_whole(self.path / MANIFEST, "".join(lines))


def _page_names(students: list[str]) -> list[str]:
    """A name for each one's page, which differs from the others even in small letters."""
    names: dict[str, str] = {}
    for student in students:
        stem = UNFIT.sub("_", student).encode()[:200].decode(errors="ignore")
        tries = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        name = next(name for name in tries if name.casefold() not in names)
        names[name.casefold()] = f"feedback/{name}.html"
    return list(names.values())
