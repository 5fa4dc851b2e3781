"""`python -m cs42lib.mastermind` is `cs42 mastermind`."""

import sys

from cs42lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["mastermind", *sys.argv[1:]]))
