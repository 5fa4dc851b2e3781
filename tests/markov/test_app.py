from cs42lib import markov


def test_controls_rewrite_the_text():
    app = markov.app(seed=1)
    app.voices["Recipe"].value, app.voices["Lincoln"].value = True, False
    app.k.value, app.count.value = 6, 5
    assert len(app.sentences) == 5
    assert all(sentence[:20] in markov.sample_text("Recipe") for sentence in app.sentences)


def test_a_refusal_keeps_the_last_sentences():
    app = markov.app(texts={"Pets": "Cats nap. Dogs run."})
    shown = app.text.value
    app.k.value = 5
    assert "k can be at most 3" in app.message.value
    app.voices["Pets"].value = False
    assert "at least one training text" in app.message.value
    assert "Cats nap." in app.text.value == shown


def test_a_skipped_text_is_reported():
    app = markov.app(texts={"Tiny": "Hi.", "Pets": "Cats nap. Dogs run."})
    assert "Tiny is skipped" in app.message.value
