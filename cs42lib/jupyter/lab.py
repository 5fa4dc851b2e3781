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
    """Copy in the lessons that the folder lacks, not yet run. Return the new files."""
    if solved and solutions_are_off():
        raise InputError("There are no solved lessons while CS42_SOLUTIONS is set to off.")
    lessons = sorted(NOTEBOOKS.glob("*.ipynb"))
    names = {lesson.name: _name(lesson.stem, solved) for lesson in lessons}
    texts = {names[lesson.name]: _not_yet_run(lesson, solved) for lesson in lessons}
    for old, new in names.items():  # the lessons link to each other
        texts = {name: text.replace(f"]({old}", f"]({new}") for name, text in texts.items()}
    return write_missing(folder, texts)


def _name(lesson: str, solved: bool) -> str:
    return f"{lesson}-solved.ipynb" if solved else f"{lesson}.ipynb"


def _not_yet_run(lesson: Path, solved: bool) -> str:
    notebook = json.loads(lesson.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)  # outputs would spoil the predictions
    for problem in all_problems() if solved else ():
        if problem.lesson == lesson.stem:
            solve(notebook["cells"], problem)
    return json.dumps(notebook, indent=1, ensure_ascii=False)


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
    options.append(f"--LabApp.default_url=/lab/tree/{_name('00-start-here', arguments.solved)}")
    folder = user_path(arguments.folder).resolve()
    copied = copy_notebooks(folder, arguments.solved)
    print(f"Your notebooks are in {folder} ({len(copied)} new). Stop with Ctrl-C.", flush=True)
    os.chdir(folder)
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(DATA / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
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
