"""Parse a file in spite of its syntax errors, so that the code without errors can be run."""

import ast
import re
import warnings
from contextlib import suppress

from cs42lib.running.crashes import PYTHON_2_NOTE

BLOCK_START = re.compile(r"(def|class|if|import|from|for|while|with|print)\b|try:|@|[\w.]+ *[=(]")
OLD_SYNTAX = re.compile(r"\bprint *[^ (=]|\bexcept +\w+ *, *\w+ *:|\braise +\w+ *,|<>|`.+`")
OLD_PRINT = re.compile(r"(\s*|[^'\"]*[:;]\s*|\s*(?:el)?if .*?:\s*)print\b(.+)", re.S)
CODE = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^#])*""")  # a line, up to its comment
MAX_SYNTAX_ERRORS = 500  # Each print statement of Python 2 is one.
MAX_PRINT_NOTES = 3
RAISE_STATEMENT = "raise SyntaxError({!r})".format


class Repaired:
    """The top-level statements of some source, each on the line that it had.

    A print statement of Python 2 becomes `_old_print(...)`. Any other line of Python 2, or
    an empty block, fails when it is reached. After any other error, its whole function fails.
    """

    def __init__(self, source: str) -> None:
        self.lines = source.split("\n")
        self.notes: list[str] = []
        self.old_prints = 0
        self.statements: list[ast.stmt] = []
        with warnings.catch_warnings(action="ignore"):
            for _ in range(MAX_SYNTAX_ERRORS):
                try:
                    tree = ast.parse("\n".join(self.lines))
                    compile(tree, "", "exec")  # Only compiling finds a stray return.
                    self.statements = tree.body
                    return
                except SyntaxError as error:
                    self._repair(error)
        self.notes = [f"It has {MAX_SYNTAX_ERRORS} syntax errors or more, so none of it was run."]

    def _repair(self, error: SyntaxError) -> None:
        lines = self.lines
        at = min(error.lineno or 1, len(lines)) - 1
        character = lines[at][(error.offset or 1) - 1 :][:1]
        if isinstance(error, TabError) and any("\t" in line for line in lines):
            self.notes.append(f"Line {at + 1} mixes tabs with spaces, which Python 3 refuses.")
            lines[:] = [line.expandtabs() for line in lines]
        elif _visible(character) != character:
            self.notes.append(f"Line {at + 1} has an invisible character, which Python refuses.")
            lines[at] = _visible(lines[at])
            lines[:] = [re.sub(r"^\s+", lambda indent: _visible(indent[0]), each) for each in lines]
        elif isinstance(error, IndentationError) and self._fill_empty_block(at):
            return
        elif OLD_SYNTAX.search(_code(lines[at])):
            self._repair_python_2(at)
        else:
            self._drop_block(at, f"Line {at + 1} has a syntax error. {error.msg}")

    def _repair_python_2(self, at: int) -> None:
        line, note = self.lines[at], f"Line {at + 1} has a syntax error. {PYTHON_2_NOTE}"
        is_whole_statement = not _code(line).endswith((":", "\\"))
        if self._translate_print(at):
            self.old_prints += 1
            if self.old_prints <= MAX_PRINT_NOTES:
                self.notes.append(note)
        elif _indent(line) and is_whole_statement and note not in self.notes:
            self.notes.append(note)
            self.lines[at] = line[: _indent(line)] + RAISE_STATEMENT(note)
        else:
            self._drop_block(at, note)

    def _drop_block(self, at: int, note: str) -> None:
        """Empty the top-level statement that has this line. A function is left to raise."""
        lines = self.lines
        if note not in self.notes:
            self.notes.append(note)
        starts = [i for i, line in enumerate(lines) if BLOCK_START.match(line)]
        if _stands_alone(lines, at):  # such as a remark without its #, between two functions
            starts.append(at)
        first = max((i for i in starts if i <= at), default=0)
        end = min((i for i in starts if i > at), default=len(lines))
        function = re.match(r"def +([^\W\d]\w*)", lines[first])
        stub = f"def {function[1]}(*_, **__): {RAISE_STATEMENT(note)}" if function else ""
        if stub == lines[first]:  # The replacement itself has an error, so the block is dropped.
            stub = ""
        lines[first:end] = [stub] + [""] * (end - first - 1)

    def _fill_empty_block(self, at: int) -> bool:
        """Python blames the line after an empty block, so put a `raise` in that block."""
        lines = self.lines
        filled = [i for i, line in enumerate(lines) if _code(line)]
        for head, after in reversed(list(zip(filled, [*filled[1:], None], strict=True))):
            empty = after is None or _indent(lines[after]) <= _indent(lines[head])
            if head <= at and (after is None or after >= at) and empty:
                if not _code(lines[head]).endswith(":"):
                    continue
                self.notes.append(f"Line {head + 1} has a syntax error. Its block is empty.")
                lines[head] = f"{_code(lines[head])} {RAISE_STATEMENT(self.notes[-1])}"
                return True
        return False

    def _translate_print(self, at: int) -> bool:
        for end in range(at + 1, at + 9):  # A print statement may take several lines.
            if old := OLD_PRINT.fullmatch("\n".join(map(_code, self.lines[at:end]))):
                ending = " end=' '" if old[2].endswith(",") else ""
                call = f"_old_print({old[2]}{ending})"
                with suppress(SyntaxError):
                    ast.parse(call)
                    self.lines[at:end] = (old[1] + call).split("\n")
                    return True
        return False


def _stands_alone(lines: list[str], at: int) -> bool:
    """Is this line at the margin, after a blank one, and with no indented line under it?"""
    following = next(filter(_code, lines[at + 1 :]), "")
    is_return = lines[at].startswith("return")  # which belongs to the function above
    return not (_indent(lines[at]) or _code(lines[at - 1]) or _indent(following) or is_return)


def _code(line: str) -> str:
    return next(CODE.finditer(line))[0].rstrip()


def _visible(text: str) -> str:
    """The text with plain spaces for other kinds, and without characters that have no width."""
    text = re.sub(r"[^\S\t]", " ", text)
    return "".join(each for each in text if each.isprintable() or each == "\t")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
