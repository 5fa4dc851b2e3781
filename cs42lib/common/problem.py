"""What a problem offers to the shared code."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class Problem:
    """The facts about a problem. Its code is found by the names of its modules: see `module`."""

    name: str  # of its folder, and of its command
    title: str
    command: str  # what the command does, for `cs42 --help`
    lesson: str  # its notebook's name, without .ipynb
    homework: str  # the name of the file that students hand in
    self_test: Callable[[], str]  # does a small real job, and says what came of it
    warm_up: Callable[[], object] = lambda: None  # compiles its engine
    data_files: Callable[[], dict[str, str]] = dict  # texts that its homework reads, by name

    def module(self, name: str) -> ModuleType:
        """One of its modules, such as answers, console or ui.app."""
        return import_module(f"cs42lib.{self.name}.{name}")
