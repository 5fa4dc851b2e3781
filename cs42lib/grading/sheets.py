"""A course site's sheet of marks: which column is ours, and which rows are each student's."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.grading.download.sites import Student
from cs42lib.grading.tables import Row, Table, cell_text

MARK_TITLES = {
    "Canvas": re.compile(r"\(\d+\)$"),
    "Blackboard": re.compile(r"\|\d+$"),
    "Brightspace": re.compile(r" Points Grade\b"),
}
SITES_WITH_IDS = ("Canvas", "Moodle", "Blackboard")  # in both the download and the sheet
PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's first cell, in any language
NUMBER = r"\d+(?:[.,]\d+)?"


class Sheet:
    """The sheet at a path, with the column whose title starts with `title`, or the only choice."""

    def __init__(self, path: Path, title: str | None) -> None:
        self.table = table = Table(path)
        self.site, self.mark_columns = "", []
        for site, pattern in MARK_TITLES.items():
            if columns := [n for n, each in enumerate(table.titles) if pattern.search(each)]:
                self.site, self.mark_columns = site, columns
        if not self.site and (columns := self._moodle_column()):
            self.site, self.mark_columns = "Moodle", columns
        self.column = self._choose_column(title)
        self.rows = table.rows  # those of students
        if self.site == "Canvas":
            self.rows = [row for row in table.rows if row[table.column("ID")]] or table.rows
        elif self.site == "Moodle":
            self.rows = [row for row in table.rows if PARTICIPANT.fullmatch(row[0])]

    def max_points(self) -> float | None:
        """What the site has the assignment out of, if the sheet says."""
        texts = re.findall(rf"(?:Pts: |MaxPoints:)({NUMBER})", self.table.titles[self.column])
        if self.site == "Canvas":
            texts = [row[self.column] for row in self.table.rows[:3] if row not in self.rows]
        elif self.site == "Moodle":
            texts = [self.rows[0][self.column + 1]]
        return next((float(t.replace(",", ".")) for t in texts if re.fullmatch(NUMBER, t)), None)

    def rows_by_student(self, students: list[Student]) -> dict[str, list[Row]]:
        """Each student's row, or a team's rows. A student whose row is in doubt gets none."""
        by_id, by_name, by_team = (defaultdict[str, list[Row]](list) for _ in range(3))
        columns = [n for n in range(len(self.table.titles)) if n not in self.mark_columns]
        for row in self.rows:
            by_id[self.id_in(row)].append(row)
            cells = [row[n] for n in columns]
            names = [*cells, *map(" ".join, pairwise(cells)), *(c.split("@")[0] for c in cells)]
            for name in set(map(_name_key, names)) - {""}:
                by_name[name].append(row)
            for team in set(map(_name_key, cells[2:])) if self.site == "Moodle" else ():
                by_team[team].append(row)
        found = {}
        for student in students:
            name = _name_key(student.name)
            # A student from an earlier version's folder has an id, but no site.
            if student.id and self.site in SITES_WITH_IDS and student.site in (self.site, ""):
                rows = by_id[student.id.casefold()]
            else:
                rows = by_name[name]
                if not (rows or (student.site and self.site)):
                    rows = by_name[_name_key(student.id)]
            is_team = name and by_team[name] and all(_name_key(r[1]) != name for r in by_name[name])
            found[student.name] = by_team[name] if is_team else rows if len(rows) == 1 else []
        claims = Counter(row for rows in found.values() for row in rows)
        return {name: [row for row in rows if claims[row] == 1] for name, rows in found.items()}

    def id_in(self, row: Row) -> str:
        """The row's id, as it is in the names of the site's download."""
        if self.site == "Moodle":
            return PARTICIPANT.sub(r"\1", row[0])
        if self.site == "Canvas":
            return re.sub(r"[.,]0+$", "", row[self.table.column("ID")])  # Some tools write 101.0.
        return (row[self.table.column("Username")] or row[2]).casefold()

    def filled(self, points: dict[Row, float]) -> bytes:
        """The sheet's bytes, with these points in our column, and with its own decimal mark."""
        cells = (cell for row in self.table.rows for cell in row.texts())
        decimal_mark = "," if any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells) else "."
        for row, number in points.items():
            row[self.column] = cell_text(number, decimal_mark)
        return self.table.bom + self.table.text().encode(self.table.encoding, "replace")

    def _moodle_column(self) -> list[int]:
        """In any language, the grade comes just before the maximum, the same number in each row."""
        rows = [row for row in self.table.rows if PARTICIPANT.fullmatch(row[0])]
        columns = [{row[n] for row in rows} for n in range(len(self.table.titles))]
        maximums = [n for n, cells in enumerate(columns) if re.fullmatch(NUMBER, "|".join(cells))]
        return [n - 1 for n in maximums[-1:] if n > 2]

    def _choose_column(self, start: str | None) -> int:
        titles, choices = self.table.titles, self.mark_columns
        problem = f"It isn't clear which column of {self.table.name} to fill."
        if start:
            wanted = start.strip().casefold()
            choices = [n for n, title in enumerate(titles) if title.casefold().startswith(wanted)]
            choices = [n for n in choices if titles[n].casefold() == wanted] or choices
            many = "More than one column" if choices else "No column"
            problem = f"{many} of {self.table.name} starts with {start!r}."
        if len(choices) != 1:
            listed = "".join(f"\n  {titles[n]}" for n in choices or range(len(titles)))
            raise InputError(f"{problem} Give --column the start of one of these titles:{listed}")
        return choices[0]


def _name_key(name: str) -> str:
    """A name's words, without their order, capitals, accents or punctuation.

    >>> _name_key("O'Brien, Zoë") == _name_key("zoe_obrien")
    True
    """
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(sorted(re.findall(r"[^\W_]+", plain)))
