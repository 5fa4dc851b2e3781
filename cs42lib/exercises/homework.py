"""Write the starter files of both handouts to a folder, keeping any that are there."""

import argparse

from cs42lib.paths import DATA, user_path, write_missing
from cs42lib.wordgame import load_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 homework`."""
    parser.add_argument("folder", metavar="DIR", help="where to write them")


def run(arguments: argparse.Namespace) -> None:
    """Write the files, and say which were new."""
    sources = [*sorted((DATA / "homework").glob("*.py")), DATA / "words-licences.txt"]
    texts = {source.name: source.read_text(encoding="utf-8") for source in sources}
    texts["words.txt"] = "\n".join(load_words()) + "\n"
    folder = user_path(arguments.folder)
    written = write_missing(folder, texts)
    for path in (folder / name for name in texts):
        print(f"Wrote {path}" if path in written else f"Kept your {path}")
