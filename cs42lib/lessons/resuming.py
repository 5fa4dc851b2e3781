"""Defining a student's functions again from the saved notebook, after a restart."""

import ast
import copy
import inspect
import linecache
import random
import re
from functools import partial

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.course.solutions import definitions
from cs42lib.lessons.progress import (
    exercises_by_name,
    is_from_library,
    is_written,
    listed_as_code,
    names_handed_in,
    spelling,
)
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.history import cells_run, makers_in, saved_notebook
from cs42lib.notebook.makers import Makers
from cs42lib.running.functions import Namespace, is_stub
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.run import Run

NEVER_CALLED = {"app", "borrow", "check", "display", "hand_in", "input", "ready", "show_progress"}


def bring_back(problem: Problem, names: Namespace) -> list[str]:
    """Run the saved statements that the student's functions need. Return what to tell them."""
    file, cells = saved_notebook(problem)
    exercises = exercises_and_steps(problem.name)
    saved = makers_in(cells, exercises)
    pieces = definitions(problem.module("answers"))
    functions = dict.fromkeys([*exercises, *(n for n in pieces if pieces[n].startswith("def "))])
    work = [spelt for name in functions for spelt in saved.written_as(name)]
    calls = "\n".join(each.text for each in saved.statements if "borrow" in each.uses)
    borrowed = [name for name in exercises if re.search(rf"(?m)^borrow\(\W*{name}\b", calls)]
    broken = [cell for cell in cells if cell.error and not _is_command(cell.source, names)]
    skipped = [
        f"Skipped the cell with {_first_line(cell.source)}, as it has a syntax error: {cell.error}."
        for cell in broken
    ]

    history = cells_run(names)
    now = makers_in(history)
    # The first cell's imports have just run, and the notebook may go on to replace one of them.
    replaced = [n for n, each in now.last.items() if each.is_import and n in saved.last]
    replaced += [n for n in now.last if _is_resumed_stub(names.get(n))]
    held = {name: value for name, value in names.items() if name not in replaced}
    wanted = [*work, *exercises, *names_handed_in(problem, names)]
    wanted += [name for each in now.last.values() if each.is_definition for name in each.uses]
    wanted += [name for name in saved.last if _is_quick_function(name, saved)]
    failed: set[str] = set()
    for statement in saved.statements_for(wanted, without=held):
        if reason := _run(statement, names):
            start = _first_line(ast.unparse(statement.node))
            skipped.append(f"Skipped {start}, as {reason}. Run its cell yourself.")
            failed.update(name for name, maker in saved.last.items() if maker is statement)
        else:
            history.append(_cell_of(statement))
    for name in failed:  # a table that is half built is worse than none
        names.pop(name, None)
    names.update({name: exercises[name].model for name in borrowed if not saved.written_as(name)})
    names.update(held)
    history += [cell for cell in broken if not any(now.is_written(n) for n in cell.names)]

    if not (file and (work or borrowed)):
        return ["*No saved work to bring back.*", *skipped]
    line = "Nothing to bring back."
    if back := [name for name in saved.last if name in work and name in names and name not in held]:
        line = f"Back from `{file.name}`, as it was last saved: {listed_as_code(back)}."
    if borrowed:
        line += f" You had borrowed {listed_as_code(borrowed)}."
    if own := [name for name in borrowed if is_written(names.get(name))]:
        line += f" Python now has your own {listed_as_code(own)}."
    go_on = _where_to_go_on(problem, names, file.read_text("utf-8", "replace"))
    return [f"{line} {go_on}", *dict.fromkeys(skipped)]


def _run(statement: Statement, names: Namespace) -> str:
    """Run it with no screen or keyboard. Return why it didn't finish, if it didn't."""
    cell = statement.cell
    linecache.cache[cell.filename] = (0, None, cell.source.splitlines(True), cell.filename)
    if not statement.is_definition and (calls := NEVER_CALLED & set(statement.code.co_names)):
        return f"it uses `{min(calls)}`"
    run = Run(FEW_STEPS)
    run.execute(partial(exec, statement.code, names), seed=random.getrandbits(32))
    if run.runaway:
        return "it takes a while"
    if run.error:
        return f"it raised `{type(run.error).__name__}`"
    return "" if run.returned else "it asks for input, or exits"


def _is_command(source: str, names: Namespace) -> bool:
    """Is it a cell such as `pip install x`? IPython runs one such line without its %."""
    shell, line = names.get("get_ipython", lambda: None)(), source.strip()
    return bool(shell and "\n" not in line and shell.find_line_magic(line.partition(" ")[0]))


def _is_resumed_stub(value: object) -> bool:
    return inspect.isfunction(value) and is_stub(value) and "<cell" in value.__code__.co_filename


def _cell_of(statement: Statement) -> Cell:
    """A record of the statement's cell, of which only the statement has been tried."""
    cell = copy.copy(statement.cell)
    cell.names, cell.statements, cell.ran = statement.cell.names, [statement], [statement]
    return cell


def _first_line(source: str) -> str:
    """The first `def` line, or else the first line, as Markdown code."""
    lines = source.strip().split("\n")
    line = next((line for line in lines if line.startswith("def ")), lines[0])
    return "`" + line[:80].replace("`", "'") + "`"


def _where_to_go_on(problem: Problem, names: Namespace, notebook: str) -> str:
    """The first exercise with no answer, and its sitting. An old edition lacks some exercises."""
    functions = {name: names.get(spelling(name, names)) for name in exercises_by_name(problem)}
    to_do = [name for name, f in functions.items() if not (is_written(f) or is_from_library(f))]
    if not to_do:
        return f'Every exercise has an answer. `show_progress("{problem.name}")` checks them all.'
    name = next((name for name in to_do if f"def {name}(" in notebook), to_do[0])
    if sittings := re.findall(r"## (Sitting \d+)", notebook.partition(f"def {name}(")[0]):
        return f"Go on with {sittings[-1]}. The next function to write is `{name}`."
    return f"The next function to write is `{name}`."


def _is_quick_function(name: str, saved: Makers) -> bool:
    """Is it a function that needs nothing computed? One may be a helper that isn't used yet."""
    return isinstance(saved.last[name].node, ast.FunctionDef) and not any(
        getattr(each.node, "decorator_list", None) or (each.uses and not each.is_definition)
        for each in saved.statements_for([name])
    )
