"""Where the code that the kernel has differs from the notebook's, and what to do about it."""

from cs42lib.notebook.definitions import Definitions
from cs42lib.notebook.kernel import Notebook, history_of
from cs42lib.running.functions import Namespace

MEND = "Mend that cell, and run it again."


def why_outdated(name: str, namespace: Namespace) -> str:
    """A message if the cell that defined this name has since been run without defining it."""
    history = history_of(namespace)
    ids = [each.cell.id for each in history.statements if name in each.makes]
    for cell in reversed(history.cells):
        if name in cell.names and cell.error:
            return f"The cell of `{name}` had a syntax error when it was last run. {MEND}"
        if name in cell.names:
            break
        if cell.id and cell.id in ids[-1:] and any(name in s.uses for s in cell.statements):
            return f"The cell of `{name}` no longer defines it. {MEND}"
    return ""


def differences(notebook: Notebook, namespace: Namespace) -> list[str]:
    """A message for each name in the homework whose saved code differs from the code last run.

    A name that the kernel hasn't run at all has only one version, which is the saved one.
    """
    ran = Definitions(history_of(namespace).statements)
    homework = notebook.outline.homework_in([*notebook.work.last, *notebook.errors, *ran.last])
    statements = notebook.work.statements_for(homework)
    used = [name for each in statements for name in [*each.makes, *each.uses]]
    messages = [
        _difference(name, notebook, ran, namespace) or why_outdated(name, namespace)
        for name in [*homework, *used]
    ]
    return list(dict.fromkeys(filter(None, messages)))


def _difference(name: str, notebook: Notebook, ran: Definitions, namespace: Namespace) -> str:
    if name in notebook.errors:
        return f"The saved cell of `{name}` has a syntax error: `{notebook.errors[name]}`. {MEND}"
    if name not in namespace or name not in ran.last or ran.last[name].imports_cs42lib:
        return ""
    saved = notebook.work
    if any(each.text not in notebook.texts for each in ran.statements_behind[name]):
        if name in saved.last:
            return f"The `{name}` that you last ran is not the saved one. Run its cell, and save."
        restart = "If you deleted it on purpose, restart the kernel."
        return f"You ran `{name}`, but the saved notebook doesn't have it. Save. {restart}"
    last_run = ran.last[name].text
    is_in_notebook = any(each.text == last_run for each in saved.statements)
    if name in saved.last and is_in_notebook and last_run != saved.last[name].text:
        return (
            f"`{name}` is set in more than one place, and you didn't run the lowest one last. "
            "Run that cell, or delete it if you don't want it."
        )
    return ""
