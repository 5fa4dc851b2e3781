"""Where the data and the notebooks are: inside an installed package, or beside it in a clone."""

from pathlib import Path


def _folder(name: str) -> Path:
    package = Path(__file__).resolve().parent
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name


DATA = _folder("data")
NOTEBOOKS = _folder("notebooks")
