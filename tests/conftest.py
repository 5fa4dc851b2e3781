import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
