"""Grading on all cores. Each core has a process that runs supervisor.py, to which we send jobs."""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue

from cs42lib.common.cpus import cpu_count
from cs42lib.grading.download.choose_file import (
    Homework,
)
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run.grades import Grade
from cs42lib.grading.run.make_grade import PACKAGE, FileOutput, make_grade
from cs42lib.rubric.policy import PartResult

MAX_SECONDS = 20  # for one check, at work or idle
MAX_MEGABYTES = 1000
SUPERVISOR_ENDED = "The grader's own process was ended. Grade this file again."


class SupervisorProcess:
    """Sends jobs to one supervising process. The first job starts it, unless `start` has."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.has_had_a_job = self.cancelled = False

    def run(self, **job: object) -> FileOutput:
        """Have the process run a file's checks. It sends its worker's id, and then the results."""
        process = self.start()
        assert process.stdin and process.stdout
        worker, self.has_had_a_job = 0, True
        with suppress(OSError, ValueError):  # Either means that the process has ended.
            process.stdin.write(
                json.dumps(job | {"limits": (MAX_SECONDS, MAX_MEGABYTES)}).encode() + b"\n"
            )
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


def grade_file(student: str, file: str, path: Path) -> Grade:
    """Grade the file at the path, as the homework of that name."""
    homework = one_file(path, file)
    homework.student.name = student
    [grade] = grade_all([homework])
    return grade


def grade_all(
    homework: list[Homework],
    earlier: Iterable[Grade] = (),
    started: SupervisorProcess | None = None,
) -> Generator[Grade, None, None]:
    """Grade on all cores, in order. A file isn't run if an `earlier` grade still holds for it.

    `started` is a process that the caller has started ahead of time, for us to use first.
    """
    known = {grade.key: grade for grade in earlier}
    supervisors = [
        *(SupervisorProcess() for _ in range(cpu_count() - 1)),
        started or SupervisorProcess(),
    ]
    free: LifoQueue[SupervisorProcess] = LifoQueue()  # so that a few files don't start them all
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
            for future in [pool.submit(make_grade, *job) for job in jobs]:
                while not future.done():
                    wait([future], 0.2)  # On Windows, Ctrl-C can't interrupt a wait.
                yield future.result()
    finally:
        for supervisor in supervisors:
            supervisor.cancelled = True  # This makes its `run` return soon.
        pool.shutdown(cancel_futures=True)
        for supervisor in supervisors:
            supervisor.close()
