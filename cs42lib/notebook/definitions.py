"""Which of a notebook's statements define each name, and which other statements those need."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from cs42lib.checking.dependencies import reachable
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.running.functions import same_name


class Definitions:
    """Tracks which statement last assigned or changed each name, without running anything."""

    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.last: dict[str, Statement] = {}
        # For each name, the statement that last assigned it, and those that changed it since.
        self.statements_behind: dict[str, list[Statement]] = defaultdict(list)
        self._earlier: dict[Statement, dict[str, Statement]] = {}  # `last`, when each one ran
        self._aliases: dict[str, set[str]] = defaultdict(set)  # names for parts of one object
        for each in statements:
            self._add(each)

    def is_written(self, name: str) -> bool:
        """Did the student's own code define this name, as more than a stub?"""
        last = self.last.get(name)
        return not (last is None or last.is_given or last.imports_cs42lib or last.is_stub)

    def written_as(self, name: str) -> list[str]:
        """The student's names for a function that they have written, such as inMSet for in_mset."""
        return [other for other in self.last if same_name(other, name) and self.is_written(other)]

    def with_dependencies(self, names: Iterable[str]) -> list[str]:
        """These names, and all that the functions among them use, however indirectly."""
        last = self.last
        return reachable(
            names, lambda n: last[n].uses if n in last and last[n].is_import_or_def else []
        )

    def needs(self, statement: Statement, without: Collection[str] = ()) -> Iterator[Statement]:
        """The definitions of what it uses, apart from the names in `without`.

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
            if previous and not (previous.is_import_or_def and last.is_import_or_def):
                yield previous
            if not previous or last.is_import_or_def or has_function:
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
        variables = [each for each in kept if not each.is_import_or_def]
        return reachable(
            [*imports, *variables, *roots],
            lambda each: (other for other in self.needs(each, without) if other.is_import_or_def),
        )

    def _add(self, statement: Statement) -> None:
        changed = []
        if not statement.is_import_or_def:
            self._note_aliases(statement.node)
            changed = self._variables_changed(statement)
            used = self.with_dependencies([*statement.uses, *changed])
            self._earlier[statement] = {name: self.last[name] for name in used if name in self.last}
        for name in dict.fromkeys([*statement.makes, *changed]):
            self.last[name] = statement
            kept = self.statements_behind[name] if name in changed else []
            self.statements_behind[name] = [*kept, statement]
        if isinstance(statement.node, ast.Delete):
            for name in map(ast.unparse, statement.node.targets):
                self.last.pop(name, None)

    def _note_aliases(self, statement: ast.stmt) -> None:
        """After `row = table[0]` or `for row in table`, a change of either is a change of both."""
        for node in ast.walk(statement):
            match node:
                case ast.Assign([target], ast.Name() | ast.Subscript() | ast.Attribute() as source):
                    sources = [_root_name(source)]
                case ast.For(target, source):
                    sources = _names_in(source)
                case _:
                    continue
            for source_name in sources:
                if source_name in self.last and self.last[source_name].is_import_or_def:
                    continue
                for name in _names_in(target):
                    self._aliases[name].add(source_name)
                    self._aliases[source_name].add(name)

    def _variables_changed(self, statement: Statement) -> list[str]:
        """The variables whose value afterwards depends on their value before the statement."""
        node, last = statement.node, self.last
        by_call = self._changed_by_call(node)
        in_place = [*_changed_by(node), *by_call]
        in_place = reachable(in_place, self._aliases.__getitem__)
        changed = [name for name in in_place if name in last and not last[name].is_import]
        changed += [name for name in by_call if name not in last and name.isidentifier()]
        if not isinstance(node, ast.Assign | ast.AnnAssign | ast.ClassDef | ast.For):
            changed += statement.makes  # A statement such as `if` or += may keep the old value.
        return changed

    def _changed_by_call(self, node: ast.stmt) -> list[str]:
        """The variables that a call such as `fill(table)` changes.

        A call that leads to `main` or `input` runs the program, so we take it to change none.
        """
        match node:
            case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in self.last:
                called = self.last[name]
                is_program = not {"main", "input"}.isdisjoint(self.with_dependencies([name]))
                if isinstance(called.node, ast.FunctionDef) and not is_program:
                    passed = zip(called.node.args.args, map(ast.unparse, arguments), strict=False)
                    outer_names = {n: n for n in called.uses}
                    outer_names |= {parameter.arg: text for parameter, text in passed}
                    return [outer_names[n] for n in _changed_by(called.node) if n in outer_names]
        return []


def work_in(cells: list[Cell], exercises: Collection[str]) -> list[Statement]:
    """The cells' statements, without any that would wipe out an answer.

    Those are a stub that follows a written answer, and a slip such as `score = score(a, b)`.
    """
    kept, written = [], set[str]()
    for statement in (each for cell in cells for each in cell.statements):
        is_late_stub = statement.is_stub and statement.makes <= written
        if not (is_late_stub or any(_is_slip(statement, name) for name in exercises)):
            kept.append(statement)
            if not (statement.is_stub or statement.imports_cs42lib):
                written |= statement.makes
    return kept


def _is_slip(statement: Statement, function: str) -> bool:
    """Does the statement delete the function, or give its name to a value that is no function?"""
    match statement.node:
        case ast.Delete(targets):
            return function in map(ast.unparse, targets)
        case ast.Assign(value=ast.Call(called)):
            return function in statement.makes and ast.unparse(called) == function
        case ast.Assign(value=ast.Lambda() | ast.Name() | ast.Attribute()):
            return False
    is_assignment = isinstance(statement.node, ast.Assign | ast.AugAssign | ast.For)
    return is_assignment and function in statement.makes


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
                yield _root_name(target)
            case ast.Global(names):
                yield from names


def _root_name(expression: ast.expr) -> str:
    """The variable that an expression such as `table[0].size` starts from."""
    while isinstance(expression, ast.Subscript | ast.Attribute):
        expression = expression.value
    return ast.unparse(expression)


def _names_in(expression: ast.expr) -> list[str]:
    return [node.id for node in ast.walk(expression) if isinstance(node, ast.Name)]
