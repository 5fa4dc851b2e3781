"""Which of a notebook's statements make each name, and which other statements those need."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from cs42lib.checking.dependencies import reachable
from cs42lib.notebook.cells import Statement
from cs42lib.running.functions import same_name


class Makers:
    """Tracks which statement last set each name, without running anything.

    A name's maker is the last statement that assigned or changed it, except that a stub replaces
    no function that the student has written. Statements in `ours` are given code, which a stub
    does replace. A name in `functions` is never deleted, or set to a value as by `f = f(1)`.
    """

    def __init__(
        self,
        statements: list[Statement],
        functions: Collection[str] = (),
        ours: Collection[Statement] = (),
    ) -> None:
        self.statements, self.functions, self.ours = statements, functions, ours
        self.last: dict[str, Statement] = {}
        self._earlier: dict[Statement, dict[str, Statement]] = {}  # the makers when each one ran
        for each in self.statements:
            self._add(each)

    def is_written(self, name: str) -> bool:
        """Did the student's own code make this name, as more than a stub?"""
        maker = self.last.get(name)
        return not (maker is None or maker in self.ours or maker.imports_cs42lib or maker.is_stub)

    def written_as(self, name: str) -> list[str]:
        """The student's names for a function that they have written, such as inMSet for in_mset."""
        return [other for other in self.last if same_name(other, name) and self.is_written(other)]

    def with_dependencies(self, names: Iterable[str]) -> list[str]:
        """These names, and all that the functions among them use, however indirectly."""
        last = self.last
        return reachable(
            names, lambda n: last[n].uses if n in last and last[n].is_definition else []
        )

    def needs(self, statement: Statement, without: Collection[str] = ()) -> Iterator[Statement]:
        """The makers of what it uses, apart from the names in `without`.

        A variable comes from before the statement, and a function from its final definition. A
        function inside the statement may read a variable later, so it needs the final value too.
        """
        earlier = self._earlier.get(statement, {})
        nodes = ast.walk(statement.node)
        has_function = any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in nodes)
        for name in dict.fromkeys([*statement.uses, *earlier]):
            previous, last = earlier.get(name), self.last.get(name, earlier.get(name))
            if last is None or name in without:
                continue
            if previous and not (previous.is_definition and last.is_definition):
                yield previous
            if not previous or last.is_definition or has_function:
                yield last

    def statements_for(
        self, names: Iterable[str], without: Collection[str] = ()
    ) -> list[Statement]:
        """The statements that these names need, in an order that runs. Functions come last."""
        roots = [self.last[name] for name in names if name in self.last and name not in without]
        needed = set(reachable(roots, lambda each: self.needs(each, without)))
        made = {name for each in needed for name in each.makes}
        # Following names misses `from math import *`, and `import a.b` if `import a.c` ran later.
        candidates = [each for each in self.statements if each.is_import and each.makes <= made]
        by_text = {
            each.text: each for each in candidates if re.search(r"import (\*|\w+\.)", each.text)
        }
        needed.update(by_text[text] for text in by_text.keys() - {each.text for each in needed})
        kept = [each for each in self.statements if each in needed]
        imports = [each for each in kept if each.is_import]
        variables = [each for each in kept if not each.is_definition]
        return reachable(
            [*imports, *variables, *roots],
            lambda each: (other for other in self.needs(each, without) if other.is_definition),
        )

    def _add(self, statement: Statement) -> None:
        node, last = statement.node, self.last
        if isinstance(node, ast.FunctionDef):
            if not (self.is_written(node.name) and statement.is_stub):
                last[node.name] = statement
            return
        texts = {last[name].text if name in last else "" for name in statement.makes}
        if texts == {statement.text} and not (statement.uses or statement.is_import):
            return  # a constant's cell was run again
        changed = [*_changed_by(node), *self._changed_by_call(node)]
        changed = [name for name in changed if name in last and not last[name].is_import]
        if not isinstance(node, ast.Assign | ast.AnnAssign | ast.ClassDef | ast.For):
            # A statement such as `if` or += may keep the old value, so it depends on that.
            changed += [name for name in statement.makes if not statement.is_import]
        used = self.with_dependencies([*statement.uses, *changed])
        self._earlier[statement] = {name: last[name] for name in used if name in last}
        if isinstance(node, ast.Delete):
            for name in set(map(ast.unparse, node.targets)).difference(self.functions):
                last.pop(name, None)
        for name in [*statement.makes, *changed]:
            if not (name in self.functions and _assigns_no_function(node, name)):
                last[name] = statement

    def _changed_by_call(self, node: ast.stmt) -> list[str]:
        """The variables that a call such as `fill(table)` changes, unless it uses `input`."""
        match node:
            case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in self.last:
                maker = self.last[name]
                is_program = not {"main", "input"}.isdisjoint(self.with_dependencies([name]))
                if isinstance(maker.node, ast.FunctionDef) and not is_program:
                    passed = zip(maker.node.args.args, map(ast.unparse, arguments), strict=False)
                    caller_names = {n: n for n in maker.uses} | {p.arg: text for p, text in passed}
                    return [caller_names[n] for n in _changed_by(maker.node) if n in caller_names]
        return []


def _assigns_no_function(statement: ast.stmt, name: str) -> bool:
    """Is it clear that what the statement gives this name is no function?"""
    match statement:
        case ast.Assign(value=ast.Call(function)):
            return ast.unparse(function) == name
        case ast.Assign(value=ast.Lambda() | ast.Name() | ast.Attribute()):
            return False
    return isinstance(statement, ast.Assign | ast.AugAssign | ast.For)


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    """The variables that it changes in place, as `table[key] = 1` and `rows[0].append(1)` do.

    Any method call that stands alone as a statement is taken to change its object.
    """
    for node in () if isinstance(statement, ast.ClassDef) else ast.walk(statement):
        match node:
            case (
                ast.Subscript(target, ctx=ast.Store() | ast.Del())
                | ast.Attribute(target, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(attr="shuffle"), [target]))
                | ast.Expr(ast.Call(ast.Attribute(target)))
            ):
                while isinstance(target, ast.Subscript | ast.Attribute):
                    target = target.value
                if isinstance(target, ast.Name):
                    yield target.id
            case ast.Global(names):
                yield from names
