"""Edits that put a line of the model answer, with the student's variables, into their function."""

import ast
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import permutations
from typing import Any

from cs42lib.checking.edits import Edit, EditKind, replacing
from cs42lib.checking.syntax import Slot, blocks_in, parameters_of, slots_in, variables_in

MAX_UNKNOWN = 3  # variables in one line of the model, for which the student's names are tried
MAX_TEXT = 4  # characters in a string of the model that is tried as a constant


def constants_in(model: ast.FunctionDef) -> list[object]:
    """The model's numbers and short strings, and the usual constants."""
    nodes = [slot.node for slot in slots_in(model)]
    values = [0, 1, True, False, *(node.value for node in nodes if isinstance(node, ast.Constant))]
    short = [each for each in values if not isinstance(each, str) or len(each) <= MAX_TEXT]
    return list({repr(each): each for each in short}.values())  # 1 and True are equal


def rewritten_lines(function: ast.FunctionDef, model: ast.FunctionDef) -> Iterator[Edit]:
    """Each test, loop's source, value or simple statement, replaced by one of the model's."""
    slots, needed = list(slots_in(function)), _variables_read(function)
    for piece in filter(_role, slots_in(model)):
        for new in _translations(piece.node, model, function):
            for slot in (slot for slot in slots if _fits(piece, slot)):
                edit = replacing(slot, new, EditKind.REWRITTEN)
                with edit.made():  # A line that does the whole job says nothing about the others.
                    uses_the_other_lines = needed <= _variables_read(function)
                if uses_the_other_lines:
                    yield edit


def added_tests(function: ast.FunctionDef, model: ast.FunctionDef) -> Iterator[Edit]:
    """Each statement, put under one of the model's tests."""
    statements = [slot for slot in slots_in(function) if isinstance(slot.node, ast.stmt)]
    for piece in (slot for slot in slots_in(model) if _role(slot) == "test"):
        for test in _translations(piece.node, model, function):
            for slot in statements:
                yield replacing(slot, ast.If(test, [slot.statement], []), EditKind.GUARDED)


def added_lines(function: ast.FunctionDef, model: ast.FunctionDef) -> Iterator[Edit]:
    """Each of the model's short statements, added at each place. Later places come first."""
    for statement in (each for block in blocks_in(model) for each in block.statements):
        is_short = (statement.end_lineno or 0) - statement.lineno <= 2
        if is_short and not isinstance(statement, ast.For):  # A loop may do the whole job.
            for new in _translations(statement, model, function):
                yield from reversed(list(_insertions(new, function)))


def _insertions(new: ast.stmt, function: ast.FunctionDef) -> Iterator[Edit]:
    for block in blocks_in(function):
        owner, statements = block.owner, block.statements
        if isinstance(owner, ast.If) and not owner.orelse:
            yield Edit(EditKind.ELSE_ADDED, (owner,), [(owner, "orelse", [new])])
        for index, previous in enumerate([owner, *statements]):
            if isinstance(new, ast.Return) and index < len(statements):
                continue  # It would take the place of the statements after it.
            longer = [*statements[:index], new, *statements[index:]]
            kind = EditKind.ADDED_BELOW if index and hasattr(previous, "body") else EditKind.ADDED
            yield Edit(kind, (previous,), [(owner, block.field, longer)])


def _role(slot: Slot) -> str:
    """What the node does in its line, if it is one that can be replaced as a whole."""
    if isinstance(slot.node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return):
        return "return" if isinstance(slot.node, ast.Return) else "statement"
    if slot.field in ("test", "iter"):
        return slot.field
    is_whole = isinstance(slot.parent, ast.stmt) and not isinstance(slot.parent, ast.Expr)
    is_piece = isinstance(slot.node, ast.BinOp | ast.Call | ast.Subscript | ast.JoinedStr)
    is_value = (is_whole and slot.field == "value") or slot.field == "args" or is_piece
    return "value" if is_value and not isinstance(slot.parent, ast.Expr) else ""


def _fits(piece: Slot, slot: Slot) -> bool:
    """Can this piece of the model go in the student's slot?"""
    if isinstance(piece.node, ast.Compare | ast.BoolOp):
        return _role(slot) == "test" or type(slot.node) is type(piece.node)
    replaces_an_answer = isinstance(getattr(slot.statement, "value", None), ast.Constant)
    if isinstance(piece.statement, ast.Return) and replaces_an_answer:
        # Our expression in the place of `return True` could pass, and hide a wrong `if` above it.
        return False
    return _role(slot) == _role(piece)


def _variables_read(function: ast.FunctionDef) -> set[str]:
    """The variables that an = sets and that some line reads."""
    nodes = list(ast.walk(function))
    assigned = [each for node in nodes if isinstance(node, ast.Assign) for each in node.targets]
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return read & {each.id for each in assigned if isinstance(each, ast.Name)}


def _translations(node: Any, model: ast.FunctionDef, function: ast.FunctionDef) -> Iterator[Any]:
    """The model's node, in each way that the student's variables could stand for its own."""
    own = variables_in(function)
    known = {name: name for name in own}
    known |= dict(zip(parameters_of(model), parameters_of(function), strict=False))
    forms = [node, _Replacer(_definitions(model, known)).visit(deepcopy(node))]
    for form in {ast.dump(form): form for form in forms}.values():
        used = {each.id for each in ast.walk(form) if isinstance(each, ast.Name)}
        unknown = [name for name in variables_in(model) if name in used and name not in known]
        free = [name for name in own if name not in {known.get(each) for each in used}]
        if len(unknown) > MAX_UNKNOWN:
            continue
        for chosen in permutations(free, len(unknown)):
            names, new = known | dict(zip(unknown, chosen, strict=True)), deepcopy(form)
            for each in ast.walk(new):
                if isinstance(each, ast.Name):
                    each.id = names.get(each.id, each.id)
            yield new


def _definitions(model: ast.FunctionDef, known: Collection[str]) -> dict[str, ast.expr]:
    """The value of each variable that only names a step, which the student may not have named."""
    nodes = list(ast.walk(model))
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    definitions: dict[str, ast.expr] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() as value):
                if stored.count(name) == 1 and name not in known:
                    definitions[name] = value
    return definitions


class _Replacer(ast.NodeTransformer):
    """Puts each variable's definition wherever that variable is read."""

    def __init__(self, definitions: dict[str, ast.expr]) -> None:
        self.definitions = definitions

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.definitions.get(node.id, node) if isinstance(node.ctx, ast.Load) else node
