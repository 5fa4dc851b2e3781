"""The race, drawn: a lane for each player, and a slider that moves the time limit."""

import math
from html import escape

import ipywidgets as widgets

from cs42lib.common.errors import counted
from cs42lib.widgets import asset
from cs42lib.widgets.frame import App, html, paragraph
from cs42lib.wordgame.game import duration
from cs42lib.wordgame.racing import MAX_K, Lane, Race

KS = [digit / 10**power for power in range(5, -1, -1) for digit in (1, 2, MAX_K)]
TICKS = {1e-5: "10 µs", 1e-3: "1 ms", 1e-1: "0.1 s", 10: "10 s"}


class RaceApp(App):
    """Shows who runs out of time at each k."""

    def __init__(self, race: Race) -> None:
        super().__init__("The race", asset(__file__, "wordgame.css"))
        self.race = race
        options = [(f"{k:.5f}".rstrip("0").rstrip("."), k) for k in KS]
        self.k = widgets.SelectionSlider(options=options, value=1, description="k")
        self.lanes = html("cs42-lanes")
        self.watch(lambda: None, self.k)
        self.add_class("cs42-wordgame")
        note = "A dot is the time for one hand. Past the line it is a cross: out of time."
        self.lay_out(self.k, self.message, self.lanes, html("cs42-note", note))

    def __repr__(self) -> str:
        names = ", ".join(lane.name for lane in self.race.lanes)
        return f"<Race of {names}: {counted(len(self.race.hands), 'hand')}>"

    def redraw(self) -> None:
        limit = self.k.value * self.race.unit
        hand = counted(self.race.hand_size, "letter")
        self.say(f"On this machine, that k allows {duration(limit)} for each hand of {hand}.")
        axis = "".join(f'<span style="left:{place(s)}">{text}</span>' for s, text in TICKS.items())
        rows = "".join(self.draw_lane(lane, limit) for lane in self.race.lanes)
        self.lanes.value = (
            f'<table><thead><tr><th>Player<th class="cs42-lane">{axis}<th>Out of time<th>Points'
            f"<tbody>{rows}</table>"
        )

    def draw_lane(self, lane: Lane, limit: float) -> str:
        """One row. Its points are those of the words in time, before any division."""
        name = f'<tr><th scope="row">{escape(lane.name)}'
        if lane.fault:
            why = paragraph(f"Not in the race. {lane.fault}")
            return f'{name}<td colspan="3" class="cs42-fault">{why}'
        games = self.race.judge(lane, self.k.value)
        marks = "".join(
            f'<b style="left:{place(game.used)}">✕</b>'
            if game.out_of_time
            else f'<span style="left:{place(game.used)}">●</span>'
            for game in games
        )
        mean = duration(sum(game.used for game in games) / len(games))
        return (
            f'{name}<td class="cs42-lane"><div role="img" aria-label="{mean} a hand" '
            f'title="{mean} a hand">{marks}<i style="left:{place(limit)}"></i></div>'
            f"<td>{sum(game.out_of_time for game in games)} of {len(games)}"
            f"<td>{sum(game.points for game in games):,}"
        )


def place(seconds: float) -> str:
    """How far along a lane a time lies. Each factor of ten is as wide as the next."""
    return f"{(math.log10(min(max(seconds, 1e-6), 100)) + 6) / 8:.1%}"
