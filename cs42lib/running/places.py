"""A place in a student's code where it crashed or was stopped: the source there, and its values."""

import ast
import dis
import linecache
import re
import warnings
from contextlib import suppress
from functools import cached_property
from inspect import isroutine
from itertools import islice
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from pure_eval import CannotEval, Evaluator

from cs42lib.common.errors import listed
from cs42lib.running.values import short_repr

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
MAX_VALUES, MAX_VALUE_LENGTH, MAX_LINE_LENGTH = 6, 80, 200


class Place:
    """The instruction that a function is running, or else the one at this offset in its code."""

    def __init__(self, frame: FrameType, offset: int | None = None) -> None:
        offset = max(frame.f_lasti if offset is None else offset, 0)
        self.frame, self.code, self.global_names = frame, frame.f_code, frame.f_globals
        positions = next(islice(self.code.co_positions(), offset // 2, None))
        line, end_line, column, end_column = (number or 0 for number in positions)
        self.line = line or frame.f_lineno
        self.start, self.end = (self.line, column), (end_line, end_column)
        self.is_looping = dis.opname[self.code.co_code[offset]] in ("GET_ITER", "FOR_ITER")

    @cached_property
    def path(self) -> list[ast.stmt | ast.expr]:
        """The statements and expressions around the place, innermost first.

        It is empty if Python no longer has the source.
        """
        tree = parsed(self.code.co_filename)
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.expr)]
        return [n for n in nodes if _start(n) <= self.start and self.end <= _end(n)][::-1]

    @property
    def node(self) -> ast.stmt | ast.expr | None:
        """The expression or statement that Python was carrying out."""
        return self.path[0] if self.path else None

    @cached_property
    def operands(self) -> list[ast.expr]:
        """The expressions whose values that node works on."""
        match self.path:
            case [ast.For(iter=source), *_]:
                return [source]
            case [ast.Tuple(ctx=ast.Store()), ast.Assign(_, source) | ast.For(_, source), *_]:
                return [source]
            case [node, *_] if isinstance(node, (*COMPREHENSIONS, ast.GeneratorExp)):
                return [each.iter for each in node.generators]
            case [ast.expr() as source, *_] if self.is_looping:  # as newer Pythons place a loop
                return [source]
            case [ast.Call(args=args, keywords=keywords), *_]:
                return [*args, *(keyword.value for keyword in keywords)]
            case [ast.Subscript(value, ast.Slice(lower, upper, step)), *_]:
                return [each for each in (value, lower, upper, step) if each]
            case [ast.Name() as name, *_]:
                return [name]
            case [node, *_]:
                return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        return []

    def value(self, node: ast.expr) -> Any:
        """The value of an expression here. Raises CannotEval if that would need to run any code."""
        return self._evaluator[node]

    def values_in(self, nodes: list[ast.expr]) -> dict[ast.expr, Any]:
        """The value of each of these expressions that has one."""
        values = {}
        for node in nodes:
            with suppress(CannotEval):
                values[node] = self.value(node)
        return values

    @cached_property
    def _evaluator(self) -> Evaluator:
        namespace = {**self.frame.f_builtins, **self.global_names}
        if self.code.co_name != "<module>":
            for local in (*self.code.co_varnames, *self.code.co_cellvars):
                namespace.pop(local, None)  # even without a value, it hides a global of that name
            namespace |= self.frame.f_locals
        if not self.code.co_name.endswith("comp>"):
            # From Python 3.12, a comprehension's variables are gone once it has raised.
            for around in (node for node in self.path if isinstance(node, COMPREHENSIONS)):
                for node in ast.walk(around):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        namespace.pop(node.id, None)
        return Evaluator(namespace)

    def heading(self) -> str:
        """The function's name and the line's number, with the file's name if it isn't a cell."""
        named = self.code.co_qualname.partition(".<locals>.<")[0]  # not a lambda or comprehension
        function = named.rpartition("<locals>.")[2]
        file = Path(self.code.co_filename).name
        where = f"line {self.line}"
        if re.fullmatch(r"\D.*\.py", file):  # a cell's file has a number for its name
            where += f" of {file}"
        return f"At {where}" if function.startswith("<") else f"In {function}, {where}"

    def marked_line(self) -> list[str]:
        """The line, and under it a line that has ^ below the place. Nothing, without the source."""
        text = linecache.getline(self.code.co_filename, self.line).rstrip()
        if not self.node or len(text) > MAX_LINE_LENGTH:
            return [f"    {text.strip()[:MAX_LINE_LENGTH]}"] if text else []
        marked = self.node.iter if isinstance(self.node, ast.For) else self.node
        first = marked.col_offset if marked.lineno == self.line else 0
        last = marked.end_col_offset if marked.end_lineno == self.line else None
        data = text.encode()  # Python counts columns in bytes
        before, part = data[:first].decode().lstrip(), data[first:last].decode().lstrip()
        return [f"    {text.lstrip()}", f"    {' ' * len(before)}{'^' * len(part)}"]

    def values_sentence(self, parts: list[ast.expr]) -> str:
        """A sentence with the values of these expressions, and of the variables in them."""
        variables = [n for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)]
        phrases = {}
        for node, value in self.values_in([*variables, *parts]).items():
            text = ast.unparse(node)
            is_code = isroutine(value) or isinstance(value, type | ModuleType)
            if text != short_repr(value) and not is_code:
                phrases[text] = f"{text} is {short_repr(value, MAX_VALUE_LENGTH)}"
        return f"Here {listed([*phrases.values()][:MAX_VALUES])}." if phrases else ""

    def loop_values(self) -> str:
        """A sentence with the values that the loops around this place test or go through."""
        tests = [node.test for node in self.path if isinstance(node, ast.While)]
        tests += [node.iter for node in self.path if isinstance(node, ast.For)]
        variables = [n for test in tests for n in ast.walk(test) if isinstance(n, ast.Name)]
        return self.values_sentence([*variables])

    def quote(self) -> list[str]:
        """The heading, and under it the line of code if Python still has that."""
        text = linecache.getline(self.code.co_filename, self.line).strip()[:MAX_LINE_LENGTH]
        return [f"{self.heading()}:", f"    {text}"] if text else [f"{self.heading()}."]

    def describe(self) -> list[str]:
        """The quote, with the place marked, and then the values there."""
        parts = [self.node.func] if isinstance(self.node, ast.Call) else []
        marks = self.marked_line()[1:]
        return [*self.quote(), *marks, self.values_sentence(parts + self.operands)]


def parsed(filename: str) -> ast.Module:
    """The syntax tree of a file or a cell. It is empty if Python no longer has the source."""
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return ast.parse("".join(linecache.getlines(filename)))
    return ast.Module([], [])


def _start(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0
