from cs42lib import mastermind


def test_an_unexpected_error_is_shown_as_text():
    def fail():
        raise KeyError("<b>")

    app = mastermind.app()
    app.button("Fail", fail).click()
    assert "KeyError" in app.message.value
    assert "&lt;b&gt;" in app.message.value
