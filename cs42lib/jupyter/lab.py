"""Copy the notebooks to your own folder, keeping any that are there, and open JupyterLab."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from cs42lib.common.errors import InputError
from cs42lib.common.paths import DATA, NOTEBOOKS, user_path, write_missing
from cs42lib.exercises import solutions_are_off
from cs42lib.jupyter.serving import add_server_arguments, server_options, serving
from cs42lib.lessons.handing_in import AUTOSAVE
from cs42lib.lessons.solved import solve
from cs42lib.problems import all_problems

OPTIONS = [
    "--ServerApp.contents_manager_class=cs42lib.jupyter.labfiles.LabFiles",
    # The lessons need no network, so JupyterLab shouldn't reach for it either.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def copy_notebooks(folder: Path, solved: bool = False) -> list[Path]:
    """Copy in the notebooks that the folder lacks, without their outputs. Return the new files."""
    if solved and solutions_are_off():
        raise InputError("There are no solved lessons while CS42_SOLUTIONS is set to off.")
    copied = []
    for subfolder in (".", "further"):
        originals = sorted((NOTEBOOKS / subfolder).glob("*.ipynb"))
        texts = {_name_of_copy(path.stem, solved): _copy_of(path, solved) for path in originals}
        copied += write_missing(folder / subfolder, texts)
    return copied


def _name_of_copy(stem: str, solved: bool) -> str:
    return f"{stem}-solved.ipynb" if solved else f"{stem}.ipynb"


def _copy_of(original: Path, solved: bool) -> str:
    """The notebook's text without outputs, which would give away the predictions."""
    notebook = json.loads(original.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    for problem in all_problems():
        if solved and original == NOTEBOOKS / f"{problem.lesson}.ipynb":
            solve(notebook["cells"], problem)
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    for linked in NOTEBOOKS.glob("*.ipynb"):  # solved copies link to solved copies
        text = text.replace(linked.name, _name_of_copy(linked.stem, solved))
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 lab`."""
    add = parser.add_argument
    add("folder", nargs="?", default="~/cs42-notebooks", metavar="DIR", help="default: %(default)s")
    add_server_arguments(parser)
    add("--solved", action="store_true", help="the lessons with their answers filled in")
    add("--hub", action="store_true", help="be a user's server, as started by JupyterHub")


def run(arguments: argparse.Namespace) -> None:
    """Copy the notebooks, then serve them until Ctrl-C."""
    options, launch = server_options(arguments), _launcher(arguments.hub)
    if sys.platform != "win32" and os.geteuid() == 0:
        options.append("--allow-root")  # in a container there is often no other user
    first_page = _name_of_copy("00-start-here", arguments.solved)
    options.append(f"--LabApp.default_url=/lab/tree/{first_page}")
    folder = user_path(arguments.folder).resolve()
    copied = copy_notebooks(folder, arguments.solved)
    print(f"Your notebooks are in {folder} ({len(copied)} new). Stop with Ctrl-C.", flush=True)
    os.chdir(folder)
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(DATA / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    os.environ[AUTOSAVE] = "on"  # The settings in data/jupyter save every two seconds.
    with serving():
        launch([f"--ServerApp.root_dir={folder}", *OPTIONS, *options])


def _launcher(hub: bool) -> Callable[[list[str]], object]:
    if not hub:
        from jupyterlab.labapp import LabApp

        return LabApp.launch_instance
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise InputError("--hub is for JupyterHub's Spawner.cmd. Leave it out to work alone.")
    from jupyterhub.singleuser import main

    return main  # type: ignore[no-any-return]
