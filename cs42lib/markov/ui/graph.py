"""A chain, or a part of one, as an SVG picture: a dot for each context, and an arrow for each step.

The dots go round a ring in the order of the text, so an arrow across the ring is a place where
the walk can leave the original. Points are complex numbers, x + yj.
"""

import cmath
import math
from collections import Counter, deque
from html import escape
from itertools import islice

from cs42lib.markov.game import Playground
from cs42lib.markov.handout import Context, Dictionary, tabulate
from cs42lib.markov.mix import Mix
from cs42lib.markov.ui.views import visible

Step = tuple[Context, Context]
Chain = dict[Context, Counter[str]]

MAX_DOTS = 30
MAX_WHOLE = 3000  # words. A longer mix isn't searched for a chain that is small
NEAR_DOTS, BEHIND, BRANCHES = 20, 3, 4  # in a part: all, those already passed, steps from each
MAX_LABEL = 18


def after(key: Context, word: str, k: int) -> Context:
    """The context once the word is added. Early in a walk, it may have fewer than k words."""
    return (*key, word)[-k:] if k else ()


def whole(game: Playground, mix: Mix) -> Chain:
    """The whole chain, or nothing if it has too many dots to draw."""
    k, dictionary = game.settings.k, game.writing.dictionary if game.writing else None
    if sum(mix.sizes.values()) > MAX_WHOLE or len(game.path) < k:
        return {}
    if dictionary is None:
        dictionary = tabulate(map(mix.units.split, mix.texts.values()), k)
    if len(lay_out(dictionary)[1]) > MAX_DOTS:
        return {}
    return {key: Counter(words) for key, words in dictionary.items()}


def around(game: Playground) -> Chain:
    """The walk's last few contexts, and the nearest that it can reach by the commoner steps."""
    path, k, chain = game.path, game.settings.k, Chain()
    behind = [tuple(path[end - k : end]) for end in range(max(k, len(path) - BEHIND), len(path))]
    routes: dict[Context, tuple[int, ...]] = dict.fromkeys(behind, (-1,))  # each one's choices
    waiting = deque[tuple[Context, tuple[int, ...]]]([(game.context(), (0,))])
    while waiting and len(routes) < NEAR_DOTS:
        key, route = waiting.popleft()
        if key not in chain:
            chain[key] = Counter(game.followers(key))
            routes.setdefault(key, route)
            branches = enumerate(islice(chain[key], BRANCHES))
            waiting.extend((after(key, word, k), (*route, n)) for n, word in branches)
    # A branch at a time, so that most arrows join neighbours on the ring.
    return {key: Counter(game.followers(key)) for key in sorted(routes, key=routes.__getitem__)}


def graph(chain: Chain, now: Context, gap: str, is_whole: bool) -> str:
    """The picture, with the current context and its arrows marked."""
    steps, points = lay_out(chain)
    if not is_whole:
        points = dict(zip(chain, ring(len(chain)), strict=True))
        steps = Counter({step: n for step, n in steps.items() if step[1] in points})
    parts = [arrow(points[a], points[b], times, a == now) for (a, b), times in steps.items()]
    parts += [dot(points[c], visible(gap.join(c), gap), c == now) for c in points]
    alt = f"The chain as a graph of {len(points)} dots and {len(steps)} arrows, as in the table"
    return f'<svg viewBox="-290 -140 580 280" role="img" aria-label="{alt}">{"".join(parts)}</svg>'


def lay_out(dictionary: Dictionary | Chain) -> tuple[Counter[Step], dict[Context, complex]]:
    """How often each step is listed, and a point for each context."""
    steps, k = Counter[Step](), max(map(len, dictionary), default=0)
    for key, words in dictionary.items():
        for word, n in Counter(words).items():
            steps[key, after(key, word, k)] += n
    contexts = list(dict.fromkeys([*dictionary, *(end for _, end in steps)]))
    return steps, dict(zip(contexts, ring(len(contexts)), strict=True))


def ring(n: int) -> list[complex]:
    """Points down the right of a circle and up its left, on even lines so that labels fit."""
    lines = math.ceil(n / 2)
    heights = [(2 * line + 1) / lines - 1 for line in range(lines)]
    right = [135 * complex(math.sqrt(1 - y * y), y) for y in heights]
    return (right + [-point for point in right])[:n]


def dot(point: complex, label: str, now: bool) -> str:
    short = label if len(label) <= MAX_LABEL else "…" + label[1 - MAX_LABEL :]
    x, anchor = (13, "start") if point.real > 0 else (-13, "end")
    text = f'<text x="{x}" y="5" text-anchor="{anchor}">{escape(short)}</text>'
    circle, css_class = f'<circle r="{8 if now else 5}"/>', "cs42-now" if now else ""
    return f'<g class="{css_class}" transform="translate({xy(point)})">{circle}{text}</g>'


def arrow(start: complex, end: complex, times: int, now: bool) -> str:
    """Thicker for a commoner step. It bends to one side, so an arrow back doesn't hide it."""
    if start == end:
        first, second = start * (0.55 + 0.25j), start * (0.55 - 0.25j)
    else:
        pull = 1 if abs(end - start) < 70 else 0.7  # a long arrow keeps clear of the other dots
        first, second = (pull * (start + (end - start) * (t - 0.1j)) for t in (0.3, 0.7))
    heading = cmath.rect(1, cmath.phase(end - second))
    tip = end - 7 * heading
    barbs = " ".join(xy(tip - heading * corner) for corner in (0, 9 + 4j, 9 - 4j))
    route = f"M{xy(start)} C{xy(first)} {xy(second)} {xy(tip - 6 * heading)}"
    curve = f'<path d="{route}" stroke-width="{1.2 * min(times, 3):.1f}"/>'
    return (
        f'<g class="cs42-arrow {"cs42-now" if now else ""}">{curve}<polygon points="{barbs}"/></g>'
    )


def xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
