"""Tell which student each file belongs to, from the name that a course site gave it."""

import re
import statistics
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path, PurePosixPath

from cs42lib.grading.download.filetree import Node

BLACKBOARD = re.compile(  # the word before the date is "attempt" in the course's language
    r"(?P<name>.+_.+)_[^\W\d_]+_(?P<date>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.+)?")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>((?! - ).)*20\d\d.*?)( - (?P<file>.+))?"
)
CANVAS_UPLOAD = r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)"
CANVAS = re.compile(
    rf"((?P<name>.*?)_)??((?P<late>LATE|late)_)?(?P<id>anon_[A-Za-z\d]+|(?<=_)\d+)_{CANVAS_UPLOAD}"
)
CANVAS_GROUP = re.compile(rf"(?P<name>.+?_\d{{1,3}})_(?P<id>\d+)_{CANVAS_UPLOAD}")  # as in team_1
SITES = {BLACKBOARD: "Blackboard", MOODLE: "Moodle", BRIGHTSPACE: "Brightspace", CANVAS: "Canvas"}
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
SORTABLE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
RECEIPT = re.compile(rb"Name: .*\((.+)\)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class SubmittedFile:
    """One file that was handed in."""

    name: PurePosixPath  # the name that the student gave it
    download_name: str  # its name in the course site's download
    path: Path | None  # where its bytes are, if they can be read
    kind: str  # "script", "notebook" or ""
    why_unopened: str = ""
    date: str = ""  # the date of its attempt, if the site gives one
    upload_id: int = 0  # Canvas's number for the file, which is higher for a later upload
    # These three are set when a marks folder takes the file in.
    attempt: int = 0  # higher for a file that was handed in later
    sha256: str = ""
    copy: str = ""  # the name of its copy in the marks folder

    @property
    def identity(self) -> tuple[object, ...]:
        """A value that is the same whenever a download has this same upload again."""
        return self.name, self.sha256, self.date, self.upload_id

    def is_before(self, other: "SubmittedFile") -> bool:
        """Does the course site say that this was handed in before the other file?"""
        if SORTABLE_DATE.match(self.date) and SORTABLE_DATE.match(other.date):
            return self.date < other.date
        return 0 < self.upload_id < other.upload_id

    def is_unordered_with(self, other: "SubmittedFile") -> bool:
        """Do the two have different dates, of which we can't read at least one?"""
        are_readable = SORTABLE_DATE.match(self.date) and SORTABLE_DATE.match(other.date)
        return bool(self.date and other.date and self.date != other.date and not are_readable)

    def __str__(self) -> str:
        return self.download_name + (f" ({self.why_unopened})" if self.why_unopened else "")


@dataclass(eq=False)
class Student:
    """One student or group, with all that they handed in."""

    name: str
    id: str = ""
    late: bool = False
    files: list[SubmittedFile] = field(default_factory=list)
    site: str = ""  # the course site that named their files, if one did
    folder: str = ""  # the name of their folder, where that says more than their name
    uploads: list[str] = field(default_factory=list)  # the names that Canvas gave their files

    @property
    def bare_name(self) -> str:
        """Their name, without any id that was added to tell them from a namesake."""
        return self.name.removesuffix(f" ({self.id})")


def files_in(nodes: Iterable[Node], folder: str = "", prefix: str = "") -> Iterator[SubmittedFile]:
    """Every file in the nodes, and whatever couldn't be opened.

    `folder` goes before each file's own name, and `prefix` before its name in the download.
    """
    for node in nodes:
        if node.path or node.why_unopened:
            own = PurePosixPath(folder + node.name)
            path = node.path or node.archive
            yield SubmittedFile(own, prefix + node.name, path, node.kind, node.why_unopened)
        children = node.children.values()
        yield from files_in(children, f"{folder}{node.name}/", f"{prefix}{node.name}/")


def students_named_by_site(nodes: Collection[Node]) -> tuple[list[Student], list[Node]]:
    """The students whom the nodes are named after, and the nodes that name nobody."""
    named = {}
    for node in nodes:
        if match := next(filter(None, (form.fullmatch(node.name) for form in SITES)), None):
            named[node] = match
    canvas = {node: match for node, match in named.items() if match.re is CANVAS}
    if not any("." in node.name for node in canvas):  # Canvas makes no folders.
        named = {node: match for node, match in named.items() if node not in canvas}
        canvas = {}
    groups = _canvas_groups(canvas)
    users = _usernames({node: match for node, match in named.items() if match.re is BLACKBOARD})
    students: dict[tuple[str, str], Student] = {}
    for node, match in named.items():
        fields = groups.get(node, match).groupdict("")
        user = users.get(fields["name"], "")
        who = (user or fields["name"] or fields["id"], user or fields["id"])
        student = students.setdefault(who, Student(*who, site=SITES[match.re]))
        _add_files(student, node, fields)
    return list(students.values()), [node for node in nodes if node not in named]


def _add_files(student: Student, node: Node, fields: dict[str, str]) -> None:
    """Give the student what is in the node. `fields` are the pieces of the node's name."""
    student.late |= bool(fields.get("late"))
    date, upload = fields.get("date", ""), int(fields.get("upload") or 0)
    if student.site == "Brightspace":
        date = _sortable_date(date)
    if upload:
        student.uploads.append(node.name)
    if fields["file"]:
        files = [
            replace(file, download_name=node.name + file.download_name.removeprefix(fields["file"]))
            for file in files_in([replace(node, name=fields["file"])])
        ]
    elif not node.children:  # This is a receipt, or text that was typed into the site.
        files = list(files_in([node]))
    elif student.site == "Moodle":
        files = list(files_in(node.children.values()))
        student.folder = student.folder or node.name
    else:
        files = list(files_in(node.children.values(), "", f"{node.name}/"))
    student.files += [replace(file, date=date, upload_id=upload) for file in files]


def _sortable_date(text: str) -> str:
    """Brightspace's date with the year first. One that isn't in English is returned as it is.

    >>> _sortable_date("Sep 24, 2026 926 PM"), _sortable_date("3 October 2026 12_05 AM")
    ('2026-09-24 2126', '2026-10-03 0005')
    """
    months = [number for number, name in enumerate(MONTHS, 1) if name in text.lower()]
    match = re.search(r"(\d+)\D+(20\d\d)\D+(\d\d?)\D?(\d\d)(?!\d) ?([AP]M)?", text.upper())
    if not (months and match):
        return text
    day, year, hour, minute = map(int, match.groups()[:4])
    if match[5]:
        hour = hour % 12 + (12 if match[5] == "PM" else 0)
    return f"{year}-{months[0]:02}-{day:02} {hour:02}{minute:02}"


def _canvas_groups(matches: dict[Node, re.Match[str]]) -> dict[Node, re.Match[str]]:
    """Match again the names whose first number belongs to a group's name.

    In team_1_14_904_a.py the file's id is 904, and in lee_12_903_2024_a.py it is 903. Files that
    were uploaded in the same week have close ids, so we take the number nearer to the others' ids.
    """
    groups = {node: group for node in matches if (group := CANVAS_GROUP.fullmatch(node.name))}
    ids = [int(m["upload"]) for node, m in matches.items() if m["upload"] and node not in groups]
    usual = statistics.median_low(ids) if ids else 0

    def is_group(match: re.Match[str]) -> bool:
        if not match["upload"]:
            return True
        second, third = int(match["id"]), int(match["upload"])
        return abs(third - usual) < abs(second - usual) if usual else third > second

    return {node: match for node, match in groups.items() if is_group(match)}


def _usernames(matches: dict[Node, re.Match[str]]) -> dict[str, str]:
    """Blackboard's names start TITLE_USERNAME. Map each such start to its username.

    Both may hold underscores. A receipt shows the title. Without one, it is what all names share.
    """
    labels = {match["name"] for match in matches.values()}
    titles = set()
    for node, match in matches.items():
        if node.path and not match["file"]:
            with suppress(OSError), node.path.open("rb") as receipt:
                if name_line := RECEIPT.search(receipt.readline(1000)):
                    titles.add(match["name"].removesuffix(name_line[1].decode(errors="replace")))
    users = {}
    for label in labels:
        starts = [label[: gap.end()] for gap in re.finditer("_", label)][::-1]
        shared = (start for start in starts if all(other.startswith(start) for other in labels))
        on_receipts = (start for start in starts if start in titles)
        title = next(chain(on_receipts, shared), starts[-1])
        users[label] = label.removeprefix(title)
    return users
