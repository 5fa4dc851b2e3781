"""Play the app in JupyterLab, with the mouse and the keyboard."""

import re

from playwright.sync_api import expect

from cs42lib.mastermind import score
from tests.browser.driver import press

THEIR_CODE = """
from cs42lib import mastermind

def random_code(holes, colors):
    return [2, 4, 1, 5]

def score(secret, guess):
    while guess == [3, 3, 3, 3]:
        pass
    black = sum(a == b for a, b in zip(secret, guess))
    return black, sum(color in secret for color in guess) - black

mastermind.app(rounds=8, using=[random_code, score])
"""


def pose(lab):
    """The app as its picture in the docs shows it: a student's score gets a round wrong."""
    app = lab.start_app("03-mastermind.ipynb", THEIR_CODE)
    for played, guess in enumerate(["0123", "3405", "2245"], 1):
        choose(app, guess)
        press(app, "Guess")
        expect(app.locator(".cs42-played")).to_have_count(played)
    return app


def choose(app, code):
    for hole, color in enumerate(code):
        app.get_by_label(f"Hole {hole}", exact=True).press(str(color))


def colors(pegs):
    return [int(text) for text in pegs.all_inner_texts()]


def test_mastermind(lab):
    app = lab.start_app("03-mastermind.ipynb")
    cells = lab.cell_types()
    you_guess(app)
    the_computer_guesses(app)
    watch_a_strategy(app)
    a_setting_is_refused(app)
    assert lab.cell_types() == cells  # JupyterLab didn't take the digits for its shortcuts


def you_guess(app):
    app.get_by_label("Rounds", exact=True).select_option("5")
    expect(app.locator(".cs42-rounds .cs42-round")).to_have_count(5)
    app.get_by_label("Coach").check()
    app.get_by_label("Debug").check()
    pegs, played = app.locator(".cs42-secret .cs42-peg"), app.locator(".cs42-played")
    expect(pegs).to_have_text([re.compile("[0-5]")] * 4)
    secret = colors(pegs)
    wrong = [(secret[0] + 1) % 6, secret[2], secret[1], secret[3]]
    choose(app, wrong)
    press(app, "Guess")
    expect(played.locator(".cs42-peg")).to_have_text([str(color) for color in wrong])
    expect(played.locator(".cs42-black")).to_have_count(score(secret, wrong).black)
    expect(played.locator(".cs42-white")).to_have_count(score(secret, wrong).white)
    expect(app.locator(".cs42-coach")).to_contain_text("could have been the secret")
    press(app, "Hint")
    expect(app.get_by_role("status")).to_contain_text("I would play")
    choose(app, secret)
    app.get_by_role("button", name="Guess").press("Enter")
    expect(app.get_by_role("status")).to_contain_text("You got it in 2 rounds!")
    press(app, "New game")
    expect(played).to_have_count(0)


def the_computer_guesses(app):
    status, played, secret = app.get_by_role("status"), app.locator(".cs42-played"), (5, 4, 4, 3)

    def reply(black, white, rounds):
        app.get_by_label("Black").select_option(str(black))
        app.get_by_label("White").select_option(str(white))
        app.get_by_role("button", name="Reply").dblclick(delay=60)  # which is one reply
        expect(played).to_have_count(rounds)

    def truth():
        return score(secret, colors(app.locator(".cs42-now .cs42-peg")))

    app.get_by_label("Game").select_option(label="Computer guesses")
    reply(3, 1, rounds=0)
    expect(status).to_contain_text("impossible")
    reply(*truth(), rounds=1)
    reply(0, 0, rounds=2)  # a mistake, after which no colour is left
    expect(status).to_contain_text("rounds 0 and 1")
    choose(app, secret)
    press(app, "Check")
    expect(status).to_contain_text("Round 1 should be")
    expect(app.locator(".cs42-flagged")).to_have_count(1)
    press(app, "Undo")
    expect(played).to_have_count(1)
    for rounds in range(2, 7):
        reply(*(answer := truth()), rounds)
        if answer.black == 4:
            break
    expect(status).to_contain_text("I got it")


def watch_a_strategy(app):
    app.get_by_label("Game").select_option(label="Watch a strategy")
    app.get_by_role("button", name="Next guess").wait_for()
    app.get_by_label("Strategy").select_option("knuth")
    choose(app, "2521")
    expect(app.locator(".cs42-secret .cs42-peg")).to_have_text(list("2521"))
    press(app, "Next guess")
    expect(app.locator(".cs42-played .cs42-peg")).to_have_text(list("0011"))
    press(app, "Finish")
    expect(app.get_by_role("status")).to_contain_text("I got it")
    expect(app.locator(".cs42-played").last.locator(".cs42-peg")).to_have_text(list("2521"))


def a_setting_is_refused(app):
    game = app.get_by_label("Game")
    game.select_option(label="You guess")  # with knuth still chosen
    app.get_by_label("Rounds", exact=True).wait_for()
    app.get_by_label("Holes").select_option("10")
    expect(app.locator(".cs42-secret .cs42-peg")).to_have_count(10)
    game.select_option(label="Watch a strategy")
    expect(app.get_by_role("status")).to_contain_text("Use the strategy best")
    expect(game).to_have_value("You guess")
    expect(app.get_by_label("Strategy")).to_have_value("knuth")


def test_their_code(lab):
    app = pose(lab)
    expect(app).to_contain_text("Running on your random_code and score.")
    flagged = app.locator(".cs42-flagged")
    expect(flagged).to_contain_text("2 black and 2 white")
    expect(flagged.locator(".cs42-black").first).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(app.locator(".cs42-findings")).to_contain_text("Round 2 should be 2 black and 1 white")
    expect(app.locator(".cs42-pairing line")).to_have_count(3)
    choose(app, "3333")
    press(app, "Guess")
    expect(app.get_by_role("status")).to_contain_text(
        re.compile("Your score ran out of time.*line")
    )
    choose(app, "2415")
    press(app, "Guess")
    expect(app.get_by_role("status")).to_contain_text("You got it in 4 rounds!")
