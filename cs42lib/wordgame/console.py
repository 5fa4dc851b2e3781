"""Make words from a hand of letters. Points are divided by the time that you take."""

import argparse
import math
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from cs42lib.common.errors import InputError, check_whole, quoted
from cs42lib.common.prompts import ask, read_line
from cs42lib.common.seeds import Seed
from cs42lib.wordgame import handout
from cs42lib.wordgame.game import (
    COMPUTER_SECONDS,
    PERSON_SECONDS,
    TimedHand,
    check_time_limit,
    deal_hands,
    hand_from,
)
from cs42lib.wordgame.handout import NO_WORD, Clock, Hand
from cs42lib.wordgame.players import PLAYERS, Player, computer_player, timed
from cs42lib.wordgame.words import load_words

WORD_PROMPT = "Enter word, or a . to indicate that you are finished: "
LIMIT_PROMPT = "Enter time limit, in seconds, for players: "
MENU_PROMPT = "Enter n to deal a new hand, r to replay the last hand, or e to end game: "
MAX_INVALID_WORDS = 100  # from a computer player in one hand, so that a faulty one can't loop


def play_hand(
    hand: Hand,
    points_dict: dict[str, int],
    *,
    player: Player | str | None = None,
    time_limit: float | None = None,
    rule: str = "classic",
    clock: Clock = time.perf_counter,
) -> float:
    """Play one hand in the console and return its total.

    `player` is a function from a hand to a word, None for the keyboard, or one of the
    computer's: "scan", "faster", "lexicon" or "plan".
    """
    if isinstance(player, str):
        player = computer_player(player, points_dict, rule, len(handout.letters_of(hand)))
    least_seconds = PERSON_SECONDS if player is None else COMPUTER_SECONDS
    game = TimedHand(hand, points_dict, time_limit, rule, least_seconds)
    invalid_words = 0
    while game.hand:
        print("Current Hand:", *handout.letters_of(game.hand))
        word, seconds = timed(player or (lambda _: read_line(WORD_PROMPT)), game.hand, clock)
        if player is not None:
            print(WORD_PROMPT + word)
        if word == NO_WORD:
            break
        game.charge(seconds)
        print(f"It took {seconds:.2f} seconds to provide an answer.")
        if game.out_of_time:
            limit = f"{game.time_limit:.2f}".rstrip("0").rstrip(".")
            print(f"Total time exceeds {limit} seconds. You scored {game.total:.2f} points.")
            return game.total
        if game.time_limit < math.inf:
            print(f"You have {game.remaining:.2f} seconds remaining.")
        if not try_word(game, word):
            invalid_words += 1
        if player is not None and invalid_words == MAX_INVALID_WORDS:
            print(f"The player gave {invalid_words} invalid words, so its hand ends here.")
            break
    print(f"Total score: {game.total:.2f} points.")
    return game.total


def try_word(game: TimedHand, word: str) -> bool:
    """Play the word and say what came of it. Was it valid?"""
    try:
        play = game.play(word)
    except InputError as error:
        print(f"Invalid word. {error}")
        return False
    print(f"{word} earned {play.earned:.2f} points. Total: {game.total:.2f} points")
    return True


def play_game(
    word_list: Iterable[str],
    *,
    player: Player | str | None = None,
    time_limit: float | None = None,
    rule: str = "classic",
    clock: Clock = time.perf_counter,
    k: float = 1,
    hand_size: int = 7,
    hand: str | None = None,
    hands: int | None = None,
    seed: Seed = None,
) -> None:
    """Play hands from the menu, or that many `hands` without it. `hand` fixes the first deal.

    Unless `time_limit` is given (math.inf for none), a person is asked for one, and a computer
    gets get_time_limit(points_dict, k).
    """
    check_time_limit(time_limit)
    if hands is not None:
        check_whole("The number of hands", hands, 1)
    deals = deal_hands(hand_size, hand, seed)
    points_dict = handout.get_words_to_points(word_list, rule)
    if isinstance(player, str):
        largest_hand = max(hand_size, sum(hand_from(hand).values()) if hand else 0)
        player = computer_player(player, points_dict, rule, largest_hand)
    if player is not None and time_limit is None:
        time_limit = handout.get_time_limit(points_dict, k, clock=clock)
        print(f"The computer has {time_limit:.2f} seconds for each hand.")
        if time_limit < COMPUTER_SECONDS:
            print("That is next to no time, as a short word list gives a short limit. Raise k.")
    for dealt in menu(deals) if hands is None else islice(deals, hands):
        if time_limit is None:
            time_limit = ask(LIMIT_PROMPT, parse_time_limit)
        play_hand(dealt, points_dict, player=player, time_limit=time_limit, rule=rule, clock=clock)
        print()


def menu(deals: Iterator[Hand]) -> Iterator[Hand]:
    """Each hand that the player asks for, until they end the game."""
    last = None
    while (choice := read_line(MENU_PROMPT).strip().lower()) != "e":
        if choice == "n":
            yield (last := next(deals))
        elif choice != "r":
            print(f"Please answer n, r or e, not {quoted(choice)}.")
        elif last is None:
            print("There is no hand to replay yet. Deal one with n.")
        else:
            yield last


def parse_time_limit(answer: str) -> float:
    """The limit as typed. An empty answer means none.

    >>> parse_time_limit("8"), parse_time_limit("")
    (8.0, inf)
    """
    with suppress(ValueError):
        if (seconds := float(answer or "inf")) > 0:
            return seconds
    raise InputError(f"Type a number above 0, or nothing for no limit, not {quoted(answer)}.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 wordgame`."""
    add = parser.add_argument
    players = "; ".join(f"{name} {way} (up to {n} letters)" for name, (way, n) in PLAYERS.items())
    add("--player", choices=PLAYERS, help=f"let the computer play: {players}")
    add("--hands", type=int, metavar="N", help="play this many hands, with no menu")
    add("--time-limit", type=float, metavar="SECONDS", help="for each hand, or inf for none")
    add("-k", type=float, default=1, help="multiplies the computer's time limit (default: 1)")
    add("--rule", choices=handout.RULES, default="classic", help="scoring (default: classic)")
    add("--hand-size", type=int, default=7, metavar="N", help="letters in a hand (default: 7)")
    add("--hand", metavar="LETTERS", help="the first hand, such as acihmmz")
    add("--words", metavar="FILE", help="your own word list")
    add("--encoding", help="that file's encoding, such as cp1252 (default: detect)")
    add("--seed", type=int, help="the same seed gives the same hands")


def run(arguments: argparse.Namespace) -> None:
    """Play."""
    options = ("player", "time_limit", "rule", "k", "hand_size", "hand", "hands", "seed")
    words = load_words(arguments.words, encoding=arguments.encoding)
    play_game(words, **{name: getattr(arguments, name) for name in options})
