"""Grade a class of 200, one in five with a fault: python -m benchmarks.grading [OTHER [STUDENTS]]

OTHER is another checkout, such as a release's. They take three turns each on the same class, and
the median counts.
Then a class of 60 is graded with --out, and graded again after one file has changed.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import hardware
from cs42lib.common.paths import write_missing
from tests.course.answers import FULL_MARKS, answer
from tests.helpers import ROOT

FAULTS = [
    ("hw7pr1.py", "total = 0", "while True: pass"),
    ("hw7pr1.py", "> 2", ">= 2"),
    ("hw7pr2.py", "print(sentence)", "while True: print(sentence)"),
    ("hw7pr2.py", "for _ in range(100 * n)", "while len(sentences) < n"),
    ("hw7pr3.py", 'print("Bye!")', 'print "Bye!"'),
    ("hw7pr3.py", "for c in set(guess)", "for c in guess"),
    ("ps5.py", "used = 0", "used = 0; import os; os._exit(1)"),
    ("ps5.py", "max(took, 0.01)", "took"),
]


def write_class(folder, students):
    for number in range(students):
        files = {file: answer(file) for file in FULL_MARKS}
        if number % 5 == 0:
            file, *change = FAULTS[number // 5 % len(FAULTS)]
            files[file] = answer(file, *change)
        write_missing(folder / f"student-{number:03}", files)


def grade(checkout, folder, sheet, *options):
    """The seconds that a checkout takes, by the clock and by the processors, and its rows."""
    command = [sys.executable, "-P", "-m", "cs42lib", "grade", folder, "--csv", sheet]
    before, start = sum(os.times()[2:4]), time.perf_counter()
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run([*command, *options], check=True, capture_output=True, env=environment)
    taken = time.perf_counter() - start, sum(os.times()[2:4]) - before
    return *taken, list(csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()))


def regrade():
    with tempfile.TemporaryDirectory() as scratch:
        folder, sheet, out = (Path(scratch, name) for name in ("class", "marks.csv", "marks"))
        write_class(folder, 60)
        first, first_processor, _ = grade(ROOT, folder, sheet, "--out", out)
        file, *change = FAULTS[-1]
        (folder / "student-001" / file).write_text(answer(file, *change), encoding="utf-8")
        second, second_processor, _ = grade(ROOT, folder, sheet, "--out", out)
    print(f"A class of 60: {first:.1f} s, and {second:.2f} s to regrade with one new file")
    print(f"  That is {second / first:.1%} of the time by the clock")
    if first_processor:  # Windows doesn't count it
        print(f"  and {second_processor / first_processor:.1%} of the processor time")


def main(other=None, students=200):
    print(hardware())
    checkouts = [ROOT, Path(other).resolve()] if other else [ROOT]
    with tempfile.TemporaryDirectory() as scratch:
        folder, sheet = Path(scratch, "class"), Path(scratch, "marks.csv")
        write_class(folder, int(students))
        for checkout in checkouts:  # so that each has its bytecode
            grade(checkout, folder / "student-001", sheet)
        rounds = [[grade(checkout, folder, sheet) for checkout in checkouts] for _ in range(3)]
    results = [sorted(runs, key=lambda run: run[0])[1] for runs in zip(*rounds, strict=True)]
    for checkout, (clock, processor, rows) in zip(checkouts, results, strict=True):
        full = sum(float(row["points"]) == FULL_MARKS[row["file"]] for row in rows)
        print(f"{checkout}: {len(rows)} files, {full} with full marks")
        print(f"  {clock:.1f} s, and {processor:.1f} s of processor time")
    if other:
        (clock, processor, _), (other_clock, other_processor, _) = results
        print(f"This one is {other_clock / clock:.2f} times as fast by the clock")
        if processor:  # Windows doesn't count it
            print(f"and {other_processor / processor:.2f} times as fast by processor time")
    regrade()


if __name__ == "__main__":
    main(*sys.argv[1:])
