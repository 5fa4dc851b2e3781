"""Controls for the apps. Each one's browser half is in the .js file of its name."""

from pathlib import Path


def asset(name: str) -> str:
    """The text of a .js or .css file in this folder."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
