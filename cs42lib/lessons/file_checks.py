"""Running a lesson's checks on a homework file, in another process and a scratch folder."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cs42lib.course.catalog import exercises_of
from cs42lib.lessons.progress import is_written, spelling
from cs42lib.rubric.file_submission import FileSubmission

MAX_SECONDS = 120


def check_file(path: Path, problem: str) -> dict[str, str] | None:
    """The report on each written exercise that fails, or None if the checks didn't finish."""
    source = path.read_text(encoding="utf-8")
    code = f"from {__name__} import main; main({path.name!r}, {problem!r})"
    search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file in path.parent.iterdir():
            is_imported = file.suffix == ".py" and file.stem in source
            if file.is_file() and (file == path or is_imported or file.name in source):
                shutil.copy(file, folder)
        command = [sys.executable, "-P", "-X", "utf8", "-c", code]
        try:
            ran = subprocess.run(
                command, cwd=folder, env=env, input=b"", capture_output=True, timeout=MAX_SECONDS
            )
            return dict(json.loads(ran.stdout.splitlines()[-1]))
        except (subprocess.TimeoutExpired, IndexError, ValueError):
            return None


def main(file: str, problem: str) -> None:
    """Print the reports as a last line of JSON."""
    exercises, failures = exercises_of(problem), {}
    sys.path.append(str(Path.cwd()))  # for modules of the student's own
    names = FileSubmission(Path(file).absolute()).names
    for exercise in exercises:
        name = spelling(exercise.model.__name__, names)
        if is_written(names.get(name)) and not (report := exercise.check(names[name], name)).passed:
            failures[exercise.model.__name__] = repr(report)
    print(f"\n{json.dumps(failures)}")
