"""A game drawn as HTML. The sizes are in mastermind.css."""

import re
from collections.abc import Collection

from cs42lib.mastermind.game import pairing
from cs42lib.mastermind.handout import Code, History, Score, matching_holes

MAX_SIDE = 20  # holes or colours that the board can show
WIDE = 8  # past this many holes, the pegs shrink and the key pegs are counted
ROWS_SHOWN = 10  # a longer game gains rows as it needs them
FILLS = [
    "#d62f2f", "#1f62b8", "#f5cf2e", "#157f52", "#f28e2b", "#7b3fb5", "#7fd0f0",
    "#f3a6c8", "#7a4a26", "#a8dc5a", "#14275e", "#f4f0e2", "#b8177f", "#0d7683",
    "#5c626b", "#c9b6f2", "#6e1423", "#a9f0d1", "#ffd0a6", "#5d6400",
]  # fmt: skip
LIGHT = {2, 4, 6, 7, 9, 11, 15, 17, 18}  # the fills that need a black digit
PAINTS = [(fill, "black" if color in LIGHT else "white") for color, fill in enumerate(FILLS)]
COLOR_STYLES = "".join(
    f".cs42-color-{color} {{ --fill: {fill}; --digit: {digit}; }}"
    for color, (fill, digit) in enumerate(PAINTS)
)


def draw(
    holes: int,
    rounds: int,
    history: History,
    secret: Code | None,
    next_row: Code | None,
    ringed: bool = False,
    flagged: Collection[int] = (),
) -> str:
    """The secret, or its cover, over a row for each round.

    `next_row` is the guess that awaits a reply: () if it isn't made yet, None if there is none.
    """
    cover, empty = (f'<span class="cs42-peg">{mark}</span>' * holes for mark in ("?", ""))
    rows = []
    for number, (guess, reply) in enumerate(history):
        pegs = _pegs(guess, matching_holes(secret, guess) if secret and ringed else ())
        label, state = (f"⚠{number}", " cs42-flagged") if number in flagged else (number, "")
        rows.append(_row(label, pegs, _reply(reply, holes), f"cs42-played{state}"))
    no_keys = _keys(Score(0, 0), holes) if holes <= WIDE else ""
    if next_row is not None:
        rows.append(_row(len(rows), _pegs(next_row) or empty, no_keys, "cs42-now"))
    rows += [_row(n, empty, no_keys, "") for n in range(len(rows), min(rounds, ROWS_SHOWN))]
    return (
        f'<div class="cs42-grid{" cs42-wide" if holes > WIDE else ""}" style="--holes: {holes}">'
        + _row("", _pegs(secret) if secret else cover, "The secret", "cs42-secret")
        + '<div class="cs42-rounds" role="group" aria-label="Rounds played" tabindex="0">'
        + f"<div>{''.join(rows)}</div></div></div>"
    )


def draw_pairing(secret: Code, guess: Code) -> str:
    """The secret over the guess, with a line between each two pegs that earn a key peg."""
    across = [f"{(hole + 0.5) / len(secret):.1%}" for hole in range(len(secret))]
    lines = "".join(
        f'<line x1="{across[top]}" x2="{across[bottom]}" y1="0" y2="100%"'
        f' class="cs42-{"solid" if top == bottom else "dashed"}"/>'
        for top, bottom in pairing(secret, guess)
    )
    return (
        f'<div class="cs42-pairing" style="--holes: {len(secret)}"><small>secret</small>'
        f'{_pegs(secret)}<svg aria-hidden="true">{lines}</svg><small>guess</small>{_pegs(guess)}'
        "<small>A solid line earns a black, and a dashed one a white.</small></div>"
    )


def as_text(board: str) -> str:
    """The rows of a drawn board that have pegs in them, read back from the drawing.

    >>> print(as_text(draw(3, 5, [((0, 0, 2), Score(1, 1))], None, ())))
         ? ? ?  The secret
      0  0 0 2  ● ○ · 1 black and 1 white
    """
    lines = []
    for row in board.split('<div class="cs42-round ')[1:]:
        for kind, mark in {"black": "●", "white": "○", "none": "·"}.items():
            row = row.replace(f'cs42-{kind}">', f'">{mark}')
        parts = re.split('number">(.*?)</span>(.*)<span class="cs42-reply">', row)[1:]
        number, pegs, reply = (" ".join(re.sub("<[^>]*>", " ", part).split()) for part in parts)
        if pegs:
            lines.append(f"{number:>3}  {pegs}  {reply}".rstrip())
    return "\n".join(lines)


def _row(label: int | str, pegs: str, reply: str, css_class: str) -> str:
    return (
        f'<div class="cs42-round {css_class}"><span class="cs42-number">{label}</span>'
        f'{pegs}<span class="cs42-reply">{reply}</span></div>'
    )


def _pegs(code: Code, ringed: Collection[int] = ()) -> str:
    return "".join(_peg(color, hole in ringed) for hole, color in enumerate(code))


def _peg(color: int, ringed: bool) -> str:
    ring = " cs42-match" if ringed else ""
    return f'<span class="cs42-peg cs42-color-{color}{ring}">{color}</span>'


def _reply(reply: Score, holes: int) -> str:
    if holes <= WIDE:
        return f"{_keys(reply, holes)}{reply}"
    black, white = _keys(Score(1, 0), 1), _keys(Score(0, 1), 1)
    counts = f"{black}<b>{reply.black}</b>{white}<b>{reply.white}</b>"
    return f'<span class="cs42-counts" role="img" aria-label="{reply}">{counts}</span>'


def _keys(reply: Score, holes: int) -> str:
    kinds = ["black"] * reply.black + ["white"] * reply.white + ["none"] * (holes - sum(reply))
    room = holes + 2  # a student's score may give any number
    keys = "".join(f'<span class="cs42-key cs42-{kind}"></span>' for kind in kinds[:room])
    return f'<span class="cs42-keys">{keys}</span>'
