"""Making the Grade of one homework: read it, have it run unless nothing has changed, and add up."""

import hashlib
import json
import os
import shutil
import sys
import sysconfig
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from cs42lib.common.errors import InputError, short_list
from cs42lib.course.catalog import course_source, parts_of
from cs42lib.grading.download.choose_file import PROBLEMS, Homework
from cs42lib.grading.download.sources import EmptyFile, read_source
from cs42lib.grading.download.supporting_files import MAX_FILES, MAX_MEGABYTES, supporting_files
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.rubric.policy import PartResult

FileOutput = tuple[list[str], list[PartResult]]  # the file's notes, and what each check found

PACKAGE = Path(__file__).parents[2]

_parser_lock = threading.Lock()  # On 3.11, two threads in ast.parse can raise SystemError.


def make_grade(homework: Homework, run: Callable[..., FileOutput], earlier: Grade | None) -> Grade:
    """Grade one file. `run` runs its checks, and isn't called if the earlier grade still holds."""
    source, error = _read(homework)
    supporting, left_out = supporting_files(homework, source) if source else ({}, [])
    grade = _without_marks(homework, source, supporting, _notes(homework, error, left_out))
    if source and earlier and earlier.run_key == grade.run_key:
        return replace(earlier, owner=grade.owner, read_from=grade.read_from)
    notes, results = list[str](), list[PartResult]()
    if source:
        _check_room(supporting.values())
        notes, results = run(
            file=homework.file, source=source, supporting=supporting, course=course_source()
        )
    was_interrupted = bool(source) and not results
    is_unreadable = error is not None and not isinstance(error, EmptyFile)
    unsure = is_unreadable or homework.maybe_elsewhere or was_interrupted
    marks = _marks(homework.file, results, exists=bool(source) or unsure, unsure=unsure)
    must_run_again = was_interrupted or any(result.timed_out for result in results)
    run_key = "" if must_run_again else grade.run_key
    return replace(grade, marks=marks, notes=grade.notes + notes, run_key=run_key)


def _notes(homework: Homework, error: InputError | None, left_out: list[str]) -> list[str]:
    notes = [*homework.notes, str(error)] if error else list(homework.notes)
    if left_out:
        limit = f"{MAX_MEGABYTES} MB in {MAX_FILES} files"
        notes.append(f"It was run without {short_list(left_out)}, as the limit is {limit}.")
    return notes


def _without_marks(
    homework: Homework, source: str, supporting: dict[str, str], notes: list[str]
) -> Grade:
    """The grade as far as it is known before anything is run."""
    chosen = homework.chosen
    handed_in = homework.student.files if homework.maybe_elsewhere else [chosen]
    checksum = _checksum([], [*(f.path for f in handed_in if f and f.path), *supporting.values()])
    run_key = _checksum(
        [installation_checksum(), course_source(), checksum, source, *notes, *supporting]
    )
    read_from = chosen.download_name if chosen else ""
    return Grade(homework.student, homework.file, [], notes, source, read_from, checksum, run_key)


def _read(homework: Homework) -> tuple[str, InputError | None]:
    """The source of the chosen file, if there is one, or else the error in reading it."""
    chosen = homework.chosen
    if not (chosen and chosen.path):
        return "", None
    try:
        with _parser_lock:
            return read_source(chosen.path, chosen.name.name, PROBLEMS[homework.file]), None
    except InputError as error:
        return "", error


def _marks(file: str, results: list[PartResult], exists: bool, unsure: bool) -> list[Mark]:
    """A mark for each part. If we are `unsure` that the work was fairly tried, nothing is lost."""
    remaining, marks = iter(results), []
    for part in parts_of(file):
        if not part.check:
            note = LEFT_TO_A_PERSON if exists else ""
            marks.append(Mark(part.name, 0, part.points, note, by_a_person=exists))
            continue
        result = next(remaining, PartResult(undecided=exists))
        points = result.credit * part.points
        undecided = part.points - points if unsure or result.undecided else 0
        evidence = result.transcript, result.picture, result.crash
        marks.append(Mark(part.name, points, part.points, result.note, undecided, *evidence))
    return marks


def _check_room(files: Iterable[str]) -> None:
    """On a full disk a program would fail through no fault of its own, so give no marks at all."""
    needed, folder = 2**21 + sum(map(os.path.getsize, files)), tempfile.gettempdir()
    if shutil.disk_usage(folder).free < needed:
        raise InputError(f"The disk that holds {folder} is full. Make room, and grade again.")


@cache
def installation_checksum() -> str:
    """A checksum that changes when cs42lib, Python or any installed package does."""
    packages = Path(sysconfig.get_path("purelib")).glob("*.dist-info")
    names = sorted(path.name for path in packages)
    return _checksum([sys.version, *names], sorted(PACKAGE.rglob("*.py")))


def _checksum(texts: Iterable[str], paths: Iterable[str | Path] = ()) -> str:
    digest = hashlib.sha256(json.dumps(list(texts)).encode())
    for path in paths:
        with suppress(OSError), Path(path).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
