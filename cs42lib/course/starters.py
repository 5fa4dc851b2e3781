"""The files that a student starts from, with the exercises that the course adds and drops."""

import ast
import re

from cs42lib.common.problem import Problem
from cs42lib.course.catalog import COURSE_FILE, Unit, course_source, unit_of
from cs42lib.course.solutions import definitions, needed_by, solution_source, stub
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


def _adapted(starter: str, unit: Unit) -> str:
    """A dropped stub goes, or becomes our answer if another needs it. New stubs precede main."""
    functions = [node for node in ast.parse(starter).body if isinstance(node, ast.FunctionDef)]
    answers = unit.problem.module("answers")
    ours = definitions(answers)
    spellings = {name: f.name for name in ours for f in functions if same_name(name, f.name)}
    needed = {n for name in spellings if name not in unit.dropped for n in needed_by(name, answers)}
    text, added = starter, {each.name: stub(each.model) for each in unit.added}
    for name, spelling in spellings.items():
        [node] = [each for each in functions if each.name == spelling]
        old = f"{ast.get_source_segment(starter, node)}\n\n\n"
        if name in unit.dropped and is_stub(node) and name in needed:
            source = solution_source(unit.dropped[name], {*spellings, "random", "time"})
            source = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), source)
            text = text.replace(old, f"{source}\n\n")
        elif name in added or (name in unit.dropped and is_stub(node)):
            text = text.replace(old, "")
    text = text.replace("def main(", "\n\n\n".join([*added.values(), "def main("]), 1)
    command = f"cs42 grade {unit.problem.homework}"
    return text.replace(command, f"{command} --course .")
