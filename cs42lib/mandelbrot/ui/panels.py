"""The explorer's side panels for the orbit and for saving."""

import base64
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from pathlib import Path

import ipywidgets as widgets
from PIL import Image

from cs42lib.common.errors import counted
from cs42lib.mandelbrot.coordinates import point
from cs42lib.mandelbrot.engine.escape import Progress, Size
from cs42lib.mandelbrot.engine.picture import julia
from cs42lib.mandelbrot.explorer import Explorer
from cs42lib.mandelbrot.files import Scene, check_writable, jpeg_bytes, parse_size, save_png
from cs42lib.mandelbrot.orbits import exact_orbit
from cs42lib.mandelbrot.view import View
from cs42lib.widgets.background import Worker
from cs42lib.widgets.frame import App

Draw = Callable[[Scene, Image.Image | None, Size, Progress], Image.Image]

JULIA_SIZE, JULIA_WIDTH = (400, 260), 4.0
STEPS_DRAWN = 100
SAVE_AS = Path("mandelbrot.png")


def orbit_html(picked: View, scene: Scene, report: Progress) -> str:
    """The picked point's Julia set, with a line through its first values of z, and its fate."""
    path, fate = [], f"lasts {counted(scene.max_iter, 'step')}"
    for step, (x, y, room) in enumerate(islice(exact_orbit(picked), scene.max_iter + 1)):
        report(0)
        if step <= STEPS_DRAWN:
            path.append(f"{x:.3f},{-y:.3f}")
        if room < 0:
            fate = f"escapes at step {step:,}"
            break
    jpeg = _julia_jpeg(complex(float(picked.re), float(picked.im)), scene.palette)
    width, height = JULIA_WIDTH, JULIA_WIDTH * JULIA_SIZE[1] / JULIA_SIZE[0]
    left, top, dots = -width / 2, -height / 2, "".join(f"M{z}h0" for z in path)
    return f"""
        <svg viewBox="{left} {top} {width} {height}" role="img"
             aria-label="The orbit of c, drawn over its Julia set">
          <image x="{left}" y="{top}" width="{width}" height="{height}"
                 href="data:image/jpeg;base64,{jpeg}"/>
          <polyline points="{" ".join(path)}"/><path d="{dots}"/>
        </svg>
        <p>c = {point(picked)} {fate}</p>
        <p>Its orbit and Julia set. To pick c, drag the ring, Shift-click or press P.</p>"""


@lru_cache(maxsize=8)
def _julia_jpeg(c: complex, palette: str) -> str:
    return base64.b64encode(jpeg_bytes(julia(c, JULIA_SIZE, JULIA_WIDTH, palette))).decode()


class Saver:
    """A box for the size, and a button that saves the explorer's picture or stops doing so."""

    def __init__(self, app: App, explorer: Explorer, draw: Draw) -> None:
        self.app, self.explorer, self.draw = app, explorer, draw
        self.worker, self.busy = Worker(app), False
        self.size = widgets.Text("1800x1200", description="Size")
        self.button = app.button("Save PNG", self.press, main=True)

    def press(self) -> None:
        if self.busy:
            self.worker.start(lambda _: self.end("Stopped saving."))
            return
        scene, photo = self.explorer.scene, self.explorer.state.photo
        size = parse_size(self.size.value)
        check_writable(SAVE_AS)
        self.busy, self.button.description = True, "Stop"
        self.worker.start(lambda report: self.write(scene, photo, size, report))

    def write(self, scene: Scene, photo: Image.Image | None, size: Size, report: Progress) -> None:
        """Draw a large picture and save it under a new name."""

        def progress(share: float) -> None:
            report(share)
            self.button.description = f"Stop ({share:.0%})"

        try:
            picture = self.draw(scene, photo, size, progress)
            self.button.description, self.button.disabled = "Writing…", True
            path = save_png(picture, scene, SAVE_AS)
        finally:
            self.end("")
        self.app.say(f"Saved as {path}, in the folder {path.resolve().parent.name}.", "good")

    def end(self, message: str) -> None:
        """Make the button ready to save again."""
        self.busy, self.button.description, self.button.disabled = False, "Save PNG", False
        self.app.say(message)
