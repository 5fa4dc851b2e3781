"""The parts of a function's syntax tree: its blocks, its expressions and its variables."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass

from cs42lib.running.functions import Function
from cs42lib.running.places import parsed

LAST_LINE = 10**6  # later than any line of a function


@dataclass(frozen=True, eq=False)
class Block:
    """The statements that are indented under a line. `owner` has them in its `field`."""

    owner: ast.stmt
    field: str
    statements: list[ast.stmt]
    next_line: int  # of the first statement after the block

    def line_at(self, index: int) -> int:
        """The line of the statement with this index, or of whatever follows the block."""
        return self.statements[index].lineno if index < len(self.statements) else self.next_line


@dataclass(frozen=True)
class Slot:
    """Where an expression or a statement is in the tree."""

    node: ast.expr | ast.stmt
    parent: ast.AST
    field: str
    statement: ast.stmt  # the innermost one that has the node


def definition_of(function: Function) -> ast.FunctionDef | None:
    """The function's `def` statement without its docstring, if Python still has the source."""
    if not inspect.isfunction(function):
        return None
    for node in ast.walk(parsed(function.__code__.co_filename)):
        if isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name:
            first = node.decorator_list[0] if node.decorator_list else node
            if first.lineno == function.__code__.co_firstlineno:
                if ast.get_docstring(node) and len(node.body) > 1:
                    del node.body[0]
                return node
    return None


def blocks_in(owner: ast.stmt, next_line: int = LAST_LINE) -> Iterator[Block]:
    """The statement's blocks, and all those inside them."""
    otherwise: list[ast.stmt] = getattr(owner, "orelse", [])
    after_body = otherwise[0].lineno if otherwise else next_line
    for field, following in [("body", after_body), ("orelse", next_line)]:
        if statements := getattr(owner, field, []):
            yield (block := Block(owner, field, statements, following))
            for index, statement in enumerate(statements):
                yield from blocks_in(statement, block.line_at(index + 1))


def slots_in(parent: ast.AST, statement: ast.stmt | None = None) -> Iterator[Slot]:
    """Each statement and expression in a function's body that may be edited.

    The text of an f-string may not. Nor may an exponent, unless it is a constant: a large one could
    take hours to work out, in a single line that nothing can stop.
    """
    for field, value in ast.iter_fields(parent):
        is_power = field == "right" and isinstance(getattr(parent, "op", None), ast.Pow)
        if isinstance(parent, ast.FunctionDef) and field != "body":
            continue
        for node in value if isinstance(value, list) else [value]:
            if not isinstance(node, ast.AST) or (is_power and not isinstance(node, ast.Constant)):
                continue
            around = node if isinstance(node, ast.stmt) else statement
            is_text = isinstance(parent, ast.JoinedStr) or field == "format_spec"
            if around and isinstance(node, ast.expr | ast.stmt) and not is_text:
                yield Slot(node, parent, field, around)
            if not is_power:
                yield from slots_in(node, around)


def parameters_of(function: ast.FunctionDef) -> list[str]:
    """The names of its parameters, in order."""
    return [each.arg for each in function.args.args]


def variables_in(function: ast.FunctionDef) -> list[str]:
    """The names of its parameters, and then of the other variables that it sets."""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    assigned = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return list(dict.fromkeys(parameters_of(function) + assigned))


def globals_in(function: ast.FunctionDef) -> set[str]:
    """The names that it uses and that aren't its own variables."""
    names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return names.difference(variables_in(function))
