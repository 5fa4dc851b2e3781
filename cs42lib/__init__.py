"""Four classic first-year problems: `mandelbrot`, `markov`, `mastermind` and `wordgame`.

Each is a package of its own. Start with its `handout.py`, the assignment in plain Python.
"""

from cs42lib.errors import InputError, InputWarning

__all__ = ["InputError", "InputWarning"]
