"""Right answers to the homework, written as a student might, and a way to spoil them."""

from pathlib import Path

FULL_MARKS = {"hw7pr1.py": 30, "hw7pr2.py": 30, "hw7pr3.py": 20, "ps5.py": 80}


def answer(file, *changes):
    """A file's source, with each (old, new) pair replaced."""
    return changed(Path(__file__).with_name(file).read_text(encoding="utf-8"), *changes)


def changed(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source
