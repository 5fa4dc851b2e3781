"""The class's page and each student's."""

from urllib.parse import unquote

import nbformat

from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks.folder import MarksFolder
from cs42lib.grading.marks.records import Records
from cs42lib.grading.marks.schema import GradedClass
from cs42lib.grading.output.pages import all_pages
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from tests.grading.classes import (
    CRASHING,
    FAULTY,
    FILE,
    OUT,
    REGRADE,
    RIGHT,
    page,
    text_of,
    totals,
    write,
)

NASTY = "=<script>alert(1)</script>"
MARKS = [
    Mark("Right", 3, 3, ""),
    Mark("Wrong", 1, 2, f"{NASTY}\n    x = a[9]\n        ^^^^"),
    Mark("Open", 1, 5, "Look.", 4, transcript=f"  Guess? ‹1›\n→ {NASTY}", picture="AAAA"),
    Mark("Design and style", 0, 20, LEFT_TO_A_PERSON, by_a_person=True),
]


def test_the_pages_keep_text_as_text(tmp_path):
    students = list(map(Student, [NASTY, "../up", "ann", "Ann", "é" * 300, "a#b?"]))
    grades = {(each.name, FILE): Grade(each, FILE, MARKS, [], f"#{NASTY}") for each in students}
    records = Records(MarksFolder(tmp_path), GradedClass("class", [FILE], students, grades))
    records.save(all_pages(records.final))
    index = page(tmp_path / "index.html")
    links = {unquote(link["href"]): link.text for link in index.select("#students a")}
    assert len({link.lower() for link in links}) == len(list(tmp_path.glob("feedback/*"))) == 6
    for link, name in links.items():
        own = page(tmp_path / link)
        assert (own.h1.text, own.script) == (name, None)
        assert own.img["src"] == "data:image/png;base64,AAAA"
        assert [mark.text for mark in own.select("mark")] == ["a[9]", f"→ {NASTY}"]
        assert NASTY in own.select_one(".source").text
    assert index.script is None
    assert f'"\'{NASTY}","","","5","4","30"' in (tmp_path / "gradebook.csv").read_text("utf-8")
    assert f'"\'{NASTY}","","5","24","30","3","1","",""' in (tmp_path / "final.csv").read_text(
        "utf-8"
    )


def test_the_class_page_starts_with_the_hardest_parts(cs42):
    write({f"class/ann/{FILE}": FAULTY, f"class/bo/{FILE}": RIGHT})
    cs42(*REGRADE)
    first = page(OUT / "index.html").section
    assert first["id"] == "parts"
    assert "White pegs" in first.select("tr")[1].text and "1 of 2" in first.select("tr")[1].text


def test_a_students_page_tells_a_crash_once(cs42):
    write({f"class/ann/{FILE}": CRASHING})
    cs42(*REGRADE)
    notes = "".join(part.text for part in page(OUT / "feedback/ann.html").select(".mark"))
    assert (notes.count("1 // 0"), "at the same place as in" in notes) == (1, True)


def test_points_that_a_notebook_beside_the_script_might_earn_are_undecided(cs42):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(RIGHT)])
    for student, script in {"ann": FAULTY, "bo": RIGHT}.items():
        write({f"class/{student}/{FILE}": script})
        write({f"class/{student}/hw7pr3.ipynb": nbformat.writes(notebook)})
    cs42(*REGRADE)
    assert totals() == {"ann": ("15", "25"), "bo": ("20", "20")}
    assert "hw7pr3.ipynb has work that this file lacks" in text_of(OUT / "feedback/ann.html")
