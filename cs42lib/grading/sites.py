"""Tell which student each file belongs to, from the name that a course site gave it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path, PurePosixPath

from cs42lib.grading.filetree import Node

BLACKBOARD = re.compile(  # the word before the date is "attempt" in the course's language
    r"(?P<name>.+_.+)_[^\W\d_]+_(?P<date>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.+)?")
CANVAS = re.compile(
    r"((?P<name>.*?)_)??((?P<late>LATE|late)_)?(?P<id>anon_[A-Za-z\d]+|(?<=_)\d+)_"
    r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)"
)
RECEIPT = re.compile(rb"Name: .*\((.+)\)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class SubmittedFile:
    """One file that was handed in."""

    name: PurePosixPath  # the name that the student gave it
    download_name: str  # its name in the course site's download
    path: Path | None  # where its bytes are, if it could be opened
    why_unopened: str = ""
    date: str = ""  # the date of its attempt, if the site gives one
    upload_id: int = 0  # Canvas's number for the file, which is higher for a later upload

    def __str__(self) -> str:
        return self.download_name + (f" ({self.why_unopened})" if self.why_unopened else "")


@dataclass(eq=False)
class Student:
    """One student or group, with all that they handed in."""

    name: str
    id: str = ""
    late: bool = False
    files: list[SubmittedFile] = field(default_factory=list)
    folder: str = ""  # the name of the folder that a course site made for them, if any


def files_in(nodes: Iterable[Node], folder: str = "", prefix: str = "") -> Iterator[SubmittedFile]:
    """Every file in the nodes, and whatever couldn't be opened.

    `folder` goes before each file's own name, and `prefix` before its name in the download.
    """
    for node in nodes:
        if node.path or node.why_unopened:
            own = PurePosixPath(folder + node.name)
            yield SubmittedFile(own, prefix + node.name, node.path, node.why_unopened)
        children = node.children.values()
        yield from files_in(children, f"{folder}{node.name}/", f"{prefix}{node.name}/")


def students_named_by_site(nodes: Iterable[Node]) -> tuple[list[Student], list[Node]]:
    """The students whom the nodes are named after, and the nodes that name nobody."""
    matches = {
        e: BLACKBOARD.fullmatch(e.name) or MOODLE.fullmatch(e.name) or CANVAS.fullmatch(e.name)
        for e in nodes
    }
    named = {node: match for node, match in matches.items() if match}
    if not any(match.re is CANVAS and "." in node.name for node, match in named.items()):
        named = {e: m for e, m in named.items() if m.re is not CANVAS}  # Canvas makes no folders
    users = _usernames({e: match for e, match in named.items() if match.re is BLACKBOARD})
    students: dict[tuple[str, str], Student] = {}
    for node, match in named.items():
        fields = match.groupdict("")
        user = users.get(fields["name"], "")
        who = (user or fields["name"] or fields["id"], user or fields["id"])
        student = students.setdefault(who, Student(*who))
        student.late |= bool(fields.get("late"))
        if fields["file"]:
            date, upload = fields.get("date", ""), int(fields.get("upload") or 0)
            for file in files_in([replace(node, name=fields["file"])]):
                download_name = node.name + file.download_name.removeprefix(fields["file"])
                student.files.append(
                    replace(file, download_name=download_name, date=date, upload_id=upload)
                )
        elif node.children:
            student.files += files_in(node.children.values())
            student.folder = student.folder or node.name
        else:  # a receipt, or text that was typed into the site
            student.files += files_in([node])
    return list(students.values()), [node for node in matches if node not in named]


def _usernames(matches: dict[Node, re.Match[str]]) -> dict[str, str]:
    """The user in each of Blackboard's Title_user, either of which may hold an underscore."""
    labels = {match["name"] for match in matches.values()}
    titles = set()
    for node, match in matches.items():
        if node.path and not match["file"]:
            with suppress(OSError), node.path.open("rb") as receipt:
                if name_line := RECEIPT.search(receipt.readline(1000)):
                    titles.add(match["name"].removesuffix(name_line[1].decode(errors="replace")))
    users = {}
    for label in labels:  # with no receipt, the title is as much as all of the names share
        starts = [label[: gap.end()] for gap in re.finditer("_", label)][::-1]
        shared = (start for start in starts if all(other.startswith(start) for other in labels))
        title = next(chain(filter(titles.__contains__, starts), shared), starts[-1])
        users[label] = label.removeprefix(title)
    return users
