"""What a program printed and what was typed at it, with the first wrong line marked."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from cs42lib.common.errors import counted

OPENING, BEFORE, AFTER = 10, 24, 12  # the lines kept: at the start, and around the marked one
MAX_WIDTH, MAX_MARKED_WIDTH = 200, 4000


class Line(NamedTuple):
    printed: str
    typed: str | None = None
    marked: bool = False


@dataclass(frozen=True)
class Transcript:
    """A run of a program.

    >>> print(Transcript(["Name? ", "Hi.\\nBye.\\n"], ["Al"], wrong=1, clue="Bye").text())
      Name? ‹Al›
      Hi.
    → Bye.
    """

    printed: list[str]  # before the first line that was typed, and after each
    typed: list[str]
    wrong: int | None = None  # the item of `printed` that has the wrong line
    clue: str = ""  # a piece of its wrong line, if that isn't its first

    def lines(self) -> list[Line]:
        """The lines to show. Those far from both the start and the marked one are left out."""
        lines, mark = self._all_lines()
        middle = len(lines) if mark is None else mark
        kept: list[Line] = []
        for number, line in enumerate(lines):
            if number < OPENING or -BEFORE <= number - middle <= AFTER:
                marked = number == mark
                kept.append(Line(self._cut(line.printed, marked), line.typed, marked))
            elif number in (OPENING, middle + AFTER + 1):
                gap_end = middle - BEFORE if number < middle else len(lines)
                kept.append(Line(f"[... {counted(gap_end - number, 'more line')}]"))
        return kept

    def _all_lines(self) -> tuple[list[Line], int | None]:
        """Every line, and the index of the wrong one."""
        lines: list[Line] = []
        mark = None
        for number, text in enumerate(self.printed):
            *whole, prompt = text.split("\n")
            new = [Line(line) for line in whole]
            if number < len(self.typed):
                new.append(Line(prompt, self.typed[number]))
            elif prompt:
                new.append(Line(prompt))
            if number == self.wrong:
                filled = [i for i, line in enumerate(new) if line.printed.strip()]
                with_clue = [i for i in filled if self.clue in new[i].printed]
                # If nothing was printed, the mark goes on the typed line before it.
                mark = len(lines) + next(iter(with_clue + filled), -1)
            lines += new
        return lines, mark

    def _cut(self, text: str, marked: bool) -> str:
        width = MAX_MARKED_WIDTH if marked else MAX_WIDTH
        start = max(0, text.find(self.clue) - width // 2) if marked and len(text) > width else 0
        before = "..." if start > 0 else ""
        after = "..." if len(text) > start + width else ""
        return before + text[start : start + width] + after

    def text(self) -> str:
        """As plain text, with what was typed between ‹ and ›."""
        return "\n".join(
            ("→ " if marked else "  ") + printed + ("" if typed is None else f"‹{typed}›")
            for printed, typed, marked in self.lines()
        )

    def html(self) -> str:
        """As HTML that needs no stylesheet. Its colours are tints, so they suit any theme."""
        rows = []
        for printed, typed, marked in self.lines():
            key = "font-weight: bold; background: #3b82f640; border-radius: 3px; padding: 0 4px"
            answer = "" if typed is None else f'<span style="{key}">{escape(typed) or "↵"}</span>'
            sign, tint = ("→ ", "#d1452b40") if marked else ("  ", "none")
            style = f"padding-left: 2ch; text-indent: -2ch; background: {tint}"
            rows.append(f'<div style="{style}">{sign}{escape(printed)}{answer}</div>')
        font = "font-family: var(--jp-code-font-family, monospace); font-size: 13px"
        wrap = "white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.5"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{font}; {wrap}">'
            f"{''.join(rows)}</div>"
        )
