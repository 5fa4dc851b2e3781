import io
import re
import subprocess
import sys
from html import unescape

import pytest
from docx import Document

from cs42lib import markov
from cs42lib.markov.samples import EXAMPLES

PETS = {"Pets": "Cats nap. Dogs run."}
POEM = "the tide comes in\nthe gulls go out\n\nand no one counts the boats"


def click(app, act, value=""):
    app.handle(lambda: app.act(act, value))


def upload(app, name, data):
    app.handle(lambda: app.take_file(name, data))


def choose(app, **settings):
    for name, value in settings.items():
        app.controls[name].value = value


def board(app):
    return app.left.value + app.right.value


def seen(panel):
    return unescape(re.sub("<.*?>", "", panel.value))


def test_the_state_needs_no_widgets():
    code = "import sys, cs42lib.markov.game; assert 'ipywidgets' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_moving_k_rewrites_from_the_same_model_and_seed():
    app = markov.app(seed=1)
    model, texts = app.game.mix, []
    for k in [2, 0, 5, 2]:
        app.k.value = k
        texts.append(app.text)
    assert (len(set(texts)), texts[0]) == (3, texts[-1])
    assert app.game.mix is model
    app.go.click()
    assert (app.controls["seed"].value, app.text in texts) == (2, False)
    assert model.novelties[0] > 0.9 > 0.1 > model.novelties[8]


def test_options():
    app = markov.app(texts={"Roses": EXAMPLES["Roses"]}, seed=0)
    choose(app, k=1, start="I love", novel=True)
    assert app.text.startswith("I love roses for my birthday.\n")
    assert "Starts with “I love”" in seen(app.voices)
    choose(app, length=(25, False))
    assert len(app.text.split()) == 25
    choose(app, characters=True)
    assert len(app.text) == 125
    choose(app, k=20, characters=False)
    assert app.k.value == app.game.settings.k == 8
    click(app, "clear", "start")
    assert (app.controls["start"].value, "Starts" in seen(app.voices)) == ("", False)


@pytest.mark.parametrize(
    ("name", "value", "cause"), [("k", 5, "k can be at most 3"), ("start", "cats", "Did you mean")]
)
def test_a_refused_setting_goes_back(name, value, cause):
    app = markov.app(texts=PETS)
    before = app.controls[name].value, board(app)
    choose(app, **{name: value})
    assert cause in app.message.value
    assert (app.controls[name].value, board(app)) == before


def test_a_new_mix_takes_the_settings_with_it():
    app = markov.app(texts={"Tiny": "Hi there."})
    assert ("k is now 1" in app.message.value, app.k.value) == (True, 1)
    choose(app, start="Hi")
    click(app, "drop", "Tiny")
    assert "Choose a text" in board(app)
    click(app, "use", "Recipe")
    assert "the start is cleared" in app.message.value
    assert app.controls["start"].value == ""
    choose(app, k=2)
    click(app, "use", "Tiny")
    assert "Tiny is skipped" in app.message.value


@pytest.mark.parametrize("length", [(3, True), (25, False)])
def test_a_short_essay_is_heard_beside_a_president(length):
    app = markov.app(seed=0)
    click(app, "paste", "It is zebras that doze. It is yaks humming.")
    assert app.game.settings.chosen == ("Your text", "Lincoln")
    choose(app, length=length)
    for _ in range(20):
        app.go.click()
        assert re.search("zebras|yaks", app.text)
    key = re.findall(r"\(([\d,]+) words\) wrote (\d+)%", seen(app.left))
    assert [size for size, _ in key] == ["9", "27,236"]
    assert sum(int(share) for _, share in key) == pytest.approx(100, abs=1)
    click(app, "remove", "Your text")
    assert (app.game.own_texts, app.game.settings.chosen) == ({}, ("Lincoln",))


def test_each_text_of_a_large_mix_has_its_own_colour_and_the_students_come_first():
    essays = {f"Essay {n}": f"Number {n} is my own." for n in range(6)}
    app = markov.app(texts=essays, seed=0)
    for voice in markov.VOICES:
        click(app, "use", voice)
    key = re.findall(r'--source: ([^"]+)" >([^<]+)', app.left.value.partition("cs42-key")[2])
    assert [name for _, name in key] == [*essays, *markov.VOICES]
    assert len({color for color, _ in key}) == len(key)


def test_more_texts_than_sentences_makes_more_sentences():
    app = markov.app(seed=0)
    for voice in ("Kennedy", "Reagan", "Obama"):
        click(app, "use", voice)
    click(app, "paste", "It is zebras that doze. It is yaks humming.")
    for _ in range(5):
        app.go.click()
        assert re.search("zebras|yaks", app.text)
    choose(app, length=(3, True))
    assert "choose a greater length" in seen(app.right)


def test_a_seed_with_a_fraction_is_refused():
    app = markov.app(seed=7)
    choose(app, seed=2.5)
    assert (app.controls["seed"].value, "2.5" in app.message.value) == (7, True)


def test_a_shared_run_is_counted_by_text():
    app = markov.app(texts={"Ann": "I know.", "Bob": "I know. I know. I know."})
    choose(app, k=1)
    click(app, "open", "0")
    assert "2 words: 3 times in Bob, once in Ann" in seen(app.right)


def test_lines_are_offered_for_a_poem():
    app = markov.app(texts={"Poem": POEM})
    assert "No sentence ever ends" in board(app)
    assert not re.search("--|=", seen(app.left))
    assert "hardly any sentence ends in Poem" in seen(app.voices)
    click(app, "use", "Fable")
    choose(app, k=4)  # which leaves the poem no way into the fable
    assert "No sentence starts from Poem" in app.message.value
    choose(app, k=2)
    click(app, "drop", "Fable")
    click(app, "lines")
    assert set(app.text.splitlines()) <= set(filter(None, POEM.splitlines()))
    assert len(app.text.splitlines()) == 3
    assert (app.controls["lines"].value, "hardly" in seen(app.voices)) == (True, False)


def test_stepping_by_hand_and_by_dice_to_a_dead_end_and_back():
    app = markov.app(texts={"Spam": EXAMPLES["Spam"]})
    choose(app, start="I like")
    app.mode.value = "Step"
    bars = re.findall(r"<b>(.*?)</b>.*?<small>(.*?) </small>", app.right.value)
    assert bars == [("spam", "2 of 3"), ("chocolate.", "1 of 3")]
    for word in ["spam", "spam", "a"]:  # the second is a click on a bar that has gone
        click(app, "choose", word)
    app.mode.value = "Write"
    app.go.click()
    app.mode.value = "Chain"
    app.go.click()
    assert " ".join(app.game.path) == "I like spam a lot!"
    app.go.click()
    assert "dead end" in app.message.value
    app.restart.click()
    assert app.game.path == ["I", "like"]
    app.undo.click()
    app.undo.click()
    assert app.game.path == ["I", "like", "spam", "a"]


def test_a_walk_by_hand_opens_with_a_choice():
    game = markov.app(seed=4).game
    assert (len(game.path), len(game.followers()) > 1) == (2, True)


@pytest.mark.parametrize(("k", "characters"), [(0, False), (2, False), (8, False), (1, True)])
def test_a_large_chain_is_drawn_round_the_walk(k, characters):
    app = markov.app(texts={"Soup": markov.sample_text("Recipe")}, seed=0)
    choose(app, k=k, characters=characters, start="Add")
    app.mode.value = "Chain"
    for _ in range(5):
        app.go.click()
        assert 1 <= app.left.value.count("<circle") <= 20
        assert app.left.value.count('<circle r="8"') == app.right.value.count("<mark>") == 1
        assert "cs42-arrow cs42-now" in app.left.value
    click(app, "example", "Roses")
    assert (app.left.value.count("<circle"), app.left.value.count("<path")) == (10, 12)
    assert "<span>love</span> <span>hope</span> <span>get</span>" in app.right.value


@pytest.mark.parametrize("mode", ["Write", "Step", "Chain"])
def test_words_and_names_are_never_html(mode):
    app = markov.app(texts={'"><u>': '"><u> "><u>a "><u>b "><u>.', **PETS}, seed=0)
    choose(app, k=1, start='"><u>')
    app.mode.value = mode
    click(app, "open", "0")
    assert "&lt;u&gt;" in board(app)
    assert "<u>" not in board(app) + app.voices.value


def test_uploads_are_added_and_a_refused_one_costs_nothing():
    app = markov.app(texts=PETS)
    upload(app, "café.txt", "Le café est très bon, et le thé aussi.".encode("cp1252"))
    assert "UTF-8" in app.message.value
    assert "encoding=" not in app.message.value
    assert "Le café est très bon" in app.text
    document, packed = Document(), io.BytesIO()
    document.add_paragraph("spam " * 1_800_000)
    document.save(packed)
    before = app.voices.value, app.text
    for data, cause in [
        (packed.getvalue(), "8 MB once unpacked"),
        (b"%PDF-1.7", "a PDF"),
        (b"It is " + b"x" * 7_000_000 + b" long.", "of over 1,000 characters"),
    ]:
        upload(app, "essay", data)
        assert cause in app.message.value
        assert (app.voices.value, app.text) == before


def test_many_long_words_are_not_all_shown():
    app = markov.app(texts={"Long": ("x" * 1000 + " ") * 900 + "end."}, seed=0)
    assert "too much to show" in board(app)


def test_a_new_text_never_replaces_one_of_the_same_name():
    app = markov.app(texts=PETS)
    for text in ["One two three.", "Four five six.", "Four five six."]:
        click(app, "paste", text)
    assert list(app.game.own_texts) == ["Pets", "Your text", "Your text (2)"]


def test_a_script_without_spaces_goes_by_characters():
    app = markov.app(texts={"猫": "猫が寝る。"})
    assert app.controls["characters"].value
    assert app.text.splitlines() == ["猫が寝る。"] * 3
    click(app, "use", "Fable")
    click(app, "drop", "猫")
    assert not app.controls["characters"].value


def test_two_apps_share_nothing():
    first, second = markov.app(texts=PETS), markov.app(texts=PETS)
    click(first, "paste", "Birds all fly.")
    assert (list(second.game.own_texts), list(PETS)) == (["Pets"], ["Pets"])
    assert ("Birds" in first.text, "Birds" in second.text) == (True, False)
