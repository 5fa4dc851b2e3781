"""Pieces of a problem's answers.py, as text that runs by itself."""

import ast
import inspect
from collections.abc import Callable, Collection
from functools import cache
from types import ModuleType

from cs42lib.checking.dependencies import reachable


def solution_source(model: Callable[..., object], defined: Collection[str] = ()) -> str:
    """The function as a student would write it, after what it needs that isn't `defined`."""
    return f"{support_for(model, defined)}{without_annotations(inspect.getsource(model))}\n"


def without_annotations(source: str) -> str:
    """A definition without its type annotations, which the lessons don't teach."""
    [function] = ast.parse(source).body
    if not isinstance(function, ast.FunctionDef):
        return source
    body = "\n".join(source.splitlines()[function.body[0].lineno - 1 :])
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            body = body.replace(f": {ast.get_source_segment(source, node.annotation)} =", " =")
    return f"def {function.name}({ast.unparse(function.args)}):\n{body}"


@cache
def definitions(module: ModuleType) -> dict[str, str]:
    """The source of each import, constant and function of a module, by name and in its order."""
    source, pieces = inspect.getsource(module), {}
    for node in ast.parse(source).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.Import(names=[ast.alias(name=name)])
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                pieces[name] = str(ast.get_source_segment(source, node))
    return pieces


def support_for(model: Callable[..., object], defined: Collection[str]) -> str:
    """The imports, constants and helpers that the function needs, but for the `defined` ones."""
    module = inspect.getmodule(model)
    assert module
    needs = needed_by(model.__name__, module, defined) - {model.__name__}
    texts = [text for name, text in definitions(module).items() if name in needs]
    return "".join(f"{without_annotations(text)}\n\n\n" for text in texts)


def needed_by(name: str, module: ModuleType, skipped: Collection[str] = ()) -> set[str]:
    """The name, and each of the module's definitions that it uses, however indirectly."""
    pieces = definitions(module)

    def uses(user: str) -> set[str]:
        mentioned = {n.id for n in ast.walk(ast.parse(pieces[user])) if isinstance(n, ast.Name)}
        return mentioned.intersection(pieces).difference(skipped)

    return set(reachable([name], uses))
