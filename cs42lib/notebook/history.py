"""The cells that this kernel has run, and how they differ from the saved notebook."""

import builtins
import inspect
import linecache
import os
import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from traceback import walk_tb
from typing import Any

from cs42lib.common.errors import InputError, listed
from cs42lib.common.problem import Problem
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.notebook.cells import Cell, read_cells
from cs42lib.notebook.makers import Makers
from cs42lib.running.functions import Namespace, is_stub, same_name


def cells_run(names: Namespace) -> list[Cell]:
    """The cells that have been run, oldest first. The first call starts the record."""
    if "get_ipython" in names and "_cs42_cells" not in names:
        # IPython keeps no `In` under nbval, but it gives every cell to linecache, with no date.
        cached = (entry for entry in list(linecache.cache.values()) if entry[1:2] == (None,))
        sources = names["_ih"][1:] or ["".join(entry[2]) for entry in cached]  # type: ignore[misc]
        cells = names["_cs42_cells"] = [Cell(source) for source in sources]
        running = Cell("")

        def note_start(run: Any) -> None:
            nonlocal running
            cells.append(running := Cell(run.raw_cell, run.cell_id))

        def note_error(result: Any) -> None:
            error = result and result.error_in_exec
            for frame, line in walk_tb(error.__traceback__ if error else None):
                if frame.f_globals is names and frame.f_code.co_name == "<module>":
                    running.ran = [s for s in running.statements if (s.node.end_lineno or 0) < line]

        names["get_ipython"]().events.register("pre_run_cell", note_start)
        names["get_ipython"]().events.register("post_run_cell", note_error)
    return names.get("_cs42_cells", [])  # type: ignore[no-any-return]


def makers_in(cells: list[Cell], functions: Collection[str] = ()) -> Makers:
    """The makers of the names in these cells."""
    return Makers([each for cell in cells for each in cell.ran], functions)


def why_outdated(name: str, names: Namespace) -> str:
    """A sentence on the cell that made this name, if its latest run no longer made it."""
    cells = cells_run(names)
    made_at = [at for at, cell in enumerate(cells) if name in cell.names and not cell.error]
    origin = cells[made_at[-1]] if made_at else Cell("")
    has_check = re.compile(rf"\bcheck\(\s*{re.escape(name)}\b").search
    for cell in reversed(cells[made_at[-1] + 1 :] if made_at else cells):
        if cell.id and origin.id:
            is_same_cell = cell.id == origin.id
        else:  # not every front end says which cell it runs
            both_check = has_check(origin.source) and has_check(cell.source)
            is_same_cell = bool(both_check and get_close_matches(name, cell.names))
        if cell.error and (is_same_cell or name in cell.names):
            return f"The cell of `{name}` had a syntax error when it was last run: {cell.error}."
        if is_same_cell:
            if similar := get_close_matches(name, cell.names):
                return f"The cell of `{name}` now defines `{similar[0]}`, and not `{name}`."
            return f"The cell of `{name}` no longer defines it." if has_check(cell.source) else ""
    return ""


def saved_notebook(problem: Problem) -> tuple[Path | None, list[Cell]]:
    """The file and cells of this kernel's notebook, or else of the lesson in the current folder.

    Jupyter tells a kernel its notebook's name only as it starts, so it may have been renamed.
    """
    own = Path(os.environ.get("JPY_SESSION_NAME", ""))
    exercises = exercises_and_steps(problem.name).keys() - {"main"}
    if own.suffix == ".ipynb" and own.is_file():
        cells = _read(own, own.stat().st_mtime_ns)
        if any(same_name(name, known) for c in cells for name in c.names for known in exercises):
            return own, cells
    found = []
    for path in Path().absolute().glob("*.ipynb"):
        with suppress(InputError, OSError):
            cells = _read(path, saved_at := path.stat().st_mtime_ns)
            has_work = any(map(makers_in(cells).written_as, exercises))
            is_lesson = path.stem == problem.lesson and (not own.name or own.is_file())
            if is_lesson or (has_work and "-solved" not in path.stem):
                found.append((has_work, is_lesson, saved_at, path, cells))
    return max(found)[3:] if found else (None, [])


def forgotten(wanted: list[str], problem: Problem, names: Namespace) -> list[str]:
    """Of these names and all that they use, the ones that are saved but haven't been run."""
    cells = cells_run(names)
    used = makers_in(cells).with_dependencies(wanted)
    lacking = [name for name in used if _lacks(names, name)]
    with suppress(InputError, OSError):
        if cells and lacking:
            _, saved_cells = saved_notebook(problem)
            saved = makers_in(saved_cells)
            tried = {each.text for cell in cells for each in cell.statements}
            return [
                name
                for name in lacking
                if any(saved.last[each].text not in tried for each in saved.written_as(name))
                or (
                    any(name in cell.names for cell in saved_cells if cell.error)
                    and not why_outdated(name, names)
                )
            ]
    return []


def how_to_bring_back(lacking: list[str], problem: Problem, names: Namespace) -> str:
    """Two sentences, which say what Python has forgotten and what to run."""
    what = listed(f"`{name}`" for name in lacking)
    has_resumed = any("resume" in each.uses for cell in cells_run(names) for each in cell.ran)
    if has_resumed or any(name in names for name in lacking):  # so resume wouldn't help
        return f"Your saved notebook has work on {what} that Python hasn't run. Run those cells."
    command = f'resume("{problem.name}")'
    if "resume" not in names:
        command = f"from cs42lib.lessons import resume; {command}"
    return (
        f"Your saved notebook has {what}, but Python hasn't run that, or has forgotten it in a "
        f"restart. To bring your work back, run `{command}`."
    )


def what_to_run_first(name: str, problem: Problem, names: Namespace) -> str:
    """Advice, if a function may have failed only because some of the student's work isn't run."""
    if lacking := forgotten([name], problem, names):
        return how_to_bring_back(lacking, problem, names)
    used = makers_in(cells_run(names)).with_dependencies([name])
    reasons = (why_outdated(each, names) for each in used if _lacks(names, each))
    return next(filter(None, reasons), "")


def _lacks(names: Namespace, name: str) -> bool:
    if name not in names:
        return not hasattr(builtins, name)
    return inspect.isfunction(names[name]) and is_stub(names[name])


@lru_cache(20)
def _read(path: Path, _saved_at: int) -> list[Cell]:
    return read_cells(path.read_bytes(), path.name)[0]
