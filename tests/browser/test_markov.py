"""Play the app in JupyterLab, with the mouse and the keyboard."""

from playwright.sync_api import expect

from tests.browser.driver import press, slider


def pose(lab):
    """The app as its picture in the docs shows it."""
    return lab.start_app("02-markov.ipynb")


def test_markov(lab):
    app = lab.start_app("02-markov.ipynb")
    sentences = app.locator(".cs42-text p")
    expect(sentences).to_have_count(3)
    first = sentences.all_inner_texts()
    press(app, "Generate again")
    expect(sentences).not_to_have_text(first)
    press(app, "Lincoln")
    expect(app.get_by_role("status")).to_contain_text("Choose at least one training text")
    press(app, "Recipe")
    slider(app, "Order k").press("ArrowLeft")
    expect(app).to_contain_text("From Recipe. Each word is chosen by the 1 word before it.")
    slider(app, "Sentences").press("End")
    expect(sentences).to_have_count(20)


def test_markov_shows_text_as_text(lab):
    text = "<b>Pay</b> $5 or $x^2$ &amp; go."
    source = f"from cs42lib import markov; markov.app(texts={{'<i>Mine</i>': {text!r}}})"
    app = lab.start_app("02-markov.ipynb", source)
    expect(app.locator(".cs42-text p")).to_have_text([text] * 3)
    expect(app.get_by_role("button", name="<i>Mine</i>")).to_be_visible()
