"""What `cs42 export` puts in upload/, and what it says about those whom it leaves out."""

import ast
import io
import zipfile

import nbformat
import pytest

from cs42lib.grading.output.marking_app import MarkingApp
from tests.grading.classes import (
    BONUS,
    CANVAS,
    DESIGN,
    FAULTY,
    FILE,
    OAK,
    OUT,
    REGRADE,
    RIGHT,
    YEW,
    decide,
    enter,
    rows,
    write,
)

pytestmark = pytest.mark.usefixtures("graded")
UPLOAD = OUT / "upload"
DECIDED = (f"oak,{DESIGN},15.5,", f"yew,{DESIGN},10,")  # These make 35.5 and 30.
MOODLE = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
    '"Participant 103",Ash,"No submission",,40.00,Yes,-,-,\n'
    '"Participant 101",Oak,Submitted,{},40.00,Yes,"1 October 2026, 10:00 AM",-,Old\n'
    '"Participant 102",Yew,Submitted,{},40.00,Yes,"1 October 2026, 11:00 AM",-,\n'
)
GERMAN_MOODLE = (
    '\ufeffID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert",Kommentar\n'
    'Teilnehmer/in103,Ash,"Keine Abgabe",,"40,00",-,\n'
    'Teilnehmer/in101,Oak,Abgegeben,{},"40,00",-,"=1+1\n""so"""\n'
    'Teilnehmer/in102,Yew,Abgegeben,{},"40,00",-,\n'
)
BLACKBOARD = (
    '\ufeff"Last Name"\t"First Name"\t"Username"\t"Last Access"\t'
    '"Week 7 [Total Pts: 40 Score] |4002"\r\n"Ash"\t"A"\t"ash"\t""\t""\r\n'
    '"Oak"\t"O"\t"oak"\t""\t"{}"\r\n"Yew"\t"Y"\t"yew"\t""\t"Needs Grading{}"\r\n'
)
BRIGHTSPACE = (
    "Username,Week 7 Points Grade <Numeric MaxPoints:40>,Q Points Grade,End-of-Line Indicator\n"
    "#ash,,1,#\n#oak,{},2,#\n#yew,{},3,#\n"
)


@pytest.fixture
def export(cs42):
    def export(sheet, *options, status=0, encoding="utf-8"):
        write({"sheet.csv": sheet.encode(encoding)})
        column = ["--column", "week 7"] if "Week 7" in sheet else []
        return cs42("export", "out", "sheet.csv", *column, *options, status=status)

    decide(*DECIDED)
    return export


def filled():
    """The marks in the uploaded sheet."""
    marks = (row.items() for row in rows(UPLOAD / "sheet.csv"))
    return [cell for row in marks for title, cell in row if title.startswith(("Week", "Grade"))]


@pytest.mark.parametrize(
    ("sheet", "encoding", "upload"),
    [
        (
            CANVAS,
            "utf-8",
            "Student,ID,SIS Login ID,Section,Week 7 (881)\r\n"
            '"Oak, O",101,0072,A,35.5\r\n"Yew, Y",102,0073,B,30\r\n',
        ),
        (
            CANVAS.replace(",", ";").replace(".00", ",00"),
            "cp1252",
            "Student;ID;SIS Login ID;Section;Week 7 (881)\r\n"
            '"Oak; O";101;0072;A;35,5\r\n"Yew; Y";102;0073;B;30\r\n',
        ),
        (
            MOODLE,
            "utf-8",
            "\ufeffIdentifier,Full name,Grade,Last modified (grade)\n"
            "Participant 101,Oak,35.5,-\nParticipant 102,Yew,30,-\n",
        ),
        (
            GERMAN_MOODLE,
            "utf-8",
            "\ufeffID,Vollständiger Name,Bewertung,Zuletzt geändert\n"
            'Teilnehmer/in101,Oak,"35,5",-\nTeilnehmer/in102,Yew,30,-\n',
        ),
        (
            BLACKBOARD,
            "utf-16-le",
            '\ufeff"Last Name"\t"First Name"\t"Username"\t"Week 7 [Total Pts: 40 Score] |4002"\r\n'
            '"Oak"\t"O"\t"oak"\t"35.5"\r\n"Yew"\t"Y"\t"yew"\t"30"\r\n',
        ),
        (
            BRIGHTSPACE,
            "utf-8",
            "Username,Week 7 Points Grade <Numeric MaxPoints:40>,End-of-Line Indicator\n"
            "#oak,35.5,#\n#yew,30,#\n",
        ),
    ],
    ids=["Canvas", "semicolons", "Moodle", "German", "Blackboard", "Brightspace"],
)
def test_an_upload_has_only_our_rows_and_column(export, sheet, encoding, upload):
    assert "Left out" not in export(sheet.format("", ""), encoding=encoding)
    assert (UPLOAD / "sheet.csv").read_bytes().decode(encoding) == upload


def test_a_mark_that_is_not_final_is_left_out(cs42, export):
    decide(DECIDED[0])
    said = export(CANVAS.format("", ""), status=1)
    assert said.endswith("Left out:\n  yew: 20 points are still open.\n") and filled() == ["35.5"]
    with zipfile.ZipFile(UPLOAD / "feedback.zip") as feedback:
        assert feedback.namelist() == [OAK]
    write({f"class/{OAK}": FAULTY})
    cs42(*REGRADE)
    assert f"oak: look again at {DESIGN}" in export(CANVAS.format("", ""), status=1)
    assert not UPLOAD.exists()


def test_a_bonus_never_waits(cs42, export):
    decide(f"oak,{BONUS},2,")
    write({f"class/{OAK}": RIGHT + "# Again\n"})
    cs42(*REGRADE)
    decide(f"oak,{BONUS},2,", *DECIDED)
    export(CANVAS.format("", ""))
    assert filled() == ["37.5", "30"]


def test_an_unread_hand_in_is_not_exported_as_0(cs42, export):
    decide()
    write({f"other/{OAK}": b"%PDF-1.7", f"other/{YEW}": ""})
    OUT.rename("first")
    cs42("grade", "other", "--out", "out")
    assert "oak: 40 points are still open" in export(CANVAS.format("", ""), status=1)
    assert filled() == ["0"]


@pytest.mark.parametrize(
    ("cell", "options", "marks", "reason"),
    [
        ("35.50", [], ["35.5", "30"], ""),
        ("12", [], ["30"], "the sheet has 12, and our mark is 35.5"),
        ("0.00", [], ["30"], "give --replace"),
        ("12", ["--replace"], ["35.5", "30"], ""),
        ("EX", ["--replace"], ["30"], "always stays"),
    ],
)
def test_a_mark_that_the_sheet_has_stays(export, cell, options, marks, reason):
    assert reason in export(CANVAS.format(cell, ""), *options, status=1 if reason else 0)
    assert filled() == marks


def test_a_row_that_the_site_would_skip_or_cap_is_left_out(export):
    locked = MOODLE.format("", "").replace(
        '40.00,Yes,"1 October 2026, 10', '40.00,No,"1 May 2026, 10'
    )
    assert "oak: the site won't let" in export(locked, status=1)
    decide(*DECIDED, f"oak,{BONUS},5,")
    for sheet in MOODLE, BRIGHTSPACE:
        assert "oak: the site takes no mark over 40" in export(sheet.format("", ""), status=1)
        assert filled() == ["30"]
    assert "total: oak (40.5)." in export(CANVAS.format("", ""))
    assert filled() == ["40.5", "30"]


@pytest.mark.parametrize(
    ("sheet", "marks"),
    [
        (CANVAS.replace("40.00", "10.00"), ["8.88", "7.5"]),
        (MOODLE.replace("40.00", "100.00"), ["88.75", "75"]),
        (BLACKBOARD.replace("Score", "Percentage").replace("\t", ","), ["88.75", "75"]),
        (BRIGHTSPACE.replace(":40", ":80"), ["71", "60"]),
    ],
    ids=["Canvas", "Moodle", "Blackboard", "Brightspace"],
)
def test_another_maximum_needs_scale(export, sheet, marks):
    assert "give --scale" in export(sheet.format("", ""), status=2) and not UPLOAD.exists()
    export(sheet.format("", ""), "--scale")
    assert filled() == marks


def test_a_student_who_has_left_blocks_nobody(export):
    said = export(CANVAS.format("", "").replace("102", "109"), status=1)
    assert "yew: no row is theirs. Their mark is 30." in said and filled() == ["35.5"]


def test_the_sheet_is_to_be_uploaded_first(export):
    *_, first, then = export(MOODLE.format("", "")).splitlines()
    assert first == f"First upload {UPLOAD / 'sheet.csv'}."
    assert then == f"Then upload {UPLOAD / 'feedback.zip'}."


@pytest.mark.parametrize("change", ["app", "decisions", "points", "regrade", "remove", "refusal"])
def test_an_upload_never_outlives_a_change(cs42, export, change):
    export(CANVAS.format("", ""))
    cs42(*REGRADE)
    assert UPLOAD.exists()
    if change == "app":
        enter(MarkingApp("out"), "-2")
    elif change == "decisions":
        decide()
        MarkingApp("out")
    elif change == "points":
        write({OUT / "points.csv": f"part,points\n{DESIGN},30"})
        cs42("export", "out")
    elif change == "regrade":
        write({f"class/{OAK}": FAULTY})
        cs42(*REGRADE)
    elif change == "remove":
        cs42("grade", "--out", "out", "--remove", "yew")
    else:
        export(CANVAS.format("", "").replace("40.00", "50.00"), status=2)
    assert not UPLOAD.exists()


def test_feedback_goes_back_as_each_site_takes_it(cs42, export):
    late = {"ash_103_903_hw7pr3.ipynb": "{", "elm_104_904_a.zip": "", "fir_105_905_a.pdf": ""}
    write({f"late/{name}": text for name, text in late.items()})
    cs42("grade", "late", "--out", "out", "--add")
    parts = [title for title in rows(OUT / "final.csv")[0] if title.startswith(FILE)]
    zeros = [f'{name},"{part}",0,' for name in ("ash", "elm", "fir") for part in parts]
    decide(f'oak,{DESIGN},15,"Good\nimport os"', DECIDED[1], *zeros)
    said = export(CANVAS.format("", "") + "\r\nElm,104,,,,,\r\nFir,105,,,,,")
    assert "No feedback can be uploaded for fir" in said
    with zipfile.ZipFile(UPLOAD / "feedback.zip") as archive:
        assert archive.namelist() == [OAK, YEW, *list(late)[:2]]
        script, _, notebook, zipped = map(archive.read, archive.namelist())
    assert ast.parse(script).body == [] and b"35 of 40" in script and b"import os" in script
    nbformat.validate(nbformat.reads(notebook.decode(), 4))
    assert zipfile.ZipFile(io.BytesIO(zipped)).namelist() == ["feedback.html"]
    export(MOODLE.format("", ""), status=1)
    with zipfile.ZipFile(UPLOAD / "feedback.zip") as archive:
        page = archive.read("oak_101_assignsubmission_file/feedback.html")
    assert page == (OUT / "feedback/oak.html").read_bytes()
