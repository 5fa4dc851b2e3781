"""The exercises of a lesson that are checked by the homework's rubric: `main` and its steps."""

import math
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path

from cs42lib.checking.cases import Call, Case
from cs42lib.checking.exercise import EditTest, Exercise
from cs42lib.checking.findings import Finding
from cs42lib.checking.report import Report
from cs42lib.rubric.console_driver import ScriptedRun
from cs42lib.rubric.parts import Part
from cs42lib.rubric.policy import lesson_report, passes_part
from cs42lib.rubric.submission import NotebookSubmission
from cs42lib.running.functions import Function, globals_of, is_stub
from cs42lib.running.run import Run

MAX_DATA_BYTES = 5 * 2**20  # in a file that the code names, which is copied to where it runs


class WholeProgram(Exercise):
    """A lesson's `main`, which must pass all the parts. It runs in a temporary folder."""

    def __init__(
        self,
        model: Function,
        hints: Sequence[str],
        parts: Sequence[Part],
        prepare: Callable[[Iterable[str]], object],
    ) -> None:
        super().__init__(model, [], hints)
        self.parts, self.prepare = parts, prepare

    def check(self, function: Function, name: str) -> Report:
        if is_stub(function):
            return super().check(function, name)
        notebook = NotebookSubmission(function)
        data = [Path(text).resolve() for text in notebook.strings if _names_a_data_file(text)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            for path in data:
                shutil.copy(path, folder)
            self.prepare(notebook.strings)
            report, _ = lesson_report(notebook, "main", self.parts)
        return report

    def tests_for_edits(self, function: Function, fault: Finding) -> list[EditTest]:
        self.prepare(NotebookSubmission(function).strings)
        tests: list[EditTest] = [partial(passes_part, part) for part in self.parts if part.check]
        if isinstance(fault.run, ScriptedRun):
            case = Case((), tuple(fault.run.typed), fault.run.seed)
            return comes_closer(lambda each: Call(each, case).run(), self.model, function) + tests
        return tests


def comes_closer(
    replay: Callable[[Function], Run], model: Function, faulty: Function
) -> list[EditTest]:
    """A test that rules out most edits with one run, where a part of a rubric may take dozens.

    `replay` repeats the conversation that failed. An edit must read as many lines as the model
    does, and print something more like the model's output. There is no test if the model crashes.
    """
    ours = replay(model)

    def distance(function: Function) -> float:
        run = replay(function)
        if (len(run.typed), run.ending) != (len(ours.typed), ours.ending):
            return math.inf
        own, wanted = _words_of(run), _words_of(ours)
        return (own - wanted).total() + (wanted - own).total()

    before = distance(faulty)
    return [] if ours.error or not before else [lambda edited: distance(edited) < before]


def _words_of(run: Run) -> Counter[object]:
    """What it printed, as words and numbers. A number counts the same in any format."""
    found = re.findall(r"(-?\d+(?:\.\d+)?)|(\w+)", "".join(run.printed).lower())
    return Counter(word or round(float(number), 2) for number, word in found)


class ProgramStep(Exercise):
    """A function with hints and an answer, which is checked through the `main` that calls it."""

    def __init__(self, model: Function, hints: Sequence[str], program: Exercise) -> None:
        super().__init__(model, [], hints)
        self.program = program

    def check(self, function: Function, name: str) -> Report:
        if main := written_main(function):
            return self.program.check(main, "main")
        return Report(name, "checked as a part of main", advice="Write main, and run check(main).")


def written_main(function: Function) -> Function | None:
    """The `main` of the function's notebook, if that is more than a stub."""
    main = globals_of(function).get("main")
    return main if callable(main) and not is_stub(main) else None


def _names_a_data_file(text: str) -> bool:
    exists = re.fullmatch(r"[\w -]{1,100}\.\w{1,5}", text) and Path(text).is_file()
    return bool(exists) and Path(text).stat().st_size <= MAX_DATA_BYTES
