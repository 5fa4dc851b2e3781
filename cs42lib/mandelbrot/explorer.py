"""The explorer's state, its history for Back, and its bookmarks."""

import json
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from PIL import Image

from cs42lib.common.paths import DATA
from cs42lib.mandelbrot.files import Scene
from cs42lib.mandelbrot.view import HOME, View, iterations_for, moved, offset

WIDEST = 12
REACH = (0.49, 0.32)  # how far from the middle the picked point can be seen, in widths
FIRST_PICK = View("-0.46", "0.53", HOME.width)
BOOKMARKS = {
    name: View(place["re"], place["im"], place["width"])
    for name, place in json.loads((DATA / "bookmarks.json").read_bytes()).items()
}


class State(NamedTuple):
    """All that Back restores."""

    view: View = HOME
    limit: int | None = None  # of iterations, if it was set by hand
    palette: str = "ocean"
    photo: Image.Image | None = None  # shown inside the set
    picked: View = FIRST_PICK  # its centre is the c whose orbit is shown


def _in_sight(view: View, point: View) -> bool:
    right, up = offset(view, point)
    return abs(right) <= REACH[0] and abs(up) <= REACH[1]


class Explorer:
    """The state and its history. `iterations` gives a view's limit unless one is set by hand."""

    def __init__(self, iterations: Callable[[View], int] = iterations_for) -> None:
        self.state, self.iterations = State(), iterations
        self.trail: deque[State] = deque(maxlen=1000)
        self._gesture: object = None

    @property
    def view(self) -> View:
        """Where it is."""
        return self.state.view

    @property
    def scene(self) -> Scene:
        """What to draw."""
        return Scene(self.view, self.state.limit or self.iterations(self.view), self.state.palette)

    def change(self, gesture: object = None, **parts: Any) -> None:
        """Replace parts of the state. The steps of one gesture, such as a drag, are undone as one.

        If the picked point is no longer in the picture, the centre is picked.
        """
        goes_on = gesture is not None and gesture == self._gesture
        start, new = self.trail.pop() if goes_on else self.state, self.state._replace(**parts)
        points = parts.get("picked", start.picked), new.picked, new.view
        self.state = new._replace(picked=next(c for c in points if _in_sight(new.view, c)))
        self._gesture = None
        if self.state != start:  # a gesture that ends where it began leaves nothing to undo
            self.trail.append(start)
            self._gesture = gesture

    def move(self, right: float, up: float, scale: float = 1, gesture: object = None) -> None:
        """Shift by so many widths, and then become `scale` times as wide."""
        view = moved(self.view, right, up, min(scale, max(1, WIDEST / float(self.view.width))))
        if scale == 1 or view.width != self.view.width:  # if the zoom is refused, so is its shift
            self.change(gesture, view=view)

    def pick(self, right: float, up: float, gesture: object = None) -> None:
        """Pick the point so many widths from the middle, or the nearest one in sight."""
        x, y = (0.999 * reach for reach in REACH)
        self.change(gesture, picked=moved(self.view, min(max(right, -x), x), min(max(up, -y), y)))

    def visit(self, view: View, **parts: Any) -> None:
        """Jump to a place, and pick its centre."""
        self.change(view=view, picked=FIRST_PICK if view == HOME else view, **parts)

    def open(self, scene: Scene) -> None:
        """Show a saved scene."""
        by_hand = scene.max_iter != self.iterations(scene.view)
        self.visit(scene.view, palette=scene.palette, limit=scene.max_iter if by_hand else None)

    def back(self) -> None:
        """Undo the last gesture."""
        if self.trail:
            self.state, self._gesture = self.trail.pop(), None
