"""Find the students in the path that an instructor names, and the files that are nobody's."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cs42lib.common.errors import InputError, listed, short_list
from cs42lib.grading.download import filetree
from cs42lib.grading.download.choose_file import (
    FILES,
    PROBLEMS,
    Homework,
    choose,
    has_handed_in,
    homework_of,
    notes_on_choice,
    person_in,
)
from cs42lib.grading.download.filetree import Node
from cs42lib.grading.download.names import spellings
from cs42lib.grading.download.sites import Student, SubmittedFile, files_in, students_named_by_site
from cs42lib.grading.download.sources import read_source

Found = tuple[list[Student], list[SubmittedFile]]  # the students, and the files that are nobody's


class NoHomework(InputError):
    """The path is there, but holds nothing to grade."""


def find_students(
    path: Path, unpack_to: Path, one_student: bool = False, known: Iterable[str] = ()
) -> Found:
    """The students in a folder or an archive, and the files that are nobody's.

    `known` has the names of the class's students, whose folders we know even with no homework.
    """
    root = filetree.read_tree(path, unpack_to)
    names = {each for name in known for each in spellings(name)}
    folders = [node for node in root.children.values() if _is_folder(node)]
    has_their_folders = any(spellings(folder.name) & names for folder in folders)
    if one_student:
        students, strays = [_student(root)], list[SubmittedFile]()
    elif has_their_folders and not _has_homework(files_in([root])):
        students, strays = _one_student_per_folder(root)
    else:
        students, strays = _students_in(root)
    _make_names_unique(students)
    return students, strays


def is_one_file(path: Path) -> bool:
    """Is the path a file to mark, and not a folder or an archive? Raises InputError if missing."""
    if not path.exists():
        raise InputError(f"There is no file or folder named {path}.")
    return not (path.is_dir() or path.name.lower().endswith((".zip", *filetree.OTHER_ARCHIVES)))


def find_homework(
    path: Path, files: list[str] | None, unpack_to: Path, one_student: bool = False
) -> tuple[list[Homework], list[SubmittedFile]]:
    """Each student's work for each file that was set, and the files that are nobody's."""
    if is_one_file(path):
        return [one_file(path, files[0] if files and len(files) == 1 else None)], []
    students, strays = find_students(path, unpack_to, one_student)
    files = files or assigned_files(path, students, strays)
    return [choose(student, file) for student in students for file in files], strays


def assigned_files(path: Path, students: list[Student], strays: list[SubmittedFile]) -> list[str]:
    """The homework files that the class handed in. Raises InputError if that is in doubt."""
    half, counts = math.ceil(len(students) / 2), {}
    for file in FILES:  # Counting stops at half, as it reads each file.
        counts[file] = len(list(islice((s for s in students if has_handed_in(s, file)), half)))
    if rare := [file for file in FILES if 0 < counts[file] < half]:
        usual = [file for file in FILES if counts[file] and file not in rare]
        figures = listed(f"{counts[file]} handed in {file}" for file in rare)
        raise InputError(
            f"Of {len(students)} students, only {figures}. Say which files were set, "
            f"as in: --files {' '.join(usual or rare)}"
        )
    everything = [*(file for student in students for file in student.files), *strays]
    present = {homework_of(file) for student in students for file in student.files}
    files = [file for file in FILES if counts[file]] or [f for f in FILES if f in present]
    if not files:
        there = short_list(everything) or "nothing"
        raise NoHomework(f"{path} holds none of {', '.join(FILES)}. It has {there}.")
    return files


def one_file(path: Path, file: str | None) -> Homework:
    """The homework in the file at this path. Its owner's other files are looked for near it."""
    folder = filetree.read_neighbours(path)
    owners, _ = _site_download(folder) or students_named_by_site([folder])
    student, chosen = next(
        (s, f) for s in [*owners, _student(folder)] for f in s.files if f.path == path
    )
    if not (file := file or homework_of(chosen)):
        raise InputError(f"{path.name} is none of {', '.join(FILES)}. Say which with --files.")
    beside = [f for f in student.files if f.name.parent == chosen.name.parent and f is not chosen]
    attempts = [f for f in beside if f.kind == "script" and homework_of(f) == file]
    return Homework(student, file, chosen, notes_on_choice(file, chosen, attempts))


def owner_of_one_file(path: Path, given: list[str], files: list[str]) -> tuple[Student, str]:
    """The owner of a file that is to be kept, and which homework it is.

    Its folder may hold other people's files, so a file near it is kept only if its source names it.
    """
    homework = one_file(path, given[0] if len(given) == 1 else None)
    student, chosen = homework.student, homework.chosen
    assert chosen
    if files and homework.file not in files + given:
        raise InputError(f"{path.name} is none of the class's files, which are {listed(files)}.")
    source = ""
    with suppress(InputError):  # The grader will say why it can't be read.
        source = read_source(path, path.name, PROBLEMS[homework.file])
    others = [f for f in student.files if f is not chosen and not homework_of(f)]
    student.files = [f for f in others if re.search(rf"\b{re.escape(_as_used(f))}\b", source)]
    if homework_of(chosen) != homework.file:
        chosen = replace(chosen, name=chosen.name.with_name(homework.file), kind="script")
    student.files.append(chosen)
    return student, homework.file


def _as_used(file: SubmittedFile) -> str:
    """The name by which a program would open or import the file."""
    return file.name.name.removesuffix(".py")


def _students_in(folder: Node) -> Found:
    """The folder is a site's download, a folder around a class, a class, or one student's."""
    if download := _site_download(folder):
        return download
    if inner := _class_inside(folder):
        students, strays = _students_in(inner)
        others = [node for node in folder.children.values() if node is not inner]
        return students, [*files_in(others), *strays]
    _refuse_several_classes(folder)
    if _has_student_folders(folder):
        return _one_student_per_folder(folder)
    if mixed := _files_named_for_many_people(folder):
        raise InputError(
            f"{folder.name} seems to have many students' files, named as no course site names "
            f"them: {short_list(mixed)}. Put each student's in a folder, or name one file."
        )
    return [_student(folder)], []


def _class_inside(folder: Node) -> Node | None:
    """The folder's only subfolder with homework, if that holds the whole class."""
    own_files, folders = _homework_files(folder), _homework_folders(folder)
    if len(folders) != 1:
        return None
    [inner] = folders
    is_alone = not own_files and list(filter(_is_folder, folder.children.values())) == [inner]
    is_download = _site_download(inner, at_least=2 if own_files else 1)
    return inner if is_download or (is_alone and _is_class(inner)) else None


def _has_student_folders(folder: Node) -> bool:
    folders = _homework_folders(folder)
    named_for_people = [child for child in folders if person_in(child.name)]
    if _homework_files(folder):
        return len(named_for_people) > 1  # One folder beside a student's own files is a backup.
    return bool(named_for_people) or (len(folders) > 2 and _share_a_homework(folders))


def _one_student_per_folder(folder: Node) -> Found:
    """Take each folder or zip in this folder as a student."""
    students: dict[str, Student] = {}
    for student in map(_student, filter(_is_folder, folder.children.values())):
        if (first := students.setdefault(student.name, student)) is not student:
            first.files += student.files  # a zip, beside the folder that it was unpacked to
    strays = files_in(node for node in folder.children.values() if not _is_folder(node))
    return list(students.values()), list(strays)


def _site_download(folder: Node, at_least: int = 1) -> Found | None:
    """The students, if a course site named most of what is in the folder."""
    students, rest = students_named_by_site(folder.children.values())
    others = len(set(rest).intersection(_homework_folders(folder)))
    if len(students) < max(at_least, others):
        return None
    they_have_homework = any(_has_homework(student.files) for student in students)
    if they_have_homework or not _has_homework(files_in([folder])):
        return students, list(files_in(rest))
    return None


def _is_class(folder: Node, loosely: bool = True) -> bool:
    """Is the same homework there under different people's names, at any depth?

    Those are the names of folders, in a folder with no homework of its own. `loosely` also counts
    the names of files, and of folders that lie beside some homework.
    """
    folders = _homework_folders(folder)
    if _site_download(folder, 2) or (loosely and _files_named_for_many_people(folder)):
        return True
    if len(folders) == 1 and not _homework_files(folder):
        return _is_class(folders[0], loosely)
    people = {person_in(child.name): child for child in folders if person_in(child.name)}
    return (loosely or not _homework_files(folder)) and _share_a_homework(people.values())


def _share_a_homework(folders: Iterable[Node]) -> bool:
    """Is any homework file in more than one of these folders?"""
    each = [{homework_of(file) for file in files_in([child])} - {None} for child in folders]
    return sum(map(len, each)) > len(set().union(*each))


def _refuse_several_classes(folder: Node) -> None:
    """Refuse a folder of sections or of downloads, as each would be taken for one student."""
    folders = _homework_folders(folder)
    classes = [child for child in folders if _is_class(child, loosely=False)]
    suspects = [child for child in folders if _is_class(child)]
    if not classes and 2 * len(suspects) >= len(folders):  # If only a few are, they are students.
        classes = suspects
    if classes:
        inside = [node.name for node in _homework_folders(classes[0]) + _homework_files(classes[0])]
        raise InputError(
            f"It isn't clear who the students are in {folder.name}, as {classes[0].name} has "
            f"homework in {short_list(inside)}. Name one class's folder or download, or one "
            "student's."
        )


def _files_named_for_many_people(folder: Node) -> list[str]:
    """Files such as ann_homework.py and bo_homework.py, which are not one student's attempts."""
    own_files = list(files_in(_homework_files(folder)))
    for file in FILES:
        names = [f.download_name for f in own_files if homework_of(f) == file]
        people = set(map(person_in, names))
        if len(people - {""}) > (2 if "" in people else 1):
            return names
    return []


def _make_names_unique(students: list[Student]) -> None:
    """Add an id or a number to each name that two students share."""
    times, taken = Counter(student.name for student in students), {""}
    for number, student in enumerate(students, 1):
        if times[student.name] > 1:
            student.name += f" ({number if student.id in taken else student.id})"
            taken.add(student.id)


def _student(folder: Node) -> Student:
    name = re.sub(r"(?i)\.zip$", "", folder.name)
    if folder.why_unopened:
        return Student(name, files=list(files_in([folder])))
    zip_prefix = "" if name == folder.name else f"{folder.name}/"
    return Student(name, files=list(files_in(folder.children.values(), "", zip_prefix)))


def _is_folder(node: Node) -> bool:
    return not node.path and "/" not in node.name


def _has_homework(files: Iterable[SubmittedFile]) -> bool:
    return any(map(homework_of, files))


def _homework_folders(folder: Node) -> list[Node]:
    """The folders and zips directly in this folder that have homework in them."""
    return [n for n in folder.children.values() if _has_homework(files_in(n.children.values()))]


def _homework_files(folder: Node) -> list[Node]:
    """The homework files directly in this folder."""
    return [n for n in folder.children.values() if n.path and _has_homework(files_in([n]))]
