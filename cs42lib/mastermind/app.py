"""The game on a drawn board, with a dropdown for each peg."""

import ipywidgets as widgets

from cs42lib.dice import Seed, dice
from cs42lib.errors import check_whole, counted
from cs42lib.mastermind.board import MAX_SIDE, draw
from cs42lib.mastermind.game import Game
from cs42lib.widgets.frame import App, html, row

MAX_ROUNDS = 100
WIDE = 10  # past this many holes, the pegs shrink


class MastermindApp(App):
    """Settings never end a game in progress: they wait for New game."""

    def __init__(self, holes: int, rounds: int, colors: int, debug: bool, seed: Seed) -> None:
        super().__init__("Mastermind", "mastermind.css")
        self.rng = dice(seed)
        self.holes = setting("Holes", holes, MAX_SIDE)
        self.rounds = setting("Rounds", rounds, MAX_ROUNDS)
        self.colors = setting("Colours", colors, MAX_SIDE)
        self.debug = widgets.Checkbox(bool(debug), description="Debug", indent=False)
        self.board = html("cs42-board")
        self.table = row(self.board, css_class="cs42-table")
        self.choices = row(css_class="cs42-choices")
        self.submit = self.button("Guess", self.guess, main=True)
        self.watch(self.change_settings, self.holes, self.rounds, self.colors)
        self.watch(lambda: None, self.debug)
        self.pegs: list[widgets.Dropdown] = []
        self.new_game()
        again = self.button("New game", self.new_game).add_class("cs42-push")
        settings = row(self.holes, self.rounds, self.colors, self.debug, again)
        self.lay_out(settings, self.table, self.choices, self.message)

    def __repr__(self) -> str:
        game = self.game
        board = f"{counted(game.holes, 'hole')}, {counted(game.colors, 'colour')}"
        return f"<Mastermind: {board}, {len(game.history)} of {game.rounds} rounds played>"

    def new_game(self) -> None:
        """Choose a new secret, for a board as the settings have it."""
        self.game = Game(self.holes.value, self.rounds.value, self.colors.value, self.rng)
        old, self.pegs = self.pegs, [peg(hole, self.game.colors) for hole in range(self.game.holes)]
        self.choices.children = [*self.pegs, self.submit]
        for dropdown in old:
            dropdown.close()
        (self.table.add_class if self.game.holes > WIDE else self.table.remove_class)("cs42-wide")
        self.say("Black: right colour, right hole. White: right colour, wrong hole.")

    def change_settings(self) -> None:
        """Use new settings at once, if that loses nothing."""
        if self.game.history and not self.game.over:
            self.say("This game goes on as it is. Press New game to use the new settings.")
        else:
            self.new_game()

    def guess(self) -> None:
        """Play the colours in the dropdowns."""
        code = tuple(dropdown.value for dropdown in self.pegs)
        if self.game.history and self.game.history[-1][0] == code:  # a double click, most likely
            self.say(f"You just played that: {self.game.history[-1][1]}. Now change a peg.")
            return
        reply = self.game.guess(code)
        left = self.game.rounds - len(self.game.history)
        self.say(f"{reply}. {counted(left, 'round')} left.")

    def redraw(self) -> None:
        self.board.value = draw(self.game, self.debug.value)
        for control in self.choices.children:
            control.disabled = self.game.over
        if self.game.over:
            tone = "good" if self.game.won else "bad"
            self.say(f"{self.game.verdict()} Press New game to play again.", tone)


def setting(label: str, value: int, most: int) -> widgets.Dropdown:
    """A choice of a number from 1 to most."""
    value = check_whole(f"The number of {label.lower()} on the drawn board", value, 1, most)
    return widgets.Dropdown(options=range(1, most + 1), value=value, description=label)


def peg(hole: int, colors: int) -> widgets.Dropdown:
    """The dropdown for one hole. It wears the colour that is chosen."""
    dropdown = widgets.Dropdown(options=range(colors), description=f"Hole {hole}")

    def recolor(change: dict[str, int]) -> None:
        dropdown.add_class(f"cs42-color-{change['new']}")
        dropdown.remove_class(f"cs42-color-{change['old']}")

    dropdown.observe(recolor, names="value")
    return dropdown.add_class("cs42-color-0")
