"""`python -m cs42lib.wordgame` is `cs42 wordgame`."""

import sys

from cs42lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["wordgame", *sys.argv[1:]]))
