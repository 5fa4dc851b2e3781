"""Variants of right homework, each with the marks that are fair to it."""

import re

from tests.course.fairness import (
    MASTERMIND,
    TRICK,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
    facts,
)


def test_mastermind(tmp_path):
    score = "Score: {black} black and {white} white"
    debug = 'print("DEBUG MODE:  THE CODE IS", secret)'
    start, rounds = "def main():", '    rounds = int(input("How many rounds shall we have? "))\n'
    timer = "import threading, time\ndef tick():\n    while True: time.sleep(1); print(0)\n"
    menu = "\n    if input('(a) I guess or (b) you guess? ') != 'b': return"
    own = {"code.py": "from random import randint", "banner.txt": "Welcome"}
    turtle = ("debug = True", "from turtle import *\npen = Turtle()\ndebug = True")
    turtle += ("        black, white =", "        pen.goto(0, 0); dot(9)\n        black, white =")
    wrong_white = Case((") - black", ")"), 5, r"White pegs: With the code \[.*white, not")
    grade, *others = assert_fair(
        tmp_path,
        MASTERMIND,
        [
            wrong_white,
            Case(('print("Bye!")', 'input("Press Enter to close")')),
            Case((score, "|{black}|{white}|", "*board,", "*board[::-1],"), 0, "a form of its own"),
            Case(
                (debug, "pass", "        if guess ==", f"        {debug}\n        if guess =="),
                0,
                "later",
                1,
            ),
            Case(
                ("def play():", "def play():\n    prnt(1)"), 1, "^A random code[^:]*: It raised", 13
            ),
            Case((debug, "print('Psst:', *secret, '(', holes, 'holes, 1 try each )')")),
            Case((debug, "for n, peg in enumerate(secret): print('hole', n, 'is', peg)")),
            Case((debug, f"print('An example code is [1, 2]'); {debug}")),
            Case((debug, f"import time; print(time.time()); {debug}")),
            Case((debug, "print(['rgbyopqst'[n] for n in secret])"), 0, "digits that change", 1),
            Case(('sep="\\n")', 'sep="\\n")\n    print("You lost before you got it in 2")')),
            Case((score, "Score (white first): {white} {black}"), 0, "a form of its own"),
            Case(("  Enter guess for hole", "You can play again later. Hole")),
            Case(('again? ") == "y"', 'again? Say sure or stop. ") == "sure"')),
            Case(("range(rounds)", "range(1)"), 2, "^The board: .*too soon", 5),
            Case((score, "Black: {black}, White: {white}", "*board,", "*board[::-1],")),
            Case((score, "\\x1b[31m{white}W {black}B", 'DEBUG MODE:  THE CODE IS", ', '", *')),
            Case((score, "{black}/{holes} black and {white} of {holes} white")),
            Case((score, "Score: {black}/{white} black/white"), 0, "^$|own"),
            Case(("Round {number} ", "Round {rounds} "), 0, "Every row .* 'Round 9'", 2),
            Case(
                ("colors), []", "colors), B", "debug = True", "debug, B = True, []"),
                1,
                "empty board",
            ),
            Case(
                ("    while True:", "    for _ in 'ab':", 'color.")', 'color.")\n    return color'),
                2,
                "twice in a row",
            ),
            Case(("  Enter guess for hole", "Your choice for peg")),
            Case((start, f"{timer}{start}\n    threading.Thread(target=tick).start()")),
            Case(
                (
                    "    secret, board",
                    "    import time; random.seed(int(time.time()))\n    secret, board",
                )
            ),
            Case(
                ("import random", "import code as random\nprint(open('banner.txt').read())"),
                beside=own,
            ),
            Case((score, "{'X' * black}{'o' * white}"), 0, "guess.* a form of its own"),
            Case((start, start + menu), 0, "guess.* typed 'b'"),
            Case((rounds, "", "    secret, board", f"{rounds}    secret, board"), 0, "own order"),
            Case(
                (
                    "[ask_color(hole, colors) for hole in range(holes)]",
                    "[*map(int, input().split())]",
                ),
                2,
                "'0 1 2'.*refuse 10",
            ),
            Case((score, "{black + 1} is close"), 0, "no score that we can read", undecided=4),
            Case((TRICK, ""), 1, r"started it with main\(\)"),
            Case((debug, "pass"), 1, "should print the code"),
            Case((debug, "pass", *wrong_white.changes), 6, wrong_white.says),
            Case(("debug = True", "debug = False"), 1, "Its debug is False"),
            Case(("randint(0, colors - 1)", "randint(0, colors)"), 2, r"use \[0, 1, 2, 3, 4\]"),
            Case(
                ("(0, colors - 1)", "(1, colors)", "color < colors", "0 < color <= colors"),
                2,
                r"use \[1,",
            ),
            Case(("(0, colors - 1)", "(0, 3)"), 2, "^A random code[^\n]*use 0 to 5[^\n]*$"),
            Case(
                ("= random_code(holes, colors)", "= random_code(colors, holes)"),
                1,
                "code of 5 numbers",
                2,
            ),
            Case(
                ("    secret, board", "    holes = 5\n    secret, board"),
                0,
                "code of 4 numbers",
                12,
            ),
            Case(
                ("    secret, board", "    holes = 4\n    secret, board"), 1, "code of 5 numbers", 2
            ),
            Case(("[ask_color(hole, colors)", "[ask_color(hole, holes)"), 2, "9 colours.* take 8"),
            Case(("range(len(secret))", "range(4)"), 2, "one of 3 too. .*IndexError"),
            Case(
                ("= random_code(holes, colors)", "= random_code(4, colors)"), 1, "of 5 numbers", 2
            ),
            Case(
                ("board.append(", "black += len(board); white += len(board); board.append("),
                1.5,
                "^Black pegs: With the code",
                2.5,
            ),
            Case((*turtle, "(0, 0)", "(number, 0)"), 0, "^It was run without a screen[^\n]*$"),
            Case((*turtle, "(0, 0)", "(pen.xcor(), 0)"), 0, "xcor needs a screen", undecided=13),
            Case((*turtle, "dot(9)", "tilt(9); pen.screen.title('x')"), 0, "^It was run[^\n]*$"),
            Case((*turtle, "dot(9)", "a, b = pen.color()"), 0, "a screen", undecided=13),
            Case((*turtle, "= score(secret", "= scor(secret"), 1.5, "pegs: It raised Name", 11.5),
            Case(("play()\n    while", "play(); print('You lost: 0, score out of 9')\n    while")),
            Case(("(0, colors - 1)", "(0, 5)"), 2, r"^A random code[^\n]*4, 5\].$"),
            Case(("[black, white]", "[white, black]"), 3, "Black pegs"),
            Case(("color < colors", "color <= colors"), 2, "refuse 4"),
            Case(("*board,", "board[-1],"), 2, "should show every guess"),
            Case(("guess == secret", "guess == tuple(secret)"), 2, "Once the code is guessed"),
            Case(("range(rounds)", "range(99)"), 2, "are used"),
            Case(('== "y"', '== "never"'), 1, "start again"),
            Case(('== "y"', "or True"), 1, "end after 'n'"),
            Case(('print("Bye!")', 'print "Bye!"'), 1, "Python 2"),
            Case(("= score(secret", "= scor(secret"), 1.5, 'needs "Black pegs"', undecided=11.5),
        ],
    )
    assert_each_loss_says_what_to_do([grade, *others])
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
