"""Which rows of a course site's sheet are each student's. A match is exact, or there is none."""

import re
from collections import Counter, defaultdict

from cs42lib.grading.download.names import spellings
from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks.tables import Row
from cs42lib.grading.output.sheets import ID_COLUMNS, NAME_TITLE, Sheet


def rows_by_student(sheet: Sheet, students: list[Student]) -> dict[Student, list[Row] | str]:
    """Each student's row, or a team's rows, or else the reason that they have none."""
    index, found = _Index(sheet), dict[Student, list[Row] | str]()
    for student in students:
        if team := index.team_rows(student):
            found[student] = team
        elif len(rows := index.own_rows(student)) == 1:
            found[student] = rows
        else:
            found[student] = "more than one row could be theirs" if rows else "no row is theirs"
    claims = Counter(row for rows in found.values() if isinstance(rows, list) for row in rows)
    for student, rows_or_reason in found.items():
        if isinstance(rows_or_reason, list) and any(claims[row] > 1 for row in rows_or_reason):
            found[student] = "their row could be another student's too"
    return found


class _Index:
    """A sheet's rows by id, by each spelling of a name, and by team."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.by_id: dict[str, list[Row]] = defaultdict(list)
        self.by_name: dict[str, list[Row]] = defaultdict(list)
        self.by_team: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in sheet.rows:
            self.by_id[sheet.id_in(row)].append(row)
            for spelling in {each for name in self._names_in(row) for each in spellings(name)}:
                self.by_name[spelling].append(row)
            for team in {row[column] for column in sheet.team_columns()} - {""}:
                self.by_team[_as_in_a_folders_name(team)][team].append(row)

    def team_rows(self, student: Student) -> list[Row]:
        """The rows of the one Moodle team with this name, if there is one."""
        teams = list(self.by_team[_as_in_a_folders_name(student.bare_name)].values())
        return teams[0] if len(teams) == 1 else []

    def own_rows(self, student: Student) -> list[Row]:
        """The rows that could be one person's."""
        site = self.sheet.site
        if not (student.id and site in ID_COLUMNS and student.site in (site, "")):
            return self._named(student.bare_name)
        rows = self.by_id[student.id.casefold()]
        if not self.sheet.team_columns():
            return rows
        # The id may be a team's, so it counts only if the row has the same name too.
        named = self._named(student.bare_name) + self._named(f"{student.bare_name} {student.id}")
        return [row for row in rows if row in named]

    def _named(self, name: str) -> list[Row]:
        return list(dict.fromkeys(row for each in spellings(name) for row in self.by_name[each]))

    def _names_in(self, row: Row) -> list[str]:
        """A row's whole name, its ids, and its email address with and without the @ part."""
        columns, titles = self.sheet.person_columns, self.sheet.table.titles
        halves = [n for n in columns if NAME_TITLE.fullmatch(titles[n])]
        if not halves and self.sheet.site == "Blackboard":
            halves = columns[:2]
        cells = [row[n] for n in columns if n not in halves]
        return [" ".join(row[n] for n in halves), *cells, *(c.split("@")[0] for c in cells)]


def _as_in_a_folders_name(team: str) -> str:
    """Moodle leaves some signs out of a team's name, and turns _ into a space."""
    return " ".join(re.sub(r"""[/\\:&"'`<>|]""", "", team).replace("_", " ").casefold().split())
