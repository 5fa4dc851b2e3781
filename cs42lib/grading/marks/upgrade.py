"""Reading the marks folders of earlier releases. Neither of their formats kept the hand-ins.

Format 1 had only pages and a gradebook, into which people typed their marks.
Format 2 added decisions.csv, points.csv, and two hidden JSON files.
"""

import ast
import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from cs42lib.common.errors import InputError, counted
from cs42lib.common.paths import Content
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.choose_file import FILES, Homework, has_handed_in
from cs42lib.grading.download.filetree import Node
from cs42lib.grading.download.sites import Student, students_named_by_site
from cs42lib.grading.marks import schema
from cs42lib.grading.marks.decisions import DECISIONS, EMPTY_FILE, Decision, Decisions
from cs42lib.grading.marks.folder import FINAL, GRADEBOOK, MarksFolder
from cs42lib.grading.marks.points import POINTS, TOTAL, PointsTable
from cs42lib.grading.marks.schema import GradedClass
from cs42lib.grading.marks.tables import NUMBER, Row, Table, read_number, read_table_bytes
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.rubric.parts import Part

GRADES_2, FINGERPRINTS_2 = ".cs42-grades.json", ".cs42-decided.json"
UNKNOWN = "unknown"  # in the place of a checksum that format 1 didn't store
NO_SOURCE = "# An earlier version graded this file.\n# Grade it again to see its code here."


def is_needed(path: Path) -> bool:
    """Does the folder hold a class in an earlier format?"""
    if (path / schema.CLASS_FILE).exists():
        return False
    made = MarksFolder(path).checksums()
    return (path / GRADES_2).exists() or (GRADEBOOK in made and FINAL not in made)


def upgrade(folder: MarksFolder) -> list[str]:
    """Store the class in today's format, and keep the old files in earlier/. Return what to say."""
    path, old_format = folder.path, 2 if (folder.path / GRADES_2).exists() else 1
    graded = _read_format_2(path) if old_format == 2 else _read_format_1(folder)
    old_data = _bytes(path / DECISIONS) or EMPTY_FILE
    points = PointsTable(_bytes(path / POINTS), graded.default_points())
    decisions = Decisions(old_data, graded.students, [], points)
    fingerprints = _read_fingerprints_2(path, decisions)
    typed = _take_typed_marks(folder, graded, decisions)
    repeated = _keep_repeated_adjustments(graded, decisions)

    home = folder.earlier_path(f"format-{old_format}")
    old_names = [*folder.checksums(), GRADES_2, FINGERPRINTS_2, DECISIONS]
    files: dict[Path, Content] = {home / n: path / n for n in old_names if (path / n).is_file()}
    files[path / DECISIONS] = decisions.as_bytes() if typed or repeated else old_data
    files[path / schema.FINGERPRINTS_FILE] = fingerprints
    files[path / schema.CLASS_FILE] = schema.class_as_bytes(graded)
    folder.write(files.items())
    for name in [GRADES_2, FINGERPRINTS_2, *folder.edited([GRADEBOOK, FINAL])]:
        (path / name).unlink(missing_ok=True)
    said = [f"{path} was upgraded. Its files from the earlier version are kept in {home}."]
    if typed:
        said.append(f"We copied {counted(typed, 'mark')} from {GRADEBOOK} to {DECISIONS}.")
    return said + folder.remove_upload()


def still_holds(graded: GradedClass, homework: Homework, new: Grade) -> bool:
    """Should an old format's grade be kept? Yes, if we have neither its file nor a later one.

    That grade may be for a file that was given with --add, in the place of the download's. Then
    `graded.upgraded` has the checksum of the download's, which must not displace it. If we can
    only now work out that checksum, it is stored there.
    """
    old, chosen = graded.grades[new.key], homework.chosen
    if not chosen or (old.source and not has_handed_in(homework.student, homework.file)):
        return True
    # This is the checksum that format 2 gave a file with no others beside it.
    alone = hashlib.sha256(b"[]" + bytes.fromhex(chosen.sha256)).hexdigest()
    if new.checksum != old.checksum and graded.upgraded[new.key] in (alone, new.checksum, UNKNOWN):
        graded.upgraded[new.key] = alone
        return True
    named, _ = students_named_by_site([Node(old.read_from.split("/")[0], why_unopened="gone")])
    return any(chosen.is_before(file) for student in named for file in student.files)


def is_same_file_as_in_format_1(old: Grade, new: Grade) -> bool:
    """Format 1 has no checksums, so its file is known only by its name and its points."""
    return not old.checksum and (old.read_from, old.points) == (new.read_from, new.points)


def _graded_class(title: str, grades: list[Grade]) -> GradedClass:
    return GradedClass(
        title=title,
        files=list(dict.fromkeys(grade.file for grade in grades)),
        students=list(dict.fromkeys(grade.owner for grade in grades)),
        grades={grade.key: grade for grade in grades},
        upgraded={grade.key: "" for grade in grades if grade.read_from or grade.undecided},
        read_before_upgrade={grade.key: grade.read_from for grade in grades if grade.read_from},
    )


def _read_format_2(path: Path) -> GradedClass:
    try:
        stored = json.loads((path / GRADES_2).read_bytes())
        students, grades = dict[str, Student](), []
        for each in stored["grades"]:
            owner = schema.read_student(each["owner"], path)
            for mark in each["marks"]:
                mark.update(crash="", by_a_person=mark["note"] == "Left to a person.")
            grades.append(schema.read_grade(each, students.setdefault(owner.name, owner)))
        graded = _graded_class(stored["title"], grades)
        graded.strays = stored["strays"]
        for grade, each in zip(grades, stored["grades"], strict=True):
            if grade.key in graded.upgraded:
                graded.upgraded[grade.key] = each["replaced"]
    except schema.DAMAGE:
        raise InputError(f"{path / GRADES_2} is damaged. Restore it from a backup.") from None
    return graded


def _read_fingerprints_2(path: Path, decisions: Decisions) -> bytes:
    """Format 2 filed each under text such as "Decision(student='ann', part=...)"."""
    exact, without_comment = {}, {}
    try:
        for text, fingerprint in json.loads(_bytes(path / FINGERPRINTS_2) or "{}").items():
            call = ast.parse(text, mode="eval").body
            values = [ast.literal_eval(keyword.value) for keyword in vars(call)["keywords"]]
            exact[Decision(*values)] = without_comment[tuple(values[:3])] = fingerprint
    except (*schema.DAMAGE, SyntaxError):
        raise InputError(f"{path / FINGERPRINTS_2} is damaged. Restore it from a backup.") from None
    for each in decisions.all():  # Format 2 misread some comments.
        if fingerprint := without_comment.get((each.student, each.part, each.points)):
            exact.setdefault(each, fingerprint)
    return b"".join(schema.fingerprint_line(*item) for item in exact.items())


def _keep_repeated_adjustments(graded: GradedClass, decisions: Decisions) -> bool:
    """Format 2 added up identical changes to a total. Number them, so that each still counts."""
    has_changed = False
    for student in graded.students:
        seen: list[Decision] = []
        for row, decision in decisions.rows_of(student.name, TOTAL).items():
            if decision and decision.points and decision in seen:
                comment = f"{decision.comment} (change {len(seen) + 1})"
                decisions.rewrite(row, replace(decision, comment=comment))
                has_changed = True
            seen += [decision] if decision else []
    return has_changed


def _take_typed_marks(folder: MarksFolder, graded: GradedClass, decisions: Decisions) -> int:
    """Copy the marks that people typed into the gradebook to the decisions. Return how many."""
    if not folder.edited([GRADEBOOK]):
        return 0
    table, taken = _gradebook(folder.path), 0
    for row in table.rows:
        for name in decisions.students.candidates(row[table.column("student")])[:1]:
            for grade in (graded.grades[name, file] for file in graded.files):
                for mark in grade.marks:
                    title = grade.title_of(mark)
                    text = row[table.column(title)]
                    if _is_typed(text, grade, mark) and not decisions.of(name, title):
                        decisions.add_as_typed(name, title, text)
                        taken += 1
    return taken


def _is_typed(text: str, grade: Grade, mark: Mark) -> bool:
    """Format 2 took marks from the blank columns only. In format 1, any cell could be changed."""
    if not text or mark.by_a_person:
        return bool(text)
    is_unchanged = NUMBER.fullmatch(text) and read_number(text) == round(mark.points, 2)
    return not grade.checksum and not is_unchanged


def _read_format_1(folder: MarksFolder) -> GradedClass:
    """Only the students' pages say which parts were undecided. The gradebook has their ids."""
    table, grades = _gradebook(folder.path), []
    rows = {row[table.column("student")]: row for row in table.rows}
    for path in (folder.path / name for name in folder.checksums() if name.startswith("feedback/")):
        if not path.is_file():
            raise InputError(f"{path} is missing. Restore it, or name a new folder for --out.")
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        row = rows.get(name := _text(page, "h1"), Row([], ""))
        owner = Student(name, row[table.column("id")], bool(row[table.column("late")]))
        sections = [(_text(each, "h2").partition(" ")[0], each) for each in page.select("section")]
        grades += [_grade_in(section, owner, file) for file, section in sections if file in FILES]
    return _graded_class(folder.path.resolve().name, grades)


def _grade_in(section: Tag, owner: Student, file: str) -> Grade:
    rows = {_text(row, ".part"): row for row in section.select("tr")}
    marks = [_mark_in(rows.get(part.name), part) for part in parts_of(file)]
    notes = [note.text for note in section.select(".callout")]
    read_from = _text(section, "p.soft").removeprefix("The file marked was ")[:-1]
    return Grade(owner, file, marks, notes, NO_SOURCE if rows else "", read_from)


def _mark_in(row: Tag | None, part: Part) -> Mark:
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


def _gradebook(path: Path) -> Table:
    return Table(GRADEBOOK, read_table_bytes(path / GRADEBOOK), ["student"])


def _bytes(path: Path) -> bytes:
    return read_table_bytes(path) if path.exists() else b""
