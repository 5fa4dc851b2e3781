"""Variants of right homework, each with the marks that are fair to it."""

from tests.course.fairness import (
    MARKOV,
    TRICK,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
    each_case,
)

ASK_K = '    k = int(input("Order: "))\n'
DUMP = "    for key in table: print(*key, '->', *table[key])"
CASES = [
    Case(
        "numbered and quoted sentences",
        ("print(sentence)", "print('1.', repr(sentence))", '!= "y"', '!= "yes"'),
    ),
    Case(
        "all the files named on one line",
        ('input("File: ")', "name", "_ in range(count)", "name in input().split(',')"),
    ),
    Case(
        "lower case, under a heading",
        ("print(sentence)", "print('From', starts[0]); print(sentence.lower())"),
    ),
    Case("it prints its dictionary", ("    sentences = []", f"{DUMP}\n    sentences = []")),
    Case("it stops at quit", ('"More? ") != "y"', '"Type again or quit: ") == "quit"')),
    Case("it goes on at again", ('"More? ") != "y"', '"Type again or quit: ") != "again"')),
    Case(
        "it quotes its text after the sentences",
        (
            '        if input("More',
            '        print("From", texts[0][:30])\n        if input("More',
        ),
    ),
    Case(
        "it waits for Enter at the end",
        ('"y":\n', '"y":\n            input("Press Enter to close")\n'),
    ),
    Case(
        "it asks for k first",
        (ASK_K, "", "    count =", f"{ASK_K}    count ="),
        0,
        "guess.* its own order",
    ),
    Case(
        "it asks for a name",
        ("    count =", "    input('Your name? ')\n    count ="),
        0,
        "guess.*Your name",
    ),
    Case(
        "it never asks how many files",
        ('int(input("Number of files: "))', "1"),
        0,
        "couldn't follow",
        undecided=15.5,
    ),
    Case(
        "every follower is equally likely",
        ("choice(table[key])", "choice([*{*table[key]}])"),
        4,
        "Weighted.* repeats",
    ),
    Case(
        "it reads only the first line",
        ("read_text()", "read_text().splitlines()[0]"),
        2,
        r"^Weighted choice: [^?]*hum\.\\nYaks[^?]*on one line",
    ),
    Case(
        "the files are joined",
        ("dictionary(texts, k)\n", "dictionary([' '.join(texts)], k)\n"),
        1,
        "joined",
    ),
    Case(
        "it reads only the last line",
        ("read_text()", "read_text().splitlines()[-1]"),
        2,
        "Dead ends: Line breaks have cost points already",
    ),
    Case(
        "it always starts with the first text",
        ("random.choice(starts)", "starts[0]"),
        2,
        "Several files: .*same text",
    ),
    Case(
        "any word may follow",
        ("table[key]))", "sum(table.values(), [])))"),
        5,
        "legal: .*can't come there",
        7,
    ),
    Case(
        "one sentence too many",
        ("len(sentences) < n", "len(sentences) <= n"),
        4,
        "the 1 sentence asked for, but 2 came before",
        3,
    ),
    Case("a crash at a dead end", ("if key not in table", "if False"), 3, "Dead ends: .*KeyError"),
    Case(
        "it never gives up",
        ("for _ in range(10 * n)", "while len(sentences) < n"),
        1,
        "give up.*kept repeating",
    ),
    Case("it never generates again", ('!= "y"', '!= "never"'), 2, "generate again"),
    Case("no main trick", (TRICK, "main()"), 2, "lacks the main trick"),
    Case(
        "it splits only at spaces",
        ("text.split()\n", "text.split(' ')\n"),
        5,
        "split words at line breaks",
    ),
    Case(
        "it starts at any key",
        ("random.choice(starts)", "random.choice([*table])"),
        5,
        "^Each step is legal: [^:]*first k words[^:]*$",
    ),
    Case(
        "no spaces between the words",
        ('" ".join(sentence)', '"".join(sentence)'),
        5,
        "should print sentences",
        16,
    ),
    Case(
        "k is one too large",
        (ASK_K, f"{ASK_K}    k += 1\n"),
        2,
        "With k = 1 .* never did .* exactly the last k",
    ),
    Case(
        "k is too large from 2 up",
        (ASK_K, f"{ASK_K}    k += k > 1\n"),
        2,
        "With k = 2 .* never did",
    ),
    Case("k is always 2", (ASK_K, f"{ASK_K}    k = 2\n"), 5, "^Each step is legal: With k = 3", 2),
    Case(
        "the last word is left out",
        ("len(words) - k", "len(words) - k - 1"),
        2,
        "'Yaks sneeze.'.* last word",
    ),
]


@each_case(CASES)
def test_marks(case, tmp_path):
    assert_each_loss_says_what_to_do(
        assert_fair(tmp_path, MARKOV, case, base=("100 * n", "10 * n"))
    )
