"""Open the marking app in a browser. It runs none of the students' code."""

import argparse
from contextlib import suppress
from pathlib import Path

from cs42lib.common.paths import user_path
from cs42lib.grading.marks.records import open_records
from cs42lib.grading.marks.totals import FinalMarks
from cs42lib.grading.output.messages import show, state_of_marking
from cs42lib.grading.output.pages import all_pages
from cs42lib.jupyter.serving import add_server_arguments, serve_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 mark`."""
    parser.add_argument("folder", metavar="DIR", help="the folder that cs42 grade --out wrote")
    add_server_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    """Serve the app until Ctrl-C, and then bring the folder up to date."""
    path = user_path(arguments.folder)
    _update(path)  # A folder that can't be used is refused before serving.
    source = "from cs42lib.grading.output.marking_app import MarkingApp\n"
    source += f"MarkingApp({str(path.resolve())!r})"
    with suppress(KeyboardInterrupt):
        serve_app("Marking", source, arguments, "--Voila.ip=127.0.0.1")
    show(state_of_marking(_update(path), path))


def _update(path: Path) -> FinalMarks:
    with open_records(path) as records:
        records.save(all_pages(records.final))
        show(records.take_notices())
        return records.final
