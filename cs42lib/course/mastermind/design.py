"""The facts that the handout grades design on, for the person who marks that half."""

import ast

from cs42lib.rubric.repair import Repaired

MAX_LINES = 12


def design_facts(source: str) -> list[str]:
    """Docstrings, long functions, global variables and one-letter names. These give no marks."""
    parsed = Repaired(source)
    nodes = [node for statement in parsed.statements for node in ast.walk(statement)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    undocumented = [function.name for function in functions if not ast.get_docstring(function)]
    sizes = {function.name: _lines_of_code(function, parsed.lines) for function in functions}
    outside = [s for s in parsed.statements if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
    variables = [
        name
        for statement in outside
        for node in ast.walk(statement)
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        for name in _names_defined(list(ast.walk(target)))
    ]
    variables += [name for node in nodes if isinstance(node, ast.Global) for name in node.names]
    variables = [name for name in variables if name.lower() != "debug"]
    long = [f"{name} ({size})" for name, size in sizes.items() if size > MAX_LINES]
    letters = sorted(name for name in _names_defined(nodes) if len(name) == 1 and name != "_")
    return [
        f"Functions: {len(functions)}. Without a docstring: {_listed(undocumented)}.",
        f"Past {MAX_LINES} lines of code: {_listed(long)}.",
        f"Global variables, besides debug: {_listed(variables)}.",
        f"One-letter names: {_listed(letters)}.",
        *(f"Not all of it could be read. {note}" for note in parsed.notes[:1]),
    ]


def _names_defined(nodes: list[ast.AST]) -> list[str]:
    """The names that these nodes give to variables, parameters and functions."""
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    functions = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    return stored + functions + [node.arg for node in nodes if isinstance(node, ast.arg)]


def _lines_of_code(function: ast.FunctionDef, lines: list[str]) -> int:
    """How many lines its body has, without the docstring, comments and blank lines."""
    body = function.body if ast.get_docstring(function) is None else function.body[1:]
    own = lines[body[0].lineno - 1 : function.end_lineno] if body else []
    return sum(line.strip()[:1] not in ("", "#") for line in own)


def _listed(names: list[str]) -> str:
    return ", ".join(dict.fromkeys(names)) or "none"
