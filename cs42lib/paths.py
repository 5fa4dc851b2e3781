"""Where things are: the user's files, and the project's data and notebooks."""

from pathlib import Path

from cs42lib.errors import InputError


def user_path(name: str) -> Path:
    """The path that was typed, with ~ for the home folder."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(f"{name} is in no known home folder. Yours is written ~/") from None


def _folder(name: str) -> Path:
    """Inside an installed package, or beside it in a clone."""
    package = Path(__file__).resolve().parent
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name


DATA = _folder("data")
NOTEBOOKS = _folder("notebooks")
