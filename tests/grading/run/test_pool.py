"""The processes that run students' code."""

import os
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.grading.download.students import find_homework
from cs42lib.grading.run import pool as runner
from tests.course.answers import FULL_MARKS, answer
from tests.helpers import ROOT

MANDELBROT, MARKOV, *_ = FULL_MARKS
HANG = "import itertools; sum(itertools.count())"  # in C, where no line is counted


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


def test_python_2_costs_one_part_even_if_the_worker_is_replaced(tmp_path):
    source = in_mult("return sum([c for _ in xrange(n)])").replace(" range(", " xrange(")
    source += "\ndef update(c, n):\n    import os; os.kill(os.getpid(), 9)\n"
    source = source.replace("    z = 0\n", "    z = 0; xrange(1)\n")
    write_missing(tmp_path, {MANDELBROT: source})
    grade = runner.grade_file("ann", MANDELBROT, tmp_path / MANDELBROT)
    assert [mark.name for mark in grade.marks if "Python 2" in mark.note] == ["mult"]
    assert grade.marks[1].undecided and grade.marks[-1].points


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
