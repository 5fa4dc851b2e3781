"""points.csv, in which the instructor says what each part is worth."""

from collections.abc import Iterable

from cs42lib.common.errors import InputError
from cs42lib.grading.download.choose_file import FILES
from cs42lib.grading.marks.lookup import Lookup
from cs42lib.grading.marks.tables import BOM, Row, Table, csv_text, read_number

POINTS = "points.csv"
TOTAL = ""  # A decision whose `part` is blank adjusts the student's total.


class PointsTable:
    """What each part is worth, by its title. A row that can't be used is named in `problems`."""

    def __init__(self, data: bytes, defaults: dict[str, int], dropped: Iterable[str] = ()) -> None:
        self.data, self.defaults = data, defaults
        self.parts = Lookup("part", [(title, title.partition(": ")[2]) for title in defaults])
        self._dropped = Lookup("part", [(title, title.partition(": ")[2]) for title in dropped])
        self.problems: list[str] = []
        self._files = {title.partition(":")[0] for title in defaults}
        self.worth = dict[str, float](defaults) | (self._read() if data.strip() else {})
        self.total = round(sum(self.worth.values()), 2)
        # A part that the file makes worth 0 is left out. A bonus is worth 0 by default, and stays.
        self.titles = [title for title in defaults if self.worth[title] or not defaults[title]]

    def default_file(self) -> bytes:
        return (BOM + csv_text([("part", "points"), *self.defaults.items()])).encode()

    def is_not_assigned(self, title: str) -> bool:
        """Is this a part that the course has dropped, or one of a file that isn't marked?"""
        if self._dropped.candidates(title) and not self.parts.candidates(title):
            return True
        file = title.partition(":")[0]
        return file in FILES and file not in self._files

    def parse(self, text: str, *parts: str) -> float | None:
        """The points that were typed for these parts. Raises InputError if they can't have them."""
        if not text.strip():
            return None
        points = read_number(text)
        most = round(sum(self.worth.get(part, 0) for part in parts), 2) or self.total
        least = -self.total if TOTAL in parts else 0
        if not least <= points <= most:
            fault = "too many" if points > most else "too few"
            raise InputError(f"{points:g} points are {fault}. Give {least:g} to {most:g}.")
        return points

    def _read(self) -> dict[str, float]:
        table, worth = Table(POINTS, self.data, ["part", "points"]), dict[str, float]()
        for row in table.rows:
            if self.is_not_assigned(title := row[table.column("part")]):
                continue
            try:
                check_width(table, row)
                part, points = self.parts.find(title), read_number(row[table.column("points")])
                if points < 0:
                    raise InputError("A part can't be worth less than 0.")
                if worth.setdefault(part, points) != points:
                    raise InputError(f"{part} is on an earlier line too.")
            except InputError as error:
                self.problems.append(f"{POINTS}, line {row.line}: {error}")
        return worth


def check_width(table: Table, row: Row) -> None:
    """Raise InputError if the row has text beyond the last title."""
    if any(row.texts()[len(table.titles) :]):
        advice = f"Put quotes around a cell that holds {table.separator!r}."
        raise InputError(f"It has more cells than there are titles. {advice}")
