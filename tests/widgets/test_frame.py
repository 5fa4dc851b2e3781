import gc
import warnings
import weakref

import ipywidgets as widgets
import pytest

from cs42lib.common.errors import InputError, InputWarning
from cs42lib.widgets.frame import App, free, row


class Blank(App):
    def __init__(self):
        super().__init__("Test", "")

    def redraw(self):
        pass


def test_an_unexpected_error_is_shown_as_text():
    def fail():
        raise KeyError("<b>")

    app = Blank()
    app.button("Fail", fail).click()
    assert "KeyError" in app.message.value
    assert "&lt;b&gt;" in app.message.value


def test_advice_that_cannot_be_followed_in_an_app_is_left_out():
    def load():
        warnings.warn(InputWarning("A guess.", advice="Pass encoding=."), stacklevel=1)
        raise InputError("No words.", advice="Use --words.")

    app = Blank()
    app.handle(load)
    assert app.message.value == '<p class="cs42-bad">No words. A guess.</p>'


@pytest.mark.parametrize("from_browser", [False, True])
def test_a_refused_setting_puts_its_control_back(from_browser):
    def take():
        if size.value > 1:
            raise InputError("Too large.")
        taken.append(size.value)

    app, size, taken = Blank(), widgets.Dropdown(options=range(3)), []
    app.watch(take, size)
    for value in (1, 2):
        size.set_state({"index": value}) if from_browser else setattr(size, "value", value)
    assert (size.value, size.index, size.label, taken) == (1, 1, "1", [1])
    assert "Too large." in app.message.value


def test_a_press_that_waited_behind_a_slow_one_does_nothing(monkeypatch):
    monkeypatch.setattr("cs42lib.widgets.frame.SLOW_PRESS", -1)
    app, done = Blank(), []
    button = app.button("Add", lambda: done.append("add"))
    for version_in_browser in (0, 0):
        app._setup._handle_custom_msg(version_in_browser, [])
        button.click()
    assert done == ["add"] and "nothing was done" in app.message.value


def test_freed_controls_leave_nothing_behind():
    kept, button = widgets.Checkbox(), widgets.Button()
    box = row(kept, row(button))
    references = [weakref.ref(part) for part in (box, box.layout, button, button.style)]
    free(box, keep=[kept])
    del box, button
    gc.collect()
    assert [reference() for reference in references] == [None] * 4
    assert None not in (kept.comm, kept.layout.comm, kept.style.comm)
