"""Which column of a course site's sheet is ours, and which rows are each student's."""

import pytest

from cs42lib import InputError
from cs42lib.grading.download.sites import Student
from cs42lib.grading.output.sheet_rows import rows_by_student
from cs42lib.grading.output.sheets import Sheet

WEEKS = "Student,ID,SIS User ID,Week 1 (1),Week 10 (2),Week 1 extra (3),Lab 2.5 (4),Current Score\n"
BLACKBOARD = "Last Name,First Name,Username,HW |4002\nAsh,Oak,ash,\nOak,O,oak,\nYew,Y,yew,\n"
TEAMS = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ash,-,Lab 1 Team 1,,30
Participant 2,Oak,-,Lab 1 Team 2,,30
Participant 3,Yew,-,Lab 1 Team 2,,30
Participant 4,Elm,-,Lab 2 Team 1,,30
Participant 5,Fir,-,R&D: 1,,30
"""


def sheet_of(tmp_path, text, column=None):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    return Sheet(tmp_path / "sheet.csv", column)


@pytest.mark.parametrize(
    ("wanted", "title"),
    [("Week 1", "Week 1 (1)"), ("week 10 (2)", "Week 10 (2)"), ("EXTRA", "Week 1 extra (3)")],
)
def test_a_column_is_named_by_its_title_or_by_whole_words(tmp_path, wanted, title):
    assert sheet_of(tmp_path, WEEKS, wanted).title == title


@pytest.mark.parametrize("wanted", [None, "Week", "Wee", "Lab 2", "SIS U", "ID", "Current Score"])
def test_any_other_name_is_refused_with_the_assignments(tmp_path, wanted):
    with pytest.raises(InputError, match=r"titles:\n  Week 1 \(1\)\n  Week 10 \(2\)"):
        sheet_of(tmp_path, WEEKS, wanted)


def from_moodle(*names_and_ids):
    return [Student(name, number, site="Moodle") for name, number in names_and_ids]


CASES = {
    "usernames": (
        BLACKBOARD,
        [Student("oak", "oak", site="Blackboard"), Student("Y Yew")],
        [[3], [4]],
    ),
    "two students fit one row": (BLACKBOARD, [Student("yew"), Student("Yew, Y")], [[], []]),
    "a part of a name": (BLACKBOARD, [Student("Oak Y"), Student("ye")], [[], []]),
    "an id that is absent": (
        'Student,ID,HW (1)\n"Ash, Zoë",103,\n"Oak, O",101,\n',
        [Student("Oak O", "7", site="Canvas"), Student("zoe_ash")],
        [[], [2]],
    ),
    "an id as a decimal": (
        "Student,ID,HW (1)\nOak,101.0,\n",
        [Student("oako", "101", site="Canvas")],
        [[2]],
    ),
    "Brightspace's namesakes": (
        "OrgDefinedId,Last Name,First Name,HW Points Grade,End-of-Line Indicator\n"
        "#101,Li,Bo,,#\n#7,Ng,Ann,,#\n#8,Li,Bo,,#\n",
        [Student("Ann Ng", "101", site="Brightspace"), Student("Bo Li", "7", site="Brightspace")],
        [[3], []],
    ),
    "teams": (TEAMS, from_moodle(("Lab 1 Team 2", "4"), ("RD 1", "1")), [[3, 4], [6]]),
    "a team that has gone": (TEAMS, from_moodle(("Lab 3 Team 1", "4")), [[]]),
    "people in teams": (TEAMS, from_moodle(("Oak", "2"), ("Yew", "3")), [[3], [4]]),
    "marks first": (
        "HW |4002,Username,First Name,Last Name\n,oak,O,Oak\n,yy,Y,Yew\n",
        [Student("oak", "oak", site="Blackboard"), Student("Y Yew")],
        [[2], [3]],
    ),
}


@pytest.mark.parametrize(("text", "students", "lines"), CASES.values(), ids=CASES)
def test_whose_row_is_whose(tmp_path, text, students, lines):
    found = rows_by_student(sheet_of(tmp_path, text), students).values()
    assert [[] if isinstance(rows, str) else [row.line for row in rows] for rows in found] == lines
