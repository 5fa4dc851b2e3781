"""Write the starter files of every handout to a folder, keeping any that are there."""

import argparse

from cs42lib.common.paths import user_path, write_missing
from cs42lib.course.loading import load_course_in
from cs42lib.course.starters import starter_files
from cs42lib.problems import all_problems


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 homework`."""
    parser.add_argument("folder", metavar="DIR", help="where to write them")
    parser.add_argument("--course", metavar="DIR", help="with the exercises of DIR's course.py")


def run(arguments: argparse.Namespace) -> None:
    """Write the files, and say which were new."""
    if arguments.course:
        load_course_in(user_path(arguments.course))
    texts = {name: text for p in all_problems() for name, text in starter_files(p).items()}
    folder = user_path(arguments.folder)
    written = write_missing(folder, texts)
    for path in (folder / name for name in texts):
        print(f"Wrote {path}" if path in written else f"Kept your {path}")
