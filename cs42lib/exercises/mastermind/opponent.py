"""Play Mastermind against a student's program: learn its secret, type guesses, read its scores.

The secret is in the debug line. Without one, it is read from the program's own variables.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral
from random import Random
from traceback import walk_stack
from typing import Any

from cs42lib.exercises.console_driver import ConsoleDriver, ScriptedRun
from cs42lib.exercises.part_result import passes
from cs42lib.exercises.program_run import prompt_key
from cs42lib.running.crashes import is_student_file
from cs42lib.running.guard import Guard
from cs42lib.running.values import short_repr

Code = list[int]
Place = tuple[object, ...]  # the gist of a printed line, or else a function and a variable in it

COLORS = 4
GUESS = [1, 2, 3, 0]
OPENING = 3  # questions
TOO_SOON, WRONG_SIZE = "ends too soon", "wrong size of code"
BLACK, WHITE, GAP = r"(?P<black>\d+)", r"(?P<white>\d+)", r"[^\d\n]*"
SCORE_FORMS = [
    rf"{BLACK} *b(lack|\b)\D*{WHITE} *w",  # 1 black and 2 white
    rf"\bb(lacks?|\b){GAP}{BLACK}\W+(and )?w{GAP}{WHITE}",  # Black: 1, White: 2
    rf"{WHITE} *w(hite|\b){GAP}{BLACK} *b",
    rf"\bw(hites?|\b){GAP}{WHITE}[ ,;|]+(and )?b{GAP}{BLACK}",
    rf"score[^\w\n]*{BLACK}[^\w\n]+{WHITE}(?![^\w\n]*\d)",  # Score: (1, 2)
]
OUT_OF = re.compile(r"(?<=\d)(/| (out )?of )\d+(?= *[bw](?!\w* */ *[bw]))", re.I)  # 1/3 black
SHOWN_CODE = re.compile(r"(?i)\b(?:code|secret)(?: is)?[ :=]*(\[\d(?:, \d)*\])")
NEW_GAME = re.compile("play again|another game")
ROWS = [None, " ", "", ",", ", "]  # what joins a guess's colours, if it is typed on one line


def scores_in(said: str) -> list[list[tuple[int, int]]]:
    """The scores in some output, by each way of writing them that fits."""
    found = (re.finditer(form, OUT_OF.sub("", said), re.I) for form in SCORE_FORMS)
    readings = ([(int(m["black"]), int(m["white"])) for m in matches] for matches in found)
    return [scores for scores in readings if scores]


def rows_with(guess: Code, said: str) -> list[str]:
    """The lines that may be showing the guess."""
    digits = "".join(map(str, guess))
    return [row for row in said.splitlines() if digits in re.sub(r"\D", "", row)]


def code_in(line: str, holes: int) -> Code:
    """The last digits of the line, or of its longest list."""
    digits = re.findall(r"\d", max(re.findall(r"\[.*?\]", line), key=len, default=line))
    return [int(digit) for digit in digits[-holes:]] if len(digits) >= holes else []


@dataclass(frozen=True)
class Turn:
    """A wrong guess, and what came of it."""

    run: ScriptedRun
    number: int  # of the item in `run.outputs` that follows it
    guess: Code
    secret: Code

    @property
    def said(self) -> str:
        return self.run.outputs[self.number]

    @cached_property
    def scores(self) -> list[tuple[int, int]]:
        """What it may have scored. That is beside the guess, or at either end of the board."""
        rows = [scores[0] for row in rows_with(self.guess, self.said) for scores in scores_in(row)]
        return rows[::-1] + [scores[end] for scores in scores_in(self.said) for end in (-1, 0)]


class Opponent(ConsoleDriver):
    """The program, which holds the code."""

    TOPICS = {  # noqa: RUF012
        "holes": r"hole|peg(?! col)|slot|position|length|long|digit",
        "rounds": r"round|rows|guesses|turns|tries|attempt|chance",
        "colors": r"colou?r",
    }
    LATER = r"guess|again|another"
    TYPING_FORMATS = tuple(f"typed each guess on a line, as {str(j).join('012')!r}" for j in ROWS)
    place: Place = ()  # where its code is to be found
    narrow: ScriptedRun | None = None  # a game of 3 holes that went wrong, though one of 4 didn't

    def probe(self) -> bool:
        """It plays with 3 holes, or at least with 4."""

        def plays(holes: int) -> bool:  # twice, as one of the guesses may have won
            return passes(lambda: self._answers_guesses(holes) or self._answers_guesses(holes))

        self.narrow = None
        if plays(3):
            return True
        narrow = self.last_run
        if narrow.recognised and not narrow.runaway and plays(COLORS):
            self.narrow = narrow
            return True
        self.last_run = narrow
        return False

    def _answers_guesses(self, holes: int) -> bool:
        """It answers a whole guess, and only then, with a score or a board."""
        size, last = self.size(holes), [3, 1, 1, 2][:holes]
        run = self.game(holes, 9, [*self.typed(GUESS[:holes]), *self.typed(last)])
        after = run.outputs[OPENING + 1 :]
        if len(after) < 2 * size or run.ended:
            return False
        if scored := [number for number, said in enumerate(after, 1) if scores_in(said)]:
            return scored == [size, 2 * size]
        if size == 1:
            return after[0] != after[1] and bool(rows_with(last, after[1]))
        return after[0].count("\n") == after[size - 2].count("\n") < after[size - 1].count("\n")

    @property
    def holes(self) -> int:
        """Those of an ordinary game. As many as colours will hide a mix-up of the two."""
        return COLORS if self.narrow else 3

    def size(self, holes: int) -> int:
        """How many lines a guess takes."""
        return 1 if self.style.typing else holes

    def typed(self, guess: Code) -> list[str]:
        """The lines of a guess."""
        colors, between = list(map(str, guess)), ROWS[self.style.typing]
        return colors if between is None else [between.join(colors)]

    def game(
        self,
        holes: int,
        rounds: int,
        then: Iterable[object] = (),
        colors: int = COLORS,
        debug: bool = True,
    ) -> ScriptedRun:
        """Start a game, and type those lines. With `debug`, that variable is set to True."""
        opening = [("holes", holes), ("rounds", rounds), ("colors", colors)]
        run = self.talk([*opening], then, {"debug": lambda _: True} if debug else {})
        codes = SHOWN_CODE.findall("".join(run.outputs[OPENING : OPENING + 1]))
        codes = [
            code for code in codes if code != str([*range(colors)])
        ]  # which may be the palette
        if codes and run.recognised and all(code.count(",") + 1 != holes for code in codes):
            note = f"Asked for {holes} holes and {colors} colours, it printed the code {codes[0]},"
            note += f" where it needs one that has {holes} holes."
            raise run.fault(note, WRONG_SIZE, OPENING, codes[0])
        return run

    def look(self, holes: int, since: int = OPENING) -> dict[Place, Code]:
        """The codes that the running program has shown, and those that it holds."""
        lines = "".join(self.last_run.outputs[since:]).splitlines()
        found = [(prompt_key(line), code_in(line, holes)) for line in reversed(lines)]
        places: dict[Place, Code] = {(words,): code for words, code in found if code}
        if self.place not in places:
            shared = {
                name: self.submission.latest_globals.get(name)
                for name in self.submission.used_names
            }
            places |= codes_held(dict(sorted(shared.items())), ("",), holes)
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is Guard.traced.__code__:
                    break
                if is_student_file(frame.f_code.co_filename) and frame.f_code.co_name != "<module>":
                    places |= codes_held(dict(frame.f_locals), (frame.f_code.co_name,), holes)
        return places

    def peek(self, holes: int, colors: int = COLORS, debug: bool = True) -> dict[Place, Code]:
        """Start a game, and `look` when it asks for the first guess."""
        places: dict[Place, Code] = {}

        def lines() -> Iterator[object]:
            places.update(self.look(holes))
            yield from ()

        self.game(holes, 5, lines(), colors, debug)
        return places

    @cached_property
    def palette(self) -> list[int]:
        """The colours to guess with: without 0 if it counts them from 1, which has its own part.

        On the way this finds the code's `place`: the one that differs from game to game.
        """
        seed, self.seed = self.seed, 0
        games = [self.peek(4) for _ in range(8)]
        self.seed = seed
        always = [p for p in games[0] if all(p in game for game in games)]
        fits = [p for p in always if all(max(game[p]) <= COLORS for game in games)]
        varied = [p for p in fits if len({str(game[p]) for game in games}) > 1]
        named = [p for p in always if re.search("code|secret|answer|debug", str(p[-1]), re.I)]
        self.place = min(varied or [p for p in named if p in fits] or named, key=len, default=())
        used = {color for game in games for color in game.get(self.place, [])}
        return list(range(used == set(range(1, COLORS + 1)), COLORS))

    def play(
        self, holes: int, rounds: int, misses: int, then: Iterable[object] = (), win: bool = False
    ) -> list[Turn]:
        """Make some wrong guesses, and then perhaps the right one. Return the wrong ones."""
        palette, size = self.palette, self.size(holes)
        secret, guesses = list[int](), list[Code]()

        def lines() -> Iterator[object]:
            secret[:] = self.look(holes).get(self.place, [])
            if not secret or (win and not set(secret) <= set(palette)):
                return secret.clear()  # a code with a colour out of range can't be typed
            rng = Random(str(secret))
            while len(guesses) < misses:
                if (guess := [rng.randrange(palette[0], COLORS) for _ in secret]) not in [
                    secret,
                    *guesses,
                ]:
                    guesses.append(guess)
            for guess in guesses + [secret] * win:
                yield from self.typed(guess)
            yield from then

        for _ in range(30):
            run = self.game(holes, rounds, lines())
            if secret or run.ended or not self.place:
                break
        if not (secret or run.ended):
            raise run.undecided("We couldn't find out its secret code.")
        playing = range(OPENING + 1, OPENING + size * (misses + win))
        early = [n for n in playing if NEW_GAME.search(prompt_key("".join(run.outputs[n : n + 1])))]
        if early or len(run.outputs) <= OPENING + size * (misses + win):
            end = early[0] if early else -1
            note = (
                f"A game of {rounds} rounds ended too soon: {short_repr(run.outputs[end].strip())}"
            )
            raise run.fault(note, TOO_SOON, end)
        return [Turn(run, OPENING + size * n, guess, secret) for n, guess in enumerate(guesses, 1)]


def codes_held(value: Any, place: Place, holes: int) -> dict[Place, Code]:
    """Each row of that many digits in the value or its parts, by the way to reach it."""
    if type(value).__name__ == "ndarray":
        value = list(value.flat[:500])
    elif type(value).__module__ != "builtins" and not callable(value):
        value = getattr(value, "__dict__", None) or value
    if isinstance(value, str):
        value = re.findall(r"\w", value[:200])
    if not isinstance(value, list | tuple | dict):
        return {}
    parts = dict(islice(value.items() if isinstance(value, dict) else enumerate(value), 500))
    digits = [str(part) for part in parts.values() if isinstance(part, Integral | str)]
    if len(place) > 1 and len(parts) == len(digits) == holes and set(digits) <= set("0123456789"):
        return {place: [int(digit) for digit in digits]}
    inner = (
        codes_held(part, (*place, key), holes) for key, part in parts.items() if len(place) < 4
    )
    return {where: code for codes in inner for where, code in codes.items()}
