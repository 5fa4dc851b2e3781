"""Folders that earlier releases wrote. Each zip has the download in class/, and marks in out/."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from cs42lib.grading.output.marking_app import MarkingApp
from tests.course.answers import FULL_MARKS
from tests.grading.classes import (
    CANVAS,
    DESIGN,
    FILE,
    OUT,
    REGRADE,
    RIGHT,
    contents,
    decide,
    enter,
    page,
    rows,
    screen,
    table,
    text_of,
    totals,
    write,
)
from tests.helpers import ROOT

RELEASED = ROOT / "tests" / "released"
TOTALS_2 = {
    "libo": ("28", "0"),
    "ngann": ("35.5", "0"),
    "oxcy": ("29", "0"),
    "Dee Fox": ("40", "0"),
}
LOOK_AGAIN = "after a decision: oxcy.\n"


def unpack(release):
    with zipfile.ZipFile(RELEASED / release / "results.zip") as archive:
        archive.extractall()


@pytest.fixture
def format_1(cs42):
    """Ann lost 5 points, and Bo has undecided ones."""
    unpack("027b7bc")


@pytest.fixture
def format_2(cs42):
    """Bo emailed a file, Dee Fox was added, and Cy resubmitted after being marked."""
    unpack("2d6abb3")


@pytest.mark.parametrize("edited", [False, True])
def test_format_1_is_regraded(cs42, format_1, edited):
    book = (OUT / "gradebook.csv").read_bytes()
    if edited:
        book = book.replace(b'"1","",""\r\n', b'0.5,17,""\r\n', 1)
    write({OUT / "gradebook.csv": book, f"class/ann_103_901_{FILE}": RIGHT})
    said = cs42(*REGRADE)
    assert totals()["ann"] == (("36.5", "0") if edited else ("20", "20"))
    assert ("after a decision: ann." in said) == edited
    assert book in contents(OUT / "earlier").values()


def test_a_file_added_to_format_1_outlasts_regrades(cs42, format_1):
    write({f"ann/{FILE}": RIGHT})
    for command in [("grade", "ann", "--out", "out", "--add"), REGRADE, REGRADE]:
        cs42(*command)
        assert totals()["ann"][0] == "20"


def test_format_1_opens_without_its_download(cs42, format_1):
    shutil.rmtree("class")
    book, old_page = table(OUT / "gradebook.csv"), page(OUT / "feedback/ann.html")
    app = MarkingApp("out")
    assert (app.student, "Grade it again" in screen(app).text) == ("bo", True)
    decide(f"ann,{DESIGN},12,")
    write({"sheet.csv": CANVAS.format("", "")})
    cs42("export", "out", "sheet.csv", "--column", "Week 7", status=1)
    assert table(OUT / "gradebook.csv") == book
    assert [(r["ID"], r["Week 7 (881)"]) for r in rows(OUT / "upload/sheet.csv")] == [("103", "27")]
    new_page = "".join(text_of(OUT / "feedback/ann.html").split())
    old_notes = old_page.select(".bad .note, .bad .transcript")
    assert old_notes and all("".join(each.text.split()) in new_page for each in old_notes)
    write({f"cy/{FILE}": RIGHT})
    cs42("grade", "cy", "--out", "out", "--add")
    assert totals() == {"ann": ("27", "0"), "bo": ("0", "40"), "cy": ("20", "20")}


def test_format_2_opens_whole(cs42, format_2):
    shutil.rmtree("class")
    before = {name: table(OUT / name) for name in ("gradebook.csv", "final.csv")}
    old_files = contents(OUT)
    assert LOOK_AGAIN in cs42("export", "out")
    assert {name: table(OUT / name) for name in before} == before
    assert totals() == TOTALS_2
    assert 'Très bien, "tidy".' in text_of(OUT / "feedback/ngann.html")
    assert set(old_files.values()) - set(contents(OUT).values()) == {
        old_files[OUT / ".cs42-results"]
    }
    assert not (OUT / "upload").exists()


def test_format_2_keeps_its_marks_and_flags_through_regrades(cs42, format_2):
    for _ in range(2):
        assert LOOK_AGAIN in cs42(*REGRADE)
        assert totals() == TOTALS_2
    assert "oxcy: look again" in cs42("export", "out", "sheet.csv", "--column", "Week 7", status=1)
    app = MarkingApp("out")
    comment = screen(app).textarea.text
    assert (app.student, "\n" in comment) == ("oxcy", True)
    enter(app, "10")
    assert "Look again" not in cs42(*REGRADE)
    assert " ".join(comment.split()) in text_of(OUT / "feedback/oxcy.html")


def test_format_2_takes_a_later_attempt_and_not_an_earlier_one(cs42, format_2):
    write({f"old/oxcy_110_903_{FILE}": Path("first-hw7pr3.py").read_bytes()})
    cs42("grade", "old", "--out", "out")
    assert totals() == TOTALS_2
    write({"class/libo_109_990_hw7pr3-1.py": RIGHT + "# Again\n"})
    assert "after a decision: libo, oxcy." in cs42(*REGRADE).replace(" and", ",")


def test_the_gradebook_has_its_released_columns(cs42):
    Path("elm").mkdir()
    cs42("grade", "elm", "--files", *FULL_MARKS, "--out", "out")
    released = json.loads((RELEASED / "2d6abb3/offered.json").read_bytes())["gradebook"]
    assert list(table(OUT / "gradebook.csv")["elm"]) == released
