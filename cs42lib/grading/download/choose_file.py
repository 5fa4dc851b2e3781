"""Choose which of a student's files is the homework, and which others it needs to run."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from cs42lib.common.errors import InputError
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
    if match := HOMEWORK_NAME.search(name):
        return re.sub("[-_ ]", "", match[1]) + ".py"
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


def assigned_files(students: list[Student]) -> list[str]:
    """The files of each assignment that anyone handed in. An untouched lesson doesn't count."""
    files = [(f, file) for student in students for f in student.files if (file := homework_of(f))]
    found: set[str] = set()
    for f, file in sorted(files, key=lambda pair: pair[0].kind == "notebook"):
        assignment = PROBLEMS[file].assignment
        if assignment not in found and (f.kind == "script" or _is_work(f, file)):
            found.add(assignment)
    found = found or {PROBLEMS[file].assignment for _, file in files}
    return [file for file in FILES if PROBLEMS[file].assignment in found]


def choose(student: Student, file: str, chosen: SubmittedFile | None = None) -> Homework:
    """The student's latest real attempt at a file, unless one is `chosen` already."""
    files = student.files
    if chosen:  # Then only the scripts in its own folder are mentioned as other attempts.
        files = [f for f in files if f.name.parent == chosen.name.parent and f is not chosen]
        files = [f for f in files if f.path and f.kind != "notebook"]
    attempts = [f for f in files if homework_of(f) == file]
    others = [f for f in files if not homework_of(f)]
    scripts = [f for f in others if f.kind == "script"]
    is_work = cache(lambda attempt: _is_work(attempt, file))  # This parses the file.
    if chosen:
        attempts.insert(0, chosen)
    elif scripts and not any(map(is_work, attempts)):
        attempts += [f for f in scripts if _is_renamed(f, file)]
    if len(attempts) > 1 and not chosen:
        attempts.sort(key=lambda f: (is_work(f), *_rank(f)), reverse=True)
    if not attempts:
        note = f"Missing. The hand-in has {short_list(others)}." if others else "Missing."
        suspects = [
            f for f in others if f.why_unopened or HOMEWORK_NAME.search(f.name.name.lower())
        ]
        suspects += _not_imported(scripts, files)
        nothing_known = bool(others) and len(others) == len(files)
        return Homework(student, file, None, [note], bool(suspects or nothing_known))
    if attempts[0].kind == "script":  # Don't mention the lesson that a script came from.
        attempts = [f for f in attempts if f.kind == "script"]
    names = [PurePosixPath(f.download_name) for f in attempts]
    zipped = ".zip/" in attempts[0].download_name.lower()
    bare = not zipped and len({name.parent for name in names}) == 1
    shown = [name.name if bare else str(name) for name in names]
    notes = []
    if shown != [file]:
        notes.append(f"Read from {', not '.join(shown[:4])}.")
    if scripts and not (chosen or is_work(attempts[0])) and _not_imported(scripts, files):
        notes.append(
            f"We found no work that we can mark in it. The hand-in also has {short_list(scripts)}."
        )
        return Homework(student, file, attempts[0], notes, maybe_elsewhere=True)
    if unopened := [f for f in others if f.why_unopened]:
        notes.append(f"Not opened: {short_list(unopened)}.")
    return Homework(student, file, attempts[0], notes)


def supporting_files(homework: Homework, source: str) -> tuple[dict[str, str], list[str]]:
    """The paths of the student's data and modules, by name, and any names past the limit."""
    assert homework.chosen
    home, near = homework.chosen.name.parent, {}
    files = [f for f in homework.student.files if f.path and f is not homework.chosen]
    for file in sorted(
        files, key=lambda f: (f.name.is_relative_to(home), f.date, *_upload_order(f))
    ):
        if file.name.is_relative_to(home):
            name = str(file.name.relative_to(home))
        elif home.is_relative_to(file.name.parent):
            name = file.name.name
        else:
            continue
        near[name] = file
        first = ATTEMPT.sub("", name)  # its name before it was uploaded again
        if name.endswith(".py") or first not in near or near[first].name.name != first:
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


def short_list(things: Iterable[object]) -> str:
    """A list for a message, cut short if it is long."""
    names = list(map(str, things))
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")


def _is_work(file: SubmittedFile, homework: str) -> bool:
    assert file.path
    return sources.is_work(file.path, file.name.name, PROBLEMS[homework])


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
