"""Adding a download to a class. The class gains students and files, and loses nothing."""

import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.grading.download.choose_file import FILES, attempts_at
from cs42lib.grading.download.sites import Student, SubmittedFile
from cs42lib.grading.marks.folder import HAND_INS, safe_name
from cs42lib.grading.marks.matching import NEW, match_students, name_for
from cs42lib.grading.marks.schema import GradedClass, Key


@dataclass
class Intake:
    """Which of the class's students were in a download."""

    # From the class's record of a student to the download's.
    present: dict[Student, Student] = field(default_factory=dict)
    removed: list[Student] = field(default_factory=list)  # They were removed before, and stay out.
    returned: list[Student] = field(default_factory=list)  # They were removed before, and are back.


def take_in(graded: GradedClass, found: list[Student], add: bool, as_latest: bool) -> Intake:
    """Add these students and their files to the class.

    Unless `add` is given, one of them must be in the class already, and removed students stay out.
    With `as_latest`, their files become the latest attempts, even if we have seen them before.
    """
    matches, intake = match_students(found, graded.students, graded.removed), Intake()
    if graded.students and not (add or matches):
        raise InputError(
            f"None of these students is in the class, such as {found[0].name}. "
            "To let them in, give --add. For another class, name another folder for --out."
        )
    taken = {student.name for student in [*graded.students, *graded.removed]}
    for new in found:
        student = matches.get(new)
        if student in graded.removed and not add:
            intake.removed.append(student)
            continue
        if not student:
            student = Student(name_for(new, taken))
            student.folder = new.name if new.name.endswith(NEW) else ""
            taken.add(student.name)
            graded.students.append(student)
        elif student in graded.removed:
            graded.removed.remove(student)
            graded.students.append(student)
            intake.returned.append(student)
        new.files = [_with_checksum(file) for file in new.files]
        _add_details(student, new)
        _add_files(student, new, {} if add else graded.read_before_upgrade)
        if as_latest:
            _make_latest(student, new.files)
        intake.present[student] = new
    return intake


def check_copies(students: list[Student], folder: Path) -> None:
    """Raise InputError if the folder's copy of a hand-in has changed or gone."""
    for file in (file for student in students for file in student.files):
        if file.path == folder / file.copy and _with_checksum(file).sha256 != file.sha256:
            raise InputError(
                f"{file.path} is no longer as it was handed in. Restore it from a backup, or "
                "delete it and grade a download that has it."
            )


def _add_details(student: Student, new: Student) -> None:
    student.late |= new.late
    if new.site and not student.site:
        student.site, student.id, student.folder = new.site, new.id, new.folder
    if new.uploads and _latest_upload_id(new) >= _latest_upload_id(student):
        student.uploads = new.uploads


def _latest_upload_id(student: Student) -> int:
    return max((file.upload_id for file in student.files), default=0)


def _add_files(student: Student, new: Student, read_before_upgrade: dict[Key, str]) -> None:
    """Keep the files that haven't been seen before, each with the number of its attempt."""
    kept = {file.identity: file for file in student.files}
    numbers = {file.identity: _attempt_number(file, student.files) for file in new.files}
    has_new_and_kept_files = kept and numbers.keys() - kept.keys()
    for homework in FILES:
        old_name = read_before_upgrade.pop((student.name, homework), None)
        attempts = attempts_at(new, homework) if has_new_and_kept_files else []
        if attempts and (seen := kept.get(attempts[0].identity)):
            # A new backup or draft, beside an attempt that we have seen, is no later attempt.
            numbers |= {file.identity: seen.attempt for file in attempts}
        elif attempts and attempts[0].download_name == old_name:
            # An earlier release marked this file, so it is older than any that we have kept.
            numbers |= {file.identity: 0 for file in attempts}
    for file in new.files:
        if not (seen := kept.get(file.identity)):
            copy = _copy_name(student, file)
            kept[file.identity] = replace(file, attempt=numbers[file.identity], copy=copy)
        elif seen.path and not seen.path.exists():
            kept[file.identity] = replace(seen, path=file.path)  # It will be copied again.
    student.files = list(kept.values())


def _make_latest(student: Student, files: list[SubmittedFile]) -> None:
    number, named = max(each.attempt for each in student.files) + 1, {f.identity for f in files}
    student.files = [
        replace(f, attempt=number) if f.identity in named else f for f in student.files
    ]


def _attempt_number(file: SubmittedFile, kept: list[SubmittedFile]) -> int:
    """A new file is the latest attempt, unless the course site says that we have a later one."""
    if later := [each.attempt for each in kept if file.is_before(each)]:
        return min(later) - 1
    return max((each.attempt for each in kept), default=0) + 1


def _copy_name(student: Student, file: SubmittedFile) -> str:
    if not file.path:
        return ""
    name = safe_name(f"{file.sha256[:12]}-{file.name.name}")
    return f"{HAND_INS}/{safe_name(student.name)}/{name}"


def _with_checksum(file: SubmittedFile) -> SubmittedFile:
    if not file.path:
        return file
    try:
        with file.path.open("rb") as opened:
            return replace(file, sha256=hashlib.file_digest(opened, "sha256").hexdigest())
    except OSError as error:
        return replace(file, path=None, sha256="", why_unopened=str(error.strerror).lower())
