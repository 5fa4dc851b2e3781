"""What `cs42 lab`, `cs42 present` and `cs42 mark` share."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cs42lib.common.errors import check_whole

# Voila's page asks a font service for icons. We use none, and a classroom may have no network.
STAY_LOCAL = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of a command that serves pages to a browser."""
    add = parser.add_argument
    add("--port", type=int, help="the port to serve on (default: a free one)")
    add("--no-browser", action="store_true", help="print the address instead of opening it")


def server_options(arguments: argparse.Namespace) -> list[str]:
    """Those options, as Jupyter's programs spell them."""
    options = ["--no-browser"] if arguments.no_browser else []
    if arguments.port is not None:
        options.append(f"--port={check_whole('The port', arguments.port, 1, 65535)}")
    return options


@contextmanager
def serving() -> Iterator[None]:
    """While a server runs: give it the kernel that has cs42lib, and compile the engines."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    warm = [sys.executable, "-P", "-m", "cs42lib.warm"]  # -P, as the folder may hold a random.py
    compiling = subprocess.Popen(warm, stdin=subprocess.DEVNULL)
    try:
        yield
    finally:
        compiling.terminate()
        compiling.wait()


def serve_app(title: str, source: str, arguments: argparse.Namespace, *options: str) -> None:
    """Until Ctrl-C, serve the widget that the source makes through Voila, behind a token."""
    from nbformat import v4
    from traitlets.config import Config
    from voila.app import Voila

    class Server(Voila):  # type: ignore[misc]
        def launch_browser(self) -> None:  # Voila's own leaves out the token.
            webbrowser.open(f"{self.connection_url}?token={self.identity_provider.token}")

    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    settings = {"headers": {"Content-Security-Policy": STAY_LOCAL}}
    config = Config(VoilaConfiguration={"prelaunch_hook": _set_xsrf_cookie})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"title": title, "kernelspec": kernel}
    cell = v4.new_code_cell(source)  # type: ignore[no-untyped-call]
    notebook = v4.new_notebook(cells=[cell], metadata=metadata)  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory(prefix="cs42-") as folder:
        (path := Path(folder, "app.ipynb")).write_text(json.dumps(notebook), encoding="utf-8")
        words = [str(path), *server_options(arguments), *options]
        print("Stop with Ctrl-C.", flush=True)
        Server.launch_instance(words, auto_token=True, config=config, tornado_settings=settings)


def _set_xsrf_cookie(handler: Any, **_: object) -> None:
    """A page that closes needs this cookie to end its kernel, and Voila doesn't send it."""
    _token = handler.xsrf_token  # Reading it sets the cookie.
