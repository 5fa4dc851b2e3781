"""Play the app in JupyterLab, with the mouse and the keyboard."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import NOTEBOOK, press, slider

STUDENTS = """
from cs42lib import mandelbrot

def escape_time(c, n):
    z = 0
    for step in range(n):
        z = z * z + c
        if abs(z) > 2:
            return step + 1
    return 0

def in_mset(c, n):
    while c.real > 0.9:
        n = n + 1
    return abs(c) < 0.25

mandelbrot.app(using=[escape_time, in_mset])
"""


def pose(lab):
    """The app as its picture in the docs shows it."""
    app = lab.start_app("01-mandelbrot.ipynb", STUDENTS)
    lab.command("application:toggle-left-area")
    expect(app.locator(".cs42-captions")).to_contain_text("25 iterations")
    shows(app, "width 3$")
    return app


def shows(app, text):
    """Wait for the frame of this view, and for it to sit still in its place."""
    image = app.locator(".cs42-picture img")
    expect(image).to_have_attribute("alt", re.compile(text))
    expect(image).to_have_js_property("naturalWidth", 900)
    expect(image).to_have_css("scale", "1")


def choose_file(lab, app, button, name, data):
    with lab.page.expect_file_chooser() as chooser:
        press(app, button)
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})


def typed_numbers(app):
    return [float(word) for word in app.locator("textarea").input_value().split()[2::3]]


def test_mandelbrot(lab):
    app = lab.start_app("01-mandelbrot.ipynb")
    cells = lab.cell_types()
    shows(app, r"-0.500 \+ 0.000i · width 3$")
    for step in (use_the_mouse, use_a_shaky_hand, use_the_keyboard, go_deep_and_save, use_your_own):
        step(lab, app)
    assert lab.cell_types() == cells


def use_the_mouse(lab, app):
    picture, mouse = app.get_by_role("application"), lab.page.mouse
    picture.scroll_into_view_if_needed()
    app.get_by_role("tab", name="Coordinates").click()
    box = picture.bounding_box()

    def at(right, up):
        return box["x"] + box["width"] * (0.5 + right), box["y"] + box["height"] / 2 - box[
            "width"
        ] * up

    mouse.click(*at(-0.25, 0.1))
    shows(app, "width 1.5$")
    assert typed_numbers(app) == pytest.approx([-1.25, 0.3, 1.5], abs=0.01)
    mouse.down()
    mouse.move(*at(-0.05, 0.1), steps=12)
    mouse.up()
    expect(slider(app, "Centre ← →")).to_have_attribute("aria-valuenow", "-20.0")
    mouse.move(*at(0.4, 0))
    mouse.wheel(0, -200)
    shows(app, "width 0.75$")
    assert typed_numbers(app) == pytest.approx([-1.25, 0.3, 0.75], abs=0.01)
    expect(slider(app, "Zoom")).to_have_attribute("aria-valuenow", "2.0")
    for _ in range(3):
        press(app, "Back")
    shows(app, r"-0.500 \+ 0.000i · width 3$")
    app.get_by_role("tab", name="Orbit").click()
    app.locator(".cs42-ring").hover()
    mouse.down()
    mouse.move(*at(0.45, 0), steps=4)
    mouse.up()
    expect(app).to_contain_text(re.compile(r"c = 0.8\d+ . 0.00\di escapes at step 3"))


def drag_slider(lab, app, name, *shares):
    """Drag the handle to each of these shares of the track in turn, as slowly as a hand."""
    handle, mouse = slider(app, name), lab.page.mouse
    track = handle.locator("xpath=../..").bounding_box()
    handle.hover()
    mouse.down()
    for share in shares:
        mouse.move(track["x"] + track["width"] * share, track["y"], steps=2)
        lab.page.wait_for_timeout(60)
    mouse.up()


def use_a_shaky_hand(lab, app):
    zoom, typed = slider(app, "Zoom"), app.get_by_label("Type a zoom")
    for share, width in [(4 / 52, "0.75"), (7 / 52, "0.0938")]:
        drag_slider(lab, app, "Zoom", share + 0.05, share)
        shows(app, f"width {width}$")
    drag_slider(lab, app, "Zoom", *[1.05, 1.02] * 4)
    expect(zoom).to_have_attribute("aria-valuemax", "100.0")
    expect(typed).to_have_value("50")
    app.get_by_role("button", name="Back").dblclick()
    shows(app, "width 0.0938$")
    typed.clear()
    typed.press_sequentially("2.5\n")
    shows(app, "width 0.53$")
    for number in ("200", "5000"):  # the second is refused
        typed.fill(number)
        typed.press("Enter")
        expect(zoom).to_have_attribute("aria-valuenow", "200.0")
        expect(typed).to_have_value("200")
    press(app, "Home")
    for centre in ("2.500", "5.500"):
        drag_slider(lab, app, "Centre ← →", *[1.05, 1.02] * 2)
        shows(app, f"Centre {centre}")
        expect(slider(app, "Centre ← →")).to_have_attribute("aria-valuenow", "0.0")
    expect(app).to_contain_text("outside the set")
    app.get_by_label("Go to").select_option(index=2)
    app.get_by_label("Go to").press("p")
    shows(app, "width 0.0065$")
    expect(app).to_contain_text("c = -0.745300 + 0.112700i")
    app.locator(".cs42-ring").dblclick()
    shows(app, "width 0.00325$")
    press(app, "Back")
    shows(app, "width 0.0065$")
    press(app, "Home")
    shows(app, "width 3$")


def use_the_keyboard(lab, app):
    slider(app, "Centre ← →").press("ArrowLeft")
    slider(app, "Zoom").press("ArrowRight")
    shows(app, r"-0.530 \+ 0.000i · width 1.5$")
    for key in ["ArrowUp", "+", "+", "Backspace", "p"]:
        app.get_by_role("application").press(key)
    shows(app, r"-0.5300 \+ 0.1500i · width 0.75$")
    expect(app).to_contain_text("c = -0.5300 + 0.1500i lasts")
    slider(app, "Iterations").press("Home")
    expect(app).to_contain_text("10 iterations")
    expect(app.get_by_label("Auto iterations")).not_to_be_checked()
    app.get_by_role("application").press("Home")
    expect(app).to_contain_text("250 iterations")
    app.get_by_role("tab", name="Orbit").press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(app.locator("textarea")).to_be_visible()


def go_deep_and_save(lab, app):
    app.locator("textarea").fill("0 1 1e-200")
    press(app, "Go there")
    shows(app, "width 1e-200$")
    expect(slider(app, "Zoom")).to_have_attribute("aria-valuenow", "666.0")
    app.get_by_role("tab", name="Files").click()
    app.get_by_label("Size").fill("120x80")
    app.get_by_role("button", name="Save PNG").dblclick()
    expect(app).to_contain_text("Saved as mandelbrot.png")
    press(app, "Home")
    photo = io.BytesIO()
    Image.new("RGB", (900, 900), "red").save(photo, "BMP")  # large enough to go in pieces
    choose_file(lab, app, "Paint a photo", "me.bmp", photo.getvalue())
    shows(app, "width 3, with your photo")
    choose_file(lab, app, "Open a saved", "<i>.png", b"not one")
    expect(app).to_contain_text("<i>.png is not a picture")
    saved = (lab.server.folder / "mandelbrot.png").read_bytes()
    assert Image.open(io.BytesIO(saved)).size == (120, 80)
    choose_file(lab, app, "Open a saved", "mandelbrot.png", saved)
    shows(app, "width 1e-200")


def use_your_own(lab, app):
    script = f"source => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(source)"
    lab.page.evaluate(script, STUDENTS)
    lab.command("notebook:run-cell")
    shows(app, "by your escape_time")
    app.get_by_label("Running on").select_option(label="your in_mset")
    expect(app).to_contain_text(re.compile(r"in_mset ran out of time.*line 1[23]: *(while|n =)"))
    app.get_by_label("Go to").select_option(label="The last digit (4e-15)")
    expect(app).to_contain_text("Floats have run out of digits")
    app.get_by_label("Running on").select_option(label="your escape_time")
    app.get_by_label("Mark where it differs").check()
    expect(app).to_contain_text("your escape_time is right about every c")
