"""Slow work behind a control: do only the newest request, and leave the app alive."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cs42lib.widgets.frame import App

T = TypeVar("T")
QUICK_SECONDS = 0.3  # an event waits this long for a result, and then says that it is waiting


class Cancelled(BaseException):
    """The job is no longer wanted. A student's `except Exception` doesn't catch this."""


class Worker:
    """Runs an app's jobs one at a time, on a thread that ends when there is nothing left to do.

    A job is given a function to call now and then, which raises Cancelled once a newer job is
    waiting or the app is closed. Anything else that a job raises is shown on the message line.
    """

    def __init__(self, app: App) -> None:
        self._app, self._lock = app, threading.Lock()
        self._waiting: Callable[[Callable[..., None]], object] | None = None
        self._thread: threading.Thread | None = None

    def start(self, job: Callable[[Callable[..., None]], object]) -> None:
        """Run this job next, in the place of any that is running or waiting."""
        with self._lock:
            self._waiting = job
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Cancel the job, if there is one."""
        self.start(lambda _: None)

    def wait(self, seconds: float | None = None) -> None:
        """Return once every job so far is done or dropped, or after the seconds given."""
        if thread := self._thread:
            thread.join(seconds)

    def _stop_if_stale(self, _share_done: float = 0) -> None:
        if self._waiting is not None or self._app.comm is None:  # a closed app has no comm
            raise Cancelled

    def _work(self) -> None:
        while True:
            with self._lock:
                job, self._waiting = self._waiting, None
                if job is None:
                    self._thread = None
                    return
            with self._app.reporting(), suppress(Cancelled):
                job(self._stop_if_stale)


class Thinker(Worker):
    """A worker for a turn of a game: it computes on its thread, and the result is a new event."""

    note = ""  # what the app says while a result is awaited. Empty if none is

    def think(
        self, work: Callable[[Callable[..., None]], T], use: Callable[[T], object], note: str
    ) -> None:
        """Run `work`, which must change nothing, and give its result to `use`."""

        def job(check_cancelled: Callable[..., None]) -> None:
            with self._app.lock:
                check_cancelled()  # the event that asked for this has now finished
            try:
                event: Callable[[], object] = partial(use, work(check_cancelled))
            except Exception as error:
                event = partial(self._app.show_error, error)
            with self._app.lock:
                check_cancelled()
                self.note = ""
                App.handle(self._app, event)
                if self.note:  # that event asked for more work
                    self._app.say(self.note)
                self._app.lock.notify_all()

        self.note = note
        self.start(job)

    def stop(self) -> None:
        if self.note:
            self.note = ""
            super().stop()

    def wait_briefly(self) -> None:
        """Let a quick result arrive. If it is slow, show the note."""
        with self._app.lock:
            if not self._app.lock.wait_for(lambda: not self.note, QUICK_SECONDS):
                self._app.say(self.note)
