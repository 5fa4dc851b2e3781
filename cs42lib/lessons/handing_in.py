"""`hand_in`: making the homework's file from the saved notebook, if that loses nothing."""

import ast
import os
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cs42lib.common.paths import EARLIER, user_path, write_missing
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import course_source
from cs42lib.course.outline import outline_of
from cs42lib.course.starters import grading_command
from cs42lib.lessons.file_report import report_on
from cs42lib.lessons.homework_file import HomeworkFile, answers_in, filled_in
from cs42lib.lessons.progress import BLANK_ANSWER, as_code
from cs42lib.notebook.cells import Cell
from cs42lib.notebook.differences import differences
from cs42lib.notebook.kernel import Notebook, history_of, named_path, saved_notebook
from cs42lib.notebook.script import Outline, Script
from cs42lib.running.functions import Namespace

WAIT_SECONDS = 5  # for the notebook to be saved
AUTOSAVE = "CS42_AUTOSAVE"  # `cs42 lab` sets this variable
AUTOSAVE_SECONDS = 40  # On a busy machine, JupyterLab saves far less often than it is asked to.
NOT_WRITTEN = "**Nothing was written.**"


class NothingToWrite(Exception):
    """The file must be left as it is. Each argument is a paragraph that says why."""


class Draft(NamedTuple):
    """What is to be written, and what it was made from."""

    body: str
    script: Script
    cells: list[Cell]
    made_from: str  # in words


def hand_in_lesson(
    problem: Problem, namespace: Namespace, folder: str, name: str, partner: str
) -> tuple[list[str], bool]:
    """Write the file, if that is safe. Return the report, and whether the file is all right."""
    path = user_path(folder) / problem.homework
    file = HomeworkFile(named_path(namespace).parent / path, problem)
    header = filled_in(file.header, name, partner)
    try:
        draft = _draft(problem, namespace)
        _check_nothing_is_lost(file, draft, path)
    except NothingToWrite as refusal:
        return list(refusal.args), False
    write_missing(file.path.parent, problem.data_files())
    has_copy = file.write(header, draft.body)
    opening = _opening(path, draft.made_from, has_copy, has_name=header != file.blank_header)
    report, is_right = report_on(file.path, draft.script, namespace)
    return [opening, *report, *_left_out(draft), *_blank_answers(draft)], is_right


def _draft(problem: Problem, namespace: Namespace) -> Draft:
    """The file's body. Raises NothingToWrite if the notebook and the kernel disagree."""
    outline = outline_of(problem)
    notebook, disagreements = _notebook_once_saved(outline, namespace)
    if notebook:
        cells, made_from = notebook.cells, f"`{notebook.path.name}`, as it was last saved"
    else:
        cells = [Cell(each.text) for each in history_of(namespace).statements]
        made_from = "the cells you ran"
    if disagreements:
        renamed = f"We read {made_from}. If this notebook has another name, restart the kernel."
        raise NothingToWrite(NOT_WRITTEN, *disagreements, f"Then run this cell again. {renamed}")
    script = Script(cells, outline, is_lesson=True)
    body = f"{script.code()}\n\n\n{script.ending()}\n"
    if course_source():
        body = f"# To mark this file: {grading_command(problem)}\n\n{body}"
    return Draft(body, script, cells, made_from)


def _notebook_once_saved(
    outline: Outline, namespace: Namespace
) -> tuple[Notebook | None, list[str]]:
    """The saved notebook, if any, and how it still differs from the kernel after a wait for a save.

    Under `cs42 lab` this also waits for the next save, which may hold text that was just typed.
    """
    start, first = time.monotonic(), saved_notebook(outline, namespace)
    if first and AUTOSAVE in os.environ:
        print("Waiting for the notebook to be saved.", flush=True)  # This output causes a save.
    while first and (notebook := saved_notebook(outline, namespace)):
        save_is_due = AUTOSAVE in os.environ and notebook.saved_at == first.saved_at
        disagreements = differences(notebook, namespace)
        limit = AUTOSAVE_SECONDS if save_is_due else WAIT_SECONDS
        if not (disagreements or save_is_due) or time.monotonic() - start > limit:
            return notebook, disagreements
        time.sleep(0.25)
    return None, []


def _check_nothing_is_lost(file: HomeworkFile, draft: Draft, path: Path) -> None:
    """Raise NothingToWrite if the draft has no answers, or the file has work that it lacks."""
    script, outline, shown = draft.script, draft.script.outline, f"`{path.as_posix()}`"
    if not any(map(script.definitions.written_as, outline.answer_names)):
        raise NothingToWrite(f"Nothing to hand in yet: {shown} is made from the exercises above.")
    asked_for, kept = [*outline.answer_names, *script.unwritten], answers_in(draft.body, outline)
    if not file.is_unedited:
        reason = "has been edited, or `hand_in` didn't make it."
    elif lost := [n for n in answers_in(file.body, outline) if n in asked_for and n not in kept]:
        reason = f"has your {as_code(lost)}, but this notebook doesn't."
    else:
        return
    advice = "Copy what you want to keep into the notebook, rename the file, and hand in again."
    raise NothingToWrite(f"{NOT_WRITTEN} {shown} {reason} {advice}")


def _blank_answers(draft: Draft) -> list[str]:
    outline = draft.script.outline
    written = answers_in(draft.body, outline)
    return [BLANK_ANSWER.format(name) for name in outline.prose_answers if name not in written]


def _left_out(draft: Draft) -> list[str]:
    """A sentence on the functions that are checked `against` a model, but aren't in the file."""
    checked = []
    statements = [each for cell in draft.cells for each in cell.statements]
    for node in (node for each in statements for node in ast.walk(each.node)):
        match node:
            case ast.Call(ast.Name("check"), [ast.Name(name)], keywords):
                checked += [name for each in keywords if each.arg == "against"]
    in_file = {name for each in draft.script.statements for name in each.makes}
    if not (names := [name for name in dict.fromkeys(checked) if name not in in_file]):
        return []
    advice = "An instructor makes a function part of the homework with `add_exercise`."
    return [f"Not in the file, though your notebook checks it: {as_code(names)}. {advice}"]


def _opening(path: Path, made_from: str, has_copy: bool, has_name: bool) -> str:
    text = f"Wrote `{path.as_posix()}` from {made_from}."
    if not path.is_absolute():  # Jupyter serves only the files below its own folder.
        text += f' <a href="{quote(path.as_posix())}" download="{path.name}">Download it.</a>'
    if has_copy:
        text += f" The version that it replaced is in the folder `{EARLIER}`."
    if not has_name:
        text += ' It has no name yet. Type yours in this cell, as in `name="Ann Ng"`.'
    return text
