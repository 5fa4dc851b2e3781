"""The explorer: a live picture, sliders that keep step with it, and an orbit beside it."""

import io
import math
import time
from collections.abc import Callable
from decimal import Decimal
from html import escape
from typing import Any

import ipywidgets as widgets
from PIL import Image

from cs42lib.common.errors import InputError
from cs42lib.mandelbrot import files
from cs42lib.mandelbrot.coordinates import coordinates, describe, parse_coordinates
from cs42lib.mandelbrot.engine.escape import Progress, Size, Tracer, warm_up
from cs42lib.mandelbrot.engine.picture import PALETTES, Painter, render
from cs42lib.mandelbrot.explorer import BOOKMARKS, Explorer
from cs42lib.mandelbrot.ui.panels import Saver, orbit_html
from cs42lib.mandelbrot.ui.picture import Picture
from cs42lib.mandelbrot.ui.student_code import GREY, Drawing, StudentCode, few_iterations
from cs42lib.mandelbrot.view import (
    HOME,
    LIMITS,
    MIN_WIDTH,
    View,
    iterations_for,
    nearest_limit,
    offset,
)
from cs42lib.running.student_functions import StudentCodeError
from cs42lib.widgets import asset
from cs42lib.widgets.background import Worker
from cs42lib.widgets.frame import IGNORED, App, checkbox, html, row, show_if

SIZE, COARSE = (900, 600), (225, 150)
MIN_ZOOM, MAX_ZOOM = -2, round(math.log2(HOME.width / MIN_WIDTH))  # each step halves the width
PAN_STEPS = 100  # to the width of the picture
BLANK = files.jpeg_bytes(Image.new("RGB", (3, 2), GREY))
MAX_UPLOAD = 100 * 2**20
HELP = "Click or scroll to zoom, drag to move."
KEYS = "Keys: arrows, +, −, P, Backspace, Home"
ALL_INSIDE = "Almost nothing here escapes. Try more iterations, or move to an edge."
ALL_OUTSIDE = "This is outside the set, with no edge in sight. Zoom out, or go Back."


def alt_text(subject: str, view: View, photo: Image.Image | None) -> str:
    """A frame in words, for a screen reader."""
    return f"{subject}. {describe(view)}" + (", with your photo" if photo else "")


class MandelbrotApp(App):
    """Events change the explorer. Then the controls are set from it, and threads draw it.

    The centre sliders measure from an anchor, in steps that suit the zoom. It moves to the
    centre whenever the width changes or they run out of room, so they work at any depth.
    No slider changes its scale while it is being dragged.
    """

    def __init__(self, using: object = None) -> None:
        super().__init__("The Mandelbrot set", asset(__file__, "mandelbrot.css"))
        self.add_class("cs42-mandelbrot")
        self.student = StudentCode(using, self.complain)
        self.explorer = Explorer(few_iterations if self.student.functions else iterations_for)
        self.anchor, self.verdict = HOME, html("cs42-verdict")
        self.frames, self.orbits = Worker(self), Worker(self)
        self.saver = Saver(self, self.explorer, self.poster)
        self.drawn: dict[str, object] = {}
        self.seen = 0  # the last of the picture's events that the view reflects
        self.held: int | None = None  # while a slider is being dragged, the gesture's number
        self.advice = "", "plain"  # about the frame on show, with its tone
        self.begin(self.toolbar(), row(self.stage(), self.side(), css_class="cs42-body"))
        self._view_count = 0  # asks the browser to keep count
        self.observe(
            lambda change: self.handle(lambda: None) if change.new else self.pause(), "_view_count"
        )

    def begin(self, toolbar: widgets.Box, body: widgets.Box) -> None:
        """Lay out and draw. The first frame uses only numpy, as compiling can take seconds."""
        if self.student.functions:
            self.watch(lambda: self.drawn.pop("frame", None), *self.student.controls.children)
            self.picture.show(BLANK, "Nothing is drawn yet.", 0, coarse=False)
            self.lay_out(toolbar, self.student.controls, body, self.verdict)
            return
        self.is_new("frame", (self.explorer.scene, id(None)))
        self.paint(self.explorer.scene, None, 0, lambda _: None, compiled=False)
        self.lay_out(toolbar, body)
        self.orbits.wait()
        self.frames.start(lambda _: warm_up())

    def pause(self) -> None:
        """Stop drawing for an app that nobody can see, as when its cell is run again."""
        self.drawn.clear()
        for worker in (self.frames, self.orbits):
            worker.stop()

    def __repr__(self) -> str:
        view, max_iter, _ = self.explorer.scene
        whose = f", running on {self.student.choice.label}" if self.student.functions else ""
        return f"<Mandelbrot explorer at {view}, {max_iter} iterations{whose}>"

    def toolbar(self) -> widgets.Box:
        """Bookmarks, Back and Home."""
        names = [(f"{name} ({float(view.width):.2g})", view) for name, view in BOOKMARKS.items()]
        self.place = widgets.Dropdown(
            options=[("Choose a place…", ""), *names], description="Go to"
        )
        self.follow(self.place, lambda view: self.travel(view) if view else None)
        self.back = self.button("Back", self.explorer.back)
        home = self.button("Home", lambda: self.travel(HOME))
        return row(self.place, self.back, home, css_class="cs42-buttons")

    def stage(self) -> widgets.Box:
        """The picture and its captions."""
        self.picture = Picture(help=HELP, key_help=KEYS).add_class("cs42-picture")
        self.picture.on_msg(lambda _, event, __: self.handle(lambda: self.steer(**event)))
        self.where, self.status = html("cs42-note"), html("cs42-note").add_class("cs42-push")
        captions = row(self.where, self.status, css_class="cs42-captions")
        return row(self.picture, self.message, captions, css_class="cs42-stage")

    def side(self) -> widgets.Box:
        """The sliders, above the tabs."""
        explorer = self.explorer
        self.zoom = widgets.IntSlider(0, MIN_ZOOM, 50, description="Zoom", readout=False)
        # A slider's own readout would cut a typed number down to the slider's range.
        self.typed_zoom = widgets.FloatText(description="Type a zoom")  # IntText reads 2.5 as 25
        self.across, self.up = (
            widgets.IntSlider(0, -PAN_STEPS, PAN_STEPS, description=label)
            for label in ("Centre ← →", "Centre ↓ ↑")
        )
        limits = [(f"{limit:,}", limit) for limit in LIMITS]
        self.iterations = widgets.SelectionSlider(options=limits, description="Iterations")
        self.auto = checkbox("Auto iterations")
        self.palette = widgets.Dropdown(options=list(PALETTES), description="Colours")
        self.follow(self.zoom, self.rezoom)
        self.follow(self.typed_zoom, self.rezoom)
        self.follow(self.across, lambda steps: self.slide(0, steps))
        self.follow(self.up, lambda steps: self.slide(1, steps))
        self.follow(self.iterations, lambda limit: explorer.change(self.held, limit=limit))
        self.follow(self.auto, self.automate)
        self.follow(self.palette, lambda palette: explorer.change(palette=palette))
        zoom = row(self.zoom, self.typed_zoom, css_class="cs42-zoom")
        sliders = zoom, self.across, self.up, self.iterations
        controls = row(*sliders, row(self.auto, self.palette), css_class="cs42-sliders")
        return row(controls, self.tabs(), css_class="cs42-side")

    def tabs(self) -> widgets.Tab:
        """The orbit, the coordinates, and the files."""
        self.orbit = html("cs42-orbit")
        self.typed = widgets.Textarea(description="Copy these, or type your own", rows=8)
        self.go = self.button("Go there", self.go_typed)
        self.no_photo = self.button("Remove photo", lambda: self.explorer.change(photo=None))
        pages = {
            "Orbit": [self.orbit],
            "Coordinates": [self.typed, self.go],
            "Files": [
                row(self.saver.size, self.saver.button, css_class="cs42-buttons"),
                html("cs42-note", "A saved picture remembers its view."),
                self.upload("Open a saved PNG…", ".png", MAX_UPLOAD, self.reopen),
                self.upload("Paint a photo into the set…", "image/*", MAX_UPLOAD, self.take_photo),
                self.no_photo,
            ],
        }
        children = [row(*page, css_class="cs42-page") for page in pages.values()]
        return widgets.Tab(children, titles=list(pages))

    def follow(self, control: widgets.ValueWidget, action: Callable[[Any], object]) -> None:
        """Give the action each value that the user chooses, but none that `redraw` sets."""
        self.watch(lambda: action(control.value), control)

    def steer(
        self, kind: str, serial: int, x: float = 0, y: float = 0, scale: float = 1, gesture: int = 0
    ) -> None:
        """Carry out one of the picture's events."""
        self.seen, explorer = serial, self.explorer
        if kind == "move":
            self.drawn["frame"] = None  # the browser slid it, even if the view can't follow
        if kind in ("hold", "release"):
            self.held = gesture if kind == "hold" else None
        elif self.press_is_late:
            self.say(IGNORED)
        elif kind == "move":
            explorer.move(x, y, scale, gesture)
            if scale < 1 and explorer.view.width == MIN_WIDTH:
                self.say("This is as deep as it goes: a width of 1e-300.")
        elif kind == "pick":
            explorer.pick(x, y, gesture)
        elif kind == "back":
            explorer.back()
        elif kind == "home":
            self.travel(HOME)

    def travel(self, view: View) -> None:
        """Go to a bookmark, with iterations to suit it."""
        self.explorer.visit(view, limit=None)
        self.anchor = view

    def go_typed(self) -> None:
        """Go to the coordinates in the box."""
        here, text = self.explorer.view, self.typed.value
        if text.strip() != describe(here):  # the caption has fewer digits than we do
            self.explorer.visit(parse_coordinates(text, here))
        self.typed.value = coordinates(self.explorer.view)

    def rezoom(self, zoom: float) -> None:
        """Keep the centre, and take the width from the zoom slider."""
        if not MIN_ZOOM <= zoom <= MAX_ZOOM:
            raise InputError(f"Zoom goes from {MIN_ZOOM} to {MAX_ZOOM}, so it can't be {zoom:g}.")
        view, width = self.explorer.view, Decimal(f"{float(HOME.width) / 2**zoom:.12g}")
        self.explorer.change(self.held, view=View(view.re, view.im, width))

    def slide(self, axis: int, steps: int) -> None:
        """Move along one axis, to so many steps from the anchor."""
        shift = [0.0, 0.0]
        shift[axis] = steps / PAN_STEPS - offset(self.anchor, self.explorer.view)[axis]
        self.explorer.move(shift[0], shift[1], gesture=self.held)

    def automate(self, on: bool) -> None:
        """Let the iteration limit follow the depth, or hold it where it is."""
        self.explorer.change(limit=None if on else self.explorer.scene.max_iter)

    def reopen(self, name: str, data: bytes) -> None:
        """Go to the view in a saved picture."""
        self.explorer.open(files.read_scene(name, io.BytesIO(data)))
        self.say(f"Opened {name}.", "good")

    def take_photo(self, name: str, data: bytes) -> None:
        """Show a photo wherever the set would be black."""
        self.explorer.change(photo=files.read_photo(name, io.BytesIO(data)))

    def redraw(self) -> None:
        explorer, seen = self.explorer, self.seen
        scene, picked, photo = explorer.scene, explorer.state.picked, explorer.state.photo
        self.set_controls(scene)
        self.student.compare.disabled = self.student.choice.value == "library"
        self.picture.ring = {"at": offset(scene.view, picked), "seen": seen}
        if moving := self.is_new("frame", (scene, id(photo))):
            self.forget_frame()
            self.frames.start(lambda report: self.repaint(scene, photo, seen, report))
        self.advise(*self.advice)
        if self.is_new("orbit", (picked, scene.palette, scene.max_iter)):
            pause = 0.1 if moving and self.orbit.value else 0  # the frame comes first
            self.orbits.start(lambda report: self.show_orbit(picked, scene, pause, report))

    def forget_frame(self) -> None:
        """Remove the messages about the last frame."""
        if self._said == self.advice:
            self.say("")
        self.status.value, self.verdict.value, self.advice = "Drawing…", "", ("", "plain")

    def repaint(
        self, scene: files.Scene, photo: Image.Image | None, seen: int, report: Progress
    ) -> None:
        self.forget_frame()  # the last job may have written a message as it was cancelled
        if drawing := self.student.drawing(scene, SIZE, report):
            self.paint_by_student(drawing, photo, seen, report)
        else:
            self.paint(scene, photo, seen, report)

    def advise(self, text: str, tone: str = "plain") -> None:
        """Say something about this frame, whenever there is nothing else to say."""
        self.advice = text, tone
        if not self.message.value:
            self.say(text, tone)

    def is_new(self, part: str, state: object) -> bool:
        """Whether a part of the app last showed something else."""
        old, self.drawn[part] = self.drawn.get(part), state
        return old != state

    def set_controls(self, scene: files.Scene) -> None:
        """Set every control from the explorer's state."""
        view, state, free = scene.view, self.explorer.state, self.held is None
        room = 0.95 if free else 1.001
        if view.width != self.anchor.width or max(map(abs, offset(self.anchor, view))) > room:
            self.anchor = view
        self.across.value, self.up.value = (round(x * PAN_STEPS) for x in offset(self.anchor, view))
        exact = math.log2(float(HOME.width) / float(view.width))
        self.typed_zoom.value, zoom = round(exact, 1), round(exact)
        # A thousand steps at once would be too fine to drag, so the slider grows with the zoom.
        top = min(MAX_ZOOM, max(0, zoom + 5) // 50 * 50 + 50)
        if zoom != self.zoom.value or (free and top > self.zoom.max):
            # The browser sends back any value that doesn't fit, hence this order.
            self.zoom.max = max(top, self.zoom.max)
            self.zoom.value, self.zoom.max = zoom, top
        self.iterations.value = nearest_limit(scene.max_iter)
        self.auto.value, self.palette.value = state.limit is None, scene.palette
        self.place.value = view if view in BOOKMARKS.values() else ""
        self.back.disabled = not self.explorer.trail
        show_if(state.photo, self.no_photo)
        self.where.value = describe(view)
        if self.is_new("coordinates", view) or not self.typed.value:
            self.typed.value = coordinates(view)

    def paint(
        self,
        scene: files.Scene,
        photo: Image.Image | None,
        seen: int,
        report: Progress,
        compiled: bool = True,
    ) -> None:
        """Show a coarse frame, and then the full one."""
        painter = Painter(
            Tracer(scene.view, scene.max_iter, report, compiled), scene.palette, photo
        )
        alt = alt_text("The Mandelbrot set", scene.view, photo)
        for size in (COARSE, SIZE):
            picture = painter.paint(size)
            self.picture.show(files.jpeg_bytes(picture), alt, seen, coarse=size == COARSE)
        report(1)
        self.status.value = f"{scene.max_iter:,} iterations"
        if painter.blank or painter.flat:
            self.advise(ALL_INSIDE if painter.blank else ALL_OUTSIDE)

    def paint_by_student(
        self, drawing: Drawing, photo: Image.Image | None, seen: int, report: Progress
    ) -> None:
        """Show the student's picture as it grows, and then a verdict on it."""
        view, max_iter, _ = drawing.scene
        alt = alt_text(f"The picture by {drawing.function.title}", view, photo)
        try:
            for share in drawing.refine():
                self.picture.show(files.jpeg_bytes(drawing.picture(photo)), alt, seen, coarse=False)
                self.status.value = f"Drawing… {share:.0%}"
            self.picture.show(files.jpeg_bytes(drawing.picture(photo)), alt, seen, coarse=False)
            verdict, status = drawing.verdict(), f"{max_iter:,} iterations"
        except StudentCodeError as error:
            report(1)
            self.picture.show(BLANK, alt_text("No picture", view, None), seen, coarse=False)
            self.advise(str(error), "bad")
            verdict, status = "After a change, run your function's cell, then this one.", "Stopped"
        report(1)
        self.verdict.value, self.status.value = escape(verdict), status

    def poster(
        self, scene: files.Scene, photo: Image.Image | None, size: Size, progress: Progress
    ) -> Image.Image:
        """The picture to save."""
        if drawing := self.student.drawing(scene, size, lambda _: None):
            for share in drawing.refine(blocks=(1,)):
                progress(share)
            return drawing.picture(photo)
        view, n, palette = scene
        return render(
            view, size, max_iter=n, palette=palette, antialias=2, photo=photo, progress=progress
        )

    def show_orbit(self, picked: View, scene: files.Scene, pause: float, report: Progress) -> None:
        time.sleep(pause)
        self.orbit.value = orbit_html(picked, scene, report)
