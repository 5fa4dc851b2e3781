import importlib
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import cs42lib.lessons


@pytest.fixture
def notebook(tmp_path, monkeypatch, capsys):
    """Runs cells in IPython, in an empty folder, and returns what the last one showed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    config = Config(HistoryManager={"enabled": False})

    def restart():
        InteractiveShell.clear_instance()
        run.shell = InteractiveShell.instance(config=config)
        importlib.reload(cs42lib.lessons)  # a new kernel would import it anew
        run("from cs42lib.lessons import *")

    def run(*cells, id=None):
        for cell in cells:
            capsys.readouterr()
            run.shell.run_cell(cell, store_history=True, cell_id=id).raise_error()
        return capsys.readouterr().out

    run.restart = restart
    restart()
    yield run
    InteractiveShell.clear_instance()
