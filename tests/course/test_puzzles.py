"""Every answer's puzzle can be solved, and `check` is its judge."""

import textwrap

import pytest

from cs42lib import exercises
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.course.puzzles import MAX_BLOCKS, blocks_of
from cs42lib.exercises import hint, puzzle
from cs42lib.problems import NAMES

ALL = [(problem, name) for problem in NAMES for name in exercises_and_steps(problem)]


def arrange(app, blocks):
    """Put the blocks in the order and at the depths that these indented texts have."""
    unused, rows = dict(enumerate(app.board.blocks)), []
    for block in blocks:
        number = next(n for n in unused if unused[n] == textwrap.dedent(block))
        rows.append([number, (len(block) - len(block.lstrip())) // 4 - 1])
        del unused[number]
    app.board.rows = rows
    app.handle(app.check)
    return app.outcome


@pytest.mark.parametrize(("problem", "name"), ALL)
def test_it_starts_shuffled_and_our_order_passes(problem, name):
    app = puzzle(name, problem=problem)
    _, blocks = blocks_of(app.exercise.model)
    assert "list[" not in app.source()
    assert len(blocks) <= MAX_BLOCKS
    assert len(blocks) == 1 or app.board.blocks != list(map(textwrap.dedent, blocks))
    assert arrange(app, blocks).passed
    assert app.board.code.endswith("\n".join(blocks) + "\n")
    assert f"from “def {name}” to its last indented line" in app.message.value


def test_another_order_that_works_passes_and_a_move_forgets_the_result():
    app = puzzle("walk")
    first, second, *rest = blocks_of(app.exercise.model)[1]
    assert arrange(app, [second, first, *rest]).passed
    assert app.board.code.startswith("import random\n")  # which this file lacks
    app.board.rows = app.board.rows[::-1]
    assert (app.board.code, app.result.value) == ("", "")


def test_a_wrong_order_gets_the_report_of_check():
    app = puzzle("mult")
    start, loop, add, end = blocks_of(app.exercise.model)[1]
    assert "made one pass" in arrange(app, [start, loop, add, "    " + end]).advice
    assert "result = result + c\n" in arrange(app, [loop, add, start, end]).advice
    advice = arrange(app, [start, loop, add[4:], end]).advice
    assert "can't read this line" in advice
    assert "on line" not in advice
    assert app.board.code == ""


def test_the_last_hint_points_to_it_unless_solutions_are_off(monkeypatch):
    monkeypatch.setattr(exercises, "_hints_given", exercises.Counter())
    first, *_, last = [hint("score") for _ in range(6)]
    assert "puzzle" not in first
    assert 'Run `puzzle("score")`' in last
    monkeypatch.setenv("CS42_SOLUTIONS", "off")
    assert "puzzle" not in hint("score")
    assert "switched solutions off" in puzzle("score")
