"""Markov text: learn which words follow which, then write more in the same voice."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from cs42lib.common.seeds import Seed
from cs42lib.markov.engine.model import Model
from cs42lib.markov.handout import build_dictionary, generate_sentences
from cs42lib.markov.samples import VOICES, sample_text

if TYPE_CHECKING:
    from cs42lib.widgets.frame import App

__all__ = ["VOICES", "Model", "app", "build_dictionary", "generate_sentences", "sample_text"]


def app(
    *,
    texts: Mapping[str, str] | None = None,
    seed: Seed = None,
    using: Sequence[Callable[..., object]] | None = None,
) -> "App":
    """The playground. `texts` adds your own, by name, to the built-in voices.

    With `using`, it runs on your ends_sentence, build_dictionary or generate_sentences.
    """
    from cs42lib.markov.ui.app import MarkovApp

    return MarkovApp({} if texts is None else texts, seed, using)
