"""The command from end to end: its processes, and the files that it writes."""

import csv
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from types import SimpleNamespace
from urllib.parse import unquote

import psutil
import pytest
from bs4 import BeautifulSoup

from cs42lib import InputError, cli
from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.grading import output
from cs42lib.grading.download.sites import Student
from cs42lib.grading.download.students import find_homework
from cs42lib.grading.results import GradedClass, ResultsFolder
from cs42lib.grading.run import pool as runner
from cs42lib.grading.run.pool import Grade, Mark
from tests.course.answers import FULL_MARKS, answer
from tests.helpers import ROOT

MANDELBROT, MARKOV, MASTERMIND, WORDS = FULL_MARKS
HANG = "import itertools; sum(itertools.count())"  # in C, where no line is counted
NASTY = "=<script>alert(1)</script>"


def in_mult(line):
    return answer(MANDELBROT) + f"\n\ndef mult(c, n):\n    {line}\n"


@pytest.mark.parametrize(
    ("line", "said", "undecided"),
    [
        (HANG, "out of time", 5),
        (
            "import _thread; (it := _thread.allocate_lock()).acquire(); it.acquire()",
            "out of time",
            5,
        ),
        ("import os; os.kill(os.getpid(), 9)", "status", 5),
        ("import itertools; list(itertools.count())", "memory", 0),
    ],
)
def test_a_process_that_hangs_or_dies_is_replaced(tmp_path, monkeypatch, line, said, undecided):
    monkeypatch.setattr(runner, "MAX_SECONDS", 1.5 if said == "out of time" else 60)
    monkeypatch.setattr(runner, "MAX_MEGABYTES", 200)
    write_missing(tmp_path, {MANDELBROT: in_mult(line)})
    grade = runner.grade_file("ann", MANDELBROT, tmp_path / MANDELBROT)
    assert (grade.points, grade.undecided) == (25, undecided)
    assert said in grade.marks[0].note
    assert bool(grade.run_key) == (said != "out of time")  # which a regrade tries again


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(tmp_path, name):
    started, temporary = tmp_path / "started", tmp_path / "tmp"
    child = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', 'while True: pass'])"
    line = f"{child}; open({str(started)!r}, 'w'); {HANG}"
    write_missing(tmp_path / "ann", {MANDELBROT: in_mult(line)})
    write_missing(tmp_path, {"marks.csv": "last week's"})
    temporary.mkdir()
    command = psutil.Popen(
        [sys.executable, "-m", "cs42lib", "grade", "ann", "--csv", "marks.csv"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(temporary)},
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not started.exists():
        assert command.poll() is None
        time.sleep(0.05)
    family = command.children(recursive=True)
    command.send_signal(getattr(signal, name))
    assert command.wait(15) == (130 if name == "SIGINT" else -9)
    deadline = time.monotonic() + 15  # which is short of the worker's own limit
    while (alive := list(filter(is_alive, family))) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert (len(family) >= 3, alive) == (True, [])
    assert (tmp_path / "marks.csv").read_text() == "last week's"
    assert list(temporary.glob("*/*")) == []


def test_a_worker_is_started_afresh_where_it_cannot_be_forked(tmp_path, monkeypatch):
    thread = "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()"
    write_missing(tmp_path / "site", {"sitecustomize.py": thread})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    fresh = "import sys; assert 'worker' in sys.orig_argv[3]; return sum([c for _ in range(n)])"
    write_missing(tmp_path / "ann", {MANDELBROT: in_mult(fresh), "random.py": "!", "code.py": "!"})
    assert runner.grade_file("ann", MANDELBROT, tmp_path / "ann" / MANDELBROT).points == 30


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_full_disk_gives_no_marks(tmp_path, monkeypatch, capsys):
    write_missing(tmp_path, {"hw7pr1.py": "def mult(c, n): return 0", "marks.csv": "good"})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert main(["grade", str(tmp_path / "hw7pr1.py"), "--csv", str(tmp_path / "marks.csv")]) == 2
    assert "is full" in capsys.readouterr().err
    assert (tmp_path / "marks.csv").read_text() == "good"


def test_a_class(tmp_path, capsys):
    folder, sheet = tmp_path / "class", tmp_path / "marks.csv"
    right = {file: answer(file) for file in FULL_MARKS}
    right[MASTERMIND] = "# Partner: Bo Li\nimport aid\n" + right[MASTERMIND]
    write_missing(folder / "Zoë", right | {"aid.py": "open('a.txt')", "a.txt": "", "json.py": "!"})
    noisy = "open('mine', 'w'); raise ValueError('\\x1b[2J')"
    write_missing(folder / "=1+1" / "unzipped", {"HW7PR1 (1).py": noisy, "ps5.py": ""})
    write_missing(folder / "locked", {"work.zip": "damaged"})
    write_missing(folder, {"roster.txt": ""})
    before = sorted(folder.rglob("*"))
    assert main(["grade", str(folder), "--csv", str(sheet), "--out", str(tmp_path / "out")]) == 0
    assert sorted(folder.rglob("*")) == before

    lines = sheet.read_bytes().decode().split("\r\n")
    by_hand = "Design and style; Bonus parts (20 points): Left to a person."
    assert [lines[0], *lines[2:4], *lines[5:9]] == [
        '"student","file","points","max_points","notes"',
        '"\'=1+1","hw7pr2.py","0","30","Missing."',
        '"\'=1+1","hw7pr3.py","0","40","Missing."',
        '"Zoë","hw7pr1.py","30","30",""',
        '"Zoë","hw7pr2.py","30","30",""',
        f'"Zoë","hw7pr3.py","20","40","{by_hand}"',
        '"Zoë","ps5.py","80","100","Problem 5: complexity (20 points): Left to a person."',
    ]
    assert '"0","100","ps5.py is empty.' in lines[4]
    assert '"0","30","Missing. The hand-in has work.zip (it is damaged' in lines[9]
    assert "(0 of 30, with 30 undecided)" in lines[9]

    book = (tmp_path / "out" / "gradebook.csv").read_bytes()
    assert book.startswith(b'\xef\xbb\xbf"student","id","late","points","undecided","max_points",')
    header, *rows = csv.reader(book.decode("utf-8-sig").splitlines())
    assert [row[:6] for row in rows] == [
        ["'=1+1", "", "", "0", "0", "200"],
        ["Zoë", "", "", "160", "0", "200"],
        ["locked", "", "", "0", "160", "200"],
    ]
    zoe = dict(zip(header[6:], rows[1][6:], strict=True))
    assert (zoe["hw7pr1.py: in_mset"], zoe["hw7pr3.py: Design and style"]) == ("8", "")
    assert sum(float(cell or 0) for cell in zoe.values()) == 160

    report = capsys.readouterr().out
    assert "Zoë: 160 of 200, with 40 left to a person\n  Partner: Bo Li\n" in report
    assert "ValueError: ?[2J" in report
    assert "belong to no student, and were not graded:\n  roster.txt" in report
    index = page(tmp_path / "out" / "index.html")
    assert all(
        word in index.find(id="waiting").text for word in ("roster.txt", "work.zip", "empty")
    )
    assert "Partner: Bo Li" in index.find(id="students").text
    for link in index.select("#students a"):
        text = page(tmp_path / "out" / unquote(link["href"])).text
        assert [name for name in ("=1+1", "Zoë", "locked") if name in text] == [link.text]


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def made_up():
    """Grades for these students, with no code run: some points each earned, lost and open."""
    marks = [
        Mark("Right", 3, 3, ""),
        Mark("Wrong", 1, 2, f"{NASTY}\n    x = a[9]\n        ^^^^"),
        Mark("Open", 1, 5, "Look.", 4, transcript=f"  Guess? ‹1›\n→ {NASTY}", picture="AAAA"),
        Mark("Design and style", 0, 20, runner.LEFT_TO_A_PERSON, by_a_person=True),
    ]
    return lambda *names: [Grade(Student(n), MASTERMIND, marks, [], f"#{NASTY}") for n in names]


def write_results(out, grades):
    folder = ResultsFolder(out)
    folder.prepare(out.parent)
    folder.saved = GradedClass("class", grades)
    return folder.write(folder.final_marks())


def test_the_pages_keep_text_as_text(made_up, tmp_path):
    names = [NASTY, "../up", "ann", "Ann", "é" * 300, "a#b?"]
    write_results(out := tmp_path / "out", made_up(*names))
    index = page(out / "index.html")
    links = {unquote(link["href"]): link.text for link in index.select("#students a")}
    assert len({link.lower() for link in links}) == len(list(out.glob("feedback/*"))) == 6
    for link, name in links.items():
        own = page(out / link)
        assert (own.h1.text, own.script, own.img["src"]) == (
            name,
            None,
            "data:image/png;base64,AAAA",
        )
        assert [mark.text for mark in own.select("mark")] == ["a[9]", f"→ {NASTY}"]
        assert NASTY in own.select_one(".source").text
    assert index.script is None
    assert [row.get_text(" ").split()[1:] for row in index.select("#parts tr")][1:4] == [
        ["Right", "3", "0", "of", "6"],
        ["Wrong", "2", "6", "of", "6"],
        ["Open", "5", "0", "of", "6"],
    ]
    assert f'"\'{NASTY}","","","5","4","30"' in (out / "gradebook.csv").read_text("utf-8")
    assert f'"\'{NASTY}","","5","24","30","3","1","",""' in (out / "final.csv").read_text("utf-8")


def test_a_rerun_leaves_nothing_stale_and_loses_nothing(made_up, tmp_path):
    write_missing(tmp_path / "one", {MASTERMIND: ""})
    write_results(out := tmp_path / "one" / "marks", made_up("ann", "bo", "cy"))
    write_missing(out / "feedback", {"letter.html": "mine"})
    for edited in ("gradebook.csv", "feedback/cy.html"):
        (out / edited).write_text("settled")
    said = write_results(out, made_up("ann"))
    assert sorted(path.name for path in out.glob("feedback/*")) == ["ann.html", "letter.html"]
    for kept in ("gradebook-edited-1.csv", "cy-edited-1.html"):
        assert ((out / kept).read_text(), kept in "".join(said)) == ("settled", True)
    assert "bo" not in (out / "gradebook.csv").read_text("utf-8").splitlines()[-1]
    [homework], _ = find_homework(out.parent, [MASTERMIND], tmp_path)
    assert len(homework.student.files) == 1  # the results are not taken for a hand-in


def test_a_disk_that_fills_at_any_point_leaves_the_results_as_they_were(
    made_up, tmp_path, monkeypatch
):
    write_results(out := tmp_path / "out", made_up("ann", "bo"))
    (out / "gradebook.csv").write_text("edited")
    before, room = contents(out), 0

    def fsync(_):
        if next(written) == room:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    while True:
        written = count()
        try:
            write_results(out, made_up("ann", "cy", "di"))
            break
        except InputError as error:
            assert ("No space" in str(error), contents(out)) == (True, before)
            room += 1
    assert room > 8
    assert sorted(path.stem for path in out.glob("feedback/*")) == ["ann", "cy", "di"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("files", "undecided"),
    [
        ({MANDELBROT: b"%PDF-1.7"}, 30),
        ({MANDELBROT: "#" * 2**21}, 30),
        ({"hw7pr1.ipynb": '{"cells": [{"cell_ty'}, 30),
        ({"hw7pr1.pdf": b"%PDF-1.7", MARKOV: ""}, 30),
        ({"photo.jpg": b"\xff\xd8\xff"}, 30),
        ({MANDELBROT: ""}, 0),
        ({MARKOV: "", "essay.txt": "Words."}, 0),
        ({MARKOV: "import aid", "aid.py": ""}, 0),
        ({MARKOV: "", "mine.py": "x = 1"}, 30),
        ({}, 0),
    ],
)
def test_a_hand_in_that_cannot_be_read_is_undecided(tmp_path, files, undecided):
    write_missing(tmp_path / "ann", files)
    [grade] = runner.grade_all(find_homework(tmp_path / "ann", [MANDELBROT], tmp_path)[0])
    assert (grade.points, grade.undecided) == (0, undecided)


def test_a_cold_font_cache_costs_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path / "cold"))
    slow = "import sys, time\nsys.addaudithook(lambda e, a: e == 'open' and 'fontlist' in str(a[0]) and a[1] == 'w' and sleep(4))\nsleep = time.sleep"  # noqa: E501
    write_missing(tmp_path / "site", {"sitecustomize.py": slow})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setattr(runner, "MAX_SECONDS", 3)
    source = in_mult("import matplotlib.font_manager; return sum([c for _ in range(n)])")
    write_missing(tmp_path / "ann", {MANDELBROT: source})
    assert runner.grade_file("ann", MANDELBROT, tmp_path / "ann" / MANDELBROT).marks[0].points == 5
    assert list((tmp_path / "cold").glob("fontlist*.json"))


def test_on_windows_a_closed_pipe_is_no_error(tmp_path, monkeypatch, capsys):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write))
    assert main(["homework", str(tmp_path)]) == 0
    assert capsys.readouterr().err == ""


def test_open_points_are_no_failed_test_on_gradescope(made_up):
    results = json.loads(output.as_gradescope(made_up("ann")))
    assert [(t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        (3, 3, "passed"),
        (1, 2, "failed"),
        (1, 1, "passed"),
        (0, 0, "passed"),
    ]
    assert results["output"] == "5 of 30, with 4 undecided and 20 left to a person."


@pytest.mark.parametrize(
    ("files", "status", "score", "said"),
    [
        ({"ann/hw7pr1.py": answer(MANDELBROT), "bo/hw7pr1.py": ""}, 0, 30, "ann/hw7pr1.py"),
        ({"essay.pdf": ""}, 0, 0, "It has essay.pdf"),
        ({}, 2, 0, "no file or folder"),
    ],
)
def test_gradescope_always_gets_results(tmp_path, files, status, score, said):
    for name, text in files.items():
        write_missing((path := tmp_path / "submission" / name).parent, {path.name: text})
    file = tmp_path / "results" / "results.json"
    assert main(["grade", str(tmp_path / "submission"), "--gradescope", str(file)]) == status
    results = json.loads(file.read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == score
    assert said in results["output"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere"], "no file or folder"),
        (["empty"], "holds none of"),
        (["class/a/notes.py"], "--files"),
        (["class", "--csv", "empty"], "can't be written"),
        (["class", "--csv", "class/a/ps5.py"], "Python file"),
        (["class", "--out", "site"], "index.html is not from cs42 grade"),
        (["class", "--out", "site/index.html"], "can't be written"),
        (["class", "--add"], "--add needs --out"),
        (["class", "--add", "--out", "empty"], "not a folder that cs42 grade wrote"),
        (["class", "--out", "class/a"], "part of what is graded"),
    ],
)
def test_refusals(tmp_path, monkeypatch, capsys, arguments, said):
    monkeypatch.chdir(tmp_path)
    write_missing(tmp_path / "empty", {})
    write_missing(tmp_path / "site", {"index.html": "mine"})
    for student in "ab":
        write_missing(tmp_path / "class" / student, {WORDS: "", "notes.py": ""})
    before = sorted(tmp_path.rglob("*"))
    assert main(["grade", *arguments]) == 2
    assert said in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before
