"""Play the app in JupyterLab, with the mouse and the keyboard."""

import re

from playwright.sync_api import expect

from cs42lib.mastermind import score
from tests.browser.driver import press


def pose(lab):
    """The app as its picture in the docs shows it."""
    source = "from cs42lib import mastermind; mastermind.app(rounds=8, seed=7)"
    app = lab.start_app("03-mastermind.ipynb", source)
    for played, guess in enumerate(["0011", "1223", "2415", "3152"], 1):
        for hole, color in enumerate(guess):
            app.get_by_label(f"Hole {hole}").select_option(color)
        app.get_by_role("button", name="Guess").click()
        expect(app.locator(".cs42-played")).to_have_count(played)
    return app


def test_mastermind(lab):
    app = lab.start_app("03-mastermind.ipynb")
    app.get_by_label("Holes", exact=True).select_option("3")
    app.get_by_label("Rounds").select_option("5")
    app.get_by_label("Colours").select_option("4")
    app.get_by_label("Debug").check()
    pegs = app.locator(".cs42-secret .cs42-peg")
    expect(pegs).to_have_text([re.compile("[0-3]")] * 3)
    secret = [int(text) for text in pegs.all_inner_texts()]
    cells = lab.cell_types()

    def guess(code):
        for hole, color in enumerate(code):
            app.get_by_label(f"Hole {hole}").press(str(color))
        press(app, "Guess")

    wrong = [(secret[0] + 1) % 4, secret[2], secret[1]]
    guess(wrong)
    played = app.locator(".cs42-played")
    expect(played.locator(".cs42-peg")).to_have_text([str(color) for color in wrong])
    expect(played.locator(".cs42-black")).to_have_count(score(secret, wrong).black)
    expect(played.locator(".cs42-white")).to_have_count(score(secret, wrong).white)
    guess(secret)
    expect(app.get_by_role("status")).to_contain_text("You got it in 2 rounds!")
    assert lab.cell_types() == cells  # JupyterLab didn't take the digits for its shortcuts
    press(app, "New game")
    expect(played).to_have_count(0)
