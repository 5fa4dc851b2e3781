"""From automatic marks to a filled sheet: decisions, regrades, latecomers and export."""

import ast
import csv
import io
import json
import shutil
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.sites import Student
from cs42lib.grading.marking_app import MarkingApp
from cs42lib.grading.run import pool as runner
from cs42lib.grading.sheets import Sheet
from tests.course.answers import FULL_MARKS, answer
from tests.helpers import ROOT

FILE = "hw7pr3.py"
DESIGN, BONUS, BOARD = (f"{FILE}: {n}" for n in ("Design and style", "Bonus parts", "The board"))
OAK, YEW = f"oak_101_901_{FILE}", f"yew_102_902_{FILE}"
RELEASE = ROOT / "tests" / "released" / "027b7bc"

# Each sheet has {} where Oak's mark goes, and then Yew's.
CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (880),Week 7 (881),Current Score\r\n"
    "    Points Possible,,,,10.00,40.00,(read only)\r\n"
    '"Ash, Zoë",103,0071,A,101,,70\r\n'
    '"Oak, O",101,0072,A,9.00,{},90\r\n"Yew, Y",102,0073,B,8.00,{},80'
)
MOODLE = (
    '\ufeffID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert",Kommentar\n'
    'Teilnehmer/in103,Ash,"Keine Abgabe",,"40,00",-,\n'
    'Teilnehmer/in101,Oak,Abgegeben,{},"40,00",-,"=1+1\n""so"""\n'
    'Teilnehmer/in102,Yew,Abgegeben,{},"40,00",-,\n'
)
BLACKBOARD = (
    '\ufeff"Last Name"\t"First Name"\t"Username"\t"Week 7 [Total Pts: 40 Score] |4002"\r\n'
    '"Ash"\t"Oak"\t"ash"\t""\r\n"Oak"\t"O"\t"oak"\t"{}"\r\n"Yew"\t"Y"\t"yew"\t"{}"\r\n'
)


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    write_missing(folder / "class", {OAK: answer(FILE), YEW: answer(FILE)})
    assert (
        main(["grade", str(folder / "class"), "--files", FILE, "--out", str(folder / "out")]) == 0
    )
    return folder


@pytest.fixture
def cs42(graded_once, tmp_path, monkeypatch, capsys):
    """Runs a command beside class/, which has two right files, and its results in out/."""
    shutil.copytree(graded_once, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        capsys.readouterr()
        assert main(words) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def runs(monkeypatch):
    """The source of each file that is run."""
    sources, run = [], runner.Supervisor.run
    monkeypatch.setattr(
        runner.Supervisor, "run", lambda s, **job: sources.append(job["source"]) or run(s, **job)
    )
    return sources


REGRADE = ("grade", "class", "--files", FILE, "--out", "out")


def decide(folder, *lines):
    text = "\n".join(["student,part,points,comment", *lines])
    (folder / "out" / "decisions.csv").write_text(text, encoding="utf-8")


def table(path):
    rows = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    return {row["student"]: row for row in rows}


def totals(folder):
    rows = table(folder / "out" / "final.csv").items()
    return {name: (row["total"], row["open"], row["max_points"]) for name, row in rows}


def text_of(path):
    return " ".join(BeautifulSoup(path.read_text("utf-8"), "html.parser").text.split())


def test_decisions_reach_the_final_marks_and_the_pages(cs42, tmp_path):
    book = (tmp_path / "out" / "gradebook.csv").read_bytes()
    decide(
        tmp_path,
        f"oak,{DESIGN},15.5,<b>Tidy</b>",
        f"oak,{BOARD},0,",
        f"oak,{BONUS},3,",
        "oak,,-2,Late",
    )
    assert "open, and not in the total, for yew (20)." in cs42("export", "out")
    assert totals(tmp_path) == {"oak": ("34.5", "0", "40"), "yew": ("20", "20", "40")}
    assert [row[DESIGN] for row in table(tmp_path / "out" / "final.csv").values()] == ["15.5", ""]
    assert (tmp_path / "out" / "gradebook.csv").read_bytes() == book
    own = text_of(tmp_path / "out" / "feedback" / "oak.html")
    for words in (
        "Final mark: 34.5 of 40",
        "-2 on the total. Late",
        "15.5 of 20 <b>Tidy</b>",
        "3 extra",
    ):
        assert words in own
    index = text_of(tmp_path / "out" / "index.html")
    assert f"2 parts to settle, with cs42 mark. {DESIGN}1 yew {BONUS}1 yew" in index
    assert "20 points still open" in index


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            f"sep=;\r\nStudent;Part;Points;Comment\r\n;;;\r\nOAK ;{DESIGN};7,5;Très bien écrit\r\n",
            "cp1252",
        ),
        (
            "Week 7\n\npoints\tby\tcomment\tpart\tstudent\n"
            '7.50\tme\t"Très bien écrit"\tdesign and style\t101',
            "utf-16",
        ),
    ],
)
def test_decisions_as_a_spreadsheet_saves_them(cs42, tmp_path, text, encoding):
    (tmp_path / "out" / "decisions.csv").write_bytes(text.encode(encoding))
    assert ("was read as" in cs42("export", "out")) == (encoding == "cp1252")
    enter(MarkingApp("out"), "12", 'Say "why"; =1')
    cs42("export", "out")
    assert totals(tmp_path) == {"oak": ("27.5", "0", "40"), "yew": ("32", "0", "40")}
    assert "Très bien écrit" in text_of(tmp_path / "out" / "feedback" / "oak.html")
    assert 'Say "why"; =1' in text_of(tmp_path / "out" / "feedback" / "yew.html")
    assert (tmp_path / "out" / "decisions.csv").read_bytes().decode("utf-8-sig").startswith(text)


@pytest.mark.parametrize("comment", ["Très bien", "Bien joué", "Ça va", "Søren", "Boa solução"])
def test_excels_western_csv_with_few_accents(cs42, tmp_path, comment):
    path = tmp_path / "out" / "decisions.csv"
    path.write_bytes(
        f"student;part;points;comment\r\noak;{DESIGN};7;{comment}\r\n".encode("cp1252")
    )
    enter(MarkingApp("out"), "12.5")
    rows = path.read_text("utf-8").splitlines()[1:]
    assert rows == [f"oak;{DESIGN};7;{comment}", f"yew;{DESIGN};12,5;"]


def test_a_dropped_file_is_not_on_the_class_page(cs42, tmp_path):
    cs42("grade", "class", "--files", "hw7pr1.py", FILE, "--out", "out")
    assert "2 files missing" in text_of(tmp_path / "out" / "index.html")
    dropped = [f"hw7pr1.py: {part.name},0" for part in parts_of("hw7pr1.py")]
    (tmp_path / "out" / "points.csv").write_text("\n".join(["part,points", *dropped]))
    cs42("export", "out")
    page = text_of(tmp_path / "out" / "index.html")
    assert "0 files missing" in page and "hw7pr1.py" not in page


def test_a_bad_row_is_reported_by_its_line_and_kept(cs42, tmp_path):
    bad = {
        f"elm,{DESIGN},1,": "no student named 'elm'",
        f",{DESIGN},1,": "names no student",
        "oak,Style,1,": "no part named 'Style'",
        f"oak,{DESIGN},21,": "21 points are too many",
        f"oak,{BOARD},-1,": "too few",
        f"oak,{BONUS},nan,": "'nan' is not a number",
        "oak,,-2,5,Late": "more cells than there are titles",
        f"yew,{DESIGN},9,": "Line 2 also decides",
    }
    decide(tmp_path, f'yew,{DESIGN},8,"Two\nlines"', *bad)
    before = (tmp_path / "out" / "decisions.csv").read_bytes()
    write_missing(tmp_path, {"sheet.csv": CANVAS.format("", "")})
    for said in cs42(*REGRADE), cs42("export", "out", "sheet.csv", "--column", "W", status=2):
        lines = [line for line in said.splitlines() if line.startswith("decisions.csv, line")]
        for number, (line, reason) in enumerate(zip(lines, bad.values(), strict=True), 4):
            assert f"line {number}: " in line and reason in line
    assert (tmp_path / "out" / "decisions.csv").read_bytes() == before
    assert not (tmp_path / "out" / "upload").exists()
    assert "line 4" in text_of(tmp_path / "out" / "index.html")


def test_points_reweight_and_drop_parts(cs42, tmp_path):
    decide(tmp_path, f"oak,{DESIGN},8,", f"oak,{BOARD},1,")
    cs42("export", "out")
    points = f"part,points\n{DESIGN},10\n{BOARD},0\nWhite pegs,7.5\nps5.py: not set,1"
    (tmp_path / "out" / "points.csv").write_text(points)
    assert f"Look again at {DESIGN} for oak" in cs42(*REGRADE)
    assert totals(tmp_path) == {"oak": ("28.5", "0", "30.5"), "yew": ("20.5", "10", "30.5")}
    assert BOARD not in table(tmp_path / "out" / "final.csv")["oak"]
    assert (tmp_path / "out" / "points.csv").read_text() == points


def test_a_regrade_runs_what_changed_and_flags_its_decisions(cs42, tmp_path, runs, monkeypatch):
    decide(tmp_path, f"oak,{DESIGN},15,", f"yew,{DESIGN},10,")
    (tmp_path / "class" / YEW).write_text(new := answer(FILE) + "# New\n", encoding="utf-8")
    for _ in range(2):
        said = cs42(*REGRADE)
        assert (runs, said.count("Look again"), f"{DESIGN} for yew" in said) == ([new], 1, True)
    assert totals(tmp_path) == {"oak": ("35", "0", "40"), "yew": ("30", "0", "40")}
    app = MarkingApp("out")
    assert (app.student, "Look again" in app.screen.view["html"]) == ("yew", True)
    enter(app, "10")
    monkeypatch.setattr(runner, "installed_version", lambda: "newer")
    assert "Look again" not in cs42(*REGRADE)
    assert len(runs) == 3


def test_a_changed_helper_module_is_a_change(cs42, tmp_path, runs):
    write_missing(tmp_path / "class", {"oak_101_903_aid.py": ""})
    cs42(*REGRADE)
    assert len(runs) == 1


def test_latecomers(cs42, tmp_path, runs):
    decide(tmp_path, f"oak,{DESIGN},15,")
    write_missing(tmp_path / "late", {f"oak_LATE_107_950_{FILE}": answer(FILE)})
    cs42("grade", "late", "--out", "out", "--add")
    write_missing(tmp_path / "yew", {"essay.txt": "", "ps5.py": ""})  # so the old file still counts
    cs42("grade", "yew", "--out", "out", "--add")
    rows = table(tmp_path / "out" / "final.csv").items()
    wanted = {"oak": ("101", "35"), "yew": ("102", "20"), "oak (107)": ("107", "20")}
    assert {name: (row["id"], row["total"]) for name, row in rows} == wanted
    assert "can't add a file" in cs42(
        "grade", "yew", "--out", "out", "--add", "--files", "ps5.py", status=2
    )
    (tmp_path / "class" / YEW).unlink()
    assert "No longer in the class: yew." in cs42(*REGRADE)
    assert (list(totals(tmp_path)), len(runs)) == (["oak", "oak (107)"], 1)


def test_a_regrade_keeps_what_was_added_until_the_download_has_a_newer_file(cs42, tmp_path):
    def points():
        cs42(*REGRADE)
        return {name: total for name, (total, _, _) in totals(tmp_path).items()}

    for name, text in {"ash": answer(FILE), "yew": ""}.items():
        write_missing(tmp_path / "late" / name, {FILE: text})
    cs42("grade", "late", "--out", "out", "--add")
    assert points() == {"oak": "20", "yew": "0", "ash": "20"}
    (tmp_path / "late" / "ash" / FILE).write_text("")
    assert points() == {"oak": "20", "yew": "0", "ash": "0"}
    shutil.rmtree(tmp_path / "late")
    assert points() == {"oak": "20", "yew": "0", "ash": "0"}
    (tmp_path / "class" / YEW).write_text(answer(FILE) + "# Again\n", encoding="utf-8")
    assert points() == {"oak": "20", "yew": "20", "ash": "0"}


def test_a_missing_file_leaves_nothing_to_a_person(cs42, tmp_path):
    write_missing(tmp_path / "elm", {})
    assert "left to a person" not in cs42("grade", "elm", "--out", "out", "--add").lower()
    assert totals(tmp_path)["elm"] == ("0", "0", "40")
    assert "Final mark: 0 of 40" in text_of(tmp_path / "out" / "feedback" / "elm.html")


@pytest.fixture
def released(cs42, tmp_path):
    """class/ and out/ as the release left them. Ann lost 5 points, and Bo has undecided ones."""
    shutil.rmtree(tmp_path / "out")
    shutil.rmtree(tmp_path / "class")
    with zipfile.ZipFile(RELEASE / "results.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "out"


@pytest.mark.parametrize("edited", [False, True])
def test_a_released_folder_is_regraded(cs42, tmp_path, released, edited):
    book = (released / "gradebook.csv").read_bytes()
    if edited:
        book = book.replace(b'"1","",""\r\n', b'0.5,17,""\r\n', 1)
        (released / "gradebook.csv").write_bytes(book)
    (tmp_path / "class" / f"ann_103_901_{FILE}").write_text(answer(FILE), encoding="utf-8")
    cs42(*REGRADE)
    assert totals(tmp_path)["ann"] == (("36.5", "0", "40") if edited else ("20", "20", "40"))
    assert [path.read_bytes() for path in released.glob("*-edited-*")] == ([book] if edited else [])


def test_a_file_added_to_a_released_folder_outlasts_regrades(cs42, tmp_path, released):
    write_missing(tmp_path / "ann", {FILE: answer(FILE)})
    for command in [("grade", "ann", "--out", "out", "--add"), REGRADE, REGRADE]:
        cs42(*command)
        assert totals(tmp_path)["ann"][0] == "20"
    (tmp_path / "class" / f"ann_103_901_{FILE}").write_text("")
    cs42(*REGRADE)
    assert totals(tmp_path)["ann"][0] == "0"


def test_a_released_folder_opens_without_its_download(cs42, tmp_path, released):
    shutil.rmtree(tmp_path / "class")
    book = table(released / "gradebook.csv")
    old_page = BeautifulSoup((released / "feedback" / "ann.html").read_bytes(), "html.parser")
    app = MarkingApp("out")
    assert (app.student, "Grade it again" in app.screen.view["html"]) == ("bo", True)
    decide(tmp_path, f"ann,{DESIGN},12,")
    write_missing(tmp_path, {"sheet.csv": CANVAS.format("", "")})
    cs42("export", "out", "sheet.csv", "--column", "W")
    assert table(released / "gradebook.csv") == book
    assert "0071,A,101,27,70" in (released / "upload" / "sheet.csv").read_text("utf-8")
    for said in old_page.select(".bad .note, .bad .transcript"):
        assert "".join(said.text.split()) in text_of(released / "feedback" / "ann.html").replace(
            " ", ""
        )
    write_missing(tmp_path / "cy", {FILE: answer(FILE)})
    cs42("grade", "cy", "--out", "out", "--add")
    bo = (book["bo"]["points"], str(20 + int(book["bo"]["undecided"])), "40")
    assert totals(tmp_path) == {"ann": ("27", "0", "40"), "bo": bo, "cy": ("20", "20", "40")}
    assert old_page.select(".bad .transcript") and int(book["bo"]["undecided"]) > 0


def test_the_gradebook_has_its_released_columns(cs42, tmp_path):
    write_missing(tmp_path / "elm", {})
    cs42("grade", "elm", "--files", *FULL_MARKS, "--out", "all")
    released = json.loads((RELEASE.parent / "2d6abb3/offered.json").read_bytes())["gradebook"]
    assert list(table(tmp_path / "all" / "gradebook.csv")["elm"]) == released


def enter(app, points, comment=""):
    app.handle(lambda: app.take({"points": points, "comment": comment}))


def test_the_app_loses_nothing_that_is_edited_meanwhile(cs42, tmp_path, runs):
    app = MarkingApp("out")
    decide(tmp_path, "elm,,1,Mine", f"oak,{DESIGN},3,")
    enter(app, "15", "=Good")
    assert "Not saved" in app.message.value
    assert app.screen.view["unsaved"] == {"points": "15", "comment": "=Good"}
    enter(app, "99")
    assert (app.student, "too many" in app.message.value) == ("oak", True)
    enter(app, "15", "=Good")
    enter(app, "")
    assert (app.student, app.part, runs) == ("oak", BONUS, [])
    lines = (tmp_path / "out" / "decisions.csv").read_text("utf-8").splitlines()
    assert lines[1:] == ["elm,,1,Mine", f"oak,{DESIGN},15,'=Good"]


@pytest.mark.parametrize(
    ("sheet", "encoding", "column", "mark"),
    [
        (CANVAS, "utf-8", ["--column", "week"], "35.5"),
        (CANVAS.replace(",", ";").replace(".00", ",00"), "cp1252", ["--column=W"], "35,5"),
        (MOODLE, "utf-8", [], '"35,5"'),
        (BLACKBOARD.replace('"Oak"\t"ash"', '"A"\t"ash"'), "utf-16-le", [], "35.5"),
    ],
    ids=["Canvas", "semicolons", "Moodle", "Blackboard"],
)
def test_export_changes_one_column_and_no_other_byte(cs42, tmp_path, sheet, encoding, column, mark):
    decide(tmp_path, f"oak,{DESIGN},15.5,")
    write_missing(tmp_path, {"sheet.csv": sheet.format("", "").encode(encoding)})
    said = cs42("export", "out", "sheet.csv", *column)
    filled = (tmp_path / "out" / "upload" / "sheet.csv").read_bytes()
    assert filled == sheet.format(mark, "20").encode(encoding)
    assert "Ash" in said and "yew (20)" in said and "out of" not in said


def test_what_export_says(cs42, tmp_path):
    write_missing(tmp_path, {"sheet.csv": CANVAS.format("", "").replace("102", "109")})
    assert "titles:\n  Quiz (880)\n  Week 7 (881)\n" in cs42("export", "out", "sheet.csv", status=2)
    assert "No column" in cs42("export", "out", "sheet.csv", "--column", "X", status=2)
    said = cs42("export", "out", "sheet.csv", "--column", "Quiz")
    assert "enter these marks yourself: yew (20)." in said
    assert "out of 10, but the marks are out of 40" in said


def test_an_unread_hand_in_is_not_exported_as_0(cs42, tmp_path):
    write_missing(tmp_path, {"sheet.csv": CANVAS.format("", "")})
    (tmp_path / "class" / OAK).write_bytes(b"%PDF-1.7")
    (tmp_path / "class" / YEW).write_text("")
    cs42(*REGRADE)
    assert "Oak, O 101" in cs42("export", "out", "sheet.csv", "--column", "W")
    assert (tmp_path / "out" / "upload" / "sheet.csv").read_bytes() == CANVAS.format("", 0).encode()


def test_a_script_named_as_a_zip_is_read(cs42, tmp_path):
    (tmp_path / "class" / OAK).rename(tmp_path / "class" / OAK.replace(".py", ".zip"))
    cs42(*REGRADE)
    assert totals(tmp_path)["oak"] == ("20", "20", "40")


def test_feedback_goes_back_as_each_site_takes_it(cs42, tmp_path):
    late = {"ash_103_903_hw7pr3.ipynb": "{", "elm_104_904_a.zip": "", "fir_105_905_a.pdf": ""}
    write_missing(tmp_path / "late", late)
    cs42("grade", "late", "--out", "out", "--add")
    decide(tmp_path, f'oak,{DESIGN},15,"Good\nimport os"')
    write_missing(tmp_path, {"c.csv": CANVAS.format("", ""), "m.csv": MOODLE.format("", "")})
    assert "can't take feedback for fir" in cs42("export", "out", "c.csv", "--column", "W")
    with zipfile.ZipFile(tmp_path / "out" / "upload" / "feedback.zip") as archive:
        assert archive.namelist() == [OAK, YEW, *list(late)[:2]]
        script, _, notebook, zipped = map(archive.read, archive.namelist())
    assert (ast.parse(script).body, b"35 of 40" in script, b"import os" in script) == (
        [],
        True,
        True,
    )
    nbformat.validate(nbformat.reads(notebook.decode(), 4))
    assert zipfile.ZipFile(io.BytesIO(zipped)).namelist() == ["feedback.html"]
    cs42("export", "out", "m.csv")
    with zipfile.ZipFile(tmp_path / "out" / "upload" / "feedback.zip") as archive:
        page = archive.read("oak_101_assignsubmission_file/feedback.html")
    assert page == (tmp_path / "out" / "feedback" / "oak.html").read_bytes()


@pytest.mark.parametrize(
    ("sheet", "students", "lines"),
    [
        (BLACKBOARD, [Student("oak", "oak", site="Blackboard"), Student("Y Yew")], [[3], [4]]),
        (BLACKBOARD, [Student("oak"), Student("yew"), Student("Yew, Y")], [[], [], []]),
        (CANVAS, [Student("Oak O", "7", site="Canvas"), Student("zoe_ash")], [[], [3]]),
        (
            "OrgDefinedId,Last Name,First Name,HW Points Grade,End-of-Line Indicator\n"
            "#101,Li,Bo,,#\n#7,Ng,Ann,,#\n#8,Li,Bo,,#\n",
            [
                Student("Ann Ng", "101", site="Brightspace"),
                Student("Bo Li", "7", site="Brightspace"),
            ],
            [[3], []],
        ),
        (
            "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
            "Participant 1,Ann,-,Red,,40\nParticipant 2,Bo,-,Blue,,40\n"
            "Participant 3,Cy,-,Blue,,40\n",
            [Student("Blue", "1", site="Moodle"), Student("Red", "2", site="Moodle")],
            [[3, 4], [2]],
        ),
        ("Student,ID,HW (1)\nOak,101.0,\n", [Student("oako", "101", site="Canvas")], [[2]]),
        (
            "HW |4002,Username,First Name,Last Name\n,oak,O,Oak\n,yy,Y,Yew\n",
            [Student("oak", "oak", site="Blackboard"), Student("Y Yew")],
            [[2], [3]],
        ),
    ],
    ids=[
        "usernames",
        "in doubt",
        "an id that is absent",
        "Brightspace",
        "Moodle's teams",
        "101.0",
        "marks first",
    ],
)
def test_whose_row_is_whose(tmp_path, sheet, students, lines):
    write_missing(tmp_path, {"sheet.csv": sheet})
    found = Sheet(tmp_path / "sheet.csv", "W" if sheet is CANVAS else None).rows_by_student(
        students
    )
    assert [[row.line for row in rows] for rows in found.values()] == lines
