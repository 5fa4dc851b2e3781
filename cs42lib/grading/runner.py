"""From homework to grades. The students' code runs elsewhere, under a `supervisor`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from cs42lib.common.cpus import cpu_count
from cs42lib.common.errors import InputError
from cs42lib.exercises.rubric import parts_of
from cs42lib.grading.choosing import (
    MAX_SUPPORTING,
    PROBLEMS,
    Homework,
    choose,
    short_list,
    supporting_files,
)
from cs42lib.grading.finding import one_file
from cs42lib.grading.sites import Student
from cs42lib.grading.sources import read_source

CheckOutput = dict[str, Any]  # of one check, as the worker writes it

MAX_SECONDS = 20  # for one check, at work or idle
MAX_MEGABYTES = 1000
LEFT_TO_A_PERSON = "Left to a person."


@dataclass(frozen=True)
class Mark:
    """The points for one part of a rubric."""

    name: str
    points: float
    max_points: int
    note: str
    undecided: float = 0  # points that are neither given nor taken off
    transcript: str = ""
    picture: str = ""  # a PNG, in base64

    @property
    def left(self) -> int:
        """The points that the rubric leaves to a person."""
        return self.max_points if self.note == LEFT_TO_A_PERSON else 0

    @property
    def lost(self) -> float:
        return round(self.max_points - self.points - self.undecided - self.left, 6)


@dataclass(frozen=True)
class Grade:
    """The marks for one file."""

    student: str
    file: str
    marks: list[Mark]
    notes: list[str]  # about the file as a whole
    homework: Homework
    source: str  # as it was run, if it was

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def undecided(self) -> float:
        return sum(mark.undecided for mark in self.marks)

    @property
    def max_points(self) -> int:
        return sum(mark.max_points for mark in self.marks)


class Supervisor:
    """Our end of a supervising process, which starts with its first job."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.ready = self.cancelled = False

    def run(self, **job: object) -> tuple[list[str], list[CheckOutput]]:
        """Have one file's checks run. Return its notes, and what each check found."""
        process = self.process = self.process or self._start()
        assert process.stdin and process.stdout
        worker = 0
        with suppress(OSError, ValueError):  # if it has gone
            if not (self.ready or self.cancelled):
                self.ready = bool(process.stdout.readline())
            if not self.cancelled:
                process.stdin.write(json.dumps(job).encode() + b"\n")
                process.stdin.flush()
            while not self.cancelled:
                if not isinstance(answer := json.loads(process.stdout.readline()), int):
                    return answer[0], answer[1]
                worker = answer
        if worker and not self.cancelled:  # it was killed, and couldn't clear up
            with suppress(OSError):
                os.kill(worker, 9)
        self.close()
        return ["The grader's own process was ended. Grade this file again."], []

    def cancel(self) -> None:
        """Make `run` return soon, in whichever thread it is."""
        self.cancelled = True
        if (process := self.process) and not self.ready:  # so it has no worker yet
            process.kill()

    def close(self) -> None:
        """End the process, which takes its worker and scratch folder with it."""
        if self.process:
            with suppress(OSError), self.process:
                pass  # leaving closes its pipes, and waits
        self.process, self.ready = None, False

    def _start(self) -> "subprocess.Popen[bytes]":
        library = str(Path(__file__).parents[2])
        settings = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
        settings["OPENBLAS_NUM_THREADS"] = "1"
        settings["PYTHONPATH"] = os.pathsep.join(filter(None, [library, os.getenv("PYTHONPATH")]))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.supervisor"],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # so that a signal to the command leaves it to clear up
        )


def grade_file(student: str, file: str, path: Path | None) -> Grade:
    """Grade what the student handed in as that homework file, if anything."""
    homework = one_file(path, file) if path else choose(Student(student), file)
    homework.student.name = student
    [grade] = grade_all([homework])
    return grade


def grade_all(homework: list[Homework]) -> Generator[Grade, None, None]:
    """Grade on all cores, in order."""
    supervisors = [Supervisor() for _ in range(cpu_count())]
    free: SimpleQueue[Supervisor] = SimpleQueue()
    for supervisor in supervisors:
        free.put(supervisor)

    def job(each: Homework) -> Grade:
        supervisor = free.get()
        try:
            return _grade(each, supervisor)
        finally:
            free.put(supervisor)

    pool = ThreadPoolExecutor(len(supervisors))
    try:
        with warnings.catch_warnings(action="ignore"):  # of students' encodings and syntax
            yield from pool.map(job, homework)
    finally:
        for supervisor in supervisors:
            supervisor.cancel()
        pool.shutdown(cancel_futures=True)
        for supervisor in supervisors:
            supervisor.close()


def _check_room(files: Iterable[str]) -> None:
    """On a full disk a program would fail through no fault of its own, so give no marks at all."""
    needed, folder = 2**21 + sum(map(os.path.getsize, files)), tempfile.gettempdir()
    if shutil.disk_usage(folder).free < needed:
        raise InputError(f"The disk that holds {folder} is full. Make room, and grade again.")


def _grade(homework: Homework, supervisor: Supervisor) -> Grade:
    file, chosen, notes, source = homework.file, homework.chosen, list(homework.notes), ""
    results: list[CheckOutput] = []
    try:
        if chosen and chosen.path:
            source = read_source(chosen.path, chosen.name.name, PROBLEMS[file])
    except InputError as error:
        notes.append(error.plain.partition(". Save")[0].rstrip(".") + ".")
    if source:
        beside, left_out = supporting_files(homework, source)
        _check_room(beside.values())
        if left_out:
            limit = "{} MB in {} files".format(*MAX_SUPPORTING)
            notes.append(f"It was run without {short_list(left_out)}, as the limit is {limit}.")
        limits = (MAX_SECONDS, MAX_MEGABYTES)
        more, results = supervisor.run(file=file, source=source, supporting=beside, limits=limits)
        notes += more
    # With no result, a part is lost if nothing was there to run, and undecided if something was.
    unseen: CheckOutput = {
        "undecided": bool(source or any(f.why_unopened for f in homework.other_files))
    }
    remaining, marks = iter(results), []
    for part in parts_of(file):
        result: CheckOutput = next(remaining, unseen) if part.check else {"note": LEFT_TO_A_PERSON}
        points = result.get("credit", 0) * part.points
        undecided = part.points - points if result.get("undecided") else 0
        note, *rest = (result.get(key, "") for key in ("note", "transcript", "picture"))
        marks.append(Mark(part.name, points, part.points, note, undecided, *rest))
    return Grade(homework.student.name, file, marks, notes, homework, source)
