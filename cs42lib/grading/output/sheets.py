"""A course site's sheet of marks: which column is ours, and what the site needs back."""

import re
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.grading.marks.tables import Row, Table, cell_text, read_table_bytes

NUMBER = r"\d+(?:[.,]\d+)?"
ASSIGNMENT_TITLES = {
    "Canvas": re.compile(r".*\(\d+\)"),
    "Blackboard": re.compile(r"(?!.*: up to ).*\|\d+"),  # A calculated column has "up to".
    "Brightspace": re.compile(r".* Points Grade\b.*"),
}
SITE_DETAILS = re.compile(r"( Points Grade\b|\[[^[]*\] ?\||\(\d+\)$).*")  # after its own name
ID_COLUMNS = {"Canvas": ("ID", 1), "Moodle": ("Identifier", 0), "Blackboard": ("Username", 2)}
MAXIMUM_IN_TITLE = re.compile(rf"MaxPoints:({NUMBER})|: ({NUMBER}) ?[^\d\]]*\] ?\|\d+$")
PERCENTAGE_IN_TITLE = re.compile(r"(?i) (perc|porc|pourc|pro[cz])\w+\] ?\|\d+$")
NAME_TITLE = re.compile(r"(?i)(first|given|last|family|sur) ?name")  # one half of a name
IDENTITY_TITLE = re.compile(
    r"(?i)(student |full |user ?|)name|student|identifier|e-?mail( address)?|login"
    r"|(sis |student |org ?defined ?|integration |)(user |login |)id( number)?"
)
PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's identifier, in any language
MOODLE_TIME = re.compile(r"-|.{0,40}20\d\d.{0,15}\d[:.]\d\d.{0,6}")
NO = {"no", "nein", "non", "nee", "nej", "nei", "nie", "ne", "nu", "não", "nem", "ei", "нет", "ні"}
NO |= {"hayır", "όχι", "tidak", "không", "לא", "لا", "否", "いいえ", "아니오"}


class Sheet:
    """The sheet at a path, with the column that `title` names, or else the only assignment's."""

    def __init__(self, path: Path, title: str | None) -> None:
        self.table = table = Table(path.name, read_table_bytes(path))
        self.site, assignments = self._site_and_assignments()
        self.column = self._choose_column(assignments, title)
        self.title = table.titles[self.column]
        self.id_column = self._id_column()
        self.rows = table.rows  # those of students
        if self.site == "Canvas":
            self.rows = [row for row in table.rows if row[self.id_column]]
        elif self.site == "Moodle":
            self.rows = [row for row in table.rows if PARTICIPANT.fullmatch(row[self.id_column])]
        self.person_columns = self._person_columns(assignments)

    def id_in(self, row: Row) -> str:
        """The row's id, as it is in the names of the site's download."""
        text = row[self.id_column]
        if self.site == "Moodle":
            return PARTICIPANT.sub(r"\1", text)
        if self.site == "Canvas":
            return re.sub(r"[.,]0+$", "", text)  # Some tools write 101.0.
        return text.casefold()

    def team_columns(self) -> list[int]:
        """The columns that may name a Moodle team. Only an English title says which does."""
        if self.site != "Moodle":
            return []
        if self.table.columns("Identifier"):
            return self.table.columns("Group")
        return list(range(2, self.column))

    def maximum(self) -> float | None:
        """What the site has the assignment out of, if the sheet says."""
        if PERCENTAGE_IN_TITLE.search(self.title):
            return 100
        texts = ["".join(groups) for groups in MAXIMUM_IN_TITLE.findall(self.title)]
        if self.site == "Canvas":
            texts = [row[self.column] for row in self.table.rows[:3] if not row[self.id_column]]
        elif self.site == "Moodle":
            column = next(iter(self.table.columns("Maximum Grade")), self.column + 1)
            texts = [row[column] for row in self.rows]
        return next((float(t.replace(",", ".")) for t in texts if re.fullmatch(NUMBER, t)), None)

    def is_locked(self, row: Row) -> bool:
        """Does Moodle say that the row's grade can't be changed?"""
        if self.site != "Moodle":
            return False
        columns = self.table.columns("Grade can be changed") or [self.column + 2, self.column + 3]
        return any(row[column].casefold() in NO for column in columns)

    def with_only(self, marks: dict[Row, float]) -> bytes:
        """The sheet with these rows and their marks, and only the other columns that are needed."""
        table, columns = self.table, sorted({*self._needed_columns(), self.column})
        cells = (cell for row in table.rows for cell in row.texts())
        decimal_mark = "," if any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells) else "."
        rows = [table.new_row([table.titles[column] for column in columns])]
        for row in (row for row in self.rows if row in marks):
            texts = dict(enumerate(row.cells)) | {self.column: cell_text(marks[row], decimal_mark)}
            rows.append(table.new_row([texts.get(column, "") for column in columns]))
        text = "".join(row.text for row in rows)
        if self.site == "Moodle" and not table.encoding.startswith("utf-8"):
            return text.encode()  # It reads no other encoding unless it is told to.
        return table.bom + text.encode(table.encoding, "replace")

    def _site_and_assignments(self) -> tuple[str, list[int]]:
        titles = self.table.titles
        for site, pattern in reversed(ASSIGNMENT_TITLES.items()):
            columns = [n for n, title in enumerate(titles) if pattern.fullmatch(title)]
            if columns and (site != "Canvas" or self.table.columns("ID")):
                return site, columns
        if columns := self._moodle_grade_columns():
            return "Moodle", columns
        return "", [n for n, title in enumerate(titles) if n and not _names_a_person(title)]

    def _moodle_grade_columns(self) -> list[int]:
        """In any language, the grade comes just before the maximum, the same number in each row."""
        table = self.table
        if table.columns("Identifier") and table.columns("Grade"):
            if table.columns("Scale"):
                raise InputError(f"{table.name} has a scale. Set the assignment to points.")
            return table.columns("Grade")
        rows = [row for row in table.rows if PARTICIPANT.fullmatch(row[0])]
        columns = [{row[n] for row in rows} for n in range(len(table.titles))]
        constant = {n: min(cells) for n, cells in enumerate(columns) if len(cells) == 1}
        maximums = [n for n, cell in constant.items() if re.fullmatch(NUMBER, cell)]
        times = [n for n, cells in enumerate(columns) if all(map(MOODLE_TIME.fullmatch, cells))]
        return [n - 1 for n in maximums if 2 < n < max(times, default=0)][-1:]

    def _choose_column(self, assignments: list[int], wanted: str | None) -> int:
        titles, choices = self.table.titles, assignments
        fault = f"It isn't clear which column of {self.table.name} to fill."
        if wanted:
            choices = _columns_named(wanted, {n: titles[n] for n in assignments})
            how_many = "More than one" if choices else "No"
            fault = f"{how_many} assignment in {self.table.name} is named {wanted!r}."
        if len(choices) != 1:
            listed = "".join(f"\n  {titles[n]}" for n in choices or assignments)
            raise InputError(f"{fault} Give --column one of these titles:{listed}")
        return choices[0]

    def _id_column(self) -> int:
        """Where a title is in another language, the column is in its usual place."""
        title, place = ID_COLUMNS.get(self.site, ("Username", 0))
        return next(iter(self.table.columns(title)), place)

    def _person_columns(self, assignments: list[int]) -> list[int]:
        """The columns with a student's names, ids or address."""
        titled = [n for n, title in enumerate(self.table.titles) if _names_a_person(title)]
        title, place = ID_COLUMNS.get(self.site, ("", 0))
        if not (title and self.table.columns(title)):  # The titles aren't in English.
            titled += range(2 if self.site == "Moodle" else place + 1)
        return sorted(set(titled) - set(assignments))

    def _needed_columns(self) -> list[int]:
        table, needed = self.table, list(self.person_columns)
        if self.site == "Canvas" and table.columns("Section"):
            needed += range(table.column("Section") + 1)
        if self.site == "Moodle":
            columns = range(self.column + 1, len(table.titles))
            times = [n for n in columns if all(MOODLE_TIME.fullmatch(row[n]) for row in self.rows)]
            needed += table.columns("Last modified (grade)") or times[-1:]
        return needed + table.columns("End-of-Line Indicator")


def _names_a_person(title: str) -> bool:
    return bool(NAME_TITLE.fullmatch(title) or IDENTITY_TITLE.fullmatch(title))


def _columns_named(wanted: str, titles: dict[int, str]) -> list[int]:
    """The columns with exactly this title or name, or else those with these whole words in it."""

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+(?:\.\d+)*", text.casefold()))

    names = {n: SITE_DETAILS.sub("", title) for n, title in titles.items()}
    exact = [n for n in titles if words(wanted) in (words(titles[n]), words(names[n]))]
    return exact or [n for n in titles if f" {words(wanted)} " in f" {words(names[n])} "]
