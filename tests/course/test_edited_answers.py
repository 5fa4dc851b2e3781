"""Homework that is written as the lessons teach, with one change, gets fair marks."""

import inspect

from cs42lib.mandelbrot import answers as mandelbrot
from cs42lib.markov import answers as markov
from cs42lib.wordgame import answers as wordgame
from tests.course.fairness import MANDELBROT, MARKOV, WORDS, Case, assert_fair, each_case, feedback


def replacing(function, source):
    return inspect.getsource(function), f"{source}\n"


RECURSIVE = """def pick_best_word_faster(hand, rearrange_dict):
    words = [rearrange_dict.get(letters_of(hand), ".")]
    for letter in letters_of(hand):
        words.append(pick_best_word_faster(update_hand(hand, letter), rearrange_dict))
    return max([word for word in words if word != "."], key=get_word_score, default=".")"""
BY_LENGTH = "def get_word_score(word, n=7):\n    return 10 * len(word) + 1"
LATE = 'print(f"Total time exceeds {time_limit:g} seconds. You scored {total:.2f} points.")'
LONGEST = ("points_dict[word] > best_points", "len(word) > best_points")
ANY_LETTERS = ("if word not in points_dict:", "if False:")
THIRD = ("def pick_best_word_faster(hand", "def pick_best_word_faster(size, hand")
THIRD += ("return pick_best_word_faster(", "return pick_best_word_faster(7, ")

WORD_GAMES = [
    Case("a recursive player", replacing(wordgame.pick_best_word_faster, RECURSIVE)),
    Case("play_hand has another name", ("play_hand(", "take_turns(")),
    Case("play_game has another name", ("play_game(", "menu(")),
    Case("display_hand has another name", ("display_hand(", "show(")),
    Case("its own way of scoring", replacing(wordgame.get_word_score, BY_LENGTH)),
    Case(
        "a player that takes the longest word, though its game scores the letters",
        (*LONGEST, "best_points = points_dict[word]", "best_points = len(word)"),
        4,
        "^Problem 3: pick_best_word: .*It gives the longest word",
    ),
    Case(
        "a score that depends on the letters that are left",
        (
            *replacing(wordgame.get_word_score, "def get_word_score(word, n=7):\n    return n + 9"),
            "get_word_score(word) / max",
            "get_word_score(word, sum(hand.values())) / max",
        ),
    ),
    Case(
        "its own way of scoring, under another name",
        (*replacing(wordgame.get_word_score, BY_LENGTH), "get_word_score", "worth"),
        says="couldn't tell how it scores.*no get_word_score",
        undecided=24,
    ),
    Case(
        "we can't choose its letters",
        ("play_hand(", "take_turns(", "deal_hand(", "new_tiles("),
        says="^Problem 1: points divided by time: We couldn't choose its letters",
        undecided=18,
    ),
    Case(
        "a late word counts, after the grader's own words for a time-out",
        (f"{LATE}\n            return", 'print("It ran out of time!")'),
        8,
        "^Problem 2: a late word: With a limit",
    ),
    Case(
        "a late word counts, by its own way of scoring",
        (*replacing(wordgame.get_word_score, BY_LENGTH), "time_left < 0", "False"),
        8,
        "not count the late word",
    ),
    Case(
        "it never divides, and is asked for its own points",
        (*replacing(wordgame.get_word_score, BY_LENGTH), " / max(seconds, 1)", ""),
        10,
        "earns 4.79 ",
    ),
    Case(
        "an extra parameter, beside a wrong function that it never calls",
        (*ANY_LETTERS, *THIRD),
        3,
        r"pick_best_word_faster: It takes \(size, [^\n]*couldn't call it.$",
        10,
    ),
]


@each_case(WORD_GAMES)
def test_a_word_game(case, tmp_path):
    assert_fair(tmp_path, WORDS, case, source=inspect.getsource(wordgame))


def test_a_function_whose_sentences_are_all_none_earns_nothing(tmp_path):
    case = Case("None", ("return sentences[:n]", "return [None] * n"), 5, "print sentences", 16)
    grade = assert_fair(tmp_path, MARKOV, case, source=inspect.getsource(markov))
    assert "generate_sentences is right" not in feedback(grade)


def test_rows_that_may_be_a_zoom_go_to_a_person(tmp_path):
    case = Case("a zoom", ("-2, 1)", "-1.2, -0.6)", "-1, 1)", "-0.5, -0.1)"), 0, "a zoom", 7)
    assert_fair(tmp_path, MANDELBROT, case, source=inspect.getsource(mandelbrot))
