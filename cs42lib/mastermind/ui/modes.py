"""The app's three ways to play. Each holds one game, with the controls that it needs."""

from copy import copy
from html import escape

import ipywidgets as widgets

from cs42lib.common.errors import counted
from cs42lib.mastermind.breaker import Breaker
from cs42lib.mastermind.coach import advice
from cs42lib.mastermind.engine.strategies import next_guess
from cs42lib.mastermind.game import Game
from cs42lib.mastermind.handout import Code, History, Score, score
from cs42lib.mastermind.ui.board import draw
from cs42lib.mastermind.ui.student_code import StudentCode
from cs42lib.widgets.frame import checkbox, html, row, show_if

AGAIN = "Press New game to play again."


class Pegs:
    """A code to choose, with a dropdown for each hole that has the colour chosen."""

    def __init__(self, holes: int, colors: int) -> None:
        self.holes = [_peg(hole, colors) for hole in range(holes)]
        self.box = row(*self.holes, css_class="cs42-choices")

    @property
    def code(self) -> Code:
        """The colours chosen."""
        return tuple(dropdown.value for dropdown in self.holes)

    def choose(self, code: Code) -> None:
        """Set every dropdown."""
        for dropdown, color in zip(self.holes, code, strict=True):
            dropdown.value = color


class GuessMode:
    """You guess, with a coach if you like."""

    USES = ("random_code", "score")  # the student's functions that this mode can run

    def __init__(
        self, student: StudentCode, game: Game, coach: widgets.Checkbox, debug: widgets.Checkbox
    ) -> None:
        app = student.app
        self.app, self.student, self.game, self.coach, self.debug = app, student, game, coach, debug
        self.given: list[Score] = []  # the key pegs on the board, which may be a student's
        self.dealt = "random_code" not in student.functions
        self.pegs, self.notes = Pegs(game.holes, game.colors), html("cs42-coach")
        self.advised = -1  # the round that the notes are about
        self.draft: Code = ()  # the pegs on the board that are not played yet
        for hole in self.pegs.holes:
            hole.observe(lambda _: self.place(), names="value")
        self.submit = app.button("Guess", self.guess, True)
        self.hint = app.button("Hint", self.help)
        self.buttons = row(self.submit, self.hint, coach, debug, css_class="cs42-buttons")
        self.parts = [self.pegs.box, self.buttons, app.message, student.findings, self.notes]

    def start(self) -> None:
        """Hide a secret: the game's own, unless a student's function is to choose it."""
        game = self.game
        if self.dealt:
            self.hide(game.secret)
        else:
            self.student.then(
                ["random_code"], lambda: self.student.secret(game.holes, game.colors), self.hide
            )

    def hide(self, secret: Code) -> None:
        """Let the guessing begin."""
        self.game.secret, self.dealt = secret, True
        self.app.say(
            "Choose a colour for each hole, and press Guess. "
            "A black key peg is a right colour in the right hole, and a white one in a wrong hole."
        )

    def place(self) -> None:
        """Show the chosen colours on the board, under the earlier guesses."""
        self.draft = self.pegs.code
        self.app.redraw()

    def guess(self) -> None:
        """Play the colours in the dropdowns."""
        game, code = self.game, self.pegs.code

        def play(reply: Score) -> None:
            game.guess(code)
            self.given, self.draft = [*self.given, reply], ()
            self.app.say(f"{reply}. {counted(game.rounds - len(game.history), 'round')} left.")

        if game.history and game.history[-1][0] == code:  # probably an accidental second press
            self.app.say(f"You just played that: {self.given[-1]}. Now change a peg.")
        else:
            self.student.then(["score"], lambda: self.student.score(game.secret, code), play)

    def help(self) -> None:
        """Put the computer's guess in the dropdowns."""
        self.app.say("Thinking...")
        hint = next_guess(self.game.holes, self.game.colors, self.game.history, seed=0)
        self.pegs.choose(hint)
        self.app.say(f"I would play {' '.join(map(str, hint))}. Press Guess if you agree.")

    def redraw(self, board: widgets.HTML) -> None:
        """Bring the controls and the board up to date."""
        game = self.game
        for control in (*self.pegs.holes, self.submit, self.hint):
            control.disabled = game.over or not self.dealt
        show_if(self.coach.value, self.hint, self.notes)
        if game.over:
            self.app.say(f"{game.verdict()} {AGAIN}", "good" if game.won else "bad")
        secret = game.secret if self.dealt and (self.debug.value or game.over) else None
        next_row = None if game.over else self.draft
        wrong = self.student.review(game.secret, game.history, self.given)
        rows = _with_replies(game.history, self.given)
        board.value = draw(game.holes, game.rounds, rows, secret, next_row, self.debug.value, wrong)
        self.comment()  # last, so that the board doesn't wait for the coach

    def comment(self) -> None:
        """Update the coach's remarks, which on a large board can take seconds."""
        game = self.game
        if self.coach.value and self.advised != len(game.history):
            self.notes.value = "<p>The coach is thinking...</p>"
            remarks = advice(game.holes, game.colors, game.history)
            if game.won:
                remarks.pop()  # the last says how many codes are left
            self.notes.value = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
            self.advised = len(game.history)


class ReplyMode:
    """The computer guesses your secret, and you give the key pegs."""

    USES = ("strategy",)

    def __init__(self, student: StudentCode, game: Breaker) -> None:
        app, self.pegs = student.app, Pegs(game.holes, game.colors)
        self.app, self.student, self.game = app, student, game
        self.secret: Code | None = None  # only for checking replies: the game is never told
        self.black, self.white = (
            widgets.Dropdown(options=range(game.holes + 1), description=key)
            for key in ("Black", "White")
        )
        self.submit = app.button("Reply", self.reply, True)
        self.back = app.button("Undo", self.undo)
        self.doubt = checkbox("Check my replies against my secret")
        self.verify = app.button("Check", self.check)
        app.watch(self.remark, self.doubt)
        buttons = row(self.submit, self.back, css_class="cs42-buttons")
        checking = [self.doubt, self.pegs.box, self.verify]
        replies = row(self.black, self.white)
        self.parts = [replies, buttons, app.message, student.findings, *checking]

    def start(self) -> None:
        """Wait for the first guess, if the game hasn't made it."""
        self.student.then(self.USES, lambda: _opened(self.game), self.go_on)

    def reply(self) -> None:
        """Give the key pegs in the dropdowns."""
        game, reply = self.game, (self.black.value, self.white.value)
        self.student.then(self.USES, lambda: _after(game, *reply), self.go_on)

    def go_on(self, game: Breaker) -> None:
        """Go on with the game from its next guess."""
        self.game = game
        self.black.value = self.white.value = 0
        if game.conflict:
            self.doubt.value = True
        self.remark()

    def undo(self) -> None:
        """Take back the last reply, and put it in the dropdowns to be corrected."""
        if self.game.history and self.student.worker.note:
            self.student.worker.stop()  # the strategy is still thinking about the last reply
        else:
            replies = [reply for _, reply in self.game.history]
            self.game.undo()
            self.black.value, self.white.value = replies[-1]
        self.remark()

    def check(self) -> None:
        """Point to any reply that is wrong for the secret in the dropdowns."""
        self.secret = self.pegs.code
        wrong = self.game.mistakes(self.secret)
        self.app.say(self.game.check(self.secret), "bad" if wrong else "good")

    def remark(self) -> None:
        """Say what the computer has to say, or else what to do next."""
        game = self.game
        if game.conflict:
            self.app.say(f"{game.remark()} Press Undo, or enter your secret and Check.", "bad")
        elif game.over:
            self.app.say(f"{game.remark()} {AGAIN}", "good" if game.won else "bad")
        elif game.guess:
            start = "" if game.history else "Think of a secret code. "
            guess = " ".join(map(str, game.guess))
            self.app.say(f"{start}I guess {guess}. How many key pegs? {game.remark()}")

    def redraw(self, board: widgets.HTML) -> None:
        """Bring the controls and the board up to date."""
        game = self.game
        for control in (self.black, self.white, self.submit):
            control.disabled = not game.waiting
        self.back.disabled = not game.history
        self.student.review((), [], [])
        show_if(self.doubt.value, self.pegs.box, self.verify)
        secret = self.secret if self.doubt.value else None
        wrong = list(game.mistakes(secret)) if secret else []
        flagged = wrong or (game.conflict.rounds if game.conflict else [])
        secret = game.guess if game.won and not secret else secret
        next_row = game.guess if game.waiting else None
        board.value = draw(game.holes, game.rounds, game.history, secret, next_row, flagged=flagged)


class WatchMode:
    """A strategy solves a code that you can see and change."""

    USES = ("random_code", "score", "strategy")

    def __init__(self, student: StudentCode, game: Breaker) -> None:
        app, self.pegs = student.app, Pegs(game.holes, game.colors)
        self.app, self.student, self.game = app, student, game
        self.given: list[Score] = []  # the key pegs on the board. The strategy gets the true ones
        app.watch(lambda: self.restart(self.game), *self.pegs.holes)
        self.submit = app.button("Next guess", self.step, True)
        self.rest = app.button("Finish", lambda: self.step(to_the_end=True))
        buttons = row(self.submit, self.rest, css_class="cs42-buttons")
        secret = [html("cs42-note", "The secret"), self.pegs.box]
        self.parts = [*secret, buttons, app.message, student.findings]

    def start(self) -> None:
        """Choose a secret."""

        def begin(secret: Code) -> None:
            self.pegs.choose(secret)
            self.restart(self.game)

        size = self.game.holes, self.game.colors
        self.student.then(["random_code"], lambda: self.student.secret(*size), begin)

    def restart(self, game: Breaker) -> None:
        """Play the secret in the dropdowns, from the first round of this game."""

        def begin(opened: Breaker) -> None:
            self.game = opened
            self.app.say("The strategy is told only the key pegs. Press Next guess.")

        while game.history:
            game.undo()
        self.game, self.given = game, []
        self.student.then(["strategy"], lambda: _opened(game), begin)

    def step(self, to_the_end: bool = False) -> None:
        """Play one round, or draw each of those that are left."""
        game, secret = self.game, self.pegs.code

        def play() -> tuple[Score, str, Breaker]:
            given = self.student.score(secret, game.guess)
            return given, game.remark(), _after(game, *score(secret, game.guess))

        def show(played: tuple[Score, str, Breaker]) -> None:
            given, reason, self.game = played
            self.given.append(given)
            if self.game.over:
                tone = "good" if self.game.won else "bad"
                self.app.say(f"{self.game.remark()} Try another strategy or secret.", tone)
            elif to_the_end:
                self.app.redraw()
                self.step(to_the_end)
            else:
                self.app.say(f"Round {len(game.history)} scores {given}. {reason}")

        self.student.then(["score", "strategy"], play, show)

    def redraw(self, board: widgets.HTML) -> None:
        """Bring the controls and the board up to date."""
        game, secret = self.game, self.pegs.code
        self.submit.disabled = self.rest.disabled = not game.waiting
        wrong = self.student.review(secret, game.history, self.given)
        rows, next_row = _with_replies(game.history, self.given), None if game.over else ()
        board.value = draw(game.holes, game.rounds, rows, secret, next_row, flagged=wrong)


def _opened(game: Breaker) -> Breaker:
    game = copy(game)
    game.guess = game.guess or game.opening()
    return game


def _after(game: Breaker, black: int, white: int) -> Breaker:
    """The game after a reply. It is a copy, since the work may be cancelled."""
    game = copy(game)
    game.reply(black, white)
    return game


def _with_replies(history: History, replies: list[Score]) -> History:
    return [(guess, reply) for (guess, _), reply in zip(history, replies, strict=True)]


def _peg(hole: int, colors: int) -> widgets.Dropdown:
    dropdown = widgets.Dropdown(options=range(colors), description=f"Hole {hole}")

    def recolor(change: dict[str, int]) -> None:
        dropdown.add_class(f"cs42-color-{change['new']}")
        dropdown.remove_class(f"cs42-color-{change['old']}")

    dropdown.observe(recolor, names="value")
    return dropdown.add_class("cs42-color-0")
