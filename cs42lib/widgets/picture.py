"""A picture in an app."""

import anywidget
import traitlets

from cs42lib.widgets import asset


class Picture(anywidget.AnyWidget):
    """A PNG with alt text."""

    _esm = asset("picture.js")
    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
