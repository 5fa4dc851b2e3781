"""What a lesson shows of a check, as text and as HTML."""

from dataclasses import dataclass
from html import escape

from cs42lib.checking.cases import Call
from cs42lib.checking.findings import Finding, Kind, Rows
from cs42lib.checking.steps import step_through
from cs42lib.running.crashes import as_html

NOT_RIGHT = "not right yet"
NEITHER_RIGHT_NOR_WRONG = {
    Kind.NOT_ATTEMPTED: "not attempted yet",
    Kind.TIMED_OUT: "ran out of time, so it couldn't be judged",
    Kind.UNREADABLE: "check couldn't tell if this is right",
}


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. `passed` says whether the function is right."""

    name: str
    verdict: str
    passed: bool = False
    finding: Finding | None = None  # why it didn't pass, if it was checked
    rows: Rows = ()  # the failing call, what was expected and what came
    advice: str = ""
    evidence: str = ""  # HTML that shows the failure step by step
    lead: str = ""  # where the fault is, if an experiment has shown that

    @property
    def attempted(self) -> bool:
        """Is the function more than a stub?"""
        return not (self.finding and self.finding.kind is Kind.NOT_ATTEMPTED)

    @property
    def timed_out(self) -> bool:
        """Was it stopped by the clock? A busy machine can do that to a right function."""
        return bool(self.finding and self.finding.kind is Kind.TIMED_OUT)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{self.name}: {self.verdict}", self.lead, as_text(self.rows, self.advice)]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        if self.passed:
            sign, color = "✓", "#1b8a5a"
        elif self.finding and self.finding.kind not in NEITHER_RIGHT_NOR_WRONG:
            sign, color = "✗", "#d1452b"
        else:
            sign, color = "○", "#888888"
        cell = "text-align: left; vertical-align: baseline; padding: 0 1em 0 0; max-width: none"
        code = "font-family: monospace; white-space: pre-wrap; overflow-wrap: anywhere"
        table = "".join(
            f'<tr style="background: none"><td style="{cell}; white-space: nowrap">{label}</td>'
            f'<td style="{cell}; {code}">{escape(value)}</td></tr>'
            for label, value in self.rows
        )
        lead = self.lead and f'<div style="margin: 4px 0 12px">{as_html(self.lead)}</div>'
        table = table and f'<table style="margin: 4px 0; font-size: inherit">{table}</table>'
        summary = '<summary style="cursor: pointer">Step through it</summary>'
        is_a_conversation = self.finding and self.finding.transcript
        is_open = is_a_conversation or not (self.advice or self.lead)
        tag = "<details open>" if is_open else "<details>"
        steps = self.evidence and f"{tag}{summary}{self.evidence}</details>"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; '
            f'background: {color}1a; border-radius: 4px; padding: 6px 12px; max-width: 900px">'
            f"<b>{sign} {escape(self.name)}</b>: {escape(self.verdict)}"
            f"{lead}{table}"
            f"{as_html(self.advice)}{steps}</div>"
        )


def report_of(name: str, finding: Finding) -> Report:
    """The report on a function or a program of which that was found."""
    verdict = NEITHER_RIGHT_NOR_WRONG.get(finding.kind, NOT_RIGHT)
    evidence = ""
    if finding.kind is Kind.NOT_ATTEMPTED:
        return Report(name, verdict, finding=finding)
    if finding.transcript and finding.transcript.lines():
        evidence = finding.transcript.html()
    elif isinstance(finding.run, Call):
        evidence = step_through(finding.run)
    return Report(name, verdict, False, finding, finding.rows, finding.full_text, evidence)


def as_text(rows: Rows, advice: str) -> str:
    """The rows, with their values in a column, and then the advice."""
    lines = [f"{label + ':':10}{value}".replace("\n", f"\n{'':10}") for label, value in rows]
    return "\n".join([*lines, advice]).strip()
