"""The `cs42` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import errno
import io
import re
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from cs42lib.common.errors import InputError
from cs42lib.common.prompts import EndOfInput
from cs42lib.problems import all_problems

COMMANDS = {
    "lab": ("jupyter.lab", "copy the notebooks to your own folder and open them in JupyterLab"),
    "present": ("jupyter.present", "show one app alone, in large type, for a projector"),
    **{problem.name: (f"{problem.name}.console", problem.command) for problem in all_problems()},
    "verify": ("lessons.verifying", "solve a course's lessons, and run them under nbval"),
    "homework": ("grading.homework", "write the handouts' starter files to a folder"),
    "grade": ("grading.grade", "mark a file, a student's folder or a class"),
    "mark": ("jupyter.mark", "settle undecided points, give design marks and write comments"),
    "export": ("grading.export", "update the final marks, and fill in a course site's sheet"),
}


def make_parser(chosen: str) -> argparse.ArgumentParser:
    """The parser of the command line. Only the chosen command's module is imported.

    So the problems' own commands start sooner, and work without the course tools.
    """
    parser = argparse.ArgumentParser(prog="cs42", description="Classic problems to play.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        if name != chosen:
            commands.add_parser(name, help=summary)
            continue
        module = import_module(f"cs42lib.{module_name}")
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        # Before Python 3.14, argparse takes a number such as -1e-5 for an option.
        command._negative_number_matcher = re.compile(r"-\.?\d")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input gets a message, not a traceback."""
    words = (sys.argv[1:] if argv is None else argv) or ["--help"]
    arguments = make_parser(words[0]).parse_args(words)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # for consoles that lack some characters
    try:
        with warnings.catch_warnings(action="always", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: print(f"Note: {message}")
            status: int = arguments.run(arguments) or 0
            print(end="", flush=True)
            return status
    except InputError as error:
        print(f"cs42: {error}", file=sys.stderr)
        return 2
    except EndOfInput:
        print()
    except KeyboardInterrupt:
        print()
        return 130
    except OSError as error:  # such as a full disk behind `>`
        if _is_closed_pipe(error):  # as after `cs42 markov | head`
            sys.stdout = None  # Otherwise Python fails again when it flushes the stream on exit.
            return 0
        print(f"cs42: {error}", file=sys.stderr)
        try:
            print(end="", flush=True)
        except OSError:
            sys.stdout = None
        return 2
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
