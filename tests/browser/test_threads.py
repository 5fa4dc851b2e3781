"""JupyterLab before 4.7 runs a widget's events on other threads, even while a cell is running."""

from playwright.sync_api import expect

from tests.browser import driver

APP = """
import threading
from cs42lib import mastermind
from cs42lib.exercises import check

pressed = threading.Event()

def random_code(holes, colors):
    print("from the app")
    pressed.set()
    return [0] * holes

def wait_for_a_press(text):
    pressed.clear()
    game.say("Press now")
    print(text if pressed.wait(25) else "no press came")

game = mastermind.app(using=[random_code])
game
"""
CHECK = """
report = check(wait_for_a_press, against=lambda text: print(text), calls=["mine"])
print("Afterwards:", report.verdict)
"""


def test_a_press_during_a_check_disturbs_neither(browser, tmp_path, monkeypatch):
    threads = {"commsOverSubshells": "perCommTarget"}
    monkeypatch.setitem(driver.SETTINGS, "apputils-extension/kernels-settings", threads)
    with driver.Server(tmp_path) as server:
        lab = driver.Lab(browser, server)
        app = lab.start_app("03-mastermind.ipynb", APP)
        lab.command("notebook:insert-cell-below")
        lab.page.evaluate(
            f"text => {driver.NOTEBOOK}.content.activeCell.model.sharedModel.setSource(text)", CHECK
        )
        lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        expect(app).to_contain_text("Press now")
        driver.press(app, "New game")
        expect(lab.page.get_by_text("Afterwards: passed all 1 tries")).to_be_visible()
        assert lab.errors() == []
        lab.close()
