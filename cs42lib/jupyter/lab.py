"""Copy the notebooks to your own folder, keeping any that are there, and open JupyterLab."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from cs42lib.common.errors import InputError, counted, listed
from cs42lib.common.paths import DATA, EARLIER, user_path
from cs42lib.jupyter.serving import add_server_arguments, server_options, serving
from cs42lib.lessons.giving_out import CourseFiles, course_of, name_of_copy
from cs42lib.lessons.handing_in import AUTOSAVE

OPTIONS = [
    "--ServerApp.contents_manager_class=cs42lib.jupyter.labfiles.LabFiles",
    # The lessons need no network, so JupyterLab shouldn't reach for it either.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 lab`."""
    add = parser.add_argument
    add("folder", nargs="?", default="~/cs42-notebooks", metavar="DIR", help="default: %(default)s")
    add_server_arguments(parser)
    add("--course", metavar="DIR", help="give out this course's lessons in the place of ours")
    add("--update", action="store_true", help="bring in changed lessons, and keep your work")
    add("--solved", action="store_true", help="the lessons with their answers filled in")
    add("--hub", action="store_true", help="be a user's server, as started by JupyterHub")


def run(arguments: argparse.Namespace) -> None:
    """Copy the notebooks, then serve them until Ctrl-C."""
    options, launch = server_options(arguments), _launcher(arguments.hub)
    if sys.platform != "win32" and os.geteuid() == 0:
        options.append("--allow-root")  # in a container there is often no other user
    folder = user_path(arguments.folder).resolve()
    try:
        print(*_fill(folder, arguments), sep="\n")
    except InputError as error:
        if not (arguments.hub and folder.is_dir()):
            raise
        print(error)  # A fault in the course mustn't keep a student from their work.
    print(f"Your notebooks are in {folder}. Stop with Ctrl-C.", flush=True)
    if (folder / (first_page := name_of_copy("00-start-here.ipynb", arguments.solved))).exists():
        options.append(f"--LabApp.default_url=/lab/tree/{first_page}")
    os.chdir(folder)
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(DATA / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    os.environ[AUTOSAVE] = "on"  # The settings in data/jupyter save every two seconds.
    with serving():
        launch([f"--ServerApp.root_dir={folder}", *OPTIONS, *options])


def _fill(folder: Path, arguments: argparse.Namespace) -> list[str]:
    """Copy in what the folder lacks, and update it if that was asked. Return what to say."""
    course = user_path(arguments.course).resolve() if arguments.course else course_of(folder)
    if course == folder or not (arguments.course or course.is_dir()):
        text = f"{folder} holds a course, so nothing is copied into it."
        if course != folder:
            text = f"Nothing is copied, as your course is no longer in {course}."
        if arguments.update or arguments.solved:
            raise InputError(f"{text} Name a course with --course, and another folder as DIR.")
        return [text]
    if arguments.update and not arguments.hub:  # A hub has stopped the user's last server.
        _check_not_open(folder)
    files = CourseFiles(folder, course, arguments.solved)
    copied, changed = files.copy_missing(), files.changed()
    if arguments.update:
        for name in changed:
            files.update(name)
    return [
        f"Copied in {counted(len(copied), 'new file')}.",
        *_about_changed(changed, folder, arguments),
    ]


def _about_changed(changed: list[str], folder: Path, arguments: argparse.Namespace) -> list[str]:
    if not changed:
        return []
    if arguments.update:
        return [f"Updated {listed(changed)}. Your old copies are in the folder {EARLIER}."]
    command = f'cs42 lab "{folder}" --update' + (" --solved" if arguments.solved else "")
    return [
        f"Changed since you got your copy: {listed(changed)}.",
        f"To bring that in and keep your work, stop JupyterLab, and run: {command}",
    ]


def _check_not_open(folder: Path) -> None:
    """A notebook that is open in a browser would be saved over its new version."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        served = Path(server["root_dir"]).resolve()
        if folder.is_relative_to(served) or served.is_relative_to(folder):
            raise InputError(
                f"Nothing was updated, as the Jupyter at {server['url']} may have your notebooks "
                "open. Choose File, then Shut Down there, close its tabs, and try again."
            )


def _launcher(hub: bool) -> Callable[[list[str]], object]:
    if not hub:
        from jupyterlab.labapp import LabApp

        return LabApp.launch_instance
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise InputError("--hub is for JupyterHub's Spawner.cmd. Leave it out to work alone.")
    from jupyterhub.singleuser import main

    return main  # type: ignore[no-any-return]
