"""A notebook in the place of the homework's file."""

import ast

import nbformat
import pytest
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cs42lib import InputError
from cs42lib.common.paths import NOTEBOOKS, write_missing
from cs42lib.course.catalog import parts_of
from cs42lib.course.outline import outline_of
from cs42lib.course.starters import starter_files
from cs42lib.grading.download.choose_file import PROBLEMS
from cs42lib.grading.download.sources import partners, read_source
from cs42lib.grading.download.students import find_homework
from cs42lib.grading.output.reports import findings
from cs42lib.grading.run import pool as runner
from cs42lib.lessons.solved import solve
from cs42lib.notebook import script as notebook
from cs42lib.notebook.cells import read_cells
from cs42lib.running.functions import is_stub

LESSON = "from cs42lib.lessons import ready\nfrom cs42lib.exercises import check"


def text_of(*cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(new_notebook(cells=cells))


def run(file, *cells):
    """The script's variables, once it has been imported."""
    exec(
        notebook.script(*read_cells(text_of(*cells), "a.ipynb"), outline_of(PROBLEMS[file])),
        names := {"__name__": "a"},
    )
    return names


def test_their_own_notebook_is_all_its_python():
    cells = [
        new_markdown_cell("**Partner:** Bo Li"),
        "%matplotlib inline\n!pip install numpy\nsquares = []\nlen?",
        "%%time\nfor n in range(3):\n    %pwd\n    squares.append(n\n        % 9 * n)",
        "%%bash\nls -l",
        "%%writefile hw7pr1.py\ndef mult(c, n):\n    return 'right'",
        "def update(c, c):\n    return 'never ran'\nupdate = 1",
        "def update(c, n):\n    return c",
        "def mult(c, n:\n    return 'never ran'",
        "from cs42lib.exercises import check\ncheck(mult)\nlater = 1",
    ]
    names = run("hw7pr1.py", *cells)
    assert (names["squares"], names["mult"](1, 1), names["later"]) == ([0, 1, 4], "right", 1)
    assert "check" not in names
    script = notebook.script(
        *read_cells(text_of(*cells), "a.ipynb"), outline_of(PROBLEMS["hw7pr1.py"])
    )
    assert partners(script) == ["Partner: Bo Li"]


def test_a_program_that_was_mended_and_run_again_is_run_once():
    cells = ["runs = []", "def main():\n    runs.append('old')\nmain()"]
    cells += ["def main():\n    runs.append('new')", "main()  # try again"]
    assert run("hw7pr3.py", *cells)["runs"] == ["new"]
    cells = ["seen = []\ndef load():\n    seen.append(1)\nload()\nfirst = len(seen)", "load()"]
    assert run("hw7pr3.py", *cells)["first"] == 1


def test_a_lesson_gives_its_exercises_and_what_they_use():
    names = run(
        "ps5.py",
        LESSON + "\nfrom cs42lib import wordgame\nwordgame.app()\nhand = 1 / 0",
        "from cs42lib.wordgame import get_word_score, update_hand, pick_best_word",
        "from cs42lib.wordgame.answers import get_time_limit\nfrom time import time",
        "TABLE = {}\nfor word in ['hi']:\n    TABLE[word] = get_word_score(word)",
        "def get_frequency_dict(letters):\n    return dict.fromkeys(letters, 1)",
        "def rest(word):\n    return update_hand(wordgame.get_frequency_dict('hit'), word)",
        "def isValidWord(word, hand, d):\n    return TABLE, rest(word)['t'], hand",
        "def choose_word(hand, d):\n    return get_time_limit(TABLE, 1) >= 0 and time()",
        "def isValidWord(word, hand, d):\n    ...\ndef buggy_update_hand(hand, word): return 0",
        'problem_5 = """It is linear."""',
    )
    assert names["isValidWord"]("hi", 7, {}) == ({"hi": 10}, 1, 7)
    assert is_stub(names["pick_best_word"])
    assert not {"buggy_update_hand", "wordgame", "check"} & names.keys()


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=lambda problem: problem.name)
def test_no_answer_that_earns_points_is_given(problem):
    parts = " ".join(part.name for part in parts_of(problem.homework)).split()
    functions = {name for name, text in outline_of(problem).given.items() if text.startswith("def")}
    assert not functions & {*parts, "main", "play_hand", "play_game"}


def done(problem):
    lesson = nbformat.read(NOTEBOOKS / f"{problem.lesson}.ipynb", 4)
    solve(lesson.cells)
    return nbformat.writes(lesson)


def test_a_lesson_that_is_done_earns_every_point(tmp_path):
    write_missing(tmp_path, {f"{p.lesson} (1).ipynb": done(p) for p in PROBLEMS.values()})
    write_missing(tmp_path, {p.homework: starter_files(p)[p.homework] for p in PROBLEMS.values()})
    grades = list(runner.grade_all(find_homework(tmp_path, None, tmp_path)[0]))
    most = {file: sum(p.points for p in parts_of(file) if p.check) for file in PROBLEMS}
    assert {g.file: g.points for g in grades} == most, list(map(findings, grades))


def test_an_untouched_lesson_sets_no_assignment_and_beats_no_work(tmp_path):
    lessons = {path.name: path.read_bytes() for path in NOTEBOOKS.glob("0*.ipynb")}
    own = text_of("def mult(c, n): return c", "def inMSet(c, n): return True")
    write_missing(tmp_path, lessons | {"Untitled.ipynb": own})
    homework, _ = find_homework(tmp_path, None, tmp_path)
    assert [h.chosen.download_name for h in homework] == ["Untitled.ipynb"]


def test_a_script_beats_the_notebook_that_it_came_from(tmp_path):
    work = "def mult(c, n): return c"
    write_missing(tmp_path, {"hw7pr1.py": work, "hw7pr1-1.ipynb": text_of(work)})
    [homework], _ = find_homework(tmp_path, ["hw7pr1.py"], tmp_path)
    assert (homework.chosen.download_name, homework.maybe_elsewhere) == ("hw7pr1.py", False)


@pytest.mark.parametrize("text", ["def mult(): ...", "[]", '{"nbformat": 4}', text_of("1")[:-9]])
def test_a_damaged_notebook(text):
    with pytest.raises(InputError, match=r"a\.ipynb is damaged"):
        read_cells(text, "a.ipynb")


def test_a_lesson_that_is_exported_as_a_script_gives_the_same_program(tmp_path):
    problem, programs = PROBLEMS["ps5.py"], []
    exported, _ = PythonExporter().from_notebook_node(nbformat.reads(done(problem), 4))
    for path in write_missing(tmp_path, {"ps5.py": exported, "ps5.ipynb": done(problem)}):
        programs.append(ast.dump(ast.parse(read_source(path, path.name, problem))))
    assert programs[0] == programs[1]
