"""The files that a student starts from, with the exercises that the course adds and drops."""

import ast
import re

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import COURSE_FILE, Unit, course_source, unit_of
from cs42lib.course.solutions import needed_by, solution_source, sources_by_name, stub
from cs42lib.running.functions import is_stub, same_name


def starter_files(problem: Problem) -> dict[str, str]:
    """The files that a student starts from, with the data that they read, by name."""
    unit = unit_of(problem.name)
    paths = sorted(unit.starter_folder.glob("*.*"))
    files = {path.name: path.read_text(encoding="utf-8") for path in paths}
    if unit.added or unit.dropped:
        files[problem.homework] = _adapted(files[problem.homework], unit)
        files[COURSE_FILE] = course_source()
    return files | problem.data_files()


def without_dropped_stubs(source: str, unit: Unit) -> str:
    """The file without the stubs of dropped exercises. Our answer replaces one that is needed."""
    answers, functions = unit.problem.module("answers"), _functions_in(source)
    spellings = {n: own for n in sources_by_name(answers) for own in functions if same_name(n, own)}
    needed = {n for name in spellings if name not in unit.dropped for n in needed_by(name, answers)}
    for name in spellings.keys() & unit.dropped.keys():
        ours, old = "", functions[spellings[name]]
        if not is_stub(ast.parse(old).body[0]):
            continue
        if name in needed:
            ours = solution_source(unit.dropped[name], {*spellings, "random", "time"})
            ours = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), ours) + "\n\n"
        before, _, after = source.partition(old)
        source = before + ours + after.lstrip("\n")
    return source


def _adapted(starter: str, unit: Unit) -> str:
    """The starter without the dropped stubs, and with the added ones before main."""
    text, added = without_dropped_stubs(starter, unit), [each.model for each in unit.added]
    for name, old in _functions_in(starter).items():
        if any(same_name(name, model.__name__) for model in added):
            text = text.replace(f"{old}\n\n\n", "")
    text = text.replace("def main(", "\n\n\n".join([*map(stub, added), "def main("]), 1)
    return text.replace(f"cs42 grade {unit.problem.homework}", grading_command(unit.problem))


def grading_command(problem: Problem) -> str:
    """The command that marks a file by its course. In a comment, it shows that there is one."""
    return f"cs42 grade {problem.homework} --course ."


def _functions_in(source: str) -> dict[str, str]:
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {node.name: ast.get_source_segment(source, node) or "" for node in functions}
