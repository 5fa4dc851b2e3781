"""Mark homework. This runs the students' code with your rights, and is no sandbox."""

import argparse
import tempfile
import warnings
from contextlib import closing, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from tqdm import tqdm

from cs42lib.common.errors import InputError, counted
from cs42lib.common.paths import user_path, write_whole
from cs42lib.grading import output
from cs42lib.grading.download.choose_file import FILES, choose
from cs42lib.grading.download.sites import Student
from cs42lib.grading.download.students import NoHomework, find_homework
from cs42lib.grading.results import INDEX, GradedClass, ResultsFolder, check_writable
from cs42lib.grading.run.grades import Grade
from cs42lib.grading.run.pool import Supervisor, grade_all
from cs42lib.grading.tables import UNPRINTABLE

UNKNOWN = "unknown"  # in place of a file's checksum, which an earlier version didn't save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 grade`."""
    add = parser.add_argument
    add("path", metavar="PATH", help="a file, a student's folder, or a class's folder or download")
    add("--out", metavar="DIR", help="write a gradebook, feedback pages and index.html")
    add("--add", action="store_true", help="keep the students who are in DIR already")
    add("--csv", metavar="FILE", help="write a row for each student and file")
    add("--gradescope", metavar="FILE", help="take PATH as one student's, and write results.json")
    add(
        "--files",
        nargs="+",
        choices=FILES,
        metavar="NAME",
        help="the files that were set (default: each assignment that anyone handed in)",
    )


def run(arguments: argparse.Namespace) -> None:
    """Grade, write the files that were asked for, and print the report."""
    gradescope = _results_file(arguments.gradescope)
    with (
        closing(Supervisor()) as first,
        tempfile.TemporaryDirectory(prefix="cs42-", ignore_cleanup_errors=True) as unpacked,
        warnings.catch_warnings(action="ignore"),  # Students' encodings and syntax cause some.
    ):
        first.start()  # It loads the rubrics while we read the download.
        try:
            path = user_path(arguments.path)
            folder = ResultsFolder(user_path(arguments.out)) if arguments.out else None
            earlier = folder.saved.grades if folder else []
            allowed = _files_in(folder) if arguments.add else FILES
            files = arguments.files or (allowed if arguments.add else None)
            homework, unowned = find_homework(path, files, Path(unpacked), bool(gradescope))
            if any(each.file not in allowed for each in homework):
                raise InputError(f"--add can't add a file. The class has {', '.join(allowed)}.")
            strays, csv_file = list(map(str, unowned)), _results_file(arguments.csv)
            if folder:
                folder.prepare(path)
                _keep_earlier_names([each.student for each in homework], earlier, arguments.add)
            with closing(grade_all(homework, earlier, first)) as graded:
                grades = list(tqdm(graded, "Grading", len(homework), leave=False, unit="file"))
        except Exception as error:
            if gradescope:  # It needs a results file whatever happens.
                write_whole(gradescope, output.as_gradescope([], f"Nothing was marked. {error}"))
            if gradescope and isinstance(error, NoHomework):
                return print(error)
            raise
        said = []
        try:
            if gradescope:
                write_whole(gradescope, output.as_gradescope(grades))
            if csv_file:
                write_whole(csv_file, output.as_csv(grades))
            if folder:
                graded_class = GradedClass(path.resolve().name, grades, strays)
                if arguments.add:
                    graded_class.grades = _as_added(grades, earlier, path)
                    graded_class = _merged(folder.saved, graded_class)
                elif added := _still_added(earlier, grades):
                    graded_class = _merged(graded_class, GradedClass(grades=_regraded(added)))
                said = ["", *_save(folder, graded_class)]
        finally:
            print(output.report(grades, strays), *said, sep="\n")


def _files_in(folder: ResultsFolder | None) -> list[str]:
    """The files that the class in the folder was graded on."""
    if not folder:
        raise InputError("--add needs --out, to name the folder that has the class's results.")
    folder.final_marks()  # This raises InputError if the folder has no class.
    return list(dict.fromkeys(grade.file for grade in folder.saved.grades))


def _keep_earlier_names(students: list[Student], earlier: list[Grade], adding: bool) -> None:
    """Decisions are filed by name, so a name must mean the same student in every run."""
    by_name = {grade.student: grade.owner for grade in earlier}
    by_id = {(owner.site, owner.id): owner for owner in by_name.values() if owner.id}
    for student in students:
        namesake = by_name.get(student.name)
        if namesake and namesake.id == student.id:
            continue
        if known := by_id.get((student.site, student.id)):
            student.name = known.name
        elif namesake and namesake.id and student.id:
            student.name += f" ({student.id})"
        elif namesake and adding and not student.id:  # as for a file that came by email
            student.id, student.site, student.uploads = namesake.id, namesake.site, namesake.uploads


def _as_added(grades: list[Grade], earlier: list[Grade], path: Path) -> list[Grade]:
    """The grades, with a record of where they came from and which files they replace."""
    replaced = {g.key: g.replaced if g.added_from else g.checksum or UNKNOWN for g in earlier}
    added_from = str(path.resolve())
    return [replace(g, added_from=added_from, replaced=replaced.get(g.key, "")) for g in grades]


def _still_added(earlier: list[Grade], grades: list[Grade]) -> list[Grade]:
    """The grades that --add gave, except where the download now has a newer file."""
    in_download, kept = {grade.key: grade for grade in grades}, []
    for old in (grade for grade in earlier if grade.added_from):
        new = in_download.get(old.key)
        if new and old.replaced == UNKNOWN:
            old = replace(old, replaced=new.checksum)
        if not new or (old.read_from and (not new.read_from or new.checksum == old.replaced)):
            kept.append(old)
    return kept


def _regraded(added: list[Grade]) -> list[Grade]:
    """Grade added files again from where they were. One that has gone keeps its grade."""
    grades = {grade.key: grade for grade in added}
    for path in dict.fromkeys(grade.added_from for grade in added):
        keys = {grade.key for grade in added if grade.added_from == path}
        with tempfile.TemporaryDirectory(prefix="cs42-") as unpacked, suppress(InputError):
            found, _ = find_homework(Path(path), list({file for _, file in keys}), Path(unpacked))
            _keep_earlier_names([each.student for each in found], added, adding=True)
            found = [h for h in found if h.chosen and (h.student.name, h.file) in keys]
            for grade in _as_added(list(grade_all(found, added)), added, Path(path)):
                grades[grade.key] = grade
    return list(grades.values())


def _merged(old: GradedClass, new: GradedClass) -> GradedClass:
    """The old class with the new grades. A file that wasn't handed in again keeps its old grade."""
    grades = {grade.key: grade for grade in old.grades}
    for grade in new.grades:
        if grade.read_from or grade.undecided or grade.key not in grades:
            grades[grade.key] = grade
    owners = {grade.student: grade.owner for grade in old.grades + new.grades}
    keys = list(product(owners, dict.fromkeys(grade.file for grade in old.grades)))
    missing = [choose(owners[name], file) for name, file in keys if (name, file) not in grades]
    grades |= {grade.key: grade for grade in grade_all(missing)}
    merged = [replace(grades[name, file], owner=owners[name]) for name, file in keys]
    return GradedClass(old.title, merged, list(dict.fromkeys(old.strays + new.strays)))


def _save(folder: ResultsFolder, graded: GradedClass) -> list[str]:
    """Write the folder. Return what to tell the instructor."""
    gone = {grade.student for grade in folder.saved.grades} - {g.student for g in graded.grades}
    if not folder.saved.grades:
        folder.saved = graded
    said = folder.take_marks_from_gradebook()
    folder.final_marks()  # This records that the decisions so far were made on the earlier files.
    folder.saved = graded
    said += folder.write(final := folder.final_marks())
    if gone:
        said.append(f"No longer in the class: {', '.join(sorted(gone))}.")
    said += [*final.warnings(), f"Wrote {folder.path / INDEX}, the marks and feedback/."]
    if waiting := len(final.waiting()):
        said.append(f"For the {counted(waiting, 'part')} left to you, run: cs42 mark {folder.path}")
    return [UNPRINTABLE.sub("?", line) for line in said]


def _results_file(name: str | None) -> Path | None:
    if not name:
        return None
    if (path := user_path(name)).suffix.lower() in (".py", ".ipynb", ".zip"):
        raise InputError(f"{path} is a Python file or a hand-in. Name another for the results.")
    check_writable(path)
    return path
