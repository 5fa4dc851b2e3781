"""What a function never did in any try, such as finding a test true or making a second pass."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from types import FrameType


class Paths:
    """Watches runs, and records which lines came straight after each line. 0 is a return."""

    def __init__(self) -> None:
        self.followers: dict[tuple[str, int], set[int]] = defaultdict(set)  # by function and line
        self._lines: dict[FrameType, int] = {}  # the line that each running function is on

    def __call__(self, frame: FrameType, event: str, _: object) -> None:
        if event in ("line", "return"):
            line = frame.f_lineno if event == "line" else 0
            self.followers[frame.f_code.co_name, self._lines.pop(frame, 0)].add(line)
            if line:
                self._lines[frame] = line


def never_happened(function: ast.FunctionDef, paths: Paths) -> Iterator[tuple[ast.stmt, str]]:
    """Each test or loop that always went one way, with a sentence that says so."""
    for node in ast.walk(function):
        if not isinstance(node, ast.If | ast.While | ast.For):
            continue
        heading = node.iter if isinstance(node, ast.For) else node.test
        inside = range(node.lineno + 1, (node.body[-1].end_lineno or 0) + 1)
        followers = paths.followers[function.name, node.lineno] - {node.lineno}
        if not (followers and inside and heading.end_lineno == node.lineno):
            continue  # It never ran, or its lines don't show which way it went.
        entered = followers.intersection(inside)
        if isinstance(node, ast.If):
            if not entered:
                yield node, f"The test on line {node.lineno} was never true in any try:"
            elif entered == followers:
                yield node, f"The test on line {node.lineno} was true every time, in every try:"
        elif not entered:
            yield node, f"The loop on line {node.lineno} made no pass in any try:"
        elif not any(node.lineno in paths.followers[function.name, line] for line in inside):
            yield node, f"The loop on line {node.lineno} never made a second pass in any try:"
