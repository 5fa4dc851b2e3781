"""Running an instructor's course.py, in a command or in a process that marks homework."""

import io
import linecache
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from traceback import extract_tb

from cs42lib.common.errors import InputError
from cs42lib.common.textfiles import decode
from cs42lib.course.catalog import COURSE_FILE, course_source, start_course

FILE = f"<course>/{COURSE_FILE}"  # the name under which Python keeps the source


def load_course_in(folder: Path) -> None:
    """Reset the catalogue, and then run the folder's course.py, if it has one."""
    path = folder / COURSE_FILE
    if not (path.is_file() or any(folder.glob("*.ipynb"))):
        raise InputError(f"{folder} is not a folder with lessons or a {COURSE_FILE}.")
    load_course(decode(path.read_bytes(), path.name) if path.is_file() else "")


def load_course(source: str) -> None:
    """Reset the catalogue, and then run this text of a course.py.

    It runs in an empty folder, as it must work wherever its text is taken.
    """
    if source == course_source():
        return
    start_course(source)
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    try:
        with tempfile.TemporaryDirectory() as empty, chdir(empty), redirect_stdout(io.StringIO()):
            exec(compile(source, FILE, "exec"), {"__name__": "course"})
    except (Exception, SystemExit) as error:
        start_course("")
        raise InputError(_explained(error)) from None


def _explained(error: BaseException) -> str:
    """A mistake in course.py, with its line."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == FILE]
    text = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and not lines:
        lines, text = [error.lineno], f"{type(error).__name__}: {error.msg}"
    if isinstance(error, FileNotFoundError | ModuleNotFoundError):
        text += f". {COURSE_FILE} can use installed packages, but no files beside it."
    line = lines[-1] if lines and lines[-1] else 1
    return f"{COURSE_FILE}, line {line}: {text}\n    {linecache.getline(FILE, line).strip()}"
