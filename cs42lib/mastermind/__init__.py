"""Mastermind: break a secret code of coloured pegs, on a board of any size."""

from typing import TYPE_CHECKING

from cs42lib.dice import Seed
from cs42lib.lazy import keep_app_function
from cs42lib.mastermind.handout import Score, score

if TYPE_CHECKING:
    from cs42lib.widgets.frame import App

__all__ = ["Score", "app", "score"]


def app(
    *, holes: int = 4, rounds: int = 10, colors: int = 6, debug: bool = False, seed: Seed = None
) -> "App":
    """The game, on a drawn board."""
    from cs42lib.mastermind.app import MastermindApp

    return MastermindApp(holes, rounds, colors, debug, seed)


keep_app_function(__name__)
