"""The playground's state: its settings, what it has written, and a walk by hand."""

import warnings
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from cs42lib.common.errors import InputError, InputWarning, counted, quoted
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.markov.corpus import add_text, named
from cs42lib.markov.engine.units import lacks_spaces, lacks_stops
from cs42lib.markov.handout import Context, Dictionary
from cs42lib.markov.mix import Line, Mix, Piece, Settings
from cs42lib.markov.samples import VOICES, sample_text

MAX_WRITTEN = 200_000  # characters
LENGTHS = (1, 3, 5, 10, 20)  # in sentences
MAX_UNDO = 500

_built_in_mixes: WeakValueDictionary[object, Mix] = WeakValueDictionary()  # which apps share


@dataclass
class Writing:
    """What was written, or else why nothing could be. The rest is for a student's code."""

    lines: list[Line] = field(default_factory=list)
    trouble: str = ""
    verdicts: list[tuple[bool, str]] = field(default_factory=list)
    dictionary: Dictionary | None = None


class Playground:
    """Each change writes new text from the same seed. A change that is refused changes nothing.

    With `by_student`, a student's code does the writing, and `writing` is None until it has.
    """

    def __init__(self, own_texts: Mapping[str, str], seed: Seed, by_student: bool = False) -> None:
        if not isinstance(own_texts, Mapping):
            raise InputError(f"texts must be a dict from name to text, not {quoted(own_texts)}.")
        self.own_texts = named(own_texts) if own_texts else {}
        self.rng = make_rng(seed)
        if not isinstance(seed, int) or abs(seed) >= 2**31:  # it must fit in a box for numbers
            seed = self.rng.randrange(1000)
        self.settings = Settings(seed=seed)
        self.mix: Mix | None = None
        self.by_student = by_student
        self.writing: Writing | None = self.write()
        self.path: list[str] = []
        self.history: deque[list[str]] = deque(maxlen=MAX_UNDO)  # the paths before this one

    def voices(self) -> list[str]:
        """The name of every text that can be chosen."""
        return list(dict.fromkeys([*VOICES, *self.own_texts]))

    def choose(self, *names: str) -> None:
        """Use just these texts. Go by characters while a script without spaces is among them."""
        was, now = (
            any(lacks_spaces(self.own_texts.get(name, "")) for name in chosen)
            for chosen in (self.settings.chosen, names)
        )
        characters = self.settings.characters if was == now or self.by_student else now
        own_first = dict.fromkeys([*self.own_texts, *VOICES])
        chosen, length = tuple(n for n in own_first if n in names), self.settings.length
        if len(self.settings.chosen) <= length[0] < len(chosen) and length[1]:  # one from each text
            length = next((n for n in LENGTHS if n >= len(chosen)), LENGTHS[-1]), True
        self.change(chosen=chosen, characters=characters, length=length)

    def add(self, name: str, text: str) -> str:
        """Put a text in the mix, and return its name. It never replaces another."""
        before = dict(self.own_texts)
        same = (n for n in before if n.startswith(name) and before[n] == text)  # added already
        name = next(same, "") or add_text(dict.fromkeys(self.voices(), ""), name, text)
        self.own_texts[name] = text
        try:
            self.choose(*self.settings.chosen, name)
        except InputError:
            self.own_texts = before
            raise
        return name

    def drop(self, name: str) -> None:
        """Take a text out of the mix."""
        self.choose(*(other for other in self.settings.chosen if other != name))

    def remove(self, name: str) -> None:
        """Forget a text that was added."""
        self.drop(name)
        self.own_texts.pop(name, None)

    def verse(self) -> list[str]:
        """The chosen texts that would do better if their lines ended their sentences."""
        chosen = () if self.settings.lines or self.by_student else self.settings.chosen
        return [name for name in chosen if lacks_stops(self.own_texts.get(name, ""))]

    def change(self, **changes: Any) -> None:
        """Change some of the settings. A new mix may lower k, or drop words that it can't start."""
        old, new, mix = self.settings, replace(self.settings, **changes), self.mix
        key = new.chosen, new.characters, new.lines
        if key != (old.chosen, old.characters, old.lines):
            mix = self._mix_for(*key) if new.chosen else None
        if mix:
            new = fitted(new, mix, forgiving=mix is not self.mix)
        self.settings, self.mix = new, mix
        self.writing = None if self.by_student and mix else self.write()
        same_walk = (new.start, new.characters) == (old.start, old.characters)
        if not (self.history and same_walk and (new.chosen == old.chosen or self.followers())):
            self.history.clear()
            self.path = mix.opening(new.start, new.k, make_rng(new.seed)) if mix else []
        if new.seed != old.seed:
            self.rng = make_rng(new.seed)

    def _mix_for(self, chosen: tuple[str, ...], characters: bool, lines: bool) -> Mix:
        own, key = self.own_texts, (chosen, characters, lines)
        mixes = {} if own.keys() & chosen else _built_in_mixes
        if not (mix := mixes.get(key)):
            texts = {name: own[name] if name in own else sample_text(name) for name in chosen}
            mixes[key] = mix = Mix(texts, characters, lines)
        return mix

    def write(self) -> Writing:
        """What the library writes with these settings."""
        if not (mix := self.mix):
            return Writing(trouble="Choose a text to learn from.")
        try:
            return Writing([mix.trace(line) for line in short(mix.write(self.settings))])
        except InputError as error:
            return Writing(trouble=error.plain)

    def text(self) -> str:
        """What was written, with a line for each sentence."""
        lines = self.writing.lines if self.writing else []
        runs = [[part.run.text for part in line if isinstance(part, Piece)] for line in lines]
        return "\n".join(map(("" if self.settings.characters else " ").join, runs))

    def context(self) -> Context:
        """The walk's last k words."""
        return tuple(self.path[max(0, len(self.path) - self.settings.k) :])

    def followers(self, context: Context | None = None) -> dict[str, int]:
        """How often each word follows them, or follows these: by a student's dictionary, if any."""
        context = self.context() if context is None else context
        dictionary = self.writing.dictionary if self.writing else None
        if dictionary is not None and len(context) == self.settings.k:  # it has no shorter keys
            return dict(Counter(dictionary.get(context, [])).most_common())
        return self.mix.followers(context) if self.mix else {}

    def step(self, word: str | None = None) -> None:
        """Add the word, if it can come next. With no word, one is chosen at random."""
        if not (followers := self.followers()):
            raise InputError("This is a dead end. Undo, start over, or lower k.")
        if word is None:
            (word,) = self.rng.choices(list(followers), list(followers.values()))
        if word in followers:
            self._go([*self.path, word])

    def start_over(self) -> None:
        """Begin a new walk."""
        if self.mix:
            self._go(self.mix.opening(self.settings.start, self.settings.k, self.rng))

    def undo(self) -> None:
        """Take back the last step, or the last start."""
        if self.history:
            self.path = self.history.pop()

    def _go(self, path: list[str]) -> None:
        self.history.append(self.path)
        self.path = path


def fitted(settings: Settings, mix: Mix, forgiving: bool) -> Settings:
    """Settings that suit the mix. Unless `forgiving`, those that don't are refused."""
    k, longest = min(settings.k, mix.orders[-1]), max(mix.sizes.values())
    if k >= longest:
        why = f"The longest text has {counted(longest, mix.units.name)}, so k "
        if not forgiving:
            raise InputError(f"{why}can be at most {longest - 1}.")
        k = longest - 1
        warnings.warn(f"{why}is now {k}.", InputWarning, stacklevel=3)
    try:
        if given := mix.units.split(settings.start):
            mix.generate_words(0, k, start=given)  # refuses words that lead nowhere
    except InputError:
        if not forgiving:
            raise
        note = f"These texts can't start with {quoted(settings.start)}, so the start is cleared."
        warnings.warn(note, InputWarning, stacklevel=3)
        return replace(settings, k=k, start="")
    return replace(settings, k=k, start=settings.start.strip())


def short(lines: list[str]) -> list[str]:
    """The lines, unless they are too much to show."""
    if sum(map(len, lines)) > MAX_WRITTEN:
        raise InputError(f"That wrote over {MAX_WRITTEN:,} characters, which is too much to show.")
    return lines


def times(n: int) -> str:
    """How often, in words."""
    return {1: "once", 2: "twice"}.get(n, f"{n:,} times")
