"""Variants of right homework, each with the marks that are fair to it."""

from pathlib import Path

from cs42lib.course.catalog import starter_files
from cs42lib.problems import problem_named
from tests.course.fairness import WORDS, Case, assert_fair, facts, feedback, graded

WHO = '{"c": pick_best_word}.get(input("Human (h) or computer (c)? "))'
LIMIT = 'float(input("Enter time limit, in seconds, for players: "))'
COMPUTER_ONLY = (WHO, "pick_best_word")
VALID = "if is_valid_word(word, hand, points_dict):"
AFTER_SCORING = "(hand, word)\n    print"
STARTER = starter_files(problem_named("wordgame"))[WORDS]


def if_invalid(statement):
    return AFTER_SCORING, f"(hand, word)\n        else: {statement}\n    print"


def test_right_games_lose_nothing(tmp_path):
    fills = "T = {}\ndef get_words_to_points(ws):\n    T.update(own(ws))\n    return T\ndef own("
    by_tuple = ("in sub_multisets(letters) if", "in map(tuple, sub_multisets(letters)) if")
    long_list = {"list.txt": "\n".join(["AARDVARK"] * 100_000)}
    never_empty = 'if len(letters) == 1:\n        return ["", letters]'
    renamed = ("def play_hand", "def play_hand_2", "   play_hand(", "   play_hand_2(")
    cases = [
        Case(("import time", "from time import perf_counter", "time.time", "perf_counter")),
        Case((LIMIT, "get_time_limit(table, 1)", "{took:.2f}", "{took:.4f}")),
        Case(('"words.txt").read_text()', '"list.txt").read_text().lower()'), beside=long_list),
        Case(("def get_words_to_points(", fills)),
        Case(('if not letters:\n        return [""]', never_empty)),
        Case(("def get_word_rearrangements", "def get_word_rearrangement"), 0, "is named"),
        Case((*renamed, "def is_valid", "def play_hand(): pass\ndef is_valid")),
        Case(('"".join(sorted(word))', "tuple(sorted(word))", *by_tuple)),
        Case(("{took:.2f} seconds", "{took * 1000:.1f} ms")),
        Case(("You have {time", "Clock...{time", "It took {took", "thinking-{took")),
        Case(("{took:.2f}", "{took:.0f}", "used:.2f}", "used:.0f}")),
        Case(("time.time() - began", "time.time() - began + 0.01")),
        Case(('{total:.2f} points")\n  ', '{total:.2f} points".replace(".", ","))\n  ')),
        # Its own player never gives an invalid word, so what it does with one costs nothing.
        Case(if_invalid("print(wrod)")),
        Case((VALID, "if True:")),
    ]
    assert_fair(tmp_path, WORDS, cases, base=COMPUTER_ONLY)


def test_what_we_cannot_read_or_set_is_undecided(tmp_path):
    cases = [
        Case((LIMIT, "0.05"), 0, "it lasted 0.05 s", 6),
        Case((LIMIT, "8"), 0, "it lasted 8 s", 6),
        Case((LIMIT, f"2 * {LIMIT}"), 0, "it lasted 74 s", 6),
        Case((LIMIT, "0"), 0, "whatever limit we type", 40),
        Case(("{took:.2f} seconds", "{took / 60:.3f} minutes"), 0, "took 6.47 seconds", 5),
        Case(("{time_limit - used:.2f} seconds", "{1 - used / time_limit:.0%}"), 0, "5.53", 6),
        Case(("max(took, 0.01)", "(took + 1)"), 0, "divided by the time", 10),
    ]
    assert_fair(tmp_path, WORDS, cases, base=COMPUTER_ONLY)


def test_one_slip_is_charged_once(tmp_path):
    only_hand = ("def pick_best_word(hand, points_dict):", "def pick_best_word(hand):")
    only_hand += ("    playable =", "    points_dict = table\n    playable =")
    fills = ("    return {word: get", "    global table\n    table |= {word: get")
    fills += ("table = get_words_to_points(words)", "table = {}; get_words_to_points(words)")
    one_start = ("        began = time.time()\n", "", "used = 0", "used = 0; began = time.time()")
    all_time = ("used = 0", "used = 0; t0 = time.time()", "used += took", "used = time.time() - t0")
    cases = [
        Case(fills, 1.5, "fills a global"),
        Case((*only_hand, "player(hand, points_dict)", "player(hand)"), 2, r"takes \(hand\)"),
        Case(("table, limit, who", "{}, limit, who"), 10, "divided by the time", 12),
        Case(("and word in points_dict", "and word in words"), 3, "isn't in the points_dict"),
        Case((VALID, VALID.replace("points_dict", "words")), 3, "gives it a list"),
        Case(("and word in points_dict", "and word not in points_dict"), 3, "right is_valid_word"),
        Case(("if key in rearrange_dict", "if key in rearrange_dict and key != letters"), 5, "Got"),
        Case(("return max(found", "return letters or max(found"), 10, "Got"),
        Case(("(word) for word in word_list}", "(word) for word in word_list[:1]}"), 6, "Expected"),
        Case(("{word: get_word_score(word)", "{word: get_word_score[word]"), 6, "TypeError"),
        Case(("max(took, 0.01)", "took"), 5, "no time: .*ZeroDivision"),
        Case((" / max(took, 0.01)", ""), 10, "divided by the time"),
        Case(("/ max(took, 0.01)", "* took"), 10, "divided by the time"),
        Case(("{points:.2f}", "{points}"), 5, "to two places"),
        Case(("{points:.2f}", "{points:.1f}", "{total:.2f}", "{total:.1f}"), 5, "to two places"),
        Case(("It took {took:.2f} seconds", "It took a while"), 5, "took 6.47 seconds"),
        Case(("You have {time_limit - used:.2f} seconds", "Some time is"), 6, "5.53 seconds"),
        Case(one_start, 5, 'needs "Problem 1: the time taken"', 14),
        Case(("used += took", "used = took"), 6, 'needs "Problem 2: the time remaining"', 8),
        Case(("used > time_limit", "False"), 8, "not count the late word"),
        Case(all_time, 3, "however long it takes to check a word"),
        Case(("hand = update_hand(hand, word)", "update_hand(hand, word)"), 4, "again and again"),
        Case(("score: {total", "score: {totl"), 2, "divided by time: .*NameError", 4),
        Case(("table, limit, who", "tabel"), 4, "plays the game: .*NameError"),
        Case(("who = pick_best_word", "who = None"), 4, "should call pick_best_word"),
    ]
    assert_fair(tmp_path, WORDS, cases, base=COMPUTER_ONLY)


def test_a_game_that_a_person_can_play_must_handle_invalid_words(tmp_path):
    cases = [
        Case(("to finish", "for a new hand"), 0, "typed 'h'.*typed 'c'"),
        Case((LIMIT, "8"), 0, "it lasted 8 s", 6),
        Case(if_invalid("print(wrod)"), 3, "invalid words cost time: .*NameError"),
        Case(if_invalid("total = 0"), 3, "end with a total of 1.24"),
        Case(("used += took", "used += took * (word in points_dict)"), 3, "3.03"),
        Case((VALID, "if word in points_dict:"), 3, "word is 'quiz'"),
    ]
    assert_fair(tmp_path, WORDS, cases)


def test_a_game_in_another_style(tmp_path):
    source = (Path(__file__).parent / "games" / "globals.txt").read_text(encoding="utf-8")
    slips = {  # each old text, with its replacement and the points that are then earned
        "": ("", 80),
        "(thought or 0.5)": ("thought", 75),
        'print("Too slow!")\n            break': ('print("Too slow!")', 72),
        "score += gain": ("score = gain", 75),
        "len(letters) + 1": ("len(letters)", 75),
        'print("Nope.")': ("spent -= thought", 77),
    }
    files = [{WORDS: source.replace(old, new)} for old, (new, _) in slips.items()]
    for grade, (_, points) in zip(graded(tmp_path, WORDS, files), slips.values(), strict=True):
        assert (grade.points, grade.undecided) == (points, 0), feedback(grade)


def test_a_problem_that_is_not_attempted_is_lost_and_not_undecided(tmp_path):
    no_limit = ("used > time_limit", "False", "You have {time_limit - used:.2f}", "Some")
    assert_fair(tmp_path / "a", WORDS, [Case(no_limit, 20, "no time limit")], base=COMPUTER_ONLY)
    [grade] = graded(tmp_path / "b", WORDS, [{WORDS: STARTER + "def mine(): return 1\n"}])
    assert (grade.points, grade.undecided) == (0, 0)
    assert "Read time.time()" in feedback(grade)


def test_the_examples_in_the_starter_file_are_true():
    names = vars(problem_named("wordgame").module("answers"))
    examples = [line.split(" gives ") for line in STARTER.splitlines() if ") gives " in line]
    assert len(examples) == STARTER.count("\n    ...\n")
    for call, result in examples:
        assert eval(call, names) == eval(result.rstrip(".").removesuffix(", in any order"))


def test_the_comment_on_problem_5():
    assert facts(WORDS, STARTER) == ["No comment on Problem 5 was found."]
    assert facts(WORDS, STARTER + "# O(n),\n\n# or so\n") == ["O(n),", "or so"]
    in_string = '# Problem #5: both\n"""\nare slow\n"""\nx = 1 # no'
    assert facts(WORDS, in_string) == ["both", "are slow"]
    assert facts(WORDS, "# Problem #5: Playing a game\nx = 1\n# linear\n") == ["linear"]
