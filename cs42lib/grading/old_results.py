"""Read the grades back from a folder that was written before we saved them as JSON."""

import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from cs42lib.common.errors import InputError
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.choose_file import FILES
from cs42lib.grading.download.sites import Student
from cs42lib.grading.pages import page_names
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.grading.tables import Table
from cs42lib.rubric.parts import Part

NO_SOURCE = "# An earlier version graded this file.\n# Grade it again to see its code here."


def read_grades(gradebook: Path) -> list[Grade]:
    """The gradebook lists the students. Only their pages say which parts were undecided."""
    table, grades = Table(gradebook, ["student"]), []
    name, number, late = map(table.column, ("student", "id", "late"))
    students = [Student(row[name], row[number], bool(row[late])) for row in table.rows if row[name]]
    links = page_names([student.name for student in students])
    for owner in students:
        if not (path := gradebook.parent / links[owner.name]).is_file():
            raise InputError(f"{gradebook.name} lists {owner.name}, but {path} is missing")
        for section in BeautifulSoup(path.read_bytes(), "html.parser").select("section"):
            if (file := _text(section, "h2").partition(" ")[0]) in FILES:
                rows = {_text(row, ".part"): row for row in section.select("tr")}
                marks = [_mark(part, rows.get(part.name)) for part in parts_of(file)]
                notes = [note.text for note in section.select(".callout")]
                read_from = _text(section, "p.soft").removeprefix("The file marked was ")[:-1]
                source = NO_SOURCE if rows else ""
                grades.append(Grade(owner, file, marks, notes, source, read_from))
    return grades


def _mark(part: Part, row: Tag | None) -> Mark:
    if row is None:
        return Mark(part.name, 0, part.points, "")
    if not part.check:
        return Mark(part.name, 0, part.points, LEFT_TO_A_PERSON, by_a_person=True)
    shown, image = _text(row, ".number"), row.select_one("img")
    points = float(earned[1]) if (earned := re.match(r"\s*([\d.]+) of", shown)) else 0
    undecided = part.points - points if "undecided" in shown else 0
    picture = str(image["src"]).partition(",")[2] if image else ""
    transcript = _text(row, ".transcript").strip("\n")
    return Mark(part.name, points, part.points, _text(row, ".note"), undecided, transcript, picture)


def _text(tag: Tag, selector: str) -> str:
    found = tag.select_one(selector)
    return found.text if found else ""
