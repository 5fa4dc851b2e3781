"""The sentence generator: choose the texts, k and how many sentences."""

import warnings
from collections.abc import Mapping
from html import escape

import ipywidgets as widgets

from cs42lib.dice import Seed, dice
from cs42lib.errors import InputError, InputWarning, counted, quoted
from cs42lib.markov.model import Model
from cs42lib.markov.samples import VOICES, sample_text
from cs42lib.widgets.frame import App, html, row

MAX_K = 6
MAX_SENTENCES = 20


class MarkovApp(App):
    """Any change writes new sentences. If it can't, the last ones stay."""

    def __init__(self, own_texts: Mapping[str, str], seed: Seed) -> None:
        if not isinstance(own_texts, Mapping):
            raise InputError(f"texts must be a dict from name to text, not {quoted(own_texts)}.")
        super().__init__("Markov text", "markov.css")
        self.own_texts = {str(name): text for name, text in own_texts.items()}
        self.rng = dice(seed)
        self.voices = {
            name: widgets.ToggleButton(name in (self.own_texts or ["Lincoln"]), description=name)
            for name in dict.fromkeys([*self.own_texts, *VOICES])
        }
        self.k = widgets.IntSlider(2, 0, MAX_K, description="Order k")
        self.count = widgets.IntSlider(3, 1, MAX_SENTENCES, description="Sentences")
        self.text, self.note = html("cs42-text"), html("cs42-note")
        self.trained_on: list[str] = []
        self.sentences: list[str] = []
        self.watch(self.generate, self.k, self.count, *self.voices.values())
        with self.reporting():
            self.generate()
        self.lay_out(
            html("cs42-note", "Training texts: choose one, or mix several."),
            row(*self.voices.values(), css_class="cs42-voices"),
            row(self.k, self.count, self.button("Generate again", self.generate, main=True)),
            self.text,
            self.note,
            self.message,
        )

    def __repr__(self) -> str:
        sentences = counted(len(self.sentences), "sentence")
        return f"<Markov text: {sentences} from {', '.join(self.trained_on)}, k = {self.k.value}>"

    def train(self) -> None:
        """Make the model match the texts that are chosen."""
        chosen = [name for name, button in self.voices.items() if button.value]
        if not chosen:
            raise InputError("Choose at least one training text.")
        if chosen != self.trained_on:
            own = self.own_texts
            self.model = Model({n: own[n] if n in own else sample_text(n) for n in chosen})
            self.trained_on = chosen

    def generate(self) -> None:
        """Write new sentences."""
        self.train()
        k = self.k.value
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as notes:
            self.sentences = self.model.generate(self.count.value, k, self.rng, start="sentence")
        self.say(" ".join(str(note.message) for note in notes or []))
        memory = f"by the {counted(k, 'word')} before it" if k else "by its frequency alone"
        self.note.value = escape(
            f"From {', '.join(self.trained_on)}. Each word is chosen {memory}."
        )

    def redraw(self) -> None:
        self.text.value = "".join(f"<p>{escape(sentence)}</p>" for sentence in self.sentences)
