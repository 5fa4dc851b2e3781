"""The puzzle of an exercise: the lines of its answer, shuffled, to put in order and indent."""

import linecache
import random
import textwrap
from collections.abc import Collection
from types import FunctionType

import anywidget
import traitlets

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding, Kind
from cs42lib.checking.report import Report, report_of
from cs42lib.course.solutions import head_of, source_of, support_for
from cs42lib.running.functions import Function, Namespace, globals_of
from cs42lib.widgets import asset
from cs42lib.widgets.frame import App, html, row

MAX_BLOCKS = 10
INDENT = "    "
FILE = "<puzzle>"  # the name under which Python keeps the source, for reports
HOW_TO = (
    "Put the lines in order, and indent them. Drag a line in any direction, or use its buttons. "
    "With the keyboard, Tab goes to the next line and the arrow keys move it."
)
WHAT_TO_REPLACE = (
    "In your exercise's cell, select the whole function, from “def {}” to its last indented line. "
    "Paste this code in its place. Keep the rest of the cell, and run it."
)


class Board(anywidget.AnyWidget):
    """The blocks of lines. `rows` has each block's number and depth, from top to bottom."""

    _esm = asset(__file__, "puzzles.js")
    head = traitlets.Unicode().tag(sync=True)  # the def line and the docstring, which don't move
    blocks = traitlets.List[str]().tag(sync=True)
    rows = traitlets.List[list[int]]().tag(sync=True)
    code = traitlets.Unicode().tag(sync=True)  # the text to copy, once it has passed


class Puzzle(App):
    """`defined` are the names that the code to copy can use without defining them."""

    def __init__(self, exercise: Exercise, defined: Collection[str]) -> None:
        self.exercise, self.name = exercise, exercise.name
        super().__init__(f"Puzzle: {self.name}", asset(__file__, "puzzles.css"))
        self.support = support_for(exercise.model, defined)
        self.outcome: Report | None = None
        head, in_order = blocks_of(exercise.model)
        in_order = [textwrap.dedent(block) for block in in_order]
        blocks = list(in_order)
        while blocks == in_order and len(set(blocks)) > 1:
            random.Random().shuffle(blocks)
        self.board = Board(head=head, blocks=blocks, rows=[[n, 0] for n in range(len(blocks))])
        self.board.observe(lambda _: self.handle(self._forget_outcome), names="rows")
        self.result = html("cs42-result")
        buttons = row(self.button("Check", self.check, main=True))
        self.lay_out(html("cs42-note", HOW_TO), self.board, buttons, self.result, self.message)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.name}, in {len(self.board.blocks)} blocks>"

    def source(self) -> str:
        """The function as it is arranged now."""
        blocks = self.board.blocks
        body = [textwrap.indent(blocks[n], INDENT * (depth + 1)) for n, depth in self.board.rows]
        return "\n".join([self.board.head, *body, ""])

    def check(self) -> None:
        """Check the function as it is arranged, with our answers for the functions that it uses."""
        source = self.source()
        linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
        namespace = _copy_of_globals(self.exercise.model)
        try:
            exec(compile(source, FILE, "exec"), namespace)
        except SyntaxError as error:
            line = linecache.getline(FILE, error.lineno or 0).strip()
            reason = error.msg.partition(" on line ")[0]  # the puzzle's lines have no numbers
            advice = f"Python can't read this line where it is ({reason}):\n{INDENT}{line}"
            self.outcome = report_of(self.name, Finding(Kind.WRONG, advice))
        else:
            self.outcome = self.exercise.check(namespace[self.name], self.name)
        if self.outcome:
            self.say(WHAT_TO_REPLACE.format(self.name), "good")

    def redraw(self) -> None:
        self.result.value = "" if self.outcome is None else self.outcome._repr_html_()
        self.board.code = self.support + self.source() if self.outcome else ""

    def _forget_outcome(self) -> None:
        self.outcome = None


def _copy_of_globals(model: Function) -> Namespace:
    """A copy of the model's global variables, in which helpers call the puzzle's function."""
    namespace: Namespace = globals_of(model) | {"__name__": "puzzle"}
    for name, value in namespace.items():
        if isinstance(value, FunctionType) and value.__globals__ is globals_of(model):
            copy = FunctionType(
                value.__code__, namespace, name, value.__defaults__, value.__closure__
            )
            copy.__kwdefaults__, namespace[name] = value.__kwdefaults__, copy
    return namespace


def blocks_of(model: Function) -> tuple[str, list[str]]:
    """A function's def line with its docstring, and the rest in at most MAX_BLOCKS pieces."""
    head = head_of(model)
    blocks = [[line] for line in source_of(model).removeprefix(head).splitlines() if line.strip()]
    while len(blocks) > MAX_BLOCKS:
        # Join the shortest and deepest neighbours. A block's first line stays its least indented.
        joinable = [n for n in range(1, len(blocks)) if _depth(blocks[n]) >= _depth(blocks[n - 1])]
        n = min(joinable, key=lambda n: (len(blocks[n - 1] + blocks[n]), -_depth(blocks[n])))
        blocks[n - 1 : n + 1] = [blocks[n - 1] + blocks[n]]
    return head, ["\n".join(block) for block in blocks]


def _depth(block: list[str]) -> int:
    return len(block[0]) - len(block[0].lstrip())
