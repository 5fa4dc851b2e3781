"""The playground: write from any mix of texts, see where it came from, or go step by step."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from itertools import chain

import ipywidgets as widgets

from cs42lib.common.errors import InputError, check_whole, counted
from cs42lib.common.seeds import Seed
from cs42lib.common.textfiles import text_of
from cs42lib.markov.game import LENGTHS, Playground, Writing
from cs42lib.markov.mix import Mix, Piece, Settings
from cs42lib.markov.samples import EXAMPLES
from cs42lib.markov.ui import graph, views
from cs42lib.markov.ui.panel import Panel
from cs42lib.markov.ui.student_code import StudentCode
from cs42lib.widgets import asset
from cs42lib.widgets.background import Worker
from cs42lib.widgets.frame import App, checkbox, html, row, show_if

MAX_UPLOAD = 8 * 2**20
FIRST_WAIT = 15  # seconds for which the app's cell waits for a student's code
SENTENCES = {counted(n, "sentence"): (n, True) for n in LENGTHS}
WORDS = {f"{n} words": (n, False) for n in (25, 50, 100, 250)}
PASTE_BOX = (
    '<textarea aria-label="Your text" placeholder="Paste or type your text"></textarea>'
    '<button class="jupyter-button" data-act="paste">Add this text</button>'
)


class MarkovApp(App):
    """Controls for a Playground. A student's code writes on a thread, so that it can be stopped."""

    def __init__(self, own_texts: Mapping[str, str], seed: Seed, using: object = None) -> None:
        self.student = StudentCode(using, self.complain)
        self.game = game = Playground(own_texts, seed, by_student=bool(self.student.functions))
        self.caption = self.student.caption()
        super().__init__("Markov text", asset(__file__, "markov.css"))
        self.worker = Worker(self)
        self.asked: Settings | None = None  # those last given to the student's code
        self.opened: Piece | str | None = None  # the run or the fault that was clicked
        self.is_adding = False
        self.make_controls()
        self.handle(lambda: game.choose(*game.own_texts or ["Lincoln"]))
        self.worker.wait(FIRST_WAIT)  # or the notebook's next cell would share the seeded `random`
        self.add_class("cs42-markov").lay_out(
            *[html("cs42-note", escape(self.caption)).add_class("cs42-using")]
            if self.caption
            else [],
            row(self.mode, self.options_open, css_class="cs42-top"),
            self.voices,
            self.adding,
            self.options,
            row(self.k, self.undo, self.restart, self.go),
            self.message,
            self.board,
        )

    def make_controls(self) -> None:
        self.mode = widgets.ToggleButtons(options=["Write", "Step", "Chain"])
        self.go = self.button("Generate again", self.roll, main=True)
        self.undo = self.button("Undo", self.game.undo)
        self.restart = self.button("Start over", self.game.start_over)
        self.k = widgets.IntSlider(2, 1 if self.game.by_student else 0, 8, description="Order k")
        lengths = SENTENCES if self.game.by_student else SENTENCES | WORDS
        self.controls = {  # one for each setting
            "k": self.k,
            "start": widgets.Text(description="Start with", continuous_update=False),
            "length": widgets.Dropdown(options=lengths, description="Length"),
            "seed": widgets.FloatText(description="Seed"),  # IntText reads 2.5 as 25
        }
        if not self.game.by_student:  # the handout's functions have none of these
            self.controls |= {
                "novel": checkbox("Only new sentences"),
                "lines": checkbox("Lines end sentences"),
                "characters": checkbox("Characters, not words"),
            }
        for name, control in self.controls.items():
            self.watch(partial(self.follow, name), control)
        self.options_open = widgets.ToggleButton(description="Options")
        self.options = row(*list(self.controls.values())[1:]).add_class("cs42-drawer")
        self.voices, self.paste_box = Panel().add_class("cs42-voices"), Panel(value=PASTE_BOX)
        # Any kind of file can be chosen, since the reader names one that it can't use.
        upload = self.upload("Upload a file", "", MAX_UPLOAD, self.take_file)
        self.adding = row(self.paste_box.add_class("cs42-paste"), upload).add_class("cs42-drawer")
        self.left, self.right = (Panel().add_class("cs42-side") for _ in range(2))
        self.board = row(self.left, self.right, css_class="cs42-board")
        for panel in (self.voices, self.paste_box, self.left, self.right):
            panel.on_msg(lambda _, message, __: self.handle_press(lambda: self.act(*message)))
        self.watch(lambda: None, self.options_open, self.mode)

    def __repr__(self) -> str:
        settings = self.game.settings
        whose = f". {self.caption[:-1]}" if self.caption else ""
        return f"<Markov text from {', '.join(settings.chosen)}, k = {settings.k}{whose}>"

    @property
    def text(self) -> str:
        """What the Write tab says, once any work on it is done."""
        self.worker.wait()
        return self.game.text() or (self.game.writing or Writing()).trouble

    # Events

    def follow(self, name: str) -> None:
        value = self.controls[name].value
        if name == "seed":
            value = check_whole(
                "The seed", int(value) if value % 1 == 0 else value, -(2**31), 2**31
            )
        self.game.change(**{name: value})

    def roll(self) -> None:
        """Write a new random text, or in a walk by hand, add a random next word."""
        if self.mode.value == "Write":
            self.game.change(seed=self.game.settings.seed + 1)
        elif self.game.writing and self.game.mix:
            self.game.step()

    def take_file(self, name: str, data: bytes) -> None:
        self.game.add(name, text_of(data, name, max_unpacked=MAX_UPLOAD))
        self.is_adding = False

    def act(self, act: str, value: str | None) -> None:
        """Carry out a click in a panel. One on a part that has gone does nothing."""
        game = self.game
        if value is None:
            raise InputError("That is too much to paste. Save it as a file, and upload that.")
        match act:
            case "paste" if not value.strip():
                raise InputError("Paste or type some text first.")
            case "paste":
                self.take_file("Your text", value.encode(errors="replace"))
                self.paste_box.send("reset")
            case "adding":
                self.is_adding = not self.is_adding
            case "use":
                game.choose(*game.settings.chosen, value)
            case "drop":
                game.drop(value)
            case "remove":
                game.remove(value)
            case "lines":
                game.change(lines=True)
            case "clear":
                game.change(**{value: getattr(Settings(), value)})
            case "example":
                game.change(k=1, start="", characters=False)
                game.choose(game.add(value, EXAMPLES[value]))
            case "open" if game.writing:
                self.opened = dict(enumerate(chain(*game.writing.lines))).get(int(value))
            case "choose" if game.writing and value in game.followers():
                game.step(value)

    def write_by_student(self, mix: Mix, settings: Settings, report: Callable[[], None]) -> None:
        """The worker's job."""
        self.student.cancel_with(report)
        writing = self.student.write(mix, settings)
        with self.lock:
            if self.game.settings is settings:
                self.game.writing = writing
                self.draw_board()

    # Drawing

    def redraw(self) -> None:
        game, settings, writing = self.game, self.game.settings, self.mode.value == "Write"
        self.k.max = game.mix.orders[-1] if game.mix else self.k.max
        for name, control in self.controls.items():
            control.value = getattr(settings, name)
        if not self.game.by_student:
            self.controls["novel"].disabled = not settings.length[1]
        self.go.description = "Generate again" if writing else "Roll the dice"
        self.undo.disabled = not game.history
        self.go.disabled = self.restart.disabled = not game.mix
        show_if(self.options_open.value, self.options)
        show_if(self.is_adding, self.adding)
        show_if(not writing, self.undo, self.restart)
        self.voices.value = views.voices(game, self.is_adding)
        if settings is not self.asked and self.game.by_student:
            if game.mix:
                self.worker.start(partial(self.write_by_student, game.mix, settings))
            else:
                self.worker.stop()
        self.asked = settings
        self.draw_board()

    def draw_board(self) -> None:
        """While a student's code is at work, the old picture stays, and fades."""
        mix, writing = self.game.mix, self.game.writing
        if not writing:
            self.board.add_class("cs42-working")
            return
        self.board.remove_class("cs42-working")
        if not mix:
            sides = views.trouble(writing.trouble), ""
        elif self.mode.value == "Write" or (self.game.by_student and writing.trouble):
            sides = self.draw_text(mix, writing)
        else:
            sides = self.draw_step(mix) if self.mode.value == "Step" else self.draw_chain(mix)
        self.left.value, self.right.value = sides

    def draw_text(self, mix: Mix, writing: Writing) -> tuple[str, str]:
        if self.game.by_student:
            chart = views.box("cs42-verdicts", "Your functions", views.verdicts(writing.verdicts))
        else:
            chart = views.novelty_chart(mix.novelties, self.game.settings.k)
        if writing.trouble:
            return views.trouble(writing.trouble), chart
        text = views.marked(writing.lines, mix.sizes, mix.units.gap, self.game.text())
        if text != self.left.value:
            self.opened = None
        return text, chart + views.passage(self.opened, mix, self.game.settings.length[0])

    def draw_step(self, mix: Mix) -> tuple[str, str]:
        game, context, gap = self.game, self.game.context(), mix.units.gap
        path = views.walked(game.path, game.settings.k, gap) + views.foot("", gap.join(game.path))
        return path, views.choices(game.followers(), mix.followers(context), context, gap)

    def draw_chain(self, mix: Mix) -> tuple[str, str]:
        game, now, gap = self.game, self.game.context(), mix.units.gap
        whole = graph.whole(game, mix)
        part = whole or graph.around(game)
        picture = graph.graph(part, now, gap, bool(whole))
        path = views.walked(game.path, game.settings.k, gap)
        foot = "" if whole else views.only_a_part(EXAMPLES)
        return picture + path + foot, views.table(part, now, gap)
