"""Following a notebook's cells, to learn when one runs and when an app has left the screen."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython


class CellWatcher:
    """Calls `on_cell` as each cell starts and ends. Outside IPython it does nothing.

    Running a cell again replaces its output. Once that has happened to every cell that showed the
    app, and no variable holds the app, this calls `on_unused`.
    """

    def __init__(
        self, app: object, on_cell: Callable[[], object], on_unused: Callable[[], object]
    ) -> None:
        self.app, self.on_cell, self.on_unused = app, on_cell, on_unused
        self.just_shown = False  # has the cell that is running shown the app?
        self.shown_by: dict[str | None, bool] = {}  # for each cell's id: does it still show it?
        self.shell: Any = get_ipython()
        if self.shell:
            self.shell.events.register("pre_run_cell", self._before)
            self.shell.events.register("post_run_cell", self._after)

    def _before(self, _info: object) -> None:
        self.just_shown = False
        self.on_cell()

    def _after(self, result: Any) -> None:
        self.on_cell()
        cell = result.info.cell_id if result else None  # some front ends don't send an id
        if self.just_shown or (cell and cell in self.shown_by):
            self.shown_by[cell] = self.just_shown
        if self.shown_by and not any(self.shown_by.values()):
            names = [name for name, value in self.shell.user_ns.items() if value is self.app]
            if all(name.strip("_0123456789") == "" for name in names):  # IPython's own, such as _7
                self._release(names)

    def _release(self, names: list[str]) -> None:
        self.shell.events.unregister("pre_run_cell", self._before)
        self.shell.events.unregister("post_run_cell", self._after)
        if names:
            self.shell.del_var(names[0])  # which removes the other names too, and the entry in Out
        self.on_unused()
