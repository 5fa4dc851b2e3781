"""Small mechanical changes to a function of an answers.py, for testing that checks notice them."""

import ast
import inspect
import linecache
import re
import warnings
from copy import deepcopy
from itertools import chain

from cs42lib.checking import edits
from cs42lib.checking.syntax import definition_of

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
LOOPS = (ast.For, ast.While)


def mutants(model):
    """Each mutant's source: another test, bound, operator, string or argument, or a moved line."""
    tree = ast.parse(inspect.getsource(model)).body[0]
    seen = {ast.unparse(tree)}
    for place, node in enumerate(_nodes(tree)):
        for change in _changes(node, tree):
            mutant = deepcopy(tree)
            change(_nodes(mutant)[place])
            source = ast.unparse(mutant)
            if source not in seen and _compiles(source):
                seen.add(source)
                yield source


def searched_edits(model):
    """The source after each edit of its own lines that the search for a lead would try."""
    tree = definition_of(model)
    simple = edits.small_edits(tree, []), edits.rearrangements(tree)
    for edit in chain(*simple, edits.other_variables(tree, ast.Load), edits.adjustments(tree)):
        # A tuple may stand for a list, and a student chooses what to print and when.
        lines = [ast.unparse(each).splitlines()[0] for each in edit.statements]
        is_free = edit.kind is edits.EditKind.CONVERTED or re.search(
            "print|input|== secret", str(lines)
        )
        with edit.made():
            source = ast.unparse(tree)
        if not is_free and _compiles(source):
            yield source


def defined(source, name, module):
    """The function in the source, among a fresh copy of the module's names."""
    names = {"__name__": "notebook"}
    for text in inspect.getsource(module), source:
        cell = f"<cell-{hash(text)}>"
        linecache.cache[cell] = len(text), None, text.splitlines(keepends=True), cell
        exec(compile(text, cell, "exec"), names)
    return names[name]


def _nodes(tree):
    """The function's nodes, without its def line and its docstring."""
    return [tree, *(node for statement in tree.body[1:] for node in ast.walk(statement))]


def _replace(node, other):
    node.__class__, node.__dict__ = other.__class__, dict(other.__dict__)


def _string_changes(node):
    """A string is emptied. An f-string loses its f, or shows another value."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield lambda n: setattr(n, "value", "" if n.value else "x")
    if isinstance(node, ast.JoinedStr) and any(hasattr(v, "conversion") for v in node.values):
        yield lambda n: _replace(n, ast.Constant(ast.unparse(n)[2:-1]))
    if isinstance(node, ast.FormattedValue):
        yield lambda n: setattr(n, "value", ast.Constant(9))


def _argument_changes(node):
    """Two arguments change places, the last is left out, or a call gives way to its argument."""
    if isinstance(node, ast.Call) and node.args:
        for at in range(1, len(node.args)):
            yield lambda n, at=at: n.args.insert(at - 1, n.args.pop(at))
        yield lambda n: n.args.pop()
        yield lambda n: _replace(n, n.args[0])


def _changes(node, tree):
    yield from _string_changes(node)
    yield from _argument_changes(node)
    if isinstance(node, ast.Compare):
        for new in SWAPS.get(type(node.ops[0]), ()):
            yield lambda n, new=new: setattr(n, "ops", [new()])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for new in SWAPS.get(type(node.op), ()):
            yield lambda n, new=new: setattr(n, "op", new())
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield lambda n: setattr(n, "value", not n.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        for by in (1, -1):
            yield lambda n, by=by: setattr(n, "value", n.value + by)
    parameters = [each.arg for each in tree.args.args]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in parameters:
        for other in parameters:
            yield lambda n, other=other: setattr(n, "id", other)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range":
        for op in (ast.Add, ast.Sub):
            yield lambda n, op=op: n.args.append(ast.BinOp(n.args.pop(), op(), ast.Constant(1)))
    for block in ("body", "orelse"):
        lines = getattr(node, block, None)
        for at in range(node is tree, len(lines)) if isinstance(lines, list) else ():
            yield from _line_changes(lines, block, at)


def _line_changes(lines, block, at):
    def drop(n):
        getattr(n, block)[at] = ast.Pass()

    def in_from_above(n):
        body = getattr(n, block)
        body[at].body.insert(0, body[at - 1])
        del body[at - 1]

    def in_from_below(n):
        body = getattr(n, block)
        body[at].body.append(body.pop(at + 1))

    def out_below(n):
        body = getattr(n, block)
        body.insert(at + 1, body[at].body.pop())

    def out_above(n):
        body = getattr(n, block)
        body.insert(at, body[at].body.pop(0))

    yield drop
    if isinstance(lines[at], LOOPS):
        if at > 0:
            yield in_from_above
        if at + 1 < len(lines):
            yield in_from_below
        if len(lines[at].body) > 1:
            yield from (out_below, out_above)


def _compiles(source):
    try:
        with warnings.catch_warnings(action="error"):
            return bool(compile(source, "<cell>", "exec"))
    except SyntaxError:  # a break outside its loop
        return False
