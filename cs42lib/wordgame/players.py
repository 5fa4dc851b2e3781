"""The computer players. A player is any function from a hand to a word."""

from collections.abc import Callable

from cs42lib.errors import check_choice
from cs42lib.wordgame import handout
from cs42lib.wordgame.handout import Hand

Player = Callable[[Hand], str]

PLAYERS = ("scan", "faster")


def computer_player(name: str, points_dict: dict[str, int], rule: str) -> Player:
    """The player of that name. Its tables are made here, once a game and off the clock.

    >>> computer_player("faster", {"him": 24}, "classic")({"h": 1, "i": 1, "m": 2})
    'him'
    """
    check_choice("The player", name, PLAYERS)
    if name == "scan":
        return lambda hand: handout.pick_best_word(hand, points_dict)
    rearrange_dict = handout.get_word_rearrangements(points_dict)
    return lambda hand: handout.pick_best_word_faster(hand, rearrange_dict, rule)
