"""`cs42 lab` with --course and --update, on the lessons of every release."""

import json
import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from cs42lib.cli import main
from cs42lib.common.paths import NOTEBOOKS
from cs42lib.course.outline import outline_of
from cs42lib.lessons.updating import RELEASED, checksums
from cs42lib.notebook.cells import Cell, read_cells
from cs42lib.notebook.script import script
from cs42lib.problems import all_problems
from tests.courses import COURSE, HAND_IN, LESSON, RIGHT, STUB, edit, sources_in, write_course
from tests.grading.classes import contents, write
from tests.helpers import ROOT

RELEASES = ["1b9c062", "027b7bc", "2d6abb3"]
MINE, OWN = Path("mine"), Path("own")
COPY = OWN / LESSON


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys, without_jupyterlab):
    """Runs `cs42 lab own` up to where JupyterLab would start, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*options, folder="own", status=0):
        returned = main(["lab", folder, *options])
        os.chdir(tmp_path)
        said = "".join(capsys.readouterr())
        assert returned == status, said
        return said

    return run


@pytest.fixture
def begun(lab):
    """A student has begun a course, which has then had a correction."""
    write_course(MINE)
    lab("--course", "mine")
    edit(COPY, STUB, RIGHT)
    edit(COPY, 'name=""', 'name="Ann Ng"')
    edit(MINE / LESSON, "Write these.", "Write them.")


def unpack(release):
    with ZipFile(ROOT / "tests" / "released" / release / "notebooks.zip") as lessons:
        lessons.extractall(OWN)
    return sorted(OWN.rglob("*.ipynb"))


def test_a_course_is_given_out_in_the_place_of_ours(lab):
    write_course(MINE)
    write({"mine/data/a.txt": "a", "mine/.git/config": "", "mine/hw7pr1.py": "my answers"})
    write({"mine/marks/.cs42-class.json": "", "mine/marks/final.csv": "", "mine/solved/a.py": ""})
    lab("--course", "mine")
    given = {COPY, OWN / "course.py", OWN / "data/a.txt", OWN / ".cs42-course.json"}
    assert set(contents(OWN)) == given
    assert "Changed" not in lab() + lab("--update")
    assert set(contents(OWN)) == given
    lab("--solved")
    assert any("fsum(ones(row))" in each for each in sources_in(OWN / "01-mandelbrot-solved.ipynb"))


def test_a_folder_that_holds_a_course_never_gets_our_lessons(lab):
    before = contents(write_course(MINE))
    assert "holds a course" in lab(folder="mine")
    assert "holds a course" in lab("--update", folder="mine", status=2)
    assert contents(MINE) == before
    (MINE / "course.py").unlink()
    lab("--course", "mine")
    shutil.rmtree(MINE)
    before = contents(OWN)
    assert "no longer in" in lab()
    assert "no longer in" in lab("--update", status=2)
    assert contents(OWN) == before


def test_a_broken_course_is_refused_but_locks_nobody_out_of_a_hub(lab, begun):
    write({"mine/course.py": "oops"})
    assert "course.py, line 1: NameError" in lab("--course", "mine", status=2)
    assert "course.py, line 1: NameError" in lab("--course", "mine", "--hub", "--update")


def test_without_the_flag_nothing_moves_and_the_command_is_named(lab, begun):
    before = contents(OWN)
    said = lab()
    assert f"Changed since you got your copy: {LESSON}." in said
    assert f'cs42 lab "{OWN.resolve()}" --update' in said
    assert contents(OWN) == before


def test_a_correction_comes_in_once_and_the_work_stays(lab, begun):
    old = COPY.read_bytes()
    assert f"Updated {LESSON}." in lab("--update")
    expected = [each.replace(STUB, RIGHT) for each in sources_in(MINE / LESSON)]
    assert sources_in(COPY) == [*expected[:-1], HAND_IN.replace('""', '"Ann Ng"')]
    assert "Updated" not in lab("--update")
    assert list(contents(OWN / "earlier").values()) == [old]
    edit(MINE / LESSON, "Write them.", "Write all.")
    lab("--update")
    assert sources_in(COPY)[1:-1] == ["> Write all.", *expected[2:-1]]


def test_data_is_replaced_only_when_the_course_has_changed_it(lab):
    write_course(MINE)
    write({"mine/a.txt": "a"})
    lab("--course", "mine")
    write({"own/a.txt": "my own", "mine/course.py": f"{COURSE}\n# new"})
    assert "Updated course.py." in lab("--update")
    assert (OWN / "course.py").read_text().endswith("# new")
    write({"mine/a.txt": "b"})
    assert "Updated a.txt." in lab("--update")
    assert [path.read_text() for path in OWN.glob("earlier/a-*.txt")] == ["my own"]


@pytest.mark.parametrize(
    "written",
    [
        "def count_inside(picture:\n    return 0",
        f"%%time\n{RIGHT}",
        f"# def count_inside(): my first try\n\n\n{RIGHT}",
        f"def helper():\n    return 1\n\n\n{RIGHT}\n\n\nprint(helper())",
        f"{RIGHT} + 1\n\n\n{RIGHT}",
        "countInside = lambda picture: 0",
    ],
)
def test_any_way_of_writing_an_answer_is_carried_in_order(lab, begun, written):
    edit(COPY, RIGHT, written)
    lab("--update")
    lines = [line for each in sources_in(COPY) for line in each.splitlines()]
    remaining = iter(lines)
    assert [line for line in written.splitlines() if line and line not in remaining] == []


def test_a_helper_below_an_answer_stays_above_its_check(lab, begun):
    edit(COPY, RIGHT, f"{RIGHT}\n\n\ndef helper():\n    return 1")
    before = sources_in(COPY)
    lab("--update")
    assert sources_in(COPY)[2:] == before[2:]


def test_an_answer_whose_exercise_has_gone_stays_with_what_it_uses(lab):
    write_course(MINE, more=["SIZE = 3\nOTHER = 4", "def old(): ..."])
    lab("--course", "mine")
    edit(COPY, "def old(): ...", "def old(): return SIZE")
    write_course(MINE)
    lab("--update")
    assert sources_in(COPY)[-3:] == ["SIZE = 3", "def old(): return SIZE", HAND_IN]


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace", "pathlib.Path.hardlink_to"])
def test_an_interrupted_update_loses_nothing(lab, begun, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    old = COPY.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("cs42lib.lessons.giving_out.CourseFiles._record", lambda _: None)
        patch.setattr(step, interrupt)
        lab("--update", status=130)
    assert COPY.read_bytes() == old
    lab("--update")
    assert f"{RIGHT}\n\n\ncheck(count_inside)" in sources_in(COPY)
    assert list(contents(OWN / "earlier").values()) == [old]


@pytest.mark.parametrize("root", [".", "..", "further"])
def test_nothing_is_updated_under_a_running_jupyter(lab, begun, root):
    folder = str((OWN / root).resolve())
    server = {"pid": os.getpid(), "root_dir": folder, "url": "http://127.0.0.1:1/"}
    write({"run/jpserver-1.json": json.dumps(server)})
    before = contents(OWN)
    assert "may have your notebooks open" in lab("--update", status=2)
    assert contents(OWN) == before


def test_a_damaged_notebook_is_named_and_left(lab, begun):
    write({COPY: "{ cut sho"})
    assert f"{LESSON} is damaged" in lab("--update")
    assert COPY.read_text() == "{ cut sho"


@pytest.mark.parametrize("release", RELEASES)
def test_untouched_lessons_of_each_release_become_todays(lab, release):
    paths, known = unpack(release), json.loads(RELEASED.read_bytes())
    for path in paths:
        name = f"{release}/{path.relative_to(OWN).as_posix()}"
        assert checksums(json.loads(path.read_bytes())) == known[name]
    lab("--update")
    for path in paths:
        assert sources_in(path) == sources_in(NOTEBOOKS / path.relative_to(OWN))


@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
@pytest.mark.parametrize("release", RELEASES)
def test_work_in_each_releases_lessons_is_carried_over(lab, release, problem):
    unpack(release)
    path, answers = OWN / f"{problem.lesson}.ipynb", {}
    notebook = nbformat.read(path, as_version=4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for stub in (each for each in Cell(cell.source).statements if each.is_stub):
            [name] = stub.makes
            start, _, end = stub.text.rpartition("...")
            answers[name] = f"{start}return helper({name!r})  # mine{end}"
            cell.source = cell.source.replace(stub.text, answers[name])
        cell.source = cell.source.replace(f'hand_in("{problem.name}"', 'hand_in("x", name="Ann Ng"')
    has_name = any("Ann Ng" in cell.source for cell in notebook.cells)
    own = ["import math\nLIMIT = math.pi", "def helper(name):\n    return name, LIMIT"]
    notebook.cells[5:5] = [*map(new_code_cell, own), new_markdown_cell("Name: Ann Ng")]
    nbformat.write(notebook, path)
    old = path.read_bytes()

    assert path.name in lab("--update")
    assert old in contents(OWN / "earlier").values()
    sources, today = sources_in(path), sources_in(NOTEBOOKS / path.name)
    assert {*own, "Name: Ann Ng"} <= set(sources)
    assert any('name="Ann Ng"' in each for each in sources) == has_name
    headings = [line for each in today for line in each.splitlines() if line.startswith("#")]
    assert set(headings) <= {line for each in sources for line in each.splitlines()}
    outline = outline_of(problem)
    assert len(answers.keys() & outline.stubs) >= 3
    program = script(*read_cells(path.read_bytes(), path.name), outline)
    exec(program, names := {"__name__": "file", "__file__": "file.py"})
    for name in answers.keys() & outline.stubs:
        assert sum(each.count(f"def {name}(") for each in sources) == 1
        assert any(answers[name] in each for each in sources)
        assert names[name](*[0] * names[name].__code__.co_argcount)[0] == name
    assert ("# return helper('problem_5')" in program) == ("problem_5" in answers)
