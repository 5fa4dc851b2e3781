"""Play each app in JupyterLab, with the mouse and the keyboard."""

import re

from PIL import Image
from playwright.sync_api import expect

from cs42lib.mastermind import score


def press(app, name):
    app.get_by_role("button", name=name).click()


def slider(app, name):
    return app.get_by_role("slider", name=name)


def test_mandelbrot(lab):
    app = lab.start_app("01-mandelbrot.ipynb")
    picture = app.get_by_role("img")
    expect(picture).to_have_js_property("naturalWidth", 720)
    home = picture.get_attribute("src")
    for name, key, shown in [
        ("Centre ← →", "ArrowLeft", "Centre -0.530 + 0.000i · width 3"),
        ("Centre ↓ ↑", "ArrowRight", "Centre -0.530 + 0.030i · width 3"),
        ("Zoom", "ArrowRight", "Centre -0.530 + 0.030i · width 1.5"),
    ]:
        slider(app, name).press(key)
        expect(picture).to_have_attribute("alt", f"The Mandelbrot set. {shown}")
    assert picture.get_attribute("src") != home
    slider(app, "Iterations").press("Home")
    expect(app).to_contain_text(re.compile(r"9\d\.\d% black"))
    press(app, "Save PNG")
    expect(app).to_contain_text("Saved as mandelbrot.png")
    with Image.open(lab.server.folder / "mandelbrot.png") as saved:
        assert saved.size == (720, 480)


def test_markov(lab):
    app = lab.start_app("02-markov.ipynb")
    sentences = app.locator(".cs42-text p")
    expect(sentences).to_have_count(3)
    first = sentences.all_inner_texts()
    press(app, "Generate again")
    expect(sentences).not_to_have_text(first)
    press(app, "Lincoln")
    expect(app.get_by_role("status")).to_contain_text("Choose at least one training text")
    press(app, "Recipe")
    slider(app, "Order k").press("ArrowLeft")
    expect(app).to_contain_text("From Recipe. Each word is chosen by the 1 word before it.")
    slider(app, "Sentences").press("End")
    expect(sentences).to_have_count(20)


def test_markov_shows_text_as_text(lab):
    text = "<b>Pay</b> $5 or $x^2$ &amp; go."
    source = f"from cs42lib import markov; markov.app(texts={{'<i>Mine</i>': {text!r}}})"
    app = lab.start_app("02-markov.ipynb", source)
    expect(app.locator(".cs42-text p")).to_have_text([text] * 3)
    expect(app.get_by_role("button", name="<i>Mine</i>")).to_be_visible()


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
