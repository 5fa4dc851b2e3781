"""The exercises of a lesson that are checked by the homework's rubric: `main` and its steps."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import chdir
from pathlib import Path

from cs42lib.checking.exercise import Exercise
from cs42lib.checking.report import Report
from cs42lib.rubric.parts import Part
from cs42lib.rubric.policy import lesson_report
from cs42lib.rubric.submission import NotebookSubmission
from cs42lib.running.functions import Function, globals_of, is_stub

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


class ProgramStep(Exercise):
    """A function with hints and an answer, which is checked through the `main` that calls it."""

    def __init__(self, model: Function, hints: Sequence[str], program: Exercise) -> None:
        super().__init__(model, [], hints)
        self.program = program

    def check(self, function: Function, name: str) -> Report:
        main = globals_of(function).get("main")
        if callable(main) and not is_stub(main):
            return self.program.check(main, "main")
        return Report(name, "checked as a part of main", advice="Write main, and run check(main).")


def _names_a_data_file(text: str) -> bool:
    exists = re.fullmatch(r"[\w -]{1,100}\.\w{1,5}", text) and Path(text).is_file()
    return bool(exists) and Path(text).stat().st_size <= MAX_DATA_BYTES
