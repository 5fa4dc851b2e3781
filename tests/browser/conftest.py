import os

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Lab, Server, chromium, find_chromium
from tests.helpers import copy_notebooks

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        reason = "No Chromium: put it on PATH, or set CS42_CHROMIUM to a Chrome or Edge program."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, server)
    yield lab
    errors = lab.errors()
    lab.close()
    for notebook in server.folder.glob("*.ipynb"):  # the next test gets clean copies
        notebook.unlink()
    copy_notebooks(server.folder)
    assert errors == []
