"""`cs42 grade` from end to end: its report, its files and its refusals."""

import csv
import errno
import json
import sys
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from cs42lib import cli
from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.grading.download.sites import Student
from cs42lib.grading.output.reports import as_gradescope
from cs42lib.grading.run.grades import Grade, Mark
from tests.course.answers import FULL_MARKS, answer
from tests.grading.classes import page

MANDELBROT, MARKOV, MASTERMIND, WORDS = FULL_MARKS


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
    grade = ["grade", str(folder), "--files", *FULL_MARKS]
    assert main([*grade, "--csv", str(sheet), "--out", str(tmp_path / "out")]) == 0
    assert "not graded: roster.txt" in capsys.readouterr().out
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

    assert main(grade) == 0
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


def test_on_windows_a_closed_pipe_is_no_error(tmp_path, monkeypatch, capsys):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write))
    assert main(["homework", str(tmp_path)]) == 0
    assert capsys.readouterr().err == ""


def test_open_points_are_no_failed_test_on_gradescope():
    marks = [Mark("Right", 3, 3, ""), Mark("Wrong", 1, 2, ""), Mark("Open", 1, 5, "", 4)]
    marks.append(Mark("Design", 0, 20, "", by_a_person=True))
    results = json.loads(as_gradescope([Grade(Student("ann"), MASTERMIND, marks, [])]))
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
