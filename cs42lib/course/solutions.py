"""Pieces of a problem's answers.py, as text that runs by itself."""

import ast
import inspect
from collections.abc import Callable, Collection
from functools import cache
from types import ModuleType

from cs42lib.checking.dependencies import reachable

HELPERS_COMMENT = "# This also defines these helpers, and replaces any of yours so named:"


def solution_source(model: Callable[..., object]) -> str:
    """The function, after the imports, constants and helpers that it needs."""
    module = inspect.getmodule(model)
    assert module
    pieces, name = definitions(module), model.__name__
    needed = needed_by(name, module) - {name}
    texts = {each: text for each, text in pieces.items() if each in needed}
    helpers = [each for each in texts if texts[each].startswith("def ")]
    imports = [text for text in texts.values() if text.startswith("import ")]
    constants = [text for text in texts.values() if not text.startswith(("def ", "import "))]
    comment = [HELPERS_COMMENT, *(f"#   {each}" for each in helpers)] if helpers else []
    head = "\n\n".join("\n".join(lines) for lines in (comment, imports, constants) if lines)
    functions = [pieces[each] for each in [*helpers, name]]
    return "\n\n\n".join([head, *functions]).lstrip() + "\n"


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
    return "".join(f"{text}\n\n\n" for name, text in definitions(module).items() if name in needs)


def needed_by(name: str, module: ModuleType, skipped: Collection[str] = ()) -> set[str]:
    """The name, and each of the module's definitions that it uses, however indirectly."""
    pieces = definitions(module)

    def uses(user: str) -> set[str]:
        mentioned = {n.id for n in ast.walk(ast.parse(pieces[user])) if isinstance(n, ast.Name)}
        return mentioned.intersection(pieces).difference(skipped)

    return set(reachable([name], uses))
