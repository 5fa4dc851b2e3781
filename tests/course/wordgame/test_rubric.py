"""Variants of right homework, each with the marks that are fair to it."""

from pathlib import Path

from cs42lib.course.starters import starter_files
from cs42lib.problems import problem_named
from tests.course.fairness import WORDS, Case, assert_fair, each_case, facts, feedback, graded

WHO = '{"c": pick_best_word}.get(input("Human (h) or computer (c)? "))'
LIMIT = 'float(input("Enter time limit, in seconds, for players: "))'
COMPUTER_ONLY = (WHO, "pick_best_word")
VALID = "if is_valid_word(word, hand, points_dict):"
AFTER_SCORING = "(hand, word)\n    print"
STARTER = starter_files(problem_named("wordgame"))[WORDS]


def if_invalid(statement):
    return AFTER_SCORING, f"(hand, word)\n        else: {statement}\n    print"


FILLS = "T = {}\ndef get_words_to_points(ws):\n    T.update(own(ws))\n    return T\ndef own("
BY_TUPLE = ("in sub_multisets(letters) if", "in map(tuple, sub_multisets(letters)) if")
LONG_LIST = {"list.txt": "\n".join(["AARDVARK"] * 100_000)}
NEVER_EMPTY = 'if len(letters) == 1:\n        return ["", letters]'
RENAMED = ("def play_hand", "def play_hand_2", "   play_hand(", "   play_hand_2(")
RIGHT = [
    Case(
        "another clock",
        ("import time", "from time import perf_counter", "time.time", "perf_counter"),
    ),
    Case(
        "a limit from get_time_limit",
        (LIMIT, "get_time_limit(table, 1)", "{took:.2f}", "{took:.4f}"),
    ),
    Case(
        "its own long word list",
        ('"words.txt").read_text()', '"list.txt").read_text().lower()'),
        beside=LONG_LIST,
    ),
    Case("it fills and returns a global", ("def get_words_to_points(", FILLS)),
    Case("it can't take an empty hand", ('if not letters:\n        return [""]', NEVER_EMPTY)),
    Case(
        "a name one letter off",
        ("def get_word_rearrangements", "def get_word_rearrangement"),
        0,
        "is named",
    ),
    Case(
        "play_hand has another name, beside a stub",
        (*RENAMED, "def is_valid", "def play_hand(): pass\ndef is_valid"),
    ),
    Case("milliseconds", ("{took:.2f} seconds", "{took * 1000:.1f} ms")),
    Case(
        "other words around the times",
        ("You have {time", "ScriptedClock...{time", "It took {took", "thinking-{took"),
    ),
    Case("whole seconds", ("{took:.2f}", "{took:.0f}", "used:.2f}", "used:.0f}")),
    Case("a little is added to each time", ("time.time() - began", "time.time() - began + 0.01")),
    Case(
        "a decimal comma",
        ('{total:.2f} points")\n  ', '{total:.2f} points".replace(".", ","))\n  '),
    ),
    # Its own player never gives an invalid word, so what it does with one costs nothing.
    Case("a crash that its player never reaches", if_invalid("print(wrod)")),
    Case("no test of its player's words", (VALID, "if True:")),
]


@each_case(RIGHT)
def test_right_games_lose_nothing(case, tmp_path):
    assert_fair(tmp_path, WORDS, case, base=COMPUTER_ONLY)


UNREADABLE = [
    Case("a fixed limit of 0.05 s", (LIMIT, "0.05"), 0, "whatever limit we type", 35),
    Case("a fixed limit of 8 s", (LIMIT, "8"), 0, "whatever limit we type", 30),
    Case("the limit is doubled", (LIMIT, f"2 * {LIMIT}"), 0, "5.53 seconds remain", 14),
    Case("a fixed limit of 0 s", (LIMIT, "0"), 0, "whatever limit we type", 35),
    Case(
        "tuples for keys",
        ('"".join(sorted(word))', "tuple(sorted(word))", *BY_TUPLE),
        0,
        "another form",
        10,
    ),
    Case("minutes", ("{took:.2f} seconds", "{took / 60:.3f} minutes"), 0, "took 6.47 seconds", 5),
    Case(
        "the time left as a percentage",
        ("{time_limit - used:.2f} seconds", "{1 - used / time_limit:.0%}"),
        0,
        "5.53",
        6,
    ),
    Case(
        "its own formula for the points",
        ("max(took, 0.01)", "(took + 1)"),
        0,
        "divided by the time",
        10,
    ),
]


@each_case(UNREADABLE)
def test_what_we_cannot_read_or_set_is_undecided(case, tmp_path):
    assert_fair(tmp_path, WORDS, case, base=COMPUTER_ONLY)


ONLY_HAND = ("def pick_best_word(hand, points_dict):", "def pick_best_word(hand):")
ONLY_HAND += ("    playable =", "    points_dict = table\n    playable =")
ONLY_FILLS = ("    return {word: get", "    global table\n    table |= {word: get")
ONLY_FILLS += ("table = get_words_to_points(words)", "table = {}; get_words_to_points(words)")
ONE_START = ("        began = time.time()\n", "", "used = 0", "used = 0; began = time.time()")
ALL_TIME = ("used = 0", "used = 0; t0 = time.time()", "used += took", "used = time.time() - t0")
SLIPS = [
    Case("it fills a global and returns nothing", ONLY_FILLS, 0, "global variable table", 6),
    Case(
        "a global in the place of a parameter",
        (*ONLY_HAND, "player(hand, points_dict)", "player(hand)"),
        0,
        r"takes \(hand\)",
        8,
    ),
    Case(
        "the game refuses every word",
        ("table, limit, who", "{}, limit, who"),
        10,
        "divided by the time",
        12,
    ),
    Case(
        "is_valid_word uses the global list",
        ("and word in points_dict", "and word in words"),
        3,
        "isn't in the points_dict",
    ),
    Case(
        "the game gives is_valid_word the list",
        (VALID, VALID.replace("points_dict", "words")),
        3,
        "gives it a list",
    ),
    Case(
        "is_valid_word is backwards",
        ("and word in points_dict", "and word not in points_dict"),
        3,
        "our is_valid_word",
    ),
    Case(
        "the faster player misses the whole hand",
        ("if key in rearrange_dict", "if key in rearrange_dict and key != letters"),
        5,
        "Got",
    ),
    Case(
        "the faster player returns letters",
        ("return max(found", "return letters or max(found"),
        10,
        "Got",
    ),
    Case(
        "the points dict has one word",
        ("(word) for word in word_list}", "(word) for word in word_list[:1]}"),
        6,
        "Expected",
    ),
    Case(
        "a crash in making the points dict",
        ("{word: get_word_score(word)", "{word: get_word_score[word]"),
        6,
        "TypeError",
    ),
    Case("a division by zero", ("max(took, 0.01)", "took"), 5, "no time: .*ZeroDivision"),
    Case("it never divides", (" / max(took, 0.01)", ""), 10, "divided by the time"),
    Case("it multiplies by the time", ("/ max(took, 0.01)", "* took"), 10, "divided by the time"),
    Case("points aren't rounded", ("{points:.2f}", "{points}"), 5, "to two places"),
    Case(
        "points to one place",
        ("{points:.2f}", "{points:.1f}", "{total:.2f}", "{total:.1f}"),
        5,
        "to two places",
    ),
    Case(
        "no time taken", ("It took {took:.2f} seconds", "It took a while"), 5, "took 6.47 seconds"
    ),
    Case(
        "no time left",
        ("You have {time_limit - used:.2f} seconds", "Some time is"),
        6,
        "5.53 seconds",
    ),
    Case("the clock starts only once", ONE_START, 5, 'needs "Problem 1: the time taken"', 14),
    Case(
        "the times aren't added up",
        ("used += took", "used = took"),
        6,
        'needs "Problem 2: the time remaining"',
        8,
    ),
    Case("a late word counts", ("used > time_limit", "False"), 8, "not count the late word"),
    Case("checking a word costs time", ALL_TIME, 3, "however long it takes to check a word"),
    Case(
        "the hand is never updated",
        ("hand = update_hand(hand, word)", "update_hand(hand, word)"),
        4,
        "again and again",
    ),
    Case(
        "a crash at the total",
        ("score: {total", "score: {totl"),
        2,
        "divided by time: .*NameError",
        4,
    ),
    Case(
        "a crash before the hand", ("table, limit, who", "tabel"), 4, "plays the game: .*NameError"
    ),
    Case(
        "the computer never plays",
        ("who = pick_best_word", "who = None"),
        4,
        "should call pick_best_word",
    ),
]


@each_case(SLIPS)
def test_one_slip_is_charged_once(case, tmp_path):
    assert_fair(tmp_path, WORDS, case, base=COMPUTER_ONLY)


FOR_A_PERSON = [
    Case(
        "a prompt that mentions a new hand",
        ("to finish", "for a new hand"),
        0,
        "typed 'h'.*typed 'c'",
    ),
    Case("a fixed limit of 8 s", (LIMIT, "8"), 0, "whatever limit we type", 30),
    Case(
        "a crash at an invalid word",
        if_invalid("print(wrod)"),
        3,
        "invalid words cost time: .*NameError",
    ),
    Case(
        "an invalid word resets the total", if_invalid("total = 0"), 3, "end with a total of 1.24"
    ),
    Case(
        "an invalid word costs no time",
        ("used += took", "used += took * (word in points_dict)"),
        3,
        "27.50 seconds remain",
    ),
    Case("a word needn't fit the hand", (VALID, "if word in points_dict:"), 3, "word is 'quiz'"),
]


@each_case(FOR_A_PERSON)
def test_a_game_that_a_person_can_play_must_handle_invalid_words(case, tmp_path):
    assert_fair(tmp_path, WORDS, case)


# Its isValidWord ignores the dict that it is given, so half of that part is always undecided.
GLOBALS = (Path(__file__).parent / "games" / "globals.txt").read_text(encoding="utf-8")
TOO_SLOW = 'print("Too slow!")'
IN_ANOTHER_STYLE = [
    Case("no slip", (), 0, "global variable points_dict", 3),
    Case("a division by zero", ("(thought or 0.5)", "thought"), 5, "ZeroDivision", 3),
    Case("a late word counts", (f"{TOO_SLOW}\n            break", TOO_SLOW), 8, "late word", 3),
    Case("the total isn't added up", ("score += gain", "score = gain"), 5, "a total of", 3),
    Case("it misses the whole hand", ("len(letters) + 1", "len(letters)"), 0, "Got", 8),
    Case("an invalid word costs no time", ('print("Nope.")', "spent -= thought"), 3, "invalid", 3),
]


@each_case(IN_ANOTHER_STYLE)
def test_a_game_that_keeps_its_tables_in_global_variables(case, tmp_path):
    assert_fair(tmp_path, WORDS, case, source=GLOBALS)


def test_a_problem_that_is_not_attempted_is_lost_and_not_undecided(tmp_path):
    no_limit = ("used > time_limit", "False", "You have {time_limit - used:.2f}", "Some")
    assert_fair(
        tmp_path / "a",
        WORDS,
        Case("no time limit", no_limit, 20, "no time limit"),
        base=COMPUTER_ONLY,
    )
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
