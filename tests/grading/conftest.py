import copy
from pathlib import Path

import pytest

from cs42lib.cli import main
from cs42lib.grading.run.pool import SupervisorProcess
from tests.grading.classes import OAK, REGRADE, RIGHT, YEW, write

RESULTS = {}  # of each job that has been run


@pytest.fixture
def runs(monkeypatch):
    """The source of each file that the grader asks to run. The same job is really run only once."""
    sources, run, start = [], SupervisorProcess.run, SupervisorProcess.start

    def run_once(supervisor, **job):
        sources.append(job["source"])
        beside = tuple((name, Path(path).read_bytes()) for name, path in job["supporting"].items())
        if (key := (job["file"], job["source"], job["course"], beside)) not in RESULTS:
            supervisor.is_needed = True
            RESULTS[key] = run(supervisor, **job)
        return copy.deepcopy(RESULTS[key])

    monkeypatch.setattr(SupervisorProcess, "run", run_once)
    monkeypatch.setattr(SupervisorProcess, "start", lambda s: hasattr(s, "is_needed") and start(s))
    return sources


@pytest.fixture
def cs42(tmp_path, monkeypatch, capsys, runs):
    """Runs a command in an empty folder, checks its exit status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        capsys.readouterr()
        returned = main(words)
        said = "".join(capsys.readouterr())
        assert status in (returned, None), said
        return said

    return run


@pytest.fixture
def graded(cs42, runs):
    """class/ has right files from Oak and Yew, and has been graded into out/."""
    write({f"class/{OAK}": RIGHT, f"class/{YEW}": RIGHT})
    cs42(*REGRADE)
    runs.clear()
