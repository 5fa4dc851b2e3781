"""A small course: the Mandelbrot lesson without mult, and with count_inside."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

LESSON = "01-mandelbrot.ipynb"
COURSE = '''from math import fsum

from cs42lib.exercises import add_exercise, drop_exercise

drop_exercise("mult")


def ones(row):
    return [1 for pixel in row if pixel]


@add_exercise(
    "mandelbrot", calls=[([[True, False]],), ([[True], [True]],)], hints=["Loop."], points=5
)
def count_inside(picture: list) -> int:
    """The number of pixels that are in the set."""
    total = 0
    for row in picture:
        total = total + fsum(ones(row))
    return total
'''
STUB = 'def count_inside(picture):\n    """The number of pixels that are in the set."""\n    ...'
RIGHT = "def count_inside(picture):\n    return sum(map(sum, picture))"
SET_UP = """import course
from cs42lib.exercises import check
from cs42lib.lessons import hand_in, resume

resume("mandelbrot")"""
HAND_IN = 'hand_in("mandelbrot", name="")'
OURS = ["update", "in_mset", "escape_time", "scale", "mset", "as_text", "main"]


def write_notebook(path, *sources):
    """A source that starts with > is a text cell."""
    cells = [new_markdown_cell(s) if s.startswith(">") else new_code_cell(s) for s in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)


def write_course(folder, *, course=COURSE, set_up=SET_UP, more=()):
    stubs = [f"def {name}(): ...\n\n\ncheck({name})" for name in OURS]
    cells = [set_up, "> Write these.", *stubs, f"{STUB}\n\n\ncheck(count_inside)", *more, HAND_IN]
    write_notebook(folder / LESSON, *cells)
    (folder / "course.py").write_text(course, encoding="utf-8")
    return folder


def sources_in(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def edit(path, old, new):
    """Change the first cell that has this text, as a person would in JupyterLab."""
    notebook = nbformat.read(path, as_version=4)
    cell = next(cell for cell in notebook.cells if old in cell.source)
    cell.source = cell.source.replace(old, new, 1)
    nbformat.write(notebook, path)
