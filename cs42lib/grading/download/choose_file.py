"""Choose which of a student's files is the homework, and which others it needs to run."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from cs42lib.common.errors import InputError, short_list
from cs42lib.course.catalog import COURSE_FILE
from cs42lib.grading.download import sources
from cs42lib.grading.download.filetree import KINDS
from cs42lib.grading.download.sites import Student, SubmittedFile
from cs42lib.problems import all_problems

PROBLEMS = {problem.homework: problem for problem in all_problems()}
FILES = list(PROBLEMS)
MAX_SUPPORTING = (20, 200)  # megabytes, and files

STEMS = "|".join(PurePosixPath(file).stem for file in FILES)
SPACED_STEMS = re.sub(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", "[-_ ]?", STEMS)  # as in "hw 7_pr 3"
HOMEWORK_NAME = re.compile(rf"(?<![a-z])({SPACED_STEMS})(?!\d)")
TEST = re.compile(r"^tests?[-_]|[-_]tests?\.")
# Browsers add (1) to a name that is taken. Canvas adds -1, and in the end a UUID.
ATTEMPT = re.compile(r"(?:-(\d{1,3})|-([\da-f]{8}-[-\da-f]{27})| ?\((\d{1,3})\))(?=[./(]|$| \()")
NEWER = re.compile(r"[-_ ]*(v\d+|final|fixed|new|latest|revised|updated|resubmit\w*)(?=[-_ .(])")
# These words, in the name of a file or folder, don't name a person.
STALE = r"old|backups?|bak|drafts?|starter|template|original|tests?"
VERSION = rf"{STALE}|new|final|fixed|latest|copy|of|untitled|v|version|attempt|try|src|code"
PART = r"hw|homework|assignment|ps|pr|problem|part"
NO_PERSON = re.compile(
    "|".join([STEMS, *(f"{p.lesson}|{p.name}" for p in PROBLEMS.values())])
    + rf"|(?<![a-z])({VERSION}|{PART})[-_ ]?\d*(?![a-z])"
)
COPIED_ONLY_IF_NAMED = re.compile(
    r"\.(ipynb|zip|pdf|docx?|html|png|jpe?g|gif|bmp|tiff?|heic|mp4|mov)$"
)


@dataclass(frozen=True)
class Homework:
    """What a student handed in for one of the assigned files."""

    student: Student
    file: str  # the name that the handout gives it
    chosen: SubmittedFile | None
    notes: list[str]
    maybe_elsewhere: bool = False  # Might the work be in a file that we can't read or recognise?


def homework_of(file: SubmittedFile) -> str | None:
    """Which homework this is, even if it was renamed. A notebook may be known by its functions."""
    name = file.name.name.lower()
    if not (file.path and file.kind) or TEST.search(name):
        return None
    if named_as := _homework_named(file):
        return named_as
    if file.kind != "notebook":
        return None
    letters = re.sub("[^a-z]", "", name)
    named = [p for p in PROBLEMS.values() if p.name in letters or p.lesson in name]
    problem = named[0] if len(named) == 1 else sources.problem_in(file.path)
    return problem.homework if problem else None


def person_in(name: str) -> str:
    """The part of a file's or folder's name that might name a person.

    >>> [person_in(n) for n in ("Ana_homework-2.py", "Copy of final v2 (1).zip", "student-2")]
    ['ana', '', 'student2']
    """
    name = re.sub(
        r"\(\d+\)|(-\d{1,2})?(\.py|\.txt|\.ipynb|\.json|\.bak)+$|\.zip$", "", name.lower()
    )
    left = re.sub(r"[\W_]", "", NO_PERSON.sub("", name))
    return "" if left != name and left.isdigit() and len(left) < 3 else left


def has_handed_in(student: Student, file: str) -> bool:
    """Did they hand this in? An empty file, or an untouched starter or lesson, doesn't count."""
    return any(_has_work(each, file) is not False for each in attempts_at(student, file))


def attempts_at(student: Student, file: str) -> list[SubmittedFile]:
    """The student's attempts at a homework file, with the one to mark first."""
    attempts = [each for each in student.files if homework_of(each) == file]
    if scripts := _other_scripts(student.files):
        if with_work := [each.attempt for each in attempts if _has_work(each, file)]:
            later = [each for each in scripts if each.attempt > max(with_work)]
            scripts = _not_imported(later, student.files)
        attempts += [each for each in scripts if _is_renamed(each, file)]
    if len(attempts) > 1:
        attempts.sort(key=lambda f: (bool(_has_work(f, file)), *_rank(f)), reverse=True)
    return attempts


def choose(student: Student, file: str) -> Homework:
    """The student's latest real attempt at a file, and what to tell them about the choice."""
    others = [each for each in student.files if not homework_of(each)]
    if not (attempts := attempts_at(student, file)):
        note = f"Missing. The hand-in has {short_list(others)}." if others else "Missing."
        return Homework(student, file, None, [note], _might_be_hidden(student.files))
    chosen, *passed_over = attempts
    if chosen.kind == "script":  # A lesson that holds no work isn't worth a mention.
        passed_over = [f for f in passed_over if f.kind == "script" or _has_work(f, file)]
    notes, doubt = notes_on_choice(file, chosen, passed_over), _doubt(student, file, attempts)
    if doubt:
        notes.append(doubt)
    elif unopened := [each for each in others if each.why_unopened]:
        notes.append(f"Not opened: {short_list(unopened)}.")
    return Homework(student, file, chosen, notes, maybe_elsewhere=bool(doubt))


def notes_on_choice(file: str, chosen: SubmittedFile, others: list[SubmittedFile]) -> list[str]:
    """Which file was read, unless it was the only one and has the handout's name."""
    names = list(dict.fromkeys(PurePosixPath(each.download_name) for each in [chosen, *others]))
    is_zipped = ".zip/" in chosen.download_name.lower()
    is_one_folder = not is_zipped and len({name.parent for name in names}) == 1
    shown = [name.name if is_one_folder else str(name) for name in names]
    return [] if shown == [file] else [f"Read from {', not '.join(shown[:4])}."]


def _doubt(student: Student, file: str, attempts: list[SubmittedFile]) -> str:
    """Why better work than the first attempt's may be in another file, if it may."""
    chosen, files = attempts[0], student.files
    scripts = _not_imported([f for f in _other_scripts(files) if f not in attempts], files)
    if scripts and not _has_work(chosen, file):
        others = short_list(scripts)
        return f"We found no work that we can mark in it. The hand-in also has {others}."
    for other in attempts:
        may_be_another_program = (other.kind, homework_of(other)) != (
            chosen.kind,
            homework_of(chosen),
        )
        if may_be_another_program and _own_code(other, file) - _own_code(chosen, file):
            return f"{other} has work that this file lacks, but only one file is marked."
        if other.attempt == chosen.attempt and other.is_unordered_with(chosen):
            return f"We can't tell from the dates whether {other} was handed in later."
    for other in (each for each in files if each.attempt > chosen.attempt):
        if other in attempts:
            might_be_it = _has_work(other, file) is None
        else:
            might_be_it = bool(other.why_unopened) or _homework_named(other) == file
        if might_be_it:
            return f"{other} was handed in later, but we couldn't mark it."
    return ""


def _might_be_hidden(files: list[SubmittedFile]) -> bool:
    """Could a missing homework be in one of these files, which we can't open or recognise?"""
    others = [each for each in files if not homework_of(each)]
    if others and len(others) == len(files):
        return True
    if any(each.why_unopened or _homework_named(each) for each in others):
        return True
    return bool(_not_imported(_other_scripts(files), files))


def supporting_files(homework: Homework, source: str) -> tuple[dict[str, str], list[str]]:
    """The paths of the student's data and modules, by name, and any names past the limit."""
    assert homework.chosen
    home, near = homework.chosen.name.parent, {}
    files = [f for f in homework.student.files if f.path and not f.why_unopened]
    files.remove(homework.chosen)
    for file in sorted(
        files, key=lambda f: (f.name.is_relative_to(home), f.attempt, f.date, *_upload_order(f))
    ):
        if file.name.is_relative_to(home):
            name = str(file.name.relative_to(home))
        elif home.is_relative_to(file.name.parent):
            name = file.name.name
        else:
            continue
        near[name] = file
        first = ATTEMPT.sub("", name)  # its name before it was uploaded again
        original = near.get(first, file)  # Data that came with it under that name is kept.
        if name.endswith(".py") or original.name.name != first or original.attempt < file.attempt:
            near[first] = file
    named = {name for name in near if name.rpartition("/")[2].removesuffix(".py") in source}
    megabytes, max_files = MAX_SUPPORTING
    paths: dict[str, str] = {}
    left_out, room = [], megabytes * 2**20
    for name in sorted(near, key=lambda name: (name not in named, name.count("/"))):
        path = str(near[name].path)
        if name in named or not (
            COPIED_ONLY_IF_NAMED.search(name.lower()) or homework_of(near[name])
        ):
            with suppress(OSError):
                if len(paths) < max_files and (size := os.path.getsize(path)) <= room:  # noqa: PTH202
                    paths[name], room = os.path.abspath(path), room - size  # noqa: PTH100
                elif name in named:
                    left_out.append(name)
    return paths, left_out


def _homework_named(file: SubmittedFile) -> str | None:
    """The homework file whose name is in this file's, whatever kind of file it is."""
    match = HOMEWORK_NAME.search(file.name.name.lower())
    return re.sub("[-_ ]", "", match[1]) + ".py" if match else None


def _other_scripts(files: list[SubmittedFile]) -> list[SubmittedFile]:
    scripts = [each for each in files if each.kind == "script" and each.name.name != COURSE_FILE]
    return [each for each in scripts if not homework_of(each)]


def _has_work(file: SubmittedFile, homework: str) -> bool | None:
    """Does the file hold code of the student's own? This is None if it can't be read."""
    assert file.path
    try:
        return any(sources.own_code(file.path, file.name.name, PROBLEMS[homework]))
    except InputError:
        return None


def _own_code(file: SubmittedFile, homework: str) -> set[str]:
    assert file.path
    try:
        return set(sources.own_code(file.path, file.name.name, PROBLEMS[homework]))
    except InputError:
        return set()


def _not_imported(scripts: list[SubmittedFile], files: list[SubmittedFile]) -> list[SubmittedFile]:
    """Those of the scripts that are not a helper module of any homework among the files."""
    imported = set()
    for file in files if scripts else []:
        if file.path and (homework := homework_of(file)):
            with suppress(InputError):
                source = sources.read_source(file.path, file.name.name, PROBLEMS[homework])
                imported.update(re.findall(r"\b(?:import|from) +(\w+)", source))
    return [f for f in scripts if ATTEMPT.sub("", f.name.name).removesuffix(".py") not in imported]


def _is_renamed(file: SubmittedFile, homework: str) -> bool:
    """Is this script named after the problem, or does it have the problem's functions?"""
    assert file.path
    problem, name = PROBLEMS[homework], file.name.name.lower()
    named = problem.name in re.sub("[^a-z]", "", name)
    return not TEST.search(name) and (named or sources.problem_in(file.path) is problem)


def _rank(file: SubmittedFile) -> tuple[object, ...]:
    """A sort key that is higher for the attempt that is more likely to be the final one."""
    name = str(file.name).lower()
    return (
        file.attempt,
        file.date,
        not re.search(rf"(?<![a-z])({STALE})(?![a-z])", name),
        file.name.suffix.lower() in KINDS,
        file.kind == "script",
        NEWER.sub("", ATTEMPT.sub("", file.name.name.lower())) in FILES,
        *_upload_order(file),
        bool(NEWER.search(file.name.name.lower())),
        -len(file.name.parts),
        file.name.name in FILES,
        re.sub(r"\d+", lambda number: number[0].zfill(9), name),
    )


def _upload_order(file: SubmittedFile) -> tuple[list[int], int]:
    """A sort key that is higher for a later upload. A UUID comes after any number."""
    numbers = ATTEMPT.findall(str(file.name))
    return [int(dash or brackets or 1000) for dash, _, brackets in numbers], file.upload_id
