"""Play the app in JupyterLab, with the mouse and the keyboard."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import press, slider


def pose(lab):
    """The app as its picture in the docs shows it."""
    app = lab.start_app("01-mandelbrot.ipynb")
    app.get_by_label("Go to").select_option("Seahorse valley")
    expect(app).to_contain_text("width 0.00586")
    expect(app).to_contain_text("% black", timeout=30_000)
    return app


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
