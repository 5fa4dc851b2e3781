"""Pieces of a problem's answers.py or of a course.py, as text that runs by itself."""

import ast
import inspect
import linecache
import re
from collections.abc import Collection
from functools import cache
from types import ModuleType

from cs42lib.checking.dependencies import reachable
from cs42lib.running.functions import Function


def solution_source(model: Function, defined: Collection[str] = ()) -> str:
    """The function as a student would write it, after what it needs that isn't `defined`."""
    return f"{support_for(model, defined)}{source_of(model)}\n"


def source_of(model: Function) -> str:
    """A model answer's definition, without decorators or annotations."""
    return without_annotations(sources_by_name(model)[model.__name__])


def head_of(model: Function) -> str:
    """A model answer's def line and docstring."""
    source = source_of(model)
    [function] = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    return "\n".join(source.splitlines()[: function.body[0].end_lineno])


def stub(model: Function) -> str:
    """A model answer with only its docstring for a body."""
    return f"{head_of(model)}\n    ..."


def without_annotations(source: str) -> str:
    """A definition without its type annotations, which the lessons don't teach."""
    [function] = ast.parse(source).body
    if not isinstance(function, ast.FunctionDef):
        return source
    lines, first = source.splitlines(), function.body[0]
    if lines[first.lineno - 1][: first.col_offset].strip():  # The body is on the def line.
        return source
    body = "\n".join(lines[first.lineno - 1 :])
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            body = body.replace(f": {ast.get_source_segment(source, node.annotation)} =", " =")
    return f"{_decorators(function)}def {function.name}({ast.unparse(function.args)}):\n{body}"


def _decorators(node: ast.stmt) -> str:
    """A line for each of its decorators, except add_exercise."""
    texts = map(ast.unparse, getattr(node, "decorator_list", []))
    return "".join(f"@{text}\n" for text in texts if "add_exercise(" not in text)


def sources_by_name(home: ModuleType | Function) -> dict[str, str]:
    """The source of each definition and import in a module or a model's file, by name.

    The model itself comes without its decorators.
    """
    pieces = dict(_sources_in("".join(linecache.getlines(inspect.getfile(home)))))
    if home.__name__ in pieces:
        pieces[home.__name__] = re.sub(r"\A(@.*\n)+", "", pieces[home.__name__])
    return pieces


@cache
def _sources_in(source: str) -> dict[str, str]:
    pieces = {}
    for node in ast.parse(source).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                pieces[name] = f"{_decorators(node)}{ast.get_source_segment(source, node)}"
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                for alias in aliases:
                    node.names = [alias]
                    pieces[alias.asname or alias.name.partition(".")[0]] = ast.unparse(node)
    return pieces


def support_for(model: Function, defined: Collection[str]) -> str:
    """The imports, constants and helpers that the function needs, but for the `defined` ones."""
    needs = needed_by(model.__name__, model, defined) - {model.__name__}
    texts = [text for name, text in sources_by_name(model).items() if name in needs]
    return "".join(f"{without_annotations(text)}\n\n\n" for text in texts)


def needed_by(name: str, home: ModuleType | Function, skipped: Collection[str] = ()) -> set[str]:
    """The name, and each of the `sources_by_name` that it uses, however indirectly."""
    pieces = sources_by_name(home)

    def uses(user: str) -> set[str]:
        mentioned = {n.id for n in ast.walk(ast.parse(pieces[user])) if isinstance(n, ast.Name)}
        return mentioned.intersection(pieces).difference(skipped)

    return set(reachable([name], uses))
