"""Run the app with a student's random_code, score or strategy, and report wrong key pegs."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from random import Random
from typing import Any, ClassVar, TypeVar

from cs42lib.common.errors import counted, listed, quoted
from cs42lib.mastermind.engine.consistency import check_code
from cs42lib.mastermind.engine.strategies import Strategy
from cs42lib.mastermind.handout import Code, History, Score, random_code, score
from cs42lib.mastermind.ui.board import draw_pairing
from cs42lib.running.student_functions import StudentFunction, StudentFunctions
from cs42lib.widgets.background import Thinker
from cs42lib.widgets.frame import App, html

T = TypeVar("T")
STRATEGY_SECONDS = 30  # for one guess. Knuth's opening takes most of that in plain Python


class StudentCode(StudentFunctions):
    """The student's functions, with the library's in the place of any that weren't given."""

    SECONDS: ClassVar = {"random_code": 2, "score": 2}

    def __init__(self, using: object, app: App, rng: Random) -> None:
        super().__init__(using, app.complain)
        self.app, self.rng, self.worker = app, rng, Thinker(app)
        self.printed = ""
        self.changed_arguments = ""  # what `score` last did to the lists that it was given
        self.findings = html("cs42-findings")

    def caption(self, *names: str) -> str:
        idle = [f.name for name, f in self.functions.items() if name not in (*names, "strategy")]
        rest = f" This game has no use for your {' or '.join(idle)}." if idle else ""
        return (super().caption(*names) + rest).strip()

    def then(self, names: Sequence[str], work: Callable[[], T], use: Callable[[T], object]) -> None:
        """Do the work and use its result: on a thread, if a function named is the student's."""

        def job(check_cancelled: Callable[[], object]) -> T:
            self.cancel_with(check_cancelled)
            self.printed = ""
            return work()

        self.worker.stop()
        if used := [self.functions[name] for name in names if name in self.functions]:
            whose, seconds = listed(f.name for f in used), max(f.seconds for f in used)
            self.worker.think(job, use, f"Thinking... Your {whose} may take {seconds} s a call.")
        else:
            use(work())

    def secret(self, holes: int, colors: int) -> Code:
        """A new secret."""
        if "random_code" in self.functions:
            return self._code("random_code", holes, colors)
        return random_code(holes, colors, self.rng)

    def score(self, secret: Code, guess: Code) -> Score:
        """The key pegs to show, right or wrong."""
        if not (function := self.functions.get("score")):
            return score(secret, guess)
        copies = [list(secret), list(guess)]
        got = self._call("score", *copies, expects="two whole numbers, (black, white)", fits=_pair)
        self.changed_arguments = " ".join(
            f"Your {function.name} changed the {name} from {list(code)} to {quoted(copy)}."
            for name, code, copy in zip(("secret", "guess"), (secret, guess), copies, strict=True)
            if copy != list(code)
        )
        return Score(int(got[0]), int(got[1]))

    def adopt(self, strategy: Strategy) -> Strategy:
        """The strategy to give a game. A function is run within the limits."""
        if not callable(strategy):
            self.functions.pop("strategy", None)
            return strategy
        self.functions["strategy"] = StudentFunction(strategy, STRATEGY_SECONDS, self.app.complain)
        return partial(self._code, "strategy")

    def review(self, secret: Code, history: History, given: Sequence[Score]) -> list[int]:
        """The rounds that were given the wrong key pegs. `findings` explains the last one."""
        wrong = [n for n, (_, reply) in enumerate(history) if given[n] != reply]
        notes, function = "", self.functions.get("score")
        if function and wrong:
            (guess, reply), got = history[wrong[-1]], given[wrong[-1]]
            call = f"{escape(function.name)}({list(secret)}, {list(guess)})"
            notes = (
                f"<p><b>⚠ Round {wrong[-1]} should be {reply}</b>, but <code>{call}</code> gave"
                f" {got}.</p>{draw_pairing(secret, guess)}"
            )
        elif function and history and not self.changed_arguments:
            notes = "<p>✓ Every round so far is scored correctly.</p>"
        if history and self.changed_arguments:
            notes += f"<p>⚠ {escape(self.changed_arguments)} Here it is given copies.</p>"
        if self.printed:
            notes += f"<p>Your code printed:</p><pre>{escape(self.printed)}</pre>"
        self.findings.value = notes
        return wrong

    def _code(self, name: str, holes: int, colors: int, *history: History) -> Code:
        wanted = f"a list of {counted(holes, 'colour')}, each from 0 to {colors - 1}"
        as_code = partial(check_code, holes, colors)
        return as_code(self._call(name, holes, colors, *history, expects=wanted, fits=as_code))

    def _call(self, name: str, *args: object, **wanted: Any) -> Any:
        function, rng = self.functions[name], self.rng if name == "random_code" else None
        try:
            return function.call(*args, **wanted, rng=rng)
        finally:
            self.printed += function.printed


def _pair(got: Any) -> bool:
    """Is it two numbers that the board can show? They needn't be a possible reply."""
    return len(got) == 2 and got[0] in range(-999, 1000) and got[1] in range(-999, 1000)
