"""`hand_in`: making the homework's file from the saved notebook, if that loses nothing."""

import ast
import os
import time
from pathlib import Path
from urllib.parse import quote

from cs42lib.common.paths import EARLIER, user_path, write_missing
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import course_source
from cs42lib.course.outline import outline_of
from cs42lib.course.starters import grading_command
from cs42lib.lessons.file_report import report_on
from cs42lib.lessons.homework_file import HomeworkFile, answers_in, filled_in
from cs42lib.lessons.progress import BLANK, as_code
from cs42lib.notebook.cells import Cell
from cs42lib.notebook.differences import differences
from cs42lib.notebook.kernel import Notebook, history_of, named_path, saved_notebook
from cs42lib.notebook.script import Outline, Script
from cs42lib.running.functions import Namespace

WAIT_SECONDS = 5  # for the notebook to be saved
AUTOSAVE = "CS42_AUTOSAVE"  # `cs42 lab` sets this variable
AUTOSAVE_SECONDS = 40  # On a busy machine, JupyterLab saves far less often than it is asked to.
NOT_WRITTEN = "**Nothing was written.**"


def hand_in_lesson(
    problem: Problem, names: Namespace, folder: str, name: str, partner: str
) -> tuple[list[str], bool]:
    """Write the file, if that is safe. Return the report, and whether the file is all right."""
    outline, path = outline_of(problem), user_path(folder) / problem.homework
    file = HomeworkFile(named_path(names).parent / path, problem)
    header = filled_in(file.header, name, partner)
    notebook, disagreements = _notebook_once_saved(outline, names)
    source = f"`{notebook.path.name}`, as it was last saved" if notebook else "the cells you ran"
    if disagreements:
        renamed = f"We read {source}. If this notebook has another name, restart the kernel."
        return [NOT_WRITTEN, *disagreements, f"Then run this cell again. {renamed}"], False
    cells = notebook.cells if notebook else [Cell(s.text) for s in history_of(names).statements]
    script = Script(cells, outline, is_lesson=True)
    body = f"{script.code()}\n\n\n{script.ending()}\n"
    if course_source():
        body = f"# To mark this file: {grading_command(problem)}\n\n{body}"
    answers = answers_in(body, outline)
    if not any(map(script.definitions.written_as, outline.answer_names)):
        text = f"Nothing to hand in yet: `{path.as_posix()}` is made from the exercises above."
        return [text], False
    if reason := _reason_to_keep(file, script, answers):
        advice = "Copy what you want to keep into the notebook, rename the file, and hand in again."
        return [f"{NOT_WRITTEN} `{path.as_posix()}` {reason} {advice}"], False
    write_missing(file.path.parent, problem.data_files())
    has_copy = file.write(header, body)
    blanks = [BLANK.format(essay) for essay in outline.essays if essay not in answers]
    opening = _opening(path, source, has_copy, has_name=header != file.blank_header)
    report, is_right = report_on(file.path, script, names)
    return [opening, *report, *_left_out(cells, script), *blanks], is_right


def _notebook_once_saved(outline: Outline, names: Namespace) -> tuple[Notebook | None, list[str]]:
    """The saved notebook, if any, and how it still differs from the kernel after a wait for a save.

    Under `cs42 lab` this also waits for the next save, which may hold text that was just typed.
    """
    start, first = time.monotonic(), saved_notebook(outline, names)
    if first and AUTOSAVE in os.environ:
        print("Waiting for the notebook to be saved.", flush=True)  # This output causes a save.
    while first and (notebook := saved_notebook(outline, names)):
        save_is_due = AUTOSAVE in os.environ and notebook.saved_at == first.saved_at
        disagreements = differences(notebook, names)
        limit = AUTOSAVE_SECONDS if save_is_due else WAIT_SECONDS
        if not (disagreements or save_is_due) or time.monotonic() - start > limit:
            return notebook, disagreements
        time.sleep(0.25)
    return None, []


def _reason_to_keep(file: HomeworkFile, script: Script, answers: list[str]) -> str:
    """Why the file that is there must not be replaced, if it must not."""
    if not file.is_unedited:
        return "has been edited, or `hand_in` didn't make it."
    own = [*script.outline.answer_names, *script.unwritten]
    if lost := [n for n in answers_in(file.body, script.outline) if n in own and n not in answers]:
        return f"has your {as_code(lost)}, but this notebook doesn't."
    return ""


def _left_out(cells: list[Cell], script: Script) -> list[str]:
    """A sentence on the functions that are checked `against` a model, but aren't in the file."""
    checked = []
    for node in (node for cell in cells for s in cell.statements for node in ast.walk(s.node)):
        match node:
            case ast.Call(ast.Name("check"), [ast.Name(name)], keywords):
                checked += [name for each in keywords if each.arg == "against"]
    in_file = {name for each in script.statements for name in each.makes}
    if not (names := [name for name in dict.fromkeys(checked) if name not in in_file]):
        return []
    advice = "An instructor makes a function part of the homework with `add_exercise`."
    return [f"Not in the file, though your notebook checks it: {as_code(names)}. {advice}"]


def _opening(path: Path, source: str, has_copy: bool, has_name: bool) -> str:
    text = f"Wrote `{path.as_posix()}` from {source}."
    if not path.is_absolute():  # Jupyter serves only the files below its own folder.
        text += f' <a href="{quote(path.as_posix())}" download="{path.name}">Download it.</a>'
    if has_copy:
        text += f" The version that it replaced is in the folder `{EARLIER}`."
    if not has_name:
        text += ' It has no name yet. Type yours in this cell, as in `name="Ann Ng"`.'
    return text
