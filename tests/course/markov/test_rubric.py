"""Variants of right homework, each with the marks that are fair to it."""

from tests.course.fairness import (
    MARKOV,
    TRICK,
    Case,
    assert_each_loss_says_what_to_do,
    assert_fair,
)


def test_markov(tmp_path):
    k = '    k = int(input("Order: "))\n'
    dump = "    for key in table: print(*key, '->', *table[key])"
    grades = assert_fair(
        tmp_path,
        MARKOV,
        [
            Case(("print(sentence)", "print('1.', repr(sentence))", '!= "y"', '!= "yes"')),
            Case(('input("File: ")', "name", "_ in range(count)", "name in input().split(',')")),
            Case(("print(sentence)", "print('From', starts[0]); print(sentence.lower())")),
            Case(("    sentences = []", f"{dump}\n    sentences = []")),
            Case(('"More? ") != "y"', '"Type again or quit: ") == "quit"')),
            Case(('"More? ") != "y"', '"Type again or quit: ") != "again"')),
            Case(
                (
                    '        if input("More',
                    '        print("From", texts[0][:30])\n        if input("More',
                )
            ),
            Case(('"y":\n', '"y":\n            input("Press Enter to close")\n')),
            Case((k, "", "    count =", f"{k}    count ="), 0, "guess.* its own order"),
            Case(("    count =", "    input('Your name? ')\n    count ="), 0, "guess.*Your name"),
            Case(('int(input("Number of files: "))', "1"), 0, "couldn't follow", undecided=15.5),
            Case(("choice(table[key])", "choice([*{*table[key]}])"), 4, "Weighted.* repeats"),
            Case(
                ("read_text()", "read_text().splitlines()[0]"),
                2,
                r"^Weighted choice: [^?]*hum\.\\nYaks[^?]*on one line",
            ),
            Case(("dictionary(texts, k)\n", "dictionary([' '.join(texts)], k)\n"), 1, "joined"),
            Case(("read_text()", "read_text().splitlines()[-1]"), 2, "Dead ends: It was marked on"),
            Case(("random.choice(starts)", "starts[0]"), 2, "Several files: .*same text"),
            Case(("table[key]))", "sum(table.values(), [])))"), 5, "legal: .*can't come there", 7),
            Case(
                ("len(sentences) < n", "len(sentences) <= n"),
                4,
                "the 1 sentence asked for, but it wrote 2",
                3,
            ),
            Case(("if key not in table", "if False"), 3, "Dead ends: .*KeyError"),
            Case(
                ("for _ in range(10 * n)", "while len(sentences) < n"), 1, "give up.*kept repeating"
            ),
            Case(('!= "y"', '!= "never"'), 2, "generate again"),
            Case((TRICK, "main()"), 2, "lacks the main trick"),
            Case(("text.split()\n", "text.split(' ')\n"), 5, "split words at line breaks"),
            Case(
                ("random.choice(starts)", "random.choice([*table])"),
                5,
                "^Each step is legal: [^:]*first k words[^:]*$",
            ),
            Case(('" ".join(sentence)', '"".join(sentence)'), 5, "should print sentences", 16),
            Case((k, f"{k}    k += 1\n"), 2, "With k = 1 .* never did .* exactly the last k"),
            Case((k, f"{k}    k += k > 1\n"), 2, "With k = 2 .* never did"),
            Case((k, f"{k}    k = 2\n"), 5, "^Each step is legal: With k = 3", 2),
            Case(("len(words) - k", "len(words) - k - 1"), 2, "'Yaks sneeze.'.* last word"),
        ],
        base=("100 * n", "10 * n"),
    )
    assert_each_loss_says_what_to_do(grades)
