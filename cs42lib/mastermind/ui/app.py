"""The game on a drawn board: you guess, the computer guesses, or you watch a strategy."""

from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from cs42lib.common.errors import InputError, check_choice, check_whole, counted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.mastermind.breaker import Breaker
from cs42lib.mastermind.engine.strategies import STRATEGIES, Strategy, check_strategy
from cs42lib.mastermind.game import Game
from cs42lib.mastermind.ui.board import COLOR_STYLES, MAX_SIDE, as_text
from cs42lib.mastermind.ui.modes import GuessMode, ReplyMode, WatchMode
from cs42lib.mastermind.ui.student_code import StudentCode
from cs42lib.widgets import asset
from cs42lib.widgets.frame import App, checkbox, free, html, row, show_if

MAX_ROUNDS = 100
MODES = {"play": "You guess", "computer": "Computer guesses", "watch": "Watch a strategy"}
PROVING = "A proof can take a minute. To stop it, interrupt the kernel."
LATER = "This game goes on as it is. Press New game to use the new settings."


class MastermindApp(App):
    """The settings, the board, and the mode being played. Settings never end a game in progress."""

    def __init__(
        self,
        holes: int,
        rounds: int,
        colors: int,
        mode: str,
        strategy: Strategy,
        coach: bool,
        debug: bool,
        seed: Seed,
        using: object,
    ) -> None:
        super().__init__("Mastermind", asset(__file__, "mastermind.css") + COLOR_STYLES)
        check_choice("The mode", mode, MODES)
        check_strategy(strategy)
        self.rng = make_rng(seed)
        self.student = StudentCode(using, self, self.rng)
        modes = [(label, name) for name, label in MODES.items()]
        self.mode = widgets.Dropdown(options=modes, value=mode, description="Game")
        self.holes = setting("Holes", holes, MAX_SIDE)
        self.rounds = setting("Rounds", rounds, MAX_ROUNDS)
        self.colors = setting("Colours", colors, MAX_SIDE)
        own = [(getattr(strategy, "__name__", "yours"), strategy)] if callable(strategy) else []
        names = [*own, *((name, name) for name in STRATEGIES)]
        self.strategy = widgets.Dropdown(options=names, value=strategy, description="Strategy")
        self.coach, self.debug = checkbox("Coach", coach), checkbox("Debug", debug)
        self.again = self.button("New game", self.new_game).add_class("cs42-push")
        self.settings, self.side = row().add_class("cs42-settings"), row(css_class="cs42-side")
        self.board, self.caption = html("cs42-board"), html("cs42-caption").add_class("cs42-note")
        self.in_force: dict[widgets.Dropdown, object] = {}  # the settings of the game on the board
        self.strategy_refused = False
        self.watch(self.change_settings, self.mode, self.holes, self.rounds, self.colors)
        self.watch(self.change_strategy, self.strategy)
        self.watch(lambda: None, self.coach, self.debug)
        self.add_class("cs42-mastermind")
        with self.lock:
            self.current_mode = self.new_mode()
            self.handle(self.start)
            below = row(self.board, self.side, css_class="cs42-board-and-side")
            self.lay_out(self.caption, self.settings, below)

    def __repr__(self) -> str:
        game = self.current_mode.game
        board = f"{counted(game.holes, 'hole')}, {counted(game.colors, 'colour')}"
        return f"<Mastermind: {board}, {len(game.history)} of {game.rounds} rounds played>"

    def __str__(self) -> str:
        return as_text(self.board.value)

    def wait(self) -> None:
        """Return once the student's code has answered, and the board shows it."""
        self.student.worker.wait()

    def handle(self, action: Callable[[], object]) -> None:
        with self.lock:
            if not self._in_event:
                super().handle(action)
                self.student.worker.wait_briefly()

    def new_game(self) -> None:
        """Start again, as the settings have it. If they are refused, they are put back."""
        try:
            self.current_mode = self.new_mode()
        except InputError:
            for control, value in self.in_force.items():
                control.value = value
            raise
        self.start()

    def new_mode(self) -> GuessMode | ReplyMode | WatchMode:
        """The chosen way to play, with a game that hasn't started."""
        if self.mode.value == "play":
            game = Game(self.holes.value, self.rounds.value, self.colors.value, self.rng)
            return GuessMode(self.student, game, self.coach, self.debug)
        mode = ReplyMode if self.mode.value == "computer" else WatchMode
        return mode(self.student, self.breaker())

    def start(self) -> None:
        """Show the current mode's controls in the place of the last one's, and begin."""
        old, self.side.children = self.side.children, self.current_mode.parts
        free(*old, keep=[self.message, self.coach, self.debug, self.student.findings])
        controls = self.mode, self.holes, self.rounds, self.colors, self.strategy
        self.in_force = {control: control.value for control in controls}
        self.student.worker.stop()
        self.student.printed = ""
        self.current_mode.start()

    def change_settings(self) -> None:
        """Use new settings at once, if that loses nothing."""
        game = self.current_mode.game
        if not game.history or game.over or isinstance(self.current_mode, WatchMode):
            self.new_game()
        else:
            self.say(LATER if self.settings_differ() else "This game goes on.")

    def settings_differ(self) -> bool:
        """Do the dropdowns show settings that the game on the board doesn't have?"""
        return any(control.value != value for control, value in self.in_force.items())

    def change_strategy(self) -> None:
        """A watched code stays, so that strategies can be compared on it."""
        if isinstance(self.current_mode, ReplyMode):
            self.change_settings()
            return
        if isinstance(self.current_mode, WatchMode):
            self.current_mode.restart(self.breaker())
        self.in_force[self.strategy] = self.strategy.value

    def breaker(self) -> Breaker:
        """A new game for the computer, which gets all the rounds that the board can hold."""
        strategy, self.strategy_refused = self.strategy.value, True
        self.say(PROVING if strategy == "optimal" else "Thinking...")
        size = self.holes.value, MAX_ROUNDS, self.colors.value
        try:
            game = Breaker(*size, strategy, self.rng, start=not callable(strategy))
        except KeyboardInterrupt:
            raise InputError("Stopped. Choose another strategy, or a smaller board.") from None
        game.strategy, self.strategy_refused = self.student.adopt(strategy), False
        return game

    def redraw(self) -> None:
        with self.lock:
            you_guess = self.mode.value == "play"
            last = [self.rounds] if you_guess else []
            if self.strategy_refused or not you_guess:  # a refusal advises another strategy
                last.append(self.strategy)
            self.settings.children = [self.mode, self.holes, self.colors, *last, self.again]
            self.again.button_style = "primary" if self.settings_differ() else ""
            self.caption.value = escape(self.student.caption(*self.current_mode.USES))
            show_if(self.caption.value, self.caption)
            self.current_mode.redraw(self.board)


def setting(label: str, value: int, most: int) -> widgets.Dropdown:
    """A choice of a number from 1 to most."""
    value = check_whole(f"The number of {label.lower()} on the drawn board", value, 1, most)
    return widgets.Dropdown(options=range(1, most + 1), value=value, description=label)
