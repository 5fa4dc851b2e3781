"""`resume`: defining a student's work again from the saved notebook, and saying where to go on."""

import ast
import linecache
import random
import re
from functools import partial

from cs42lib.course.catalog import exercises_and_steps
from cs42lib.lessons.progress import Status, as_code, is_from_library, spelling, status_of
from cs42lib.notebook.cells import Cell, Statement
from cs42lib.notebook.definitions import Definitions
from cs42lib.notebook.kernel import Notebook, history_of, saved_notebook
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, same_name
from cs42lib.running.guard import FEW_STEPS
from cs42lib.running.read_only import read_only
from cs42lib.running.run import Run

NEVER_CALLED = {"app", "borrow", "check", "display", "hand_in", "input", "ready", "show_progress"}
NO_WORK = "*No saved work to bring back.*"
BORROW = re.compile(r"""(?m)^borrow\(\W*(?:name\W+)?(\w+)""")


def resume_lesson(outline: Outline, names: Namespace) -> list[str]:
    """Restore the saved work. Return paragraphs on what came back, and on where to go on."""
    notebook = saved_notebook(outline, names)
    if not notebook:
        return [NO_WORK]
    saved, exercises = notebook.work(outline), exercises_and_steps(outline.problem)
    kept = _values_to_keep(saved, names)
    skipped = [_syntax_error(cell) for cell in notebook.cells if _is_broken(cell, names)]
    statements = saved.statements_for(_names_to_restore(saved, outline, names), without=kept)
    skipped += _restore(saved, statements, names)
    for name in _borrowed_names(saved).difference(kept):
        names.update(borrowing(name, outline.problem))
    names.update(kept)

    answers = [*exercises, *outline.answer_names]
    written = {own_name for name in answers for own_name in saved.written_as(name)}
    borrowed = [name for name in exercises if is_from_library(names.get(name))]
    if not (written or _borrowed_names(saved)):
        return [NO_WORK, *skipped]
    back = [n for n in saved.last if n in written - {*kept, *borrowed} and n in names]
    sentences = [f"Back from `{notebook.path.name}`: {as_code(back)}."] if back else []
    if borrowed:
        sentences.append(f"You have borrowed {as_code(borrowed)}.")
    return [" ".join([*sentences, _where_to_go_on(notebook, outline, names)]), *skipped]


def borrowing(name: str, problem: str) -> Namespace:
    """Our function for an exercise, under its own name and under this spelling of it."""
    models = [exercise.model for exercise in exercises_and_steps(problem).values()]
    matches = [model for model in models if same_name(model.__name__, name)]
    return {each: model for model in matches for each in (model.__name__, name)}


def _values_to_keep(saved: Definitions, names: Namespace) -> Namespace:
    """The kernel's variables, but for stubs and those that a lower saved statement replaces."""
    kept, saved_texts = dict(names), {each.text for each in saved.statements}
    for name, ran in Definitions(history_of(names).statements).last.items():
        if name in saved.last and saved.last[name].text != ran.text:
            is_borrowed = not ran.is_import and is_from_library(kept.get(name))
            if (ran.is_stub or ran.text in saved_texts) and not is_borrowed:
                kept.pop(name, None)
    return kept


def _names_to_restore(saved: Definitions, outline: Outline, names: Namespace) -> list[str]:
    """The homework, whatever the kernel has or uses already, and helpers that aren't used yet."""
    homework = [*outline.names, *outline.answer_names]
    wanted = [name for name in saved.last if any(same_name(name, each) for each in homework)]
    ran = Definitions(history_of(names).statements)
    wanted += ran.with_dependencies(ran.last)
    for name, statement in saved.last.items():
        if isinstance(statement.node, ast.FunctionDef):
            needed = saved.statements_for([name])
            if all(each.is_definition or not each.uses for each in needed):  # nothing to compute
                wanted.append(name)
    return wanted


def _borrowed_names(saved: Definitions) -> set[str]:
    """The names that a `borrow` call has, unless the student's own function stands below it."""
    borrowed: set[str] = set()
    for statement in saved.statements:
        if not statement.is_stub:
            borrowed = {n for n in borrowed if not any(same_name(n, m) for m in statement.makes)}
        borrowed.update(BORROW.findall(statement.text))
    return borrowed


def _restore(saved: Definitions, statements: list[Statement], names: Namespace) -> list[str]:
    """Run the statements. Return a message for each that didn't finish."""
    messages, names_before, finished = [], set(names), []
    for statement in statements:
        if reason := _run(statement, names):
            start = _first_line(ast.unparse(statement.node))
            messages.append(f"Skipped {start}, as {reason}. Run its cell yourself.")
        else:
            finished.append(statement)
    history_of(names).statements += finished
    for name in names.keys() - names_before:
        if not set(saved.history[name]) <= set(finished):  # Its value isn't the final one.
            del names[name]
    return messages


def _run(statement: Statement, names: Namespace) -> str:
    """Run it with no screen or keyboard. Return why it didn't finish, if it didn't."""
    cell = statement.cell
    linecache.cache[cell.filename] = (0, None, cell.source.splitlines(True), cell.filename)
    if not statement.is_definition and (calls := NEVER_CALLED & set(statement.code.co_names)):
        return f"it uses `{min(calls)}`"
    run = Run(FEW_STEPS)
    with read_only(names) as refused:
        run.execute(partial(exec, statement.code, names), seed=random.getrandbits(32))
    if refused:
        return "it would change a file, or something else outside Python"
    if run.runaway:
        return "it takes a while"
    if run.error:
        return f"it raised `{type(run.error).__name__}`"
    return "" if run.returned else "it asks for input, or exits"


def _where_to_go_on(notebook: Notebook, outline: Outline, names: Namespace) -> str:
    """The first unfinished answer in the notebook's order. A borrowed one can wait till the end."""
    cells: dict[str, Cell] = {}
    for cell in notebook.cells:
        for name in outline.answer_names:
            if any(same_name(name, each) for each in cell.names):
                cells.setdefault(name, cell)
    in_order = list(dict.fromkeys([*cells, *outline.answer_names]))
    for name in sorted(in_order, key=lambda name: is_from_library(names.get(name))):
        if task := _task(name, notebook, outline, names):
            sitting = re.match(r"Sitting \d+", cells[name].section) if name in cells else None
            return f"Go on with {sitting[0]}. {task}" if sitting else task
    return "Nothing is left to write. Go on with `hand_in`, at the end of the lesson."


def _task(name: str, notebook: Notebook, outline: Outline, names: Namespace) -> str:
    """What is still to do for one answer, if anything."""
    if any(cell.error and name in cell.names for cell in notebook.cells):
        return f"The cell of `{name}` needs mending."
    if name not in outline.stubs:
        is_blank = not str(names.get(name, "")).strip(". \n")
        return f"The next answer to write is `{name}`." if is_blank else ""
    own_name, exercise = spelling(name, names), exercises_and_steps(outline.problem)[name]
    with read_only(names) as refused:
        status = status_of(names.get(own_name), exercise)
    if refused:
        return f"`{own_name}` changes something outside Python, so run its check yourself."
    return {
        Status.WRONG: f"`{own_name}` doesn't pass its check yet.",
        Status.UNWRITTEN: f"The next function to write is `{name}`.",
        Status.BORROWED: f"Finish your own `{name}`, and delete the line that borrows it.",
    }.get(status, "")


def _is_broken(cell: Cell, names: Namespace) -> bool:
    """Has it a syntax error? IPython runs one line such as `pip install x` without its %."""
    first_word = cell.source.strip().partition(" ")[0]
    is_command = "get_ipython" in names and names["get_ipython"]().find_line_magic(first_word)
    return bool(cell.error and not is_command)


def _syntax_error(cell: Cell) -> str:
    return f"Skipped the cell with {_first_line(cell.source)}, as it has a syntax error."


def _first_line(source: str) -> str:
    """The first `def` line, or else the first line, as Markdown code."""
    lines = source.strip().split("\n")
    line = next((line for line in lines if line.startswith("def ")), lines[0])
    return "`" + line[:80].replace("`", "'") + "`"
