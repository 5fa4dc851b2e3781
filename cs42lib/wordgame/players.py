"""The computer players. A player is any function from a hand to a word."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cs42lib.common.errors import InputError, InputWarning, check_choice, quoted
from cs42lib.wordgame import handout
from cs42lib.wordgame.checks import MAX_HAND_SIZE
from cs42lib.wordgame.engine.lexicon import Lexicon, plan_within
from cs42lib.wordgame.engine.plans import MAX_PLAN_SIZE
from cs42lib.wordgame.handout import MAX_FASTER_SIZE, NO_WORD, Clock, Hand

if TYPE_CHECKING:
    from cs42lib.running.student_functions import StudentFunction

Player = Callable[[Hand], str]

PLAYER_SECONDS = 5  # in an app, a student's player is stopped after so long over one word

PLAYERS = {  # how each works, and the largest hand that it takes
    "scan": ("tries every word", MAX_HAND_SIZE),
    "faster": ("tries every choice of tiles", MAX_FASTER_SIZE),
    "lexicon": ("asks all the words at once", MAX_HAND_SIZE),
    "plan": ("plans the whole hand", MAX_PLAN_SIZE),
}


def computer_player(name: str, points_dict: dict[str, int], rule: str, hand_size: int) -> Player:
    """The player of that name. Its tables are made here, once a game and off the clock.

    >>> computer_player("faster", {"him": 24}, "classic", 4)({"h": 1, "i": 1, "m": 2})
    'him'
    """
    check_choice("The player", name, PLAYERS)
    if hand_size > (most := PLAYERS[name][1]):
        raise InputError(
            f"The {name} player takes hands of up to {most:,} letters, not {hand_size:,}. "
            f"Choose a smaller hand. The scan and lexicon players take up to {MAX_HAND_SIZE:,}."
        )
    if name == "scan":
        return lambda hand: handout.pick_best_word(hand, points_dict)
    if name == "faster":
        rearrange_dict = handout.get_word_rearrangements(points_dict)
        return lambda hand: handout.pick_best_word_faster(hand, rearrange_dict, rule)
    lexicon = Lexicon(points_dict, rule)
    return lexicon.best_word if name == "lexicon" else partial(planned_word, lexicon)


def planned_word(lexicon: Lexicon, hand: Hand) -> str:
    """The first word of the best plan that a bounded search finds."""
    plan = plan_within(lexicon, hand)
    if not plan.proved:
        note = "A hand had too many plans to try, so the plan player's isn't proved the best."
        warnings.warn(note, InputWarning, stacklevel=1)
    return next(iter(plan.words), NO_WORD)


def timed(player: Player, hand: Hand, clock: Clock) -> tuple[str, float]:
    """The player's word, and how long it took. The player gets a copy of the hand."""
    start = clock()
    word = player(dict(hand))
    seconds = clock() - start
    if not isinstance(word, str):
        raise InputError(f"A player must return a word or '.', not {quoted(word)}.")
    return "".join(word.lower().split()), seconds


def timed_student(
    player: "StudentFunction", args: tuple[object, ...], clock: Clock
) -> tuple[str, float]:
    """As timed, for a student's function in an app. Only the call itself is on the clock."""
    start, word, end = player.run(lambda function: (clock(), function(*args), clock()))
    if not isinstance(word, str):
        # Call it once more, off the clock, for an error that names the line.
        player.call(*args, expects="a word or '.'", fits=lambda _: False)
    return "".join(word.lower().split()), end - start
