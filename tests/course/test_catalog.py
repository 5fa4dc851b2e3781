"""An instructor's course.py adds exercises and drops ours."""

import ast
import runpy

import pytest

from cs42lib import InputError
from cs42lib.cli import main
from cs42lib.course.catalog import exercises_and_steps, exercises_of, parts_of
from cs42lib.course.loading import load_course
from cs42lib.course.starters import starter_files
from cs42lib.exercises import check, drop_exercise, hint, puzzle, solution
from cs42lib.problems import all_problems, problem_named
from cs42lib.running.functions import is_stub, same_name
from tests.courses import COURSE, RIGHT, STUB, write_course
from tests.helpers import run_cell

IMPORTS = "from cs42lib.exercises import add_exercise, drop_exercise\n"
MODEL = 'def twice(n):\n    """Double."""\n    return 2 * n\n'
ADD = '@add_exercise("markov", calls=[1])\n'


def points():
    return {part.name: part.points for part in parts_of("hw7pr1.py")}


def test_running_it_again_adds_nothing_and_an_edit_replaces_it(tmp_path):
    path = write_course(tmp_path) / "course.py"
    for _ in range(2):
        runpy.run_path(path, run_name="__main__")
    assert points() == {"update": 5, "in_mset": 8, "scale": 5, "mset": 7, "count_inside": 5}
    names = [each.name for each in exercises_of("mandelbrot")]
    assert (names[0], names[-3:]) == ("update", ["as_text", "count_inside", "main"])
    path.write_text(COURSE.replace('"mult"', '"scale"').replace("count_inside", "count"))
    runpy.run_path(path)
    assert list(points()) == ["mult", "update", "in_mset", "mset", "count"]


def test_an_added_exercise_has_all_the_help_that_ours_have():
    load_course(COURSE)
    assert check(run_cell(RIGHT)["count_inside"]).passed
    wrong = "def count_inside(picture):\n    total = 1\n    for row in picture:\n"
    wrong += "        total = total + sum(row)\n    return total"
    report = check(run_cell(wrong)["count_inside"])
    assert ("Expected", "1.0") in report.rows
    assert "total = 1" in report.lead
    assert "Hint 1 of 1.** Loop." in hint("count_inside")
    pasted = solution("count_inside").removeprefix("```python").removesuffix("```")
    assert "add_exercise" not in pasted
    assert check(run_cell(pasted)["count_inside"]).passed

    app = puzzle("count_inside")
    lines = {"total = 0": 0, "for row": 0, "total = total": 1, "return": 0}
    starts = [next(n for n, b in enumerate(app.board.blocks) if b.startswith(s)) for s in lines]
    app.board.rows = [list(row) for row in zip(starts, lines.values(), strict=True)]
    app.check()
    assert app.outcome.passed


def test_a_dropped_exercise_says_so_and_main_needs_neither_it_nor_an_added_one():
    load_course(COURSE)
    with pytest.raises(InputError, match="dropped mult"):
        hint("mult")
    source = solution("main", problem="mandelbrot").strip("`").removeprefix("python")
    names = run_cell(f"{source}\ndef mult(c, n): ...\n{STUB}")
    assert check(names["main"], problem="mandelbrot").passed


def test_ours_can_be_replaced_by_one_of_the_same_name():
    source = f'{IMPORTS}drop_exercise("mult")\n@add_exercise("mandelbrot", calls=[3], points=1)\n'
    load_course(source + MODEL.replace("twice", "mult"))
    assert points()["mult"] == 1
    assert check(run_cell("def mult(n): return n + n")["mult"]).passed
    starter = starter_files(problem_named("mandelbrot"))["hw7pr1.py"]
    assert (starter.count("def mult("), starter.count("def mult(n)")) == (1, 1)


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = (", 2, "SyntaxError"),
        ("\nprint(nothing)", 3, "NameError: name 'nothing'"),
        ("raise SystemExit", 2, "SystemExit"),
        ("import helper_beside_it", 2, "no files beside it"),
        ("open('pyproject.toml')", 2, "no files beside it"),
        ("drop_exercise('mul')", 2, "Did you mean mult?"),
        ("drop_exercise('main')", 2, "whole program"),
        (ADD.replace("markov", "markof") + MODEL, 2, "must be one of"),
        (ADD.replace("[1]", "[]") + MODEL, 2, "some calls"),
        (ADD.replace("[1]", "[(1, 2)]") + MODEL, 2, "no answer to (1, 2)"),
        (ADD.replace("[1]", "[1], points=-1") + MODEL, 2, "points must be a whole number"),
        (ADD.replace("[1]", "[1], hints='Add.'") + MODEL, 2, "as a list"),
        (ADD + "def twice(n):\n    return 2 * n", 2, "needs a docstring"),
        (ADD + MODEL.replace("return 2 * n", "..."), 2, "your answer below it"),
        (ADD + MODEL.replace("twice", "Score"), 2, "mastermind has a score already"),
        ("add_exercise('markov', calls=[1])(abs)", 2, "directly above a def"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_changes_nothing(source, line, words):
    with pytest.raises(InputError, match=f"^course.py, line {line}: ") as raised:
        load_course(f"{IMPORTS}{source}\n")
    assert words in str(raised.value)
    assert "mult" in points()


def test_a_change_outside_course_py_is_refused_as_the_grader_would_not_see_it():
    with pytest.raises(InputError, match="file named course"):
        drop_exercise("mult")


def test_the_starter_has_the_courses_exercises(tmp_path, monkeypatch, capsys):
    assert main(["homework", str(tmp_path / "a"), "--course", str(write_course(tmp_path))]) == 0
    starter = (tmp_path / "a" / "hw7pr1.py").read_text(encoding="utf-8")
    assert f"{STUB}\n\n\ndef main(" in starter
    assert "mult" not in starter
    monkeypatch.chdir(tmp_path / "a")
    (tmp_path / "a" / "hw7pr1.py").write_text(starter.replace(STUB, RIGHT), encoding="utf-8")
    assert main(starter.partition("run:  cs42 ")[2].splitlines()[0].split()) == 0
    assert "5 of 30" in capsys.readouterr().out.replace("/", " of ")


@pytest.mark.parametrize(
    ("problem", "name"),
    [(p, name) for p in all_problems() for name in exercises_and_steps(p.name) if name != "main"],
    ids=lambda value: getattr(value, "name", value),
)
def test_any_exercise_can_be_dropped_from_the_starter_and_the_rubric(problem, name):
    load_course(f"{IMPORTS}drop_exercise({name!r})")
    assert name not in exercises_and_steps(problem.name)
    assert name not in [part.name.split()[-1] for part in parts_of(problem.homework)]
    starter = starter_files(problem)[problem.homework]
    names = run_cell(starter, {"__name__": "starter", "__file__": "starter.py"})
    assert [n for n in names if same_name(n, name) and is_stub(names[n])] == []
    used = {node.id for node in ast.walk(ast.parse(starter)) if isinstance(node, ast.Name)}
    assert used & vars(problem.module("answers")).keys() <= names.keys()


@pytest.mark.parametrize(
    ("helper", "body"),
    [
        ("def double(n: int) -> int: return 2 * n", "return double(n)"),
        ("def double(n, *, by=2):\n    return by * n", "return double(n)"),
        (
            "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: int",
            "return 2 * A(n).n",
        ),
        ("def d(f):\n    return lambda n: 2 * f(n)\n@d\ndef g(n):\n    return n", "return g(n)"),
        ("", "print(n)\n    print(n)"),
    ],
)
def test_the_solution_and_the_puzzle_work_for_any_plain_python(helper, body):
    load_course(f"{IMPORTS}{helper}\n{ADD}{MODEL.replace('return 2 * n', body)}")
    pasted = solution("twice").removeprefix("```python").removesuffix("```")
    assert check(run_cell(pasted)["twice"]).passed
    app = puzzle("twice")
    app.check()
    assert app.outcome.passed


def test_add_exercise_may_have_another_name():
    alias = "from cs42lib.exercises import add_exercise as new\n"
    load_course(alias + ADD.replace("add_exercise", "new") + MODEL)
    assert solution("twice") == f"```python\n{MODEL}```"


def test_buggy_is_matched_in_any_spelling_and_may_start_an_exercises_own_name():
    assert not check(run_cell("def BuggyMult(c, n): return c")["BuggyMult"]).lead
    load_course(f"{IMPORTS}{ADD}{MODEL.replace('twice', 'buggy_count')}")
    report = check(run_cell("def buggy_count(n): return 3 * n")["buggy_count"])
    assert report.lead.startswith("Look at line 1")
