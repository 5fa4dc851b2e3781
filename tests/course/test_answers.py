"""Each answers.py is first-year Python that stands alone, and so is each solution from it."""

import ast
import inspect
import re
import sys

import pytest

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.course.catalog import exercises_of, parts_of
from cs42lib.exercises import check, solution
from cs42lib.problems import NAMES, all_problems, problem_named
from tests.helpers import python

ADVANCED = (ast.Yield, ast.YieldFrom, ast.Lambda, ast.NamedExpr, ast.Starred, ast.ClassDef)
ADVANCED += (ast.Raise, ast.Assert, ast.Try, ast.Global, ast.comprehension, ast.ImportFrom)
SESSIONS = {  # what is typed at each program, and something that it must then print
    "mandelbrot": ("", "#" * 40),
    "markov": ("1\nwords.txt\n1\n1\nn\n", "Cats nap."),
    "mastermind": ("2\n3\n1\n0\n7\n0\nn\n", "You got it in 1"),
    "wordgame": ("n\np\n9\n.\ne\n", "Total score: 0.00 points."),
}


@pytest.mark.parametrize("problem", NAMES)
def test_first_year_python(problem):
    nodes = list(ast.walk(ast.parse(inspect.getsource(problem_named(problem).module("answers")))))
    assert [node for node in nodes if isinstance(node, ADVANCED)] == []
    assert "isinstance" not in {node.id for node in nodes if isinstance(node, ast.Name)}
    assert {node.name for node in nodes if isinstance(node, ast.alias)} <= sys.stdlib_module_names
    assert all(ast.get_docstring(node) for node in nodes if isinstance(node, ast.FunctionDef))


def test_handed_in_each_runs_alone_and_earns_every_automatic_point(tmp_path, capsys):
    folder = tmp_path / "ours"
    files = {p.homework: inspect.getsource(p.module("answers")) for p in all_problems()}
    write_missing(folder, files | {"words.txt": "at\n"})
    write_missing(tmp_path, {"words.txt": "Cats nap.\n"})
    for name in NAMES:
        typed, said = SESSIONS[name]
        where = tmp_path if name == "markov" else folder
        file = folder / problem_named(name).homework
        ran = python("-I", "-S", str(file), stdin=typed, cwd=where)
        assert (ran.returncode, ran.stderr) == (0, "")
        assert said in ran.stdout
    (folder / "words.txt").unlink()
    main(["grade", str(folder)])
    parts = [part for file in files for part in parts_of(file)]
    automatic, most = sum(p.points for p in parts if p.check), sum(p.points for p in parts)
    total = f"ours: {automatic} of {most}, with {most - automatic} left to a person\n"
    assert total in capsys.readouterr().out


@pytest.mark.parametrize(
    ("problem", "name"), [(p, e.model.__name__) for p in NAMES for e in exercises_of(p)]
)
def test_a_solution_runs_in_an_empty_cell_passes_and_has_no_annotations(problem, name):
    source = solution(name, problem=problem).removeprefix("```python\n").removesuffix("```")
    names = {"__name__": "notebook"}
    exec(source, names)
    assert "cs42lib" not in source
    report = check(names[name], problem=problem)
    assert (report.passed, report.advice) == (True, ""), report
    nodes = list(ast.walk(ast.parse(source)))
    assert not any(getattr(n, "annotation", None) or getattr(n, "returns", None) for n in nodes)


def test_in_a_lesson_a_solution_defines_no_other_exercise():
    names = {"solution": solution}
    exec("from cs42lib.lessons import resume\ndebug = True\nshown = solution('play_rounds')", names)
    assert re.findall(r"(?m)^(?:def )?(\w+)", names["shown"]) == ["print_matches", "play_rounds"]


def test_solutions_can_be_switched_off(monkeypatch):
    assert "def in_mset(" in solution("inMSet")
    assert solution("problem_5").startswith('```python\nproblem_5 = """\nThe list has W words')
    monkeypatch.setenv("CS42_SOLUTIONS", "off")
    assert solution("problem_5") == "Your instructor has switched solutions off."
    assert "def " not in solution("inMSet")
