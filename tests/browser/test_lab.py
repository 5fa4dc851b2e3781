import json

from playwright.sync_api import expect

from cs42lib.jupyter.labfiles import HINT
from cs42lib.lessons.updating import CHECKSUMS
from tests.browser.driver import KERNEL, NOTEBOOK


def test_lab_opens_on_the_first_lesson_and_its_checks_pass(lab):
    lab.page.goto(f"{lab.server.url}/?token={lab.server.token}")
    lab.wait_for("00-start-here.ipynb")
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".jp-OutputArea").get_by_text("Everything works.")).to_be_visible()
    expect(lab.page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
    lab.page.locator(".widget-slider").get_by_role("slider").press("End")
    expect(lab.page.locator(".widget-hprogress .progress > div")).to_have_attribute(
        "style", "position: absolute; bottom: 0px; left: 0px; width: 100%; height: 100%;"
    )


def test_a_saved_game_survives_a_reload_and_a_dead_one_leaves_a_hint(lab):
    name = "03-mastermind.ipynb"
    app = lab.start_app(name)
    app.get_by_role("button", name="Guess").click()
    expect(app.locator(".cs42-played")).to_have_count(1)
    lab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    saved = (lab.server.folder / name).read_bytes()
    lab.open(name)
    expect(app.locator(".cs42-played")).to_have_count(1)

    for stop in [f"{KERNEL}.restart()", "jupyterapp.serviceManager.sessions.shutdownAll()"]:
        lab.page.evaluate(f"() => {stop}")
        lab.open(name)
        expect(lab.page.get_by_text(HINT)).to_be_visible()
    assert (lab.server.folder / name).read_bytes() == saved


def test_a_tab_from_before_an_update_asks_first_and_loses_nothing(lab):
    path = lab.server.folder / "00-start-here.ipynb"
    lab.open(path.name)
    lab.page.evaluate(f"{NOTEBOOK}.context.model.cells.get(0).sharedModel.setSource('Saved')")
    lab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    updated = json.loads(path.read_bytes())
    updated["metadata"][CHECKSUMS] = "newer"
    path.write_text(json.dumps(updated), encoding="utf-8")
    lab.page.evaluate(f"{NOTEBOOK}.context.model.cells.get(0).sharedModel.setSource('Mine')")
    overwrite = lab.page.get_by_role("button", name="Overwrite")
    expect(overwrite).to_be_visible()
    assert json.loads(path.read_bytes()) == updated
    overwrite.click()
    lab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    assert [json.loads(p.read_bytes()) for p in path.parent.glob("earlier/00-*")] == [updated]
