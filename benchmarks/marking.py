"""The cost of a save in the marking app, in classes of two sizes: python -m benchmarks.marking

Every student already has a decision, so decisions.csv grows with the class too.
"""

import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import hardware
from cs42lib.grading.download.sites import Student
from cs42lib.grading.marks.folder import MarksFolder
from cs42lib.grading.marks.records import Records
from cs42lib.grading.marks.schema import GradedClass
from cs42lib.grading.output.marking_app import MarkingApp
from cs42lib.grading.output.pages import all_pages
from cs42lib.grading.run.pool import grade_file
from tests.helpers import ROOT

FILE = "hw7pr3.py"
SAVES = 80


def app_for(folder, grade, size):
    students = [Student(f"student-{number:04}") for number in range(size)]
    grades = {(each.name, FILE): replace(grade, owner=each) for each in students}
    rows = [f"{each.name},The board,1,A comment for {each.name}.\n" for each in students]
    folder.mkdir()
    (folder / "decisions.csv").write_text("".join(["student,part,points,comment\n", *rows]))
    records = Records(MarksFolder(folder), GradedClass("class", [FILE], students, grades))
    records.save(all_pages(records.final))
    return MarkingApp(str(folder))


def seconds_to_save(app):
    request, waiting = {"action": "save", "typed": {"points": "15"}}, app.final.waiting_count
    start = time.perf_counter()
    app.handle(lambda: app.take(request))
    taken = time.perf_counter() - start
    assert app.final.waiting_count == waiting - 1
    return taken


def main():
    print(hardware())
    grade = grade_file("", FILE, ROOT / "tests" / "course" / "answers" / FILE)
    with tempfile.TemporaryDirectory() as scratch:
        apps = [app_for(Path(scratch, str(size)), grade, size) for size in (100, 1000)]
        times = [[seconds_to_save(app) for app in apps] for _ in range(SAVES)]
    small, large = map(statistics.median, zip(*times, strict=True))
    print(
        f"A save takes {small * 1000:.1f} ms for 100 students, and {large * 1000:.1f} ms for 1,000"
    )
    print(f"That is {large / small:.2f} times as much")


if __name__ == "__main__":
    main()
