"""The program in a handed-in file, and what can be told from it without running it."""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.common.problem import Problem
from cs42lib.common.textfiles import NotText, decode
from cs42lib.course.catalog import Unit, unit_of
from cs42lib.course.outline import outline_of, starter_functions
from cs42lib.course.starters import without_dropped_stubs
from cs42lib.notebook import script as notebook
from cs42lib.notebook.cells import UNPARSABLE, Cell, read_cells, without_magics
from cs42lib.problems import all_problems
from cs42lib.running.functions import is_stub, same_name

MAX_MEGABYTES = 1
MAX_NOTEBOOK_MEGABYTES = 25  # A notebook also holds its pictures.
BYTES_TO_JUDGE_BY = 2**16

NOTEBOOK_START = re.compile(rb'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"')
SCRIPT_START = re.compile(rb"""\s*(#|["']|(def|class|import|from) |[\w.]+ *[=(])""")
PYTHON_LINE = re.compile(rb"(?m)^(def \w+ *\(|import [\w.]+ *($|[,#]|as )|from [\w.]+ import )")
EXPORTED_CELL = re.compile(r"(?m)^# (?:In\[[ \d]*\]:|%%.*)$")  # where a notebook's cell began
PARTNER = re.compile(r"(?im)^(?:\W*|#.*)\b(partner|collaborator|worked with)([^:\n]{0,30}):(.*)")
NOBODY = re.compile(r"(?i)\W*(none|n/?a|no|nobody|no[ -]?one|no partner|alone|solo|myself|)[\W_]*")


class EmptyFile(InputError):
    """The file holds nothing but white space."""


def read_source(path: Path, name: str, problem: Problem) -> str:
    """The Python that a file holds. Raises InputError if there is none to run."""
    text = _text(path, name)
    if not text.strip():
        raise EmptyFile(f"{name} is empty.")
    kind = kind_of(path)
    if kind == "notebook" or (not kind and name.lower().endswith(".ipynb")):
        return notebook.script(*read_cells(text, name), outline_of(problem))
    if notebook.LESSON_IMPORT in text and EXPORTED_CELL.search(text):
        cells = [Cell(cell) for cell in EXPORTED_CELL.split(text)]
        return notebook.script(cells, [], outline_of(problem))
    source, unit = without_magics(text), unit_of(problem.name)
    with suppress(*UNPARSABLE):
        return without_dropped_stubs(source, unit) if unit.dropped else source
    return source


def kind_of(path: Path) -> str:
    """By its first bytes, whatever its name: "notebook", "script", or "" for anything else."""
    try:
        with path.open("rb") as file:
            start = file.read(BYTES_TO_JUDGE_BY)
    except OSError:
        return ""
    start = re.sub(rb"[\0\x80-\xff]", b"", start).replace(b"\r", b"\n")  # any encoding will do
    if NOTEBOOK_START.match(start):
        return "notebook"
    is_script = SCRIPT_START.match(start) and PYTHON_LINE.search(start) and b"\n```" not in start
    return "script" if is_script else ""


def partners(source: str) -> list[str]:
    """The lines of a header that name a partner or a collaborator.

    >>> partners("# Partner, if any: Bo Li\\n# Collaborators (Discussion): none")
    ['Partner: Bo Li']
    >>> partners("# Name: Ann\\xa0Ng, lab\\xa0partners:\\xa0Bo, Cy\\n# Partner:\\nimport time")
    ['Partners: Bo, Cy']
    """
    return [
        f"{role.capitalize()}{more.replace(', if any', '')}: {who.strip(' *')[:200]}"
        for role, more, who in PARTNER.findall(re.sub(r"[^\S\n]", " ", source[:3000]))
        if not NOBODY.fullmatch(who)
    ]


def own_code(path: Path, name: str, problem: Problem) -> Iterable[str]:
    """The code that the starter file and an untouched lesson lack, in pieces that can be compared.

    Raises InputError if the file can't be read.
    """
    try:
        source = read_source(path, name, problem)
    except EmptyFile:
        return []
    try:
        tree = ast.parse(source)
    except UNPARSABLE:
        return [source]
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    if not functions:
        return map(ast.dump, tree.body)
    # The given functions are ignored, because they differ between editions of the starter file.
    own = [node for node in functions if node.name not in outline_of(problem).given]
    bodies = (_body(node) for node in own if not is_stub(node))
    return (body for body in bodies if body not in _starter_bodies(unit_of(problem.name)))


@cache
def _starter_bodies(unit: Unit) -> set[str]:
    return set(map(_body, starter_functions(unit.problem).values()))


def _body(function: ast.FunctionDef) -> str:
    """The function's statements after its docstring, in a form that can be compared."""
    statements = function.body[1:] if ast.get_docstring(function) else function.body
    return "".join(map(ast.dump, statements))


def problem_in(path: Path) -> Problem | None:
    """The problem of which the file defines the most exercises, if it defines at least two."""
    try:
        return _problem_in(path, path.stat().st_mtime_ns)
    except (InputError, OSError):
        return None


@lru_cache(10_000)
def _problem_in(path: Path, _modified: int) -> Problem | None:
    defined = set(re.findall(r"def (\w+)", _text(path, path.name))) - {"main"}
    shared = {
        problem: sum(same_name(a, b) for a in defined for b in outline_of(problem).stubs)
        for problem in all_problems()
    }
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] >= 2 else None


def _text(path: Path, name: str) -> str:
    most = MAX_NOTEBOOK_MEGABYTES if kind_of(path) == "notebook" else MAX_MEGABYTES
    try:
        if path.stat().st_size > most * 2**20:
            raise InputError(f"{name} is over the limit of {most} MB.")
        return decode(path.read_bytes(), name)
    except NotText as error:
        raise InputError(error.cause) from None
    except OSError as error:
        raise InputError(f"{name} can't be read: {error.strerror}.") from None
