"""The process that runs a worker for each file, in a scratch folder, and holds it to the limits.

It reads a job as a line of JSON, and answers with another line. While a worker runs, it writes
that worker's process id five times a second. If that write fails, the command has ended or was
killed, so it ends the worker.

A worker writes to a log: an empty line when it starts, a line with the file's notes, and then a
line with each check's result. Its last line may be cut short.
"""

import gc
import json
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import psutil

from cs42lib.course.catalog import COURSE_FILE, Unit, unit_for_file
from cs42lib.course.loading import load_course
from cs42lib.grading.run import worker
from cs42lib.rubric.policy import PartResult
from cs42lib.running.guard import OUT_OF_TIME

TICK = 0.2  # seconds
MAX_STARTING_SECONDS = 600  # for a worker to load libraries, before any of a student's code runs
MAX_STOPS = 3  # After this many stops by the clock, a file's other checks aren't tried.
TOO_LONG = PartResult(f"{OUT_OF_TIME}, and was stopped.", undecided=True, timed_out=True)
OVERWRITTEN = "It wrote over the grader's results."
NOT_TRIED = PartResult(f"Not tried, as it was stopped {MAX_STOPS} times.", undecided=True)


def main() -> None:
    """Do jobs until there are no more."""
    with suppress(OSError):  # A closed pipe gives EPIPE, or EINVAL on Windows.
        for line in sys.stdin:
            _send(run_checks(**json.loads(line)))
    os._exit(0)  # This saves the time that Python takes to unload its modules.


def run_checks(
    file: str, source: str, supporting: dict[str, str], limits: tuple[float, int], course: str
) -> tuple[list[str], list[PartResult]]:
    """The notes and results for this source, which is run under the name `file`.

    If a worker hangs or dies, a new one takes the next check.
    """
    load_course(course)
    names = [part.name for part in _prepared(unit_for_file(file)).parts if part.check]
    notes: list[str] = []
    results: list[PartResult] = []
    stops = 0
    while (remaining := len(names) - len(results)) and stops < MAX_STOPS:
        failed = [name for name, each in zip(names, results, strict=False) if each.failed]
        reported = sorted({event for each in results for event in each.already_reported})
        arguments = [file, json.dumps([len(results), failed, reported])]
        with tempfile.TemporaryDirectory(prefix="cs42-", ignore_cleanup_errors=True) as folder:
            scratch, log = Path(folder, "scratch"), Path(folder, "results")
            _copy_supporting_files(scratch, supporting)
            Path(folder, COURSE_FILE).write_bytes(course.encode())  # for a worker that isn't forked
            (scratch / file).write_bytes(source.encode(errors="replace"))
            unfinished = _run_worker(arguments, scratch, log, limits)
            lines = log.read_text(encoding="utf-8", errors="replace").split("\n")[1:-1]
        if not lines:
            notes.append(f"It could not be imported. {unfinished.note}")
            return notes, results + [unfinished._replace(note="")] * remaining
        try:
            notes, finished = _read_log(lines[: remaining + 1])
        except (ValueError, TypeError):
            return [OVERWRITTEN], [PartResult(undecided=True)] * len(names)
        results += finished
        if len(finished) < remaining:
            results.append(unfinished)
        stops += unfinished.timed_out
    return notes, results + [NOT_TRIED] * remaining


def _read_log(lines: list[str]) -> tuple[list[str], list[PartResult]]:
    """The notes and the results that a worker wrote. The student's code may have spoiled them."""
    notes, *rows = map(json.loads, lines)
    outputs = [PartResult._make(row) for row in rows]
    return notes, [each._replace(credit=float(each.credit)) for each in outputs]


@cache
def _prepared(unit: Unit) -> Unit:
    """The unit, with our answers worked out, so that no forked worker has to do that."""
    for exercise in unit.exercises:
        _ = exercise.model_calls
    gc.freeze()  # Otherwise garbage collection in each fork would copy all of this memory.
    return unit


def _copy_supporting_files(scratch: Path, supporting: dict[str, str]) -> None:
    scratch.mkdir()
    for name, path in supporting.items():
        with suppress(OSError):  # a name that this system can't have
            if (copy := scratch / name).resolve().is_relative_to(scratch.resolve()):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)


def _run_worker(
    arguments: list[str], scratch: Path, log: Path, limits: tuple[float, int]
) -> PartResult:
    """Run a worker to its end. Return the result for the check that it was on, if it was on one."""
    with log.open("w") as output:
        process = _start(arguments, scratch, output.fileno())
    family = {process}
    try:
        return _watch(process, family, log, *limits)
    finally:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, 9)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()


def _start(arguments: list[str], scratch: Path, output: int) -> psutil.Process:
    # Windows can't fork. Forking is unsafe on macOS, and in any process that has threads.
    if sys.platform != "linux" or psutil.Process().num_threads() > 1:
        command = [sys.executable, "-P", "-m", worker.__name__, *arguments]
        streams: dict[str, Any] = {"stdin": DEVNULL, "stdout": output, "stderr": DEVNULL}
        return psutil.Popen(command, cwd=scratch, start_new_session=True, **streams)
    if pid := os.fork():
        return psutil.Process(pid)
    try:
        os.setsid()
        os.chdir(scratch)
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream, target in enumerate((nothing, output, nothing)):
            os.dup2(target, stream)
        worker.main(*arguments)
    finally:
        os._exit(1)


def _watch(
    process: psutil.Process, family: set[psutil.Process], log: Path, seconds: float, megabytes: int
) -> PartResult:
    """Wait until the worker ends or passes a limit. Its child processes are added to `family`."""
    log_size, cpu_seconds, check_seconds = -1, 0.0, 0.0
    while True:
        _send(process.pid)
        with suppress(psutil.TimeoutExpired):
            status = int(process.wait(TICK) or 0)
            # That may be the student's doing, or ours, or the machine's.
            return PartResult(f"Python crashed or quit (status {status}).", undecided=True)
        with suppress(psutil.Error):
            alive = [process, *process.children(recursive=True)]
            family.update(alive)
            before, cpu_seconds = cpu_seconds, sum(sum(member.cpu_times()[:2]) for member in alive)
            # Time spent queuing for a busy processor doesn't count. Time spent idle does.
            check_seconds += cpu_seconds - before if cpu_seconds > before else TICK
            if (size := log.stat().st_size) != log_size:  # Another check has begun.
                log_size, check_seconds = size, 0
            if sum(member.memory_info().rss for member in alive) > megabytes * 2**20:
                # Unlike time, this is the same on any machine, so the points are lost.
                return PartResult(f"It took over {megabytes:,} MB of memory.", undecided=False)
        if check_seconds > (seconds if log_size > 0 else MAX_STARTING_SECONDS):
            return TOO_LONG


def _send(message: object) -> None:
    with open(1, "w", encoding="ascii", closefd=False) as command:
        print(json.dumps(message), file=command)


if __name__ == "__main__":
    main()
