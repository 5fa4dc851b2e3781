"""CSV files: writing ours, and reading those that people and course sites save."""

import _csv
import codecs
import csv
import io
import locale
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cs42lib.common.errors import InputError, quoted

BOM = "\ufeff"  # Without this at the start, Excel doesn't read a file as UTF-8.
MAX_MEGABYTES = 20
MAX_HEADER_ROW = 20  # The titles are looked for in this many rows.
FORMULA_STARTS = tuple("=+-@＝＋－＠")
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # control characters
NUMBER = re.compile(r"[-+]?(\d{1,4}([.,]\d*)?|[.,]\d+)([eE][-+]?0?[0-3])?")

csv.field_size_limit(MAX_MEGABYTES * 2**20)


@dataclass(eq=False)
class Row:
    """A row of a table. `row[n]` is the text of a cell, or "" if the row is too short."""

    cells: list[str]
    text: str  # as it stands in the file
    line: int = 0

    def __getitem__(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        text = text.replace("\r\n", "\n").strip()
        return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text

    def texts(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]


class Table:
    """A CSV file, with any separator and encoding, and perhaps with other rows above its titles."""

    def __init__(self, name: str, data: bytes, needed: Sequence[str] = ()) -> None:
        """The row of titles is the first with all those `needed`, or else with two cells."""
        from bs4 import UnicodeDammit

        # Excel saves plain CSV in the computer's own code page.
        decoded = UnicodeDammit(data, user_encodings=["utf-8", locale.getencoding(), "cp1252"])
        self.name = name
        self.encoding = codecs.lookup(decoded.original_encoding or "utf-8").name
        self.bom = data[: len(data) - len(decoded.markup)]
        lines = io.StringIO(decoded.unicode_markup or "", newline="").readlines()
        if lines and not lines[-1].endswith(("\r", "\n")):
            lines[-1] += "\r\n" if lines[0].endswith("\r\n") else "\n"
        self.header, self.separator = _find_header(name, lines, needed)
        self.titles = self.header.texts()
        self.above_header = "".join(lines[: self.header.line - 1])
        rows = _rows(lines, self.separator)
        self.rows = [row for row in rows if row.line > self.header.line and any(row.texts())]
        for row in self.rows:
            self._check_quotes(row)

    def columns(self, title: str) -> list[int]:
        """The numbers of the columns with this title, in any letter case, singular or plural."""
        return [n for n, each in enumerate(self.titles) if _bare(each) == _bare(title)]

    def column(self, title: str) -> int:
        """The first column with this title. If there is none, the number after the last."""
        return next(iter(self.columns(title)), len(self.titles))

    def new_row(self, cells: Sequence[str]) -> Row:
        """A row with this table's separator and line ends. It isn't added to the table."""
        dialect = "unix" if self.header.text.startswith('"') else "excel"  # "unix" quotes each cell
        text = io.StringIO()
        csv.writer(text, dialect, delimiter=self.separator, lineterminator="\r\n").writerow(cells)
        ending = "\r\n" if self.header.text.endswith("\r\n") else "\n"
        return Row(list(cells), text.getvalue().removesuffix("\r\n") + ending)

    def text(self) -> str:
        return self.above_header + self.header.text + "".join([row.text for row in self.rows])

    def _check_quotes(self, row: Row) -> None:
        """A quote that isn't closed makes one cell of all the lines after it."""
        if not any("\n" in cell or "\r" in cell for cell in row.cells):
            return
        try:
            next(_reader([row.text], self.separator, strict=True))
        except csv.Error:
            raise InputError(
                f"{self.name}, line {row.line}: A cell opens with a quote (\") that isn't closed."
            ) from None


def read_table_bytes(path: Path) -> bytes:
    """The bytes of a CSV file. Raises InputError if it is too large, or is a workbook."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"{path} is over the limit of {MAX_MEGABYTES} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or a zip. Save it as CSV.")
    return data


def read_number(text: str) -> float:
    """A number as people type it, to two decimal places.

    >>> read_number("7,5"), read_number("−2"), read_number("1.55E+01"), read_number("3,333333333")
    (7.5, -2.0, 15.5, 3.33)
    """
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text).strip())
    if not NUMBER.fullmatch(plain):
        raise InputError(f"{quoted(text)} is not a number of points, such as 7 or 7.5.")
    return round(float(plain.replace(",", ".")), 2)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV, with each cell quoted and on one line."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(" ".join(cell_text(value).split()) for value in row)
    return text.getvalue()


def cell_text(value: object, decimal_mark: str = ".") -> str:
    """A number, or text that no spreadsheet will take for a formula."""
    if not isinstance(value, str):
        return f"{value:g}".replace(".", decimal_mark)
    text = UNPRINTABLE.sub("?", re.sub(r"[^\S\n]", " ", value).strip())
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def _find_header(name: str, lines: list[str], needed: Sequence[str]) -> tuple[Row, str]:
    """The row of titles, with the separator that splits it into the most cells."""
    found = []
    for separator in ",;\t|":
        for row in islice(_rows(lines, separator), MAX_HEADER_ROW):
            titles = {_bare(title) for title in row.texts() if title}
            if len(titles) > 1 and titles.issuperset(map(_bare, needed)):
                found.append((row, separator))
                break
    if not found:
        wanted = f"with the titles {', '.join(needed)}" if needed else "of titles"
        raise InputError(f"{name} needs a row {wanted}, at the top.")
    return max(found, key=lambda header: len(header[0].cells))


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    # A file that was pasted below another may start with its own byte order mark.
    cleaned = (line.removeprefix(BOM) for line in lines)
    reader, start = _reader(cleaned, separator), 0
    for cells in reader:
        yield Row(cells, "".join(lines[start : reader.line_num]), start + 1)
        start = reader.line_num


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> "_csv.Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _bare(title: str) -> str:
    return title.casefold().removesuffix("s")
