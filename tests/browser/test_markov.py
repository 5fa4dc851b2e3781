"""Play the app in JupyterLab, with the mouse and the keyboard."""

from playwright.sync_api import expect

from tests.browser.driver import press, slider


def pose(lab):
    """The app as its picture in the docs shows it."""
    lab.page.set_viewport_size({"width": 1480, "height": 1300})
    app = lab.start_app("02-markov.ipynb")
    press(app, "Obama")
    expect(app.locator(".cs42-key")).to_contain_text("Obama")
    app.locator(".cs42-text").get_by_role("button").nth(1).click()
    expect(app.locator(".cs42-passage")).to_be_visible()
    return app


def choose_file(app, name, data):
    with app.page.expect_file_chooser() as chooser:
        press(app, "Upload")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_writing_and_stepping(lab):
    app = lab.start_app("02-markov.ipynb")
    sentences = app.locator(".cs42-text p")
    expect(sentences).to_have_count(3)
    first = sentences.all_inner_texts()
    slider(app, "Order k").press("End")
    expect(sentences).not_to_have_text(first)
    expect(app.locator(".cs42-columns .cs42-now span")).to_have_text("8")

    run = sentences.get_by_role("button").first
    run.press("Enter")
    expect(app.locator(".cs42-passage mark")).to_have_text(run.inner_text())
    expect(run).to_be_focused()

    press(app, "Options")
    app.get_by_label("Characters, not words").check()
    expect(slider(app, "Order k")).to_have_attribute("aria-valuemax", "20.0")
    slider(app, "Order k").press("End")
    expect(app.locator(".cs42-columns .cs42-now span")).to_have_text("20")
    app.get_by_label("Characters, not words").uncheck()
    expect(app.locator(".cs42-columns .cs42-now span")).to_have_text("8")

    press(app, "Chain")
    press(app, "Roses")
    expect(app.get_by_role("img", name="graph of 10 dots")).to_be_visible()
    press(app, "Step")
    app.get_by_role("button", name="hope 1 of 3").press("Enter")
    expect(sentences).to_have_text("I hope")
    press(app, "Roll the dice")
    expect(sentences).to_have_text("I hope I")


def test_your_own_texts(lab):
    app = lab.start_app("02-markov.ipynb")
    sentences, status = app.locator(".cs42-text p"), app.get_by_role("status")
    text = "<b>Pay</b> $5 or $x^2$ &amp; go."
    press(app, "Add yours")
    app.get_by_label("Your text").fill(text)
    press(app, "Add this text")
    expect(sentences).to_have_text([text] * 3)

    press(app, "Add yours")
    choose_file(app, "huge.txt", b"x" * (8 * 2**20 + 1))
    expect(status).to_contain_text("over the limit of 8 MB")
    expect(sentences).to_have_text([text] * 3)
    choose_file(app, "<i>$a$.txt", ("Le café est bon.\r\n" * 70_000).encode("cp1252"))
    expect(status).to_contain_text("<i>$a$.txt is not clean UTF-8. It was read as cp1252")
    expect(sentences).to_have_text(["Le café est bon."] * 3)
    expect(app.get_by_role("button", name="<i>$a$.txt", exact=True)).to_be_visible()

    press(app, "Options")
    app.get_by_label("Start with").fill("cafe")
    app.get_by_label("Start with").press("Enter")
    expect(status).to_contain_text("Did you mean 'café'?")
