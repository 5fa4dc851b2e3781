"""decisions.csv, which holds the points and comments that people have given.

A row that can't be used stays in the file, and is reported with its line.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cs42lib.common.errors import InputError, quoted
from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks.lookup import Lookup
from cs42lib.grading.marks.points import TOTAL, PointsTable, check_width
from cs42lib.grading.marks.tables import BOM, Row, Table, cell_text

DECISIONS = "decisions.csv"
COLUMNS = ["student", "part", "points", "comment"]
EMPTY_FILE = (BOM + ",".join(COLUMNS) + "\r\n").encode()


@dataclass(frozen=True)
class Decision:
    """A person's points, or comment, or both, for one part of one student's work."""

    student: str
    part: str
    points: float | None
    comment: str

    @property
    def is_blank(self) -> bool:
        return self.points is None and not self.comment

    def __str__(self) -> str:
        points = "no points" if self.points is None else f"{self.points:g}"
        comment = f", with the comment {self.comment!r}" if self.comment else ""
        return f"{points} for {self.student}, on {self.part or 'the total'}{comment}"


class Decisions:
    """What one version of the file says. Rows about `removed` students are passed over."""

    def __init__(
        self,
        data: bytes,
        students: list[Student],
        removed: list[Student],
        points: PointsTable,
    ) -> None:
        self.data, self.points = data, points
        self.table = Table(DECISIONS, data if data.strip() else EMPTY_FILE, COLUMNS[:3])
        self.students = Lookup("student", [(s.name, s.id) for s in students])
        self._everyone = Lookup("student", [(s.name, s.id) for s in [*students, *removed]])
        self._removed = {student.name for student in removed}
        self._columns = [self.table.column(title) for title in COLUMNS]
        self.problems = self._problems_with_titles()
        # By part and then student: each row, with its decision if it can be used.
        self._rows: dict[str, dict[str, dict[Row, Decision | None]]] = defaultdict(dict)
        for row in self.table.rows:
            try:
                self._read(row)
            except InputError as error:
                self.problems.append(f"{DECISIONS}, line {row.line}: {error}")

    def of(self, student: str, part: str) -> list[Decision]:
        """The different decisions on a part. Only the total can rightly have more than one."""
        found = self._rows[part].get(student, {}).values()
        return list(dict.fromkeys(each for each in found if each and not each.is_blank))

    def last(self, student: str, part: str) -> Decision | None:
        return next(reversed(self.of(student, part)), None)

    def latest_first(self, part: str) -> Iterator[Decision]:
        """The whole class's decisions on a part."""
        for student in reversed(self._rows[part]):
            yield from self.of(student, part)

    def all(self) -> list[Decision]:
        return [each for part in self._rows for s in self._rows[part] for each in self.of(s, part)]

    def lacking(self, other: "Decisions") -> list[Decision]:
        """The decisions of the other version that this one doesn't have."""
        own = set(self.all())
        return [each for each in other.all() if each not in own]

    def notes(self) -> list[str]:
        """What the instructor should know of the file, though it can be used."""
        if self.table.encoding.startswith("utf"):
            return []
        advice = "If its accents look wrong, save it as CSV UTF-8."
        return [f"{self.table.name} was read as {self.table.encoding}. {advice}"]

    def put(self, decision: Decision) -> None:
        """Put a decision in the place of those on its part, or of the total's last one."""
        rows = self._rows[decision.part].setdefault(decision.student, {})
        last = self.last(decision.student, decision.part)
        replaced = [row for row in rows if decision.part != TOTAL or rows[row] in (last, None)]
        if not replaced:
            replaced.append(Row([], ""))
            self.table.rows += replaced
        for row in replaced[:-1]:
            self.table.rows.remove(row)
            del rows[row]
        self.rewrite(replaced[-1], decision)

    def rewrite(self, row: Row, decision: Decision) -> None:
        """Make a row say this decision."""
        self._fill(row, decision.student, decision.part, decision.points, decision.comment)
        as_read = replace(decision, comment=row[self._columns[3]])
        self._rows[decision.part][decision.student][row] = as_read

    def add_as_typed(self, student: str, part: str, points: str) -> None:
        """Add a row without checking it. It is checked when the file is next read."""
        self.table.rows.append(row := Row([], ""))
        self._fill(row, student, part, points, "")

    def rows_of(self, student: str, part: str) -> dict[Row, Decision | None]:
        return dict(self._rows[part].get(student, {}))

    def take_out(self, student: str) -> bytes:
        """Remove a student's rows, and return them as a file of their own."""
        column, rows = self._columns[0], self.table.rows
        theirs = [row for row in rows if self.students.candidates(row[column]) == [student]]
        self.table.rows = [row for row in rows if row not in theirs]
        return (BOM + "".join(row.text for row in [self.table.header, *theirs])).encode()

    def as_bytes(self) -> bytes:
        """The file with the changes that have been made, as UTF-8."""
        return (BOM + self.table.text()).encode(errors="replace")

    def _fill(self, row: Row, *values: object) -> None:
        """Put these values in our four columns of a row. Its other cells stay."""
        table = self.table
        if not table.columns("comment"):
            table.header = table.new_row([*table.titles, "comment"])
            table.titles.append("comment")
        decimal_mark = "," if table.separator == ";" else "."  # There, Excel takes 1.5 for a date.
        cells = (row.cells + [""] * len(table.titles))[: len(table.titles)]
        for column, value in zip(self._columns, values, strict=True):
            cells[column] = "" if value is None else cell_text(value, decimal_mark)
        row.cells, row.text = cells, table.new_row(cells).text

    def _problems_with_titles(self) -> list[str]:
        table = self.table
        faults = [f"Keep only one column titled {t}." for t in COLUMNS if len(table.columns(t)) > 1]
        if not table.columns("comment") and len(list(filter(None, table.titles))) > 3:
            faults.append("No column is titled comment. Rename the column of comments, or add one.")
        return [f"{table.name}, line {table.header.line}: {fault}" for fault in faults]

    def _read(self, row: Row) -> None:
        name, title, points, comment = (row[column] for column in self._columns)
        is_header = self._columns[0] in self.table.columns(name) and self.table.columns(points)
        self._check_no_row_is_inside(row)
        if is_header or self._was_removed(name) or self.points.is_not_assigned(title):
            return
        student = self.students.find(name)
        part = self.points.parts.find(title) if title else TOTAL
        rows = self._rows[part].setdefault(student, {})
        rows[row] = None
        self._check_for_a_decimal_comma(row)
        check_width(self.table, row)
        rows[row] = decision = Decision(student, part, self.points.parse(points, part), comment)
        first, *others = self.of(student, part) or [decision]
        if part != TOTAL and decision in others:
            line = next(each.line for each in rows if rows[each] == first)
            raise InputError(f"Line {line} also decides {part} for {student}. Keep one.")

    def _was_removed(self, name: str) -> bool:
        """Does the name mean a removed student? Raises InputError if it may mean another too."""
        meant = self._everyone.candidates(name)
        if self._removed.isdisjoint(meant):
            return False
        if not self._removed.issuperset(meant):
            raise InputError(f"{quoted(name)} could be {' or '.join(meant)}.")
        return True

    def _check_for_a_decimal_comma(self, row: Row) -> None:
        """Where commas separate the cells, 2,5 is two cells."""
        points, comment = self._columns[2:]
        whole, fraction = row[points], row[points + 1]
        has_shifted = comment == points + 1 or len(row.cells) > len(self.table.titles)
        is_split = whole.lstrip("+-−–").isdigit() and fraction.isdigit()
        if self.table.separator == "," and is_split and has_shifted:
            raise InputError(
                f"Is {whole},{fraction} one number? Then write {whole}.{fraction}. "
                f"If {fraction} is a comment, add a word to it."
            )

    def _check_no_row_is_inside(self, row: Row) -> None:
        """A quote that isn't closed can pair with a later one, and hide the rows between."""
        later_lines = [line for cell in row.cells for line in cell.splitlines()[1:]]
        for line in later_lines:
            cells = Row(line.split(self.table.separator), line)
            name, title = (cells[column] for column in self._columns[:2])
            is_a_part = not title or self.points.parts.candidates(title)
            if len(cells.cells) > 2 and self.students.candidates(name) and is_a_part:
                raise InputError(f'A cell holds a row for {name}. Is a quote (") not closed?')
