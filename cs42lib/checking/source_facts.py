"""Facts about a function's source that often lead to its fault. They are shown only if it fails.

Each is true of the source as it stands. None claims to be the cause.
"""

import ast
from collections.abc import Collection, Iterator

from cs42lib.checking.syntax import definition_of
from cs42lib.running.functions import Function, undecorated

# Calling one of these built-in functions or methods is of use only for its result.
ONLY_RETURN = "abs float input int len list max min round sorted str tuple lower split strip upper"


def source_facts(function: Function, returning: Collection[str]) -> list[str]:
    """A sentence for each fact. `returning` are the exercises whose job is to return something."""
    if not (node := definition_of(undecorated(function))):
        return []
    facts = _line_facts(node, {*ONLY_RETURN.split(), *returning})
    return [*facts, *_unused_variables(node)]


def _line_facts(function: ast.FunctionDef, returning: set[str]) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.Expr(ast.Call(ast.Name(called) | ast.Attribute(attr=called))):
                if called in returning:
                    yield f"{_line(node, function)} calls {called}, but doesn't keep its result."
            case ast.Expr(ast.BinOp() | ast.Compare() | ast.Attribute() | ast.Name() as value):
                text = ast.unparse(value)
                yield f"{_line(node, function)} works out {text}, but does nothing with it."
            case ast.Call(ast.Attribute(attr="index")):
                yield f"{_line(node, function)} calls index, which finds only the first match."
            case ast.BoolOp(ast.Or(), [ast.Compare(), *_, ast.Constant(constant)]) if constant:
                yield f"{_line(node, function)} has {constant!r} alone after or, which is true."


def _unused_variables(function: ast.FunctionDef) -> Iterator[str]:
    used = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            used.add(node.id)
        elif isinstance(node, ast.AugAssign):  # += reads its variable too
            used.add(ast.unparse(node.target))
        elif isinstance(node, ast.Global):
            used.update(node.names)
    for name, node in _assigned(function):
        if name not in used and name != "_":
            used.add(name)
            if isinstance(node, ast.arg):
                yield f"{function.name} never uses its parameter {name}."
            else:
                yield f"{_line(node, function)} gives {name} a value that no line uses."


def _assigned(function: ast.FunctionDef) -> Iterator[tuple[str, ast.arg | ast.stmt]]:
    """Each parameter, and each variable that an = sets, with its place in the source."""
    for node in ast.walk(function):
        match node:
            case ast.arg(name) | ast.Assign([ast.Name(name)]):
                yield name, node


def _line(node: ast.expr | ast.stmt, function: ast.FunctionDef) -> str:
    return f"In {function.name}, line {node.lineno}"
