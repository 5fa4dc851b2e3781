"""Copying a course's lessons and other files to a student's folder, and updating the copies."""

import json
import os
import re
import warnings
import zlib
from pathlib import Path
from typing import Any

from cs42lib.common.errors import InputError, InputWarning
from cs42lib.common.paths import EARLIER, NOTEBOOKS, keep_copy, write_missing, write_whole
from cs42lib.course.catalog import COURSE_FILE
from cs42lib.course.loading import load_course_in
from cs42lib.exercises import solutions_are_off
from cs42lib.lessons.solved import SOLVED_FOLDER, solve
from cs42lib.lessons.updating import CHECKSUMS, Json, checksums, is_outdated, with_work_from
from cs42lib.notebook.cells import read_cells
from cs42lib.problems import all_problems

RECORD = ".cs42-course.json"  # in a student's folder: the course's path, and its files' checksums
# A folder with one of these files is a student's, a class's marks or a virtual environment.
NOT_OF_THE_COURSE = {RECORD, ".cs42-class.json", "pyvenv.cfg"}


class CourseFiles:
    """The files of a course, or our lessons, as a student's folder should have them."""

    def __init__(self, folder: Path, course: Path = NOTEBOOKS, solved: bool = False) -> None:
        if solved and solutions_are_off():
            raise InputError("There are no solved lessons while CS42_SOLUTIONS is set to off.")
        load_course_in(course)
        self.folder, self.course = folder, course
        names = _files_in(course)
        renamed = {n: name_of_copy(n, solved) for n in names if n.endswith(".ipynb")}
        self.lessons = {new: _copy_of(course / n, solved, renamed) for n, new in renamed.items()}
        self.data = {name: (course / name).read_bytes() for name in names if name not in renamed}
        self.data_checksums: dict[str, int] = _record_in(folder).get("files", {})

    def copy_missing(self) -> list[Path]:
        """Copy in the files that the folder lacks, and return them."""
        write_missing(self.folder, {})
        self._record()  # This comes first, so that the folder is never filled from our lessons.
        copied, texts = [], {name: _as_text(each) for name, each in self.lessons.items()}
        for name, content in (self.data | texts).items():
            copied += write_missing((self.folder / name).parent, {Path(name).name: content})
        self._record()
        return copied

    def changed(self) -> list[str]:
        """The names of the files that have changed in the course since they were copied."""
        names = [
            n for n, data in self.data.items() if zlib.crc32(data) != self.data_checksums.get(n)
        ]
        for name, lesson in self.lessons.items():
            try:
                if is_outdated(_read(self.folder / name), lesson):
                    names.append(name)
            except InputError as error:
                warnings.warn(InputWarning(f"{error} To get a new one, rename it."), stacklevel=1)
        return names

    def update(self, name: str) -> None:
        """Replace a file with the course's, once the old one is safely in `earlier`."""
        path = self.folder / name
        keep_copy(path)
        if name in self.lessons:
            write_whole(path, _as_text(with_work_from(_read(path), self.lessons[name])))
        else:
            write_whole(path, self.data[name])
            self._record()

    def _record(self) -> None:
        """Note where the course is, and each data file that the folder has the latest of."""
        for name, data in self.data.items():
            if (path := self.folder / name).is_file() and path.read_bytes() == data:
                self.data_checksums[name] = zlib.crc32(data)
        if self.course != NOTEBOOKS:
            record = {"course": str(self.course), "files": self.data_checksums}
            write_whole(self.folder / RECORD, json.dumps(record))


def course_of(folder: Path) -> Path:
    """Where a folder's lessons come from: the course that filled it, itself, or our lessons."""
    default = folder if (folder / COURSE_FILE).exists() else NOTEBOOKS
    return Path(_record_in(folder).get("course", default))


def name_of_copy(name: str, solved: bool) -> str:
    return name.replace(".ipynb", "-solved.ipynb") if solved else name


def _files_in(course: Path) -> list[str]:
    """The names of a course's files, without hidden ones and what a try of its lessons leaves."""
    left_out = {EARLIER, SOLVED_FOLDER, "__pycache__", *(each.homework for each in all_problems())}

    def is_given(path: Path) -> bool:
        if path.name in left_out or re.search(r"^\.|-solved\.ipynb$", path.name):
            return False
        return not any((path / name).exists() for name in NOT_OF_THE_COURSE)

    found: list[Path] = []
    for parent, folders, files in os.walk(course):
        folders[:] = sorted(name for name in folders if is_given(Path(parent, name)))
        found += filter(is_given, (Path(parent, name) for name in sorted(files)))
    return [path.relative_to(course).as_posix() for path in found]


def _copy_of(original: Path, solved: bool, renamed: dict[str, str]) -> Json:
    """The notebook without its outputs, which would give away the predictions."""
    notebook = _read(original)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        elif solved:  # Solved copies link to solved copies.
            for name in {Path(each).name for each in renamed}:
                cell["source"] = cell["source"].replace(name, name_of_copy(name, solved))
    if solved:
        solve(notebook["cells"])
    notebook["metadata"].pop("widgets", None)
    notebook["metadata"][CHECKSUMS] = checksums(notebook)
    return notebook


def _read(path: Path) -> Json:
    """A notebook's file. Raises InputError if it is damaged."""
    data = path.read_bytes()
    read_cells(data, path.name)
    notebook: Json = {"metadata": {}} | json.loads(data)
    return notebook


def _as_text(notebook: Json) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _record_in(folder: Path) -> dict[str, Any]:
    path = folder / RECORD
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError):
        raise InputError(f"{path} is damaged. Delete it, and give --course again.") from None
