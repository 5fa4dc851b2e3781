"""What `hand_in` says about its file. The rubric and the checks run in other processes."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import indent

from cs42lib.common.errors import listed
from cs42lib.course.catalog import course_source, exercises_of
from cs42lib.course.loading import load_course
from cs42lib.grading.run.grades import Grade
from cs42lib.grading.run.pool import grade_file
from cs42lib.lessons import progress
from cs42lib.lessons.progress import Status
from cs42lib.notebook.script import Script
from cs42lib.rubric.file_submission import FileSubmission
from cs42lib.running.functions import Namespace

MAX_SECONDS = 120  # for all of the lesson's checks
AS_TYPED = "    "  # Markdown shows lines that are indented like this exactly as they are.


def report_on(path: Path, script: Script, namespace: Namespace) -> tuple[list[str], bool]:
    """Paragraphs on the file's points and on what is unfinished, and whether all is right."""
    grade = grade_file("Your marks", path.name, path)
    failures = _failed_checks(path, script.outline.problem)
    statuses = _unfinished(script, failures or {}, namespace)
    has_full_marks = not any(mark.lost or mark.undecided for mark in grade.marks)
    is_right = has_full_marks and failures == {} and not (statuses or grade.notes)
    paragraphs = [progress.with_status_lines(_points(grade, is_right), statuses)]
    if failures is None:
        paragraphs.append("The lesson's checks didn't finish on this file.")
    elif wrong := progress.having(Status.WRONG, statuses):
        paragraphs += ["The first check that the file fails:", indent(failures[wrong[0]], AS_TYPED)]
    if script.missing:
        missing = progress.as_code(script.missing)
        advice = "The file must run alone, so use your own functions and their arguments."
        paragraphs.append(f"Your code uses {missing}, which the file can't have. {advice}")
    notes = list(grade.notes)
    if not statuses:  # Otherwise these would repeat, part by part, what is said above.
        notes += [f"{m.name}: {m.note}" for m in grade.marks if m.lost or m.undecided]
    if notes:
        paragraphs += ["The grader says:", indent("\n\n".join(notes), AS_TYPED)]
    return paragraphs, is_right


def _unfinished(
    script: Script, failures: dict[str, str], namespace: Namespace
) -> dict[str, Status]:
    """The status of each function that fails its check in the file, or that the file lacks."""
    defined, statuses = script.definitions, {}
    for name in failures:
        used = defined.with_dependencies(defined.written_as(name))
        statuses[name] = Status.WRONG if set(used).isdisjoint(script.unwritten) else Status.BLOCKED
    for name in script.unwritten:
        is_borrowed = progress.is_borrowed(namespace.get(name))
        statuses[name] = Status.BORROWED if is_borrowed else Status.UNWRITTEN
    return statuses


def _points(grade: Grade, is_right: bool) -> str:
    """The automatic points, and those that a person will give."""
    manual = [mark for mark in grade.marks if mark.manual_points]
    most = grade.max_points - sum(mark.manual_points for mark in manual)
    tick = "✓ " if is_right else ""
    line = f"**{tick}{grade.points:g} of {most:g} automatic points.**"
    if grade.undecided:
        line += f" The checks couldn't judge {grade.undecided:g} of the rest."
    if manual:
        parts = listed(f"“{mark.name}” ({mark.manual_points} points)" for mark in manual)
        line += f" A person will mark {parts}."
    return line


def _failed_checks(path: Path, problem: str) -> dict[str, str] | None:
    """Run `print_failed_checks` in a scratch folder. Return None if it didn't finish."""
    source = path.read_text(encoding="utf-8")
    code = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}); import {__name__}"
    code += f"; {__name__}.print_failed_checks({path.name!r}, {problem!r})"
    command, text = [sys.executable, "-P", "-X", "utf8", "-c", code], course_source().encode()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file in path.parent.iterdir():
            if file.is_file() and (file == path or file.name.removesuffix(".py") in source):
                shutil.copy(file, folder)
        try:
            printed = subprocess.check_output(command, cwd=folder, input=text, timeout=MAX_SECONDS)
            return dict(json.loads(printed.splitlines()[-1]))
        except (subprocess.SubprocessError, IndexError, ValueError):
            return None


def print_failed_checks(file: str, problem: str) -> None:
    """Print the report on each written exercise that fails, as a last line of JSON.

    The standard input has the text of the course.py.
    """
    load_course(sys.stdin.read())
    exercises, failures = exercises_of(problem), {}
    sys.path.append(str(Path.cwd()))  # for modules of the student's own
    namespace = FileSubmission(Path(file).absolute()).namespace
    for exercise in exercises:
        name = progress.spelling(exercise.name, namespace)
        if progress.is_written(namespace.get(name)) and not (
            seen := exercise.check(namespace[name], name)
        ):
            failures[exercise.name] = repr(seen)
    print(f"\n{json.dumps(failures)}")
