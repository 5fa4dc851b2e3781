"""The instructor's page and each student's, as HTML that needs no other file."""

import statistics
from collections import Counter
from itertools import count

import jinja2

from cs42lib.common.errors import counted
from cs42lib.grading.download.choose_file import PROBLEMS
from cs42lib.grading.marks.folder import FINAL, GRADEBOOK, INDEX, safe_name
from cs42lib.grading.marks.totals import FinalMarks, StudentMarks
from cs42lib.grading.output.reports import as_final_csv, as_gradebook, partners_of
from cs42lib.running.crashes import as_html

MAX_BARS = 20  # in the histogram of marks
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(str(__package__)),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
)
TEMPLATES.globals.update(
    counted=counted, as_html=as_html, partners_of=partners_of, PROBLEMS=PROBLEMS
)


def render(template: str, **values: object) -> str:
    """A template's text. In an HTML template, the values are escaped."""
    return TEMPLATES.get_template(template).render(**values)


def all_pages(final: FinalMarks) -> dict[str, bytes]:
    """Each page and sheet of the marks folder, by its name there."""
    links = page_names(list(final.students))
    texts = {
        INDEX: _class_page(final, links),
        GRADEBOOK: as_gradebook(final.graded.current_grades()),
        FINAL: as_final_csv(final),
    }
    pages = {links[name]: feedback_page(final, each) for name, each in final.students.items()}
    return pages | {name: text.encode(errors="replace") for name, text in texts.items()}


def feedback_page(final: FinalMarks, student: StudentMarks) -> bytes:
    """One student's feedback as HTML."""
    page = render("feedback.html", student=student, final=final, notes=_notes_to_show(student))
    return page.encode(errors="replace")


def feedback_text(final: FinalMarks, student: StudentMarks) -> str:
    """One student's feedback as plain text."""
    return render("feedback.txt", student=student, final=final, notes=_notes_to_show(student))


def _notes_to_show(student: StudentMarks) -> dict[str, str]:
    """The note of each check that still matters, by its title. Each crash is told only once."""
    notes, first_told = {}, dict[tuple[str, str], str]()
    for title, mark in student.marks.items():
        check = mark.automatic
        if check.by_a_person or (mark.decided and not mark.has_lost_points):
            continue
        notes[title] = check.note
        if check.crash:
            first = first_told.setdefault((mark.grade.file, check.cause), check.name)
            if first != check.name:
                again = f'It crashed at the same place as in "{first}".'
                notes[title] = check.note.replace(check.crash, again)
    return notes


def _class_page(final: FinalMarks, links: dict[str, str]) -> str:
    students = list(final.students.values())
    totals = [student.total for student in students]
    return render(
        "index.html",
        final=final,
        students=students,
        grades=[grade for student in students for grade in student.grades],
        links=links,
        parts=_hardest_first(final),
        median=statistics.median(totals),
        histogram=histogram(totals, max(final.points_table.total, *totals)),
    )


def _hardest_first(final: FinalMarks) -> list[tuple[str, int, int]]:
    """Each part's title, how many files lost points on it, and how many were run."""
    parts = []
    for title in filter(final.points_table.worth.get, final.points_table.titles):
        marks = [mark for mark in final.marks_of(title) if mark.grade.source]
        parts.append((title, sum(mark.has_lost_points for mark in marks), len(marks)))
    return sorted(parts, key=lambda part: -part[1] / (part[2] or 1))


def histogram(points: list[float], most: float) -> list[tuple[int, int]]:
    """Where each bar starts, and its height. Full marks are in the last.

    >>> histogram([0, 1.5, 3, 3], most=3)
    [(0, 1), (1, 1), (2, 0), (3, 2)]
    """
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if most <= width * MAX_BARS)
    heights = Counter(int(each // width) * width for each in points)
    return [(start, heights[start]) for start in range(0, int(most) + 1, width)]


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student's page. No two differ only in capitals."""
    names, taken = {}, set()
    for student in students:
        stem = safe_name(student)
        tries = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        name = next(name for name in tries if name.casefold() not in taken)
        taken.add(name.casefold())
        names[student] = f"feedback/{name}.html"
    return names
