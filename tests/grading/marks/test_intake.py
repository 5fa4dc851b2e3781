"""A marks folder gains students and files from each download, and loses none."""

import shutil
from pathlib import Path

import pytest

from cs42lib.grading.run import make_grade
from tests.course.answers import answer
from tests.grading.classes import (
    DESIGN,
    FAULTY,
    FILE,
    OAK,
    OUT,
    REGRADE,
    RIGHT,
    YEW,
    contents,
    decide,
    table,
    text_of,
    totals,
    write,
)

MANDELBROT = "hw7pr1.py"
BOTH_RIGHT = {"oak": ("20", "20"), "yew": ("20", "20")}


def add(cs42, path, **options):
    return cs42("grade", path, "--out", "out", "--add", **options)


def test_a_resubmission_of_one_file_keeps_the_others(cs42):
    write({f"class/oak_LATE_101_901_{FILE}": FAULTY})
    write({f"class/oak_LATE_101_902_{MANDELBROT}": answer(MANDELBROT)})
    cs42(*REGRADE)
    shutil.rmtree("class")
    write({"class/oak_101_950_hw7pr3-1.py": RIGHT})
    assert "oak: from 45 (20 open) to 50 (20 open)" in cs42(*REGRADE)
    assert table(OUT / "gradebook.csv")["oak"]["late"] == "yes"


def test_a_smaller_download_keeps_the_other_students(cs42, graded, runs, monkeypatch):
    Path("class", YEW).unlink()
    monkeypatch.setattr(make_grade, "installation_checksum", lambda: "newer")
    said = cs42(*REGRADE)
    assert "Not in this PATH, and kept as they were: yew." in said and "No marks moved." in said
    assert (totals(), runs) == (BOTH_RIGHT, [RIGHT, RIGHT])  # Yew's was run from our copy.


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (OAK, "oak_101_950_hw7pr3-1.py"),
        (f"oak/{FILE}", f"oak/{FILE}"),
        (f"Oak_101_assignsubmission_file/{FILE}",) * 2,
    ],
)
def test_an_attempt_that_was_seen_never_displaces_a_later_one(cs42, first, second):
    write({f"old/{first}": FAULTY, f"new/{second}": RIGHT})
    for download in ("old", "new", "old"):
        said = cs42("grade", download, "--out", "out")
    assert list(totals().values()) == [("20", "20")]
    assert "we keep another attempt as the latest" in said
    add(cs42, "old")
    assert list(totals().values()) == [("20", "20")]
    add(cs42, f"old/{first}")
    cs42("grade", "new", "--out", "out")
    assert list(totals().values()) == [("15", "20")]


def test_a_resubmission_under_another_name_is_marked_but_loses_no_points(cs42, graded):
    write({"class/oak_101_950_mastermind_final.py": FAULTY})
    cs42(*REGRADE)
    assert totals()["oak"] == ("15", "25")


def test_a_folder_of_known_students_with_no_homework_is_no_student(cs42, graded):
    write({"more/Oak/essay.txt": "", "more/yew/notes.txt": ""})
    add(cs42, "more")
    assert (totals(), len(contents(OUT / "hand-ins"))) == (BOTH_RIGHT, 4)


def test_an_attempt_that_the_site_says_is_older_is_not_marked(cs42, graded):
    write({f"older/oak_101_850_{FILE}": FAULTY})
    cs42("grade", "older", "--out", "out")
    assert totals() == BOTH_RIGHT


def test_an_emailed_file_outlasts_an_unrelated_upload_but_not_a_new_attempt(cs42, graded):
    write({f"mail/Oak/{FILE}": FAULTY})
    add(cs42, "mail")
    shutil.rmtree("mail")
    write({"class/oak_101_950_notes.txt": "Thanks."})
    cs42(*REGRADE)
    assert totals()["oak"] == ("15", "20")
    write({"class/oak_101_960_hw7pr3-1.py": RIGHT + "# Again\n"})
    cs42(*REGRADE)
    assert totals()["oak"] == ("20", "20")


def test_a_later_file_that_cannot_be_read_leaves_lost_points_undecided(cs42):
    write({f"class/{OAK}": FAULTY})
    cs42(*REGRADE)
    write({"class/oak_101_950_hw7pr3.pdf": b"%PDF-1.7"})
    cs42(*REGRADE)
    assert totals() == {"oak": ("15", "25")}
    assert "hw7pr3.pdf was handed in later" in text_of(OUT / "feedback/oak.html")


def test_the_folder_remembers_its_files(cs42):
    write({f"class/{OAK}": RIGHT, f"class/oak_101_903_{MANDELBROT}": answer(MANDELBROT)})
    assert f"Handed in {MANDELBROT}, which is not" in cs42(*REGRADE, "--files", FILE)
    decide(f"oak,{DESIGN},15,")
    cs42(*REGRADE)
    before = contents(OUT)
    assert "so leave out --files" in cs42(*REGRADE, "--files", MANDELBROT, status=2)
    assert (contents(OUT), totals()) == (before, {"oak": ("35", "0")})
    for files, total in [([MANDELBROT], "30"), ([FILE, MANDELBROT], "65"), ([FILE], "35")]:
        cs42("grade", "--out", "out", "--files", *files)
        assert totals() == {"oak": (total, "0")}


def test_a_file_that_nobody_handed_in_is_not_marked(cs42, graded):
    assert table(OUT / "final.csv")["oak"]["max_points"] == "40"


def test_a_file_that_few_handed_in_is_asked_about(cs42):
    write({f"class/{name}/{FILE}": RIGHT for name in ("ash", "oak", "yew")})
    write({f"class/oak/{MANDELBROT}": answer(MANDELBROT)})
    said = cs42(*REGRADE, status=2)
    assert f"only 1 handed in {MANDELBROT}" in said and f"--files {FILE}" in said
    assert not OUT.exists()


@pytest.mark.parametrize(
    ("name", "advice"),
    [(f"elm_104_904_{FILE}", "give --add"), (f"oak_101_950_{MANDELBROT}", "another assignment")],
)
def test_another_class_or_assignment_is_refused(cs42, graded, name, advice):
    write({f"other/{name}": RIGHT})
    before = contents(OUT)
    assert advice in cs42("grade", "other", "--out", "out", status=2)
    assert contents(OUT) == before


@pytest.mark.parametrize("folder", ["Zoë Ng", "NG, ZOE", "zoe_ng", "ngzoe", "103"])
def test_an_added_folder_is_matched_to_the_student_whom_it_names(cs42, folder):
    write({f"class/ngzoe_103_901_{FILE}": FAULTY, f"late/{folder}/{FILE}": RIGHT})
    cs42(*REGRADE)
    add(cs42, f"late/{folder}")
    assert totals() == {"ngzoe": ("20", "20")}


def test_a_latecomer_is_known_in_a_later_download(cs42, graded):
    write({f"late/Dee Fox/{FILE}": FAULTY})
    assert "New: Dee Fox." in add(cs42, "late")
    write({f"class/foxdee_LATE_107_950_{FILE}": RIGHT})
    assert "New" not in cs42(*REGRADE)
    row = table(OUT / "gradebook.csv")["Dee Fox"]
    assert (row["id"], row["late"], row["points"], len(totals())) == ("107", "yes", "20", 3)


@pytest.mark.parametrize(
    ("folder", "candidates"),
    [("Ann", "ngann (id 1) or liann (id 2)"), ("Jon Smith", "smithjohn (id 3)")],
)
def test_a_doubtful_name_is_refused_with_its_candidates(cs42, folder, candidates):
    write({f"class/{who}_90_{FILE}": RIGHT for who in ("ngann_1", "liann_2", "smithjohn_3")})
    cs42(*REGRADE)
    write({f"late/{folder}/{FILE}": FAULTY})
    before, said = contents(OUT), add(cs42, "late", status=2)
    assert all(name in said for name in candidates.split(" or ")) and contents(OUT) == before
    Path("late", folder).rename(f"late/{folder} (new)")
    for _ in range(2):
        add(cs42, "late")
        assert (totals()[folder], len(totals())) == (("15", "20"), 4)


def test_a_namesake_with_another_id_is_another_student(cs42, graded):
    write({f"class/oak_107_950_{FILE}": FAULTY})
    cs42(*REGRADE)
    assert totals() == BOTH_RIGHT | {"oak (107)": ("15", "20")}


def test_a_removed_student_is_kept_in_earlier(cs42, graded):
    decide(f"oak,{DESIGN},15,Tidy", f"yew,{DESIGN},9,")
    cs42("grade", "--out", "out", "--remove", "OAK")
    [home] = OUT.glob("earlier/removed-oak-*")
    assert table(home / "decisions.csv")["oak"]["comment"] == "Tidy"
    assert RIGHT.encode() in contents(home).values()
    assert "35 of 40" in text_of(home / "feedback.html")
    assert "left out without --add: oak." in cs42(*REGRADE)
    assert (totals(), list(OUT.glob("*/oak*"))) == ({"yew": ("29", "0")}, [])
    assert "which are in earlier/: oak." in add(cs42, "class")
    assert totals()["oak"] == ("20", "20")


def test_a_student_is_removed_only_by_a_name_that_is_plainly_theirs(cs42):
    write({f"class/{who}_90_{FILE}": RIGHT for who in ("ngann_1", "libo_2")})
    cs42(*REGRADE)
    assert "Did you mean libo?" in cs42("grade", "--out", "out", "--remove", "Bo", status=2)
    cs42("grade", "--out", "out", "--remove", "Bo Li")
    assert list(totals()) == ["ngann"]


def test_a_regrade_runs_only_what_changed_and_flags_its_decisions(cs42, graded, runs):
    decide(f"oak,{DESIGN},15,", f"yew,{DESIGN},10,")
    write({f"class/{YEW}": RIGHT + "# New\n"})
    for _ in range(2):
        assert "after a decision: yew." in cs42(*REGRADE)
    assert (runs, totals()) == ([RIGHT + "# New\n"], {"oak": ("35", "0"), "yew": ("30", "0")})
    write({"class/oak_101_903_aid.py": ""})
    cs42(*REGRADE)
    assert len(runs) == 2


def test_a_missing_file_leaves_nothing_to_a_person(cs42, graded):
    Path("elm").mkdir()
    add(cs42, "elm")
    assert totals()["elm"] == ("0", "0")


def test_a_changed_copy_of_a_hand_in_is_refused(cs42, graded):
    [copy] = OUT.glob("hand-ins/oak/*")
    copy.write_text("")
    assert "no longer as it was handed in" in cs42(*REGRADE, status=2)
    copy.unlink()
    cs42(*REGRADE)
    assert copy.read_bytes() == RIGHT.encode()


def test_the_account_of_a_large_class_is_short(cs42):
    write({f"class/student{n}/{FILE}": FAULTY for n in range(60)})
    assert len(cs42(*REGRADE).splitlines()) < 5
    write({f"class/student{n}/{FILE}": RIGHT for n in range(61)})
    said = cs42(*REGRADE)
    assert "New: student60." in said and len(said.splitlines()) < 40


def test_an_empty_zip_troubles_only_its_student(cs42):
    write({f"class/{OAK}": RIGHT, "class/yew_102_902_hw.zip": b"PK\x05\x06" + bytes(18)})
    cs42(*REGRADE)
    assert totals() == {"oak": ("20", "20"), "yew": ("0", "0")}


@pytest.mark.parametrize("pasted_back", [False, True])
def test_a_removed_students_decisions_never_pass_to_a_namesake(cs42, pasted_back):
    write({f"class/{name}/{FILE}": RIGHT for name in ("071", "71")})
    cs42(*REGRADE)
    decide(f"071,{DESIGN},15,")
    cs42("grade", "--out", "out", "--remove", "071")
    [home] = OUT.glob("earlier/removed-071-*")
    assert list(table(home / "decisions.csv")) == ["071"]
    if pasted_back:
        decide(f"071,{DESIGN},15,")
        cs42("export", "out")
    assert totals() == {"71": ("20", "20")}


def test_an_id_that_may_be_a_removed_students_is_named(cs42):
    write({f"class/{who}_901_{FILE}": RIGHT for who in ("oak_071", "yew_71")})
    cs42(*REGRADE)
    cs42("grade", "--out", "out", "--remove", "oak")
    decide(f"071,{DESIGN},15,")
    assert "could be yew or oak" in cs42("export", "out", status=2)
    assert totals() == {"yew": ("20", "20")}


def test_attempts_whose_dates_cannot_be_ordered_lose_no_points(cs42):
    for day, source in [(9, FAULTY), (10, RIGHT)]:
        write({f"class/101-555 - Ann Ng - {day}. Okt 2026 0926/{FILE}": source})
    cs42(*REGRADE)
    assert totals() == {"Ann Ng": ("15", "25")}
    assert "can't tell from the dates" in text_of(OUT / "feedback/Ann Ng.html")


@pytest.mark.parametrize("option", ["--csv", "--gradescope"])
def test_remove_ignores_no_option(cs42, graded, option):
    assert "alone" in cs42("grade", "--out", "out", "--remove", "oak", option, "a.csv", status=2)
    assert totals() == BOTH_RIGHT
