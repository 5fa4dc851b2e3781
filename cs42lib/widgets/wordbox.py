"""Typing words into an app."""

from collections.abc import Callable

import anywidget
import traitlets

from cs42lib.widgets import asset


class WordBox(anywidget.AnyWidget):
    """A text box that sends its word on Enter.

    The browser clears it at once. If the kernel did, fast typing would be garbled.
    A click anywhere in the app, except on a dropdown, moves the keyboard here.
    """

    _esm = asset("wordbox.js")
    label = traitlets.Unicode().tag(sync=True)

    def on_word(self, take: Callable[[str], object]) -> None:
        """Call `take` with each word that is entered."""
        self.on_msg(lambda _widget, word, _buffers: take(word))

    def clear(self) -> None:
        """Drop whatever is typed but not entered."""
        self.send("clear")
