"""The package's folders, and writing files so that they appear whole or not at all."""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cs42lib.common.errors import InputError

Content = str | bytes | Path  # what to write: text, bytes, or a file to copy
DRAFTS = ".cs42-*.tmp"  # the names of files that are being written
EARLIER = "earlier"  # the folder for the versions of files that were replaced


def user_path(name: str) -> Path:
    """The path that was typed, with ~ for the home folder."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(f"{name} is in no known home folder. Yours is written ~/") from None


def check_writable(path: Path) -> None:
    """Make the file's folder, and raise InputError now if the file couldn't be written later."""
    with _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() or path.is_dir():
            path.open("ab").close()
        elif not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()


def write_whole(path: Path, data: str | bytes) -> None:
    """Write a file, text as UTF-8. If that fails, raise InputError and keep the old file."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        with _explaining(path):
            path.write_bytes(_as_bytes(data))  # such as /dev/stdout, which has no old content
    else:
        write_together([(path, data)])


def write_together(files: Iterable[tuple[Path, Content]]) -> None:
    """As write_whole, but no file is replaced until all of them are safely on the disk."""
    with ExitStack() as stack:
        drafts = []
        for path, data in files:
            with _explaining(path):
                real = Path(os.path.realpath(path))  # a link stays a link
                draft = stack.enter_context(_draft(real, data))
                if real.exists():
                    real.open("ab").close()  # renaming alone would replace a read-only file
                    with suppress(OSError):  # some disks have no permissions
                        shutil.copymode(real, draft)
                drafts.append((draft, real))
        for draft, real in drafts:
            with _explaining(real):
                draft.replace(real)


def write_new(path: Path, data: str | bytes) -> bool:
    """As write_whole, unless the name is taken. Return whether the file was written."""
    if os.path.lexists(path):
        return False
    with _explaining(path), _draft(path, data) as draft:
        try:
            path.hardlink_to(draft)  # unlike renaming, this fails if another program came first
        except OSError:
            if os.path.lexists(path):
                return False
            draft.rename(path)  # memory sticks and some shared drives have no links
    return True


def write_missing(folder: Path, texts: Mapping[str, str | bytes]) -> list[Path]:
    """Write the files that the folder lacks, and return them. None is ever overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"{folder} is a file. Name a folder.") from None
    except OSError as error:
        raise InputError(
            f"The files can't be copied to {folder}: {error.strerror}. Name another folder."
        ) from None
    return [folder / name for name, text in texts.items() if write_new(folder / name, text)]


def keep_copy(path: Path) -> None:
    """Copy a file into the folder `earlier` beside it, with its time and checksum in the name."""
    data = path.read_bytes()
    when = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(path.stat().st_mtime))
    name = f"{path.stem}-{when}-{zlib.crc32(data):08x}{path.suffix}"
    write_missing(path.with_name(EARLIER), {name: data})


@contextmanager
def _draft(path: Path, data: Content) -> Iterator[Path]:
    """A hidden file beside the path, with all the data safely on the disk."""
    draft = path.parent / DRAFTS.replace("*", os.urandom(6).hex())
    try:
        with draft.open("xb") as file:
            if isinstance(data, Path):
                with data.open("rb") as original:
                    shutil.copyfileobj(original, file)
            else:
                file.write(_as_bytes(data))
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"{path} can't be written: {error.strerror or error}."
        if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
            message += " If it is open in Excel or another program, close it and try again."
        raise InputError(message) from None


def _as_bytes(data: str | bytes) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


def _folder(name: str) -> Path:
    """The folder of this name: inside an installed package, or beside the package in a clone."""
    package = Path(__file__).resolve().parents[1]
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name


DATA = _folder("data")
NOTEBOOKS = _folder("notebooks")
