"""Gathering a notebook's functions, and all that they use, into a program that runs alone."""

import ast
import inspect
from collections.abc import Callable
from itertools import takewhile

from cs42lib.common.problem import Problem
from cs42lib.exercises.course import starter_files
from cs42lib.exercises.solutions import definitions
from cs42lib.grading.cells import MAIN_TRICK, QUESTION, Cells, globals_in
from cs42lib.lessons.progress import exercises_by_name, is_from_library, is_written, spelling
from cs42lib.running.functions import Names


class ScriptBuilder:
    """The handout's file, made from a notebook's variables. Each piece follows those it uses."""

    def __init__(self, problem: Problem, names: Names) -> None:
        self.problem, self.names, self.cells = problem, names, Cells(names)
        self.answers, self.exercises = problem.module("answers"), exercises_by_name(problem)
        self.ours = definitions(self.answers)
        self.imports: set[str] = set()
        self.pieces: list[str] = []
        self.seen: set[str] = set()
        self.stubs: list[str] = []  # exercises that the student hasn't written
        self.left_out: list[str] = []  # what their code uses, but only the notebook can have
        for name in self.ours:
            if name in self.exercises:
                self.add(spelling(name, names))
            elif name in names and not inspect.ismodule(getattr(self.answers, name)):
                self.add(name)

    def add(self, name: str) -> None:
        """Take in one of the notebook's names."""
        value = self.names.get(name)
        if name in self.seen:
            return
        if name in self.exercises and not is_written(value):
            self.stubs.append(name)
            own = callable(value) and not is_from_library(value) and self.cells.source_of(name)
            self.put(name, own or stub(self.ours[name]), self.add)
        elif name not in self.names or name.startswith("__"):
            return
        elif found := self.cells.import_of(name):
            self.add_import(name, *found)
        elif source := self.cells.source_of(name):
            self.put(name, source, self.add)
        elif name not in ("exit", "open", "quit"):  # IPython has its own of these built-ins
            self.seen.add(name)
            self.left_out.append(name)

    def add_import(self, name: str, module: str, line: str) -> None:
        """Keep an import, unless it is of this library, whose code is then copied in."""
        original = getattr(self.names[name], "__name__", name)
        if module.partition(".")[0] != "cs42lib":
            self.imports.add(line)
        elif original not in self.ours:
            self.left_out.append(name)
        elif original != name:
            self.put(name, f"{name} = {original}", self.add_ours)
        else:
            self.add_given(name)
        self.seen.add(name)

    def add_ours(self, name: str) -> None:
        """Take in a name that the library's code uses. The notebook's own comes first."""
        if name not in self.ours:
            return
        if inspect.ismodule(module := getattr(self.answers, name)):
            if self.names.get(name, module) is module:
                self.imports.add(self.ours[name])
        elif name in self.names or name in self.exercises:
            self.add(name)
        elif name not in self.seen:
            self.add_given(name)

    def add_given(self, name: str) -> None:
        """Copy in a piece of answers.py that is no exercise."""
        source = self.ours[name]
        for used in globals_in(source):
            module = getattr(self.answers, used, None)
            if inspect.ismodule(module) and self.names.get(used, module) is not module:
                # After the student's `from time import time`, our code needs an import of its own.
                source = source.replace('"""\n', f'"""\n    {self.ours[used]}\n\n', 1)
        self.put(name, source, self.add_ours)

    def put(self, name: str, source: str, add: Callable[[str], None]) -> None:
        self.seen.add(name)
        for used in globals_in(source):
            add(used)
        if source not in self.pieces:  # one statement may make several names
            self.pieces.append(source)

    def text(self) -> str:
        """The whole file: header, imports, constants, functions, main trick and prose answers."""
        starter = starter_files(self.problem)[self.problem.homework]
        header = takewhile(lambda line: line.startswith("# "), starter.splitlines())
        imports = sorted(self.imports, key=lambda line: (line.startswith("from"), line))
        constants = [piece for piece in self.pieces if _is_constant(piece)]
        top = "\n\n".join("\n".join(lines) for lines in (header, imports, constants) if lines)
        rest = [piece for piece in self.pieces if piece not in constants]
        prose = [self.prose(*question) for question in QUESTION.findall(starter)]
        return "\n\n\n".join([top, *rest, MAIN_TRICK, *prose]) + "\n"

    def prose(self, number: str, question: str) -> str:
        """The string `problem_N` as a comment, or the question while that has no answer."""
        answer = self.names.get(f"problem_{number}")
        lines = question.splitlines()
        if isinstance(answer, str) and answer.strip(". \n"):
            lines = [f"# {line}".rstrip() for line in inspect.cleandoc(answer).splitlines()]
        return "\n".join([f"## Problem {number} ##", *lines])


def stub(source: str) -> str:
    '''A function without its annotations, and with only its docstring for a body.

    >>> print(stub('def twice(n: int = 1) -> int:\\n    """Double."""\\n    return 2 * n'))
    def twice(n=1):
        """Double."""
        ...
    '''
    (function,) = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    for argument in function.args.args:
        argument.annotation = None
    docstring = ast.get_source_segment(source, function.body[0])
    return f"def {function.name}({ast.unparse(function.args)}):\n    {docstring}\n    ..."


def _is_constant(source: str) -> bool:
    return isinstance(ast.parse(source).body[0], ast.Assign) and not globals_in(source)
