"""What holds for every check that runs a notebook's whole program."""

import sys
from pathlib import Path

from bs4 import BeautifulSoup

from cs42lib.checking.report import NOT_RIGHT
from cs42lib.checking.transcript import Transcript
from cs42lib.exercises import check
from tests.course.programs import edited


def test_a_check_leaves_the_notebook_as_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("banner.txt").write_text("Hello")
    mess = (
        "global games; games = 1; log.append(open('banner.txt').read()); open('new', 'w').close()"
    )
    swallows = "while True:\n        try: again = play_again(); break\n        except: pass"
    main = edited(
        "mastermind",
        "main",
        'print("Welcome to Mastermind!")',
        mess,
        "while play_again():\n        play_one_game()",
        f"{swallows}\n    if again: main()",
    )
    main.__globals__["log"] = []
    before = dict(main.__globals__)
    assert check(main, problem="mastermind")
    changed = {name for name, now in main.__globals__.items() if now is not before.get(name)}
    assert changed <= {"_cs42_history"}  # our own record of the cells that have run
    assert (before["log"], Path.cwd(), sys.exception()) == ([], tmp_path, None)
    assert [path.name for path in tmp_path.iterdir()] == ["banner.txt"]


def test_what_cannot_be_judged_is_not_called_wrong():
    report = check(
        edited("mastermind", "print_board", "{black} black and {white} white", "{black + 1}"),
        problem="mastermind",
    )
    assert not report
    assert report.verdict != NOT_RIGHT
    assert "✗" not in report._repr_html_()
    assert "Run main yourself" in repr(report)


def test_a_conversation_keeps_its_wrong_line_and_its_text_as_text():
    wrong = "x" * 9000 + "<script>wrong</script>"
    long = Transcript(["<b>? ", "fine\n" * 500 + wrong + "\nfine" * 500], ["<i>"], 1, "wrong")
    page = BeautifulSoup(long.html(), "html.parser")
    assert {tag.name for tag in page.find_all()} == {"div", "span"}
    for text in (page.get_text("\n"), long.text()):
        [marked] = [line for line in text.splitlines() if line.startswith("→")]
        assert marked.endswith("<script>wrong</script>")
        assert "[... 467 more lines]" in text
        assert "[... 488 more lines]" in text
