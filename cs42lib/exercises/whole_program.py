"""The last exercise of each lesson: `main`, which is checked by the homework's own rubric."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from cs42lib.common.problem import Problem
from cs42lib.exercises.course import course_module
from cs42lib.exercises.exercise import Exercise
from cs42lib.exercises.part_result import MISSING, PartResult
from cs42lib.exercises.report import NOT_ATTEMPTED, NOT_RIGHT, Report
from cs42lib.exercises.rubric import Part, mark
from cs42lib.exercises.submission import NotebookSubmission
from cs42lib.running.functions import Function, is_stub

MAX_DATA_BYTES = 5 * 2**20


class WholeProgram(Exercise):
    """A lesson's `main`. It must pass the rubric's PARTS, and its LESSON_PARTS too."""

    def __init__(self, problem: Problem, hints: Sequence[str]) -> None:
        super().__init__(problem.module("answers").main, [], hints)
        self.problem = problem

    def check(self, function: Function, name: str, lenient: bool = False) -> Report:
        if is_stub(function):
            return Report(name, NOT_ATTEMPTED)
        rubric, notebook = course_module(self.problem, "rubric"), NotebookSubmission(function)
        data = [Path(text).resolve() for text in notebook.strings if _names_a_data_file(text)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            for path in data:
                shutil.copy(path, folder)
            if hasattr(rubric, "prepare"):
                rubric.prepare(notebook.strings)
            return check_parts(notebook, "main", [*rubric.PARTS, *rubric.LESSON_PARTS], "parts")


def check_parts(notebook: NotebookSubmission, name: str, parts: list[Part], unit: str) -> Report:
    """Report the first part that fails, or else those that couldn't be judged."""
    undecided: list[tuple[Part, PartResult]] = []
    notes = []  # one for each part that passes
    with notebook.restoring_globals():
        for part in (part for part in parts if part.check):
            result = mark(part, notebook)
            if result.mistake == MISSING:  # the program may not need that function
                notebook.failed_parts.discard(part.name)
            elif result.credit == 1:
                notes.append(result.note)
            elif result.undecided:
                undecided.append((part, result))
            elif result.mistake == "raises NotImplementedError":
                return Report(name, NOT_ATTEMPTED)
            else:
                facts = (("Part", part.name),) if part.name else ()
                return Report(name, NOT_RIGHT, 0, facts, result.note, evidence=_evidence(result))
    if not undecided:
        remarks = "\n".join(filter(None, notes))
        return Report(name, f"passed all {len(notes)} {unit}", 1, advice=remarks)
    facts = (("Undecided", "; ".join(part.name for part, _ in undecided)),)
    result, verdict = undecided[0][1], "nothing wrong was seen, but not all of it could be judged"
    return Report(name, verdict, 0, facts, result.note, evidence=_evidence(result))


def _evidence(result: PartResult) -> str:
    return result.transcript.html() if result.transcript else ""


def _names_a_data_file(text: str) -> bool:
    exists = re.fullmatch(r"[\w -]{1,100}\.\w{1,5}", text) and Path(text).is_file()
    return bool(exists) and Path(text).stat().st_size <= MAX_DATA_BYTES
