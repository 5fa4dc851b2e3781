"""Flaws in what a function or a program shows, which hold for every lesson."""

import re

from cs42lib.running.run import Run

PLACEHOLDER = re.compile(r"\{[A-Za-z_][^{}\n]*\}")


def screen_flaw(run: Run) -> str:
    """A sentence if the run shows a name in curly brackets, or asks without a prompt."""
    if found := PLACEHOLDER.search("".join(run.printed)):
        return (
            f"It shows {found[0]} with its curly brackets. "
            "Python puts a value there only if the string has an f before its opening quote."
        )
    for before, typed in zip(run.printed, run.typed, strict=False):
        if not before.strip():
            return f"It shows no question before it reads {typed!r}. Give input a prompt."
    return ""
