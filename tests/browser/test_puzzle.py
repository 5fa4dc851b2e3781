from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import press

SOURCE = "from cs42lib.exercises import puzzle\npuzzle('mult')"


def test_it_is_solved_by_mouse_and_keyboard_and_copied(lab):
    app, page = lab.start_app("01-mandelbrot.ipynb", SOURCE), lab.page
    page.context.grant_permissions(["clipboard-read"])
    blocks, cells = app.get_by_role("listitem"), lab.cell_types()
    press(app, "Check")
    expect(app).to_contain_text("not right yet")
    assert Axe().run(page, context=".cs42-app").violations_count == 0

    for text in ("result + c", "for _ in", "= 0"):  # each goes to the top
        blocks.filter(has_text=text).focus()
        for _ in range(3):
            page.keyboard.press("ArrowUp")
    expect(blocks.last).to_contain_text("return result")
    page.keyboard.press("ArrowDown")
    blocks.nth(1).get_by_role("button", name="Move up").click()

    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")  # so the addition is now above its loop
    box = blocks.nth(1).bounding_box()
    page.mouse.move(box["x"] + 99, box["y"] + 9)
    page.mouse.down()
    page.mouse.move(box["x"] + 135, box["y"] + 1.8 * box["height"], steps=5)
    page.mouse.up()
    press(app, "Check")
    expect(app).to_contain_text("passed all")
    press(app, "Copy the code")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("def mult(")
    assert "range(n):\n        result = result + c\n    return result" in copied
    assert lab.cell_types() == cells
