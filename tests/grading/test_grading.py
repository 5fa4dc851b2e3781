"""The command from end to end: its processes, and the files that it writes."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import unquote

import psutil
import pytest
from bs4 import BeautifulSoup

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.grading import output, pages, runner
from cs42lib.grading.finding import find_homework
from cs42lib.grading.results import ResultsFolder
from cs42lib.grading.runner import Mark
from cs42lib.grading.sites import Student
from tests.grading.answers import FULL_MARKS, answer
from tests.helpers import ROOT

MANDELBROT, MARKOV, MASTERMIND, WORDS = FULL_MARKS
HANG = "import itertools; sum(itertools.count())"  # in C, where no line is counted
NASTY = "=<script>alert(1)</script>"


def in_mult(line):
    return answer(MANDELBROT) + f"\n\ndef mult(c, n):\n    {line}\n"


@pytest.mark.parametrize(
    ("line", "said", "undecided"),
    [
        (HANG, "long", 5),
        (
            "import _thread; (it := _thread.allocate_lock()).acquire(); it.acquire()",
            "long",
            5,
        ),
        ("import os; os.kill(os.getpid(), 9)", "status", 5),
        ("import itertools; list(itertools.count())", "memory", 0),
    ],
)
def test_a_process_that_hangs_or_dies_is_replaced(tmp_path, monkeypatch, line, said, undecided):
    monkeypatch.setattr(runner, "MAX_SECONDS", 1.5 if said == "long" else 60)
    monkeypatch.setattr(runner, "MAX_MEGABYTES", 200)
    write_missing(tmp_path, {MANDELBROT: in_mult(line)})
    grade = runner.grade_file("ann", MANDELBROT, tmp_path / MANDELBROT)
    assert (grade.points, grade.undecided) == (25, undecided)
    assert said in grade.marks[0].note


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
    assert [lines[0], *lines[2:4], *lines[5:9]] == [  # as the first release wrote them
        '"student","file","points","max_points","notes"',
        '"\'=1+1","hw7pr2.py","0","30","Missing."',
        f'"\'=1+1","hw7pr3.py","0","40","Missing. | {by_hand}"',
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
    assert all(word in index.find(id="queue").text for word in ("roster.txt", "work.zip", "empty"))
    assert "Partner: Bo Li" in index.find(id="students").text
    for link in index.select("#students a"):
        text = page(tmp_path / "out" / unquote(link["href"])).text
        assert [name for name in ("=1+1", "Zoë", "locked") if name in text] == [link.text]


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def made_up(tmp_path):
    """Grades for these students, with no code run: some points each earned, lost and open."""
    write_missing(tmp_path / "one", {MASTERMIND: ""})
    [homework], _ = find_homework(tmp_path / "one", [MASTERMIND], tmp_path)
    marks = [
        Mark("Right", 3, 3, ""),
        Mark("Wrong", 1, 2, NASTY),
        Mark("Open", 1, 5, "Look.", 4, transcript=f"  Guess? ‹1›\n→ {NASTY}", picture="AAAA"),
        Mark("Design and style", 0, 20, runner.LEFT_TO_A_PERSON),
    ]
    return lambda *names: [
        runner.Grade(n, MASTERMIND, marks, [], replace(homework, student=Student(n)), f"#{NASTY}")
        for n in names
    ]


def test_the_pages_show_what_a_person_needs_and_keep_text_as_text(made_up, tmp_path, monkeypatch):
    parts = [replace(p, facts=lambda s: [f"Fact {s}"]) for p in pages.parts_of(MASTERMIND)]
    monkeypatch.setattr(pages, "parts_of", lambda file: parts)
    names = [NASTY, "../up", "ann", "Ann", "é" * 300, "a#b?"]
    ResultsFolder(out := tmp_path / "out", tmp_path / "one").write(made_up(*names), [])
    index = page(out / "index.html")
    links = {unquote(link["href"]): link.text for link in index.select("#students a")}
    assert len({link.lower() for link in links}) == len(list(out.glob("feedback/*"))) == 6
    for link, name in links.items():
        own = page(out / link)
        assert (own.h1.text, own.mark.text, own.script) == (name, f"→ {NASTY}", None)
    assert index.script is None
    assert [row.text.split() for row in index.select(".ranking tr")] == [
        ["Wrong", MASTERMIND, "6", "of", "6"],
    ]
    item = index.select_one("#queue details")
    assert (item.mark.text, item.img["src"]) == (f"→ {NASTY}", "data:image/png;base64,AAAA")
    assert NASTY in item.select_one(".source").text
    assert f"Fact #{NASTY}" in index.find(id="by-hand-1").text
    assert f'"\'{NASTY}","","","5","4","30"' in (out / "gradebook.csv").read_text("utf-8")


def test_a_rerun_leaves_nothing_stale_and_loses_nothing(made_up, tmp_path):
    out = tmp_path / "one" / "marks"
    ResultsFolder(out, out.parent).write(made_up("ann", "bo", "cy"), [])
    write_missing(out / "feedback", {"letter.html": "mine"})
    for edited in ("gradebook.csv", "feedback/cy.html"):
        (out / edited).write_text("settled")
    said = ResultsFolder(out, out.parent).write(made_up("ann"), [])
    assert sorted(path.name for path in out.glob("feedback/*")) == ["ann.html", "letter.html"]
    for kept in ("gradebook-edited-1.csv", "cy-edited-1.html"):
        assert ((out / kept).read_text(), kept in "".join(said)) == ("settled", True)
    assert "bo" not in (out / "gradebook.csv").read_text("utf-8").splitlines()[-1]
    [homework], _ = find_homework(out.parent, [MASTERMIND], tmp_path)
    assert len(homework.student.files) == 1  # the results are not taken for a hand-in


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
