"""A game drawn as HTML. The colours and sizes are in widgets/mastermind.css."""

from collections.abc import Collection

from cs42lib.mastermind.game import Game
from cs42lib.mastermind.handout import Code, Score, matching_holes

MAX_SIDE = 20  # holes or colours that the board can show
ROWS_SHOWN = 12  # a longer game gains rows as it needs them


def draw(game: Game, debug: bool) -> str:
    """The secret, hidden while it matters, over a row for each round."""
    cover = '<span class="cs42-peg">?</span>' * game.holes
    pegs = _pegs(game.secret) if debug or game.over else cover
    secret = _row("", pegs, "The secret code", "cs42-secret")
    rows = min(game.rounds, max(ROWS_SHOWN, len(game.history) + 1))
    rounds = "".join(_round(game, number, debug) for number in range(rows))
    return f'{secret}<div class="cs42-rounds"><div>{rounds}</div></div>'


def _round(game: Game, number: int, debug: bool) -> str:
    if number >= len(game.history):
        state = "cs42-now" if number == len(game.history) and not game.over else ""
        holes = '<span class="cs42-peg"></span>' * game.holes
        return _row(str(number), holes, _keys(Score(0, 0), game.holes), state)
    guess, reply = game.history[number]
    pegs = _pegs(guess, ringed=matching_holes(game.secret, guess) if debug else ())
    return _row(str(number), pegs, f"{_keys(reply, game.holes)}{reply}", "cs42-played")


def _row(label: str, pegs: str, reply: str, css_class: str) -> str:
    return (
        f'<div class="cs42-round {css_class}"><span class="cs42-number">{label}</span>'
        f'{pegs}<span class="cs42-reply">{reply}</span></div>'
    )


def _pegs(code: Code, ringed: Collection[int] = ()) -> str:
    return "".join(_peg(color, hole in ringed) for hole, color in enumerate(code))


def _peg(color: int, ringed: bool) -> str:
    ring = " cs42-match" if ringed else ""
    return f'<span class="cs42-peg cs42-color-{color}{ring}">{color}</span>'


def _keys(reply: Score, holes: int) -> str:
    kinds = ["black"] * reply.black + ["white"] * reply.white + ["none"] * (holes - sum(reply))
    keys = "".join(f'<span class="cs42-key cs42-{kind}"></span>' for kind in kinds)
    return f'<span class="cs42-keys">{keys}</span>'
