"""Open the marking app in a browser. It runs none of the students' code."""

import argparse
from contextlib import suppress

from cs42lib.common.paths import user_path
from cs42lib.grading.export import update
from cs42lib.grading.results import ResultsFolder
from cs42lib.jupyter.serving import add_server_arguments, serve_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 mark`."""
    parser.add_argument("folder", metavar="DIR", help="the folder that cs42 grade --out wrote")
    add_server_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    """Serve the app until Ctrl-C, and then bring the folder up to date."""
    path = user_path(arguments.folder)
    ResultsFolder(path).final_marks()  # A folder that can't be used is refused before serving.
    source = "from cs42lib.grading.marking_app import MarkingApp\n"
    source += f"MarkingApp({str(path.resolve())!r})"
    with suppress(KeyboardInterrupt):
        serve_app("Marking", source, arguments, "--Voila.ip=127.0.0.1")
    update(path)
