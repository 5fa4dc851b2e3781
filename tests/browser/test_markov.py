"""Play the app in JupyterLab, with the mouse and the keyboard."""

from playwright.sync_api import expect

from tests.browser.driver import Server, press, slider
from tests.browser.test_classroom import project

THEIRS = """
from cs42lib import markov
from cs42lib.markov import answers
exec(open(answers.__file__).read().partition("if __name__")[0])  # as if a student had typed it
markov.app(seed=4, using=[ends_sentence, build_dictionary, generate_sentences])
"""
BUGGY = """
from cs42lib import markov
def generate_sentences(dictionary, starts, n):
    while len(starts[0]) == 8:
        pass
    return ["I like a lot!"] * n
markov.app(texts={"Spam": "I like spam a lot! " * 3}, using=[generate_sentences])
"""
POEM = "the tide comes in\nthe gulls go out\nand no one counts the boats"


def pose(lab):
    """The app as its picture in the docs shows it."""
    lab.page.set_viewport_size({"width": 1480, "height": 1300})
    app = lab.start_app("02-markov.ipynb", THEIRS)
    press(app, "Obama")
    expect(app.locator(".cs42-key")).to_contain_text("Obama")
    app.locator(".cs42-text").get_by_role("button").nth(1).click()
    expect(app.locator(".cs42-passage")).to_be_visible()
    return app


def choose_file(app, name, data):
    with app.page.expect_file_chooser() as chooser:
        press(app, "Upload")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_the_playground_under_a_real_hand(lab):
    app = lab.start_app("02-markov.ipynb")
    for part in (writing, selecting_and_copying, stepping, adding_texts):
        part(app, app.locator(".cs42-text p"))


def writing(app, sentences):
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
    press(app, "By characters")
    expect(app.locator(".cs42-columns .cs42-now span")).to_have_text("8")
    app.get_by_role("combobox").select_option(label="20 sentences")
    expect(sentences).to_have_count(20)


def selecting_and_copying(app, sentences):
    page, box = app.page, app.get_by_role("group", name="Generated text")
    run = sentences.get_by_role("button").last
    run.scroll_into_view_if_needed()
    scrolled = box.evaluate("box => box.scrollTop")
    run.click()
    expect(app.locator(".cs42-passage mark")).to_have_text(run.inner_text())
    assert box.evaluate("box => box.scrollTop") == scrolled > 0

    line = run.evaluate("run => [...run.getClientRects()].at(-1).toJSON()")
    page.mouse.move(line["left"] + 3, line["top"] + 8)
    page.mouse.down()
    page.mouse.move(line["right"] - 3, line["top"] + 8, steps=3)
    page.mouse.up()
    selected = page.evaluate("String(getSelection())")
    page.wait_for_timeout(500)
    assert page.evaluate("String(getSelection())") == selected != ""

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.get_by_role("button", name="Copy", exact=True).click()
    expect(app.get_by_role("button", name="Copied", exact=True)).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == sentences.all_inner_texts()
    app.get_by_role("combobox").select_option(label="3 sentences")
    expect(sentences).to_have_count(3)


def stepping(app, sentences):
    press(app, "Chain")
    expect(app.get_by_role("img", name="graph of")).to_be_visible()
    press(app, "Roses")
    expect(app.get_by_role("img", name="graph of 10 dots")).to_be_visible()
    press(app, "Step")
    app.get_by_role("button", name="hope 1 of 3").dblclick(delay=150)
    expect(sentences).to_have_text("I hope")
    press(app, "Roll the dice")
    expect(sentences).to_have_text("I hope I")
    for name in ["Write", "Generate again", "Step", "Undo"]:
        press(app, name)
    expect(sentences).to_have_text("I hope")
    press(app, "Write")
    press(app, "Remove Roses")


def adding_texts(app, sentences):
    status = app.get_by_role("status")
    press(app, "Add yours")
    app.get_by_label("Your text").fill(POEM)
    app.get_by_role("button", name="Add this text").dblclick()
    expect(app.get_by_text("No sentence ever ends")).to_be_visible()
    press(app, "End a sentence at each line")
    expect(sentences).to_have_count(3)
    press(app, "Remove Your text")

    text = "<b>Pay</b> $5 or $x^2$ &amp; café."
    press(app, "Add yours")
    expect(app.get_by_label("Your text")).to_have_value("")
    choose_file(app, "huge.txt", b"x" * (8 * 2**20 + 1))
    expect(status).to_contain_text("over the limit of 8 MB")
    choose_file(app, "<i>$a$.txt", (f"{text}\r\n" * 40_000).encode())
    expect(sentences).to_have_text([text] * 3)
    expect(app.get_by_role("button", name="<i>$a$.txt", exact=True)).to_be_visible()

    start = app.get_by_label("Start with")
    start.fill("cafe.")
    start.press("Enter")
    expect(status).to_contain_text("Did you mean 'café.'?")
    expect(start).to_have_value("")


def test_a_students_generator(lab):
    app = lab.start_app("02-markov.ipynb", BUGGY)
    expect(app).to_contain_text("Running on your generate_sentences.")
    app.locator(".cs42-fault").first.click()
    expect(app.locator(".cs42-verdict").last).to_contain_text("No text has “a” after “I like”.")
    slider(app, "Order k").press("End")
    expect(app.locator(".cs42-empty")).to_contain_text("ran out of time after 2 s")
    slider(app, "Order k").press("Home")
    expect(app.locator(".cs42-fault")).to_have_count(3)


def test_a_long_text_stays_large_on_a_projector_and_scrolls(browser, tmp_path):
    with Server(tmp_path, "present", "markov") as server:
        page = project(browser, server, "markov")
        for name in ["Washington", "Kennedy", "Reagan", "Obama"]:
            press(page, name)
            expect(page.locator(".cs42-key")).to_contain_text(name)
        press(page, "Options")
        page.get_by_label("Length").select_option("20 sentences")
        text = page.get_by_role("group", name="Generated text")
        expect(text.locator("p")).to_have_count(20)
        size = "text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom"
        assert text.evaluate(size) >= 22
        text.press("End")
        expect(text.locator("p").last).to_be_in_viewport()
        page.set_viewport_size({"width": 1024, "height": 768})
        page.wait_for_function("document.querySelector('.cs42-app').offsetHeight > 740")
        page.close()
