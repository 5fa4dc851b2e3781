"""Putting a student's work into a new version of a lesson.

A notebook is taken as pieces: its statements, the comments between them, and its text cells. A
student's copy has in its metadata the checksum of each piece that was given out. So we can tell
whether the lesson has changed since, and any piece that isn't listed is the student's own.

A slot is a statement that students fill in: a function, a written answer or the call of hand_in.
"""

import ast
import json
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from cs42lib.checking.dependencies import reachable
from cs42lib.common.paths import DATA
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.definitions import Definitions

Json = dict[str, Any]  # a notebook, or one of its cells
CHECKSUMS = "cs42_fingerprint"  # its key in a notebook's metadata
RELEASED = DATA / "released-lessons.json"  # the checksums of releases whose copies store none


def checksums(notebook: Json) -> str:
    """The checksums of the notebook's pieces, in order."""
    return " ".join(_checksum(piece) for cell in notebook["cells"] for piece in _pieces(cell))


def is_outdated(copy: Json, lesson: Json) -> bool:
    """Has the lesson changed since the copy was made?"""
    return checksums(lesson) not in (_checksums_when_given(copy), checksums(copy))


def with_work_from(old: Json, lesson: Json) -> Json:
    """The lesson, with all that the student wrote in their old copy.

    An answer replaces the lesson's slot of its name, and brings the student's other lines from its
    cell. Their other cells go below whatever they followed in the old copy.
    """
    ours = {*_checksums_when_given(old).split(), *checksums(lesson).split()}
    ours -= _needed_but_gone(old, lesson, ours)  # That is carried over, as if the student's own.
    cells = [dict(cell) for cell in lesson["cells"]]
    empty_slots = _slots_in(lesson)
    added_below: dict[int, list[Json]] = defaultdict(list)
    for cell, position in zip(old["cells"], _positions(old, lesson), strict=True):
        own = [piece for piece in _pieces(cell) if _checksum(piece) not in ours]
        answers = _answers_in(cell, own, set(empty_slots))
        for name, texts in answers.items():
            number, stub = empty_slots.pop(name)
            source = "".join(cells[number]["source"])
            cells[number]["source"] = source.replace(stub, _joined(texts), 1)
        if own and not answers:
            source = cell["source"] if own == _pieces(cell) else _joined(own)
            added_below[position].append(_new_cell(cell, source, lesson))
    return lesson | {"cells": [c for n, cell in enumerate(cells) for c in [cell, *added_below[n]]]}


def _slots_in(lesson: Json) -> dict[str, tuple[int, str]]:
    """The number of each slot's cell, and the slot's text, by its name."""
    numbered = [(n, each) for n, cell in enumerate(lesson["cells"]) for each in _statements(cell)]
    return {_slot(each): (n, _text(each)) for n, each in numbered if _slot(each)}


def _positions(old: Json, lesson: Json) -> Iterator[int]:
    """For each old cell, the number of the furthest cell of the lesson that it has reached.

    A cell reaches those that share a piece or a slot with it, or with any cell above it.
    """
    slots, position = _slots_in(lesson), 0
    numbered = reversed(list(enumerate(lesson["cells"])))
    first_cell_with = {piece: n for n, cell in numbered for piece in _pieces(cell)}
    for cell in old["cells"]:
        # A cell with a magic or a syntax error has no statements, but its names can be read.
        names = [_slot(each) for each in _statements(cell)] or _code(cell).names
        by_slot = [slots[name][0] for name in names if name in slots]
        by_piece = [first_cell_with.get(piece, 0) for piece in _pieces(cell)]
        position = max([position, *by_slot, *by_piece])
        yield position


def _checksums_when_given(copy: Json) -> str:
    """Those in its metadata, or else those of the released lesson that it is most like."""
    own = set(checksums(copy).split())
    released = json.loads(RELEASED.read_bytes()).values()
    nearest = min(released, key=lambda each: len(own.symmetric_difference(each.split())))
    return str(copy["metadata"].get(CHECKSUMS, nearest))


def _needed_but_gone(old: Json, lesson: Json, ours: set[str]) -> set[str]:
    """The checksums of the old lesson's code that the student's uses, and the new one lacks."""
    work = Definitions([each for cell in old["cells"] for each in _statements(cell)])
    made = {name for cell in lesson["cells"] for name in _code(cell).names}
    own = [each for each in work.statements if _checksum(_text(each)) not in ours]
    needed = reachable(own, lambda each: work.needs(each, without=made))
    return {_checksum(_text(each)) for each in needed if not each.is_stub}


def _answers_in(cell: Json, own: list[str], slots: set[str]) -> dict[str, list[str]]:
    """The student's pieces, by slot. One that fills none joins the next slot, or else the last."""
    slot_of = {_text(each): _slot(each) for each in _statements(cell)}
    answers: dict[str, list[str]] = {}
    pending: list[str] = []
    for piece in own:
        pending.append(piece)
        if slot_of.get(piece) in slots.difference(answers):
            answers[slot_of[piece]], pending = pending, []
    if answers:
        answers[list(answers)[-1]] += pending
    return answers


def _slot(statement: Statement) -> str:
    """The name of the slot that the statement is, or "" if it is none."""
    match statement.node:
        case ast.FunctionDef(name=name) | ast.Expr(ast.Call(ast.Name("hand_in" as name))):
            return name
        case ast.Assign([ast.Name(name)]) if name.startswith("problem_"):
            return name
    return ""


def _pieces(cell: Json) -> list[str]:
    """A code cell's statements, and the comments between them. Any other cell is one piece."""
    source, statements = "".join(cell["source"]), _statements(cell)
    if not statements:
        return [source] if source.strip() else []
    pieces = [(each.node.lineno, _text(each)) for each in statements]
    inside = {line for _, text in pieces for line in text.split("\n")}
    for number, line in enumerate(_code(cell).source.split("\n"), 1):
        if line.lstrip().startswith("#") and line not in inside:
            pieces.append((number, line))
    return [text for _, text in sorted(pieces, key=lambda piece: piece[0])]


def _text(statement: Statement) -> str:
    """A statement without the comments above it."""
    return re.sub(r"\A(#.*\n)+", "", statement.text)


def _statements(cell: Json) -> list[Statement]:
    """A cell's statements. One with a magic has none here, so that it is never taken apart."""
    code = _code(cell)
    has_magic = code.source.strip() != "".join(cell["source"]).strip()  # Cell takes magics out.
    return [] if has_magic else code.statements


def _code(cell: Json) -> Cell:
    return Cell("".join(cell["source"]) if cell["cell_type"] == "code" else "")


def _joined(pieces: list[str]) -> str:
    """The pieces as a cell, with two blank lines after each that has several lines."""
    return "".join(piece + ("\n\n\n" if "\n" in piece else "\n") for piece in pieces).rstrip("\n")


def _new_cell(old: Json, source: str | list[str], lesson: Json) -> Json:
    """A cell of the same kind with this source. Only from format 4.5 does a cell have an id."""
    cell = {key: value for key, value in old.items() if key != "id"} | {"source": source}
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None, metadata={})
    if lesson["nbformat_minor"] >= 5:
        cell["id"] = os.urandom(4).hex()
    return cell


def _checksum(piece: str) -> str:
    return f"{zlib.crc32(piece.strip().encode(errors='replace')):08x}"
