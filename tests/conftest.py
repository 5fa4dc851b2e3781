import pytest
from hypothesis import settings

from cs42lib.common.paths import NOTEBOOKS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
BESIDE_THE_LESSONS = set(NOTEBOOKS.rglob("*"))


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
