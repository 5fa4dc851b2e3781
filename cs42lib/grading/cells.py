"""Finding the code that made a notebook's variable, among the cells that have been run."""

import ast
import inspect
import linecache
import re
import symtable
import sys
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

MAIN_TRICK = 'if __name__ == "__main__":\n    main()'
QUESTION = re.compile(r"^## Problem (\d+) ##\n((?:#.*\n?)*)", re.MULTILINE)  # answered in prose


@dataclass(frozen=True)
class Statement:
    """One of a cell's outermost statements, with the comments that belong to it."""

    node: ast.stmt
    text: str
    lines: range  # counted from 1


def statements(source: str) -> list[Statement]:
    """The statements of a cell or a file. There are none if it isn't valid Python.

    >>> [each.text for each in statements("# Why\\na = 1  # one\\n\\nb = 2; print(b)")]
    ['# Why\\na = 1  # one', 'b = 2', 'print(b)']
    """
    nodes, lines, found = [], source.split("\n"), []
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        nodes = ast.parse(source).body
    taken = 0
    for node in nodes:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        last = node.end_lineno or first
        while first - 1 > taken and lines[first - 2].startswith("#"):
            first -= 1
        while last < len(lines) and lines[last][:1].isspace() and lines[last].strip()[:1] == "#":
            last += 1
        text, taken = "\n".join(lines[first - 1 : last]), last
        if node.col_offset or any(other.col_offset and other.lineno == last for other in nodes):
            text = str(ast.get_source_segment(source, node))  # it shares a line
        found.append(Statement(node, text, range(first, last + 1)))
    return found


def globals_in(source: str) -> list[str]:
    """The global names that some code uses, and doesn't make itself."""
    tables = [_symbols(source)]
    for table in tables:  # which grows
        tables += table.get_children()
    used = [each.get_name() for table in tables for each in table.get_symbols() if each.is_global()]
    made = made_in(source)
    return [name for name in dict.fromkeys(used) if name not in made]


def made_in(source: str) -> set[str]:
    """The global names that some code assigns, defines or imports."""
    symbols = _symbols(source).get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def _symbols(source: str) -> symtable.SymbolTable:
    """Code that parses but can't run, such as `def f(a, a)`, has none."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        return symtable.symtable(source, "cell", "exec")
    return _symbols("")


class Cells:
    """The cells that a notebook has run, newest first."""

    def __init__(self, names: dict[str, Any]) -> None:
        # IPython gives every cell to linecache, with no date. Only `In` knows what was run again.
        cached = [entry for entry in list(linecache.cache.values()) if entry[1:2] == (None,)]
        sources = ["".join(entry[2]) for entry in cached]  # type: ignore[misc]
        sources += names.get("_ih", [])
        self.names = names
        self.cells = [statements(text) for text in dict.fromkeys(reversed(sources))]

    def import_of(self, name: str) -> tuple[str, str] | None:
        """If the variable was imported: from which module, and a line that imports only it."""
        for module, alias, line in self._imports(name):
            holder = sys.modules.get(module)
            if holder and (getattr(holder, alias, holder) if alias else holder) is self.names[name]:
                return module, line
        return None

    def _imports(self, name: str) -> Iterator[tuple[str, str, str]]:
        for node in (each.node for cell in self.cells for each in cell):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    if (alias.asname or module) == name:
                        yield module, "", f"import {ast.unparse(alias)}"
            elif isinstance(node, ast.ImportFrom) and node.module:
                for alias in node.names:
                    if (alias.asname or alias.name) in (name, "*"):
                        alias = ast.alias(name) if alias.name == "*" else alias
                        line = f"from {node.module} import {ast.unparse(alias)}"
                        yield node.module, alias.name, line

    def source_of(self, name: str) -> str:
        """The code that made the variable, or nothing if no plain statement did."""
        value = self.names[name]
        function = inspect.unwrap(value) if callable(value) else None
        if inspect.isfunction(function) and function.__qualname__ == name:
            code = function.__code__  # this is the version that ran, whatever was typed since
            for each in statements("".join(linecache.getlines(code.co_filename))):
                if code.co_firstlineno in each.lines:
                    outermost = isinstance(each.node, ast.FunctionDef)
                    return each.text if outermost else textwrap.dedent(inspect.getsource(code))
            return ""
        makers = ast.Assign | ast.AnnAssign | ast.ClassDef | ast.FunctionDef
        for cell in self.cells:
            for at, each in reversed(list(enumerate(cell))):
                makes = isinstance(each.node, makers) and name in made_in(each.text)
                if makes and not alters(each.node, name):
                    later = [other.text for other in cell[at + 1 :] if alters(other.node, name)]
                    return "\n".join([each.text, *later])
        return ""


def alters(statement: ast.stmt, name: str) -> bool:
    """Does the statement go on building the variable, as a loop that fills a table does?"""
    for node in (
        () if isinstance(statement, ast.FunctionDef | ast.ClassDef) else ast.walk(statement)
    ):
        match node:
            case (
                ast.AugAssign(target=ast.Name(id=altered))
                | ast.Subscript(value=ast.Name(id=altered), ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=altered))))
            ) if altered == name:
                return True
            case ast.Assign([ast.Name(id=altered)], value) if altered == name:
                if name in globals_in(ast.unparse(value)):  # as in `words = sorted(words)`
                    return True
    return False
