"""How `cs42 lab` opens a notebook, so that it never shows "Error displaying widget".

A saved widget is only a reference to an object in a kernel. If that object is gone, the browser
is given a hint in its place. If it lives, as after reloading the page, the game goes on. The file
itself is not changed.
"""

import json
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from cs42lib.common.paths import keep_copy
from cs42lib.lessons.updating import CHECKSUMS

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
HINT = "Run this cell to bring back its controls."
KERNEL_TIMEOUT = 3  # seconds


def kernel_widgets(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """The outputs that show a widget whose state is not stored in the notebook."""
    stored = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    return [
        output
        for cell in notebook.get("cells", [])
        for output in cell.get("outputs", [])
        if (view := output.get("data", {}).get(WIDGET_VIEW)) and view.get("model_id") not in stored
    ]


class LabFiles(AsyncLargeFileManager):
    """JupyterLab's usual file manager, but a widget that no kernel has is shown as a hint."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)  # type: ignore[no-untyped-call]
        notebook = model["content"] if model["type"] == "notebook" else None
        if notebook and (outputs := kernel_widgets(notebook)):
            try:
                alive = await self._living_widgets(model["path"])
            except TimeoutError:
                return model  # a busy kernel most likely still has them
            for output in outputs:
                if output["data"][WIDGET_VIEW].get("model_id") not in alive:
                    output["data"] = {"text/plain": HINT}
        return model

    async def save(self, model: Any, path: str = "") -> Any:
        """Keep a lesson that is overwritten from a tab which was open before it was updated."""
        if model.get("type") == "notebook":
            file = Path(self.root_dir, path.strip("/"))
            with suppress(OSError, ValueError, KeyError, TypeError):  # There is no such lesson.
                on_disk = json.loads(file.read_bytes())["metadata"][CHECKSUMS]
                if on_disk != model["content"]["metadata"].get(CHECKSUMS):
                    keep_copy(file)
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def _living_widgets(self, path: str) -> Container[str]:
        """The ids of the widgets in the notebook's kernel, if it has one."""
        server: Any = self.parent
        for session in await server.session_manager.list_sessions():
            if session["path"] == path:
                client = server.kernel_manager.get_kernel(session["kernel"]["id"]).client()
                # A session id of its own keeps this request apart from the browser's.
                client.session.session = client.session.msg_id
                try:
                    reply = await client.comm_info(reply=True, timeout=KERNEL_TIMEOUT)
                finally:
                    client.stop_channels()
                return set(reply["content"]["comms"])
        return ()
