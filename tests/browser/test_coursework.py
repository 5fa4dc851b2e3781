"""Coursework over several sittings, in JupyterLab: restarts, and handing in more than once."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driver import KERNEL, NOTEBOOK

SET_UP = """from cs42lib.exercises import check
from cs42lib.lessons import hand_in, ready, resume

resume("mandelbrot")"""
MULT = "def mult(c, n):\n    return sum(c for _ in range(n))\n\n\ncheck(mult)"
UPDATE = "def update(c, n):\n    return update(c, n - 1) ** 2 + c if n else 0\n\n\ncheck(update)"
CELLS = {
    "set-up": SET_UP,
    "imports": SET_UP.partition(", resume")[0],  # all that an earlier edition has
    "mult": "def mult(c, n):\n    ...\n\n\ncheck(mult)",
    "update": "def update(c, n):\n    ...\n\n\ncheck(update)",
    "ready": "ready(mult, update)",
    "hand-in": 'hand_in("mandelbrot")',
}


def start(lab, name):
    cells = [new_code_cell(source) for source in CELLS.values()]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), lab.server.folder / name)
    (lab.server.folder / "hw7pr1.py").unlink(missing_ok=True)
    lab.open(name)


def run(lab, cell, source=None):
    """Run one of the cells, perhaps after typing in it, and return its output."""
    index = list(CELLS).index(cell)
    lab.page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {index}")
    if source:
        lab.page.evaluate(
            f"s => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(s)", source
        )
    lab.command("notebook:run-cell")
    return lab.page.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea")


def save_and_restart(lab):
    lab.command("docmanager:save")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    lab.page.wait_for_function(
        f"{KERNEL}.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
    )


def test_a_restart_and_a_second_hand_in_lose_nothing(lab, tmp_path):
    file = lab.server.folder / "hw7pr1.py"
    start(lab, "01-mandelbrot.ipynb")
    expect(run(lab, "set-up")).to_contain_text("No saved work")
    expect(run(lab, "mult", MULT)).to_contain_text("passed")
    expect(run(lab, "update", UPDATE)).to_contain_text("passed")
    expect(run(lab, "hand-in")).to_contain_text("hw7pr1.py: 10 of 30")
    named = file.read_text(encoding="utf-8").replace("# Name:", "# Name: Ann Ng")
    file.write_text(named, encoding="utf-8")

    save_and_restart(lab)
    run(lab, "imports")
    expect(run(lab, "ready")).to_contain_text("has forgotten")
    run(lab, "mult")
    expect(run(lab, "hand-in")).to_contain_text("Nothing was written")
    assert file.read_text(encoding="utf-8") == named
    lab.page.screenshot(path=tmp_path / "forgotten.png")

    expect(run(lab, "set-up")).to_contain_text("update. The next function to write is in_mset.")
    expect(run(lab, "ready")).to_have_text("[6]:True")
    run(lab, "mult", MULT.replace("(n))", "(n))  # adds"))
    expect(run(lab, "hand-in")).to_contain_text("hw7pr1.py: 10 of 30")
    assert file.read_text(encoding="utf-8").startswith(named.partition("# Made")[0])
    assert "# adds" in file.read_text(encoding="utf-8")
    assert list(lab.server.folder.glob("*.py")) == [file]
    lab.page.screenshot(path=tmp_path / "handed-in.png")


def test_a_renamed_notebook_resumes_and_a_renamed_function_is_not_checked(lab):
    start(lab, "first name.ipynb")
    run(lab, "imports")
    run(lab, "mult", MULT)
    lab.page.evaluate(f"{NOTEBOOK}.context.rename('second name.ipynb')")
    save_and_restart(lab)
    expect(run(lab, "set-up")).to_contain_text("Back from second name.ipynb")
    shown = run(lab, "mult", MULT.replace("def mult", "def times"))
    expect(shown).to_contain_text("The cell of mult no longer defines it")
