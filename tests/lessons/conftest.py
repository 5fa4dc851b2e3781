import atexit
import importlib
import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell, new_notebook
from traitlets.config import Config

import cs42lib.lessons


@pytest.fixture
def notebook(tmp_path, monkeypatch, capsys):
    """Runs cells in IPython, in an empty folder, and returns what the last one showed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.delenv("CS42_AUTOSAVE", raising=False)
    monkeypatch.setattr("cs42lib.lessons.handing_in.WAIT_SECONDS", 0)
    config = Config(HistoryManager={"enabled": False})

    def restart():
        InteractiveShell.clear_instance()
        run.shell = InteractiveShell.instance(config=config)
        atexit.unregister(run.shell.atexit_operations)  # It would collect garbage for each shell.
        run("from cs42lib.exercises import check\nfrom cs42lib.lessons import *")
        importlib.reload(cs42lib.lessons)  # a new kernel would import it anew

    def run(*cells, id=None):
        for cell in cells:
            capsys.readouterr()
            run.shell.run_cell(cell, store_history=True, cell_id=id).raise_error()
        return capsys.readouterr().out

    def save(*cells, name="01-mandelbrot.ipynb"):
        """Save a notebook as the kernel's own. Each cell's id is its index."""
        code = [new_code_cell(cell, id=str(number)) for number, cell in enumerate(cells)]
        nbformat.write(new_notebook(cells=code), tmp_path / name)
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / name))

    def save_and_run(*cells):
        save(*cells)
        return run(*cells)

    run.restart, run.save, run.save_and_run = restart, save, save_and_run
    restart()
    yield run
    InteractiveShell.clear_instance()


@pytest.fixture
def unmarked(monkeypatch):
    """Running the checks and the rubric on a file takes seconds, so leave that report out."""
    monkeypatch.setattr("cs42lib.lessons.handing_in.report_on", lambda *_: ([], True))
