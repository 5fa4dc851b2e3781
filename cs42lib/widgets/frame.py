"""The card around every app: its title, its look, and a line for messages."""

import logging
import threading
import warnings
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from time import monotonic
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from cs42lib.common.errors import InputError, InputWarning
from cs42lib.running.crashes import as_html
from cs42lib.widgets import asset
from cs42lib.widgets.cells import CellWatcher
from cs42lib.widgets.upload import Upload

SLOW_PRESS = 0.5  # seconds. After a press this slow, the same button's queued presses are late
IGNORED = "Python was busy when you pressed, so nothing was done. Press again if you still want to."


class BrowserSetup(anywidget.AnyWidget):
    """Gives the app around it its styles, accessible names, keystrokes and single clicks.

    It shows only to say that the kernel is busy or has gone. A busy kernel queues messages, so a
    press can arrive long after it was made. To tell, the browser sends the `version` that it has
    just before each press, and the kernel raises `version` whenever it has been busy.
    """

    _esm = asset(__file__, "frame.js")
    frame = traitlets.Unicode(asset(__file__, "frame.css")).tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)  # the whole page sees these, so scope each rule
    version = traitlets.Int().tag(sync=True)
    seen: int | None = None  # the version that the browser last sent, since the last cell
    cell_version = 0  # the version as the last cell left it

    def __init__(self, styles: str) -> None:
        super().__init__(styles=styles)
        self.on_msg(self._answer)

    def _answer(self, _widget: object, version: int, _buffers: object) -> None:
        self.seen = version
        self.send("answer")

    def note_cell(self) -> None:
        """A cell has started or ended. Presses that its code makes are never late."""
        self.version = self.cell_version = self.version + 1
        self.seen = None

    def pressed_before(self, version: int) -> bool:
        """Was the press that is arriving made before the browser had this version?"""
        return self.seen is not None and self.seen < version


class App(widgets.VBox):
    """An app lays out controls, turns their events into changes of state, and redraws.

    ipywidgets hides what a callback raises, so events go through `button` and `watch`,
    which show it on the message line.
    """

    def __init__(self, title: str, styles: str) -> None:
        super().__init__()
        self._setup = BrowserSetup(styles)
        self._cells = CellWatcher(self, self._setup.note_cell, self.dispose)
        self._head = [self._setup.add_class("cs42-setup"), html("cs42-title", escape(title))]
        self.message = html("cs42-message")
        self._said, self._in_event = ("", "plain"), False
        self.lock = threading.Condition()  # held during an event, which any thread may start
        self.add_class("cs42-app")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._cells.just_shown = True
        return super()._repr_mimebundle_(**options)

    def dispose(self) -> None:
        """Close an app that nobody can reach any more, so that its memory is freed."""
        free(self, *(part for part in vars(self).values() if isinstance(part, widgets.Widget)))

    def lay_out(self, *parts: widgets.Widget) -> None:
        """Put the parts under the title, and draw them."""
        with self._event():
            self.redraw()
        self.children = [*self._head, *parts]

    def redraw(self) -> None:
        """Make the controls show the state. Called after every event."""
        raise NotImplementedError

    def say(self, text: str, tone: str = "plain") -> None:
        """Show text on the message line. The tone is plain, good or bad."""
        self._said = text, tone
        self.message.value = paragraph(text, f"cs42-{tone}") if text else ""

    def complain(self, text: str) -> None:
        """Show bad news on the message line."""
        self.say(text, "bad")

    def show_error(self, error: Exception) -> None:
        """Show an error on the message line, less its advice for programmers."""
        if isinstance(error, InputError):
            self.complain(error.plain)
        else:
            logging.getLogger(__name__).error("An app's event failed", exc_info=error)
            self.complain(f"Something went wrong: {type(error).__name__}: {error}")

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Report any error from the block."""
        try:
            yield
        except Exception as error:
            self.show_error(error)

    def handle(self, action: Callable[[], object]) -> None:
        """Carry out one event, show its warnings, and redraw.

        A control that the action or the redrawing sets is no new event.
        """
        with self.lock:
            if not self._in_event:
                self._carry_out(action)

    @property
    def press_is_late(self) -> bool:
        """Was the press that is arriving made while Python was busy?"""
        return self._setup.pressed_before(self._setup.cell_version)

    def handle_press(self, action: Callable[[], object]) -> None:
        """As `handle`, but a late press does nothing."""
        self.handle(partial(self.say, IGNORED) if self.press_is_late else action)

    def _carry_out(self, action: Callable[[], object]) -> None:
        with self._event():
            self.say("")
            collecting = warnings.catch_warnings(
                record=True, action="always", category=InputWarning
            )
            with collecting as caught, self.reporting():
                action()
            heard = [note.message for note in caught or []]
            if notes := [note.plain for note in heard if isinstance(note, InputWarning)]:
                text, tone = self._said
                self.say(" ".join([text, *dict.fromkeys(notes)]).strip(), tone)
            with self.reporting():
                self.redraw()

    @contextmanager
    def _event(self) -> Iterator[None]:
        with self.lock:
            self._in_event = True
            try:
                yield
            finally:
                self._in_event = False

    def button(
        self, label: str, action: Callable[[], object], main: bool = False
    ) -> widgets.Button:
        """A button that does the action."""
        button = widgets.Button(description=label, button_style="primary" if main else "")
        ready_at = 0  # the version that followed this button's last slow press

        def press(_button: object) -> None:
            nonlocal ready_at
            started, is_repeat = monotonic(), self._setup.pressed_before(ready_at)
            self.handle_press(partial(self.say, IGNORED) if is_repeat else action)
            if monotonic() - started > SLOW_PRESS:
                self._setup.version = ready_at = self._setup.version + 1

        button.on_click(press)
        return button

    def upload(
        self, label: str, accept: str, max_bytes: int, take: Callable[[str, bytes], object]
    ) -> Upload:
        """A button that asks for a file, and gives its name and bytes to `take`."""
        upload = Upload(label=label, accept=accept, max_bytes=max_bytes)
        upload.on_file(lambda name, read: self.handle(lambda: take(name, read())))
        return upload

    def watch(self, action: Callable[[], object], *controls: widgets.ValueWidget) -> None:
        """Do the action whenever one of the controls changes.

        If the action refuses, by raising before it changes anything, the control is put back.
        """

        def attempt(change: traitlets.Bunch) -> None:
            try:
                action()
            except BaseException:
                change.owner.value = change.old
                raise

        for control in controls:
            control.observe(lambda change: self.handle(lambda: attempt(change)), names="value")


def free(*parts: widgets.Widget, keep: Container[widgets.Widget] = ()) -> None:
    """Close controls that are no longer shown, with their layouts, styles and children.

    The kernel and the browser would otherwise hold them for good. Those in `keep` are spared.
    """
    for part in parts:
        if part not in keep:
            owned = [getattr(part, name) for name in ("layout", "style") if part.has_trait(name)]
            part.close()
            free(*owned, *getattr(part, "children", ()), keep=keep)


def show_if(visible: object, *parts: widgets.DOMWidget) -> None:
    """Show the controls, or hide them."""
    for part in parts:
        part.layout.display = None if visible else "none"


def checkbox(label: str, value: bool = False) -> widgets.Checkbox:
    """A labelled switch."""
    return widgets.Checkbox(bool(value), description=label, indent=False)


def html(css_class: str, value: str = "") -> widgets.HTML:
    """A piece of HTML for the stylesheet to place. Escape any text that goes in it."""
    return widgets.HTML(value).add_class(css_class)


def paragraph(text: str, css_class: str = "") -> str:
    """Text as HTML. Several lines are laid out as the explanation of a crash."""
    if "\n" in text:
        return f'<div class="cs42-lines {css_class}">{as_html(text)}</div>'
    return f'<p class="{css_class}">{escape(text)}</p>'


def row(*parts: widgets.Widget, css_class: str = "cs42-row") -> widgets.Box:
    """Controls side by side."""
    return widgets.Box(parts).add_class(css_class)
