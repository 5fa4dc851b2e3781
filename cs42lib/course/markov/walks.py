"""Our training texts, and the test of whether a walk through a text could write some words."""

from collections.abc import Sequence

from cs42lib.markov.answers import build_dictionary, ends_sentence, first_words
from cs42lib.markov.handout import Context, Dictionary

# No prompt would use these words, so they can be picked out of whatever a program prints.
TINY = "Yaks hum. Emus sneeze."
LOPSIDED = "Yaks hum. Yaks hum. Yaks sneeze. Yaks hum. Yaks hum. Yaks hum."
ENDLESS = (
    "Plump yaks juggle ripe mangoes. Plump emus juggle ripe figs! Shy yaks juggle soggy figs? "
    "Shy emus nibble ripe mangoes. Plump yaks nibble soggy figs! Plump yaks juggle ripe mangoes."
)
OTHER = "Sly newts tickle damp otters. Sly otters tickle damp newts! Sly newts tickle damp otters."
DEAD_END = "Plump yaks hum. Plump yaks sneeze. Plump yaks hum. Plump yaks nibble figs"


def training(texts: list[str], k: int) -> tuple[Dictionary, list[Context]]:
    """The dictionary and the starts of some texts."""
    return build_dictionary(texts, k), first_words(texts, k)


def count_legal_words(
    words: Sequence[str],
    dictionary: Dictionary,
    starts: Sequence[Context],
    keeps_unfinished: bool = True,
) -> int:
    """How many of the first words a walk could have written. After a sentence it may start again.

    If it `keeps_unfinished` sentences, it may also start again at any dead end.
    """
    k, beginnings, furthest = len(starts[0]), {0}, 0
    for begin in range(len(words)):
        if begin in beginnings:
            for end in range(begin + 1, len(words) + 1):
                if end - begin <= k:
                    legal = any(start[: end - begin] == tuple(words[begin:end]) for start in starts)
                else:
                    key = tuple(words[end - 1 - k : end - 1])
                    legal = words[end - 1] in dictionary.get(key, ())
                if not legal:
                    break
                dead_end = end - begin >= k and tuple(words[end - k : end]) not in dictionary
                if ends_sentence(words[end - 1]) or (keeps_unfinished and dead_end):
                    beginnings.add(end)
                furthest = max(furthest, end)
            if furthest == len(words):
                break
    return furthest


def hums_and_sneezes(words: Sequence[str]) -> tuple[int, int]:
    """How often each of the two followers of 'Yaks' in LOPSIDED was chosen."""
    plain = [word.rstrip(".") for word in words]
    return plain.count("hum"), plain.count("sneeze")


def clearly_weighted(words: Sequence[str]) -> bool:
    """Is the share of `hum.` so near to five in six that no more words are needed to tell?"""
    hums, sneezes = hums_and_sneezes(words)
    return hums + sneezes >= 50 and 0.74 < hums / (hums + sneezes) < 0.95


def wrong_weights(words: Sequence[str]) -> str:
    """A sentence if, among many words from LOPSIDED, `hum.` isn't five times `sneeze.`"""
    hums, sneezes = hums_and_sneezes(words)
    if 0.68 < hums / max(1, hums + sneezes) < 0.97:
        return ""
    return (
        f"'hum.' follows 'Yaks' five times as often as 'sneeze.', but it chose 'hum.' {hums} times "
        f"and 'sneeze.' {sneezes}. It should choose at random from the whole list, with repeats."
    )
