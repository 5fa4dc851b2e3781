"""Show one app alone, as large as the window allows, for a projector."""

import argparse
from pathlib import Path

from cs42lib.jupyter.serving import add_server_arguments, serve_app, serving
from cs42lib.problems import all_problems

TITLES = {problem.name: problem.title for problem in all_problems()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 present`."""
    parser.add_argument("name", choices=TITLES, metavar="NAME", help=", ".join(TITLES))
    parser.add_argument("--dark", action="store_true", help="light on dark")
    add_server_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    """Serve the app until Ctrl-C. The files that it saves go to the current folder."""
    name = arguments.name
    source = f"import os; os.chdir({str(Path.cwd())!r})\n"
    source += f"from cs42lib import {name}\n{name}.app().add_class('cs42-projected')"
    with serving():
        serve_app(
            TITLES[name], source, arguments, f"--theme={'dark' if arguments.dark else 'light'}"
        )
