"""The folder's files, when commands overlap, are killed, or can't write."""

import errno
import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from cs42lib.grading.marks.folder import MarksFolder
from cs42lib.grading.output import marking_app
from tests.grading.classes import (
    DESIGN,
    FAULTY,
    FILE,
    OUT,
    REGRADE,
    YEW,
    contents,
    decide,
    enter,
    table,
    totals,
    write,
)
from tests.helpers import ROOT

pytestmark = pytest.mark.usefixtures("graded")


class Killed(BaseException):
    """Stands for the end of the process."""


def test_a_second_command_waits_for_the_first():
    command = [sys.executable, "-m", "cs42lib", "export", "out"]
    with MarksFolder(OUT).locked():
        second = subprocess.Popen(
            command, env=os.environ | {"PYTHONPATH": str(ROOT)}, stderr=subprocess.PIPE
        )
        assert b"Waiting for another cs42 command" in second.stderr.readline()
        decide(f"oak,{DESIGN},15,")
    second.communicate()
    assert (second.returncode, totals()["oak"]) == (0, ("35", "0"))


def test_a_save_is_refused_while_a_command_runs(monkeypatch):
    monkeypatch.setattr(marking_app, "SECONDS_TO_WAIT", 0)
    app = marking_app.MarkingApp("out")
    with MarksFolder(OUT).locked():
        assert "is using this folder" in enter(app, "15")
    assert "Saved 15 for oak" in enter(app, "15")


def test_a_killed_commands_leftovers_are_cleared(cs42):
    before = contents(OUT)
    leftovers = [".cs42-1.tmp", "feedback/.cs42-2.tmp", "hand-ins/oak/.cs42-3.tmp"]
    write({OUT / name: "" for name in [*leftovers, ".cs42-unpacked/a/b.py"]})
    cs42(*REGRADE)
    assert contents(OUT) == before


def test_a_command_that_is_killed_at_any_point_can_be_run_again(cs42, monkeypatch):
    real = Path.replace
    for point in count():
        write(
            {f"class/yew_102_{950 + point}_{FILE}": FAULTY, f"class/s{point}_2{point}_9_{FILE}": ""}
        )
        renames = count()

        def replace(path, target, point=point, renames=renames):
            if next(renames) == point:
                raise Killed
            return real(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            try:
                cs42(*REGRADE)
                break
            except Killed:
                pass
        assert "kept in" not in cs42(*REGRADE)
        assert (totals()["yew"], totals()[f"s{point}"]) == (("15", "20"), ("0", "0"))
    assert point > 6


def test_a_disk_that_fills_at_any_point_loses_nothing(cs42, monkeypatch):
    write({f"class/{YEW}": FAULTY, OUT / "feedback/yew.html": "edited"})
    before, room = contents(OUT), 0

    def fsync(_):
        if next(written) == room:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    while True:
        written = count()
        said = cs42(*REGRADE, status=None)
        if totals()["yew"] == ("15", "20"):
            break
        assert ("No space" in said, contents(OUT)) == (True, before)
        room += 1
    assert room > 6 and b"edited" in contents(OUT / "earlier").values()


def test_a_file_that_excel_has_locked_is_named(cs42, monkeypatch):
    def open_unless_locked(path, mode="r", *others, real=Path.open, **options):
        if path.name == "final.csv" and "a" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, mode, *others, **options)

    write({f"class/{YEW}": FAULTY})
    before = contents(OUT)
    monkeypatch.setattr(Path, "open", open_unless_locked)
    said = cs42(*REGRADE, status=2)
    assert ("final.csv" in said, "Excel" in said, contents(OUT)) == (True, True, before)


def test_other_files_are_left_alone_and_an_edited_page_is_kept(cs42):
    write({OUT / "feedback/letter.html": "mine", OUT / "feedback/oak.html": "edited"})
    assert "Your changes to" in cs42("export", "out")
    assert (OUT / "feedback/letter.html").read_text() == "mine"
    assert list(contents(OUT / "earlier").values()) == [b"edited"]


@pytest.mark.parametrize("name", ["gradebook.csv", "final.csv"])
def test_marks_typed_into_our_sheets_stop_every_command(cs42, name):
    write({OUT / name: (OUT / name).read_bytes().replace(b'""', b'"17"')})
    before = contents(OUT)
    assert f"{name} was edited" in cs42("export", "out", status=2)
    assert contents(OUT) == before
    (OUT / name).rename(name)
    cs42("export", "out")


def test_a_folder_inside_the_download_is_no_student(cs42):
    for _ in range(2):
        cs42("grade", "class", "--out", "class/marks")
    assert list(table("class/marks/final.csv")) == ["oak", "yew"]


@pytest.mark.parametrize(
    ("text", "said"), [("{", "is damaged"), ('{"format": 99}', "by a later cs42lib")]
)
def test_a_class_that_cannot_be_read_is_left_alone(cs42, text, said):
    write({OUT / ".cs42-class.json": text})
    before = contents(OUT)
    assert said in cs42(*REGRADE, status=2) and contents(OUT) == before


def test_the_stored_keys_are_those_of_format_3(graded):
    """Folders on instructors' disks have these. To change one, raise FORMAT and add an upgrade."""
    stored = json.loads((OUT / ".cs42-class.json").read_bytes())
    student, grade = stored["students"][0], stored["grades"][0]
    parts = [stored, student, student["files"][0], grade, grade["marks"][0]]
    assert [" ".join(sorted(part)) for part in parts] == [
        "course dropped files format grades read_before_upgrade removed strays students title"
        " upgraded",
        "files folder id late name site uploads",
        "attempt copy date download_name kind name sha256 upload_id why_unopened",
        "checksum file marks notes read_from run_key source student",
        "by_a_person crash max_points name note picture points transcript undecided",
    ]
