"""The instructor's two files: points.csv and decisions.csv.

A row that can't be used stays in its file, and is reported with its line.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cs42lib.common.errors import InputError, quoted
from cs42lib.common.paths import write_whole
from cs42lib.grading.download.choose_file import FILES
from cs42lib.grading.download.sites import Student
from cs42lib.grading.tables import BOM, Row, Table, cell_text

DECISIONS, POINTS = "decisions.csv", "points.csv"
COLUMNS = ["student", "part", "points", "comment"]
HEADER = ",".join(COLUMNS) + "\r\n"
TOTAL = ""  # the part of a decision whose points are added to the total
NUMBER = re.compile(r"[-+]?(\d{1,4}(\.\d*|,\d\d?)?|\.\d+)([eE][-+]?0?[0-3])?")


@dataclass(frozen=True)
class Decision:
    """A person's points, or comment, or both, for one part of one student's work."""

    student: str
    part: str
    points: float | None
    comment: str


class InstructorFiles:
    """What the two files say. `defaults` has the usual points of each part, by its title."""

    def __init__(self, folder: Path, students: list[Student], defaults: dict[str, int]) -> None:
        self.folder, self.defaults = folder, defaults
        self.problems: list[str] = []
        self.worth: dict[str, float] = dict(defaults)
        self.decisions: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        self._rows: dict[tuple[str, str], Row] = {}  # the last for each student and part
        self.students = Names("student", [(s.name, s.id) for s in students])
        self._parts = Names("part", [(title, title.partition(": ")[2]) for title in defaults])
        self._read_points(Table(folder / POINTS, ["part", "points"], "part,points"))
        self._table = Table(folder / DECISIONS, COLUMNS[:3], HEADER)
        self.notes = []  # Unlike a problem, a note doesn't stop an export.
        if not self._table.encoding.startswith(("ascii", "utf")):
            guess = f"{DECISIONS} was read as {self._table.encoding}."
            self.notes.append(f"{guess} If its accents look wrong, save it as CSV UTF-8.")
        for row in self._table.rows:
            with self._reporting(self._table, row):
                self._read_decision(row)

    def last_decision(self, student: str, part: str) -> Decision | None:
        return next(reversed(self.decisions[student, part]), None)

    def checked_points(self, part: str, text: str) -> float | None:
        """The points that were typed for a part. Raises InputError if it can't have them."""
        if not text.strip():
            return None
        points, total = read_number(text), sum(self.worth.values())
        most = self.worth.get(part) or total
        least = -total if part == TOTAL else 0
        if not least <= points <= most:
            problem = "too many" if points > most else "too few"
            name = part or "A change to the total"
            raise InputError(
                f"{points:g} points are {problem}. {name} takes {least:g} to {most:g}."
            )
        return points

    def save(self, *decisions: Decision) -> None:
        """Write to decisions.csv. Each takes the place of any earlier row for the same part."""
        table = self._table
        decimal_mark = "," if table.separator == ";" else "."  # There, Excel takes 1.5 for a date.
        if table.column("comment") == len(table.titles):
            table.header[len(table.titles)] = "comment"
        for decision in decisions:
            row = self._rows.get((decision.student, decision.part)) or table.add_row()
            for title in COLUMNS:
                value = getattr(decision, title)
                row[table.column(title)] = "" if value is None else cell_text(value, decimal_mark)
        write_whole(self.folder / DECISIONS, BOM + table.text())

    def _read_points(self, table: Table) -> None:
        files, seen = {title.partition(":")[0] for title in self.defaults}, set()
        for row in table.rows:
            title, text = row[table.column("part")], row[table.column("points")]
            if (file := title.partition(":")[0]) in FILES and file not in files:
                continue  # This file was set when points.csv was written, and no longer is.
            with self._reporting(table, row):
                _check_width(table, row)
                part, points = self._parts.find(title), read_number(text)
                if points < 0:
                    raise InputError("A part can't be worth less than 0.")
                if part in seen:
                    raise InputError(f"{part} is on an earlier line too.")
                self.worth[part] = points
                seen.add(part)

    def _read_decision(self, row: Row) -> None:
        name, title, points, comment = (row[self._table.column(column)] for column in COLUMNS)
        key = student, part = self.students.find(name), self._parts.find(title) if title else TOTAL
        earlier, self._rows[key] = self._rows.get(key), row
        _check_width(self._table, row)
        decision = Decision(student, part, self.checked_points(part, points), comment)
        if decision.points is None and not comment:
            return
        self.decisions[key].append(decision)
        if earlier and part != TOTAL and len(self.decisions[key]) > 1:
            raise InputError(f"Line {earlier.line} also decides {part} for {student}. Keep one.")

    @contextmanager
    def _reporting(self, table: Table, row: Row) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.append(f"{table.name}, line {row.line}: {error}")


class Names:
    """Finds a name from what was typed: the name itself or its alias, in any case and spacing."""

    def __init__(self, kind: str, names_and_aliases: Iterable[tuple[str, str]]) -> None:
        self.kind = kind
        self.names: dict[str, list[str]] = defaultdict(list)
        self.aliases: dict[str, list[str]] = defaultdict(list)
        for name, alias in names_and_aliases:
            self.names[_simplified(name)].append(name)
            self.aliases[_simplified(alias)].append(name)

    def find(self, typed: str) -> str:
        if not typed:
            raise InputError(f"It names no {self.kind}.")
        found = self.names.get(_simplified(typed)) or self.aliases.get(_simplified(typed), [])
        if typed in found:
            return typed
        if not found:
            raise InputError(f"gradebook.csv has no {self.kind} named {typed[:100]!r}.")
        if len(found) > 1:
            raise InputError(f"{quoted(typed)} could be {' or '.join(found)}.")
        return found[0]


def _check_width(table: Table, row: Row) -> None:
    if any(row.texts()[len(table.titles) :]):
        advice = f"Put quotes around a cell that holds {table.separator!r}."
        raise InputError(f"It has more cells than there are titles. {advice}")


def _simplified(name: str) -> str:
    """A spreadsheet turns 0071 into 71, so zeros at the start are ignored too."""
    name = unicodedata.normalize("NFKC", cell_text(name)).casefold().replace("’", "'")
    return re.sub(r"^0+(?=\d)", "", " ".join(name.split()))


def read_number(text: str) -> float:
    """A number as people type it.

    >>> read_number("7,5"), read_number("−2"), read_number("1.55E+01")
    (7.5, -2.0, 15.5)
    """
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text).strip())
    if not NUMBER.fullmatch(plain):
        raise InputError(f"{quoted(text)} is not a number of points, such as 7 or 7.5.")
    return round(float(plain.replace(",", ".")), 2)
