"""The rules of marking that all the rubrics share."""

import re
import sys
from pathlib import Path

import pytest

from cs42lib.checking.exercise import Exercise
from cs42lib.course.catalog import parts_of
from cs42lib.course.starters import starter_files
from cs42lib.exercises import check
from cs42lib.problems import all_problems, problem_named
from cs42lib.rubric.console_driver import ConsoleDriver, conversation_check
from cs42lib.rubric.file_submission import FileSubmission
from cs42lib.rubric.function_parts import function_check
from cs42lib.rubric.parts import Part
from cs42lib.rubric.policy import mark
from cs42lib.rubric.repair import MAX_SYNTAX_ERRORS, Repaired
from cs42lib.running import guard
from tests.course.answers import answer
from tests.course.fairness import MANDELBROT, MARKOV, MASTERMIND, feedback, graded
from tests.course.programs import edited

SLOW = "[sum(range(10**5)) for _ in range(10**4)]; "  # seconds of work in few lines
DOUBLER = """
def double(n):
    return n + n
if __name__ == "__main__":
    print(double(int(input("A number? "))))
"""


@pytest.fixture
def marks(tmp_path, monkeypatch):
    """A function that marks a file's source by some parts, in this process."""
    monkeypatch.chdir(tmp_path)
    for name in ("__main__", "homework"):  # a submission replaces these modules
        monkeypatch.setitem(sys.modules, name, sys.modules["__main__"])

    def results(source, parts):
        Path("homework.py").write_text(source, encoding="utf-8")
        submission = FileSubmission(tmp_path / "homework.py")
        return {part.name: mark(part, submission) for part in parts if part.check}

    return results


@pytest.fixture
def impatient(monkeypatch):
    """The clock stops code after a tenth of a second."""
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.1)


def double(n):
    return 2 * n


class Doubler(ConsoleDriver):
    TOPICS = {"number": "number"}  # noqa: RUF012
    LATER = "again"

    def probe(self):
        return bool(self.talk([("number", 1)]).typed)


def prints_double(program):
    run = program.talk([("number", 21)])
    if "42" not in run.printed[-1]:
        raise run.fault("Given 21, it should print 42.")


def test_a_small_rubric_calls_a_function_and_talks_to_the_program(marks):
    exercise = Exercise(double, cases=[(1,), (2,), (-3,)])
    parts = [
        Part("double", 10, function_check(exercise)),
        Part("The program", 10, conversation_check(Doubler, prints_double)),
    ]
    assert [result.credit for result in marks(DOUBLER, parts).values()] == [1, 1]
    function, program = marks(DOUBLER.replace("n + n", "n + 5"), parts).values()
    assert (function.credit, program.credit, program.undecided) == (0, 0, False)
    assert program.note == "Given 21, it should print 42."


@pytest.mark.parametrize(
    ("file", "old", "new", "part"),
    [
        (MANDELBROT, "total = 0", f"{SLOW}total = 0", "mult"),
        (MANDELBROT, "def mult(c, n):", f"def mult(c, n, _={SLOW[:-2]}):", "mult"),
        (MARKOV, "table = {}", f"{SLOW}table = {{}}", "Each step is legal"),
        (MASTERMIND, "black = len", f"{SLOW}black = len", "Black pegs"),
    ],
)
def test_a_stop_by_the_clock_costs_no_points(file, old, new, part, marks, impatient):
    results = marks(answer(file, old, new), parts_of(file))
    assert "ran out of time" in results[part].note
    assert all(result.credit == 1 or result.undecided for result in results.values())


@pytest.mark.parametrize(
    ("problem", "line"), [("mandelbrot", "picture = "), ("markov", "starts = ")]
)
def test_check_says_that_a_slow_main_ran_out_of_time(problem, line, impatient):
    report = check(edited(problem, "main", line, SLOW + line), problem=problem)
    assert report.timed_out
    assert "✗" not in report._repr_html_()


def test_compiled_functions_lose_nothing(tmp_path):
    changes = ["def mult", "from numba import njit\n@njit\ndef mult"]
    for name in ("update", "inMSet", "scale"):
        changes += [f"def {name}", f"@njit\ndef {name}"]
    [grade] = graded(tmp_path, MANDELBROT, [{MANDELBROT: answer(MANDELBROT, *changes)}])
    assert grade.points + grade.undecided == 30, feedback(grade)
    assert not grade.undecided or "ran out of time" in feedback(grade)


def test_a_main_that_reads_the_notebooks_variables_is_told_so():
    main = edited("markov", "main", "k = ask_number(", "ask_number(")
    main.__globals__["k"] = 2
    assert "It takes k from the notebook's variables" in check(main, problem="markov").advice
    main = edited("markov", "main", "texts = ask_for_texts()", "ask_for_texts()")
    main.__globals__["texts"] = ["Cats nap."] * 5000
    assert "variable texts, which has 5,000 items" in check(main, problem="markov").advice


def test_a_stub_that_main_does_not_use_is_named():
    main = edited("mandelbrot", "main")
    exec("def mult(c, n): ...", main.__globals__)
    report = check(main, problem="mandelbrot")
    assert report.attempted
    assert ("Checking", "mult") in report.rows


@pytest.mark.parametrize("problem", ["mandelbrot", "markov", "mastermind"])
def test_the_examples_in_a_starter_file_are_right(problem):
    about = problem_named(problem)
    source = starter_files(about)[about.homework].replace("inMSet", "in_mset")
    examples = re.findall(r"^    (\w+\(.*\)) gives (.*)\.$", source, re.M)
    assert examples
    for call, result in examples:
        assert eval(call, vars(about.module("answers"))) == eval(result), call


def test_the_manual_lists_each_parts_points():
    page = (Path(__file__).parents[2] / "docs" / "rubrics.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (?:`\w+\.py` )?\| (.+?) \| (\d+) \|", page, re.M)
    parts = [part for problem in all_problems() for part in parts_of(problem.homework)]
    assert listed == [(part.name, str(part.points)) for part in parts]


def test_one_answer_to_every_call_earns_nothing_even_if_a_call_crashes(marks):
    exercise = Exercise(lambda n: n > 3, [(1,), (2,), (3,), (4,)])
    exercise.model.__name__ = "is_large"
    part = Part("is_large", 4, function_check(exercise))
    assert marks("def is_large(n): return 1 / (4 - n) < 0", [part])["is_large"].credit == 0


def test_a_file_is_repaired_past_many_prints_and_says_when_it_is_not():
    long = Repaired("def talk():\n" + "    print 'Hello'\n" * 300)
    assert len(long.statements) == 1
    hopeless = Repaired("print 'Hello'\n" * MAX_SYNTAX_ERRORS)
    assert (hopeless.statements, "none of it was run" in hopeless.notes[0]) == ([], True)
