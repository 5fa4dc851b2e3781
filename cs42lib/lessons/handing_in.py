"""`hand_in`: making the homework's file from the saved notebook, and reporting on that file."""

import os
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from cs42lib.common.errors import listed
from cs42lib.common.paths import user_path, write_missing
from cs42lib.common.problem import Problem
from cs42lib.course.outline import outline_of
from cs42lib.grading.run.grades import Grade
from cs42lib.grading.run.pool import grade_file
from cs42lib.lessons.file_checks import check_file
from cs42lib.lessons.homework_file import HomeworkFile, answers_in, filled_in
from cs42lib.lessons.progress import Status, as_code, blank_answer, is_from_library, status_lines
from cs42lib.notebook.cells import Cell
from cs42lib.notebook.kernel import history_of, named_path, saved_notebook
from cs42lib.notebook.reminders import differences
from cs42lib.notebook.script import Outline, Script
from cs42lib.running.functions import Namespace

WAIT_SECONDS = 5  # for the notebook to be saved
AUTOSAVE = "CS42_AUTOSAVE"  # `cs42 lab` sets this variable, as it saves within that time
NOT_WRITTEN = "**Nothing was written.**"


def hand_in_lesson(
    problem: Problem, names: Namespace, folder: str, name: str, partner: str
) -> list[str]:
    """Write the file, if that is safe. Return the paragraphs of the report."""
    outline, home = outline_of(problem), named_path(names).parent
    file = HomeworkFile(home / user_path(folder) / problem.homework, problem)
    header = filled_in(file.header, name, partner)
    cells, disagreements = _cells_once_saved(outline, names)
    if disagreements:
        return [NOT_WRITTEN, *disagreements, "Then run this cell again."]
    script = Script(cells, outline, is_lesson=True)
    body = f"{script.code()}\n\n\n{script.ending()}\n"
    answers = answers_in(body, outline)
    blanks = [blank_answer(n) for n in outline.questions if f"problem_{n}" not in answers]
    shown_path = (user_path(folder) / problem.homework).as_posix()
    if not any(map(script.definitions.written_as, outline.answer_names)):
        return [
            f"Nothing to hand in yet: `{shown_path}` is made from the exercises above.",
            *blanks,
        ]
    if reason := _reason_to_keep(file, script, answers):
        advice = "Copy what you want to keep into the notebook, rename the file, and hand in again."
        return [f"{NOT_WRITTEN} `{shown_path}` {reason} {advice}"]
    write_missing(file.path.parent, problem.data_files())
    file.write(header, body)

    link = f'<a href="{quote(shown_path)}" download="{problem.homework}">Download it</a>'
    opening = f"Wrote `{shown_path}`. {link} to hand it in."
    if file.path.parent != home and user_path(folder).is_absolute():
        opening = f"Wrote `{shown_path}`."  # Jupyter serves only the files below its own folder.
    if header == file.blank_header:
        opening += ' It has no name yet. Type yours in this cell, as in `name="Ann Ng"`.'
    return [opening, *_report(file.path, script, names), *blanks]


def _cells_once_saved(outline: Outline, names: Namespace) -> tuple[list[Cell], list[str]]:
    """The saved cells, and how they still differ from the kernel after waiting for a save.

    Under `cs42 lab` this also waits for the next save, which may hold text that was just typed.
    """
    deadline, own = time.monotonic() + WAIT_SECONDS, named_path(names)
    last_save = own.stat().st_mtime_ns if AUTOSAVE in os.environ and own.is_file() else None
    while True:
        save_is_due = last_save and own.is_file() and own.stat().st_mtime_ns == last_save
        notebook = saved_notebook(outline, names)
        if not notebook:
            return [Cell(each.text) for each in history_of(names).statements], []
        disagreements = differences(notebook, outline, names)
        if not (disagreements or save_is_due) or time.monotonic() > deadline:
            return notebook.cells, disagreements
        time.sleep(0.25)


def _reason_to_keep(file: HomeworkFile, script: Script, answers: list[str]) -> str:
    """Why the file that is there must not be replaced, if it must not."""
    if not file.is_unedited:
        return "has been edited, or `hand_in` didn't make it."
    outline = script.outline
    stubs = [name for each in script.statements if each.is_stub for name in each.makes]
    old_answers = [n for n in answers_in(file.body, outline) if n in outline.answer_names + stubs]
    if lost := [name for name in old_answers if name not in answers]:
        return f"has your {as_code(lost)}, but this notebook doesn't."
    return ""


def _report(path: Path, script: Script, names: Namespace) -> list[str]:
    """Run the rubric and the lesson's checks on the file, and say what they found."""
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(check_file, path, script.outline.problem)
        grade = grade_file("Your marks", path.name, path)
    failures = checking.result()
    statuses = _unfinished(script, failures or {}, names)
    is_finished = failures == {} and not statuses
    paragraphs = ["  \n".join([_points(grade, is_finished), *status_lines(statuses)])]
    if failures is None:
        paragraphs.append("The lesson's checks didn't finish on this file.")
    elif wrong := [name for name in failures if statuses.get(name) is Status.WRONG]:
        paragraphs += [
            "The first check that the file fails:",
            _as_block(failures[wrong[0]]),
        ]
    in_file = {name for each in script.statements for name in each.makes}
    used = dict.fromkeys(n for each in script.statements for n in each.uses if n not in in_file)
    if missing := [name for name in used if name in script.library]:
        advice = "The file must run alone, so use your own functions and their arguments."
        paragraphs.append(f"Your code uses {as_code(missing)}, which the file can't have. {advice}")
    notes = list(grade.notes)
    if not statuses:  # Otherwise these would repeat, part by part, what is said above.
        notes += [f"{m.name}: {m.note}" for m in grade.marks if m.lost or m.undecided]
    if notes:
        paragraphs += ["The grader says:", _as_block("\n\n".join(notes))]
    return paragraphs


def _unfinished(script: Script, failures: dict[str, str], names: Namespace) -> dict[str, Status]:
    """The status of each function that the file lacks, or that fails its check there."""
    defined, statuses = script.definitions, {}
    stubs = [name for each in script.statements if each.is_stub for name in each.makes]
    unwritten = [n for n in [*script.outline.stubs, *stubs] if not defined.written_as(n)]
    for name in unwritten:
        statuses[name] = Status.BORROWED if is_from_library(names.get(name)) else Status.UNWRITTEN
    for name in failures.keys() - statuses.keys():
        used = defined.with_dependencies(defined.written_as(name))
        statuses[name] = Status.WRONG if set(stubs).isdisjoint(used) else Status.BLOCKED
    return {name: statuses[name] for name in [*script.outline.stubs, *stubs] if name in statuses}


def _points(grade: Grade, is_finished: bool) -> str:
    """The automatic points, and those that a person will give."""
    manual = [mark for mark in grade.marks if mark.manual_points]
    most = grade.max_points - sum(mark.manual_points for mark in manual)
    tick = "✓ " if is_finished and grade.points == most and not grade.notes else ""
    line = f"**{tick}{grade.points:g} of {most:g} automatic points.**"
    if grade.undecided:
        line += f" The checks couldn't judge {grade.undecided:g} of the rest."
    if manual:
        parts = listed(f"“{mark.name}” ({mark.manual_points} points)" for mark in manual)
        line += f" A person will mark {parts}."
    return line


def _as_block(text: str) -> str:
    """Text that Markdown shows exactly as it is."""
    return textwrap.indent(text, "    ")
