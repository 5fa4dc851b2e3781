"""Playing Mastermind against a student's program."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from cs42lib.course.mastermind.board import Code, Score, rows_with, scores_in
from cs42lib.course.mastermind.secret import Snapshot, codes_in_variables, secret_reader
from cs42lib.rubric.console_driver import ConsoleDriver, ScriptedRun
from cs42lib.rubric.parts import PartFailed, passes
from cs42lib.rubric.program_run import prompt_key

COLORS = 4
GUESS = [1, 2, 3, 0]
OPENING = 3  # how many questions come before the first guess
SAMPLES = 16  # how many games are started to find where the code is, and to see if it is random
NEW_GAME = re.compile("play again|another game")
SEPARATORS = [" ", "", ",", ", "]  # between the colours, if a guess is typed on one line


class EndedTooSoon(PartFailed):
    """A game ended before a win or its last round."""


@dataclass(frozen=True)
class Miss:
    """A wrong guess, and what the program printed after it."""

    run: ScriptedRun
    turn: int  # the index of that output in `run.outputs`
    guess: Code
    secret: Code

    @property
    def output(self) -> str:
        return self.run.outputs[self.turn]

    @cached_property
    def scores(self) -> list[Score]:
        """The scores that may be this guess's: those beside it, and those at the board's ends."""
        beside = [each[0] for row in rows_with(self.guess, self.output) for each in scores_in(row)]
        return beside[::-1] + [each[end] for each in scores_in(self.output) for end in (-1, 0)]


class MastermindDriver(ConsoleDriver):
    """Starts games, finds their secret codes, and types guesses."""

    TOPICS = {  # noqa: RUF012
        "holes": r"hole|peg(?! col)|slot|position|length|long|digit",
        "rounds": r"round|rows|guesses|turns|tries|attempt|chance",
        "colors": r"colou?r",
    }
    LATER = r"guess|again|another"
    TYPING_FORMATS = (
        "typed each colour on a line",
        *(f"typed each guess on a line, as {each.join('012')!r}" for each in SEPARATORS),
    )
    holes = 3  # in most games. With as many holes as colours, a mix-up of the two wouldn't show
    failed_with_3_holes: ScriptedRun | None = None  # if it plays with 4, most games then have 4

    def probe(self) -> bool:
        def plays(holes: int) -> bool:  # try twice, as a guess may happen to win
            return passes(lambda: self._answers_guesses(holes) or self._answers_guesses(holes))

        self.holes, self.failed_with_3_holes = 3, None
        if plays(3):
            return True
        run = self.last_run
        if run.answers_matched_topics and not run.runaway and plays(4):
            self.holes, self.failed_with_3_holes = 4, run
            return True
        self.last_run = run
        return False

    def _answers_guesses(self, holes: int) -> bool:
        """Does it print a score or a board after each whole guess, and only then?"""
        size, last = self.lines_per_guess(holes), [3, 1, 1, 2][:holes]
        run = self.game(holes, 9, [*self.lines_for(GUESS[:holes]), *self.lines_for(last)])
        after = run.outputs[OPENING + 1 :]
        if len(after) < 2 * size or run.ended:
            return False
        if scored := [number for number, output in enumerate(after, 1) if scores_in(output)]:
            return scored == [size, 2 * size]
        if size == 1:
            return after[0] != after[1] and bool(rows_with(last, after[1]))
        return after[0].count("\n") == after[size - 2].count("\n") < after[size - 1].count("\n")

    def lines_per_guess(self, holes: int) -> int:
        return 1 if self.style.format_index else holes

    def lines_for(self, guess: Code) -> list[str]:
        """What to type for a guess."""
        colors, index = list(map(str, guess)), self.style.format_index
        return [SEPARATORS[index - 1].join(colors)] if index else colors

    def game(
        self,
        holes: int,
        rounds: int,
        then: Iterable[object] = (),
        colors: int = COLORS,
        debug: bool | None = True,
    ) -> ScriptedRun:
        """Start a game, and type those lines. Its variable `debug` is set, unless that is None."""
        stand_ins = {} if debug is None else {"debug": lambda _: debug}
        return self.talk(
            [("holes", holes), ("rounds", rounds), ("colors", colors)], then, stand_ins
        )

    def snapshot(self, holes: int, since: int = OPENING) -> Snapshot:
        """The state of the game that is running now."""
        printed = "".join(self.last_run.outputs[since:])
        return Snapshot(printed, codes_in_variables(self.submission, holes))

    def samples(self, holes: int, colors: int = COLORS) -> list[Snapshot]:
        """A snapshot of each of several games of that size."""
        snapshots = []

        def no_guess() -> Iterator[object]:
            """This is a generator, so its body runs only when the program asks for a guess."""
            snapshots.append(self.snapshot(holes))
            yield from ()

        def start_games() -> list[Snapshot]:
            for _ in range(SAMPLES):
                self.game(holes, 5, no_guess(), colors)
            return snapshots or [Snapshot("", {})]

        return self.submission.cached(("samples", holes, colors), start_games)

    def reader(self, holes: int, colors: int = COLORS) -> Callable[[Snapshot], Code]:
        """The function that finds the code in a game of that size. Ask before the game starts."""
        make = partial(secret_reader, self.samples(holes, colors), holes, colors)
        return self.submission.cached(("reader", holes, colors), make)

    @cached_property
    def palette(self) -> range:
        """The colours to guess with. They leave out 0 if the program counts colours from 1."""
        used = set[int]().union(*map(self.reader(4), self.samples(4)))
        return range(1, COLORS) if used == set(range(1, COLORS + 1)) else range(COLORS)

    def play(
        self, holes: int, rounds: int, misses: int, then: Iterable[object] = (), win: bool = False
    ) -> list[Miss]:
        """Type some wrong guesses, then the right one if `win`, and then the other lines."""
        palette, size, read = self.palette, self.lines_per_guess(holes), self.reader(holes)
        secret, guesses = list[int](), list[Code]()

        def lines() -> Iterator[object]:
            code = read(self.snapshot(holes))
            if not code or (win and not set(code) <= set(palette)):
                return  # we can't type this code, so we will start another game
            secret.extend(code)
            rng = Random(str(secret))
            while len(guesses) < misses:
                guess = [rng.choice(palette) for _ in secret]
                if guess != secret and guess not in guesses:
                    guesses.append(guess)
            for guess in [*guesses, secret] if win else guesses:
                yield from self.lines_for(guess)
            yield from then

        for _ in range(30):
            run = self.game(holes, rounds, lines())
            if secret or run.ended:
                break
        else:
            raise run.unreadable("We couldn't find out its secret code.")
        _check_length(run, rounds, OPENING + size * (misses + 1 if win else misses))
        return [Miss(run, OPENING + size * n, guess, secret) for n, guess in enumerate(guesses, 1)]


def _check_length(run: ScriptedRun, rounds: int, turns: int) -> None:
    """Raise a fault if the game ended before it had taken that many turns."""
    note = (
        f"A game of {rounds} rounds ended too soon. It should go on until a win or the last round."
    )
    if len(run.outputs) <= turns:
        raise EndedTooSoon(run.fault(note).finding)
    prompts = [prompt_key(output) for output in run.outputs[:turns]]
    for turn in range(OPENING + 1, turns):
        if NEW_GAME.search(prompts[turn]) and not NEW_GAME.search(prompts[OPENING]):
            raise EndedTooSoon(run.fault(note, turn, certain=False).finding)
