"""A notebook's cells as one script, for `hand_in` and for the grader. None of it is run here."""

import ast
import inspect
import re
from functools import cache
from itertools import pairwise

from cs42lib.checking.dependencies import reachable
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import exercises_of, starter_files
from cs42lib.course.solutions import definitions, needed_by
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.makers import Makers
from cs42lib.rubric.file_submission import entry_points
from cs42lib.running.functions import is_stub

LESSON_IMPORT = "from cs42lib.lessons import"
MAIN_TRICK = 'if __name__ == "__main__":\n    main()'
QUESTION = re.compile(r"^## Problem (\d+) ##\n((?:#.*\n?)*)", re.MULTILINE)  # answered in prose
START = re.compile(r"(?m)^(if __name__.*:\s*)?(\w+)\(\)[ \t]*(#.*)?\Z")


def script(cells: list[Cell], prose: list[str], problem: Problem) -> str:
    """The program in a notebook. Of a lesson, only the exercises and what they use count."""
    is_lesson = any(LESSON_IMPORT in cell.source for cell in cells)
    program = Script([each for cell in cells for each in cell.statements], problem, is_lesson)
    header = [cell.source.strip() for cell in cells if not (cell.statements or cell.error)]
    if not is_lesson:
        header += [re.sub("(?m)^", "# ", cell.strip("\n")) for cell in prose]
    only_tries = []  # a cell with a syntax error counts only if it is the one try at a function
    for cell in (cell for cell in cells if cell.error):
        if not all(map(program.makers.is_written, re.findall(r"(?m)^def (\w+)", cell.source))):
            only_tries.append(cell.source)
    parts = [*header, program.code(), *only_tries, program.ending()]
    return "\n\n\n".join(filter(None, parts)) + "\n"


class Script:
    """Statements as a program that runs without cs42lib. The starter's given code is copied in."""

    def __init__(self, statements: list[Statement], problem: Problem, is_lesson: bool) -> None:
        self.problem, self.is_lesson = problem, is_lesson
        self.given = {name: Cell(text).statements[0] for name, text in given(problem).items()}
        uses_library = is_lesson or any(each.imports_cs42lib for each in statements)
        ours = list(self.given.values()) if uses_library else []
        self.library: set[str] = set()  # names of the library's that the script can't have
        if is_lesson:
            pieces = definitions(problem.module("answers"))
            ours += [Cell(stub(pieces[name])).statements[0] for name in exercises(problem)]
        standalone = [new for each in statements for new in self._without_library(each)]
        self.makers = Makers([*ours, *standalone], exercises(problem), set(ours))
        self.statements = self._of_lesson(standalone) if is_lesson else self._of_all(standalone)

    def code(self) -> str:
        """The statements, with two blank lines around each one that has several lines."""
        text = self._text_of(self.statements[0]) if self.statements else ""
        for before, each in pairwise(self.statements):
            if any("\n" in part.text or part.text.startswith("def ") for part in (before, each)):
                text += "\n\n"
            elif before.is_import != each.is_import:
                text += "\n"
            text += "\n" + self._text_of(each)
        return text

    def ending(self) -> str:
        """A lesson's main trick, and each answer in words as a comment, or else its question."""
        parts = [MAIN_TRICK] if self.is_lesson else []
        for number, question in questions(self.problem).items():
            answer = re.sub("(?m)^", "# ", self.answer(number)).replace("# \n", "#\n")
            parts.append(f"## Problem {number} ##\n{answer if self.answer(number) else question}")
        return "\n\n\n".join(parts).strip()

    def answer(self, number: str) -> str:
        """The last text of the string `problem_N` that wasn't blank, if any."""
        for each in reversed(self.makers.statements):
            if f"problem_{number}" in each.makes and isinstance(each.node, ast.Assign):
                value = each.node.value  # an f-string has to be shown as it was typed
                text = str(value.value) if isinstance(value, ast.Constant) else each.text
                if text.strip(". \n"):
                    return inspect.cleandoc(text)
        return ""

    def _of_lesson(self, standalone: list[Statement]) -> list[Statement]:
        """The functions and constants that answers.py has too, and all that those use."""
        in_notebook = {name for each in standalone if not each.is_import for name in each.makes}
        required = {*starter(self.problem), *needed_by("main", self.problem.module("answers"))}
        roots = []
        for name, source in definitions(self.problem.module("answers")).items():
            if source.startswith("import "):
                continue
            if written := self.makers.written_as(name):
                roots += written
            elif name in (required if name in exercises(self.problem) else in_notebook):
                roots.append(name)
        return self.makers.statements_for(roots)

    def _of_all(self, standalone: list[Statement]) -> list[Statement]:
        """Every statement, but of several calls such as `main()`, only the last."""
        entries = {"main", *entry_points([each.node for each in standalone])}
        calls = ((each, START.search(each.text)) for each in standalone)
        starts = {each: call[2] for each, call in calls if call and call[2] in entries}
        last = {function: each for each, function in starts.items()}
        kept = [each for each in standalone if each not in starts or last[starts[each]] is each]
        ours = self.makers.ours
        return reachable(
            kept, lambda each: (n for n in self.makers.needs(each) if n in ours or each in ours)
        )

    def _without_library(self, statement: Statement) -> list[Statement]:
        """What replaces a statement. There is nothing for one that runs the library's own code."""

        def unqualified(match: re.Match[str]) -> str:
            is_given = match[1] in self.library and match[2] in self.given
            return match[2] if is_given and match[2] not in statement.makes else match[0]

        if statement.imports_cs42lib:
            match statement.node:
                case ast.ImportFrom(names=[ast.alias(name, alias)]) if name in self.given:
                    return Cell(f"{alias} = {name}").statements if alias else [self.given[name]]
            self.library |= statement.makes
            return []
        if (text := re.sub(r"\b(\w+)\.(\w+)", unqualified, statement.text)) != statement.text:
            [statement] = Cell(text).statements
        if not statement.is_definition and self.library.intersection(statement.uses):
            self.library |= statement.makes
            return []
        self.library -= statement.makes
        return [statement]

    def _text_of(self, statement: Statement) -> str:
        """A given function gets its own imports where `from time import time` or * hides them."""
        text = statement.text
        for name in statement.uses if statement in self.makers.ours else ():
            ours = self.given.get(name)
            hiding = (s for s in self.statements if name in s.makes or "import *" in s.text)
            if ours and ours.is_import and any(ast.unparse(s.node) != ours.text for s in hiding):
                text = text.replace('"""\n', f'"""\n    {ours.text}\n', 1)
        return text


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


@cache
def starter(problem: Problem) -> dict[str, ast.FunctionDef]:
    """The functions of the file that students start from."""
    nodes = ast.parse(starter_files(problem)[problem.homework]).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def questions(problem: Problem) -> dict[str, str]:
    """The starter file's questions that are answered in words, by number."""
    return dict(QUESTION.findall(starter_files(problem)[problem.homework]))


@cache
def exercises(problem: Problem) -> list[str]:
    """The functions of answers.py that students write. A lesson may have other exercises too."""
    names = [each.model.__name__ for each in exercises_of(problem.name)]
    return [name for name in names if name in definitions(problem.module("answers"))]


@cache
def given(problem: Problem) -> dict[str, str]:
    """The pieces of answers.py that give away nothing which the starter leaves to be done."""
    answers = problem.module("answers")
    pieces, to_do = definitions(answers), set(exercises(problem))
    for name in starter(problem).keys() & pieces.keys() - {"main"}:
        node, ours = starter(problem)[name], inspect.signature(getattr(answers, name))
        if not is_stub(node) and [each.arg for each in node.args.args] == list(ours.parameters):
            to_do.discard(name)
    return {name: text for name, text in pieces.items() if not needed_by(name, answers) & to_do}
