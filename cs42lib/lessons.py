"""What the notebooks need besides the four problems."""

import inspect
import textwrap
from collections.abc import Callable
from importlib import import_module
from typing import Any

from IPython.display import Markdown, display

__all__ = ["check_install", "show_source"]

CHECKS: dict[str, tuple[str, Callable[[Any], str]]] = {  # a small real task for each problem
    "mandelbrot": ("Mandelbrot", lambda m: f"{sum(map(sum, m.mset())):,} pixels are in the set"),
    "markov": ("Markov", lambda m: f"{len(m.sample_text('Lincoln').split()):,} words of Lincoln"),
    "mastermind": ("Mastermind", lambda m: f"a guess scores {m.score((0, 2, 0), (0, 0, 2))}"),
    "wordgame": ("Word game", lambda m: f"{len(m.load_words()):,} words to play"),
}


def show_source(*functions: Callable[..., object]) -> None:
    """Show the library's own code for these functions, so that a lesson can't drift from it."""
    sources = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    display(Markdown(f"```python\n{sources}```"))  # type: ignore[no-untyped-call]


def check_install() -> None:
    """Load each problem with its app, charts and data, and say what works."""
    results = [_check(package, *check) for package, check in CHECKS.items()]
    if all(results):
        print("\nEverything works.")
    else:
        print("\nTo reinstall, delete the project's .venv folder and run `python run.py lab`.")


def _check(package: str, title: str, task: Callable[[Any], str]) -> bool:
    try:
        for part in ("app", "plots"):
            import_module(f"cs42lib.{package}.{part}")
        print(f"ok      {title}: {task(import_module(f'cs42lib.{package}'))}")
    except Exception as error:
        print(f"FAILED  {title}: {type(error).__name__}: {error}")
        return False
    return True
