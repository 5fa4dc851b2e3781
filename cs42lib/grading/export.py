"""Bring the final marks and the pages up to date, and fill in a course site's sheet."""

import argparse
import io
import json
import re
import zipfile
from pathlib import Path, PurePosixPath

from cs42lib.common.errors import InputError, counted
from cs42lib.common.paths import user_path
from cs42lib.grading.final import FinalMarks, FinalStudent
from cs42lib.grading.pages import render
from cs42lib.grading.results import FINAL, INDEX, ResultsFolder
from cs42lib.grading.sheets import Sheet
from cs42lib.grading.tables import UNPRINTABLE

FEEDBACK = "feedback.zip"
FEEDBACK_KINDS = [".zip", ".html", ".py", ".ipynb", ".txt", ""]  # The best come first.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 export`."""
    add = parser.add_argument
    add("folder", metavar="DIR", help="the folder that cs42 grade --out wrote")
    add("sheet", metavar="SHEET", nargs="?", help="the sheet of marks that the course site gave")
    add("--column", metavar="NAME", help="the start of the title of the column to fill")


def run(arguments: argparse.Namespace) -> None:
    """Update the folder. Nothing is written for upload while a row of decisions can't be used."""
    if arguments.column and not arguments.sheet:
        raise InputError("--column needs a SHEET, which has that column.")
    update(user_path(arguments.folder), arguments.sheet, arguments.column)


def update(path: Path, sheet_name: str | None = None, column: str | None = None) -> None:
    """Write the folder's files again, and print what the instructor should know."""
    folder = ResultsFolder(path)
    sheet = Sheet(user_path(sheet_name), column) if sheet_name else None
    said = folder.take_marks_from_gradebook()
    final, uploads = folder.final_marks(), dict[str, bytes]()
    said.append(f"Updated {path / FINAL}, {INDEX} and feedback/.")
    if sheet and not final.files.problems:
        uploads, about = _uploads(final, sheet)
        said += [f"Wrote {path / 'upload' / name}." for name in uploads] + about
    said += folder.write(final, uploads) + final.warnings()
    if still_open := [f"{s.name} ({s.open:g})" for s in final.students.values() if s.open]:
        said.append(f"Points are still open, and not in the total, for {', '.join(still_open)}.")
    print(UNPRINTABLE.sub("?", "\n".join(said)))
    if final.files.problems:
        advice = "Mend or delete each line above" + (", to fill in the sheet." if sheet else ".")
        raise InputError(f"{counted(len(final.files.problems), 'row')} can't be used. {advice}")


def _uploads(final: FinalMarks, sheet: Sheet) -> tuple[dict[str, bytes], list[str]]:
    """The files to upload, by name, and what to tell the instructor about them."""
    students = final.students
    rows = sheet.rows_by_student([student.record.student for student in students.values()])
    owners = {row: students[name] for name in rows for row in rows[name]}
    unmatched = ", ".join(f"{name} ({students[name].total:g})" for name in rows if not rows[name])
    if not owners:
        raise InputError(f"{sheet.table.name} has no row for any of the students: {unmatched}.")
    # A total of 0 with open points is no mark yet, as for a hand-in that couldn't be read.
    points = {row: each.total for row, each in owners.items() if each.total or not each.open}
    uploads = {sheet.table.name: sheet.filled(points)}
    said = [f"Filled {counted(len(points), 'row')} of {sheet.table.titles[sheet.column]!r}."]
    if unmatched:
        said.append(f"Not matched to one row, so enter these marks yourself: {unmatched}.")
    if others := [f"{row[0]} {row[1]}" for row in sheet.rows if row not in points]:
        said.append(f"Rows with no hand-in or no mark yet, left as they were: {'; '.join(others)}.")
    if (most := sheet.max_points()) not in (None, final.max_points):
        said.append(
            f"The column is out of {most:g}, but the marks are out of {final.max_points:g}."
        )

    feedback: dict[str, bytes] = {}
    left_out = []
    if sheet.site == "Moodle":
        for row, student in owners.items():
            name = re.sub(r"[\W_]+", " ", student.name).strip()
            folder = f"{name}_{sheet.id_in(row)}_assignsubmission_file"
            feedback[f"{folder}/feedback.html"] = _feedback(final, student, ".html")
    elif sheet.site == "Canvas":
        for student in students.values():
            kinds = {PurePosixPath(n).suffix.lower(): n for n in student.record.student.uploads}
            if (kind := next((k for k in FEEDBACK_KINDS if k in kinds), None)) is not None:
                feedback[kinds[kind]] = _feedback(final, student, kind)
            else:
                left_out.append(student.name)
    if feedback and left_out:
        said.append(f"Canvas can't take feedback for {', '.join(left_out)}. Send their pages.")
    if feedback:
        uploads[FEEDBACK] = _zipped(feedback)
    else:
        said.append(f"There is no {FEEDBACK} for this sheet. The pages are in feedback/.")
    return uploads, said


def _feedback(final: FinalMarks, student: FinalStudent, kind: str) -> bytes:
    """Canvas shows feedback under the name of the student's upload, so it must be of that kind."""
    if kind in (".html", ".zip"):
        page = render("feedback.html", student=student, final=final).encode(errors="replace")
        return _zipped({"feedback.html": page}) if kind == ".zip" else page
    text = UNPRINTABLE.sub("?", render("feedback.txt", student=student, final=final))
    if kind == ".ipynb":
        cells = [{"cell_type": "raw", "metadata": {}, "source": text}]
        text = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    elif kind == ".py":
        text = "".join(f"# {line}\n" for line in text.splitlines())
    return text.encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
