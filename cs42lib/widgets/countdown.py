"""The face of a chess clock."""

from collections.abc import Callable

import anywidget
import traitlets

from cs42lib.widgets import asset


class Countdown(anywidget.AnyWidget):
    """A clock face that ticks in the browser, so it needs no timer in the kernel.

    It only shows the time. When it appears, and when it reaches zero, it asks the kernel.
    """

    _esm = asset("countdown.js")
    limit = traitlets.Float(1).tag(sync=True)
    remaining = traitlets.Float(1).tag(sync=True)
    running = traitlets.Bool(False).tag(sync=True)

    def on_check(self, check: Callable[[], object]) -> None:
        """Call `check` whenever the face wants the true time."""
        self.on_msg(lambda _widget, _content, _buffers: check())
