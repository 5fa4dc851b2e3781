"""A student's file, loaded so that a fault in one statement doesn't stop the others."""

import __future__

import ast
import builtins
import sys
import time
import warnings
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path, PureWindowsPath
from types import CodeType, ModuleType
from typing import Any, cast

from cs42lib.checking.dependencies import reachable
from cs42lib.rubric.repair import Repaired
from cs42lib.rubric.submission import Entry, StandIns, Submission
from cs42lib.running.clock import ScriptedClock
from cs42lib.running.crashes import PYTHON_2_NOTE
from cs42lib.running.functions import Namespace, plain_name
from cs42lib.running.guard import Ending, set_trace
from cs42lib.running.run import Run
from cs42lib.running.turtles import Turtle, is_caused_by_stand_in

MAX_DEMO_STEPS = 200_000  # for a bare call at the top level, such as one that draws a picture


class FileSubmission(Submission):
    """A file's top-level statements, which are run one at a time."""

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, path.read_text(encoding="utf-8")
        parsed = Repaired(self.source)
        self.statements = parsed.statements
        nodes = [node for statement in self.statements for node in ast.walk(statement)]
        imported = {n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)}
        imported |= {a.name for n in nodes if isinstance(n, ast.Import) for a in n.names}
        super().__init__({}, imported | {node.id for node in nodes if isinstance(node, ast.Name)})
        self.notes += parsed.notes
        self._missing_names: set[str] = set()  # of statements that can't run on this machine
        if "turtle" in imported:
            sys.modules["turtle"] = cast(ModuleType, Turtle())
            self.notes.append("It was run without a screen, so its turtle drew nothing.")
        self._shorten_paths([node for node in nodes if isinstance(node, ast.Constant)])
        packages = [each.parent for each in path.parent.glob("*/__init__.py")]
        self._own_modules = [each.stem for each in [*path.parent.glob("*.py"), *packages]]
        self._python_2_names = self._python_2_stand_ins(parsed.old_prints)
        self._for_import: list[CodeType] = []  # the statements to run before calling a function
        self._for_script: list[CodeType] = []  # the statements to run as the whole program
        self._import()
        self.entry_points = entry_points(self.statements)

    def run(self, stand_ins: StandIns, entry: Entry) -> None:
        namespace = self.latest_globals = self._new_module(self.path.stem if entry else "__main__")
        installed: Namespace = {}
        for code in self._for_import if entry else self._for_script:
            exec(code, namespace)
            self.install(stand_ins, namespace, installed)
        if entry:
            entry(namespace)

    def is_machine_error(self, error: BaseException | None) -> bool:
        if isinstance(error, NameError):  # a skipped `import *` may have defined any name
            return error.name in self._missing_names or "*" in self._missing_names
        if "turtle" in self.used_names and is_caused_by_stand_in(error):
            return True
        return super().is_machine_error(error)

    def _find_spellings(self, name: str) -> list[str]:
        """If the file lacks the name, a function whose name is about one letter off counts."""
        if spellings := super()._find_spellings(name):
            return spellings
        functions = {
            plain_name(each): each for each, value in self.namespace.items() if callable(value)
        }
        return [functions[each] for each in get_close_matches(plain_name(name), functions, 1, 0.88)]

    def _compile(self, statement: ast.stmt) -> CodeType:
        flags = __future__.annotations.compiler_flag if "import annotations" in self.source else 0
        with warnings.catch_warnings(action="ignore"):
            code: CodeType = compile(ast.Module([statement], []), self.path, "exec", flags)
        return code

    def _import(self) -> None:
        """Run each statement once, and sort them into `_for_import` and `_for_script`.

        One that fails is left out of both, until the program starts: at the main trick, or at a
        statement that asks for input, exits or takes long. From there on, the script has them all.
        """
        self.namespace = self.latest_globals = self._new_module(self.path.stem)
        self.has_main_trick = program_started = False
        for statement in self.statements:
            code = self._compile(statement)
            if "__main__" in code.co_consts and "__name__" in code.co_names:
                self.has_main_trick = program_started = True
                self._for_script.append(code)
                continue
            run = self._try_statement(statement, code)
            needs_the_program = program_started and isinstance(run.error, NameError)
            if not run.failure:
                self._for_import.append(code)
            elif not needs_the_program:
                why = "It takes a while." if _is_slow_call(statement, run) else run.failure
                self.notes.append(f"Line {statement.lineno} was skipped on import. {why}")
            asked_or_exited = run.ending in (Ending.CUT_SHORT, Ending.EXITED)
            program_started |= asked_or_exited or _is_slow_call(statement, run)
            if program_started or not run.failure or statement is self.statements[-1]:
                self._for_script.append(code)
        self.python_2_line = 0

    def _try_statement(self, statement: ast.stmt, code: CodeType) -> Run:
        """Run it within the limits. If this machine can't, record the names that it mentions."""
        run = Run(MAX_DEMO_STEPS if isinstance(statement, ast.Expr) else None)
        with ScriptedClock().running({}, "datetime" in self.used_names):
            run.execute(partial(self._execute, statement, code))
        if self.is_machine_error(run.error):
            aliases = [node.name for node in ast.walk(statement) if isinstance(node, ast.alias)]
            self._missing_names.update(code.co_names, aliases)
        return run

    def _execute(self, statement: ast.stmt, code: CodeType) -> None:
        """Run a statement. Importing an installed library counts toward none of the limits."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            packages = {name.partition(".")[0] for name in code.co_names}
            if packages.isdisjoint(self._own_modules):
                set_trace(None)
        exec(code, self.namespace)

    def _new_module(self, name: str) -> Namespace:
        # The student's other modules are imported again too, and hide any of the same name.
        for own in self._own_modules:
            sys.modules.pop(own, None)
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(self._python_2_names, __file__=str(self.path))
        return vars(module)

    def _shorten_paths(self, constants: list[ast.Constant]) -> None:
        """Replace a path on the student's own machine with the file of that name in this folder."""
        for constant in constants:
            if isinstance(text := constant.value, str) and "." in text and "\n" not in text:
                name = PureWindowsPath(text).name
                with suppress(OSError, ValueError):
                    if name != text and Path(name).is_file() and not Path(text).exists():
                        constant.value = name
                        self.notes.append(f"Line {constant.lineno}'s path was read as {name}.")

    def _python_2_stand_ins(self, old_prints: int) -> Namespace:
        """The Python 2 functions that the handouts use. Calling one sets `python_2_line`."""

        def call(module: ModuleType, name: str, *args: object, **keywords: object) -> Any:
            caller = sys._getframe(1)
            if caller.f_code.co_name != "<module>":
                self.python_2_line = self.python_2_line or caller.f_lineno
            return vars(module)[name](*args, **keywords)

        def old_input(prompt: object = "") -> object:
            line = input(prompt)
            return int(line) if line.isdecimal() else line

        stand_ins: Namespace = {}
        for old, new in {"_old_print": "print", "raw_input": "input", "xrange": "range"}.items():
            if old in self.used_names:
                stand_ins[old] = partial(call, builtins, new)
        if stand_ins and not old_prints:
            self.notes.append(f"It uses {' and '.join(stand_ins)}. {PYTHON_2_NOTE}")
        if "time.clock()" in self.source:
            vars(time)["clock"] = partial(call, time, "perf_counter")
        if old_prints >= 3:  # the whole file is Python 2, whose input() returns numbers
            stand_ins["input"] = old_input
        return stand_ins


def _is_slow_call(statement: ast.stmt, run: Run) -> bool:
    return run.runaway and isinstance(statement, ast.Expr)


def entry_points(statements: list[ast.stmt]) -> list[str]:
    """The functions and classes that lead to input(): main, then those that nothing calls."""
    uses = {
        statement.name: {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        for statement in statements
        if isinstance(statement, ast.FunctionDef | ast.ClassDef)
    }
    asking = reachable(["input", "raw_input"], lambda used: [n for n in uses if used in uses[n]])
    called = {name for user in uses for name in uses[user] - {user}}
    return sorted(filter(asking.__contains__, uses), key=lambda n: (n != "main", n in called))
