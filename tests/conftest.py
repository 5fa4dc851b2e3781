from collections import defaultdict

import pytest
from hypothesis import settings

from cs42lib.common.paths import NOTEBOOKS
from tests.helpers import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
BESIDE_THE_LESSONS = set(NOTEBOOKS.rglob("*"))
QUICK_CASES = 4  # of each test that has many


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run a sample of the tests")


def pytest_collection_modifyitems(config, items):
    """With --quick, leave out what is slow, and all but a few cases of each test."""
    if not config.getoption("--quick"):
        return
    cases = defaultdict(list)
    for item in items:
        if not is_slow(item):
            cases[item.nodeid.partition("[")[0]].append(item)
    kept = {item for group in cases.values() for item in evenly_spaced(group, QUICK_CASES)}
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def is_slow(item):
    """A browser test, a notebook other than the five main ones, or a test that is marked slow."""
    if item.path.suffix == ".ipynb":
        return item.path.parent != ROOT / "notebooks"
    return item.path.parent == ROOT / "tests" / "browser" or bool(item.get_closest_marker("slow"))


def evenly_spaced(items, most):
    return {items[len(items) * n // most] for n in range(most)}


def pytest_sessionfinish(session):
    """nbval runs each untouched lesson where it lies, and that must leave nothing behind."""
    if litter := sorted(map(str, set(NOTEBOOKS.rglob("*")) - BESIDE_THE_LESSONS)):
        print(f"\nFAILED: a lesson wrote {', '.join(litter)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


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
