"""The timed word game: make words from a hand of letters, or let the computer."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from cs42lib.common.seeds import Seed
from cs42lib.wordgame.console import play_game, play_hand
from cs42lib.wordgame.engine.lexicon import Lexicon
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
from cs42lib.wordgame.players import Player
from cs42lib.wordgame.racing import Race
from cs42lib.wordgame.words import load_words

if TYPE_CHECKING:
    from cs42lib.widgets.frame import App

__all__ = [
    "Lexicon",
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
    "race",
    "update_hand",
]


def app(
    *,
    opponent: str | None = None,
    time_limit: float = 60,
    rule: str = "classic",
    hand_size: int = 7,
    hand: str | None = None,
    seed: Seed = None,
    using: Sequence[Callable[..., object]] = (),
) -> "App":
    """The game, with tiles and a chess clock. `hand` fixes the letters of the first deal.

    `opponent` is "friend", or the computer's level: "beginner", "casual", "expert" or "perfect".
    `using` takes your own is_valid_word and update_hand as the referee, and your pick_best_word
    or pick_best_word_faster as the opponent.
    """
    from cs42lib.wordgame.ui.app import WordGameApp

    return WordGameApp(opponent, time_limit, rule, hand_size, hand, seed, using)


def race(
    *players: Player,
    words: Iterable[str] | None = None,
    rule: str = "classic",
    hand_size: int = 7,
    hands: int = 10,
    seed: Seed = 0,
    clock: Clock = time.perf_counter,
) -> "App":
    """Time the computer's players, and yours, on the same hands. A slider sets the limit's k."""
    from cs42lib.wordgame.ui.track import RaceApp

    word_list = load_words() if words is None else words
    return RaceApp(Race(players, word_list, rule, hand_size, hands, seed, clock))
