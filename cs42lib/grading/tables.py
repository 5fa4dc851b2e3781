"""CSV files: writing ours, and changing some cells of someone else's while keeping the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cs42lib.common.errors import InputError

BOM = "\ufeff"  # Without this at the start, Excel doesn't read a file as UTF-8.
MAX_MEGABYTES = 20
MAX_HEADER_ROW = 20  # The titles are looked for in this many rows.
# These are often guessed for a file with few accents, but are not what spreadsheets save.
UNLIKELY_ENCODINGS = ["maclatin2", "cp437", "cp850"]
FORMULA_STARTS = tuple("=+-@＝＋－＠")
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # control characters
QUOTED = r' *"(?:[^"]|"")*+" *'


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV, with each cell quoted and on one line."""
    cells = ([" ".join(cell_text(value).split()) for value in row] for row in rows)
    return "".join(",".join(map(_quote, row)) + "\r\n" for row in cells)


def cell_text(value: object, decimal_mark: str = ".") -> str:
    """A number, or text that no spreadsheet will take for a formula."""
    if not isinstance(value, str):
        return f"{value:g}".replace(".", decimal_mark)
    text = UNPRINTABLE.sub("?", re.sub(r"[^\S\n]", " ", value).strip())
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


@dataclass(eq=False)
class Row:
    """A row as it stands in the file. `row[n]` is the text of a cell, and can be set."""

    cells: list[str]  # with their quotes and spaces
    separator: str
    ending: str = ""
    line: int = 0

    def texts(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]

    def __getitem__(self, column: int) -> str:
        text = self.cells[column].strip() if column < len(self.cells) else ""
        if re.fullmatch(QUOTED, text):
            text = text[1:-1].replace('""', '"').replace("\r\n", "\n").strip()
        return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text

    def __setitem__(self, column: int, text: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        if self.cells[column].startswith('"') or set(text) & {self.separator, '"', "\n"}:
            text = _quote(text)
        self.cells[column] = text


class Table:
    """A CSV file, with any separator and encoding, and perhaps with other rows above its titles."""

    def __init__(self, path: Path, needed: Sequence[str] = (), if_empty: str = "") -> None:
        """The row of titles is the first with all those `needed`, or else with two cells."""
        self.name = path.name
        text, self.encoding, self.bom = _read(path, must_exist=not if_empty)
        text = text if text.strip() else if_empty

        def is_header(row: Row) -> bool:
            titles = {title.lower() for title in row.texts() if title}
            return len(titles) > 1 and titles.issuperset(needed)

        tops = (islice(_rows(text, separator), MAX_HEADER_ROW) for separator in ",;\t|")
        headers = [next(filter(is_header, rows), None) for rows in tops]
        header = max(filter(None, headers), key=lambda row: len(row.cells), default=None)
        if not header:
            wanted = f"with the titles {', '.join(needed)}" if needed else "of titles"
            raise InputError(f"{path} needs a row {wanted}, at the top.")
        self.titles, self.separator = header.texts(), header.separator
        self.all_rows = list(_rows(text, self.separator))
        self.header = next(row for row in self.all_rows if row.line == header.line)
        self.rows = [row for row in self.all_rows if row.line > header.line and any(row.texts())]

    def column(self, title: str) -> int:
        """The number of the column with this title. If there is none, the number after the last."""
        titles = [each.lower() for each in self.titles]
        return titles.index(title.lower()) if title.lower() in titles else len(titles)

    def add_row(self) -> Row:
        """Add a row of empty cells at the end."""
        ending, last = self.all_rows[0].ending or "\r\n", self.all_rows[-1]
        last.ending = last.ending or ending
        self.all_rows.append(Row([""] * len(self.titles), self.separator, ending))
        return self.all_rows[-1]

    def text(self) -> str:
        return "".join(self.separator.join(row.cells) + row.ending for row in self.all_rows)


def _read(path: Path, must_exist: bool) -> tuple[str, str, bytes]:
    """The file's text, its encoding, and its byte order mark."""
    from bs4 import UnicodeDammit

    if not (must_exist or path.exists()):
        return "", "utf-8", b""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"{path} is over the limit of {MAX_MEGABYTES} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or a zip. Save it as CSV.")
    found = UnicodeDammit(data, exclude_encodings=UNLIKELY_ENCODINGS)
    bom = data[: len(data) - len(found.markup)]
    return found.unicode_markup or "", found.original_encoding or "utf-8", bom


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The csv module would drop each cell's quotes and spaces, which we must write back."""
    cell_pattern = rf"({QUOTED}|[^{separator}\r\n]*)([{separator}]|\r\n|\r|\n|\Z)"
    cells, line = [], 1
    for match in re.finditer(cell_pattern, text):
        cells.append(match[1])
        if match[2] != separator:
            if match[2] or cells != [""]:
                yield Row(cells, separator, match[2], line)
            cells, line = [], line + 1 + "".join(cells).count("\n")
