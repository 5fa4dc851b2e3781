"""`python -m cs42lib` is the `cs42` command."""

from cs42lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
