"""Checking what the computer is told. A solver that "fails" has usually had a wrong reply."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from cs42lib.common.errors import InputError, check_whole, counted, listed, quoted
from cs42lib.mastermind.engine.listing import can_list, listing
from cs42lib.mastermind.handout import Code, History, Score, score

MAX_HOLES, MAX_COLORS, MAX_DIGITS = 50, 100, 45


class Contradiction(InputError):
    """No code fits the replies. `rounds` lists some, counting from 0, that can't all be right."""

    def __init__(self, rounds: Sequence[int]) -> None:
        self.rounds = list(rounds)
        replies = "the reply in round" if len(rounds) == 1 else "all the replies in rounds"
        super().__init__(f"No code gives {replies} {listed(map(str, rounds))}. Check the key pegs.")


def check_board(holes: int, colors: int) -> tuple[int, int]:
    """The size of a board, if the computer can play on it."""
    holes = check_whole("For the computer, the number of holes", holes, 1, MAX_HOLES)
    colors = check_whole("For the computer, the number of colors", colors, 1, MAX_COLORS)
    if colors**holes > 10**MAX_DIGITS:
        limit = f"10^{MAX_DIGITS} codes, as on 30×30"
        raise InputError(f"The computer's limit is {limit}. Use fewer holes or colors.")
    return holes, colors


def check_code(holes: int, colors: int, code: object) -> Code:
    """The code, if it belongs on the board."""
    if not isinstance(code, Iterable):
        raise InputError(f"A code is a sequence of colors, such as (1, 1, 2), not {quoted(code)}.")
    pegs = tuple(check_whole("A color", color, 0, colors - 1) for color in code)
    if len(pegs) != holes:
        raise InputError(f"A code needs {counted(holes, 'peg')}, but this has {len(pegs)}.")
    return pegs


def check_reply(guess: Code, black: object, white: object) -> Score:
    """The reply, unless it is plain that no secret gives it to this guess."""
    holes = len(guess)
    reply = Score(check_whole("Black", black, 0, holes), check_whole("White", white, 0, holes))
    if sum(reply) > holes:
        why = f"that is more key pegs than the {counted(holes, 'hole')}"
    elif reply == (holes - 1, 1):
        why = "the one peg that isn't black has no other hole to belong in"
    elif reply.white > 2 * (holes - max(map(guess.count, guess))):
        why = "too many of the guess's pegs are alike for that many to be out of place"
    else:
        return reply
    raise InputError(f"{reply} is impossible: {why}. Count again.")


def check_history(holes: int, colors: int, history: Any) -> History:
    """The history, with each guess and reply checked on its own."""
    try:
        rounds = [(guess, black, white) for guess, (black, white) in history]
    except (TypeError, ValueError):
        raise InputError("A history is a list of (guess, (black, white)).") from None
    checked = []
    for number, (guess, black, white) in enumerate(rounds):
        try:
            code = check_code(holes, colors, guess)
            checked.append((code, check_reply(code, black, white)))
        except InputError as error:
            raise InputError(f"Round {number}: {error}") from None
    return checked


def check_consistent(holes: int, colors: int, history: History) -> None:
    """Raise Contradiction, naming as few rounds as we can, if it is proved that no code fits."""
    rounds = list(range(len(history)))
    clashes = [pair for pair in combinations(rounds, 2) if _clash(*(history[n] for n in pair))]
    if clashes:
        rounds = list(clashes[0])
    elif not _none_fit(holes, colors, history):
        return
    for spare in rounds.copy():
        if _none_fit(holes, colors, [history[n] for n in rounds if n != spare]):
            rounds.remove(spare)
    raise Contradiction(rounds)


def _clash(one: tuple[Code, Score], other: tuple[Code, Score]) -> bool:
    """On any board, like guesses get like replies, and unlike ones can't both be nearly right."""
    holes, scores = len(one[0]), (one[1], other[1], score(one[0], other[0]))
    blacks, pairs = [reply.black for reply in scores], [sum(reply) for reply in scores]
    # The triangle inequality, for the distances between the secret and the two guesses.
    return any(sum(sides) - 2 * min(sides) > holes for sides in (blacks, pairs))


def _none_fit(holes: int, colors: int, history: History) -> bool:
    """True only with proof. A search that runs out of steps says False."""
    if can_list(holes, colors):
        return not len(listing(holes, colors).possible(history))
    from cs42lib.mastermind.engine.annealing import count_fitting

    return count_fitting(holes, colors, history, enough=1) == (0, True)
