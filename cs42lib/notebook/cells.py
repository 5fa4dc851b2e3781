"""Reading a notebook's cells as Python statements, without running them."""

import ast
import copy
import dis
import inspect
import json
import re
import textwrap
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from types import CodeType

from cs42lib.common.errors import InputError
from cs42lib.running.functions import is_stub

MAX_CODE = 2**20  # characters
UNPARSABLE = (SyntaxError, ValueError, RuntimeError, MemoryError)
# IPython turns each % or ! line, and each %% cell, into one call. An exported script has them too.
IPYTHON_CALL = re.compile(r"(?m)^([ \t]*)((?:\w+ = )?)(get_ipython\(\)\.\w+\(.*\))$")
DEFINED_OR_ASSIGNED = re.compile(r"(?m)(?:(?<=^def )|^(?=\w+ *=))(\w+)")
LIBRARY_IMPORT = re.compile(r"(?m)^\w+ (cs42lib|course)\b")  # A course.py needs cs42lib too.
MAGICS_AROUND_PYTHON = ("time", "capture", "prun", "writefile", "file")


class Statement:
    """One of a cell's outermost statements. Its text has the comments that belong to it."""

    def __init__(self, node: ast.stmt, text: str, cell: "Cell") -> None:
        self.node, self.text, self.cell = node, text, cell
        self.last_line = node.end_lineno or node.lineno
        module, flags = ast.Module([node], []), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.code: CodeType = compile(module, cell.filename, "exec", flags)
        self.makes: set[str] = set()  # the global names that it assigns, defines or imports
        self.uses = list(dict.fromkeys(_globals_used(self.code, assigned=self.makes)))
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        self.is_import_or_def = self.is_import or isinstance(node, ast.FunctionDef)
        self.imports_cs42lib = self.is_import and bool(LIBRARY_IMPORT.search(text))
        self.is_given = False  # True for code of ours that is copied into a student's script

    @cached_property
    def is_stub(self) -> bool:
        """Is it a function, or a written answer such as `problem_5`, with nothing in it?"""
        match self.node:
            case ast.Assign([ast.Name(name)], ast.Constant(str(text))):
                return name.startswith("problem_") and not text.strip(". \n")
        return is_stub(self.node)


class Cell:
    """A code cell as plain Python. If it has a syntax error, it has no statements.

    >>> [each.text for each in Cell("%%time\\n# Why\\na = 1  # one\\nb = 2; print(b)").statements]
    ['# Why\\na = 1  # one', 'b = 2', 'print(b)']
    """

    def __init__(self, source: str, id: str | None = None, sitting: str = "") -> None:
        self.source, self.id, self.error = source, id, ""
        self.sitting = sitting  # such as "Sitting 2", from the last such heading above it
        self.filename = f"<cell {zlib.crc32(source.encode(errors='replace')):x}>"
        try:
            with warnings.catch_warnings(action="ignore"):
                self.source = _as_python(source)
                self.statements = list(self._split())
        except UNPARSABLE as error:
            self.statements, self.error = [], str(getattr(error, "msg", error)) or "too complex"

    @cached_property
    def names(self) -> list[str]:
        """The names that the cell makes, or that it would make but for its syntax error."""
        if self.error:
            return DEFINED_OR_ASSIGNED.findall(textwrap.dedent(self.source))
        return [name for each in self.statements for name in sorted(each.makes)]

    def _split(self) -> Iterator[Statement]:
        nodes, lines, taken = ast.parse(self.source).body, self.source.split("\n"), 0
        shared_lines = {node.lineno for node in nodes if node.col_offset}
        for node in nodes:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            last = node.end_lineno or first
            while first - 1 > taken and lines[first - 2].startswith("#"):
                first -= 1
            while last < len(lines) and re.match(r"\s+#", lines[last]):
                last += 1
            text, taken = "\n".join(lines[first - 1 : last]), last
            if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
                for alias in node.names:  # so that each name can be kept or left out alone
                    single = copy.copy(node)
                    single.names = [alias]
                    yield Statement(single, ast.unparse(single), self)
            elif shared_lines & {node.lineno, node.end_lineno}:
                yield Statement(node, ast.unparse(node), self)
            else:
                yield Statement(node, text, self)


def read_cells(data: str | bytes, name: str) -> tuple[list[Cell], list[str]]:
    """The code cells of a notebook's file, and the text of its Markdown cells."""
    try:
        notebook = json.loads(data)
        if notebook["nbformat"] < 4:
            import nbformat

            notebook = nbformat.reads(data, as_version=4)  # type: ignore[no-untyped-call]
        cells = [(c["cell_type"], "".join(c["source"]), c.get("id")) for c in notebook["cells"]]
    except Exception:  # the kind of error depends on where the damage is
        raise InputError(f"{name} is damaged, or is no notebook.") from None
    if sum(len(source) for kind, source, _ in cells if kind == "code") > MAX_CODE:
        raise InputError(f"The code in {name} is over the limit of {MAX_CODE // 2**20} MB.")
    code, sitting = [], ""
    for kind, source, id in cells:
        if kind == "code":
            code.append(Cell(source, id, sitting))
        elif headings := re.findall(r"(?m)^## (Sitting \d+)", source):
            sitting = headings[-1]
    return code, [source for kind, source, _ in cells if kind == "markdown"]


def _globals_used(code: CodeType, assigned: set[str]) -> Iterator[str]:
    """The global names that the code needs from elsewhere, or changes through `global`.

    Each name that it assigns in the usual way is added to `assigned`, and isn't given after that.

    This reads the bytecode, as symtable takes a comprehension's variables for globals from 3.12.
    """
    for each in dis.get_instructions(code):
        if inspect.iscode(each.argval):
            known = assigned if code.co_name == "<module>" else ()
            yield from _globals_used(each.argval, set(known))
        elif each.opname == "STORE_NAME":
            assigned.add(each.argval)
        elif re.search("LOAD_NAME|GLOBAL", each.opname) and each.argval not in assigned:
            yield each.argval


def without_magics(source: str) -> str:
    """Replace each call of IPython with the Python that it holds, as %%time does, or with none."""

    def replacement(call: re.Match[str]) -> str:
        indent, assignment, text = call.groups()
        with suppress(*UNPARSABLE):
            match ast.parse(text, mode="eval").body:
                case ast.Call(args=[ast.Constant(magic), _, ast.Constant(str(body))]):
                    if magic in MAGICS_AROUND_PYTHON:
                        return _as_python(body)
                case ast.Call(args=[ast.Constant("time"), ast.Constant(str(line))]):
                    return indent + assignment + line
        return f"{indent}pass" if indent else ""

    return IPYTHON_CALL.sub(replacement, source)


def _as_python(source: str) -> str:
    source = re.sub(r"\A\s*\n", "", re.sub("\r\n?", "\n", source))  # IPython counts lines so
    try:
        ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
    return without_magics(source)
