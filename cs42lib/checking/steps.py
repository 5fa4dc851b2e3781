"""A failing call, made again a line at a time, as a table of what each line did.

The table is plain HTML with its styles inline, so it survives in a saved notebook. Its colours are
partly transparent, so it suits both the light and the dark theme.
"""

import linecache
from collections import deque
from dataclasses import dataclass, field
from html import escape
from inspect import ismodule
from types import CodeType, FrameType
from typing import Any

from cs42lib.checking.cases import Call
from cs42lib.checking.comparing import same
from cs42lib.common.errors import counted
from cs42lib.running.values import short_repr

FIRST, LAST = 24, 12  # the rows that a long run keeps
WATCHED = 600  # rows are made for this many steps before the end
RUNAWAY_STEPS = 40  # a call that passed a limit is followed only for its first steps
CELL = "text-align: left; vertical-align: top; padding: 2px 8px; background: none; max-width: none"
CODE = "font-family: monospace; white-space: pre-wrap; overflow-wrap: anywhere"


@dataclass
class StepRow:
    """One line that ran, or the start of a call, with the variables as it left them."""

    number: int
    depth: int
    line: int
    text: str
    before: dict[str, str]
    after: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what it printed, returned or raised


class Recorder:
    """Watches a call, and makes a row of each line near its start or its end.

    A row is started before its line runs, and finished at that function's next event.
    """

    def __init__(self, call: Call, steps: int) -> None:
        self.call, self.watch_from = call, steps - WATCHED
        self.first: list[StepRow] = []
        self.last: deque[StepRow] = deque(maxlen=LAST)
        self.count = 0  # of the rows, with those that aren't kept
        self.screen_offset = 0  # how much of the output the rows have shown
        self.current: dict[FrameType, StepRow | None] = {}  # each running function's row
        self.last_line_seen: object = None
        self.row_that_raised: object = None

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code.co_name.startswith("<"):  # a comprehension is a part of its line
            return
        near_end = self.call.steps > self.watch_from
        place = id(frame), frame.f_lineno
        if event == "opcode" or (event == "line" and place == self.last_line_seen):
            return
        self.last_line_seen = place if event == "line" else None
        if row := self.current.get(frame):
            self._finish(row, frame, event, value)
        if event == "return":
            self.current.pop(frame, None)
        elif event != "exception":
            self.count += 1
            self.current[frame] = None
            if near_end or len(self.first) < FIRST:
                self._start(frame, event)

    def _start(self, frame: FrameType, event: str) -> None:
        text = source_line(frame.f_code, frame.f_lineno)
        before = {} if event == "call" else variables(frame)
        row = StepRow(self.count, len(self.current) - 1, frame.f_lineno, text, before)
        if event == "call":
            row.text = f"{frame.f_code.co_name} is called"
        self.current[frame], self.screen_offset = row, len(self.call.screen)
        (self.first if len(self.first) < FIRST else self.last).append(row)

    def _finish(self, row: StepRow, frame: FrameType, event: str, value: Any) -> None:
        row.after = variables(frame)
        if row.number == self.count and (
            text := self.call.screen[self.screen_offset :].strip("\n")
        ):
            row.notes.append(f"shows {text[:300]}")
            self.screen_offset = len(self.call.screen)
        if event == "exception":
            self.row_that_raised = row
            if not self.call.stopped:
                row.notes.append(f"raises {value[0].__name__}")
        elif event == "return" and self.row_that_raised is not row and not self.call.stopped:
            row.notes.append(f"returns {short_repr(value)}")


def step_through(failed: Call) -> str:
    """The HTML for the call, or nothing if no line of the student's ran or it ran out of time."""
    steps = min(failed.steps, RUNAWAY_STEPS) if failed.runaway else failed.steps
    if not steps or failed.timed_out:
        return ""
    call = Call(failed.function, failed.case, max_steps=steps if failed.runaway else None)
    if not (rows := _record(call, steps)):
        return ""
    if failed.runaway or same(call.got, failed.got):
        return _table(rows)
    again = "no answer" if call.failure else short_repr(call.got)
    return f"<div>Called again for this table, it gave {escape(again)}.</div>{_table(rows)}"


def _record(call: Call, steps: int) -> list[StepRow]:
    """Make the call, which should take that many steps, and return its first and last rows."""
    call.watcher = recorder = Recorder(call, steps)
    call.run()
    for frame, row in recorder.current.items():  # those that were stopped
        if row:
            row.after = variables(frame)
    return [*recorder.first, *recorder.last]


def _table(rows: list[StepRow]) -> str:
    head = "".join(f'<th style="{CELL}">{x}</th>' for x in ("Step", "Line", "Code", "After it"))
    html = f'<table style="margin: 4px 0; width: 100%; table-layout: auto"><tr>{head}</tr>'
    previous = 0
    for row in rows:
        html += _gap_row(row.number - previous - 1) + _row(row)
        previous = row.number
    return f"{html}</table>"


def source_line(code: CodeType, number: int) -> str:
    """The line as the student wrote it, if Python still has it."""
    return linecache.getline(code.co_filename, number).rstrip() or f"(a line of {code.co_name})"


def variables(frame: FrameType) -> dict[str, str]:
    """Each of the function's own variables, as text."""
    values = frame.f_locals.items()
    return {n: short_repr(v) for n, v in values if not (callable(v) or ismodule(v) or n[0] == ".")}


def _gap_row(left_out: int) -> str:
    words = f"⋮ {counted(left_out, 'more step')} ⋮"
    cell = f'<td colspan="4" style="{CELL}; text-align: center">{words}</td>'
    return f'<tr style="background: #8882">{cell}</tr>' if left_out else ""


def _row(row: StepRow) -> str:
    parts = [f"<b>{escape(note)}</b>" for note in row.notes]
    for name, value in row.after.items():
        if value != row.before.get(name):
            parts.append(f'<b style="background: #f0b40055">{escape(f"{name} = {value}")}</b>')
        else:
            brief = value if len(value) < 32 else f"{value[:28]}…"
            parts.append(f'<span style="opacity: 0.75">{escape(f"{name} = {brief}")}</span>')
    spaced = "".join(
        f'<span style="display: inline-block; margin-right: 1em">{p}</span>' for p in parts
    )
    code = "│ " * min(row.depth, 8) + escape(row.text[:200])
    hang = 2 * min(row.depth, 8) + len(row.text) - len(row.text.lstrip()) + 2  # for a long line
    hanging = f"padding-left: {0.6 * hang:.1f}em; text-indent: -{0.6 * hang:.1f}em"
    return (
        f'<tr style="background: none; border-top: 1px solid #8884"><td style="{CELL}">'
        f'{row.number:,}</td><td style="{CELL}">{row.line}</td>'
        f'<td style="{CELL}; {CODE}; width: 48%"><div style="{hanging}">{code}</div></td>'
        f'<td style="{CELL}; {CODE}">{spaced}</td></tr>'
    )
