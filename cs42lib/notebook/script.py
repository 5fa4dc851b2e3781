"""A notebook's cells as one script, for `hand_in` and for the grader. None of it is run here."""

import ast
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from cs42lib.checking.dependencies import reachable
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.definitions import Definitions, work_in
from cs42lib.rubric.file_submission import entry_points
from cs42lib.running.functions import same_name

LESSON_IMPORT = "from cs42lib.lessons import"
MAIN_TRICK = 'if __name__ == "__main__":\n    main()'
# A statement that only calls a function, perhaps under the main trick.
BARE_CALL = re.compile(r"(?m)^(if __name__.*:\s*)?(\w+)\(\)[ \t]*(#.*)?\Z")
TRIPLE_QUOTED = re.compile(r"""(?s)= *r?("{3}|'{3})(?P<text>((?!\1).)*)\1(\.strip\(\))?\s*\Z""")


@dataclass(frozen=True)
class Outline:
    """All that the reader of a notebook knows of a problem. `course.outline` makes it."""

    problem: str
    lesson: str  # its notebook's name, without .ipynb
    names: list[str]  # the homework's constants and functions, in the file's order
    stubs: dict[str, str]  # the source of each exercise's stub, in the lesson's order
    required: set[str]  # the exercises that the file has even if they aren't written
    given: dict[str, str]  # the source of each function, constant and import that we supply
    dropped: set[str]  # the exercises that the course no longer asks for. We supply those too
    questions: dict[str, str]  # each question that is answered in words, by its number

    @property
    def prose_answers(self) -> list[str]:
        """The variables, such as problem_5, that hold the answers in words."""
        return [f"problem_{number}" for number in self.questions]

    @property
    def answer_names(self) -> list[str]:
        return [*self.stubs, *self.prose_answers]

    def homework_in(self, names: Iterable[str]) -> list[str]:
        """Those of the names that belong to the homework, in any spelling."""
        return [
            n for n in names if any(same_name(n, ours) for ours in self.names + self.prose_answers)
        ]


def script(cells: list[Cell], prose: list[str], outline: Outline) -> str:
    """The program in a notebook. Of a lesson, only the exercises and what they use count."""
    is_lesson = any(LESSON_IMPORT in cell.source for cell in cells)
    program = Script(cells, outline, is_lesson)
    comments = [cell.source.strip() for cell in cells if not (cell.statements or cell.error)]
    if not is_lesson:
        comments += [re.sub("(?m)^", "# ", cell.strip("\n")) for cell in prose]
    broken_cells = []  # One with a syntax error is kept if it has the only version of a function.
    for cell in (cell for cell in cells if cell.error):
        functions = re.findall(r"(?m)^def (\w+)", cell.source)
        if not all(map(program.definitions.is_written, functions)):
            broken_cells.append(cell.source)
    parts = [*comments, program.code(), *broken_cells, program.ending()]
    return "\n\n\n".join(filter(None, parts)) + "\n"


class Script:
    """Cells as a program that runs without cs42lib. The starter's given code is copied in."""

    def __init__(self, cells: list[Cell], outline: Outline, is_lesson: bool) -> None:
        self.outline, self.is_lesson = outline, is_lesson
        self.given = {name: _given(text) for name, text in outline.given.items()}
        self.unavailable: set[str] = set()  # names of the library's that the script can't have
        work, ours = work_in(cells, outline.stubs), []  # The student's statements come after ours.
        if is_lesson or any(each.imports_cs42lib for each in work):
            ours = list(self.given.values())
            not_exercises = outline.given.keys() - outline.stubs.keys()  # No stub may hide these.
            work = [each for each in work if not (each.is_stub and each.makes <= not_exercises)]
        if is_lesson:
            ours += map(_given, outline.stubs.values())
            work = [each for each in work if each.makes.isdisjoint(outline.dropped)]
        standalone = [new for each in work for new in self._without_library(each)]
        self.definitions = Definitions([*ours, *standalone])
        self.statements = (
            self._lesson_statements(standalone) if is_lesson else self._all_statements(standalone)
        )

    @property
    def unwritten(self) -> list[str]:
        """The exercises, and the other functions in the script, that have no answer."""
        stubs = [name for each in self.statements if each.is_stub for name in each.makes]
        functions = dict.fromkeys([*self.outline.stubs, *stubs])
        return [name for name in functions if not self.definitions.written_as(name)]

    @property
    def missing(self) -> list[str]:
        """The names of the library's that the script uses, but can't have."""
        made = {name for each in self.statements for name in each.makes}
        used = {name for each in self.statements for name in each.uses}
        return sorted((used & self.unavailable) - made)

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
        """A lesson's main trick, and each written answer as a comment, or else its question."""
        parts = [MAIN_TRICK] if self.is_lesson else []
        for number, comment in self.outline.questions.items():
            if answer := self._written_answer(f"problem_{number}"):
                comment = re.sub("(?m)^", "# ", answer).replace("# \n", "#\n")
            parts.append(f"## Problem {number} ##\n{comment}")
        return "\n\n\n".join(parts).strip()

    def _written_answer(self, name: str) -> str:
        """The text of a string variable."""
        statements = [each for each in self.definitions.statements_behind[name] if not each.is_stub]
        text = "\n".join(inspect.cleandoc(_text_in(each)) for each in statements)
        return "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)

    def _lesson_statements(self, standalone: list[Statement]) -> list[Statement]:
        """The homework's functions and constants, and all that those use."""
        in_notebook = {name for each in standalone if not each.is_import for name in each.makes}
        roots = []
        for name in self.outline.names:
            is_own_constant = name in in_notebook and name not in self.outline.stubs
            if written := self.definitions.written_as(name):
                roots += written
            elif is_own_constant or name in self.outline.required:
                roots.append(name)
        return self.definitions.statements_for(roots)

    def _all_statements(self, standalone: list[Statement]) -> list[Statement]:
        """The student's statements in their order, with any given code that they use put first.

        Of several calls such as `main()`, only the last is kept.
        """
        entries = {"main", *entry_points([each.node for each in standalone])}
        calls = ((each, BARE_CALL.search(each.text)) for each in standalone)
        starts = {each: call[2] for each, call in calls if call and call[2] in entries}
        last = {function: each for each, function in starts.items()}
        kept = [each for each in standalone if each not in starts or last[starts[each]] is each]
        needs = self.definitions.needs
        return reachable(kept, lambda each: (n for n in needs(each) if n.is_given or each.is_given))

    def _without_library(self, statement: Statement) -> list[Statement]:
        """The statements that replace this one in a script that can't import cs42lib.

        One that needs the library is dropped, and its names become `unavailable`. So call this for
        the statements in their order.
        """

        def unqualified(match: re.Match[str]) -> str:
            is_given = match[1] in self.unavailable and match[2] in self.given
            return match[2] if is_given and match[2] not in statement.makes else match[0]

        if statement.imports_cs42lib:
            match statement.node:
                case ast.ImportFrom(names=[ast.alias(name, alias)]) if name in self.given:
                    return Cell(f"{alias} = {name}").statements if alias else [self.given[name]]
            self.unavailable |= statement.makes
            return []
        if (text := re.sub(r"\b(\w+)\.(\w+)", unqualified, statement.text)) != statement.text:
            [statement] = Cell(text).statements
        if not statement.is_import_or_def and self.unavailable.intersection(statement.uses):
            self.unavailable |= statement.makes
            return []
        self.unavailable -= statement.makes
        return [statement]

    def _text_of(self, statement: Statement) -> str:
        """The statement's text. If it is a given function, it may get an import of its own.

        Ours need `import time`, say, which a student's `from time import time` would undo.
        """
        text = statement.text
        for name in statement.uses if statement.is_given else ():
            ours = self.given.get(name)
            hiding = (s for s in self.statements if name in s.makes or "import *" in s.text)
            if ours and ours.is_import and any(ast.unparse(s.node) != ours.text for s in hiding):
                # Our import goes inside the function, just after its docstring.
                text = text.replace('"""\n', f'"""\n    {ours.text}\n', 1)
        return text


def _text_in(statement: Statement) -> str:
    """The text that it assigns. A backslash between triple quotes stays, as in LaTeX's \\times."""
    if typed := TRIPLE_QUOTED.search(statement.text):
        return typed["text"]
    value = getattr(statement.node, "value", None)
    return str(value.value) if isinstance(value, ast.Constant) else statement.text


def _given(source: str) -> Statement:
    [statement] = Cell(source).statements
    statement.is_given = True
    return statement
