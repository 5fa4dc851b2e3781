"""What a check found, as text and as HTML."""

from dataclasses import dataclass
from html import escape

from cs42lib.running.crashes import as_html

NOT_ATTEMPTED, NOT_RIGHT = "not attempted yet", "not right yet"
TIMED_OUT = "ran out of time, so it couldn't be judged"


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. `passed` says whether the function is right."""

    name: str
    verdict: str
    credit: float = 0  # the share of its points that homework would get
    facts: tuple[tuple[str, str], ...] = ()  # a failing call, what was expected and what came
    advice: str = ""
    mistake: str = ""  # the part of the advice that is for a classic mistake
    crash: str = ""  # the part of the advice that describes an exception, if one was raised
    evidence: str = ""  # HTML that shows the failure step by step

    @property
    def passed(self) -> bool:
        """Was every call answered rightly?"""
        return self.credit == 1

    @property
    def attempted(self) -> bool:
        """Is the function more than a stub?"""
        return self.verdict != NOT_ATTEMPTED

    @property
    def timed_out(self) -> bool:
        """Was it stopped by the clock? A busy machine can do that to a right function."""
        return self.verdict == TIMED_OUT

    def __bool__(self) -> bool:
        return self.passed

    def details(self) -> str:
        """The failing call and the advice, as lines of text."""
        facts = [
            f"{label + ':':10}{value}".replace("\n", f"\n{'':10}") for label, value in self.facts
        ]
        return "\n".join([*facts, self.advice]).strip()

    def __repr__(self) -> str:
        return f"{self.name}: {self.verdict}\n{self.details()}".strip()

    def _repr_html_(self) -> str:
        if self.passed:
            sign, color = "✓", "#1b8a5a"
        elif self.verdict == NOT_RIGHT:
            sign, color = "✗", "#d1452b"
        else:
            sign, color = "○", "#888888"
        cell = "text-align: left; vertical-align: baseline; padding: 0 1em 0 0; max-width: none"
        code = "font-family: monospace; white-space: pre-wrap; overflow-wrap: anywhere"
        rows = "".join(
            f'<tr style="background: none"><td style="{cell}; white-space: nowrap">{label}</td>'
            f'<td style="{cell}; {code}">{escape(value)}</td></tr>'
            for label, value in self.facts
        )
        facts = rows and f'<table style="margin: 4px 0; font-size: inherit">{rows}</table>'
        summary = '<summary style="cursor: pointer">Step through it</summary>'
        tag = "<details>" if self.advice else "<details open>"  # it is then the only lead
        steps = self.evidence and f"{tag}{summary}{self.evidence}</details>"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; '
            f'background: {color}1a; border-radius: 4px; padding: 6px 12px; max-width: 900px">'
            f"<b>{sign} {escape(self.name)}</b>: {escape(self.verdict)}{facts}"
            f"{as_html(self.advice)}{steps}</div>"
        )
