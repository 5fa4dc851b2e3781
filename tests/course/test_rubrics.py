"""Rules of marking that hold for every problem."""

from pathlib import Path

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from cs42lib.course.catalog import parts_of
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run import pool as runner
from cs42lib.problems import all_problems
from tests.course.answers import FULL_MARKS, answer
from tests.course.fairness import MARKOV, MASTERMIND, feedback, graded
from tests.helpers import python


def test_luck_from_the_system_changes_no_mark_or_note(tmp_path):
    luck = "(random.SystemRandom().randrange(9) + random.Random().randrange(9)) % colors"
    source = answer(MASTERMIND, "random.randint(0, colors - 1)", luck, ") - black", ")")
    first, *others = graded(tmp_path, MASTERMIND, [{MASTERMIND: source}] * 3)
    assert "With the code" in feedback(first)
    assert [grade.marks for grade in others] == [first.marks] * 2


def test_each_answers_file_needs_no_guess(tmp_path):
    sources = {p.homework: Path(p.module("answers").__file__).read_bytes() for p in all_problems()}
    write_missing(tmp_path, sources)
    for grade in runner.grade_all([one_file(tmp_path / file, file) for file in sources]):
        automatic = sum(part.points for part in parts_of(grade.file) if part.check)
        assert (grade.points, feedback(grade)) == (automatic, "")


def test_the_starter_files_run_earn_nothing_and_are_never_overwritten(tmp_path):
    (tmp_path / MARKOV).write_text("mine")
    assert main(["homework", str(tmp_path)]) == 0
    assert (tmp_path / MARKOV).read_text() == "mine"
    (tmp_path / MARKOV).unlink()
    main(["homework", str(tmp_path)])
    for file in FULL_MARKS:
        ran = python(str(tmp_path / file), stdin="n\nzzz\n.\ne\n")
        assert (ran.returncode, ran.stderr) == (0, "")
    assert "Invalid word" in ran.stdout
    assert "Total score: 0 points." in ran.stdout
    files = [problem.homework for problem in all_problems()]
    grades = runner.grade_all([one_file(tmp_path / file, file) for file in files])
    assert {(grade.points, grade.undecided) for grade in grades} == {(0, 0)}
