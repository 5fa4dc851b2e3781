"""Read a folder or a zip, and the zips in it, as one tree of files.

A zip's files are unpacked under numbers, so a name in the zip can't choose where one is written.
"""

import os
import shutil
import stat
import unicodedata
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path, PureWindowsPath

from cs42lib.common.errors import InputError
from cs42lib.grading.download.sources import kind_of

MAX_FOLDERS = 10  # one inside another
MAX_ZIPS = 3  # one inside another
MAX_DOWNLOAD = (2000, 100_000)  # megabytes once unpacked, and entries
MAX_STUDENT_ZIP = (100, 5000)  # megabytes and entries, with those of the zips inside it
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}
CLUTTER.add("further")  # Its notebooks have the same names as the lessons, but no exercises.
CLUTTER.add("earlier")  # It holds the versions that hand_in has replaced.
KINDS = {".py": "script", ".ipynb": "notebook"}
MANIFEST = ".cs42-results"  # the file that marks a folder as one that --out wrote


@dataclass(eq=False)
class Node:
    """A file, which has a path, or a folder or zip, which has children."""

    name: str
    path: Path | None = None  # where a file's bytes are
    children: dict[str, "Node"] = field(default_factory=dict)
    why_unopened: str = ""
    archive: Path | None = None  # where an archive's own bytes are

    @cached_property
    def kind(self) -> str:
        """It is "script", "notebook" or "". If its content doesn't show which, its name decides."""
        suffix = Path(self.name.lower().removesuffix(".txt")).suffix
        return (kind_of(self.path) or KINDS.get(suffix, "")) if self.path else ""


@dataclass
class Quota:
    """A limit on the size and the number of files, and how much of each is used."""

    megabytes: int
    entries: int
    used: tuple[int, int] = (0, 0)

    def take(self, size: int, entries: int) -> None:
        """Add these to what is used, or raise InputError if that would pass the limit."""
        size, entries = size + self.used[0], entries + self.used[1]
        if size > self.megabytes * 2**20:
            raise InputError(f"it unpacks past the limit of {self.megabytes:,} MB")
        if entries > self.entries:
            raise InputError(f"it goes past the limit of {self.entries:,} entries")
        self.used = size, entries


def read_tree(path: Path, unpack_to: Path) -> Node:
    """Everything in a folder or a zip, and in the zips inside it."""
    reader, real = _TreeReader(unpack_to, Quota(*MAX_DOWNLOAD)), path.resolve()
    root = Node(_composed(real.name))
    if path.is_dir():
        reader.add_folder(root, real, MAX_FOLDERS)
    else:
        reader.add_zip(root, real, [reader.quota])
    if root.why_unopened:
        raise InputError(f"{path} can't be opened: {root.why_unopened}.")
    return root


def read_neighbours(path: Path) -> Node:
    """The folder that a file is in, three levels deep, without opening any zip."""
    root = Node(_composed(path.parent.resolve().name))
    _TreeReader(None, Quota(*MAX_STUDENT_ZIP)).add_folder(root, path.parent, 3)
    root.children[_composed(path.name)] = Node(_composed(path.name), path)
    return root


class _TreeReader:
    def __init__(self, unpack_to: Path | None, quota: Quota) -> None:
        self.quota = quota
        self.unpack_to = unpack_to  # If this is None, zips are not opened.
        self.numbers = count()

    def add_folder(self, folder: Node, path: Path, depth: int, home: Path | None = None) -> None:
        """Add a folder's children. A link in a student's folder, `home`, must stay inside it."""
        try:
            paths = sorted(p for p in path.iterdir() if not _is_clutter(p.name))
            self.quota.take(0, len(paths))
        except (OSError, InputError) as error:
            folder.why_unopened = _reason(error)
            return
        for child in paths:
            if os.path.lexists(child / MANIFEST):
                continue
            node = folder.children[_composed(child.name)] = Node(_composed(child.name))
            real, is_file = Path(os.path.realpath(child)), os.path.isfile(child)  # noqa: PTH113
            if home and os.path.islink(child) and not (is_file and real.is_relative_to(home)):  # noqa: PTH114
                node.why_unopened = "it is a link, which is not followed"
            elif is_file:
                self.add_file(node, child, [self.quota, Quota(*MAX_STUDENT_ZIP)], 1)
            elif depth > 1:
                self.add_folder(node, child, depth - 1, home or real)
            else:
                node.why_unopened = f"it is past the limit of {MAX_FOLDERS} folders deep"

    def add_file(self, node: Node, path: Path, quotas: list[Quota], level: int) -> None:
        node.archive = path
        if node.name.lower().endswith(OTHER_ARCHIVES):
            node.why_unopened = "of archives, only a .zip is opened"
        elif not (self.unpack_to and node.name.lower().endswith(".zip")) or kind_of(path):
            node.path, node.archive = path, None
        elif level > MAX_ZIPS:
            node.why_unopened = f"it is past the limit of {MAX_ZIPS} zips, one inside another"
        else:
            self.add_zip(node, path, quotas, level)

    def add_zip(self, root: Node, path: Path, quotas: list[Quota], level: int = 1) -> None:
        try:
            with _open_zip(path) as archive:
                named = [(_name_parts(member.filename), member) for member in archive.infolist()]
                named = [(p, member) for p, member in named if p and not any(map(_is_clutter, p))]
                for quota in reversed(quotas):
                    quota.take(sum(member.file_size for _, member in named), len(named))
                for parts, member in sorted(named, key=lambda pair: pair[0]):
                    is_students_zip = len(quotas) > 1  # The download itself has only one quota.
                    own = quotas if is_students_zip else [*quotas, Quota(*MAX_STUDENT_ZIP)]
                    self.add_member(root, parts, archive, member, own, level)
        except Exception as error:  # zipfile and each decompressor raise different errors
            root.children, root.why_unopened = {}, _reason(error)

    def add_member(
        self,
        node: Node,
        parts: list[str],
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo,
        quotas: list[Quota],
        level: int,
    ) -> None:
        for name in ["/".join(parts)] if ".." in parts else parts[:MAX_FOLDERS]:
            node = node.children.setdefault(name, Node(name))
        if ".." in parts:
            node.why_unopened = "its name leads out of the zip"
        elif len(parts) > MAX_FOLDERS:
            node.why_unopened = f"it is past the limit of {MAX_FOLDERS} folders deep"
        elif stat.S_ISLNK(member.external_attr >> 16):
            node.why_unopened = "it is a link, which is not followed"
        elif member.flag_bits & 1:
            raise InputError("it needs a password")
        elif self.unpack_to and not member.filename.endswith(("/", "\\")):
            place = self.unpack_to / str(next(self.numbers))
            with archive.open(member) as packed, place.open("wb") as file:
                shutil.copyfileobj(packed, file)
            self.add_file(node, place, quotas, level + 1)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS sets no flag for UTF-8
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)  # cp437, as the format says


def _name_parts(name: str) -> list[str]:
    path = PureWindowsPath(_composed(name))  # which takes either kind of slash
    return list(path.parts[1:] if path.anchor else path.parts)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _is_clutter(name: str) -> bool:
    return name.lower() in CLUTTER or (name.startswith(".") and name != "..")


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    reason = getattr(error, "strerror", None)
    return reason.lower() if reason else "it is damaged, or no ordinary zip"
