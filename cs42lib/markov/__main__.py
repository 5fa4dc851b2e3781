"""`python -m cs42lib.markov` is `cs42 markov`."""

import sys

from cs42lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["markov", *sys.argv[1:]]))
