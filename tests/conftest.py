import os
import subprocess
import sys
from contextlib import nullcontext

import pytest
from hypothesis import settings

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.course.catalog import start_course

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
BESIDE_THE_LESSONS = set(NOTEBOOKS.rglob("*"))


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run a sample of the tests")


def pytest_collection_modifyitems(config, items):
    """With --quick, keep the five main notebooks, and one case of each test that isn't slow."""
    if config.getoption("--quick"):
        first_cases = {}
        for item in items:
            is_other_notebook = item.path.suffix == ".ipynb" and item.path.parent != NOTEBOOKS
            is_slow = item.path.parent.name == "browser" or item.name.startswith(
                "test_every_mutant"
            )
            if not (is_other_notebook or is_slow):
                first_cases.setdefault(item.nodeid.partition("[")[0], item)
        config.hook.pytest_deselected(items=list(set(items) - set(first_cases.values())))
        items[:] = first_cases.values()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """With --quick, skip a test when it starts another Python, as nearly all slow tests do."""
    start = subprocess.Popen.__init__

    def start_or_skip(process, command, *args, **options):
        if "python" in str(command[0]).lower():
            pytest.skip("--quick starts no other Python")
        start(process, command, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        if item.config.getoption("--quick") and item.path.suffix != ".ipynb":
            patch.setattr(subprocess.Popen, "__init__", start_or_skip)
        return (yield)


def pytest_sessionfinish(session):
    """nbval runs each untouched lesson where it lies, and that must leave nothing behind."""
    if litter := sorted(map(str, set(NOTEBOOKS.rglob("*")) - BESIDE_THE_LESSONS)):
        print(f"\nFAILED: a lesson wrote {', '.join(litter)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def our_own_course():
    """No test leaves its course.py in the catalogue."""
    yield
    start_course("")
    sys.modules.pop("course", None)


@pytest.fixture
def no_search(monkeypatch):
    """Leave out the search for a lead, which is most of the time that a failing check takes."""
    monkeypatch.setattr("cs42lib.checking.blame.find_lead", lambda *_: "")


@pytest.fixture
def without_jupyterlab(tmp_path, monkeypatch):
    """`cs42 lab` returns where it would start its server, and sees no server that is running."""
    monkeypatch.setattr(os, "environ", {**os.environ, "JUPYTER_RUNTIME_DIR": str(tmp_path / "run")})
    monkeypatch.setattr("cs42lib.jupyter.lab._launcher", lambda hub: lambda options: None)
    monkeypatch.setattr("cs42lib.jupyter.lab.serving", nullcontext)


@pytest.fixture
def typing(monkeypatch):
    """Script the keyboard. Prompts and answers are printed as a terminal would show them."""

    def script(*answers):
        remaining = iter(answers)

        def fake_input(prompt=""):
            answer = next(remaining)
            print(f"{prompt}{answer}")
            return answer

        monkeypatch.setattr("builtins.input", fake_input)

    return script


@pytest.fixture
def charts(monkeypatch):
    """Pyplot, with each chart kept open to be looked at."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    yield plt
    plt.close("all")
