"""Copy the notebooks to your own folder, keeping any that are there, and open JupyterLab."""

import argparse
import json
import os
import sys
from pathlib import Path

from cs42lib.errors import check_whole
from cs42lib.paths import NOTEBOOKS, user_path, write_missing

FIRST_NOTEBOOK = "00-start-here.ipynb"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy in the lessons that the folder lacks, not yet run. Return the new files."""
    lessons = sorted(NOTEBOOKS.glob("*.ipynb"))
    return write_missing(folder, {lesson.name: _not_yet_run(lesson) for lesson in lessons})


def _not_yet_run(lesson: Path) -> str:
    notebook = json.loads(lesson.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)  # outputs would spoil the predictions
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 lab`."""
    add = parser.add_argument
    add("folder", nargs="?", default="~/cs42-notebooks", metavar="DIR", help="default: %(default)s")
    add("--port", type=int, help="the port to serve on (default: 8888, or the next free one)")
    add("--no-browser", action="store_true", help="print the address instead of opening it")


def run(arguments: argparse.Namespace) -> None:
    """Copy the notebooks, then serve them until Ctrl-C."""
    options = ["--no-browser"] if arguments.no_browser else []
    if arguments.port is not None:
        options.append(f"--port={check_whole('The port', arguments.port, 1, 65535)}")
    if sys.platform != "win32" and os.geteuid() == 0:
        options.append("--allow-root")  # in a container there is often no other user
    folder = user_path(arguments.folder).resolve()
    copied = copy_notebooks(folder)
    print(f"Your notebooks are in {folder} ({len(copied)} new). Stop with Ctrl-C.", flush=True)
    _serve(folder, options)


def _serve(folder: Path, options: list[str]) -> None:
    os.chdir(folder)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has cs42lib
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            "--ServerApp.contents_manager_class=cs42lib.labfiles.LabFiles",
            # The lessons need no network, so JupyterLab shouldn't reach for it either.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
