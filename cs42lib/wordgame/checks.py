"""The likeliest slips in calling the handout's functions, each refused with the way out."""

from collections.abc import Mapping

from cs42lib.errors import InputError, quoted


def check_hand(hand: object) -> None:
    """Refuse a string or a list in the place of a hand."""
    if not isinstance(hand, Mapping):
        raise InputError(f"A hand is a dict such as get_frequency_dict('him'), not {quoted(hand)}.")


def check_points_dict(table: object) -> None:
    """Refuse the word list, or the other player's dict."""
    if not isinstance(table, Mapping) or isinstance(next(iter(table.values()), 0), str):
        raise InputError("points_dict must be what get_words_to_points(word_list) returns.")


def check_rearrange_dict(table: object) -> None:
    """Refuse the word list, or the other player's dict."""
    if not isinstance(table, Mapping) or not isinstance(next(iter(table.values()), ""), str):
        raise InputError("rearrange_dict must be what get_word_rearrangements(word_list) returns.")
