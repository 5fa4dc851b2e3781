import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


@pytest.fixture
def notebook(tmp_path, monkeypatch, capsys):
    """Runs cells in IPython, in an empty folder, and returns what the last one showed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in cells:
            capsys.readouterr()
            shell.run_cell(cell, store_history=True).raise_error()
        return capsys.readouterr().out

    run("from cs42lib.lessons import *")
    return run
