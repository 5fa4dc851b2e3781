"""What this kernel has run, and the saved notebook that it belongs to."""

import linecache
import os
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from traceback import walk_tb
from typing import Any

from cs42lib.common.errors import InputError, listed
from cs42lib.notebook.cells import Cell, Statement, read_cells
from cs42lib.notebook.definitions import Definitions, work_in
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, same_name

SAVING_SECONDS = 0.5  # Jupyter writes a notebook in place, so it is incomplete for a moment.


class KernelHistory:
    """The cells that the kernel has run, and those of their statements that finished."""

    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.cells: list[Cell] = []
        self.statements: list[Statement] = []
        if "get_ipython" in namespace:
            namespace["_cs42_history"] = self
            # IPython keeps no `In` under nbval, but it gives every cell to linecache, with no date.
            cached: list[Any] = [each for each in linecache.cache.values() if each[1:2] == (None,)]
            for source in namespace["_ih"][1:] or ["".join(each[2]) for each in cached]:
                self._add(Cell(source))
            events = namespace["get_ipython"]().events
            events.register("pre_run_cell", lambda run: self._add(Cell(run.raw_cell, run.cell_id)))
            events.register("post_run_cell", self._drop_unfinished)

    def _add(self, cell: Cell) -> None:
        self.cells.append(cell)
        self.statements += cell.statements

    def _drop_unfinished(self, result: Any) -> None:
        error = result and result.error_in_exec
        for frame, line in walk_tb(error.__traceback__ if error else None):
            if frame.f_globals is self.namespace and frame.f_code.co_name == "<module>":
                unfinished = [s for s in self.cells[-1].statements if s.last_line >= line]
                self.statements = [each for each in self.statements if each not in unfinished]


def history_of(namespace: Namespace) -> KernelHistory:
    """The history of the kernel that has these variables. The first call starts to record it."""
    history: KernelHistory = namespace.get("_cs42_history") or KernelHistory(namespace)
    return history


class Notebook:
    """A notebook's code cells, as they were last saved."""

    def __init__(self, path: Path, outline: Outline) -> None:
        self.path, self.outline = path, outline
        try:
            self.saved_at = path.stat().st_mtime_ns
            self.cells, _ = read_cells(path.read_bytes(), path.name)
        except OSError as error:
            raise InputError(f"{path.name} can't be read: {error.strerror}.") from None
        self.work = Definitions(work_in(self.cells, outline.stubs))
        self.texts = {each.text for cell in self.cells for each in cell.statements}
        self.errors = {name: cell.error for cell in self.cells if cell.error for name in cell.names}
        self.sitting_of: dict[str, str] = {}  # by each answer's name, in the notebook's order
        for cell, name in product(self.cells, outline.answer_names):
            if any(same_name(name, each) for each in cell.names):
                self.sitting_of.setdefault(name, cell.sitting)
        self.has_exercises = bool(self.sitting_of.keys() - {"main"})


def named_path(namespace: Namespace) -> Path:
    """The notebook that VS Code or Jupyter named when the kernel started. It may not exist."""
    name = namespace.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME") or "unnamed"
    first_folder = namespace["_dh"][0] if namespace.get("_dh") else Path.cwd()
    return Path(first_folder, name)


def saved_notebook(outline: Outline, namespace: Namespace) -> Notebook | None:
    """The kernel's own notebook, if that has any of the exercises, or else one beside it."""
    path, own = named_path(namespace), None
    if path.suffix == ".ipynb" and path.is_file():
        try:
            own = Notebook(path, outline)
        except InputError:
            time.sleep(SAVING_SECONDS)
            own = Notebook(path, outline)
    if own and own.has_exercises:
        return own
    return _notebook_in(path.parent, outline, history_of(namespace)) or own


def _notebook_in(folder: Path, outline: Outline, history: KernelHistory) -> Notebook | None:
    """The notebook with most of the cells that were run, as after renaming, or else the lesson."""
    ran = {cell.source.strip() for cell in history.cells}
    ranked: dict[tuple[int, bool], list[Notebook]] = {}
    for path in sorted(folder.glob("*.ipynb")):
        with suppress(InputError):
            notebook = Notebook(path, outline)
            shared = len(ran & {cell.source.strip() for cell in notebook.cells} - {""})
            is_lesson = path.stem == outline.lesson
            has_work = any(map(notebook.work.written_as, outline.answer_names))
            if notebook.has_exercises and (shared or (is_lesson and has_work)):
                ranked.setdefault((shared, is_lesson), []).append(notebook)
    best = ranked[max(ranked)] if ranked else []
    if len(best) > 1:
        files = listed(each.path.name for each in best)
        raise InputError(f"Python can't tell which of {files} this is. Save it, and restart it.")
    return best[0] if best else None
