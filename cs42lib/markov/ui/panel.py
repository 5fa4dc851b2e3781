"""HTML that can be clicked."""

import anywidget
import traitlets

from cs42lib.widgets import asset


class Panel(anywidget.AnyWidget):
    """HTML whose parts with a `data-act` attribute answer the mouse and the keyboard.

    The keyboard keeps its place when the HTML changes. Escape any text that goes in it.
    Any message from Python draws it afresh, which empties a text area.
    It sends Python a pressed part's `data-act` and `data-value`. For a part with no value, it
    sends the text area, or None if that is too long to send.
    """

    _esm = asset(__file__, "panel.js")
    value = traitlets.Unicode().tag(sync=True)
