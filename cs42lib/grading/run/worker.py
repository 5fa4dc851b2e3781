"""The process in which one file is graded. It writes a line of JSON after each check."""

import json
import os
import random
import re
import sys
from contextlib import suppress
from os import _exit
from pathlib import Path
from typing import Any

from cs42lib.course.catalog import COURSE_FILE, unit_for_file
from cs42lib.course.loading import load_course
from cs42lib.rubric.file_submission import FileSubmission
from cs42lib.rubric.policy import mark
from cs42lib.running.crashes import is_student_file

MAX_FILE_BYTES = 50 * 2**20


class NoAnswerKey:
    """An import hook that refuses cs42lib. A student who means to cheat can get around it."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name.partition(".")[0] == "cs42lib":
            raise ImportError("homework can't import cs42lib, which is its answer key")


def main(file: str, progress: str) -> None:
    """Run the file's checks. `progress` says how far any earlier worker got before it was stopped.

    The first line is empty, and starts the supervisor's clock. The second has the file's notes.
    """
    scratch, unit = Path.cwd(), unit_for_file(file)
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Anything else that is written to stdout is now discarded.
    source = Path(file).read_text(encoding="utf-8")
    if re.search("matplotlib|pylab", source):
        import matplotlib.font_manager  # noqa: F401  (The first time, this scans all the fonts.)
    print(file=results)
    unit.prepare(re.findall(r"""['"]([^'"\n]{1,200}\.\w{1,5})['"]""", source))
    _limit_file_size()
    _hide_the_answer_key()
    _make_randomness_repeatable()
    sys.path.insert(0, str(scratch))  # for modules of the student's own
    sys.path.append(str(unit.starter_folder))  # and those handed out
    sys.dont_write_bytecode, sys.argv = True, [file]
    vars(os)["_exit"] = _exit_run_or_process

    exercises = [*(each.name for each in unit.exercises), *unit.step_hints]
    submission = FileSubmission(scratch / file)
    first, failed_parts, reported = json.loads(progress)
    submission.failed_parts, submission.already_reported = set(failed_parts), set(reported)
    print(json.dumps(submission.notes), file=results)
    for part in [part for part in unit.parts if part.check][first:]:
        os.chdir(scratch)
        print(json.dumps(mark(part, submission, exercises)), file=results)
    _exit(0)  # This doesn't wait for threads that the student started.


def _limit_file_size() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))


def _hide_the_answer_key() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == "cs42lib"]:
        del sys.modules[name]
    sys.meta_path.insert(0, NoAnswerKey())


def _exit_run_or_process(status: int) -> None:
    """Stands in for os._exit. A student's call of it ends their run, and not this process."""
    if is_student_file(sys._getframe(1).f_code.co_filename):
        sys.exit(status)
    _exit(status)


def _make_randomness_repeatable() -> None:
    """Each run seeds `random`. Make the other sources of random numbers repeatable too."""
    seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=random.randbytes)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)


if __name__ == "__main__":
    load_course(Path("..", COURSE_FILE).read_text(encoding="utf-8"))
    main(*sys.argv[1:])
