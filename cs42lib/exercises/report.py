"""What a check found, as text and as HTML."""

import reprlib
from dataclasses import dataclass
from html import escape


class Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Python won't write a number of over 4,300 digits."""
        return "a huge number" if x.bit_length() > 10_000 else super().repr_int(x, level)


BRIEF = Brief()
BRIEF.maxlist = BRIEF.maxtuple = BRIEF.maxset = BRIEF.maxdict = 12
BRIEF.maxstring = BRIEF.maxother = 120


def shown(value: object) -> str:
    """Any value as Python writes it, cut short if it is long."""
    text = BRIEF.repr(value)
    return text if len(text) <= 300 else text[:297] + "..."


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. `passed` says whether the function is right."""

    name: str
    verdict: str
    credit: float = 0  # the share of its points that homework would get
    facts: tuple[tuple[str, str], ...] = ()  # a failing call, what was expected and what came
    advice: str = ""

    @property
    def passed(self) -> bool:
        """Was every call answered rightly?"""
        return self.credit == 1

    def __bool__(self) -> bool:
        return self.passed

    def details(self) -> str:
        """The failing call and the advice, as lines of text."""
        facts = [f"{label + ':':10}{value}" for label, value in self.facts]
        return "\n".join([*facts, self.advice]).strip()

    def __repr__(self) -> str:
        return f"{self.name}: {self.verdict}\n{self.details()}".strip()

    def _repr_html_(self) -> str:
        failed = bool(self.facts or self.advice)
        sign, color = ("✓", "#1b8a5a") if self else ("✗", "#d1452b") if failed else ("○", "#888888")
        code = "background: none; padding: 0; white-space: pre-wrap; overflow-wrap: anywhere"
        facts = "".join(
            f'<span>{label}</span><code style="{code}">{escape(value)}</code>'
            for label, value in self.facts
        )
        grid = "display: grid; grid-template-columns: auto 1fr; gap: 0 1em; align-items: baseline"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; '
            f'background: {color}1a; border-radius: 4px; padding: 6px 12px; max-width: 730px">'
            f"<b>{sign} {escape(self.name)}</b>: {escape(self.verdict)}"
            f'<div style="{grid}">{facts}</div>'
            f'<div style="white-space: pre-wrap">{escape(self.advice)}</div></div>'
        )
