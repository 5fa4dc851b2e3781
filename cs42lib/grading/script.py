"""Released names, kept for rubrics that import them from here."""

from cs42lib.rubric.console_driver import ConsoleDriver as Program
from cs42lib.rubric.console_driver import by_talking

__all__ = ["Program", "by_talking"]
