"""Small edits of a student's function, such as another operator or a statement in another place.

An edit is a list of changes to the function's syntax tree, which are made and then undone.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import Any

from cs42lib.checking.syntax import Block, Slot, blocks_in, slots_in, variables_in

Change = tuple[ast.AST, str, object]  # a node, one of its fields, and that field's new value

SIMILAR_OPERATORS: list[tuple[type[ast.AST], ...]] = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Eq, ast.NotEq, ast.In, ast.NotIn),
    (ast.And, ast.Or),
]
SIMILAR_NAMES = ["append extend", "randint randrange", "min max", "any all", "int float"]
SIMILAR_NAMES += ["read readline readlines", "keys values items", "remove pop"]
PLUS_AND_MINUS = (ast.Add(), ast.Sub())
MAX_MOVES = 150  # A long function has a thousand.
CONVERSIONS = ["list", "tuple", "dict", "int", "str", "abs", "len", "sorted", "range"]


class EditKind(Enum):
    """Each value starts a sentence for the student, which ends "makes it pass every try"."""

    INDENTATION = "The code shown is right, but its indentation isn't. Changing that"
    NO_ELSE = (
        "This line is right, but it shouldn't be under else. Moving it, and dropping the else,"
    )
    PLACE = "This line is right, but in the wrong place. Moving it"
    ORDER = "These lines are right, but in the wrong order. Swapping them"
    REMOVED = "Taking this statement out"
    REPEATING = "An if tests once, and a while tests again and again. Using the other here"
    LEAVING = "break, continue and return each go on from another place. Using another here"
    PRINTING = "print shows a value, and return gives it to the caller. Using the other here"
    KEPT = "This line works out a value, but doesn't keep it. Keeping or returning the value"
    UPDATE = "This line replaces a value. Building on the old value"
    OPERATOR = "Changing one operator or comparison in this line"
    OPPOSITE = "Turning a test in this line into its opposite"
    CONSTANT = "Changing one fixed value in this line"
    VARIABLE = "Putting another variable in one place in this line"
    ONE_OFF = "A value in this line is off by one. Adding 1 to it, or taking 1 from it,"
    CALLED = "Adding the brackets that call a function in this line"
    FUNCTION = "Calling another function or method in this line"
    SWAPPED = "Swapping two things in this line"
    CONVERTED = (
        "This line lacks a call of a built-in function, such as int, len or tuple. Adding one"
    )
    ITEM = "Using one item in the place of a whole list or string in this line"
    SHORTENED = "Leaving out one piece of this line"
    REWRITTEN = "Writing this line in another way"
    GUARDED = "This line shouldn't always run. Putting it under a test"
    ELSE_ADDED = "It does nothing when this test is false. Adding an else with one statement"
    ADDED = "A step is missing. Adding one statement just after this line"
    ADDED_BELOW = "A step is missing. Adding one statement after this line's whole indented block"


MOVES = (EditKind.INDENTATION, EditKind.NO_ELSE, EditKind.PLACE, EditKind.ORDER)
ADDITIONS = (EditKind.ELSE_ADDED, EditKind.ADDED, EditKind.ADDED_BELOW)


@dataclass(frozen=True)
class Edit:
    """One edit, with the statements that a student is shown for it."""

    kind: EditKind
    statements: tuple[ast.stmt, ...]
    changes: list[Change]

    @contextmanager
    def made(self) -> Iterator[None]:
        """Keep the tree edited during the block."""
        before = [(node, field, getattr(node, field)) for node, field, _ in self.changes]
        for node, field, value in self.changes:
            setattr(node, field, value)
        try:
            yield
        finally:
            for node, field, value in before:
                setattr(node, field, value)


def replacing(slot: Slot, new: ast.AST, kind: EditKind) -> Edit:
    """The edit that puts a new expression or statement in the slot."""
    ast.fix_missing_locations(ast.copy_location(new, slot.node))
    value: object = new
    if isinstance(items := getattr(slot.parent, slot.field), list):
        value = [new if item is slot.node else item for item in items]
    return Edit(kind, (slot.statement,), [(slot.parent, slot.field, value)])


def small_edits(function: ast.FunctionDef, constants: list[object]) -> Iterator[Edit]:
    """The simplest edits: of indentation, or of one word or sign. `constants` are worth trying."""
    yield from _moves(function, indenting=True)
    variables = variables_in(function)
    for slot in slots_in(function):
        for new, kind in _other_statements(slot.node, function):
            yield replacing(slot, new, kind)
        for new, kind in _other_expressions(slot, constants, variables):
            yield replacing(slot, new, kind)


def rearrangements(function: ast.FunctionDef) -> Iterator[Edit]:
    """The edits that remove a statement, move one, or swap two values."""
    for block in blocks_in(function):
        for statement in block.statements:
            yield Edit(EditKind.REMOVED, (statement,), [_without(block, [statement])])
    for slot in slots_in(function):
        for new in _swaps(slot.node):
            yield replacing(slot, new, EditKind.SWAPPED)
    yield from _moves(function, indenting=False)[:MAX_MOVES]


def other_variables(function: ast.FunctionDef, context: type[ast.expr_context]) -> Iterator[Edit]:
    """The edits that read another variable, or that set another, as the context says."""
    variables = variables_in(function)
    for slot in slots_in(function):
        is_a_word = isinstance(slot.node, ast.Constant) and len(str(slot.node.value).split()) < 2
        is_a_variable = isinstance(slot.node, ast.Name) and slot.field != "func"
        is_in_context = isinstance(getattr(slot.node, "ctx", ast.Load()), context)
        if is_in_context and (is_a_word or is_a_variable):
            for name in variables:
                yield replacing(slot, ast.Name(name, context()), EditKind.VARIABLE)


def adjustments(function: ast.FunctionDef) -> Iterator[Edit]:
    """The edits that change one value by 1, convert it, or leave out a piece of it."""
    for slot in slots_in(function):
        for new, kind in _adjustments(slot):
            yield replacing(slot, new, kind)


def _moves(function: ast.FunctionDef, indenting: bool) -> list[Edit]:
    """Each statement in each other place, the nearest first.

    With `indenting`, these are the moves that change only indentation, which may take several
    statements together. Without it, they are all the other moves of one statement.
    """
    blocks, moves = list(blocks_in(function)), []
    gaps = [(block, n) for block in blocks for n in range(len(block.statements) + 1)]
    for source in blocks:
        for start, stop in combinations(range(len(source.statements) + 1), 2):
            if stop > start + 1 and not indenting:
                continue
            first_line, next_line = source.line_at(start), source.line_at(stop)
            for target, index in gaps:
                line = target.line_at(index)
                is_into_itself = first_line <= target.owner.lineno < next_line
                stays = target is source and start <= index <= stop
                only_indents = line in (first_line, next_line)
                if only_indents == indenting and not (is_into_itself or stays):
                    edit = _move(source, range(start, stop), target, index, indenting)
                    distance = abs(index - start) if target is source else abs(line - first_line)
                    moves.append((distance, edit))
    return [edit for _, edit in sorted(moves, key=lambda move: move[0])]


def _move(source: Block, indexes: range, target: Block, index: int, indenting: bool) -> Edit:
    shown = moved = [source.statements[n] for n in indexes]
    kind = EditKind.INDENTATION if indenting else EditKind.PLACE
    if source.field == "orelse" and moved == source.statements:
        kind = EditKind.NO_ELSE
    elif target is source and index in (indexes.start - 1, indexes.stop + 1):
        kind, shown = EditKind.ORDER, source.statements[min(index, indexes.start) :][:2]
    before = [each for each in target.statements[:index] if each not in moved]
    after = [each for each in target.statements[index:] if each not in moved]
    arrival = target.owner, target.field, before + moved + after
    return Edit(kind, tuple(shown), [_without(source, moved), arrival])


def _without(block: Block, statements: list[ast.stmt]) -> Change:
    """Only an else may be left empty. Any other such edit fails to compile, and so isn't tried."""
    return block.owner, block.field, [each for each in block.statements if each not in statements]


def _other_statements(
    node: ast.AST, function: ast.FunctionDef
) -> Iterator[tuple[ast.AST, EditKind]]:
    match node:
        case ast.If(test, body, []):
            yield ast.While(test, body, []), EditKind.REPEATING
        case ast.While(test, body, []):
            yield ast.If(test, body, []), EditKind.REPEATING
        case ast.Break() | ast.Continue() | ast.Return(None):
            yield from (
                (new, EditKind.LEAVING) for new in (ast.Break(), ast.Continue(), ast.Return())
            )
        case ast.Return(ast.expr() as value):
            yield ast.Expr(ast.Call(ast.Name("print", ast.Load()), [value], [])), EditKind.PRINTING
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield ast.Return(value), EditKind.PRINTING
        case ast.Expr(ast.Call(ast.Name("print"))) | ast.Expr(ast.Constant()):
            pass
        case ast.Assign(_, ast.Call(ast.Attribute(attr="append" | "extend" | "remove")) as call):
            yield ast.Expr(call), EditKind.SHORTENED
        case ast.Expr(value):
            yield ast.Return(value), EditKind.KEPT
            for name in variables_in(function):
                yield ast.Assign([ast.Name(name, ast.Store())], value), EditKind.KEPT
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield from (
                (ast.AugAssign(target, op, value), EditKind.UPDATE) for op in PLUS_AND_MINUS
            )
        case ast.AugAssign(target, operator, value):
            yield ast.Assign([target], value), EditKind.OPERATOR
            for other in _similar_operators(operator):
                yield ast.AugAssign(target, other, value), EditKind.OPERATOR
            appending = ast.parse(f"{ast.unparse(target)}.append({ast.unparse(value)})")
            yield appending.body[0], EditKind.REWRITTEN


def _other_expressions(
    slot: Slot, constants: list[object], variables: list[str]
) -> Iterator[tuple[ast.AST, EditKind]]:
    node, is_a_variable = slot.node, getattr(slot.node, "id", "") in variables
    match node:
        case ast.BinOp(left, operator, right):
            if isinstance(right, ast.Constant):  # This is plainer than changing + 1 to * 1.
                yield left, EditKind.SHORTENED
            yield from (
                (ast.BinOp(left, op, right), EditKind.OPERATOR)
                for op in _similar_operators(operator)
            )
            if isinstance(right, ast.Constant) and right.value == 2:  # A larger power may not end.
                yield ast.BinOp(left, ast.Pow(), right), EditKind.OPERATOR
        case ast.BoolOp(operator, values):
            yield from (
                (ast.BoolOp(op, values), EditKind.OPERATOR) for op in _similar_operators(operator)
            )
        case ast.Compare(left, operators, others):
            for n, comparison in enumerate(operators):
                for other in _similar_operators(comparison):
                    changed = [*operators[:n], other, *operators[n + 1 :]]
                    yield ast.Compare(left, changed, others), EditKind.OPERATOR
        case ast.UnaryOp(ast.Not(), operand):
            yield operand, EditKind.OPPOSITE
        case ast.Constant(value) if len(str(value).split()) < 2:  # not a sentence
            nearby = [value - 1, value + 1] if type(value) is int else []
            for other in [*nearby, *constants]:
                yield ast.Constant(other), EditKind.CONSTANT  # type: ignore[arg-type]
        case ast.Name(name) if slot.field == "func":
            yield from (
                (ast.Name(each, ast.Load()), EditKind.FUNCTION) for each in _similar_names(name)
            )
        case ast.Attribute(value, name) if slot.field == "func":
            for other in _similar_names(name):
                yield ast.Attribute(value, other, ast.Load()), EditKind.FUNCTION
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) if not is_a_variable:
            yield ast.Call(node, [], []), EditKind.CALLED
    if slot.field == "test" and isinstance(node, ast.expr):
        yield ast.UnaryOp(ast.Not(), node), EditKind.OPPOSITE


def _swaps(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Div() as operator, right):
            yield ast.BinOp(right, operator, left)
        case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [right]):
            yield ast.Compare(right, [operator], [left])
        case ast.Tuple([first, second], context):
            yield ast.Tuple([second, first], context)
        case ast.Call(function, arguments, keywords):
            for first_at, second_at in combinations(range(len(arguments)), 2):
                swapped = list(arguments)
                swapped[first_at], swapped[second_at] = arguments[second_at], arguments[first_at]
                yield ast.Call(function, swapped, keywords)


def _adjustments(slot: Slot) -> Iterator[tuple[ast.AST, EditKind]]:
    node = slot.node
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and slot.field != "func"
    if not (is_read and isinstance(node, ast.expr)) or isinstance(slot.parent, ast.Expr):
        return
    if isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
        yield from (
            (ast.BinOp(node, op, ast.Constant(1)), EditKind.ONE_OFF) for op in PLUS_AND_MINUS
        )
        for name in CONVERSIONS:
            yield ast.Call(ast.Name(name, ast.Load()), [node], []), EditKind.CONVERTED
        for index in (0, -1):
            yield ast.Subscript(node, ast.Constant(index), ast.Load()), EditKind.ITEM
    if isinstance(node, ast.Call) and node.args:
        yield ast.Call(node.func, node.args[:-1], node.keywords), EditKind.SHORTENED
    for piece in ast.iter_child_nodes(node):
        if isinstance(piece, ast.expr) and piece is not getattr(node, "func", None):
            yield piece, EditKind.SHORTENED


def _similar_operators(operator: ast.AST) -> list[Any]:
    groups = [group for group in SIMILAR_OPERATORS if type(operator) in group]
    return [other() for group in groups for other in group if other is not type(operator)]


def _similar_names(name: str) -> list[str]:
    groups = [group for group in map(str.split, SIMILAR_NAMES) if name in group]
    return [other for group in groups for other in group if other != name]
