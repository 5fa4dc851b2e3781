"""Solve each lesson and run it under nbval. Every check must pass, and every hand-in be whole."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from cs42lib import exercises, lessons
from cs42lib.checking.report import Report
from cs42lib.common.errors import InputError, counted, listed
from cs42lib.common.paths import NOTEBOOKS, user_path, write_whole
from cs42lib.course.catalog import COURSE_FILE, course_source, unit_of
from cs42lib.exercises import check
from cs42lib.lessons.giving_out import CourseFiles
from cs42lib.lessons.handing_in import hand_in_lesson
from cs42lib.lessons.updating import Json
from cs42lib.problems import NAMES, problem_named

PYTEST = ["-P", "-m", "pytest", "-p", "nbval.plugin", "--nbval-lax", "--nbval-current-env"]
PYTEST += ["--nbval-cell-timeout=300", "-x", "-q", "--color=no", "--noconftest"]
NO_IMPORT = "The lesson's first code cell must start with `import course`."
NO_TYPING = 'It asks for a line that its metadata lacks. Add it, as in "cs42": {"typed": ["y"]}.'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 verify`."""
    text = "a course (default: this folder if it has lessons, or else ours)"
    parser.add_argument("folder", nargs="?", metavar="DIR", help=text)


def run(arguments: argparse.Namespace) -> int:
    """Run solved copies in a temporary folder. The status is 1 if any fails."""
    has_lessons = Path(COURSE_FILE).exists() or any(Path().glob("*.ipynb"))
    course = user_path(arguments.folder or ".") if arguments.folder or has_lessons else NOTEBOOKS
    failed = []
    with tempfile.TemporaryDirectory(prefix="cs42-", ignore_cleanup_errors=True) as folder:
        files = CourseFiles(Path(folder), course.resolve(), solved=True)
        if not files.lessons:
            raise InputError(f"{course} has no lessons.")
        files.copy_missing()
        print(f"Running {counted(len(files.lessons), 'notebook')} from {course}.", flush=True)
        for copy, notebook in files.lessons.items():
            name, failure = copy.replace("-solved", ""), _failure(Path(folder, copy), notebook)
            print(f"FAILED  {name}\n{failure}" if failure else f"ok      {name}", flush=True)
            if failure:
                failed.append(name)
    print(f"Mend {listed(failed)}." if failed else "Every notebook passes.")
    return 1 if failed else 0


def _failure(path: Path, notebook: Json) -> str:
    """What nbval says of the first cell that fails, if one does. Our own cell is its Cell 0."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    typed = defaultdict(list)
    for cell in code:
        typed[cell["source"].strip()].append(cell["metadata"].get("cs42", {}).get("typed", []))
    source = f"import {__name__}\n{__name__}.make_strict(get_ipython(), {dict(typed)!r}, "
    changed = [name for name in NAMES if unit_of(name).added or unit_of(name).dropped]
    source += f"{changed!r})"
    first = [cell | {"source": source, "metadata": {}, "id": "cs42-verify"} for cell in code[:1]]
    write_whole(path, json.dumps(notebook | {"cells": first + notebook["cells"]}))
    write_whole(path.with_name("pytest.ini"), "")
    settings = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTHONUTF8": "1"}
    # With no saved notebook to find, `resume` can't define a function before its cell has run.
    settings["JPY_SESSION_NAME"] = str(path.with_suffix("") / "unsaved")
    command, env = [sys.executable, *PYTEST, path.name], os.environ | settings
    ran = subprocess.run(command, cwd=path.parent, env=env, capture_output=True, check=False)
    if not (code and ran.returncode):
        return ""
    said = (ran.stdout or ran.stderr).decode(errors="replace")
    return said.split("execution failed\n", 1)[-1].split("\n====")[0]


def make_strict(shell: Any, typed: dict[str, list[list[str]]], changed: list[str]) -> None:
    """In a kernel: type each cell's lines, and have `check` and `hand_in` raise if they fail.

    `changed` names the problems whose lessons must import course.py.
    """
    lines: list[str] = []

    def start_cell(cell: Any) -> None:
        lines[:] = typed[cell.raw_cell.strip()].pop(0)

    def scripted_input(prompt: object = "") -> str:
        if not lines:
            raise EOFError(NO_TYPING)
        return str(lines.pop(0))

    def strict_check(*args: Any, **options: Any) -> Report:
        report = check(*args, **options)
        # A stub that is held against a model in its cell is the only one that isn't filled in.
        if not report.passed and (report.attempted or "against" not in options):
            needs_import = changed and not course_source()
            raise AssertionError(f"{report!r}\n{NO_IMPORT}" if needs_import else repr(report))
        return report

    def strict_hand_in(problem: str, folder: str = ".", name: str = "", partner: str = "") -> None:
        if problem in changed and not course_source():
            raise AssertionError(NO_IMPORT)
        about = problem_named(problem)
        said, is_whole = hand_in_lesson(about, shell.user_ns, folder, name, partner)
        if not is_whole:
            raise AssertionError("\n".join(said[1:] or said))

    shell.run_line_magic("colors", "nocolor")
    shell.run_line_magic("xmode", "Minimal")
    shell.events.register("pre_run_cell", start_cell)
    shell.kernel.raw_input = scripted_input
    vars(exercises)["check"], vars(lessons)["hand_in"] = strict_check, strict_hand_in
