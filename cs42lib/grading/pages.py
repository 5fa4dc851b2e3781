"""The instructor's page and each student's, as HTML that needs no other file."""

import re
import statistics
from collections import Counter
from itertools import count

import jinja2

from cs42lib.common.errors import counted
from cs42lib.grading.download.choose_file import PROBLEMS
from cs42lib.grading.final import FinalMarks
from cs42lib.running.crashes import as_html

MAX_BARS = 20  # in the histogram of marks
NOT_IN_FILE_NAMES = re.compile('[\x00-\x1f\x7f-\x9f<>:"/\\\\|?*\ud800-\udfff]')  # on Windows
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(str(__package__)),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
)
TEMPLATES.globals.update(counted=counted, as_html=as_html, PROBLEMS=PROBLEMS)


def render(template: str, **values: object) -> str:
    """A template's text. In an HTML template, the values are escaped."""
    return TEMPLATES.get_template(template).render(**values)


def all_pages(final: FinalMarks, title: str, strays: list[str]) -> dict[str, str]:
    """The text of each page, by its name in the folder."""
    students, links = list(final.students.values()), page_names(list(final.students))
    pages = {links[s.name]: render("feedback.html", student=s, final=final) for s in students}
    totals = [student.total for student in students]
    pages["index.html"] = render(
        "index.html",
        title=title,
        final=final,
        students=students,
        grades=[grade for student in students for grade in student.grades],
        links=links,
        strays=strays,
        median=statistics.median(totals),
        histogram=histogram(totals, max(final.max_points, *totals)),
    )
    return pages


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
        stem = NOT_IN_FILE_NAMES.sub("_", student).encode()[:200].decode(errors="ignore")
        tries = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        name = next(name for name in tries if name.casefold() not in taken)
        taken.add(name.casefold())
        names[student] = f"feedback/{name}.html"
    return names
