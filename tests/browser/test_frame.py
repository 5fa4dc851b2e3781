"""What the frame does for any app: single clicks, its own keys, and a kernel that has gone."""

from playwright.sync_api import expect

from tests.browser.driver import KERNEL, NOTEBOOK, press

COUNTER = """import os, ipywidgets as widgets
from cs42lib.widgets.frame import App, row

class Counter(App):
    def __init__(self):
        super().__init__("Counter", "")
        self.done, self.top = [], row()
        toggle = widgets.ToggleButton(description="Toggle")
        box = widgets.Checkbox(description="Box")
        self.watch(lambda: self.done.append("toggle"), toggle)
        self.watch(lambda: self.done.append("box"), box)
        add = self.button("Add", lambda: self.done.append("add"))
        trap = self.button("Trap", lambda: self.done.append("trap"))
        self.top.children = [self.button("Swap", lambda: setattr(self.top, "children", [trap]))]
        die = self.button("Die", lambda: os._exit(1))
        self.lay_out(self.top, row(add, toggle, box, die), self.message)

    def redraw(self):
        self.say(" ".join(self.done))

Counter()"""
APPS = """from cs42lib import mandelbrot, markov, mastermind, wordgame
display(mandelbrot.app(), markov.app(), mastermind.app(), wordgame.app())"""


def test_a_double_click_does_one_thing_and_a_dead_app_says_so(lab):
    app, mouse = lab.start_app("00-start-here.ipynb", COUNTER), lab.page.mouse
    for name in ("Add", "Toggle", "Box"):
        app.get_by_text(name, exact=True).dblclick()
    press(app, "Swap")
    expect(app.get_by_role("button", name="Trap")).to_be_visible()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    for _ in range(2):
        app.get_by_role("button", name="Add").press("Enter")
    app.get_by_role("button", name="Add").hover()
    for count in (3, 4):  # as the system counts them when someone clicks on and on
        lab.page.wait_for_timeout(300)
        mouse.down(click_count=count)
        mouse.up(click_count=count)
    expect(app.get_by_role("status")).to_have_text("add toggle box add add add add")

    for end in (
        lambda: press(app, "Die"),
        lambda: lab.page.evaluate(f"() => {KERNEL}.restart()"),
        lambda: lab.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()"),
    ):
        lab.wait_for("00-start-here.ipynb")
        lab.command("notebook:run-cell")
        expect(app.get_by_role("status")).to_have_text("")
        expect(app.locator("[inert]")).to_have_count(0)
        end()
        expect(app.get_by_role("alert")).to_contain_text("This app has stopped")
        assert app.get_by_text("Add").evaluate("button => !!button.closest('[inert]')")
        for dialog in lab.page.locator(".jp-Dialog .jp-mod-accept").all():
            dialog.click()


def test_each_app_keeps_its_keys_in_notebook_7(lab):
    lab.route = "notebooks"
    lab.start_app("00-start-here.ipynb", APPS)
    apps, keyboard, cells = lab.page.locator(".cs42-app"), lab.page.keyboard, lab.cell_types()
    expect(apps.locator(".cs42-message[role=status]")).to_have_count(4)
    fractal, writer, board, words = apps.all()

    picture = fractal.get_by_role("application")
    picture.focus()
    keyboard.type("x++")
    expect(fractal.get_by_role("slider", name="Zoom")).to_have_attribute("aria-valuenow", "2.0")
    order = writer.get_by_role("slider", name="Order k")
    order.press("ArrowUp")
    expect(order).to_have_attribute("aria-valuenow", "3.0")
    board.get_by_label("Hole 0").press("3")
    board.get_by_role("button", name="Guess", exact=True).press("Enter")
    expect(board.locator(".cs42-played")).to_have_count(1)
    expect(board.get_by_label("Hole 0", exact=True)).to_have_value("3")
    press(words, "Start the clock")
    expect(words.get_by_role("button", name="Shuffle")).to_be_enabled()
    keyboard.type("xddzq")
    keyboard.press("Shift+Enter")
    expect(words.get_by_role("status")).to_contain_text("xddzq", ignore_case=True)
    assert lab.cell_types() == cells

    active = lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex")
    picture.press("Shift+Enter")
    lab.page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {active + 1}")


def test_presses_during_an_input_prompt_do_nothing_and_each_app_says_why(lab):
    lab.start_app(
        "00-start-here.ipynb", APPS.replace("mastermind.app(", "mastermind.app(mode='computer'")
    )
    apps = lab.page.locator(".cs42-app")
    expect(apps.locator(".cs42-message[role=status]")).to_have_count(4)
    fractal, writer, board, words = apps.all()
    lab.command("notebook:insert-cell-below")
    lab.page.evaluate(f"{NOTEBOOK}.content.activeCell.model.sharedModel.setSource('input()')")
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    prompt, text = lab.page.locator(".jp-Stdin-input"), writer.locator(".cs42-text")
    expect(prompt).to_be_visible()
    written, zoom = text.inner_text(), fractal.get_by_role("slider", name="Zoom")

    def press_in_each():
        fractal.get_by_role("application").click(position={"x": 99, "y": 99})
        press(writer, "Generate again")
        press(board, "Reply")
        press(words, "Start the clock")

    for _ in range(2):
        board.get_by_role("button", name="Reply").press("Enter")
    press_in_each()
    expect(apps.get_by_text("Python is busy, or waiting for input")).to_have_count(4)
    prompt.press("Enter")
    expect(apps.get_by_text("Python was busy when you pressed")).to_have_count(4)
    expect(apps.locator(".cs42-busy:visible")).to_have_count(0)
    expect(board.locator(".cs42-played")).to_have_count(0)
    expect(words.get_by_role("button", name="Shuffle")).to_be_disabled()
    assert (text.inner_text(), zoom.get_attribute("aria-valuenow")) == (written, "0.0")

    press_in_each()
    expect(zoom).to_have_attribute("aria-valuenow", "1.0")
    expect(text).not_to_have_text(written, use_inner_text=True)
    expect(board.locator(".cs42-played")).to_have_count(1)
    expect(words.get_by_role("button", name="Shuffle")).to_be_enabled()
