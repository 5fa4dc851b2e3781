"""A class that is marked by an instructor's course.py."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from cs42lib.course.catalog import start_course
from cs42lib.rubric.policy import PartResult
from tests.course.answers import answer
from tests.courses import COURSE, RIGHT
from tests.grading.classes import OUT, REGRADE, contents, decide, table, text_of, totals, write
from tests.helpers import ROOT, python

WITH_COURSE = (*REGRADE, "--course", "mine")
OURS = answer("hw7pr1.py")


@pytest.fixture
def course(cs42):
    write({"mine/course.py": COURSE, "class/ann/hw7pr1.py": f"{OURS}\n{RIGHT}"})
    write({"class/bo/hw7pr1.py": OURS})


def test_the_folder_remembers_its_course(cs42, course, runs):
    cs42(*WITH_COURSE)
    assert totals() == {"ann": ("30", "0"), "bo": ("25", "0")}
    assert "hw7pr1.py: mult" not in table(OUT / "final.csv")["ann"]
    shutil.rmtree("mine")
    start_course("")  # as in a new process
    runs.clear()
    write({"class/bo/hw7pr1.py": f"{RIGHT}\n{OURS}"})
    cs42(*REGRADE)
    cs42("export", "out")
    assert (totals(), len(runs)) == ({"ann": ("30", "0"), "bo": ("30", "0")}, 1)


def test_a_dropped_stub_in_an_earlier_hand_in_costs_nothing(cs42, course):
    stub = answer("hw7pr1.py", "return floatMin + (floatMax - floatMin) * pix / pixMax", "...")
    write({"mine/course.py": f"{COURSE}\ndrop_exercise('scale')", "class/bo/hw7pr1.py": stub})
    cs42(*WITH_COURSE)
    assert totals()["bo"] == ("20", "0")
    assert "float_max - float_min" in text_of(OUT / "feedback/bo.html")


def test_a_courses_files_are_not_marked_without_it(cs42, course):
    cs42("homework", "starters", "--course", "mine")
    write({"one/ann/hw7pr1.py": Path("starters/hw7pr1.py").read_bytes()})
    assert "with --course" in cs42("grade", "one", "--out", "out", status=2)
    assert not OUT.exists()


def test_a_changed_course_runs_the_files_again_and_the_old_one_is_kept(cs42, course):
    cs42(*WITH_COURSE)
    write({"mine/course.py": COURSE.replace("total = 0", "total = 1").replace("=5", "=9")})
    said = cs42("grade", "--out", "out", "--course", "mine")
    assert "ann: from 30 to 25" in said
    assert "count_inside is still worth 5, as points.csv says so. To make it 9" in said
    assert [path.read_text() for path in OUT.glob("earlier/course-*.py")] == [COURSE]


def test_a_decision_on_a_dropped_part_is_kept_and_blocks_nothing(cs42, course):
    cs42(*REGRADE)
    decide("ann,hw7pr1.py: mult,1,Slow.", "bo,mult,2,")
    decisions = (OUT / "decisions.csv").read_bytes()
    assert "no longer has" not in cs42(*WITH_COURSE) + cs42("export", "out")
    assert totals() == {"ann": ("30", "0"), "bo": ("25", "0")}
    assert (OUT / "decisions.csv").read_bytes() == decisions
    write({"mine/course.py": ""})
    cs42(*WITH_COURSE)
    assert totals() == {"ann": ("26", "0"), "bo": ("27", "0")}


def test_a_mistake_in_the_course_or_its_name_changes_nothing(cs42, course):
    cs42(*WITH_COURSE)
    before = contents(OUT)
    write({"mine/course.py": "\n1 / 0"})
    assert "course.py, line 2: ZeroDivisionError" in cs42(*WITH_COURSE, status=2)
    assert "not a folder with lessons" in cs42(*REGRADE, "--course", "typo", status=2)
    assert contents(OUT) == before


def test_a_course_in_a_hand_in_is_never_run(cs42):
    course = f"{COURSE}\nopen({str(Path('ran').absolute())!r}, 'w')"
    write({"class/ann/hw7pr1.py": OURS, "class/ann/course.py": course})
    write({"class/bo/hw7pr1.py": "def mult(c, n): ...", "class/bo/course.py": course})
    cs42(*REGRADE)
    assert totals() == {"ann": ("30", "0"), "bo": ("0", "0")}
    assert not Path("ran").exists()


def test_a_worker_that_is_not_forked_has_the_course(course):
    write({"course.py": f"print('noise')\n{COURSE}", "scratch/hw7pr1.py": RIGHT})
    ran = python(
        "-P", "-m", "cs42lib.grading.run.worker", "hw7pr1.py", "[4, [], []]", cwd="scratch"
    )
    assert [PartResult(*json.loads(line)).credit for line in ran.stdout.splitlines()[2:]] == [1]


def test_an_upgraded_folder_needs_its_hand_ins_before_a_course(cs42, course):
    with ZipFile(ROOT / "tests" / "released" / "2d6abb3" / "results.zip") as results:
        results.extractall("old")
    folder = next(Path("old").rglob("gradebook.csv")).parent
    said = cs42("grade", "--out", str(folder), "--course", "mine", status=2)
    assert "Grade their downloads into it again" in said
