"""Play the app in JupyterLab, with the mouse and the keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.driver import press


def pose(lab):
    """The app as its picture in the docs shows it."""
    source = "from cs42lib import wordgame; wordgame.app(hand='aeijkprtwz', time_limit=30)"
    app = lab.start_app("04-word-game.ipynb", source)
    app.get_by_role("button", name="Start the clock").click()
    lab.page.keyboard.type("jaw\nzip", delay=800)
    return app


def test_word_game_loses_no_keystroke(lab):
    source = "from cs42lib import wordgame; wordgame.app(hand='himhimcamzq')"
    app = lab.start_app("04-word-game.ipynb", source)
    for delay in (0, 40):
        press(app, "Start the clock")
        lab.page.keyboard.type("him\nhim\nxx\ncam", delay=delay)
        lab.page.keyboard.press("Shift+Enter")
        lab.page.keyboard.type("qi", delay=delay)
        expect(app.locator("tbody td:first-child")).to_have_text(["him", "him", "cam"])
        expect(app.locator(".cs42-tile")).to_have_text(["z10", "q10"])
        press(app, "Finish hand")
        expect(app.get_by_role("textbox")).to_have_value("qi")  # clicking away didn't send it
        press(app, "Replay hand")


def test_word_game_clock_ticks_and_ends_the_hand(lab):
    app = lab.start_app("04-word-game.ipynb")
    app.get_by_label("Time limit").select_option("15 s")
    timer = app.get_by_role("timer")
    expect(timer).to_have_text("15.0 s")
    app.get_by_role("button", name="Start the clock").dblclick(delay=100)
    expect(app.locator(".cs42-tile sub")).to_have_count(7)
    expect(app.get_by_role("textbox")).to_be_focused()
    expect(timer).to_have_text(re.compile(r"^[1-9]\.\d s"))
    expect(app.get_by_role("status")).to_contain_text("Time is up!")
    expect(timer).to_have_text("0.0 s")
