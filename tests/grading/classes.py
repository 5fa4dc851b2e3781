"""A small class on Mastermind, and ways to read and change its marks folder, out/."""

import csv
import io
from pathlib import Path

from bs4 import BeautifulSoup

from tests.course.answers import answer

FILE = "hw7pr3.py"
DESIGN, BONUS, BOARD = (f"{FILE}: {n}" for n in ("Design and style", "Bonus parts", "The board"))
OAK, YEW = f"oak_101_901_{FILE}", f"yew_102_902_{FILE}"
RIGHT = answer(FILE)  # 20 points, with 20 more left to a person
FAULTY = answer(FILE, "for c in set(guess)", "for c in guess")  # 15 points
CRASHING = answer(FILE, "def play(", "def play(*_):\n    return 1 // 0\n\n\ndef unused(")
REGRADE = ("grade", "class", "--out", "out")
OUT = Path("out")

# Each sheet has {} where Oak's mark goes, and then Yew's.
CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (880),Week 7 (881),Current Score\r\n"
    "    Points Possible,,,,10.00,40.00,(read only)\r\n"
    '"Ash, Zoë",103,0071,A,101,,70\r\n'
    '"Oak, O",101,0072,A,9.00,{},90\r\n"Yew, Y",102,0073,B,8.00,{},80'
)


def write(files):
    """Write text or bytes to each path."""
    for name, content in files.items():
        (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def decide(*lines):
    write({OUT / "decisions.csv": "\n".join(["student,part,points,comment", *lines])})


def rows(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


def table(path):
    return {row["student"]: row for row in rows(path)}


def totals():
    """Each student's total, and their open points."""
    return {name: (r["total"], r["open"]) for name, r in table(OUT / "final.csv").items()}


def page(path):
    return BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")


def text_of(path):
    return " ".join(page(path).text.split())


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def ask(app, action, typed=None, **details):
    """Send the marking app a request, as its page does. Return its message."""
    app.handle(lambda: app.take({"action": action, "typed": typed or {}, **details}))
    return BeautifulSoup(app.message.value, "html.parser").text


def enter(app, points, comment=None, **details):
    typed = {"points": points} if comment is None else {"points": points, "comment": comment}
    return ask(app, "save", typed, **details)


def screen(app):
    return BeautifulSoup(app.screen.view["html"], "html.parser")
