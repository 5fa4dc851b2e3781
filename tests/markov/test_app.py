import io
import re

import pytest
from docx import Document

from cs42lib import markov
from cs42lib.markov.samples import EXAMPLES

PETS = {"Pets": "Cats nap. Dogs run."}


def written(app):
    return [app.mix.units.gap.join(run.text for run in runs) for runs in app.lines]


def click(app, act, value):
    app.handle(lambda: app.act(act, value))


def upload(app, name, data):
    app.handle(lambda: app.take_file(name, data))


def test_moving_k_rewrites_from_the_same_model_and_seed():
    app = markov.app(seed=1)
    model = app.mix.model
    for k in [0, 5, 2]:
        app.k.value = k
        assert written(app) == model.generate(3, k, seed=1, start="sentence")
    assert app.mix.model is model
    app.go.click()
    assert written(app) == model.generate(3, 2, seed=app.seed.value, start="sentence")
    assert app.seed.value != 1
    assert app.mix.novelty[0] > 0.9 > 0.1 > app.mix.novelty[8]


def test_options():
    app = markov.app(texts={"Roses": EXAMPLES["Roses"]}, seed=0)
    app.k.value, app.start.value, app.novel.value = 1, "I love", True
    assert written(app)[0] == "I love roses for my birthday."
    app.length.label = "25 words"
    assert len(written(app)[0].split()) == 25
    app.characters.value = True
    assert len(written(app)[0]) == 125
    app.characters.value, app.start.value = False, "rozes"
    assert "Did you mean" in app.message.value


def test_a_refusal_keeps_the_last_sentences():
    app = markov.app(texts=PETS)
    shown = written(app)
    app.k.value = 5
    assert "k can be at most 3" in app.message.value
    app.voices["Pets"].value = False
    assert "at least one training text" in app.message.value
    assert written(app) == shown
    assert "Cats nap." in app.board.value


def test_a_skipped_text_is_reported():
    app = markov.app(texts={"Tiny": "Hi.", **PETS})
    assert "Tiny is skipped" in app.message.value


@pytest.mark.parametrize("mode", ["Write", "Step", "Chain"])
def test_a_text_too_short_for_the_first_k_can_still_be_used(mode):
    app = markov.app(texts={"Tiny": "Hi there."})
    app.mode.value = mode
    assert "k can be at most 1" in app.message.value
    app.k.value = 1
    assert app.message.value == ""
    assert "Hi" in app.board.value


def test_stepping_by_hand_and_by_dice_to_a_dead_end():
    app = markov.app(texts={"Spam": EXAMPLES["Spam"]})
    app.start.value, app.mode.value = "I like", "Step"
    bars = re.findall(r"<b>(.*?)</b>.*?<small>(.*?)</small>", app.board.value)
    assert bars == [("spam", "2 of 3"), ("chocolate.", "1 of 3")]
    for word in ["spam", "spam", "a"]:  # the second is a click on a bar that has gone
        click(app, "choose", word)
    app.go.click()
    assert " ".join(app.path) == "I like spam a lot!"
    app.go.click()
    assert "dead end" in app.message.value
    app.restart.click()
    assert app.path == ["I", "like"]


def test_a_walk_by_hand_opens_with_a_choice():
    app = markov.app(seed=4)
    app.mode.value = "Step"
    assert (len(app.path), len(app.followers()) > 1) == (2, True)


def test_the_chain_is_drawn_for_a_small_text_only():
    app = markov.app()
    app.mode.value = "Chain"
    assert "too large to draw" in app.board.value
    click(app, "example", "Roses")
    assert (app.board.value.count("<circle"), app.board.value.count("<path")) == (10, 12)
    assert "<span>love</span> <span>hope</span> <span>get</span>" in app.board.value


@pytest.mark.parametrize("mode", ["Write", "Step", "Chain"])
def test_words_and_names_are_never_html(mode):
    app = markov.app(texts={'"><u>': '"><u> "><u>a "><u>b "><u>.', **PETS}, seed=0)
    app.k.value, app.start.value, app.mode.value = 1, '"><u>', mode
    click(app, "open", "0")
    assert "&lt;u&gt;" in app.board.value
    assert "<u>" not in app.board.value


def test_uploads_are_added_and_a_refused_one_costs_nothing():
    app = markov.app(texts=PETS)
    upload(app, "café.txt", "Le café est très bon.".encode("cp1252"))
    assert "read as cp1252" in app.message.value
    assert written(app) == ["Le café est très bon."] * 3
    document, packed = Document(), io.BytesIO()
    document.add_paragraph("spam " * 1_800_000)
    document.save(packed)
    voices = list(app.voices)
    for data, cause in [(packed.getvalue(), "8 MB once unpacked"), (b"%PDF-1.7", "a PDF")]:
        upload(app, "essay", data)
        assert cause in app.message.value
        assert (list(app.voices), written(app)) == (voices, ["Le café est très bon."] * 3)


def test_a_guessed_encoding_is_reported_even_if_nothing_can_be_written():
    app = markov.app(texts=PETS)
    upload(app, "poem.txt", "un café sans fin".encode("cp1252"))
    assert "No sentence ever ends" in app.message.value
    assert "read as cp1252" in app.message.value


def test_a_new_text_never_replaces_one_of_the_same_name():
    app = markov.app(texts=PETS)
    for text in ["One two three.", "Four five six."]:
        click(app, "paste", text)
    assert list(app.own_texts) == ["Pets", "Your text", "Your text (2)"]


def test_a_script_without_spaces_goes_by_characters():
    app = markov.app(texts={"猫": "猫が寝る。"})
    assert app.characters.value
    assert written(app) == ["猫が寝る。"] * 3
    app.voices["Fable"].value, app.voices["猫"].value = True, False
    assert not app.characters.value
    app.characters.value = app.voices["Recipe"].value = True
    assert app.mix.characters


def test_two_apps_share_nothing():
    first, second = markov.app(texts=PETS), markov.app(texts=PETS)
    click(first, "paste", "Birds all fly.")
    assert (list(second.own_texts), list(PETS)) == (["Pets"], ["Pets"])
    assert "Birds" in first.board.value
    assert "Birds" not in second.board.value
