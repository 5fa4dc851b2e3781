"""Bring the final marks and the pages up to date, and fill in a course site's sheet."""

import argparse

from cs42lib.common.errors import InputError
from cs42lib.common.paths import user_path
from cs42lib.grading.marks.records import Records, open_records
from cs42lib.grading.output.messages import show, state_of_marking
from cs42lib.grading.output.pages import all_pages
from cs42lib.grading.output.sheets import Sheet
from cs42lib.grading.output.upload import describe, files_of, plan_upload


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 export`."""
    add = parser.add_argument
    add("folder", metavar="DIR", help="the folder that cs42 grade --out wrote")
    add("sheet", metavar="SHEET", nargs="?", help="the sheet of marks that the course site gave")
    add("--column", metavar="NAME", help="the title of the column to fill, or words of it")
    add("--scale", action="store_true", help="scale the marks to the column's maximum")
    add("--replace", action="store_true", help="replace other marks that the sheet already has")


def run(arguments: argparse.Namespace) -> int:
    """Update the folder, and write the upload. The status is 1 if a student was left out of it."""
    if not arguments.sheet and (arguments.column or arguments.scale or arguments.replace):
        raise InputError("--column, --scale and --replace need a SHEET to fill in.")
    with open_records(user_path(arguments.folder)) as records:
        _update_folder(records, will_upload=bool(arguments.sheet))
        if not arguments.sheet:
            return 0
        sheet = Sheet(user_path(arguments.sheet), arguments.column)
        upload = plan_upload(records.final, sheet, arguments.scale, arguments.replace)
        show(records.folder.write_upload(files_of(upload)) + describe(upload, records.path))
        return 1 if upload.left_out else 0


def _update_folder(records: Records, will_upload: bool) -> None:
    """Write the pages and the final marks. Raises InputError if a file of decisions has a fault."""
    show(records.take_notices())
    records.save(all_pages(records.final))
    unmerged = records.unmerged_copies()
    has_faults = records.final.problems or unmerged
    if has_faults or will_upload:
        records.notices += records.folder.remove_upload()
    show(records.take_notices() + state_of_marking(records.final, records.path) + unmerged)
    if has_faults:
        raise InputError("The marks are not final until you mend what is named above.")
