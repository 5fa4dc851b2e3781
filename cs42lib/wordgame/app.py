"""The game with letter tiles and a chess clock."""

import math
from collections.abc import Iterator
from html import escape

import ipywidgets as widgets

from cs42lib.errors import InputError, quoted
from cs42lib.widgets.countdown import Countdown
from cs42lib.widgets.frame import App, html, row
from cs42lib.widgets.wordbox import WordBox
from cs42lib.wordgame import handout
from cs42lib.wordgame.game import TimedHand, check_time_limit
from cs42lib.wordgame.handout import Clock, Hand
from cs42lib.wordgame.words import load_words

TIME_LIMITS = (15, 30, 60, 120, 300)


class WordGameApp(App):
    """A hand is waiting, then running, then over. Its tiles lie face down while it waits."""

    def __init__(self, deals: Iterator[Hand], time_limit: float, rule: str, clock: Clock) -> None:
        if not 0 < check_time_limit(time_limit) < math.inf:
            raise InputError(f"The app needs a time limit above 0 seconds, not {time_limit}.")
        super().__init__("The word game", "wordgame.css")
        self.deals, self.rule, self.clock = deals, rule, clock
        self.points_dict = handout.get_words_to_points(load_words(), rule)
        limits = [(f"{seconds:g} s", seconds) for seconds in sorted({*TIME_LIMITS, time_limit})]
        self.limit = widgets.Dropdown(options=limits, value=time_limit, description="Time limit")
        self.tiles, self.plays = html("cs42-hand"), html("cs42-plays")
        self.face = Countdown().add_class("cs42-clock")
        self.box = WordBox(label="Type a word and press Enter").add_class("cs42-word")
        self.starter = self.button("Start the clock", self.start, main=True)
        self.finisher = self.button("Finish hand", self.finish)
        self.replayer = self.button("Replay hand", self.replay).add_class("cs42-push")
        self.dealer = self.button("New hand", self.deal)
        self.watch(self.change_limit, self.limit)
        self.box.on_word(lambda word: self.handle(lambda: self.enter(word)))
        self.face.on_check(self.check_clock)
        self.deal()
        self.lay_out(
            row(self.limit, self.replayer, self.dealer, css_class="cs42-buttons"),
            self.tiles,
            row(self.starter, self.face, self.finisher),
            self.box,
            self.message,
            self.plays,
        )

    def __repr__(self) -> str:
        return (
            f"<Word game, {self.phase}: {len(handout.letters_of(self.game.hand))} tiles, "
            f"{self.game.remaining:.1f} s left, {self.game.total:.2f} points>"
        )

    def deal(self) -> None:
        """Lay out a new hand."""
        self.dealt = next(self.deals)
        self.replay()

    def replay(self) -> None:
        """Lay out the last hand again, with a full clock."""
        self.game = TimedHand(self.dealt, self.points_dict, self.limit.value, self.rule)
        self.phase = "waiting"
        self.uncounted = ""
        self.box.clear()
        self.say("Start the clock to turn the tiles over. The faster a word, the more it earns.")

    def change_limit(self) -> None:
        """Use a new limit at once, or after a hand has begun, from the next one."""
        if self.phase == "waiting":
            self.replay()

    def start(self) -> None:
        """Start the clock. A second press changes nothing."""
        if self.phase == "waiting":
            self.phase = "running"
            self.charged_until = self.clock()

    def check_clock(self) -> None:
        """Tell the clock face the true time, leaving the message as it is."""
        with self.reporting():
            self.charge()
            self.redraw()

    def charge(self) -> None:
        """Charge the time that has passed, and end the hand if it has run out."""
        if self.phase == "running":
            now = self.clock()
            self.game.charge(now - self.charged_until)
            self.charged_until = now
            if self.game.out_of_time:
                self.phase = "over"

    def enter(self, typed: str) -> None:
        """Play a word. A full stop finishes the hand, as in the console."""
        word = typed.strip().lower()
        if self.phase == "waiting":
            raise InputError("Start the clock first.")
        self.charge()
        if word == handout.NO_WORD:
            self.finish()
        elif self.phase == "over":
            self.uncounted = word
        else:
            self.say(f"{word} earned {self.game.play(word).earned:.2f} points.", "good")
            if not self.game.hand:
                self.finish()

    def finish(self) -> None:
        """Stop the clock and end the hand."""
        if self.phase == "running":
            self.charge()
            self.phase = "over"

    def redraw(self) -> None:
        game = self.game
        self.tiles.value = draw_tiles(game, face_up=self.phase != "waiting")
        self.plays.value = draw_plays(game)
        with self.face.hold_sync():
            self.face.limit, self.face.remaining = game.time_limit, game.remaining
            self.face.running = self.phase == "running"
        self.starter.disabled = self.phase != "waiting"
        self.finisher.disabled = self.phase != "running"
        self.replayer.disabled = self.phase != "over"
        self.dealer.disabled = self.limit.disabled = self.phase == "running"
        if self.phase == "over":
            ending = "Time is up!" if game.out_of_time else "The hand is over."
            late = f" {quoted(self.uncounted)} came too late." if self.uncounted else ""
            self.say(f"{ending} You scored {game.total:.2f} points.{late} Replay, or deal again.")


def draw_tiles(game: TimedHand, face_up: bool) -> str:
    """A tile for each letter left, with its value under the game's rule."""
    faces = (
        f"{escape(letter)}<sub>{handout.word_points(letter, game.rule)}</sub>" if face_up else ""
        for letter in handout.letters_of(game.hand)
    )
    return "".join(f'<span class="cs42-tile">{face}</span>' for face in faces)


def draw_plays(game: TimedHand) -> str:
    """The score sheet."""
    rows = "".join(
        f"<tr><td>{escape(play.word)}<td>{play.points}<td>{play.seconds:.2f}<td>{play.earned:.2f}"
        for play in game.plays
    )
    return (
        "<table><thead><tr><th>Word<th>Points<th>÷ Seconds<th>= Earned"
        f'<tbody>{rows}<tfoot><tr><th colspan="3">Total<td>{game.total:.2f}</table>'
    )
