"""A student's kernel, in a lesson that imports a course.py."""

from pathlib import Path

import pytest

from cs42lib.course.solutions import source_of
from cs42lib.mandelbrot import answers
from tests.courses import COURSE, RIGHT, STUB

SET_UP = "import course\nresume('mandelbrot')"
MSET = source_of(answers.mset)


@pytest.fixture
def lesson(notebook, tmp_path, monkeypatch):
    Path("course.py").write_text(f"{COURSE}\ndrop_exercise('scale')", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    return notebook


def test_an_added_exercise_is_asked_for_borrowed_and_resumed(lesson):
    lesson.save_and_run(SET_UP, STUB)
    progress = lesson("show_progress('mandelbrot')")
    assert "0 of 7 pass" in progress
    assert ("count_inside" in progress, "mult" in progress) == (True, False)
    assert "Finish `count_inside`" in lesson("ready(count_inside)")
    assert lesson("borrow('count_inside')", "print(ready(count_inside))") == "True\n"
    assert "Borrowed: `count_inside`" in lesson("show_progress('mandelbrot')")
    lesson.save(SET_UP, RIGHT)
    lesson.restart()
    assert "`count_inside`. The next function to write is `update`." in lesson(SET_UP)
    assert "Passing: `count_inside`" in lesson("show_progress('mandelbrot')")


def test_a_dropped_exercise_is_supplied_even_if_the_student_has_begun_it(lesson):
    lesson.save(SET_UP, "def mult(c, n): return 'mine'", "def scale(a, b, c, d): ...")
    shown = lesson(SET_UP, "print(mult(1, 1), scale(1, 2, 0, 1), ready(scale))")
    assert shown == "1 0.5 True\n"


def test_the_file_is_checked_and_marked_by_the_course(lesson):
    old_stub = "def scale(a, b, c, d):\n    share = a / b\n    ..."
    lesson.save_and_run(SET_UP, old_stub, source_of(answers.in_mset), MSET, RIGHT)
    report = lesson("hand_in('mandelbrot')")
    assert "20 of 25 automatic points" in report
    assert "Not written yet: `update`, `escape_time`, `as_text` and `main`" in report
    written = Path("hw7pr1.py").read_text(encoding="utf-8")
    assert (RIGHT in written, "mult" in written, "import course" in written) == (True, False, False)
    lesson.save_and_run(SET_UP, old_stub, source_of(answers.in_mset), MSET, RIGHT + " + 1")
    assert "count_inside: not right yet" in lesson("hand_in('mandelbrot')")


def test_the_course_counts_even_if_its_import_was_deleted(lesson):
    lesson.save_and_run(RIGHT)
    assert "5 of 25 automatic points" in lesson("hand_in('mandelbrot')")


def test_the_model_earns_nothing_when_it_is_imported(lesson):
    lesson.save_and_run(SET_UP, "from course import count_inside", source_of(answers.in_mset))
    report = lesson("hand_in('mandelbrot')")
    assert "8 of 25" in report
    assert "Borrowed: `count_inside`" in report


def test_hand_in_names_a_function_that_was_checked_but_is_left_out(notebook, unmarked):
    own = "def {0}(n): return abs(n)\ncheck({0}, against=abs, calls=[1])"
    notebook.save_and_run(own.format("size"), own.format("used"), "def mult(c, n): return used(c)")
    assert "though your notebook checks it: `size`." in notebook("hand_in('mandelbrot')")
