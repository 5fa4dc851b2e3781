"""Which parts of a word list are its words: not its title, header, flags or definitions.

Nothing in a file says whether "apple noun" is two words, or one word and a remark. So the choice
follows what most lines look like, and a note says what was chosen.
"""

import csv
import json
import re
from collections.abc import Iterable
from contextlib import suppress

from cs42lib.common.errors import counted, quoted

ENTRY = re.compile(r'[^\s,;|"]+')
LETTER = re.compile(r"[^\W\d_]")
COMMENT = re.compile(r"""["\s]*(#|//|```|sep=|(Week|Unit|Lesson|List) \d+$)|.*\w:[\s,;"]*$""")
ONE_WORD_TITLE = re.compile(r"\A\s*([A-Z]\w*\n\n+)(?=[a-z].*\n.)")  # an empty line follows it
NUMBERING = re.compile(r"(?m)^ *(?:\d+[.)] *|(?:Week|Unit|Lesson|List) \d+: |[-–*•] )")
FLAGS = re.compile(r"/(?<=\w/)[^\s,;\"]*(?:\s\w\w:.*)?")  # Hunspell's: cat/SM po:noun
TITLE = re.compile(r"[A-Z][a-z]+( [\w'’]+)+|([\w'’]+ )*(?i:list|words|spellings?)( \w+)*")
WORD_COLUMN = re.compile(r"(?i)(head|key|\w{4,} )?words?|word.?list|lemma|vocabulary|spellings?")
COLUMN = re.compile(WORD_COLUMN.pattern + "|term|english|definition|meaning|translation|freq.*")
REMARK = re.compile(r"[(\[:=–—]|\s(?:-+\s|[/#])")  # the mark that starts one
DEFINITION = re.compile(r"\S+\s+(an?|the|to|[nv]|adj|adv|noun|verb)\b|[A-Z]+\s.*[a-z]|.*\d")
ARTICLE = re.compile(r"(?i)^(to|an?|the|l[ae]s?|el|los|une?|der|die|das|il) (?=\w+$)")


def entries_of(text: str) -> tuple[list[str], list[str]]:
    """The entries that are meant as words, and notes on how they were chosen.

    >>> entries_of("word,score\\ncat,5\\noar,3")[0]
    ['cat', 'oar']
    """
    text, notes = _from_json(text) if text.lstrip().startswith(("[", "{")) else (text, [])
    if flags := FLAGS.search(text):
        notes.append(f"Dropped flags such as {quoted(flags[0])}.")
    lines = NUMBERING.sub("", FLAGS.sub("", ONE_WORD_TITLE.sub(r"# \1", text))).splitlines()
    left_out = [line for line in lines if COMMENT.match(line)]
    rows = _rows([line for line in lines if not COMMENT.match(line)])
    for _ in range(5):  # a title may take several lines
        if len(rows) > 1 and _is_title(rows[0]) and not _is_title(rows[-1]):
            left_out.append("".join(rows.pop(0)))
    if has_header := len(rows) > 1 and _is_header(rows[0], rows[1]):
        header = rows.pop(0)
        column = next((n for n, name in enumerate(header) if WORD_COLUMN.fullmatch(name)), 0)
        rows = [row[column:] for row in rows if any(row[column : column + 1])]
        left_out.insert(0, " ".join(header))
    if left_out:
        count = counted(len(left_out), "title, header or comment line")
        notes.append(f"Left out {count}, such as {quoted(left_out[0].strip('# '))}.")
    lines = [" ".join(row).strip() for row in rows]
    crowded = next((line for line in lines if not ENTRY.fullmatch(line)), "")
    if crowded and (has_header or (len(rows) > 1 and _most(map(_is_table_row, rows)))):
        notes.append(f"Took only the headword from lines such as {quoted(crowded)}.")
        return _headwords(rows), notes
    if crowded and (len(rows) > 1 or REMARK.search(crowded)):
        notes.append(f"Took every word, but no remark, from lines such as {quoted(crowded)}.")
    return [entry for line in lines for entry in ENTRY.findall(REMARK.split(line)[0])], notes


def _from_json(text: str) -> tuple[str, list[str]]:
    """A line for each word of a list in JSON or Python, and a note if there was a choice."""
    try:
        data, notes = json.loads(text), []
    except (ValueError, RecursionError):
        if re.match(r"""\s*\[\s*['"]""", text):
            return re.sub(r"""[\[\]"]|\B'|'\B""", "", text).replace(",", "\n"), []
        return text, []
    if isinstance(data, dict):
        items = [each for value in data.values() if isinstance(value, list) for each in value]
        # The lists in {"cat": ["noun", "a pet"]} describe its keys.
        has_lists = items and not any(DEFINITION.match(f"key {i}") for i in items if type(i) is str)
        data = items if has_lists else list(data)
        notes = [f"Took the {'lists in it' if has_lists else 'keys'} as its words."]
    if data and isinstance(data[0], dict):
        key = next(filter(WORD_COLUMN.fullmatch, data[0]), next(iter(data[0]), ""))
        data = [each.get(key) for each in data if isinstance(each, dict)]
        notes = [f"Took only the {quoted(key)} of each entry."]
    lines = ("\t".join(map(str, each)) if isinstance(each, list) else each for each in data)
    return "\n".join(line for line in lines if isinstance(line, str)), notes


def _rows(lines: list[str]) -> list[list[str]]:
    """The lines that have letters, split into cells if most have the same separator."""
    for mark in "\t;|,":
        if _most(mark in line for line in lines[:200] if LETTER.search(line)):
            with suppress(csv.Error):
                rows = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
                return [row for row in rows if any(map(LETTER.search, row))]
    return [[line] for line in lines if LETTER.search(line)]


def _is_title(row: list[str]) -> bool:
    text = " ".join(row).strip()
    return text in row and " " in text and len(text) < 100 and bool(TITLE.fullmatch(text))


def _is_header(row: list[str], below: list[str]) -> bool:
    if len(row) == 1:  # "word" is not a header if "work" follows it
        return all(map(COLUMN.fullmatch, row[0].split()[:1])) and below[0][:3].lower() != "wor"
    over_numbers = below[-1].isdigit() and not row[-1].isdigit()
    return over_numbers or any(map(COLUMN.fullmatch, row))


def _is_table_row(row: list[str]) -> bool:
    """Does it hold a word and something about that word, rather than several words?"""
    line, cells = " ".join(row).strip(), [cell.strip() for cell in row if cell]
    has_phrase = any(" " in cell for cell in cells[1:])
    return len(cells) == 2 or has_phrase or bool(REMARK.search(line) or DEFINITION.match(line))


def _headwords(rows: list[list[str]]) -> list[str]:
    """Each row's first word. If cells or marks set headwords apart, "ice cream" stays whole."""
    cells = (REMARK.split(next(filter(LETTER.search, row), ""))[0].strip() for row in rows)
    heads = [list(filter(LETTER.search, ENTRY.findall(ARTICLE.sub("", cell)))) for cell in cells]
    apart = _most(len(head) == 1 for head in heads)
    return [" ".join(head) if apart else head[0] for head in heads if head]


def _most(answers: Iterable[object]) -> bool:
    return sum(1 if answer else -1 for answer in answers) > 0
