"""Who the students are and which of their files is read. No student's code runs here."""

import io
import json
import stat
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

from cs42lib import InputError
from cs42lib.course.starters import starter_files
from cs42lib.grading.download import filetree
from cs42lib.grading.download.choose_file import PROBLEMS
from cs42lib.grading.download.students import find_homework, one_file
from cs42lib.grading.download.supporting_files import supporting_files

WORK = "def main():\n    print('mine')\n"
STARTER = starter_files(PROBLEMS["ps5.py"])["ps5.py"].replace("Current Hand:", "Your hand:")
ON = "_attempt_2024-10-0{}-09-30-00".format
UUID = "0b0e5c1e-7d34-4a55-9c3b-5a1f0c2d9e77"


def texts(files):
    """Names alone stand for real work."""
    return files if isinstance(files, dict) else dict.fromkeys(files, WORK)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts(files).items():
            archive.writestr(name, text)
    return data.getvalue()


def write(folder, files):
    for name, text in texts(files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def find(tmp_path):
    def find(path, **options):
        (tmp_path / "unpacked").mkdir(exist_ok=True)
        return find_homework(path, None, tmp_path / "unpacked", **options)

    return find


@pytest.fixture(params=["folder", "zip", "zip from a Mac"])
def download(request, tmp_path, find):
    def download(files):
        if request.param == "folder":
            return find(write(tmp_path / "class", files))
        if request.param == "zip from a Mac":
            files = {f"class/{name}": text for name, text in texts(files).items()}
            files |= {f"__MACOSX/{name}": "" for name in files} | {".DS_Store": ""}
        return find(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip")

    return download


def read(homework):
    return [
        (h.student.name, h.student.id, h.student.late, h.chosen and str(h.chosen.name))
        for h in homework
    ]


def test_canvas(download):
    homework, strays = download(
        {
            "garcíaana_LATE_11_901_ps5-1.py": WORK,
            "garcíaana_LATE_11_902_words.txt": "",
            "lee_12_903_2024_10_ps5.py": WORK,
            "lee_13_904_work.zip": zipped(["work/ps5.py"]),
            "ng_14_905_essay.pdf": "",
            "ox_15_text.html": "",
            "LATE_anon_x7Kq2_906_ps5.py": WORK,
            "_16_907_ps5.py": WORK,
            "ps5.py": WORK,
        }
    )
    assert set(read(homework)) == {
        ("garcíaana", "11", True, "ps5-1.py"),
        ("lee (12)", "12", False, "2024_10_ps5.py"),
        ("lee (13)", "13", False, "work.zip/work/ps5.py"),
        ("ng", "14", False, None),
        ("ox", "15", False, None),
        ("16", "16", False, "ps5.py"),
        ("anon_x7Kq2", "anon_x7Kq2", True, "ps5.py"),
    }
    assert ["Missing. The hand-in has ng_14_905_essay.pdf."] in [h.notes for h in homework]
    assert [file.name.name for file in strays] == ["ps5.py"]


@pytest.mark.parametrize("others", [{}, {"ng_9_906_ps5.py": ("ng", "9")}])
def test_a_canvas_group_keeps_its_number(download, others):
    groups = {
        "team_1_14_904_ps5.py": ("team_1", "14"),
        "team_1_14_905_words.txt": ("team_1", "14"),
        "team_2_LATE_15_901_ps5.py": ("team_2", "15"),
        "team_3_16_text.html": ("team_3", "16"),
        "ox_17_902_5_ps5.py": ("ox", "17"),
    }
    homework, _ = download(list(groups | others))
    assert {(h.student.name, h.student.id) for h in homework} == {*(groups | others).values()}


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(download, joint):
    dates = [
        "Sep 24, 2026 926 PM",
        "Oct 1, 2026 1005 AM",
        "Oct 1, 2026 105 PM",
        "Oct 1, 2026 1215 PM",
    ]
    names = [f"101-555 - Ann Ng - {date}{joint}ps5.py" for date in dates]
    homework, strays = download([*names, f"102-555 - Bo Li-Wu - {dates[0]}{joint}ps5.py"])
    assert read(homework) == [
        ("Ann Ng", "101", False, "ps5.py"),
        ("Bo Li-Wu", "102", False, "ps5.py"),
    ]
    assert (homework[0].chosen.download_name, strays) == (names[2], [])


def test_moodle(download):
    ana = unicodedata.normalize("NFD", "Ana García")
    homework, strays = download(
        [
            f"{ana}_7_assignsubmission_file_/ps5.py",
            f"{ana}_7_assignsubmission_onlinetext_/onlinetext.html",
            "Bo Li_8_assignsubmission_file/week 5/ps5.py",
            "Cy_9_assignsubmission_file_ps5.py",
        ]
    )
    assert read(homework) == [
        ("Ana García", "7", False, "ps5.py"),
        ("Bo Li", "8", False, "week 5/ps5.py"),
        ("Cy", "9", False, "ps5.py"),
    ]
    assert strays == []


def test_blackboard(download):
    homework, strays = download(
        {
            f"ps5_set_a_li{ON(1)}_ps5 (2).py": WORK,
            f"ps5_set_a_li{ON(2)}_ps5.py": WORK,
            f"ps5_set_b_li{ON(1)}_notes.py": WORK,
            f"ps5_set_cy{ON(1)}.txt": "Name: Cy Ng (cy)\r\nAssignment: ps5_set\r\n",
            f"ps5_extra_cy{ON(2)}.txt": "Name: Cy Ng (cy)\r\nAssignment: ps5_extra\r\n",
            f"ps5_extra_cy{ON(2)}_ps5.py": WORK,
        }
    )
    assert {h.student.name: h.chosen and h.chosen.date[:10] for h in homework} == {
        "a_li": "2024-10-02",
        "b_li": None,
        "cy": "2024-10-02",
    }
    assert strays == []


def test_blackboard_titles_and_users_may_have_underscores(download):
    homework, _ = download([f"Set_5_{user}{ON(1)}_ps5.py" for user in ("a_li", "b_li")])
    assert [h.student.name for h in homework] == ["a_li", "b_li"]


def test_plain_folders(download):
    files = texts(["ann/ps5.py", "bo/a/b/PS5.PY", "cs_42_7_cy/ps5.py", "di/ps5.py", "ed_ps5.py"])
    files |= texts(["ann/mine/ps5.py", "ann/yours/ps5.py", "di/ps5_aid.py", "di/ps5_mine.py"])
    files |= {"di.zip": zipped(["ps5.py"]), "flo.zip": zipped(["flo\\ps5.py"]), "gus.rar": ""}
    homework, strays = download(files)
    assert sorted(h.student.name for h in homework if h.chosen) == [
        *("ann", "bo", "cs_42_7_cy", "di", "flo")
    ]
    assert [h.notes for h in homework if not h.chosen] == [
        ["Missing. The hand-in has gus.rar (of archives, only a .zip is opened)."]
    ]
    assert [file.name.name for file in strays] == ["ed_ps5.py"]


@pytest.mark.parametrize(
    "files",
    [
        ["ps5.py", "copy of ps5.py", "old/ps5.py"],
        ["ps5.py", "unzipped/ps5.py"],
        ["hw7pr1/hw7pr1.py", "problem 2/hw7pr2.py", "mastermind/hw7pr3.py"],
        ["v1/ps5.py", "v2/ps5.py"],
        ["src/ps5.py", "data/words.txt"],
        ["ps5_2024_10_final.py", "IMG_2024_1001_1.jpg"],
    ],
)
def test_one_students_folder(download, files):
    homework, strays = download(files)
    assert {h.student.name for h in homework} == {"class"}
    assert all(h.chosen for h in homework)
    assert strays == []


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (["ann_ps5.py", "bo_ps5.py"], "many students' files.*ann_ps5.py, bo_ps5.py"),
        (["ps5.py", "101_ps5.py", "102_ps5.py", "103_ps5.py"], "many students"),
        (["am/ann/ps5.py", "am/bo/ps5.py", "pm/cy/ps5.py"], "am has homework in ann, bo"),
        (["am/1/ps5.py", "am/2/ps5.py", "pm/3/ps5.py", "pm/4/ps5.py"], "am has homework in 1, 2"),
        ([f"{who}/ps5.py" for who in ("a", "b", "c", "late/d", "late/e")], "late has .* d, e"),
        (["am/ann_ps5.py", "am/bo_ps5.py"], "am seems to have many students"),
        (
            {f"{n}.zip": zipped(["ann_1_2_ps5.py", "bo_3_4_ps5.py"]) for n in ("am", "pm")},
            "am.zip has homework in ann_1_2",
        ),
        (["ann/essay.pdf"], "holds none of .* It has .*ann/essay.pdf"),
    ],
)
def test_an_unclear_layout_is_refused(download, files, said):
    with pytest.raises(InputError, match=said):
        download(files)


def test_for_gradescope_any_layout_is_one_students(tmp_path, find):
    folder = write(tmp_path / "submission", ["ann/ps5.py", "bo/ps5.py"])
    assert len(find(folder, one_student=True)[0]) == 1


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("ps5-10.py", "ps5-9.py"),
        ("ps5 (1).py", "ps5.py"),
        ("ps5(10).py", "ps5(2).py"),
        (f"ps5-{UUID}.py", "ps5-7.py"),
        ("ps5_v10.py", "ps5_v9.py"),
        ("ps5.py", "ps5_helpers.py"),
        ("ps5_v2.py", "ps5.py"),
        ("PS5 fixed.py", "ps5.py"),
        ("PS_5.py", {"ps5.py": STARTER}),
        ("word_game.py", {"ps5.py": STARTER}),
        ("ps5.py", "old/ps5 (3).py"),
        ("ps5.py", "copy/ps5.py"),
        ("work (1)/ps5.py", "work/ps5.py"),
        ("ps5_mine.py", {"ps5-1.py": STARTER}),
        ("ps5_mine.py", {"ps5.py": ""}),
    ],
)
def test_the_latest_real_attempt_wins(tmp_path, find, winner, loser):
    loser = loser if isinstance(loser, dict) else {loser: WORK}
    folder = write(tmp_path / "ann", texts([winner, "test_ps5-11.py", "ps5_test.py"]) | loser)
    [homework], _ = find(folder, one_student=True)
    assert homework.notes == [f"Read from {winner}, not {next(iter(loser))}."]


NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": WORK}], "nbformat": 4})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ps5", WORK),
        ("ps5.txt", WORK),
        ("word game.txt", WORK),
        ("ps5.ipynb.json", NOTEBOOK),
        ("04-word-game.json", NOTEBOOK),
    ],
)
def test_a_file_is_known_by_its_content(tmp_path, name, text):
    others = {"ps5 notes.txt": "It was hard.", "further/04-word-game.ipynb": NOTEBOOK}
    folder = write(tmp_path / "ann", {name: text} | others)
    [homework], _ = find_homework(folder, ["ps5.py"], tmp_path)
    assert homework.notes == [f"Read from {name}."]


def test_a_starter_beside_other_code_is_queued(tmp_path, find):
    [homework], _ = find(write(tmp_path / "ann", {"ps5.py": STARTER, "mine.py": WORK}))
    assert homework.notes == [
        "We found no work that we can mark in it. The hand-in also has mine.py."
    ]
    assert homework.maybe_elsewhere


def beside(homework, source=""):
    files, left_out = supporting_files(homework, source)
    return {name: Path(path).read_text() for name, path in files.items()}, left_out


def test_only_their_own_files_go_beside_it_under_their_own_names(tmp_path, find):
    files = {"ps5-1.py": WORK, "words-1.txt": "ann's", "aid.py": "old", "aid-1.py": "new"}
    files = {f"ann_1_{n}_{name}": text for n, (name, text) in enumerate(files.items())}
    folder = write(tmp_path / "class", files | {"bo_2_8_ps5.py": WORK, "bo_2_9_list.txt": "bo's"})
    wanted = {"words.txt": "ann's", "words-1.txt": "ann's", "aid.py": "new", "aid-1.py": "new"}
    for homework in find(folder)[0][0], one_file(folder / "ann_1_0_ps5-1.py", None):
        assert (homework.student.name, beside(homework)) == ("ann", (wanted, []))


def test_what_it_names_goes_beside_it_first(tmp_path, monkeypatch):
    monkeypatch.setattr("cs42lib.grading.download.supporting_files.MAX_MEGABYTES", 1)
    monkeypatch.setattr("cs42lib.grading.download.supporting_files.MAX_FILES", 3)
    names = ["ps5.py", "a.txt", "b.txt", "me.png", "other.png", "lesson.ipynb", "lib/__init__.py"]
    write(tmp_path, texts([*names, "z.txt"]) | {"huge.txt": "a" * 2**21})
    files, left_out = beside(one_file(tmp_path / "ps5.py", None), "me.png z.txt huge.txt")
    assert (sorted(files), left_out) == (["a.txt", "me.png", "z.txt"], ["huge.txt"])


def with_flags(data, flags):
    """The zip, with its one entry's flags changed."""
    at = data.rindex(b"PK\x01\x02") + 8
    return data[:6] + flags + data[8:at] + flags + data[at + 2 :]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_spelled(tmp_path, find, encoding):
    name = "José".encode(encoding)
    data = zipped(["x" * len(name) + "/ps5.py"]).replace(b"x" * len(name), name)
    [homework], _ = find(write(tmp_path, {"class.zip": data}) / "class.zip")
    assert homework.student.name == "José"


LINK = zipfile.ZipInfo("ps5.py")
LINK.external_attr = stat.S_IFLNK << 16


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (zipped({"ps5.py": "#" * 2**21}), "limit of 1 MB"),
        (zipped({f"{n}.zip": zipped({"a": "#" * 2**19}) for n in range(3)}), "limit of 1 MB"),
        (zipped([f"{n}/ps5.py" for n in range(11)]), "limit of 10 entries"),
        (zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped(["ps5.py"])})})}), "3 zips"),
        (zipped(["a/" * 2000 + "ps5.py"]), "10 folders deep"),
        (with_flags(zipped(["ps5.py"]), b"\1\0"), "needs a password"),
        (zipped(["ps5.py"])[:-30], "damaged"),
        (zipped(["../../ps5.py"]), "leads out of the zip"),
        (zipped({LINK: "../ann/ps5.py"}), "a link"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_troubles_only_its_owner(tmp_path, find, monkeypatch, data, said):
    monkeypatch.setattr(filetree, "MAX_STUDENT_ZIP", (1, 10))
    folder = write(tmp_path / "class", {"ann/ps5.py": WORK, "bo/work.zip": data})
    (ann, bo), _ = find(folder)
    assert (bool(ann.chosen), bo.chosen) == (True, None)
    assert said in bo.notes[0]
    assert list(tmp_path.rglob("ps5.py")) == [folder / "ann" / "ps5.py"]


def test_a_download_past_the_limit_is_refused_unopened(tmp_path, find, monkeypatch):
    monkeypatch.setattr(filetree, "MAX_DOWNLOAD", (1, 10))
    write(tmp_path, {"class.zip": zipped({"ann/ps5.py": "#" * 2**21})})
    with pytest.raises(InputError, match=r"class\.zip can't be opened.*limit of 1 MB"):
        find(tmp_path / "class.zip")
    assert list((tmp_path / "unpacked").iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs special rights")
def test_a_link_to_another_students_work_is_not_followed(tmp_path, find):
    folder = write(tmp_path / "class", ["ann/ps5.py", "bo/a.txt", "../elsewhere/mine.py"])
    (folder / "bo" / "ps5.py").symlink_to("../ann/ps5.py")
    (folder / "bo" / "loop").symlink_to(".")
    (folder / "cy").symlink_to("../elsewhere")
    (folder / "cy" / "ps5.py").symlink_to("mine.py")
    assert [bool(h.chosen) for h in find(folder)[0]] == [True, False, True]
