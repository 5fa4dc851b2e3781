"""decisions.csv and points.csv, as people type them and as spreadsheets save them."""

import locale

import pytest

from cs42lib.course.catalog import parts_of
from cs42lib.grading.output.marking_app import MarkingApp
from tests.grading.classes import (
    BOARD,
    BONUS,
    CANVAS,
    DESIGN,
    FILE,
    OUT,
    REGRADE,
    ask,
    contents,
    decide,
    enter,
    table,
    text_of,
    totals,
    write,
)

pytestmark = pytest.mark.usefixtures("graded")
DECISIONS = OUT / "decisions.csv"
HEADER = "student,part,points,comment\n"


def test_decisions_reach_the_final_marks_and_the_pages(cs42):
    book = (OUT / "gradebook.csv").read_bytes()
    decide(f"oak,{DESIGN},15.5,<b>Tidy</b>", f"oak,{BOARD},0,", f"oak,{BONUS},3,", "oak,,-2,Late")
    assert "For the 1 part left to you" in cs42("export", "out")
    assert totals() == {"oak": ("34.5", "0"), "yew": ("20", "20")}
    assert [row[DESIGN] for row in table(OUT / "final.csv").values()] == ["15.5", ""]
    assert (OUT / "gradebook.csv").read_bytes() == book
    own = text_of(OUT / "feedback/oak.html")
    for words in ("Final mark: 34.5 of 40", "-2 on the total. Late", "15.5 of 20 <b>Tidy</b>"):
        assert words in own


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"sep=;\r\nStudent;Part;Points;Comment\r\nOAK ;{DESIGN};7,5;Très\r\n", "cp1252"),
        ('Week 7\n\npoints\tby\tcomment\tpart\tstudent\n7.50\tme\t"Très"\tdesign and style\t101', "utf-16"),  # noqa: E501
        (f'student,part,points,Comments\noak,{DESIGN},"7,499999999",Très', "utf-8-sig"),
    ],
    ids=["semicolons", "tabs", "Comments"],
)  # fmt: skip
def test_decisions_as_a_spreadsheet_saves_them(cs42, text, encoding):
    write({DECISIONS: text.encode(encoding)})
    assert ("was read as" in cs42("export", "out")) == (encoding == "cp1252")
    enter(MarkingApp("out"), "12", 'Say "why"; =1')
    cs42("export", "out")
    assert totals() == {"oak": ("27.5", "0"), "yew": ("32", "0")}
    assert "Très" in text_of(OUT / "feedback/oak.html")
    assert 'Say "why"; =1' in text_of(OUT / "feedback/yew.html")
    assert DECISIONS.read_bytes().decode("utf-8-sig").startswith(text)


@pytest.mark.parametrize(
    ("comment", "saved_as", "own_code_page"),
    [
        ("Très", "cp1252", "utf-8"),
        ("Boa solução", "cp1252", "cp1252"),
        ("Dobře", "cp1250", "cp1250"),
        ("Да", "cp1251", "cp1251"),
        ("Dobře", "utf-8", "cp1252"),
    ],
)
def test_a_short_file_keeps_its_accents(monkeypatch, comment, saved_as, own_code_page):
    monkeypatch.setattr(locale, "getencoding", lambda: own_code_page)
    row = f"oak;{DESIGN};7;{comment}"
    write({DECISIONS: f"student;part;points;comment\r\n{row}\r\n".encode(saved_as)})
    enter(MarkingApp("out"), "12.5")
    assert DECISIONS.read_text("utf-8").splitlines()[1:] == [row, f"yew;{DESIGN};12,5;"]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (f"elm,{DESIGN},1,", "no student named 'elm'"),
        (f",{DESIGN},1,", "names no student"),
        ("oak,Style,1,", "no part named 'Style'"),
        (f"oak,{DESIGN},21,", "21 points are too many"),
        (f"oak,{BOARD},-1,", "too few"),
        (f"oak,{BONUS},nan,", "'nan' is not a number"),
        (f"oak,{DESIGN},2,5", "Is 2,5 one number?"),
        ("oak,,-2,5,Late", "Is -2,5 one number?"),
        (f"oak,{DESIGN},2,Good, but long", "more cells than there are titles"),
        (f"yew,{DESIGN},9,", "Line 2 also decides"),
        (f'oak,{DESIGN},9,"Good\noak,,-2,Late', "isn't closed"),
        (f'oak,{DESIGN},9,"Good\noak,,-2,Late"', "not closed?"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_kept(cs42, row, reason):
    decide(f'yew,{DESIGN},8,"Two\nlines"', row)
    before = DECISIONS.read_bytes()
    write({"sheet.csv": CANVAS.format("", "")})
    said = cs42("export", "out", "sheet.csv", "--column", "Week 7", status=2)
    assert "decisions.csv, line 4: " in said and reason in said
    assert (DECISIONS.read_bytes(), (OUT / "upload").exists()) == (before, False)


def test_files_may_be_pasted_together(cs42):
    own = f"\ufeff{HEADER}oak,{DESIGN},15,Tidy\noak,,-2,Late\n"
    write({DECISIONS: own + own + f"yew,{DESIGN},9,\n"})
    cs42("export", "out")
    assert totals() == {"oak": ("33", "0"), "yew": ("29", "0")}


def test_a_decision_that_has_gone_is_named_and_kept(cs42):
    decide(f"oak,{DESIGN},15,Tidy", f"yew,{DESIGN},9,")
    cs42("export", "out")
    before = DECISIONS.read_bytes()
    decide(f"yew,{DESIGN},9,")
    assert f"15 for oak, on {DESIGN}, with the comment 'Tidy'" in cs42("export", "out")
    assert list(contents(OUT / "earlier").values()) == [before]


def test_the_app_keeps_a_version_that_it_replaces():
    app = MarkingApp("out")
    enter(app, "15", "Tidy")
    before = DECISIONS.read_bytes()
    ask(app, "back")
    enter(app, "3", "")
    assert list(contents(OUT / "earlier").values()) == [before]


@pytest.mark.parametrize("name", ["decisions (conflicted copy).csv", "Decisions-LAPTOP.CSV"])
def test_another_file_of_decisions_stops_the_export_until_it_is_merged(cs42, name):
    write({OUT / name: f"{HEADER}oak,{DESIGN},15,\n", "sheet.csv": CANVAS.format("", "")})
    decide(f"yew,{DESIGN},9,")
    export = ("export", "out", "sheet.csv", "--column", "Week 7")
    assert name in cs42(*export, status=2) and not (OUT / "upload").exists()
    decide(f"yew,{DESIGN},9,", f"oak,{DESIGN},15,")
    cs42(*export)


def test_points_reweight_and_drop_parts(cs42):
    decide(f"oak,{DESIGN},8,", f"oak,{BOARD},1,")
    cs42("export", "out")
    points = f"part,points\n{DESIGN},10\n{BOARD},0\nWhite pegs,7.5\nps5.py: not set,1"
    write({OUT / "points.csv": points})
    assert "after a decision: oak." in cs42(*REGRADE)
    assert totals() == {"oak": ("28.5", "0"), "yew": ("20.5", "10")}
    row = table(OUT / "final.csv")["oak"]
    assert (row["max_points"], BOARD in row) == ("30.5", False)
    assert (OUT / "points.csv").read_text() == points


def test_a_dropped_file_is_not_on_the_class_page(cs42):
    cs42(*REGRADE, "--files", "hw7pr1.py", FILE)
    assert "2 files missing" in text_of(OUT / "index.html")
    dropped = [f"hw7pr1.py: {part.name},0" for part in parts_of("hw7pr1.py")]
    write({OUT / "points.csv": "\n".join(["part,points", *dropped])})
    cs42("export", "out")
    assert "hw7pr1.py" not in text_of(OUT / "index.html")
