"""What stock widgets can't do. Each control's browser half is in the .js file of its name."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Picture(anywidget.AnyWidget):
    """A PNG with alt text."""

    _esm = _script("picture.js")
    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)


class WordBox(anywidget.AnyWidget):
    """A text box that sends its word on Enter.

    The browser clears it at once. If the kernel did, fast typing would be garbled.
    A click anywhere in the app, except on a dropdown, moves the keyboard here.
    """

    _esm = _script("wordbox.js")
    label = traitlets.Unicode().tag(sync=True)

    def on_word(self, take: Callable[[str], object]) -> None:
        """Call `take` with each word that is entered."""
        self.on_msg(lambda _widget, word, _buffers: take(word))

    def clear(self) -> None:
        """Drop whatever is typed but not entered."""
        self.send("clear")


class Countdown(anywidget.AnyWidget):
    """A clock face that ticks in the browser, so it needs no timer in the kernel.

    It only shows the time. When it appears, and when it reaches zero, it asks the kernel.
    """

    _esm = _script("countdown.js")
    limit = traitlets.Float(1).tag(sync=True)
    remaining = traitlets.Float(1).tag(sync=True)
    running = traitlets.Bool(False).tag(sync=True)

    def on_check(self, check: Callable[[], object]) -> None:
        """Call `check` whenever the face wants the true time."""
        self.on_msg(lambda _widget, _content, _buffers: check())
