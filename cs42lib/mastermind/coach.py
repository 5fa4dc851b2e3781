"""Remarks on a game: how good a person's guess was, and why the computer chose an odd one."""

from math import log2

import numpy as np

from cs42lib.dice import dice
from cs42lib.errors import counted
from cs42lib.mastermind import sampling
from cs42lib.mastermind.handout import Code, History, score
from cs42lib.mastermind.listing import Array, can_list, listing, reply_number
from cs42lib.mastermind.replies import check_board
from cs42lib.mastermind.strategies import next_guess


def advice(holes: int, colors: int, history: History) -> list[str]:
    """A sentence or two on the last guess, if there is one, and how many codes are left."""
    check_board(holes, colors)
    if not history:
        return [_codes_left(holes, colors, history)]
    guess, before = history[-1][0], history[:-1]
    misfit = _misfit(guess, before)
    could = f"couldn't have been the secret: {misfit}" if misfit else "could have been the secret"
    return [f"Your guess {could}.", _bits(holes, colors, history), _codes_left(holes, colors, history)]


def why_play(holes: int, colors: int, history: History, guess: Code) -> str:
    """Why the computer plays a code that can't be the secret. Nothing, if it can be."""
    if not (misfit := _misfit(guess, history)):
        return ""
    if not can_list(holes, colors):
        why = "I ran out of time to find a code that fits, which doesn't mean that a reply is wrong"
        return f"This can't be the secret: {misfit}. {why}."
    sizes = np.bincount(sampling.replies(guess, _possible(holes, colors, history)))
    piles = f"{counted(sizes.sum(), 'possible code')} into {counted((sizes > 0).sum(), 'pile')}"
    why = f"I play it for what it tells me: it sorts {piles}, of at most {sizes.max():,}"
    return f"This can't be the secret: {misfit}. {why}."


def _misfit(code: Code, history: History) -> str:
    """The first reply that rules the code out, in words. Nothing, if none does."""
    for number, (guess, reply) in enumerate(history):
        if (would := score(code, guess)) != reply:
            return f"round {number} would have scored {would}"
    return ""


def _possible(holes: int, colors: int, history: History) -> Array:
    """The codes that fit, a row for each: all of them, or on a large board a sample."""
    if not can_list(holes, colors):
        return np.array(sampling.sample(holes, colors, history, dice(0)))
    board = listing(holes, colors)
    return board.pegs.T[board.possible(history)]


def _bits(holes: int, colors: int, history: History) -> str:
    """What the last guess earned and could expect to, against the best guess."""
    (guess, reply), before = history[-1], history[:-1]
    codes, exact = _possible(holes, colors, before), can_list(holes, colors)
    if exact:
        best = next_guess(holes, colors, before, "entropy")
    elif len(codes) > 1:
        best = sampling.most_telling([*map(tuple, codes.tolist())])
    else:
        return "I found too few other codes to measure it by."
    replies = sampling.replies(guess, codes)
    left = (replies == reply_number(reply.black, sum(reply))).sum()
    earned = f"{'' if left else 'over '}{log2(len(codes) / max(left, 1)):.2f}"
    yours = sampling.bits(replies)
    most = max(yours, sampling.bits(sampling.replies(best, codes)))
    it = "It" if exact else f"On a sample of {len(codes)} codes, it"
    return f"{it} earned {earned} bits. On average it earns {yours:.2f}, and the best guess {most:.2f}."


def _codes_left(holes: int, colors: int, history: History) -> str:
    count, exact = colors**holes, True
    if history and can_list(holes, colors):
        count = len(_possible(holes, colors, history))
    elif history:
        from cs42lib.mastermind.annealing import count_fitting

        count, exact = count_fitting(holes, colors, history, enough=10**9)
        count = count if exact else max(count, len(_possible(holes, colors, history)))
    codes = f"{counted(count, 'code')} {'is' if count == 1 else 'are'} still possible"
    return f"{codes}." if exact else f"At least {codes}. A full count would take too long."
