"""Remarks on a game: how good a person's guess was, and why the computer chose an odd one."""

from functools import lru_cache
from math import log2, prod

import numpy as np

from cs42lib.common.errors import counted
from cs42lib.common.seeds import make_rng
from cs42lib.mastermind.engine import Array, sampling
from cs42lib.mastermind.engine.consistency import check_board
from cs42lib.mastermind.engine.listing import can_list, listing, reply_number
from cs42lib.mastermind.engine.strategies import next_guess
from cs42lib.mastermind.handout import Code, History, score


def advice(holes: int, colors: int, history: History) -> list[str]:
    """A sentence or two on the last guess, if there is one, and how many codes are left."""
    check_board(holes, colors)
    if not history:
        return [_codes_left(holes, colors, history)]
    guess, before = history[-1][0], history[:-1]
    misfit = _misfit(guess, before)
    could = f"couldn't have been the secret: {misfit}" if misfit else "could have been the secret"
    return [
        f"Your guess {could}.",
        _bits(holes, colors, history),
        _codes_left(holes, colors, history),
    ]


def why_play(holes: int, colors: int, history: History, guess: Code, ours: bool = True) -> str:
    """Why the computer plays a code that can't be the secret. Nothing, if it can be."""
    if not (misfit := _misfit(guess, history)):
        return ""
    if not ours:  # we don't know the reasons of someone else's strategy
        return f"This can't be the secret: {misfit}."
    why = "On a board this large I play the most telling guess that I can find in time"
    if can_list(holes, colors):
        codes = _possible(holes, colors, history)
        sizes = np.bincount(sampling.replies(np.array([guess]), codes)[0])
        piles = f"{counted(len(codes), 'possible code')} into {counted(sum(sizes > 0), 'pile')}"
        why = f"I play it for what it tells me: it sorts {piles} of at most {sizes.max():,}"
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
        return _sample(holes, colors, tuple(history))
    board = listing(holes, colors)
    return board.pegs.T[board.possible(history)]


@lru_cache(maxsize=128)
def _sample(holes: int, colors: int, history: History) -> Array:
    return sampling.sample(holes, colors, history, make_rng(0))


def _share_left(holes: int, colors: int, history: History) -> float:
    """The share of the codes that survived the last round. Half a code, if a sample had none."""
    (guess, reply), codes = history[-1], _possible(holes, colors, history[:-1])
    left = sampling.replies(np.array([guess]), codes) == reply_number(reply.black, sum(reply))
    return max(int(left.sum()), 0.5) / len(codes)


def _bits(holes: int, colors: int, history: History) -> str:
    """What the last guess earned and could expect to, against the best guess."""
    guess, before = history[-1][0], history[:-1]
    codes = _possible(holes, colors, before)
    if can_list(holes, colors):
        if len(codes) == 1:
            return "Only one code was left, so there was nothing to learn."
        it, best = "It", next_guess(holes, colors, before, "entropy")
    else:
        it = f"Judging by a sample of {counted(len(codes), 'code')}, it"
        best = sampling.most_telling(codes, colors)
    earned = log2(1 / _share_left(holes, colors, history))
    yours, most = sampling.bits(np.array([guess, best]), codes)
    average = f"On average it earns {yours:.2f}, and the best guess {max(yours, most):.2f}"
    return f"{it} earned {earned:.2f} bits. {average}. A bit halves the possible codes."


def _codes_left(holes: int, colors: int, history: History) -> str:
    """How many codes fit: counted if there is time, or else estimated from each round's share."""
    count = colors**holes
    if history and can_list(holes, colors):
        count = len(_possible(holes, colors, history))
    elif history:
        from cs42lib.mastermind.engine.annealing import count_fitting

        count, exact = count_fitting(holes, colors, history, enough=10**9)
        if not exact:
            shares = (_share_left(holes, colors, history[: n + 1]) for n in range(len(history)))
            seen = max(count, len(_possible(holes, colors, history)))
            count = round(max(colors**holes * prod(shares), seen))
            return f"I estimate that {_codes(round(count, 1 - len(str(count))))} still possible."
    return f"{_codes(count)} still possible."


def _codes(count: int) -> str:
    return f"{counted(count, 'code')} {'is' if count == 1 else 'are'}"
