"""Putting a student's work into a new version of a lesson.

A copy of a lesson has a fingerprint in its metadata: a checksum of each statement and each text
cell that was given out. It tells whether the lesson has changed since, and whatever it doesn't
list is the student's own.
"""

import ast
import json
import os
import re
import zlib
from collections import defaultdict
from typing import Any

from cs42lib.checking.dependencies import reachable
from cs42lib.common.paths import DATA
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.definitions import Definitions

Json = dict[str, Any]  # a notebook, or one of its cells
FINGERPRINT = "cs42_fingerprint"  # its key in a notebook's metadata
RELEASED = DATA / "released-lessons.json"  # the fingerprints of the copies that don't have theirs


def fingerprint(notebook: Json) -> str:
    """The checksums of the notebook's pieces, in order."""
    return " ".join(_checksum(piece) for cell in notebook["cells"] for piece in _pieces(cell))


def is_outdated(copy: Json, lesson: Json) -> bool:
    """Has the lesson changed since the copy was made?"""
    return fingerprint(lesson) not in (_fingerprint_when_given(copy), fingerprint(copy))


def with_work_from(old: Json, lesson: Json) -> Json:
    """The lesson, with all that the student wrote in their old copy.

    A function, a written answer or a call of hand_in replaces the lesson's own, and brings the
    student's other lines from its cell. The rest goes below what it followed in the old copy.
    """
    given = {*_fingerprint_when_given(old).split(), *fingerprint(lesson).split()}
    given -= _needed_but_gone(old, lesson, given)
    cells, position = [dict(cell) for cell in lesson["cells"]], 0
    places = {piece: n for n, cell in reversed(list(enumerate(cells))) for piece in _pieces(cell)}
    slots = {_slot(s): (n, _text(s)) for n, cell in enumerate(cells) for s in _statements(cell)}
    slots.pop("", None)
    below: dict[int, list[Json]] = defaultdict(list)
    for cell in old["cells"]:
        pieces = _pieces(cell)
        names = [_slot(each) for each in _statements(cell)] or _code(cell).names
        answered = [slots[name][0] for name in names if name in slots]
        position = max([position, *answered, *(places.get(piece, 0) for piece in pieces)])
        own = [piece for piece in pieces if _checksum(piece) not in given]
        answers = _answers_in(cell, own, set(slots))
        for name, texts in answers.items():
            number, replaced = slots.pop(name)
            source = "".join(cells[number]["source"])
            cells[number]["source"] = source.replace(replaced, _joined(texts), 1)
        if own and not answers:
            source = cell["source"] if own == pieces else _joined(own)
            below[position].append(_new_cell(cell, source, lesson))
    return lesson | {"cells": [c for n, cell in enumerate(cells) for c in [cell, *below[n]]]}


def _fingerprint_when_given(copy: Json) -> str:
    """The one in its metadata, or else that of the released lesson that it has most of."""
    own = set(fingerprint(copy).split())
    released = json.loads(RELEASED.read_bytes()).values()
    nearest = min(released, key=lambda each: len(own.symmetric_difference(each.split())))
    return str(copy["metadata"].get(FINGERPRINT, nearest))


def _needed_but_gone(old: Json, lesson: Json, given: set[str]) -> set[str]:
    """The checksums of the old lesson's code that the student's uses, and the new one lacks."""
    work = Definitions([each for cell in old["cells"] for each in _statements(cell)])
    made = {name for cell in lesson["cells"] for name in _code(cell).names}
    own = [each for each in work.statements if _checksum(_text(each)) not in given]
    needed = reachable(own, lambda each: work.needs(each, without=made))
    return {_checksum(_text(each)) for each in needed if not each.is_stub}


def _answers_in(cell: Json, own: list[str], slots: set[str]) -> dict[str, list[str]]:
    """The student's pieces, by the slot that they fill. The cell's others stay beside those."""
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
    """The name of what a statement holds, if it is of a kind that students fill in."""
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
    return code.statements if code.source.strip() == "".join(cell["source"]).strip() else []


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
