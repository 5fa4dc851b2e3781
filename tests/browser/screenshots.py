"""Retake the pictures in docs/images: all of them, or those of the problems named."""

import io
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from cs42lib.problems import all_problems
from tests.browser.driver import Lab, Server, chromium

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
LESSONS = {problem.name: problem.lesson for problem in all_problems()}


def main():
    expect.set_options(timeout=30_000)  # as in the tests
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, chromium() as browser:
        for name in sys.argv[1:] or LESSONS:
            lab = Lab(browser, server, height=1300)
            app = import_module(f"tests.browser.test_{name}").pose(lab)
            lab.page.mouse.move(0, 0)
            lab.page.wait_for_timeout(500)  # for the fades to finish
            picture = Image.open(io.BytesIO(app.screenshot())).convert("RGB")
            picture = picture.quantize(kmeans=200)  # a third of the bytes
            picture.save(IMAGES / f"{LESSONS[name]}.png", optimize=True)
            lab.close()


if __name__ == "__main__":
    main()
