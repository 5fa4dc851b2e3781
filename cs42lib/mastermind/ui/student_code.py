"""The student's part in the app: their secret, their key pegs and their strategy.

Their code runs on a thread, so that the controls stay alive and a new game can cancel it.
"""

import random
import threading
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any, TypeVar

from cs42lib.common.errors import counted, quoted
from cs42lib.mastermind.engine.consistency import check_code
from cs42lib.mastermind.engine.strategies import Strategy
from cs42lib.mastermind.handout import Code, History, Score, random_code, score
from cs42lib.mastermind.ui.board import draw_pairing
from cs42lib.running.student_functions import Live, caption, take
from cs42lib.widgets.background import Worker
from cs42lib.widgets.frame import App, html

T = TypeVar("T")
STRATEGY_SECONDS = 30  # for one guess. Knuth's opening takes most of that in plain Python
MOMENT = 0.3  # seconds that an event waits for their answer, before it says that it is waiting


class StudentCode:
    """Their functions, with the library's in the place of any that they didn't give."""

    def __init__(self, app: App, using: object, rng: random.Random, seeded: bool) -> None:
        self.app, self.rng, self.seeded = app, rng, seeded
        self.functions = take(using, ["random_code", "score"])
        self.worker, self.turn = Worker(app), threading.Condition()  # one event at a time
        self.running = ""  # what to say, while their code is running
        self.printed = ""
        self.spoilt = ""  # what their score last did to the lists that it was given
        self.cancelled: Callable[[], object] = bool
        self.findings = html("cs42-findings")

    def caption(self, roles: Sequence[str]) -> str:
        """Whose code is running, in a mode that has these parts to play."""
        idle = [f.name for role, f in self.functions.items() if role not in (*roles, "strategy")]
        rest = f" This game has no use for your {' or '.join(idle)}." if idle else ""
        return (caption(self._playing(roles)) + rest).strip()

    def then(self, roles: Sequence[str], work: Callable[[], T], use: Callable[[T], object]) -> None:
        """Do work that changes nothing, and use its result: at once, if none of it is theirs."""
        self.stop()
        if not (playing := self._playing(roles)):
            use(work())
            return

        def job(cancelled: Callable[[], object]) -> None:
            self.cancelled, self.printed = cancelled, ""
            try:
                event: Callable[[], object] = partial(use, work())
            except Exception as error:
                event = partial(_throw, error)
            with self.turn:
                cancelled()
                self.running = ""
                App.handle(self.app, event)
                if self.running:  # that event started more work
                    self.app.say(self.running)
                self.turn.notify_all()

        names = " and ".join(live.name for live in playing.values())
        seconds = max(live.seconds for live in playing.values())
        self.running = f"Thinking... Your {names} may take up to {seconds} s a call."
        self.worker.start(job)

    def stop(self) -> None:
        """Cancel the work under way, if there is any."""
        if self.running:
            self.running = ""
            self.worker.stop()

    def wait_a_moment(self) -> None:
        """Let a quick answer arrive, and own up to a slow one."""
        with self.turn:
            if not self.turn.wait_for(lambda: not self.running, MOMENT):
                self.app.say(self.running)

    def secret(self, holes: int, colors: int) -> Code:
        """A new secret."""
        if not (live := self.functions.get("random_code")):
            return random_code(holes, colors, self.rng)
        luck = random.getstate()
        try:
            if self.seeded:
                random.seed(self.rng.random())
            return self._code(live, holes, colors)
        finally:
            if self.seeded:
                random.setstate(luck)

    def score(self, secret: Code, guess: Code) -> Score:
        """The key pegs to show, right or wrong."""
        if not (live := self.functions.get("score")):
            return score(secret, guess)
        codes = {"secret": secret, "guess": guess}
        copies = [list(code) for code in codes.values()]
        got = self._ask(live, copies, "two whole numbers, (black, white)", _is_reply)
        self.spoilt = " ".join(
            f"Your {live.name} changed the {name} from {list(code)} to {quoted(copy)}."
            for (name, code), copy in zip(codes.items(), copies, strict=True)
            if copy != list(code)
        )
        return Score(int(got[0]), int(got[1]))

    def adopt(self, strategy: Strategy) -> Strategy:
        """The strategy to give a game. A function of theirs is watched over."""
        if not callable(strategy):
            self.functions.pop("strategy", None)
            return strategy
        self.functions["strategy"] = Live(strategy, STRATEGY_SECONDS)
        return partial(self._code, self.functions["strategy"])

    def review(self, secret: Code, history: History, given: Sequence[Score]) -> list[int]:
        """The rounds that were given the wrong key pegs. `findings` shows why the last one is."""
        wrong = [n for n, (_, reply) in enumerate(history) if given[n] != reply]
        notes, live = "", self.functions.get("score")
        if live and wrong:
            (guess, reply), theirs = history[wrong[-1]], given[wrong[-1]]
            call = f"{escape(live.name)}({list(secret)}, {list(guess)})"
            notes = (
                f"<p><b>⚠ Round {wrong[-1]} should be {reply}</b>, but <code>{call}</code> gave"
                f" {theirs}.</p>{draw_pairing(secret, guess)}"
            )
        elif live and history and not self.spoilt:
            notes = "<p>✓ Every round so far is scored rightly.</p>"
        if history and self.spoilt:
            notes += f"<p>⚠ {escape(self.spoilt)} Here it is given copies.</p>"
        if self.printed:
            notes += f"<p>Your code printed:</p><pre>{escape(self.printed)}</pre>"
        self.findings.value = notes
        return wrong

    def _playing(self, roles: Sequence[str]) -> dict[str, Live]:
        return {role: self.functions[role] for role in roles if role in self.functions}

    def _code(self, live: Live, holes: int, colors: int, *history: History) -> Code:
        wanted = f"a list of {counted(holes, 'colour')}, each from 0 to {colors - 1}"
        as_code = partial(check_code, holes, colors)
        return as_code(self._ask(live, (holes, colors, *history), wanted, as_code))

    def _ask(
        self, live: Live, args: Sequence[object], expects: str, fits: Callable[[Any], object]
    ) -> Any:
        try:
            return live.call(*args, expects=expects, fits=fits, cancelled=self.cancelled)
        finally:
            self.printed += live.printed


def _is_reply(got: Any) -> bool:
    """Can the board show it? It needn't be a possible one."""
    return len(got) == 2 and got[0] in range(-999, 1000) and got[1] in range(-999, 1000)


def _throw(error: Exception) -> None:
    raise error
