"""Start the real `cs42 lab` on loopback, and operate it in headless Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/kernels-settings": {"commsOverSubshells": "disabled"},  # as from 4.7
    "notebook-extension/tracker": {"windowingMode": "none"},  # keeps every cell in the page
}
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"


def find_chromium():
    """The browser that CS42_CHROMIUM names, or else one on PATH, or None."""
    names = [os.environ["CS42_CHROMIUM"]] if os.environ.get("CS42_CHROMIUM") else CHROMIUM_NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def press(app, name):
    app.get_by_role("button", name=name).click()


def slider(app, name):
    return app.get_by_role("slider", name=name)


class Server:
    """`cs42 lab` or another command in a subprocess, with all of Jupyter's state under `home`."""

    def __init__(self, home, *command):
        self.home, self.folder, self.token = home, home / "my notebooks", secrets.token_hex(16)
        self.command = command or ("lab", str(self.folder))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        log = self.home / "server.log"
        command = [*self.command, "--no-browser", f"--port={self.port}"]
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "cs42lib", *command],
                cwd=self.home,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        give_up = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < give_up:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                return self
            except OSError:
                time.sleep(0.2)
        self.__exit__()
        raise RuntimeError(f"cs42 did not start:\n{log.read_text()}")

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def _environment(self):
        config = self.home / "config"
        for name, values in SETTINGS.items():
            path = config / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        server = {"ServerApp": {"ip": "127.0.0.1"}, "LabApp": {"expose_app_in_browser": True}}
        server["JupyterNotebookApp"] = server["LabApp"]
        (config / "jupyter_lab_config.json").write_text(json.dumps(server))
        return os.environ | {
            "JUPYTER_TOKEN": self.token,
            "JUPYTER_CONFIG_DIR": str(config),
            "JUPYTER_DATA_DIR": str(self.home / "data"),
            "JUPYTER_RUNTIME_DIR": str(self.home / "runtime"),
            "IPYTHONDIR": str(self.home / "ipython"),
        }


class Lab:
    """One tab of JupyterLab. For Notebook 7, on the same server, set `route` to "notebooks"."""

    def __init__(self, browser, server, width=1280, height=1100):
        self.server, self.route = server, "lab/tree"
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(60_000)

    def open(self, name):
        self.page.goto(f"{self.server.url}/{self.route}/{name}?token={self.server.token}&reset")
        self.wait_for(name)

    def wait_for(self, name):
        self.page.wait_for_function(
            f"{NOTEBOOK}?.context?.path === {json.dumps(name)}"
            f" && {KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
        )

    def command(self, name, **arguments):
        """Playwright's own time limit doesn't cover this, and a command may wait at a dialog."""
        script = """([name, args]) => new Promise((resolve, reject) => {
            jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
            setTimeout(() => reject(new Error(`${name} didn't finish`)), 300000);
        })"""
        self.page.evaluate(script, [name, arguments])

    def start_app(self, name, source=None):
        """Open a lesson, and run its set-up cell and its app, or else other code in their place."""
        self.open(name)
        self.page.evaluate(
            f"""source => {{
                const cells = {NOTEBOOK}.content;
                cells.activeCellIndex = cells.widgets.findIndex(c => c.model.type === 'code');
                if (source) cells.activeCell.model.sharedModel.setSource(source);
            }}""",
            source,
        )
        self.command("notebook:run-cell")
        if not source and self.select("app"):
            self.command("notebook:run-cell")
        self.page.locator(".cs42-message[role=status]").first.wait_for(state="attached")
        return self.page.locator(".cs42-app").first

    def select(self, tag):
        """Go to the first cell with this tag. Return whether that is a different cell."""
        return self.page.evaluate(
            f"""tag => {{
                const cells = {NOTEBOOK}.content, before = cells.activeCellIndex;
                const tagged = cell => cell.model.getMetadata('tags')?.includes(tag);
                cells.activeCellIndex = cells.widgets.findIndex(tagged);
                return cells.activeCellIndex !== before;
            }}""",
            tag,
        )

    def cell_types(self):
        return self.page.evaluate(f"{NOTEBOOK}.content.widgets.map(cell => cell.model.type)")

    def errors(self):
        """Tracebacks, warnings and broken widgets, as a student would see them."""
        shown = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
        dead = self.page.locator(".jp-OutputArea").get_by_text("Error displaying widget")
        return self.page.locator(shown).all_inner_texts() + dead.all_inner_texts()

    def close(self):
        self.page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.close()
