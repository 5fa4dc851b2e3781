"""`python -m cs42lib.mandelbrot` is `cs42 mandelbrot`."""

import sys

from cs42lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["mandelbrot", *sys.argv[1:]]))
