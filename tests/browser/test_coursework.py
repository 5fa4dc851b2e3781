"""Coursework over several sittings, in JupyterLab. Nobody ever presses Save."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

from cs42lib.course.solutions import sources_by_name
from cs42lib.wordgame import answers
from tests.browser.driver import NOTEBOOK, Lab

LESSON = "04-word-game.ipynb"
ANSWERS = sources_by_name(answers)
SET_UP, HAND_IN, ESSAY = 'resume("wordgame")', 'hand_in("wordgame"', "problem_5 = "
AS_ANN = f'{HAND_IN}, name="Ann Ng", partner="Bo Li")'


def go_to(lab, text):
    """Make the first code cell that has this text the active one, and return it."""
    index = lab.page.evaluate(
        f"""text => {{
            const cells = {NOTEBOOK}.content;
            return cells.activeCellIndex = cells.widgets.findIndex(
                ({{model}}) => model.type === 'code' && model.sharedModel.source.includes(text));
        }}""",
        text,
    )
    return lab.page.locator(".jp-Notebook .jp-Cell").nth(index)


def type_in(lab, text, source):
    """Type over the cell that has this text."""
    go_to(lab, text).locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(source)


def run(lab, text, source=None):
    """Run the cell that has this text, perhaps after typing over it. Return its output."""
    cell = go_to(lab, text)
    if source:
        type_in(lab, text, source)
    lab.command("notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def answer(lab, name, comment=""):
    source = f"{comment}{ANSWERS[name]}\n\n\ncheck({name})"
    expect(run(lab, f"def {name}(", source)).to_contain_text("passed")


def wait_until_saved(path, text):
    """Wait for half of the two minutes after which JupyterLab would save anyway."""
    give_up = time.monotonic() + 60
    while text not in path.read_text(encoding="utf-8"):
        assert time.monotonic() < give_up
        time.sleep(0.2)


@contextmanager
def sitting(browser, server):
    """A new tab and a new kernel. Both are ended afterwards."""
    lab = Lab(browser, server)
    lab.open(LESSON)
    yield lab
    assert lab.errors() == []
    lab.close()


def photograph(output, path):
    output.scroll_into_view_if_needed()
    output.page.screenshot(path=path)


def test_three_sittings_hand_in_the_newest_work_twice(lab, browser, server, tmp_path):
    notebook, file = server.folder / LESSON, server.folder / "ps5.py"
    with sitting(browser, server) as tab:
        expect(run(tab, SET_UP)).to_contain_text("No saved work")
        answer(tab, "update_hand")
        answer(tab, "get_words_to_points")
        answer(tab, "is_valid_word", "# The first day\n")
        wait_until_saved(notebook, "# The first day")

    with sitting(browser, server) as tab:
        expect(shown := run(tab, SET_UP)).to_contain_text("is_valid_word. Go on with Sitting 2.")
        photograph(shown, tmp_path / "resumed.png")
        answer(tab, "pick_best_word", "# The second day\n")
        run(tab, ESSAY, f"{ESSAY}'A draft.'")
        expect(shown := run(tab, HAND_IN, AS_ANN)).to_contain_text("automatic points")
        photograph(shown, tmp_path / "handed-in.png")
        first = file.read_text(encoding="utf-8")
        for part in ("# Name: Ann Ng", "# The first day", "# The second day", "# A draft."):
            assert part in first
        answer(tab, "pick_best_word", "# Changed after handing in\n")
        wait_until_saved(notebook, "# Changed after handing in")

    with sitting(browser, server) as tab:
        expect(run(tab, SET_UP)).to_contain_text("function to write is get_word_rearrangements")
        type_in(tab, ESSAY, f"{ESSAY}'The final essay.'")
        expect(shown := run(tab, HAND_IN)).to_contain_text("Nothing was written")
        expect(shown).to_contain_text("problem_5")
        photograph(shown, tmp_path / "not-run.png")
        assert file.read_text(encoding="utf-8") == first

        run(tab, ESSAY)
        with tab.page.expect_download() as download:
            run(tab, HAND_IN).get_by_role("link", name="Download it").click()
        second = download.value.path().read_text(encoding="utf-8")
        assert download.value.suggested_filename == file.name

    assert second == file.read_text(encoding="utf-8")
    for part in ("# Name: Ann Ng", "# The first day", "# Changed after", "# The final essay."):
        assert part in second
    assert list(server.folder.glob("ps5*")) == [file]
    assert [path.read_text("utf-8") for path in server.folder.glob("earlier/*")] == [first]


def test_a_renamed_notebook_resumes_and_a_renamed_function_is_not_checked(lab):
    lab.open(LESSON)
    run(lab, SET_UP)
    answer(lab, "update_hand", "# Mine\n")
    lab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    lab.page.evaluate(f"{NOTEBOOK}.context.rename('second name.ipynb')")
    expect(run(lab, SET_UP)).to_contain_text("The next function to write is get_words_to_points")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    lab.wait_for("second name.ipynb")
    expect(run(lab, SET_UP)).to_contain_text("Back from second name.ipynb")
    answer(lab, "update_hand")
    shown = run(lab, "def update_hand(", "def renamed(hand, word): ...\ncheck(update_hand)")
    expect(shown).to_contain_text("The cell of update_hand no longer defines it")
