"""Build the strategy trees in data/mastermind.

    python scripts/build_mastermind_trees.py 4x6    # an exact search: seconds
    python scripts/build_mastermind_trees.py 5x8    # widening rounds: minutes

The 5×8 search opens with 00123 and tries only the few likeliest guesses at each later turn, so
it proves nothing. Each round tries more of them. The tree is saved after any round that does
no worse than the file, so Ctrl-C loses only the round under way.
"""

import argparse
import sys
import time

from tqdm import tqdm

from cs42lib.common.paths import write_whole
from cs42lib.mastermind import evaluate
from cs42lib.mastermind.engine.listing import fast_listing
from cs42lib.mastermind.engine.search import Search
from cs42lib.mastermind.engine.trees import count_wins, tree_path, walk

BOARDS = {"4x6": (None, [None]), "5x8": ((0, 0, 1, 2, 3), [1, 2, 4, 8])}  # opening, widths


def total_of(wins):
    return sum(guesses * games for guesses, games in enumerate(wins, 1))


def tree_text(board, choose):
    """The chooser's whole tree, as it is stored."""
    lines = [
        " ".join("".join(map(str, numbers)) for numbers in [*replies, board.code(guess)])
        for replies, guess, _ in walk(board, choose, least=3)
    ]
    return "".join(f"{line}\n" for line in sorted(lines, key=lambda line: line.split()[:-1]))


def search_tree(board, opening, width):
    """The total guesses and the text of the best tree within the width."""
    with tqdm(desc=f"width {width or 'unlimited'}", unit=" positions", leave=False) as bar:
        search = Search(board, width, tick=bar.update)

        def choose(codes, played, _replies):
            return board.number(opening) if opening and not played else search.choose(codes, played)

        return total_of(count_wins(board, choose, False, bar.update)), tree_text(board, choose)


def stored_total(holes, colors):
    """The total guesses of the tree that is there now, if any."""
    if not tree_path(holes, colors).exists():
        return float("inf")
    return total_of(evaluate(holes, colors, "best"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--widths", type=int, nargs="+", help="guesses tried a turn, by round")
    arguments = parser.parse_args()
    if min(arguments.widths or [1]) < 1:
        parser.error("a width must be 1 or more")
    holes, colors = map(int, arguments.board.split("x"))
    opening, widths = BOARDS[arguments.board]
    best = stored_total(holes, colors)
    for width in arguments.widths or widths:
        start = time.process_time()
        total, text = search_tree(fast_listing(holes, colors), opening, width)
        if saved := total <= best:
            best = total
            write_whole(tree_path(holes, colors), text)
        outcome = (
            f"{time.process_time() - start:.0f} CPU seconds, {'saved' if saved else 'not saved'}"
        )
        print(f"width {width or 'unlimited'}: {total:,} guesses, {outcome}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
