"""The last exercise of each lesson: `main`, which is checked by the homework's own rubric."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import NOT_ATTEMPTED, NOT_RIGHT, TIMED_OUT, Report
from cs42lib.common.errors import listed
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import course_module
from cs42lib.rubric.part_result import MISSING, NEVER_STOPS, PartResult
from cs42lib.rubric.parts import Part, mark
from cs42lib.rubric.submission import NotebookSubmission
from cs42lib.running.functions import Function, is_stub

UNSURE = "check couldn't tell if this is right"
OWN_DATA = "A function should make its own data, or get it as an argument."
MAX_NOTEBOOK_ITEMS = 1000  # in a variable that the code uses. Going through more takes too long
MAX_DATA_BYTES = 5 * 2**20  # in a file that the code names, which is copied to where it runs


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
    """Report the first part that fails, or else the first that couldn't be judged."""
    variables = notebook.variables_used()
    for variable, value in variables.items():
        if isinstance(value, list | tuple | set | dict) and len(value) > MAX_NOTEBOOK_ITEMS:
            advice = f"It uses the notebook's variable {variable}, which has {len(value):,} items."
            return Report(name, NOT_RIGHT, advice=f"{advice} {OWN_DATA}")
    unsure: list[Report] = []
    remarks = []  # one for each part that passes
    with notebook.restoring_globals():
        for part in (part for part in parts if part.check):
            result = mark(part, notebook)
            if result.credit == 1:
                remarks.append(result.note)
            elif result.mistake != MISSING:  # the program may not need a function that it lacks
                report = _report(name, part, result, list(variables))
                if report.verdict != UNSURE:
                    return report
                unsure.append(report)
    if unsure:
        return unsure[0]
    advice = "\n".join(filter(None, remarks))
    return Report(name, f"passed all {len(remarks)} {unit}", 1, advice=advice)


def _report(name: str, part: Part, result: PartResult, variables: list[str]) -> Report:
    """What a student is told about a part that didn't pass."""
    if result.mistake == NOT_ATTEMPTED and result.crash:  # it raised NotImplementedError
        return Report(name, NOT_ATTEMPTED)
    verdict, advice = NOT_RIGHT, result.note
    facts = (("Checking", part.name),) if part.name else ()
    if result.mistake == TIMED_OUT:
        verdict, facts = TIMED_OUT, ()
    elif result.crash or result.mistake == NEVER_STOPS:
        facts = ()  # the part that happened to meet it says nothing about the cause
    elif result.undecided:
        verdict = UNSURE
        advice += f"\nRun {name} yourself, and compare what it prints with the lesson's example."
    if variables:
        advice += f"\nIt takes {listed(variables)} from the notebook's variables. {OWN_DATA}"
    evidence = result.transcript.html() if result.transcript else ""
    return Report(name, verdict, 0, facts, advice, crash=result.crash, evidence=evidence)


def _names_a_data_file(text: str) -> bool:
    exists = re.fullmatch(r"[\w -]{1,100}\.\w{1,5}", text) and Path(text).is_file()
    return bool(exists) and Path(text).stat().st_size <= MAX_DATA_BYTES
