"""Choose which of a student's files is the homework."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePosixPath

from cs42lib.common.errors import InputError, short_list
from cs42lib.course.catalog import COURSE_FILE
from cs42lib.grading.download import sources
from cs42lib.grading.download.filetree import KINDS
from cs42lib.grading.download.sites import Student, SubmittedFile
from cs42lib.problems import all_problems

PROBLEMS = {problem.homework: problem for problem in all_problems()}
FILES = list(PROBLEMS)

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


class Work(Enum):
    """How much code of the student's own a file holds."""

    SOME = auto()
    NONE = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Homework:
    """What a student handed in for one of the assigned files."""

    student: Student
    file: str  # the name that the handout gives it
    chosen: SubmittedFile | None
    notes: list[str]
    maybe_elsewhere: bool = False  # Might the work be in a file that we can't read or recognise?


def homework_of(file: SubmittedFile) -> str | None:
    """The handout's name for this file, which is one of FILES, or None if it is no homework."""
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


def has_handed_in(student: Student, homework_name: str) -> bool:
    """Did they hand this in? An empty file, or an untouched starter or lesson, doesn't count."""
    attempts = attempts_at(student, homework_name)
    return any(_work_in(each, homework_name) is not Work.NONE for each in attempts)


def attempts_at(student: Student, homework_name: str) -> list[SubmittedFile]:
    """The student's attempts at a homework, with the one to mark first."""

    def has_work(file: SubmittedFile) -> bool:
        return _work_in(file, homework_name) is Work.SOME

    attempts = [each for each in student.files if homework_of(each) == homework_name]
    if scripts := _other_scripts(student.files):
        if with_work := [each.attempt for each in attempts if has_work(each)]:
            later = [each for each in scripts if each.attempt > max(with_work)]
            scripts = _not_imported(later, student.files)
        attempts += [each for each in scripts if _is_renamed(each, homework_name)]
    if len(attempts) > 1:
        attempts.sort(key=lambda each: (has_work(each), *_rank(each)), reverse=True)
    return attempts


def choose(student: Student, homework_name: str) -> Homework:
    """The student's latest real attempt at a homework, and what to tell them about the choice."""
    others = [each for each in student.files if not homework_of(each)]
    if not (attempts := attempts_at(student, homework_name)):
        note = f"Missing. The hand-in has {short_list(others)}." if others else "Missing."
        return Homework(student, homework_name, None, [note], _might_be_hidden(student.files))
    chosen, *passed_over = attempts
    if chosen.kind == "script":  # A lesson that holds no work isn't worth a mention.
        passed_over = [
            f for f in passed_over if f.kind == "script" or _work_in(f, homework_name) is Work.SOME
        ]
    notes = notes_on_choice(homework_name, chosen, passed_over)
    if doubt := _doubt(student.files, homework_name, attempts):
        notes.append(doubt)
    elif unopened := [each for each in others if each.why_unopened]:
        notes.append(f"Not opened: {short_list(unopened)}.")
    return Homework(student, homework_name, chosen, notes, maybe_elsewhere=bool(doubt))


def notes_on_choice(usual: str, chosen: SubmittedFile, others: list[SubmittedFile]) -> list[str]:
    """Which file was read, unless it was the only one and has the `usual` name."""
    names = list(dict.fromkeys(PurePosixPath(each.download_name) for each in [chosen, *others]))
    is_zipped = ".zip/" in chosen.download_name.lower()
    is_one_folder = not is_zipped and len({name.parent for name in names}) == 1
    shown = [name.name if is_one_folder else str(name) for name in names]
    return [] if shown == [usual] else [f"Read from {', not '.join(shown[:4])}."]


def _doubt(files: list[SubmittedFile], homework_name: str, attempts: list[SubmittedFile]) -> str:
    """Why another of the files may have better work than `attempts[0]`, if one may."""
    chosen = attempts[0]
    scripts = _not_imported([f for f in _other_scripts(files) if f not in attempts], files)
    if scripts and _work_in(chosen, homework_name) is not Work.SOME:
        others = short_list(scripts)
        return f"We found no work that we can mark in it. The hand-in also has {others}."
    for other in attempts:
        is_alike = other.kind == chosen.kind and homework_of(other) == homework_of(chosen)
        if not is_alike and _own_code(other, homework_name) - _own_code(chosen, homework_name):
            return f"{other} has work that this file lacks, but only one file is marked."
        if other.attempt == chosen.attempt and other.is_unordered_with(chosen):
            return f"We can't tell from the dates whether {other} was handed in later."
    for other in (each for each in files if each.attempt > chosen.attempt):
        if other in attempts:
            might_be_it = _work_in(other, homework_name) is Work.UNREADABLE
        else:
            might_be_it = bool(other.why_unopened) or _homework_named(other) == homework_name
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


def _homework_named(file: SubmittedFile) -> str | None:
    """The homework file whose name is in this file's, whatever kind of file it is."""
    match = HOMEWORK_NAME.search(file.name.name.lower())
    return re.sub("[-_ ]", "", match[1]) + ".py" if match else None


def _other_scripts(files: list[SubmittedFile]) -> list[SubmittedFile]:
    scripts = [each for each in files if each.kind == "script" and each.name.name != COURSE_FILE]
    return [each for each in scripts if not homework_of(each)]


def _work_in(file: SubmittedFile, homework_name: str) -> Work:
    assert file.path
    try:
        pieces = sources.own_code(file.path, file.name.name, PROBLEMS[homework_name])
    except InputError:
        return Work.UNREADABLE
    return Work.SOME if any(pieces) else Work.NONE


def _own_code(file: SubmittedFile, homework_name: str) -> set[str]:
    assert file.path
    try:
        return set(sources.own_code(file.path, file.name.name, PROBLEMS[homework_name]))
    except InputError:
        return set()


def _not_imported(scripts: list[SubmittedFile], files: list[SubmittedFile]) -> list[SubmittedFile]:
    """Those of the scripts that are not a helper module of any homework among the files."""
    imported = set()
    for file in files if scripts else []:
        if file.path and (homework_name := homework_of(file)):
            with suppress(InputError):
                source = sources.read_source(file.path, file.name.name, PROBLEMS[homework_name])
                imported.update(re.findall(r"\b(?:import|from) +(\w+)", source))
    return [f for f in scripts if ATTEMPT.sub("", f.name.name).removesuffix(".py") not in imported]


def _is_renamed(file: SubmittedFile, homework_name: str) -> bool:
    """Is this script named after the problem, or does it have the problem's functions?"""
    assert file.path
    problem, name = PROBLEMS[homework_name], file.name.name.lower()
    named = problem.name in re.sub("[^a-z]", "", name)
    return not TEST.search(name) and (named or sources.problem_in(file.path) is problem)


def _rank(file: SubmittedFile) -> tuple[object, ...]:
    """A sort key that is higher for the attempt that is more likely to be the final one."""
    path, name = str(file.name).lower(), file.name.name.lower()
    return (
        file.attempt,
        file.date,
        not re.search(rf"(?<![a-z])({STALE})(?![a-z])", path),  # It isn't called a backup.
        file.name.suffix.lower() in KINDS,  # It isn't a .txt or the like.
        file.kind == "script",
        NEWER.sub("", ATTEMPT.sub("", name)) in FILES,  # It has the handout's name, or nearly.
        *upload_order(file),
        bool(NEWER.search(name)),
        -len(file.name.parts),  # It is in fewer folders.
        file.name.name in FILES,
        re.sub(r"\d+", lambda number: number[0].zfill(9), path),  # So v10 comes after v9.
    )


def upload_order(file: SubmittedFile) -> tuple[list[int], int]:
    """A sort key that is higher for a later upload. A UUID comes after any number."""
    numbers = ATTEMPT.findall(str(file.name))
    return [int(dash or brackets or 1000) for dash, _, brackets in numbers], file.upload_id
