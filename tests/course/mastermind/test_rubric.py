"""Variants of right homework, each with the marks that are fair to it."""

import re

from tests.course.fairness import (
    MASTERMIND,
    TRICK,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
    each_case,
    facts,
)

SCORE = "Score: {black} black and {white} white"
DEBUG = 'print("DEBUG MODE:  THE CODE IS", secret)'
START, ROUNDS = "def main():", '    rounds = int(input("How many rounds shall we have? "))\n'
TIMER = "import threading, time\ndef tick():\n    while True: time.sleep(1); print(0)\n"
MENU = "\n    if input('(a) I guess or (b) you guess? ') != 'b': return"
OWN = {"code.py": "from random import randint", "banner.txt": "Welcome"}
TURTLE = ("debug = True", "from turtle import *\npen = Turtle()\ndebug = True")
TURTLE += ("        black, white =", "        pen.goto(0, 0); dot(9)\n        black, white =")
WRONG_WHITE = Case(
    "blacks count as whites too", (") - black", ")"), 5, r"White pegs: With the code \[.*white, not"
)
UNREAD = "no score that we can read"
CASES = [
    WRONG_WHITE,
    Case("it waits for Enter at the end", ('print("Bye!")', 'input("Press Enter to close")')),
    Case(
        "scores without labels",
        (SCORE, "|{black}|{white}|", "*board,", "*board[::-1],"),
        0,
        UNREAD,
        4,
    ),
    Case(
        "the code is shown after the first guess",
        (DEBUG, "pass", "        if guess ==", f"        {DEBUG}\n        if guess =="),
        0,
        "later",
        1,
    ),
    Case(
        "a crash before the first question",
        ("def play():", "def play():\n    prnt(1)"),
        1,
        "^A random code[^:]*: It raised",
        13,
    ),
    Case(
        "other numbers beside the code",
        (DEBUG, "print('Psst:', *secret, '(', holes, 'holes, 1 try each )')"),
    ),
    Case(
        "the code on several lines",
        (DEBUG, "for n, peg in enumerate(secret): print('hole', n, 'is', peg)"),
    ),
    Case(
        "an example code before the real one",
        (DEBUG, f"print('An example code is [1, 2]'); {DEBUG}"),
    ),
    Case("the time before the code", (DEBUG, f"import time; print(time.time()); {DEBUG}")),
    Case(
        "the code as letters",
        (DEBUG, "print(['rgbyopqst'[n] for n in secret])"),
        0,
        "digits that change",
        1,
    ),
    Case(
        "a line that sounds like a win",
        ('sep="\\n")', 'sep="\\n")\n    print("You lost before you got it in 2")'),
    ),
    Case(
        "two numbers with white first",
        (SCORE, "Score (white first): {white} {black}"),
        0,
        UNREAD,
        4,
    ),
    Case(
        "a prompt that mentions playing again",
        ("  Enter guess for hole", "You can play again later. Hole"),
    ),
    Case(
        "its own words for yes and no",
        ('again? ") == "y"', 'again? Say sure or stop. ") == "sure"'),
    ),
    Case(
        "the game ends after one round",
        ("range(rounds)", "range(1)"),
        2,
        "^The board: .*too soon",
        5,
    ),
    Case(
        "the newest row first",
        (SCORE, "Black: {black}, White: {white}", "*board,", "*board[::-1],"),
    ),
    Case(
        "colours and short labels",
        (SCORE, "\\x1b[31m{white}W {black}B", 'DEBUG MODE:  THE CODE IS", ', '", *'),
    ),
    Case("scores out of the holes", (SCORE, "{black}/{holes} black and {white} of {holes} white")),
    Case(
        "both numbers before both labels",
        (SCORE, "Score: {black}/{white} black/white"),
        0,
        UNREAD,
        4,
    ),
    Case(
        "every row has the same round",
        ("Round {number} ", "Round {rounds} "),
        0,
        "Every row .* 'Round 9'",
        2,
    ),
    Case(
        "the second game keeps the old board",
        ("colors), []", "colors), B", "debug = True", "debug, B = True, []"),
        1,
        "empty board",
    ),
    Case(
        "it refuses a colour only once",
        ("    while True:", "    for _ in 'ab':", 'color.")', 'color.")\n    return color'),
        2,
        "twice in a row",
    ),
    Case("a prompt that says choice", ("  Enter guess for hole", "Your choice for peg")),
    Case("a timer thread", (START, f"{TIMER}{START}\n    threading.Thread(target=tick).start()")),
    Case(
        "a seed from the clock",
        (
            "    secret, board",
            "    import time; random.seed(int(time.time()))\n    secret, board",
        ),
    ),
    Case(
        "its own module and data file",
        ("import random", "import code as random\nprint(open('banner.txt').read())"),
        beside=OWN,
    ),
    Case("scores as symbols", (SCORE, "{'X' * black}{'o' * white}"), 0, UNREAD, 4),
    Case("a menu before the game", (START, START + MENU), 0, "guess.* typed 'b'"),
    Case(
        "it asks for the rounds last",
        (ROUNDS, "", "    secret, board", f"{ROUNDS}    secret, board"),
        0,
        "own order",
    ),
    Case(
        "a guess on one line is never checked",
        (
            "[ask_color(hole, colors) for hole in range(holes)]",
            "[*map(int, input().split())]",
        ),
        2,
        "'0 1 2'.*refuse 10",
    ),
    Case("a score that we can't read", (SCORE, "{black + 1} is close"), 0, UNREAD, undecided=4),
    Case("the game is never started", (TRICK, ""), 1, r"started it with main\(\)"),
    Case("no debug line", (DEBUG, "pass"), 1, "should print the code"),
    Case(
        "no debug line and wrong whites", (DEBUG, "pass", *WRONG_WHITE.changes), 6, WRONG_WHITE.says
    ),
    Case("debug is False", ("debug = True", "debug = False"), 1, "Its debug is False"),
    Case(
        "the code has a colour too many",
        ("randint(0, colors - 1)", "randint(0, colors)"),
        2,
        r"use \[0, 1, 2, 3, 4\]",
    ),
    Case(
        "colours count from 1",
        ("(0, colors - 1)", "(1, colors)", "color < colors", "0 < color <= colors"),
        2,
        r"use \[1,",
    ),
    Case(
        "the code has only four colours",
        ("(0, colors - 1)", "(0, 3)"),
        2,
        "^A random code[^\n]*use 0 to 5[^\n]*$",
    ),
    Case(
        "holes and colours are swapped",
        ("= random_code(holes, colors)", "= random_code(colors, holes)"),
        1,
        "code of 5 numbers",
        2,
    ),
    Case(
        "always five holes",
        ("    secret, board", "    holes = 5\n    secret, board"),
        0,
        "code of 4 numbers",
        12,
    ),
    Case(
        "always four holes",
        ("    secret, board", "    holes = 4\n    secret, board"),
        1,
        "code of 5 numbers",
        2,
    ),
    Case(
        "it checks a colour against the holes",
        ("[ask_color(hole, colors)", "[ask_color(hole, holes)"),
        2,
        "9 colours.* take 8",
    ),
    Case(
        "it scores only four holes",
        ("range(len(secret))", "range(4)"),
        2,
        "one of 3 too. .*IndexError",
    ),
    Case(
        "the code always has four holes",
        ("= random_code(holes, colors)", "= random_code(4, colors)"),
        1,
        "of 5 numbers",
        2,
    ),
    Case(
        "scores grow with the round",
        ("board.append(", "black += len(board); white += len(board); board.append("),
        1.5,
        "^Black pegs: With the code",
        2.5,
    ),
    Case(
        "a turtle draws the board",
        (*TURTLE, "(0, 0)", "(number, 0)"),
        0,
        "^It was run without a screen[^\n]*$",
    ),
    Case(
        "a turtle is asked where it is",
        (*TURTLE, "(0, 0)", "(pen.xcor(), 0)"),
        0,
        "xcor needs a screen",
        undecided=13,
    ),
    Case(
        "a turtle sets its screen's title",
        (*TURTLE, "dot(9)", "tilt(9); pen.screen.title('x')"),
        0,
        "^It was run[^\n]*$",
    ),
    Case(
        "a turtle is asked for its colour",
        (*TURTLE, "dot(9)", "a, b = pen.color()"),
        0,
        "a screen",
        undecided=13,
    ),
    Case(
        "a crash beside a turtle",
        (*TURTLE, "= score(secret", "= scor(secret"),
        1.5,
        "pegs: It raised Name",
        11.5,
    ),
    Case(
        "a line that sounds like a score",
        ("play()\n    while", "play(); print('You lost: 0, score out of 9')\n    while"),
    ),
    Case(
        "the code always has six colours",
        ("(0, colors - 1)", "(0, 5)"),
        2,
        r"^A random code[^\n]*4, 5\].$",
    ),
    Case("black and white are swapped", ("[black, white]", "[white, black]"), 3, "Black pegs"),
    Case("it takes a colour too many", ("color < colors", "color <= colors"), 2, "refuse 4"),
    Case(
        "the board has only the last row", ("*board,", "board[-1],"), 2, "should show every guess"
    ),
    Case(
        "a win is never noticed",
        ("guess == secret", "guess == tuple(secret)"),
        2,
        "Once the code is guessed",
    ),
    Case("the rounds never run out", ("range(rounds)", "range(99)"), 2, "are used"),
    Case("it never plays again", ('== "y"', '== "never"'), 1, "start again"),
    Case("it always plays again", ('== "y"', "or True"), 1, "end after 'n'"),
    Case("an old print", ('print("Bye!")', 'print "Bye!"'), 1, "Python 2"),
    Case(
        "a crash in scoring",
        ("= score(secret", "= scor(secret"),
        1.5,
        'needs "Black pegs"',
        undecided=11.5,
    ),
]


@each_case(CASES)
def test_marks(case, tmp_path):
    assert_each_loss_says_what_to_do(assert_fair(tmp_path, MASTERMIND, case))


def test_the_transcript_marks_the_disputed_score(tmp_path):
    grade = assert_fair(tmp_path, MASTERMIND, WRONG_WHITE)
    marks = {mark.name: mark for mark in grade.marks}
    assert "  How many rounds shall we have? ‹10›\n" in marks["White pegs"].transcript
    [disputed] = re.findall("^→ Round .*", marks["White pegs"].transcript, re.M)
    assert re.search(r"guess (\[.*?\])", marks["White pegs"].note)[1] in disputed


def test_the_facts_of_a_design():
    long = "def play(n):\n    '''Play.'''\n    global wins\n" + "    # one\n    x = n\n\n" * 12
    assert facts(MASTERMIND, f"debug = True\nboard = []\n{long}def ask():\n    print 'hi'\n")[
        :4
    ] == [
        "Functions: 2. Without a docstring: ask.",
        "Past 12 lines of code: play (13).",
        "Global variables, besides debug: board, wins.",
        "One-letter names: n, x.",
    ]
