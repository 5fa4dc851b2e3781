"""A whole strategy as a tree: a guess, and a smaller tree for each reply that it can get.

A stored tree is a text file with a line for each turn at which three or more codes are possible.
The line `02 11 0345` says: after 0 black and 2 white, then 1 and 1, guess (0, 3, 4, 5). With
fewer codes left, the first of them is the best guess.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from cs42lib.common.paths import DATA
from cs42lib.mastermind.engine import Array
from cs42lib.mastermind.engine.listing import FastListing, Played
from cs42lib.mastermind.handout import Code, History, Score

Replies = tuple[Score, ...]
Chooser = Callable[[Array, Played, Replies], int]
STORED = [(4, 6), (5, 8)]


def walk(
    board: FastListing, choose: Chooser, least: int
) -> Iterator[tuple[Replies, int, list[int]]]:
    """Each turn: the replies so far, the guess, and the sizes of its piles.

    The walk doesn't go into a pile of fewer than `least` codes.
    """
    turns: list[tuple[Array, Played, Replies]] = [(board.codes, (), ())]
    while turns:
        codes, played, replies = turns.pop()
        guess = choose(codes, played, replies)
        # With one colour there is nothing to split, and maybe more replies than a byte can number.
        sizes, piles = board.split(codes, guess, least) if board.colors > 1 else ([1], {})
        yield replies, guess, sizes
        for reply, pile in piles.items():
            turns.append((pile, (*played, guess), (*replies, reply)))


def count_wins(
    board: FastListing, choose: Chooser, finish: bool, tick: Callable[[], object]
) -> list[int]:
    """How many secrets fall in 1, 2, 3... guesses.

    Unless the chooser must `finish` each game, a last one or two codes are guessed in order.
    """
    wins: list[int] = []
    for replies, _, sizes in walk(board, choose, least=1 if finish else 3):
        turn = len(replies)
        wins += [0] * (turn + 3 - len(wins))
        wins[turn] += sizes.pop()
        if not finish:
            wins[turn + 1] += sizes.count(1) + sizes.count(2)
            wins[turn + 2] += sizes.count(2)
        tick()
    while not wins[-1]:
        wins.pop()
    return wins


def tree_path(holes: int, colors: int) -> Path:
    """Where the board's tree is kept."""
    return DATA / "mastermind" / f"{holes}x{colors}.txt"


def stored_guess(holes: int, colors: int, history: History) -> Code | None:
    """The stored tree's guess, or None if there is no tree or the game has left it."""
    if (holes, colors) not in STORED:
        return None
    tree, replies = _load(holes, colors), tuple(reply for _, reply in history)
    followed = all(tree.get(replies[:turn]) == guess for turn, (guess, _) in enumerate(history))
    return tree.get(replies) if followed else None


@cache
def _load(holes: int, colors: int) -> dict[tuple[Code, ...], Code]:
    lines = tree_path(holes, colors).read_text(encoding="ascii").splitlines()
    turns = ([tuple(map(int, word)) for word in line.split()] for line in lines)
    return {tuple(replies): guess for *replies, guess in turns}
