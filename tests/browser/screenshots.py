"""Retake the pictures in docs/images, which the README and the saved notebooks show."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Lab, Server, chromium

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def mandelbrot(lab):
    app = lab.start_app("01-mandelbrot.ipynb")
    app.get_by_label("Go to").select_option("Seahorse valley")
    expect(app).to_contain_text("width 0.00586")
    expect(app).to_contain_text("% black", timeout=30_000)
    return app


def markov(lab):
    return lab.start_app("02-markov.ipynb")


def mastermind(lab):
    source = "from cs42lib import mastermind; mastermind.app(rounds=8, seed=7)"
    app = lab.start_app("03-mastermind.ipynb", source)
    for played, guess in enumerate(["0011", "1223", "2415", "3152"], 1):
        for hole, color in enumerate(guess):
            app.get_by_label(f"Hole {hole}").select_option(color)
        app.get_by_role("button", name="Guess").click()
        expect(app.locator(".cs42-played")).to_have_count(played)
    return app


def word_game(lab):
    source = "from cs42lib import wordgame; wordgame.app(hand='aeijkprtwz', time_limit=30)"
    app = lab.start_app("04-word-game.ipynb", source)
    app.get_by_role("button", name="Start the clock").click()
    lab.page.keyboard.type("jaw\nzip", delay=800)
    return app


def main():
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, chromium() as browser:
        lessons = sorted(server.folder.glob("0[1-4]-*.ipynb"))
        for lesson, pose in zip(lessons, [mandelbrot, markov, mastermind, word_game], strict=True):
            lab = Lab(browser, server, height=1300)
            app = pose(lab)
            lab.page.mouse.move(0, 0)
            lab.page.wait_for_timeout(500)  # for the fades to finish
            picture = Image.open(io.BytesIO(app.screenshot())).convert("RGB")
            picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE)  # a third of the bytes
            picture.save(IMAGES / f"{lesson.stem}.png", optimize=True)
            lab.close()


if __name__ == "__main__":
    main()
