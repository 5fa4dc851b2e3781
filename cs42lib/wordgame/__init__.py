"""The timed word game: make words from a hand of letters, or let the computer."""

import time
from typing import TYPE_CHECKING

from cs42lib.dice import Seed
from cs42lib.lazy import keep_app_function
from cs42lib.wordgame.console import play_game, play_hand
from cs42lib.wordgame.game import deal_hands
from cs42lib.wordgame.handout import (
    Clock,
    deal_hand,
    get_frequency_dict,
    get_time_limit,
    get_word_rearrangements,
    get_word_score,
    get_words_to_points,
    is_valid_word,
    pick_best_word,
    pick_best_word_faster,
    update_hand,
)
from cs42lib.wordgame.words import load_words

if TYPE_CHECKING:
    from cs42lib.widgets.frame import App

__all__ = [
    "app",
    "deal_hand",
    "get_frequency_dict",
    "get_time_limit",
    "get_word_rearrangements",
    "get_word_score",
    "get_words_to_points",
    "is_valid_word",
    "load_words",
    "pick_best_word",
    "pick_best_word_faster",
    "play_game",
    "play_hand",
    "update_hand",
]


def app(
    *,
    time_limit: float = 60,
    rule: str = "classic",
    hand_size: int = 7,
    hand: str | None = None,
    seed: Seed = None,
    clock: Clock = time.monotonic,
) -> "App":
    """The game, with tiles and a chess clock. `hand` fixes the letters of the first deal."""
    from cs42lib.wordgame.app import WordGameApp

    return WordGameApp(deal_hands(hand_size, hand, seed), time_limit, rule, clock)


keep_app_function(__name__)
