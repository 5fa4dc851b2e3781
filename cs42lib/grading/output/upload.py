"""What goes back to a course site: only the marks that are final, and their feedback."""

import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from cs42lib.common.errors import InputError, counted, short_list
from cs42lib.grading.marks.folder import UPLOAD, safe_name
from cs42lib.grading.marks.tables import NUMBER, UNPRINTABLE, Row, read_number
from cs42lib.grading.marks.totals import FinalMarks, StudentMarks
from cs42lib.grading.output.pages import feedback_page, feedback_text
from cs42lib.grading.output.sheet_rows import rows_by_student
from cs42lib.grading.output.sheets import Sheet

FEEDBACK = "feedback.zip"
FEEDBACK_KINDS = [".zip", ".html", ".py", ".ipynb", ".txt", ""]  # The best come first.
NO_MARK = ("", "-", "needs grading", "in progress")  # what a site has in a cell without a mark
EXCUSED = ("ex", "excused", "exempt")
SITES_THAT_CAP = ("Moodle", "Brightspace")  # They skip or lower a mark over the maximum.


@dataclass
class UploadPlan:
    """A plan of what to send to the site."""

    final: FinalMarks
    sheet: Sheet
    marks: dict[Row, float] = field(default_factory=dict)
    owners: dict[Row, StudentMarks] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # the reason, by the student's name


def plan_upload(final: FinalMarks, sheet: Sheet, scale: bool, replace: bool) -> UploadPlan:
    """Decide which rows to fill. Raises InputError if the sheet isn't for these marks."""
    maximum, upload = _maximum(final, sheet, scale), UploadPlan(final, sheet)
    found = rows_by_student(sheet, final.graded.students)
    if all(isinstance(rows, str) for rows in found.values()):
        reasons = short_list(f"{student.name} ({reason})" for student, reason in found.items())
        raise InputError(f"{sheet.table.name} fits none of the students: {reasons}.")
    for student in final.students.values():
        rows = found[student.student]
        mark = (
            round(student.total * maximum / final.points_table.total, 2) if scale else student.total
        )
        if reason := _why_not_final(student):
            upload.left_out[student.name] = reason
        elif isinstance(rows, str):
            upload.left_out[student.name] = f"{rows}. Their mark is {mark:g}"
        else:
            for row in rows:
                if reason := _why_not_filled(sheet, row, mark, maximum, replace):
                    member = f"{student.name}, line {row.line}" if len(rows) > 1 else student.name
                    upload.left_out[member] = reason
                else:
                    upload.marks[row], upload.owners[row] = mark, student
    return upload


def files_of(upload: UploadPlan) -> dict[str, bytes]:
    """The files to upload, by name. There are none if no row is filled."""
    if not upload.marks:
        return {}
    files = {safe_name(upload.sheet.table.name): upload.sheet.with_only(upload.marks)}
    if names := _feedback_names(upload):
        pages = {name: _feedback(upload.final, each, name) for name, each in names.items()}
        files[FEEDBACK] = _zipped(pages)
    return files


def describe(upload: UploadPlan, folder: Path) -> list[str]:
    """What to upload and in which order, and who was left out."""
    sheet, with_feedback = upload.sheet, set(_feedback_names(upload).values())
    lines = [f"Filled {counted(len(upload.marks), 'row')} of {sheet.title!r}."]
    if sheet.maximum() is None:
        lines.append(
            f"The sheet gives no maximum. The marks are out of {upload.final.points_table.total:g}."
        )
    most = sheet.maximum() or upload.final.points_table.total
    if over := [
        f"{upload.owners[row].name} ({m:g})" for row, m in upload.marks.items() if m > most
    ]:
        lines.append(f"Over the maximum, by a bonus or a change to the total: {short_list(over)}.")
    if upload.marks:
        lines.append(f"First upload {folder / UPLOAD / safe_name(sheet.table.name)}.")
    if with_feedback:
        lines.append(f"Then upload {folder / UPLOAD / FEEDBACK}.")
    if others := [each.name for each in upload.owners.values() if each not in with_feedback]:
        whose = ", ".join(others) if with_feedback else "these students"
        lines.append(f"No feedback can be uploaded for {whose}. Send their pages, from feedback/.")
    if upload.left_out:
        lines.append("Left out:")
    return lines + [f"  {name}: {reason}." for name, reason in upload.left_out.items()]


def _maximum(final: FinalMarks, sheet: Sheet, scale: bool) -> float:
    """What the marks in the sheet are out of. Raises InputError if ours don't fit it."""
    ours, theirs = final.points_table.total, sheet.maximum()
    if scale and not (ours and theirs):
        raise InputError(f"--scale needs a maximum above 0, both for {sheet.title!r} and for us.")
    if not scale and theirs not in (None, ours):
        raise InputError(
            f"No sheet was written, as {sheet.title!r} is out of {theirs:g} and the marks are out "
            f"of {ours:g}. To scale them, give --scale. Or change the site, or points.csv."
        )
    return theirs or ours


def _why_not_final(student: StudentMarks) -> str:
    if student.open_points:
        return f"{student.open_points:g} points are still open"
    if changed := [title for title, mark in student.marks.items() if mark.look_again]:
        return f"look again at {short_list(changed)}"
    return ""


def _why_not_filled(sheet: Sheet, row: Row, mark: float, maximum: float, replace: bool) -> str:
    cell = row[sheet.column]
    is_the_same = NUMBER.fullmatch(cell) and read_number(cell) == mark
    if cell.casefold() in EXCUSED:
        return f"the sheet has {cell}, which always stays"
    if sheet.is_locked(row):
        return f"the site won't let their grade be changed. Their mark is {mark:g}"
    if mark > maximum and sheet.site in SITES_THAT_CAP:
        return f"the site takes no mark over {maximum:g}, and theirs is {mark:g}"
    if not (replace or is_the_same or cell.casefold() in NO_MARK):
        return f"the sheet has {cell}, and our mark is {mark:g}. To change it, give --replace"
    return ""


def _feedback_names(upload: UploadPlan) -> dict[str, StudentMarks]:
    """The name in the zip under which the site takes each student's feedback, if it has one."""
    names = {}
    for row, student in upload.owners.items():
        if upload.sheet.site == "Moodle":
            name = re.sub(r"[\W_]+", " ", student.name).strip()
            names[f"{name}_{upload.sheet.id_in(row)}_assignsubmission_file/feedback.html"] = student
        elif upload.sheet.site == "Canvas":
            uploads = {PurePosixPath(n).suffix.lower(): n for n in student.student.uploads}
            if usable := [uploads[kind] for kind in FEEDBACK_KINDS if kind in uploads]:
                names[usable[0]] = student
    return names


def _feedback(final: FinalMarks, student: StudentMarks, name: str) -> bytes:
    """Canvas shows feedback under the name of the student's upload, so it must be of that kind."""
    kind = PurePosixPath(name).suffix.lower()
    if kind == ".html":
        return feedback_page(final, student)
    if kind == ".zip":
        return _zipped({"feedback.html": feedback_page(final, student)})
    text = UNPRINTABLE.sub("?", feedback_text(final, student))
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
