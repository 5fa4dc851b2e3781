"""The search for one edit: what it says, when it says nothing, and what it may not touch."""

import re
from functools import partial
from pathlib import Path

import nbformat
import pytest

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.exercises import check
from cs42lib.mandelbrot import answers
from cs42lib.problems import all_problems, problem_named
from tests.course.mutation import defined
from tests.course.programs import edited

MULT = (
    "def mult(c, n):\n    total = 0\n    for i in range(n):\n        total += c\n    return total\n"
)


def mult(*changes, before=""):
    source = MULT
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        source = source.replace(old, new)
    return defined(before + source, "mult", answers)


@pytest.mark.parametrize(
    ("old", "new", "line", "sort"),
    [
        ("    return", "        return", 5, "indentation"),
        ("+= c", "-= c", 4, "operator"),
        ("total = 0", "total = 1", 2, "fixed value"),
        ("+= c", "+= n", 4, "another variable"),
        ("total += c", "total + c", 4, "doesn't keep it"),
        ("total += c", "total = c", 4, "old value"),
        ("total += c", "total =+ c", 4, "old value"),
        ("return total", "print(total)", 5, "print shows a value"),
        ("    return", "    total += c\n    return", 5, "Taking this statement out"),
        ("total += c", "pass", 4, "A step is missing"),
    ],
)
def test_the_lead_has_the_line_and_the_sort_of_change(old, new, line, sort):
    report = check(mult(old, new))
    assert report.lead.startswith(f"Look at line {line}, in mult:") and sort in report.lead
    assert repr(report).startswith(f"mult: not right yet\n{report.lead}\nCall:")
    assert report._repr_html_().index("Look at line") < report._repr_html_().index("Call")


def test_the_lead_does_not_give_the_edit():
    assert "total += c" not in repr(check(mult("+= c", "+= n")))


def test_edits_that_disagree_about_the_line_give_no_lead():
    assert check(mult("total = 0", "total = 1", "return total", "return total + 1 - 1")).lead == ""


def test_two_slips_are_found_together():
    lead = check(mult("total = 0", "total = c", "range(n)", "range(n - 1)")).lead
    assert re.findall(r"Look at line (\d)", lead) == ["2", "3"]


def test_a_step_of_a_program_is_searched_through_its_main():
    step = edited("mastermind", "play_one_game", "{used}", "{rounds}", checked="play_one_game")
    assert "in play_one_game:\n    print(f" in check(step).lead


def test_an_instructors_exercise_gets_a_lead():
    function = defined(
        "def last(items):\n    size = len(items)\n    return items[size]", "last", answers
    )
    report = check(function, against=lambda items: items[-1], calls=[([1, 2],), ([3, 4, 9],)])
    assert report.lead == ""  # Either line can take the 1 off.
    function = defined("def last(items):\n    return items[0]", "last", answers)
    report = check(function, against=lambda items: items[-1], calls=[([1, 2],), ([3, 4, 9],)])
    assert report.lead.startswith("Look at line 2, in last:")


def test_a_helper_without_a_check_is_searched_too():
    add = "def add(a, b):\n    return a - b\n"
    report = check(mult("total += c", "total = add(total, c)", before=add))
    assert report.lead.startswith("Look at line 2, in add:")


@pytest.mark.parametrize(
    ("change", "fact"),
    [
        ("if c == 'c':\n            total = c", "The test on line 4 was never true in any try"),
        ("total = c\n        break", "The loop on line 3 never made a second pass in any try"),
    ],
)
def test_without_an_edit_it_says_what_never_happened(change, fact):
    assert check(mult("total += c", change, "total = 0", "total = 5")).lead.startswith(fact)


def test_edits_leave_the_notebooks_variables_alone():
    function = mult("total += c", "total -= c\n    seen.append(n)", before="seen = []\n")
    report = check(function)
    assert report.lead.startswith("Look at line 5")
    assert len(function.__globals__["seen"]) < 10  # from the check's own calls, and no edit's


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("import os", "os.getcwd()"),
        ("from os import getcwd", "getcwd()"),
        ("from pathlib import Path", "Path('a').exists()"),
        ("", "import shutil"),
        ("", "eval('1')"),
        ("import random", "random._os.getcwd()"),
        ("import os\ndef where():\n    return os.getcwd()", "where()"),
    ],
)
def test_code_that_could_reach_outside_its_folder_is_not_searched(before, line):
    function = mult("+= c", "-= c", "    return", f"    {line}\n    return", before=f"{before}\n")
    assert check(function).lead == ""


def test_edited_code_opens_no_file_outside_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("log", str(tmp_path / "log")):
        line = f"with open({name!r}, 'a') as file: file.write(str(total))"
        check(mult("+= c", "-= c", "    return", f"    {line}\n    return"))
        assert set(re.findall(r"-?\d", Path("log").read_text())) == {"-6"}
        assert [path.name for path in tmp_path.iterdir()] == ["log"]


@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
def test_a_bug_hunt_gets_a_lead_only_when_it_is_run_again(problem, monkeypatch):
    monkeypatch.setattr("cs42lib.exercises._bugs_shown", set())
    cells = nbformat.read(NOTEBOOKS / f"{problem.lesson}.ipynb", 4).cells
    [source] = [cell.source for cell in cells if cell.source.startswith("def buggy")]
    name, definition = re.match(r"def (\w+)", source)[1], source.split("\n\n\n")[0]
    first, second = (check(defined(definition, name, problem.module("answers"))) for _ in "12")
    assert (first.lead, "run the check again" in first.advice) == ("", True)
    assert second.lead.startswith("Look at") or second.finding.mistake


def test_a_flood_from_a_helper_shows_the_line_that_prints():
    main = edited("mandelbrot", "in_mset", "z = z**2 + c", "z = z**2 + c; print(z)")
    report = repr(check(main, problem="mandelbrot"))
    assert "print(z)" in report and "kept repeating" not in report


def test_a_deep_crash_shows_the_nearest_line_and_one_helper():
    function = edited(
        "mastermind", "play_rounds", "secret, guesses)", "secret, guess)", checked="play_rounds"
    )
    advice = check(function).advice
    assert (advice.count("passes its own check"), advice.count("In ")) == (1, 2)
    assert "print_board(secret, guess)" in advice


def test_a_main_that_prints_nothing_can_be_stepped_through():
    main = defined("def main():\n    size = 78", "main", answers)
    assert "size = 78" in check(main, problem="mandelbrot").evidence


AGAIN, TOTAL = "input('Play again? ') == 'y'", 'print(f"Total score'


@pytest.mark.parametrize(
    ("problem", "name", "changes", "says"),
    [
        (
            "mastermind",
            "play_one_game",
            ("used > 0", "used == 0", "{used}", "3"),
            "words for a win",
        ),
        ("mastermind", "main", ("play_again()", f"{AGAIN} or {AGAIN}"), "same question"),
        ("wordgame", "play_hand", (TOTAL, f"if word == '.': {TOTAL}"), "no tiles"),
        (
            "markov",
            "main",
            (
                "n = ask",
                "texts = ask_for_texts() if n else texts; n = ask",
                'again = "y"',
                'again, n = "y", 0',
            ),
            "files again",
        ),
    ],
)
def test_a_program_with_one_of_these_faults_fails(problem, name, changes, says):
    function = edited(problem, name, *changes, checked=name if name == "play_hand" else "main")
    assert says in check(function, problem=problem).advice


def test_the_first_stage_says_nothing_of_parameters_that_it_does_not_need(no_search):
    source = "def play_hand(hand, points_dict, time_limit, rearrange_dict=None):\n    print(hand)"
    function = defined(source, "play_hand", problem_named("wordgame").module("answers"))
    assert "never uses" not in repr(check(function))


def test_a_callable_that_is_no_function_gets_a_report_without_a_lead():
    report = check(partial(max, 0), against=abs, calls=[-1])
    assert (report.verdict, report.lead) == ("not right yet", "")


def test_a_generator_of_random_numbers_is_copied_for_the_search():
    before = "from random import Random\nfrom re import compile as pattern\ndice = Random()\n"
    assert check(mult("+= c", "-= c\n    pattern(str(dice.random()))", before=before)).lead


def test_a_large_variable_that_only_our_answer_names_does_not_stop_the_search():
    report = check(mult("+= c", "-= c", before="result = list(range(5000))\n"))
    assert report.lead.startswith("Look at line 5")


@pytest.mark.parametrize(
    ("before", "line", "calls"),
    [
        ("from collections import Counter\nlog = Counter(range(2000))", "log[0] += 1", "log[0]"),
        ("from collections import deque\nq = deque()\nadd = q.append", "add(n)", "len(q)"),
    ],
)
def test_edits_leave_the_notebooks_objects_alone(before, line, calls):
    function = mult("total += c", f"total -= c\n    {line}", before=f"{before}\n")
    assert not check(function).passed
    assert eval(calls, function.__globals__) < 10  # from the check's own calls, and no edit's
