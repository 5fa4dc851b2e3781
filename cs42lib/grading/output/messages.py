"""What the commands tell an instructor about a marks folder."""

from pathlib import Path

from cs42lib.common.errors import counted, listed, short_list
from cs42lib.grading.download.choose_file import FILES, attempts_at, has_handed_in
from cs42lib.grading.marks.folder import FINAL, INDEX
from cs42lib.grading.marks.intake import Intake
from cs42lib.grading.marks.tables import UNPRINTABLE
from cs42lib.grading.marks.totals import FinalMarks, StudentMarks

MAX_LINES = 30  # of students whose marks moved


def show(lines: list[str]) -> None:
    """Print the lines. Students' text in them can't send commands to the terminal."""
    for line in lines:
        print(UNPRINTABLE.sub("?", line))


def describe_changes(
    before: FinalMarks, after: FinalMarks, intake: Intake | None, path: Path
) -> list[str]:
    """What a run of `cs42 grade` changed."""
    new = [name for name in after.students if name not in before.students]
    lines = [
        f"The class has {counted(len(after.students), 'student')}, marked on "
        f"{listed(after.graded.files)}, out of {after.points_table.total:g}."
    ]
    if before.students:
        lines += _named("New", new) + _moved(before, after)
    if intake:
        lines += _about_download(after, intake)
    lines += _named("Files that no student owns, and so not graded", after.graded.strays)
    return lines + state_of_marking(after, path)


def state_of_marking(final: FinalMarks, path: Path) -> list[str]:
    """What was written, and what is left for a person to do."""
    changed = dict.fromkeys(mark.grade.student for mark in final.marks_of() if mark.look_again)
    lines = [f"Updated {path / INDEX}, {FINAL} and feedback/."]
    lines += _named("Look again, as a file or a part's worth changed after a decision", [*changed])
    if final.waiting_count:
        waiting = counted(final.waiting_count, "part")
        lines.append(f"For the {waiting} left to you, run: cs42 mark {path}")
    return lines + final.decisions.notes() + final.problems


def _moved(before: FinalMarks, after: FinalMarks) -> list[str]:
    moves = {}
    for name, old in before.students.items():
        if _standing(old) != _standing(new := after.students[name]):
            moves[name] = f"  {name}: from {_standing(old)} to {_standing(new)}"
    if not moves:
        return ["No marks moved."]
    lines = ["Marks that moved:", *list(moves.values())[:MAX_LINES]]
    if others := list(moves)[MAX_LINES:]:
        lines.append(f"  and those of {short_list(others)}")
    return lines


def _standing(student: StudentMarks) -> str:
    return (
        f"{student.total:g} ({student.open_points:g} open)"
        if student.open_points
        else f"{student.total:g}"
    )


def _about_download(final: FinalMarks, intake: Intake) -> list[str]:
    graded, superseded = final.graded, []
    for student, found in intake.present.items():
        if len(student.files) == len(found.files):
            continue
        for file in graded.files:
            given, kept = attempts_at(found, file), attempts_at(student, file)
            if given and kept and given[0].sha256 != kept[0].sha256:
                superseded.append(f"{student.name}'s {file}")
    absent = [student.name for student in graded.students if student not in intake.present]
    lines = _named("Not in this PATH, and kept as they were", absent)
    lines += _named(
        "Not marked from this PATH, as we keep another attempt as the latest", superseded
    )
    if superseded:
        lines.append("To mark such a file all the same, name the file itself, with --add.")
    returned = [student.name for student in intake.returned]
    lines += _named("Back in the class, without their decisions, which are in earlier/", returned)
    lines += _named("Removed before, and left out without --add", [s.name for s in intake.removed])
    for file in (file for file in FILES if file not in graded.files):
        names = [each.name for each, found in intake.present.items() if has_handed_in(found, file)]
        lines += _named(f"Handed in {file}, which is not among the class's --files", names)
    return lines


def _named(label: str, names: list[str]) -> list[str]:
    return [f"{label}: {short_list(names)}."] if names else []
