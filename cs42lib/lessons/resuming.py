"""`resume`: defining a student's work again from the saved notebook, and saying where to go on."""

import ast
import linecache
import random
import re
from functools import partial

from cs42lib.course.catalog import exercises_and_steps, unit_of
from cs42lib.lessons.progress import (
    Status,
    as_code,
    is_blank,
    is_borrowed,
    spelling,
    status_of,
)
from cs42lib.notebook.cells import Statement
from cs42lib.notebook.definitions import Definitions
from cs42lib.notebook.kernel import Notebook, history_of, saved_notebook
from cs42lib.notebook.script import Outline
from cs42lib.running.functions import Namespace, same_name
from cs42lib.running.guard import FEW_STEPS, Ending
from cs42lib.running.read_only import read_only
from cs42lib.running.run import Run

UNSAFE_TO_RUN = {"app", "borrow", "check", "display", "hand_in", "input", "ready", "show_progress"}
NO_WORK = "*No saved work to bring back.*"
BORROW = re.compile(r"""(?m)^borrow\(\W*(?:name\W+)?(\w+)""")


def resume_lesson(outline: Outline, namespace: Namespace) -> list[str]:
    """Restore the saved work. Return paragraphs on what came back, and on where to go on."""
    notebook = saved_notebook(outline, namespace)
    if not notebook:
        namespace.update(unit_of(outline.problem).dropped)
        return [NO_WORK]
    saved, ran = notebook.work, Definitions(history_of(namespace).statements)
    kept = _values_to_keep(notebook, ran, namespace)
    wanted = [*outline.homework_in(saved.last), *ran.with_dependencies(ran.last), *_helpers(saved)]
    skipped = _restore(saved, saved.statements_for(wanted, without=kept), namespace)
    for name in _borrowed_names(saved).difference(kept):
        namespace.update(borrowed_functions(name, outline.problem))
    namespace.update(kept)
    namespace.update(unit_of(outline.problem).dropped)
    broken = [f"Skipped `{name}`, as its cell has a syntax error." for name in notebook.errors]
    return [_summary(notebook, kept, namespace), *broken, *skipped]


def borrowed_functions(name: str, problem: str) -> Namespace:
    """Our function for an exercise, under its own name and under this spelling of it."""
    models = [exercise.model for exercise in exercises_and_steps(problem).values()]
    matches = [model for model in models if same_name(model.__name__, name)]
    return {each: model for model in matches for each in (model.__name__, name)}


def _values_to_keep(notebook: Notebook, ran: Definitions, namespace: Namespace) -> Namespace:
    """The kernel's variables, unless the saved notebook defines them in another way.

    Even then, work that isn't saved yet is kept, and so is a function that was borrowed since.
    """
    kept = dict(namespace)
    for name, last_run in ran.last.items():
        is_replaced = notebook.work.last.get(name, last_run).text != last_run.text
        is_unsaved_work = last_run.text not in notebook.texts and not last_run.is_stub
        was_borrowed_since = not last_run.is_import and is_borrowed(kept.get(name))
        if is_replaced and not (is_unsaved_work or was_borrowed_since):
            kept.pop(name, None)
    return kept


def _helpers(saved: Definitions) -> list[str]:
    """The functions that need nothing to be computed first. The student may use them today."""
    functions = [n for n, each in saved.last.items() if isinstance(each.node, ast.FunctionDef)]
    needs = {name: saved.statements_for([name]) for name in functions}
    return [
        n for n in functions if all(each.is_import_or_def or not each.uses for each in needs[n])
    ]


def _borrowed_names(saved: Definitions) -> set[str]:
    """The names that a `borrow` call has, unless the student's own function stands below it."""
    borrowed: set[str] = set()
    for statement in saved.statements:
        if not statement.is_stub:
            borrowed = {n for n in borrowed if not any(same_name(n, m) for m in statement.makes)}
        borrowed.update(BORROW.findall(statement.text))
    return borrowed


def _restore(saved: Definitions, statements: list[Statement], namespace: Namespace) -> list[str]:
    """Run the statements. Return a message for each that didn't finish."""
    messages, names_before, finished = [], set(namespace), []
    for statement in statements:
        if reason := _run(statement, namespace):
            start = ast.unparse(statement.node).partition("\n")[0][:80].replace("`", "'")
            messages.append(f"Skipped `{start}`, as {reason}. Run its cell yourself.")
        else:
            finished.append(statement)
    history_of(namespace).statements += finished
    for name in namespace.keys() - names_before:
        has_its_final_value = set(saved.statements_behind[name]) <= set(finished)
        if not has_its_final_value:
            del namespace[name]
    return messages


def _run(statement: Statement, namespace: Namespace) -> str:
    """Run it with no screen or keyboard. Return why it didn't finish, if it didn't."""
    cell = statement.cell
    linecache.cache[cell.filename] = (0, None, cell.source.splitlines(True), cell.filename)
    if not statement.is_import_or_def and (calls := UNSAFE_TO_RUN & set(statement.code.co_names)):
        return f"it uses `{min(calls)}`"
    run = Run(FEW_STEPS)
    with read_only(namespace) as refused:
        run.execute(partial(exec, statement.code, namespace), seed=random.getrandbits(32))
    if refused:
        return "it would change a file, or something else outside Python"
    if run.runaway:
        return "it takes a while"
    if run.error:
        return f"it raised `{type(run.error).__name__}`"
    return "" if run.ending is Ending.RETURNED else "it asks for input, or exits"


def _summary(notebook: Notebook, kept: Namespace, namespace: Namespace) -> str:
    """What came back, what is borrowed, and where to go on."""
    saved, exercises = notebook.work, exercises_and_steps(notebook.outline.problem)
    written = {
        n for name in [*exercises, *notebook.outline.prose_answers] for n in saved.written_as(name)
    }
    borrowed = [name for name in exercises if is_borrowed(namespace.get(name))]
    if not (written or _borrowed_names(saved)):
        return NO_WORK
    sentences = []
    if back := [n for n in saved.last if n in written - {*kept, *borrowed} and n in namespace]:
        sentences.append(f"Back from `{notebook.path.name}`: {as_code(back)}.")
    if borrowed:
        sentences.append(f"You have borrowed {as_code(borrowed)}.")
    return " ".join([*sentences, _where_to_go_on(notebook, namespace)])


def _where_to_go_on(notebook: Notebook, namespace: Namespace) -> str:
    """The first unfinished answer in the notebook's order. A borrowed one can wait till the end."""
    in_order = dict.fromkeys([*notebook.sitting_of, *notebook.outline.answer_names])
    for name in sorted(in_order, key=lambda name: is_borrowed(namespace.get(name))):
        if task := _task(name, notebook, namespace):
            sitting = notebook.sitting_of.get(name)
            return f"Go on with {sitting}. {task}" if sitting else task
    return "Nothing is left to write. Go on with `hand_in`, at the end of the lesson."


def _task(name: str, notebook: Notebook, namespace: Namespace) -> str:
    """What is still to do for one answer, if anything."""
    if any(same_name(name, broken) for broken in notebook.errors):
        return f"The cell of `{name}` needs mending."
    if name in notebook.outline.prose_answers:
        return f"The next answer to write is `{name}`." if is_blank(name, namespace) else ""
    own_name = spelling(name, namespace)
    exercise = exercises_and_steps(notebook.outline.problem)[name]
    with read_only(namespace) as refused:
        status = status_of(namespace.get(own_name), exercise)
    if refused:
        return f"`{own_name}` changes something outside Python, so run its check yourself."
    return {
        Status.WRONG: f"`{own_name}` doesn't pass its check yet.",
        Status.UNWRITTEN: f"The next function to write is `{name}`.",
        Status.BORROWED: f"Finish your own `{name}`, and delete the line that borrows it.",
    }.get(status, "")
