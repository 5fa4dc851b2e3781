"""Mark homework. This runs the students' code with your rights, and is no sandbox."""

import argparse
import tempfile
import warnings
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from cs42lib.common.errors import InputError, listed
from cs42lib.common.paths import check_writable, user_path, write_whole
from cs42lib.course.catalog import course_source
from cs42lib.course.loading import load_course, load_course_in
from cs42lib.course.starters import grading_command
from cs42lib.grading.download import students
from cs42lib.grading.download.choose_file import FILES, PROBLEMS, Homework, choose, homework_of
from cs42lib.grading.download.filetree import MANIFEST
from cs42lib.grading.download.sites import SubmittedFile
from cs42lib.grading.marks.folder import FINAL, GRADEBOOK, INDEX, UNPACKED, MarksFolder
from cs42lib.grading.marks.intake import Intake, check_copies, take_in
from cs42lib.grading.marks.matching import student_named
from cs42lib.grading.marks.records import Records, has_class, open_records
from cs42lib.grading.marks.schema import GradedClass
from cs42lib.grading.output import reports
from cs42lib.grading.output.messages import describe_changes, show
from cs42lib.grading.output.pages import all_pages, feedback_page
from cs42lib.grading.run.grades import Grade
from cs42lib.grading.run.pool import SupervisorProcess, grade_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 grade`."""
    add = parser.add_argument
    what = "a file, a student's folder, or a class's folder or download"
    add("path", metavar="PATH", nargs="?", help=what)
    add("--out", metavar="DIR", help="add PATH to the marks folder DIR, or start that folder")
    add("--add", action="store_true", help="let in students who aren't from the class's download")
    add("--remove", metavar="NAME", help="take a student out of DIR, with no PATH")
    add("--course", metavar="DIR", help="mark the exercises of the course.py in this folder")
    add("--csv", metavar="FILE", help="write a row for each student and file")
    add("--gradescope", metavar="FILE", help="take PATH as one student's, and write results.json")
    files = "the files that were set (default: those of DIR, or those that were handed in)"
    add("--files", nargs="+", choices=FILES, metavar="NAME", help=files)


def run(arguments: argparse.Namespace) -> None:
    """Grade, write the files that were asked for, and say what was found."""
    _check_options(arguments)
    if arguments.remove is not None:
        return _remove(user_path(arguments.out), arguments.remove)
    gradescope = _results_file(arguments.gradescope)
    with (
        closing(SupervisorProcess()) as supervisor,
        warnings.catch_warnings(action="ignore"),  # Students' encodings and syntax cause some.
    ):
        supervisor.start()  # It loads the rubrics while we read the download.
        try:
            csv_file = _results_file(arguments.csv)
            grade = _grade_into_folder if arguments.out else _grade_and_report
            grades = grade(arguments, supervisor)
        except Exception as error:
            if gradescope:  # It needs a results file whatever happens.
                write_whole(gradescope, reports.as_gradescope([], f"Nothing was marked. {error}"))
            if gradescope and isinstance(error, students.NoHomework):
                return print(error)
            raise
    if gradescope:
        write_whole(gradescope, reports.as_gradescope(grades))
    if csv_file:
        write_whole(csv_file, reports.as_csv(grades))


def _check_options(arguments: argparse.Namespace) -> None:
    is_removing = arguments.remove is not None
    if not arguments.out and (arguments.add or is_removing):
        option = "--add" if arguments.add else "--remove"
        raise InputError(f"{option} needs --out, to name the folder that has the class's marks.")
    others = ["path", "files", "add", "course", "csv", "gradescope"]
    if is_removing and any(getattr(arguments, option) for option in others):
        raise InputError("Give --remove with --out alone, and grade in another command.")
    if not arguments.path and (arguments.add or arguments.gradescope or not arguments.out):
        raise InputError("Name a PATH to grade: a file, a student's folder, or a class's download.")


def _results_file(name: str | None) -> Path | None:
    if not name:
        return None
    if (path := user_path(name)).suffix.lower() in (".py", ".ipynb", ".zip"):
        raise InputError(f"{path} is a Python file or a hand-in. Name another for the results.")
    is_reserved = path.name.lower() in (FINAL, GRADEBOOK, "decisions.csv", "points.csv")
    if is_reserved and (path.parent / MANIFEST).exists():
        raise InputError(f"{path} belongs to a marks folder. Name another file for the results.")
    check_writable(path)
    return path


def _load_course(arguments: argparse.Namespace, remembered: str) -> None:
    if arguments.course:
        load_course_in(user_path(arguments.course))
    else:
        load_course(remembered)


def _check_course(grades: list[Grade], arguments: argparse.Namespace) -> None:
    """Raise InputError if most of the files say that they are a course's, and we have none."""
    says = [grading_command(PROBLEMS[each.file]) in each.source for each in grades if each.source]
    if 2 * sum(says) > len(says) and not (arguments.course or course_source()):
        raise InputError("These files were written for a course. Name its folder with --course.")


def _grade_and_report(arguments: argparse.Namespace, supervisor: SupervisorProcess) -> list[Grade]:
    """Grade PATH alone, and print all that was found."""
    _load_course(arguments, "")
    with tempfile.TemporaryDirectory(prefix="cs42-", ignore_cleanup_errors=True) as unpacked:
        homework, strays = students.find_homework(
            user_path(arguments.path), arguments.files, Path(unpacked), bool(arguments.gradescope)
        )
        grades = _grade_with_progress_bar(homework, [], supervisor)
    _check_course(grades, arguments)
    show([reports.report(grades, list(map(str, strays)))])
    return grades


def _grade_into_folder(arguments: argparse.Namespace, supervisor: SupervisorProcess) -> list[Grade]:
    """Add PATH to a marks folder, and say what changed. Return the grades of PATH's students."""
    folder = MarksFolder(user_path(arguments.out))
    path = user_path(arguments.path) if arguments.path else None
    if path and path.resolve() == folder.path.resolve():
        raise InputError(f"{path} is what is graded. Name a new folder for --out.")
    if not path or arguments.add or has_class(folder.path):
        with open_records(folder.path) as records:
            return _update(records, path, arguments, supervisor)
    with folder.made_for(path), folder.locked():
        if has_class(folder.path):  # Another command has just started it.
            return _update(Records.read(folder), path, arguments, supervisor)
        for name in (GRADEBOOK, FINAL, INDEX):
            if (folder.path / name).exists():
                raise InputError(
                    f"{folder.path / name} is not from cs42 grade, or the folder has lost its "
                    "hidden files. Name another folder."
                )
        records = Records(folder, GradedClass(path.resolve().name))
        return _update(records, path, arguments, supervisor)


def _update(
    records: Records,
    path: Path | None,
    arguments: argparse.Namespace,
    supervisor: SupervisorProcess,
) -> list[Grade]:
    graded, before = records.graded, records.final
    show(records.take_notices())
    _load_course(arguments, graded.course)
    for name in (GRADEBOOK, FINAL, INDEX):
        check_writable(records.path / name)
    if path:
        intake = _take_in_path(records, path, arguments)
    else:
        graded.files, intake = _in_order(arguments.files or graded.files), None
    check_copies(graded.students, records.path)
    homework = [choose(student, file) for student in graded.students for file in graded.files]
    grades = _grade_with_progress_bar(homework, graded.grades.values(), supervisor)
    _check_course(grades, arguments)
    records.put_grades(homework, grades, course_source())
    records.save(all_pages(records.final))
    show(records.take_notices() + describe_changes(before, records.final, intake, records.path))
    return [each for each in graded.current_grades() if not intake or each.owner in intake.present]


def _take_in_path(records: Records, path: Path, arguments: argparse.Namespace) -> Intake:
    """Add the students in the path, and their files, to the class."""
    graded, given = records.graded, arguments.files or []
    if is_one_file := students.is_one_file(path):
        owner, homework_name = students.owner_of_one_file(path, given, graded.files)
        found, strays = [owner], list[SubmittedFile]()
        if not (given or graded.files):
            given = [homework_name]
    else:
        (unpacked := records.path / UNPACKED).mkdir()
        names = [student.bare_name for student in graded.students]
        found, strays = students.find_students(path, unpacked, bool(arguments.gradescope), names)
    files = _files_to_mark(records, given, arguments.add)
    graded.files = files or students.assigned_files(path, found, strays)
    in_path = {homework_of(file) for student in found for file in student.files} - {None}
    if graded.students and in_path and in_path.isdisjoint(graded.files) and not arguments.add:
        raise InputError(
            f"{path} has no {' or '.join(graded.files)}, which the class in {records.path} is "
            "marked on. For another assignment, name another folder for --out."
        )
    graded.strays = list(dict.fromkeys([*graded.strays, *map(str, strays)]))
    return take_in(graded, found, arguments.add, as_latest=arguments.add and is_one_file)


def _files_to_mark(records: Records, given: list[str], add: bool) -> list[str]:
    """The class's files, with any more that were given. Raises InputError if those disagree."""
    files = records.graded.files
    if not given or (add and set(given) <= set(files)):
        return files
    if not add and set(given) >= set(files):
        return _in_order(given)
    raise InputError(
        f"The class in {records.path} is marked on {listed(files)}, so leave out --files. "
        f"To change its files, run: cs42 grade --out {records.path} --files {' '.join(given)}"
    )


def _in_order(files: list[str]) -> list[str]:
    return [file for file in FILES if file in files]


def _grade_with_progress_bar(
    homework: list[Homework], earlier: Iterable[Grade], started: SupervisorProcess
) -> list[Grade]:
    with closing(grade_all(homework, earlier, started)) as grades:
        return list(tqdm(grades, "Grading", len(homework), leave=False, unit="file", disable=None))


def _remove(path: Path, name: str) -> None:
    with open_records(path) as records:
        show(records.take_notices())
        final = records.final
        student = final.students[student_named(name, records.graded.students).name]
        if len(final.students) == 1:
            raise InputError(f"{student.name} is the class's only student, so can't be removed.")
        home = records.remove(student.student, feedback_page(final, student))
        records.save(all_pages(records.final))
        show([*records.take_notices(), f"Took {student.name} out. Their records are in {home}."])
