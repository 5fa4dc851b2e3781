"""JupyterLab before 4.7 asks for a widget's events to run on other threads.

They could then run while `check` has replaced the screen and the keyboard. From 7.4, ipykernel
runs them on the thread that made the widget, whatever JupyterLab asks for.
"""

from playwright.sync_api import expect

from tests.browser import driver

SOURCE = """
import threading
from cs42lib import mastermind
game = mastermind.app()
game.children += (game.button("Ask", lambda: game.say(threading.current_thread().name)),)
game
"""


def test_events_run_on_the_main_thread(browser, tmp_path, monkeypatch):
    threads = {"commsOverSubshells": "perCommTarget"}
    monkeypatch.setitem(driver.SETTINGS, "apputils-extension/kernels-settings", threads)
    with driver.Server(tmp_path) as server:
        lab = driver.Lab(browser, server)
        app = lab.start_app("03-mastermind.ipynb", SOURCE)
        assert lab.page.evaluate(f"{driver.KERNEL}.commsOverSubshells") == "perCommTarget"
        driver.press(app, "Ask")
        expect(app).to_contain_text("MainThread")
        lab.close()
