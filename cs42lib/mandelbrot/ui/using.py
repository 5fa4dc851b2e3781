"""The explorer, with a student's own function drawing the picture."""

from html import escape

import ipywidgets as widgets
from PIL import Image

from cs42lib.mandelbrot.engine.escape import Progress, Size
from cs42lib.mandelbrot.files import Scene, jpeg_bytes
from cs42lib.mandelbrot.ui.app import SIZE, MandelbrotApp, alt_text
from cs42lib.mandelbrot.ui.student_code import GREY, TAKES, Sketch, few_iterations, whose
from cs42lib.running.student_functions import CodeFault, take
from cs42lib.widgets.frame import html, row

LIBRARY = "library"
BLANK = jpeg_bytes(Image.new("RGB", (3, 2), GREY))


class UsingApp(MandelbrotApp):
    """Adds a choice of whose code draws, and a switch that marks where theirs is wrong."""

    def __init__(self, using: object) -> None:
        self.theirs = take(using, list(TAKES))
        super().__init__(few_iterations)

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, running on {self.code.label}>"

    def begin(self, *parts: widgets.Widget) -> None:
        yours = [(whose(self.theirs[name]), name) for name in TAKES if name in self.theirs]
        options = [*yours, ("the library's engine", LIBRARY)]
        self.code = widgets.Dropdown(options=options, description="Running on")
        self.compare = widgets.Checkbox(description="Mark where it differs from ours", indent=False)
        self.watch(lambda: self.drawn.pop("frame", None), self.code, self.compare)
        self.verdict = html("cs42-verdict")
        self.picture.show(BLANK, "Nothing is drawn yet.", 0, coarse=False)
        toolbar, body = parts
        self.lay_out(
            toolbar, row(self.code, self.compare, css_class="cs42-using"), body, self.verdict
        )

    def redraw(self) -> None:
        self.compare.disabled = self.code.value == LIBRARY
        super().redraw()

    def paint(
        self,
        scene: Scene,
        photo: Image.Image | None,
        seen: int,
        report: Progress,
        compiled: bool = True,
    ) -> None:
        """Show their picture as it grows, and then what can be said of it."""
        self.verdict.value = ""
        if (name := self.code.value) == LIBRARY:
            return super().paint(scene, photo, seen, report, compiled)
        sketch = Sketch(name, self.theirs[name], scene, SIZE, self.compare.value)
        alt = alt_text(f"The picture by {whose(sketch.live)}", scene.view, photo)
        try:
            for share in sketch.refine(report):
                self.picture.show(jpeg_bytes(sketch.picture(photo)), alt, seen, coarse=False)
                self.status.value = f"Drawing… {share:.0%}"
            self.picture.show(jpeg_bytes(sketch.picture(photo)), alt, seen, coarse=False)
            verdict = sketch.verdict(report)
        except CodeFault as fault:
            report(1)
            self.picture.show(BLANK, alt_text("No picture", scene.view, None), seen, coarse=False)
            self.status.value = "Stopped"
            self.verdict.value = "After a change, run your function's cell and then this one."
            return self.advise(str(fault), "bad")
        report(1)
        self.verdict.value, self.status.value = escape(verdict), f"{scene.max_iter:,} iterations"

    def poster(
        self, scene: Scene, photo: Image.Image | None, size: Size, progress: Progress
    ) -> Image.Image:
        if (name := self.code.value) == LIBRARY:
            return super().poster(scene, photo, size, progress)
        sketch = Sketch(name, self.theirs[name], scene, size, self.compare.value)
        for share in sketch.refine(lambda _: None, blocks=(1,)):
            progress(share)
        return sketch.picture(photo)
