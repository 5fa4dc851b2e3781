"""Telling a student which cell to run or to save, when the kernel and the notebook differ."""

import builtins
import inspect
from contextlib import suppress

from cs42lib.common.errors import InputError, listed
from cs42lib.notebook.cells import Cell
from cs42lib.notebook.definitions import Definitions
from cs42lib.notebook.kernel import Notebook, history_of, saved_notebook
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, is_stub, same_name

MEND = "Mend that cell, and run it again."


def why_outdated(name: str, names: Namespace) -> str:
    """A message if the cell that defined this name has since been run without defining it."""
    history = history_of(names)
    ids = [each.cell.id for each in history.statements if name in each.makes]
    for cell in reversed(history.cells):
        if name in cell.names and cell.error:
            return f"The cell of `{name}` had a syntax error when it was last run. {MEND}"
        if name in cell.names:
            break
        if cell.id and cell.id in ids[-1:] and any(name in s.uses for s in cell.statements):
            return f"The cell of `{name}` no longer defines it. {MEND}"
    return ""


def what_to_run_first(name: str, outline: Outline, names: Namespace) -> str:
    """A message if this name, or one that it uses, is in the saved notebook but hasn't been run."""
    history = history_of(names)
    used = Definitions(history.statements).with_dependencies([name])
    lacking = [each for each in used if _is_missing_or_stub(each, names)]
    saved_but_not_run = []
    with suppress(InputError):
        if lacking and history.cells and (notebook := saved_notebook(outline, names)):
            saved = notebook.work(outline)
            tried = {each.text for cell in history.cells for each in cell.statements}
            broken = {name for cell in notebook.cells if cell.error for name in cell.names}
            for each in lacking:
                texts = {saved.last[spelling].text for spelling in saved.written_as(each)}
                if texts - tried or (each in broken and not why_outdated(each, names)):
                    saved_but_not_run.append(f"`{each}`")
    if not saved_but_not_run:
        return next(filter(None, (why_outdated(each, names) for each in lacking)), "")
    message = f"Your saved notebook has work on {listed(saved_but_not_run)} that Python hasn't run"
    if any("resume" in each.uses for each in history.statements):
        return f"{message}. Run those cells."
    return f'{message}, or has forgotten in a restart. Run `resume("{outline.problem}")`.'


def differences(notebook: Notebook, outline: Outline, names: Namespace) -> list[str]:
    """A message for each name in the homework that was last run in another version than is saved.

    A name that the kernel hasn't run at all has only one version, which is the saved one.
    """
    saved, ran = notebook.work(outline), Definitions(history_of(names).statements)
    in_cells = [name for cell in notebook.cells for name in cell.names]
    wanted = [*outline.names, *outline.answer_names]
    roots = [n for n in [*in_cells, *ran.last] if any(same_name(n, each) for each in wanted)]
    used = [name for each in saved.statements_for(roots) for name in [*each.makes, *each.uses]]
    messages = [
        _difference(name, notebook.cells, saved, ran, names)
        for name in dict.fromkeys([*roots, *used])
    ]
    return list(dict.fromkeys(filter(None, messages)))


def _difference(
    name: str, cells: list[Cell], saved: Definitions, ran: Definitions, names: Namespace
) -> str:
    if errors := [cell.error for cell in cells if cell.error and name in cell.names]:
        return f"The saved cell of `{name}` has a syntax error: `{errors[0]}`. {MEND}"
    if name not in ran.last or name not in names:
        return why_outdated(name, names)
    saved_texts = {each.text for cell in cells for each in cell.statements}
    if name not in saved.last:
        if ran.last[name].text in saved_texts or ran.last[name].imports_cs42lib:
            return ""
        restart = "If you deleted it on purpose, restart the kernel."
        return f"You ran `{name}`, but the saved notebook doesn't have it. Save. {restart}"
    if any(each.text not in saved_texts for each in ran.history[name]):
        return f"The `{name}` that you last ran is not the saved one. Run its cell, and save."
    last_run, last_saved = ran.last[name].text, saved.last[name].text
    if last_run != last_saved and last_run in (each.text for each in saved.statements):
        return (
            f"`{name}` is set in more than one place, and you didn't run the lowest one last. "
            "Run that cell, or delete it if you don't want it."
        )
    return why_outdated(name, names)


def _is_missing_or_stub(name: str, names: Namespace) -> bool:
    if name not in names:
        return not hasattr(builtins, name)
    return inspect.isfunction(names[name]) and is_stub(names[name])
