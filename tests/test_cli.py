import pickle

import pytest

from cs42lib.cli import COMMANDS, main
from cs42lib.problems import NAMES
from tests.helpers import python

GREETINGS = {"mandelbrot": "Saved", "markov": "How many training"}
GREETINGS |= {"mastermind": "Welcome", "wordgame": "Enter n"}


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert stop.value.code == 0
    assert f"usage: cs42 {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("problem", "greeting"),
    GREETINGS.items(),
)
def test_main_trick_starts_each_program_and_end_of_input_leaves_quietly(
    problem, greeting, tmp_path
):
    for name in ("random", "numbers", "string"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A student wrote this.')")
    result = python("-m", f"cs42lib.{problem}", cwd=tmp_path)
    assert result.stdout.startswith(greeting)
    assert (result.returncode, result.stderr) == (0, "")


def test_ctrl_c_leaves_quietly(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert main(["mastermind"]) == 130


def test_a_file_that_ends_early_is_not_taken_for_the_end_of_input(monkeypatch):
    monkeypatch.setattr("cs42lib.mandelbrot.console.run", lambda _: pickle.loads(b""))
    with pytest.raises(EOFError):
        main(["mandelbrot"])


@pytest.mark.parametrize("problem", NAMES)
def test_a_problem_loads_nothing_heavy_and_no_other_problem(problem):
    loaded = python("-c", f"import sys, cs42lib.{problem}; print(*sys.modules)").stdout.split()
    others = {f"cs42lib.{other}" for other in NAMES if other != problem}
    assert f"cs42lib.{problem}" in loaded
    assert not set(loaded) & {"ipywidgets", "matplotlib", "pandas", "numba", *others}


def test_the_parser_loads_nothing_heavy():
    code = "import sys, cs42lib.cli as c; [*map(c.make_parser, c.COMMANDS)]; print(*sys.modules)"
    loaded = python("-c", code).stdout.split()
    assert "cs42lib.jupyter.lab" in loaded
    assert not set(loaded) & {"ipywidgets", "matplotlib", "pandas", "numba", "voila"}
