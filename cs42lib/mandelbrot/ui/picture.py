"""A picture to steer through, with the mouse or the keyboard."""

import anywidget
import traitlets

from cs42lib.widgets import asset


class Picture(anywidget.AnyWidget):
    """Sends an event for each move, and slides the old frame until the new one comes.

    An event has a `kind`, a rising `serial`, and the `gesture` that it is part of. The kinds are
    move, pick, back and home, and hold and release for a drag of any slider of the app. A move or
    a pick has `x` and `y`, in picture widths right and up from the middle. A move also has the
    `scale` of the new width. `seen` is the last serial taken into account.
    """

    _esm = asset(__file__, "picture.js")
    help = traitlets.Unicode().tag(sync=True)
    key_help = traitlets.Unicode().tag(sync=True)  # shown in its place to a keyboard user
    frame = traitlets.Dict().tag(sync=True)
    ring = traitlets.Dict().tag(sync=True)  # marks the picked point: "at" is [x, y], with "seen"

    def show(self, jpeg: bytes, alt: str, seen: int, coarse: bool) -> None:
        """Show a frame. A coarse one is skipped if the next is right behind it."""
        self.frame = {"jpeg": jpeg, "alt": alt, "seen": seen, "coarse": coarse}
