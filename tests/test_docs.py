"""The manual stays true. Its Python examples are doctests, and its commands are run here."""

import re
import shlex
from importlib import import_module
from zipfile import ZipFile

import pytest

from cs42lib.cli import COMMANDS, main, make_parser
from cs42lib.common.paths import write_missing
from cs42lib.problems import NAMES
from tests.helpers import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("data/*.md"), *ROOT.glob("docs/*.md")])
PAGES.remove(ROOT / "CHANGELOG.md")  # it also names what has gone
REFERENCE = "".join(page.read_text(encoding="utf-8") for page in PAGES)
COMMAND = re.compile(rf"^(?:cs42|python3 run\.py) ((?:{'|'.join(COMMANDS)})\b.*)", re.MULTILINE)
DIALOGUES = {  # what to type, and what must then be printed
    "markov": ["1 Lincoln 8 1 n", "Fellow-Citizens of the Senate", "Bye!"],
    "mastermind --coach": ["2 3 1 ? 0 0 n", "Hint: try [0, 0]", "You got it in 1 round!", "Bye!"],
    "wordgame --player faster --hands 3": ["", "Total score"],
}


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if COMMAND.search(read(p)) and p.name != "course.md"],  # it has its own test
    ids=lambda p: p.name,
)
def test_the_commands_run(page, tmp_path, monkeypatch, capsys, typing):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "autograder" / "submission").mkdir(parents=True)
    write_missing(tmp_path / "late" / "bo", {"hw7pr3.py": "print('Hello')"})
    with ZipFile("submissions.zip", "w") as download:
        download.writestr("ann_11_5_hw7pr3.py", "print('Hello')")
    (tmp_path / "grades.csv").write_text("Student,ID,Section,Week 7 (3)\nAnn,11,A,\n")
    for line in COMMAND.findall(read(page)):
        arguments = shlex.split(line.replace(" /autograder", " autograder"), comments=True)
        if arguments[0] == "mark":  # This is what a person would do in the app.
            with (tmp_path / "marks" / "decisions.csv").open("a", encoding="utf-8") as decisions:
                decisions.write("ann,Design and style,10,\n")
        if arguments[0] in ("lab", "present", "mark"):  # the browser tests run these
            make_parser(arguments[0]).parse_args(arguments)
            continue
        answers, *said = DIALOGUES.get(" ".join(arguments), [""])
        typing(*answers.split())  # a question too many raises StopIteration
        assert main(arguments) == 0, line
        printed = capsys.readouterr().out
        assert [words for words in said if words not in printed] == [], printed


@pytest.mark.parametrize("package", [*NAMES, "exercises", "lessons"])
def test_every_public_name_is_in_the_reference(package):
    names = import_module(f"cs42lib.{package}").__all__
    assert [name for name in names if f"`{name}" not in REFERENCE] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_each_commands_options(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    rows = "".join(re.findall(rf"^\| `cs42 {command}\b.*", REFERENCE, re.MULTILINE))
    assert set(re.findall(r"`(-[\w-]+)`", rows)) | {"-h"} == set(
        re.findall(r"[ \[](-[\w-]+)", usage)
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", read(target).lower(), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings]
