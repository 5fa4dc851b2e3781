"""From homework to grades. The students' code runs elsewhere, under a `supervisor`."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from queue import LifoQueue

from cs42lib.common.cpus import cpu_count
from cs42lib.common.errors import InputError, short_list
from cs42lib.course.catalog import course_source, parts_of
from cs42lib.grading.download.choose_file import (
    MAX_SUPPORTING,
    PROBLEMS,
    Homework,
    choose,
    supporting_files,
)
from cs42lib.grading.download.sites import Student
from cs42lib.grading.download.sources import EmptyFile, read_source
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run.grades import LEFT_TO_A_PERSON, Grade, Mark
from cs42lib.rubric.policy import PartResult

FileOutput = tuple[list[str], list[PartResult]]  # the file's notes, and what each check found

MAX_SECONDS = 20  # for one check, at work or idle
MAX_MEGABYTES = 1000
SUPERVISOR_ENDED = "The grader's own process was ended. Grade this file again."
PACKAGE = Path(__file__).parents[2]

_parser_lock = threading.Lock()  # On 3.11, two threads in ast.parse can raise SystemError.


class Supervisor:
    """Sends jobs to one supervising process. The first job starts it, unless `start` has."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.has_had_a_job = self.cancelled = False

    def run(self, **job: object) -> FileOutput:
        """Run one file's checks in the process. Until it answers, it sends its worker's id."""
        process = self.start()
        assert process.stdin and process.stdout
        worker, self.has_had_a_job = 0, True
        with suppress(OSError, ValueError):  # Either means that the process has ended.
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()
            while not self.cancelled:
                if not isinstance(answer := json.loads(process.stdout.readline()), int):
                    return answer[0], [PartResult._make(row) for row in answer[1]]
                worker = answer
        if worker and not self.cancelled:  # It was killed before it could end its worker.
            with suppress(OSError):
                os.kill(worker, 9)
        self.close()
        return [SUPERVISOR_ENDED], []

    def close(self) -> None:
        """End the process, which takes its worker and scratch folder with it."""
        if self.process:
            if not self.has_had_a_job:  # It has no worker, so we needn't wait for it.
                self.process.kill()
            with suppress(OSError), self.process:
                pass  # Leaving the block closes its pipes, and waits for it.
        self.process, self.has_had_a_job = None, False

    def start(self) -> "subprocess.Popen[bytes]":
        """The process, which is started now if it isn't running. This doesn't wait for it."""
        if self.process:
            return self.process
        library = str(PACKAGE.parent)
        settings = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
        settings["OPENBLAS_NUM_THREADS"] = "1"
        settings["PYTHONPATH"] = os.pathsep.join(filter(None, [library, os.getenv("PYTHONPATH")]))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.supervisor"],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C must not reach it, as it has to clear up. Each system has its own option.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        return self.process


def grade_file(student: str, file: str, path: Path | None) -> Grade:
    """Grade what the student handed in as that homework file, if anything."""
    homework = one_file(path, file) if path else choose(Student(student), file)
    homework.student.name = student
    [grade] = grade_all([homework])
    return grade


def grade_all(
    homework: list[Homework], earlier: Iterable[Grade] = (), first: Supervisor | None = None
) -> Generator[Grade, None, None]:
    """Grade on all cores, in order. A file isn't run if an `earlier` grade still holds for it."""
    known = {grade.key: grade for grade in earlier}
    supervisors = [*(Supervisor() for _ in range(cpu_count() - 1)), first or Supervisor()]
    free: LifoQueue[Supervisor] = LifoQueue()  # so that a few files don't start them all
    for supervisor in supervisors:
        free.put(supervisor)

    def run(**job: object) -> FileOutput:
        supervisor = free.get()
        try:
            return supervisor.run(**job)
        finally:
            free.put(supervisor)

    pool = ThreadPoolExecutor(len(supervisors))
    try:
        with warnings.catch_warnings(action="ignore"):  # of students' encodings and syntax
            jobs = [(each, run, known.get((each.student.name, each.file))) for each in homework]
            for future in [pool.submit(grade_one, *job) for job in jobs]:
                while not future.done():
                    wait([future], 0.2)  # On Windows, Ctrl-C can't interrupt a wait.
                yield future.result()
    finally:
        for supervisor in supervisors:
            supervisor.cancelled = True  # This makes its `run` return soon.
        pool.shutdown(cancel_futures=True)
        for supervisor in supervisors:
            supervisor.close()


def _check_room(files: Iterable[str]) -> None:
    """On a full disk a program would fail through no fault of its own, so give no marks at all."""
    needed, folder = 2**21 + sum(map(os.path.getsize, files)), tempfile.gettempdir()
    if shutil.disk_usage(folder).free < needed:
        raise InputError(f"The disk that holds {folder} is full. Make room, and grade again.")


@cache
def installed_version() -> str:
    """A checksum that changes when cs42lib, Python or any installed package does."""
    packages = Path(sysconfig.get_path("purelib")).glob("*.dist-info")
    names = sorted(path.name for path in packages)
    return _checksum([sys.version, *names], sorted(PACKAGE.rglob("*.py")))


def _checksum(texts: Iterable[str], paths: Iterable[str | Path] = ()) -> str:
    digest = hashlib.sha256(json.dumps(list(texts)).encode())
    for path in paths:
        with suppress(OSError), Path(path).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def grade_one(homework: Homework, run: Callable[..., FileOutput], earlier: Grade | None) -> Grade:
    """Grade one file. `run` is a supervisor's, and isn't called if the earlier grade holds."""
    file, chosen, course = homework.file, homework.chosen, course_source()
    source, error = _read(homework)
    notes, supporting = list(homework.notes), dict[str, str]()
    if error:
        notes.append(str(error))
    if source:
        supporting, left_out = supporting_files(homework, source)
        if left_out:
            limit = "{} MB in {} files".format(*MAX_SUPPORTING)
            notes.append(f"It was run without {short_list(left_out)}, as the limit is {limit}.")
    handed_in = homework.student.files if homework.maybe_elsewhere else [chosen]
    checksum = _checksum([], [*(f.path for f in handed_in if f and f.path), *supporting.values()])
    run_key = _checksum([installed_version(), course, checksum, source, *notes, *supporting])
    owner, read_from = homework.student, chosen.download_name if chosen else ""
    if source and earlier and earlier.run_key == run_key:
        return replace(earlier, owner=owner, read_from=read_from)

    results: list[PartResult] = []
    if source:
        _check_room(supporting.values())
        limits = (MAX_SECONDS, MAX_MEGABYTES)
        job = {"file": file, "source": source, "supporting": supporting, "limits": limits}
        more, results = run(**job, course=course)
        notes += more
    was_interrupted = bool(source) and not results
    is_unreadable = error is not None and not isinstance(error, EmptyFile)
    unsure = is_unreadable or homework.maybe_elsewhere or was_interrupted
    marks = _marks(file, results, exists=bool(source) or unsure, unsure=unsure)
    if was_interrupted or any(result.timed_out for result in results):
        run_key = ""  # The next regrade runs it again.
    return Grade(owner, file, marks, notes, source, read_from, checksum, run_key)


def _read(homework: Homework) -> tuple[str, InputError | None]:
    """The source of the chosen file, if there is one, or else the error in reading it."""
    chosen = homework.chosen
    if not (chosen and chosen.path):
        return "", None
    try:
        with _parser_lock:
            return read_source(chosen.path, chosen.name.name, PROBLEMS[homework.file]), None
    except InputError as error:
        return "", error


def _marks(file: str, results: list[PartResult], exists: bool, unsure: bool) -> list[Mark]:
    """A mark for each part. If we are `unsure` that the work was fairly tried, nothing is lost."""
    remaining, marks = iter(results), []
    for part in parts_of(file):
        if not part.check:
            note = LEFT_TO_A_PERSON if exists else ""
            marks.append(Mark(part.name, 0, part.points, note, by_a_person=exists))
            continue
        result = next(remaining, PartResult(undecided=exists))
        points = result.credit * part.points
        undecided = part.points - points if unsure or result.undecided else 0
        evidence = result.transcript, result.picture, result.crash
        marks.append(Mark(part.name, points, part.points, result.note, undecided, *evidence))
    return marks
