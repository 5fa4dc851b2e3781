"""The files of a marks folder: its lock, the pages and sheets that we make, and earlier/.

One hidden file lists what we made, with checksums. So a later command can tell what it may replace
from what somebody has edited, and from what was never ours.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from cs42lib.common.errors import InputError
from cs42lib.common.paths import DRAFTS, EARLIER, Content, check_writable, write_together
from cs42lib.grading.download.filetree import MANIFEST

GRADEBOOK, FINAL, INDEX = "gradebook.csv", "final.csv", "index.html"
HAND_INS, UPLOAD = "hand-ins", "upload"
LOCK, UNPACKED = ".cs42-lock", ".cs42-unpacked"
ENTRY = re.compile(rf"(?m)^(\w{{64}}) ({GRADEBOOK}|{FINAL}|{INDEX}|(?:feedback|upload)/[^/\\\n]+)$")
NOT_IN_FILE_NAMES = re.compile('[\x00-\x1f\x7f-\x9f<>:"/\\\\|?*\ud800-\udfff]|[. ]$')  # on Windows

Checksums = dict[str, set[str]]  # by file's name. There are two while the file is being replaced.


class MarksFolder:
    """The folder at a path. Write to it only while it is `locked`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path / LOCK, thread_local=False)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait until no other command uses the folder, and clear up after any that was killed."""
        try:
            self._lock.acquire(timeout=1)
        except Timeout:
            print(f"Waiting for another cs42 command to finish with {self.path}.", file=sys.stderr)
            self._lock.acquire()
        try:
            shutil.rmtree(self.path / UNPACKED, ignore_errors=True)
            for place in (".", "feedback", UPLOAD, f"{HAND_INS}/*", f"{EARLIER}/**"):
                for draft in self.path.glob(f"{place}/{DRAFTS}"):
                    draft.unlink()
            yield
        finally:
            shutil.rmtree(self.path / UNPACKED, ignore_errors=True)
            self._lock.release()

    @contextmanager
    def locked_within(self, seconds: float) -> Iterator[None]:
        """Hold the lock, or raise InputError if another command doesn't let go of it in time."""
        try:
            with self._lock.acquire(timeout=seconds):
                yield
        except Timeout:
            raise InputError("A cs42 command is using this folder. Try again later.") from None

    @contextmanager
    def made_for(self, download: Path) -> Iterator[None]:
        """Make the folder for a new class. If nothing is written there, leave no trace of it."""
        path, existed = self.path, self.path.is_dir()
        if existed and not (path / MANIFEST).exists():
            is_inside = path.resolve().is_relative_to(download.resolve())
            if is_inside and any(path.iterdir()):
                raise InputError(f"{path} is part of what is graded. Name a new folder for --out.")
        check_writable(path / MANIFEST)
        (path / MANIFEST).touch()  # So that the folder isn't taken for a student's.
        try:
            yield
        finally:
            with suppress(OSError, Timeout), self._lock.acquire(timeout=0):
                if not self.checksums():
                    (path / MANIFEST).unlink()
                    (path / LOCK).unlink()
                    if not existed:
                        path.rmdir()

    def checksums(self) -> Checksums:
        """The checksums of the files that we made."""
        checksums = defaultdict(set)
        with suppress(FileNotFoundError, NotADirectoryError):
            text = (self.path / MANIFEST).read_text("utf-8", "replace")
            for checksum, name in ENTRY.findall(text):
                checksums[name].add(checksum)
        return checksums

    def edited(self, names: list[str]) -> list[str]:
        """Those of these files that are there, but not as we made them."""
        checksums, present = self.checksums(), [n for n in names if (self.path / n).is_file()]
        return [n for n in present if _checksum((self.path / n).read_bytes()) not in checksums[n]]

    def earlier_path(self, name: str, suffix: str = "") -> Path:
        """A free path in earlier/ for a file or a folder, with the time before its suffix."""
        stem = safe_name(name.removesuffix(suffix)) + time.strftime("-%Y-%m-%d-%H%M%S")
        tries = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
        paths = (self.path / EARLIER / each for each in tries)
        return next(path for path in paths if not os.path.lexists(path))

    def write(self, files: Iterable[tuple[Path, Content]]) -> None:
        """Write all these files, in this order, or else none. Their folders are made as needed."""
        files = list(files)
        for path in {path.parent: path for path, _ in files if not path.parent.is_dir()}.values():
            check_writable(path)
        write_together(files)

    def write_pages(self, pages: Mapping[str, bytes], others: Mapping[Path, Content]) -> list[str]:
        """Replace our pages and sheets, together with the other files. Return what to say."""
        checksums = self.checksums()
        is_unchanged = all(checksums.get(name) == {_checksum(pages[name])} for name in pages)
        said = [] if is_unchanged else self.remove_upload()
        old = [name for name in checksums if not name.startswith(f"{UPLOAD}/")]
        return said + self._replace(old, pages, others)

    def remove_upload(self) -> list[str]:
        """Delete what we put in upload/, as its marks may be out of date. Return what to say."""
        return self.write_upload({})

    def write_upload(self, files: Mapping[str, bytes]) -> list[str]:
        """Replace what we put in upload/ with these files. Return what to say."""
        if not (files or (self.path / UPLOAD).exists()):
            return []
        old = [name for name in self.checksums() if name.startswith(f"{UPLOAD}/")]
        said = self._replace(old, {f"{UPLOAD}/{name}": files[name] for name in files}, {})
        with suppress(OSError):  # It isn't empty.
            (self.path / UPLOAD).rmdir()
        return said

    def _replace(
        self, old: list[str], new: Mapping[str, bytes], others: Mapping[Path, Content]
    ) -> list[str]:
        """Put new files of ours in the place of old ones. One that was edited goes to earlier/."""
        listed = self.checksums()
        to_list = {name: listed[name] for name in listed.keys() - old}
        to_list |= {name: {_checksum(content)} for name, content in new.items()}
        # Until the files are replaced, the manifest has both checksums, in case we are killed.
        meanwhile = {n: listed[n] | to_list.get(n, set()) for n in {*listed, *to_list}}
        gone = [self.path / name for name in old if name not in new]
        edited = self.edited(sorted({*old, *new}))
        copies = {self.path / name: self.earlier_path(name, Path(name).suffix) for name in edited}

        files: list[tuple[Path, Content]] = [(copy, path) for path, copy in copies.items()]
        files.append((self.path / MANIFEST, _manifest(meanwhile)))
        files += others.items()
        for name, content in new.items():
            if not ((path := self.path / name).is_file() and path.read_bytes() == content):
                files.append((path, content))
        for path in filter(Path.exists, gone):
            check_writable(path)  # Windows can't delete a file that is open in Excel.
        self.write(files)
        for path in filter(Path.exists, gone):
            # On some disks, the old Ann.html is the same file as the new ann.html.
            if {_checksum(path.read_bytes())} not in to_list.values():
                path.unlink()
        self.write([(self.path / MANIFEST, _manifest(to_list))])
        return [f"Your changes to {path} are kept in {copy}." for path, copy in copies.items()]


def safe_name(name: str) -> str:
    """The name, shortened and changed as needed for a file on any system."""
    return NOT_IN_FILE_NAMES.sub("_", name).encode()[:150].decode(errors="ignore")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(checksums: Checksums) -> bytes:
    lines = (f"{each} {name}\n" for name in sorted(checksums) for each in sorted(checksums[name]))
    return "".join(lines).encode(errors="replace")
