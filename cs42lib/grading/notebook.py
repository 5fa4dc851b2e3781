"""A handed-in notebook as one script, made without running any of it.

A student's own notebook is all of its cells. A lesson is mostly ours, so only the exercises
and what they use are taken from it.
"""

import ast
import inspect
import re
import symtable
from contextlib import suppress
from functools import cache

from cs42lib.common.errors import InputError
from cs42lib.common.problem import Problem
from cs42lib.exercises.course import course_module, starter_files
from cs42lib.exercises.file_submission import entry_points
from cs42lib.exercises.solutions import definitions, needed_by
from cs42lib.grading.cells import (
    MAIN_TRICK,
    QUESTION,
    Statement,
    alters,
    globals_in,
    made_in,
    statements,
)
from cs42lib.running.functions import is_stub, same_name

Makers = dict[str, list[Statement]]

MAX_CODE = 2**20  # characters
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LESSON = re.compile(r"(?m)^from cs42lib\.lessons import")
LIBRARY = re.compile(r"(?m)^(from|import) cs42lib\b")
HOLDS_PYTHON = re.compile(r"\A\s*%%(time|timeit|capture|writefile|file|prun)\b.*")
START = re.compile(r"(?m)^(if __name__.*:\s*)?(\w+)\(\)[ \t]*(#.*)?\Z")
MAGIC = re.compile(r"(?m)^([ \t]*)(%[a-z].*|![^=].*|\?*[\w.]+\?+[ \t]*)$")


def script(text: str, name: str, problem: Problem) -> str:
    """The notebook's program. What it imports of the library's given code is copied in."""
    code, prose = _cells(text, name)
    everything = [each for cell in code for each in _statements(cell)]
    makers = _makers(everything)
    library = {made for made, [first, *_] in makers.items() if LIBRARY.search(first.text)}
    own = makers.keys() - library
    if lesson := any(map(LESSON.search, code)):
        roots = [makers[made][0] for made in own if _is_exercise(made, problem)]
    else:
        roots = [each for each in _run_once(everything) if not _calls_on(library, each)]
    supplied = given(problem).keys() - own if any(map(LIBRARY.search, code)) else set()
    texts, needs = _gather(roots, makers, supplied, library, problem)

    kept = [each for each in everything if each in texts]
    parts = [texts[each] for each in kept if made_in(each.text) & needs]  # which ours may use
    parts += [_given_text(n, problem, makers) for n in given(problem) if n in needs - own]
    parts += [texts[each] for each in kept if not made_in(each.text) & needs]
    written = {made for made in own if not is_stub(makers[made][0].node)}
    for cell in code:  # one that can't run counts only if it is the one try at a function
        if not _statements(cell) and set(re.findall(r"(?m)^def (\w+)", cell)) - written:
            parts.append(cell)
    if lesson and "main" in written:
        parts.append(MAIN_TRICK)
    comments = [cell for cell in code if cell and not re.search(r"(?m)^[ \t]*[^#\s]", cell)]
    header = comments + ([] if lesson else [re.sub("(?m)^", "# ", cell) for cell in prose])
    return "\n\n\n".join([*header, *parts, *_answers_in_words(problem, makers)]) + "\n"


def _run_once(everything: list[Statement]) -> list[Statement]:
    """A call such as `main()` is made again after each mend, and only the last time counts."""
    entries = {"main", *entry_points([each.node for each in everything])}
    calls = ((each, START.search(each.text)) for each in everything)
    starts = {each: call[2] for each, call in calls if call and call[2] in entries}
    last = {function: each for each, function in starts.items()}
    return [each for each in everything if each not in starts or last[starts[each]] is each]


def _makers(everything: list[Statement]) -> Makers:
    """The statements behind each name after a run from top to bottom. A stub replaces no work."""
    makers: Makers = {}
    for each in everything:
        for used in filter(makers.__contains__, globals_in(each.text)):
            if isinstance(makers[used][0].node, ast.Assign) and alters(each.node, used):
                makers[used].append(each)
        for made in made_in(each.text):
            if made not in makers or not is_stub(each.node) or LIBRARY.search(makers[made][0].text):
                makers[made] = [each]
    return makers


def _gather(
    roots: list[Statement], makers: Makers, supplied: set[str], library: set[str], problem: Problem
) -> tuple[dict[Statement, str], set[str]]:
    """The text of the roots and of all that they use, and the names that given code is to have."""

    def unqualified(match: re.Match[str]) -> str:
        ours = match[1] in library and match[2] in given(problem)
        return match[2] if ours and match[2] not in made_in(match.string) else match[0]

    texts: dict[Statement, str] = {}
    seen: set[str] = set()
    needs: set[str] = set()
    for each in roots:  # which grows
        texts[each] = re.sub(r"\b(\w+)\.(\w+)", unqualified, each.text)
        used = set(globals_in(texts[each]))
        needs = needs.union(*(needed_by(n, problem.module("answers")) for n in used & supplied))
        for made in (used | needs) - supplied - seen:
            roots += makers.get(made, [])
            seen.add(made)
    return texts, needs


def _calls_on(library: set[str], each: Statement) -> bool:
    """Does the statement import the library, or run some of it?"""
    runs = not isinstance(each.node, ast.FunctionDef) and library & set(globals_in(each.text))
    return bool(runs or LIBRARY.search(each.text))


def _statements(cell: str) -> list[Statement]:
    """There are none if the cell could not have run."""
    with suppress(*UNPARSABLE):
        symtable.symtable(cell, "cell", "exec")  # which finds more faults than parsing does
        return statements(cell)
    return []


@cache
def starter(problem: Problem) -> dict[str, ast.FunctionDef]:
    """The functions of the file that students start from."""
    nodes = ast.parse(starter_files(problem)[problem.homework]).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


@cache
def exercises(problem: Problem) -> set[str]:
    """The names of the functions that students write."""
    return {each.model.__name__ for each in course_module(problem, "exercises").EXERCISES}


@cache
def given(problem: Problem) -> dict[str, str]:
    """The pieces of answers.py that give away nothing which the starter leaves to be done."""
    answers = problem.module("answers")
    pieces, to_do = definitions(answers), {"main", *exercises(problem)}
    for name in starter(problem).keys() & pieces.keys() - {"main"}:
        node, ours = starter(problem)[name], inspect.signature(getattr(answers, name))
        if not is_stub(node) and [each.arg for each in node.args.args] == list(ours.parameters):
            to_do.discard(name)
    return {name: text for name, text in pieces.items() if not needed_by(name, answers) & to_do}


def _is_exercise(name: str, problem: Problem) -> bool:
    return any(same_name(name, known) for known in [*exercises(problem), *starter(problem)])


def _given_text(name: str, problem: Problem, makers: Makers) -> str:
    """After the student's `from time import time`, a given function needs its own import."""
    text = (ours := given(problem))[name]
    for used in makers.keys() & set(globals_in(text)):
        if ours.get(used, "").startswith("import ") and ours[used] not in makers[used][0].text:
            text = text.replace('"""\n', f'"""\n    {ours[used]}\n', 1)
    return text


def _answers_in_words(problem: Problem, makers: Makers) -> list[str]:
    """A lesson keeps each in a string, and the homework file in a comment."""
    comments = []
    for number, _ in QUESTION.findall(starter_files(problem)[problem.homework]):
        match [each.node for each in makers.get(f"problem_{number}", [])]:
            case [ast.Assign(value=ast.Constant(value=str(answer)))] if answer.strip(". \n"):
                comments.append(f"## Problem {number} ##\n" + re.sub("(?m)^", "# ", answer.strip()))
    return comments


def _cells(text: str, name: str) -> tuple[list[str], list[str]]:
    """The code cells, without what only IPython understands, and the Markdown cells."""
    import nbformat

    try:
        cells = nbformat.convert(nbformat.reader.reads(text), 4).cells  # type: ignore[no-untyped-call]
        kinds = [(cell.cell_type, cell.source.strip("\n")) for cell in cells]
    except Exception:  # nbformat raises many kinds, by where the damage lies
        raise InputError(f"{name} is damaged, or is no notebook.") from None
    code = [HOLDS_PYTHON.sub("", source) for kind, source in kinds if kind == "code"]
    if sum(map(len, code)) > MAX_CODE:
        raise InputError(f"The code in {name} is over the limit of {MAX_CODE // 2**20} MB.")
    code = [cell for cell in code if not cell.lstrip().startswith("%%")]
    code = [
        cell if _statements(cell) else MAGIC.sub(lambda m: m[1] and f"{m[1]}pass", cell)
        for cell in code
    ]
    return code, [source for kind, source in kinds if kind == "markdown"]
