"""Variants of right homework, each with the marks that are fair to it."""

from cs42lib.exercises.course import starter_files
from cs42lib.problems import all_problems
from tests.grading.fairness import WORDS, Case, assert_fair, facts


def test_the_word_game(tmp_path):
    who = '{"c": pick_best_word}.get(input("Human (h) or computer (c)? "))'
    limit = 'float(input("Enter time limit, in seconds, for players: "))'
    fills = "T = {}\ndef get_words_to_points(ws):\n    T.update(own(ws))\n    return T\ndef own("
    only_hand = (
        "def pick_best_word(hand, points_dict):",
        "def pick_best_word(hand):\n    points_dict = table",
        "player(hand, points_dict)",
        "player(hand)",
    )
    person = ("who = pick_best_word", f"who = {who}")
    by_tuple = ("in sub_multisets(letters) if", "in map(tuple, sub_multisets(letters)) if")
    long_list = {"list.txt": "\n".join(["AARDVARK"] * 100_000)}
    assert_fair(
        tmp_path,
        WORDS,
        [
            Case(("import time", "from time import perf_counter", "time.time", "perf_counter")),
            Case((limit, "get_time_limit(table, 1)", "{took:.2f}", "{took:.4f}")),
            Case(('"words.txt").read_text()', '"list.txt").read_text().lower()'), beside=long_list),
            Case(("def get_words_to_points(", fills)),
            Case(
                (
                    'if not letters:\n        return [""]',
                    'if len(letters) == 1:\n        return ["", letters]',
                )
            ),
            Case((*person, "to finish", "for a new hand"), 0, "typed 'h'.*typed 'c'"),
            Case(("def get_word_rearrangements", "def get_word_rearrangement"), 0, "is named"),
            Case(
                (
                    "    return {word: get",
                    "    global table\n    table |= {word: get",
                    "table = get_words_to_points(words)",
                    "table = {}; get_words_to_points(words)",
                ),
                1.5,
                "fills a global",
            ),
            Case(
                (
                    "def play_hand",
                    "def play_hand_2",
                    "   play_hand(",
                    "   play_hand_2(",
                    "def is_valid",
                    "def play_hand(): pass\ndef is_valid",
                )
            ),
            Case(("{took:.2f} seconds", "{took * 1000:.1f} ms")),
            Case(
                ("(hand, word)\n    print", "(hand, word)\n        else: total = 0\n    print"),
                1.5,
                "still have",
            ),
            Case((limit, "0.05"), 0, "no way to set its limit", 40),
            Case((*person, limit, "8"), 0, "no way to set its limit", 19),
            Case(only_hand, 2, r"takes \(hand\)"),
            Case(("table, limit, who", "{}, limit, who"), 27, "points / time"),
            Case(("and word in points_dict", "and word in words"), 3, "the list words"),
            Case(
                (
                    "if is_valid_word(word, hand, points_dict):",
                    "if is_valid_word(word, hand, words):",
                ),
                3,
                "gives it a list",
            ),
            Case(
                ("and word in points_dict", "and word not in points_dict"), 3, "right is_valid_word"
            ),
            Case(
                ("if is_valid_word(word, hand, points_dict):", "if word in points_dict:"),
                8,
                "used up the letters",
            ),
            Case(("max(took, 0.01)", "took"), 5, "no time: .*ZeroDivision"),
            Case(("/ max(took, 0.01)", "* took"), 10, "points / time"),
            Case(("{points:.2f}", "{points}"), 5, "to two places"),
            Case(
                ("You have {time_limit - used:.2f} seconds", "Some time is"),
                6,
                "5.53 seconds remain",
            ),
            Case(
                ("        began = time.time()\n", "", "used = 0", "used = 0; began = time.time()"),
                5,
                'needs "Problem 1: the time taken"',
                undecided=19,
            ),
            Case(("used += took", "used = took"), 6, 'needs "Problem 2: the time rem', 11),
            Case(('"".join(sorted(word))', "tuple(sorted(word))", *by_tuple)),
            Case(("used > time_limit", "False"), 8, "earned in time"),
            Case(("used += took", "used += took * (word in points_dict)"), 3, "3.03"),
            Case(
                (
                    "used = 0",
                    "used = 0; t0 = time.time()",
                    "used += took",
                    "used = time.time() - t0",
                ),
                3,
                "own work",
            ),
            Case(("table, limit, who", "tabel"), 4, "plays the game: .*NameError"),
            Case(("who = pick_best_word", "who = None"), 4, "neither"),
        ],
        base=(who, "pick_best_word"),
    )


def test_the_comment_on_problem_5():
    [starter] = [starter_files(p)[WORDS] for p in all_problems() if p.homework == WORDS]
    assert facts(WORDS, starter) == ["No comment on Problem 5 was found."]
    assert facts(WORDS, starter + "# O(n),\n\n# or so\n") == ["O(n),", "or so"]
    assert facts(WORDS, '# Problem #5: both\n"""\nare slow\n"""\nx = 1 # no') == [
        "both",
        "are slow",
    ]
    assert facts(WORDS, "# Problem #5: Playing a game\nx = 1\n# linear\n") == ["linear"]
