import json
import linecache
import subprocess
import sys
from itertools import chain
from pathlib import Path

from cs42lib.lessons.giving_out import CourseFiles

ROOT = Path(__file__).resolve().parent.parent


def run_cell(source, names=None):
    """Run the source as a notebook would, so that its lines can be shown. Return its globals."""
    names = {"__name__": "notebook"} if names is None else names
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


def copy_notebooks(folder, solved=False):
    """Copy our lessons, as `cs42 lab` does. Return the new files."""
    return CourseFiles(folder, solved=solved).copy_missing()


def cases(problem):
    """Right answers from outside the project."""
    return json.loads((ROOT / "tests" / "cases" / f"{problem}.json").read_text(encoding="utf-8"))


def scripted_clock(*seconds):
    """A clock by which the answers take these times, with a long pause before each."""
    readings = ((100.0 * turn, 100.0 * turn + taken) for turn, taken in enumerate(seconds))
    return chain.from_iterable(readings).__next__


def python(*arguments, stdin="", cwd=None):
    """Run a new Python, as a user would from a shell."""
    return subprocess.run(
        [sys.executable, *arguments], input=stdin, cwd=cwd, capture_output=True, text=True
    )
