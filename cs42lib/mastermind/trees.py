"""A whole strategy as a tree: a guess, and a smaller tree for each reply that it can get.

A stored tree is a text file with a line for each turn at which three or more codes are possible.
The line `02 11 0345` says: after 0 black and 2 white, then 1 and 1, guess (0, 3, 4, 5). With
fewer codes left, the first of them is the best guess.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from cs42lib.mastermind.handout import Code, History, Score
from cs42lib.mastermind.listing import Array, FastListing, Played
from cs42lib.paths import DATA

Replies = tuple[Score, ...]
Chooser = Callable[[Array, Played, Replies], int]
STORED = [(4, 6), (5, 8)]


def walk(board: FastListing, choose: Chooser, least: int) -> Iterator[tuple[Replies, Array, int]]:
    """Each turn of the tree: the replies so far, the codes still possible, and the guess.

    With fewer than `least` codes the walk goes no further, and the guess is the first of them.
    """
    turns: list[tuple[Array, Played, Replies]] = [(board.codes, (), ())]
    while turns:
        codes, played, replies = turns.pop()
        if len(codes) < least:
            yield replies, codes, codes[0]
            continue
        guess = choose(codes, played, replies)
        yield replies, codes, guess
        if len(codes) > 1 or guess != codes[0]:
            for reply, pile in board.piles(codes, guess).items():
                turns.append((pile, (*played, guess), (*replies, reply)))


def tree_path(holes: int, colors: int) -> Path:
    """Where the board's tree is kept."""
    return DATA / "mastermind" / f"{holes}x{colors}.txt"


def tree_text(board: FastListing, choose: Chooser) -> str:
    """The chooser's whole tree, as it is stored."""
    lines = [
        " ".join(map(_digits, [*replies, board.code(guess)]))
        for replies, codes, guess in walk(board, choose, least=3)
        if len(codes) >= 3
    ]
    return "".join(f"{line}\n" for line in sorted(lines, key=lambda line: line.split()[:-1]))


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


def _digits(numbers: Code) -> str:
    return "".join(map(str, numbers))
