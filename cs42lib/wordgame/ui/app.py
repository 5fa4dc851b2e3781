"""The game with letter tiles and a chess clock, alone or against someone."""

import math
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from cs42lib.common.errors import InputError, check_choice, check_whole, counted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.widgets import asset
from cs42lib.widgets.background import Worker
from cs42lib.widgets.frame import IGNORED, App, html, row, show_if
from cs42lib.wordgame import handout
from cs42lib.wordgame.engine.lexicon import Lexicon
from cs42lib.wordgame.engine.plans import MAX_PLAN_SIZE
from cs42lib.wordgame.game import check_time_limit, hand_from
from cs42lib.wordgame.handout import NO_WORD, RULES, Hand
from cs42lib.wordgame.match import LEVELS, Match, built_in
from cs42lib.wordgame.ui import sheets
from cs42lib.wordgame.ui.rack import Rack
from cs42lib.wordgame.ui.student_code import StudentCode
from cs42lib.wordgame.words import words_in

OPPONENTS = {"Nobody": "", "A friend": "friend"} | {f"Computer, {x}": x for x in LEVELS}
RULE_NAMES = ("Letter sum × length", "Letter sum", "5 a letter")
TIME_LIMITS = (15, 30, 60, 120, 300)
HAND_SIZES = (5, 6, 7, 8, 9, 10, 12, 15, 20)
MAX_UPLOAD_BYTES = 5 * 2**20


class WordGameApp(App):
    """Deals the hands and keeps the scoreboard. The rules are in Match, the stopwatch in Rack."""

    def __init__(
        self,
        opponent: str | None,
        time_limit: float,
        rule: str,
        hand_size: int,
        hand: str | None,
        seed: Seed,
        using: object,
    ) -> None:
        if not 0 < check_time_limit(time_limit) < math.inf:
            raise InputError(f"The app needs a time limit above 0 seconds, not {time_limit}.")
        self.student = StudentCode(using, self.complain)
        players = self.student.opponents()
        if opponent is not None:
            check_choice("The opponent", opponent, ["friend", *LEVELS, *players.values()])
        check_choice("The rule", rule, RULES)
        first = None if hand is None else hand_from(hand)
        for size in (hand_size, sum(first.values()) if first else hand_size):
            check_whole("The size of a hand in the app", size, 1, MAX_PLAN_SIZE)
        self.rng = make_rng(seed)
        super().__init__("The word game", asset(__file__, "wordgame.css"))
        self.worker = Worker(self)
        self.own_words: Lexicon | None = None
        self.results: list[tuple[str, bool | None, float]] = []
        self.heard = self.matches = 0
        chosen = opponent or next(iter(players.values()), "")
        self.opponent = dropdown("Against", OPPONENTS | players, chosen).add_class("cs42-push")
        self.make_settings(time_limit, rule, hand_size)
        self.rack = Rack().add_class("cs42-rack")
        self.rack.on_msg(lambda _widget, message, _buffers: self.handle(lambda: self.hear(message)))
        self.turns, self.review = html("cs42-turns"), html("cs42-review")
        self.scoreboard, self.findings = html("cs42-scoreboard"), html("cs42-doubts")
        self.dealer = self.button("New hand", self.deal).add_class("cs42-dealer")
        self.replayer = self.button("Replay", self.replay).add_class("cs42-dealer")
        self.deal(first)
        buttons = row(
            self.dealer, self.replayer, self.opponent, self.gear, css_class="cs42-buttons"
        )
        play = row(
            self.rack, self.message, self.findings, buttons, self.settings, css_class="cs42-play"
        )
        scores = row(self.turns, self.review, self.scoreboard, css_class="cs42-scores")
        self.add_class("cs42-wordgame")
        whose = (
            [html("cs42-note", escape(self.student.caption()))] if self.student.functions else []
        )
        self.lay_out(*whose, row(play, scores, css_class="cs42-sides"))

    def __repr__(self) -> str:
        game = self.match.game
        return (
            f"<Word game, {self.match.phase}: {len(handout.letters_of(game.hand))} tiles, "
            f"{game.remaining:.1f} s left, {game.total:.2f} earned>"
        )

    @property
    def turn(self) -> str:
        """What the rack calls this turn, to tell it from every other."""
        return f"{self.matches} {self.match.name} {self.match.phase == 'over'}"

    def make_settings(self, limit: float, rule: str, size: int) -> None:
        """The choices that are behind a button."""
        limits = {f"{seconds:g} s": seconds for seconds in sorted({*TIME_LIMITS, limit})}
        self.limit = dropdown("Time limit", limits, limit)
        self.size = dropdown("Hand size", {str(n): n for n in sorted({*HAND_SIZES, size})}, size)
        self.rule = dropdown("Scoring", dict(zip(RULE_NAMES, RULES, strict=True)), rule)
        self.uploader = self.upload("Use your own words…", "", MAX_UPLOAD_BYTES, self.take_words)
        self.restorer = self.button("Use the built-in words", lambda: self.use_words(None))
        self.settings = row(self.limit, self.size, self.rule, self.uploader, self.restorer)
        self.gear = widgets.ToggleButton(description="Settings")
        self.watch(lambda: self.advise(self.news), self.gear)
        self.watch(self.apply, self.opponent, self.limit, self.rule)
        self.watch(lambda: self.apply(redeal=True), self.size)

    def deal(self, hand: Hand | None = None) -> None:
        """Lay out a new hand."""
        self.lay(hand or handout.deal_hand(self.size.value, self.rng), practice=False)

    def replay(self) -> None:
        """Lay out the last hand again. The review gave it away, so it is not scored."""
        dealt, kept = map(handout.letters_of, (self.match.hand, self.match.kept))
        self.lay(handout.get_frequency_dict(kept), practice=True)
        if sorted(kept) != sorted(dealt):
            was, now = (" ".join(letters.upper()) or "no tiles" for letters in (dealt, kept))
            self.match.findings.append(f"Last time this hand had {was}. Now it has {now}.")

    def lay(self, hand: Hand, practice: bool) -> None:
        """Begin a match under the settings as they are now."""
        rule = self.rule.value
        if self.own_words and self.own_words.rule != rule:
            self.own_words = Lexicon(self.own_words.points, rule)
        pace = make_rng(f"{hand}")  # not self.rng, so that the opponent doesn't change the deals
        lexicon = self.own_words or built_in(rule)
        terms = hand, lexicon, self.limit.value, self.opponent.value, pace
        self.match = self.student.match(*terms)
        self.practice, self.matches = practice, self.matches + 1
        self.review.value = ""
        self.advise()

    def apply(self, redeal: bool = False) -> None:
        """Use new settings at once if the tiles are unseen, or else from the next hand."""
        if not self.match.fresh:
            if self.match.student_thinking:
                self.follow(self.match.skip)
            self.say("That will apply from the next hand.")
        elif redeal:
            self.deal()
        else:
            self.lay(self.match.hand, self.practice)

    def take_words(self, name: str, data: bytes) -> None:
        """Play with the words of an uploaded file."""
        words = words_in(data, name)
        self.use_words(
            Lexicon(words, self.rule.value), f"{name} has {counted(len(words), 'word')}."
        )

    def use_words(self, lexicon: Lexicon | None, news: str = "Back to the built-in words.") -> None:
        """Change the word list."""
        self.own_words = lexicon
        self.apply()
        self.say(news if self.match.fresh else f"{news} That will apply from the next hand.")

    def hear(self, message: dict[str, Any]) -> None:
        """Deal with one event from the rack."""
        self.heard += 1
        match, event, seconds = self.match, message["event"], message["seconds"]
        if message["turn"] != self.turn:  # it was on its way when that turn ended
            self.advise(self.news)
        elif self.press_is_late and event in ("start", "skip"):  # the browser times each word
            self.say(IGNORED)
        elif event == "start":
            self.follow(match.start)
        elif event == "skip":
            self.follow(match.skip)
        elif event == "alarm":
            self.follow(lambda: match.ring(seconds))
        else:
            word = NO_WORD if event == "finish" else message["word"]
            self.follow(lambda: match.enter(word, seconds))

    def follow(self, move: Callable[[], str | None]) -> None:
        """Make a move, start or stop a student's player as needed, and show the news."""
        match, was, was_thinking = self.match, self.match.phase, self.match.student_thinking
        news = move() or ""
        if match.student_thinking and not was_thinking:
            self.worker.start(match.think)
        if was_thinking and not match.student_thinking:
            self.worker.stop()
        if match.phase == "over" and was != "over":
            self.conclude()
        self.advise(news)

    def conclude(self) -> None:
        """Review the hand and put it on the scoreboard."""
        match = self.match
        self.review.value = sheets.draw_review(match)
        if not self.practice:
            won = match.winners() if len(match.turns) > len(match.winners()) else []
            for name, game in match.turns.items():
                self.results.append((name, name in won if match.opponent else None, game.total))

    def advise(self, news: str = "") -> None:
        """Give the news, and say what comes next."""
        match, self.news = self.match, news
        if match.phase == "running":
            self.say(news or "Make a word and press Enter.", "good" if news else "plain")
            return
        if match.phase == "thinking":
            advice = f"{match.name if match.student_thinking else 'The computer'} is thinking…"
        elif match.phase == "over":
            advice = outcome(match)
        elif not match.fresh:  # the news would give away Player 1's last word
            late = match.turns["Player 1"].out_of_time
            news = "Player 1 ran out of time." if late else "Player 1's turn is over."
            advice = "Player 2, start your clock."
        elif "Player 2" in match.turns:
            advice = "Player 1, start your clock. Player 2, look away!"
        else:
            advice = "Start the clock to see your tiles. The faster a word, the more it earns."
        note = " A replay stays off the scoreboard." if self.practice else ""
        self.say(f"{news} {advice}{note}".strip())

    def redraw(self) -> None:
        match, game = self.match, self.match.game
        letters = game.dealt if match.phase == "over" else handout.letters_of(game.hand)
        tiles = [(letter, handout.word_points(letter, game.rule)) for letter in letters]
        self.rack.state = {
            "turn": self.turn,
            "name": match.name,
            "phase": match.phase,
            "tiles": [("", "")] * len(tiles) if match.phase == "waiting" else tiles,
            "limit": game.time_limit,
            "remaining": match.remaining,
            "polling": match.student_thinking,
            "alarm": match.alarm,
            "heard": self.heard,
        }
        self.turns.value = sheets.draw_turns(match)
        self.findings.value = sheets.draw_findings(match)
        self.scoreboard.value = sheets.draw_scoreboard(self.results)
        self.dealer.disabled = not (match.fresh or match.phase == "over")
        self.dealer.button_style = "primary" if match.phase == "over" else ""
        self.replayer.disabled = match.phase != "over"
        show_if(self.gear.value, self.settings)
        show_if(self.own_words, self.restorer)


def dropdown(label: str, options: dict[str, Any], value: object) -> widgets.Dropdown:
    """A labelled choice."""
    return widgets.Dropdown(description=label, options=list(options.items()), value=value)


def outcome(match: Match) -> str:
    """Who won, or for one player, the total."""
    first, *others = match.winners()
    earned = f"earned {match.turns[first].total:.2f}"
    if others:
        return f"A tie: each {earned}."
    return f"{first} won, having {earned}." if match.opponent else f"You {earned} in all."
