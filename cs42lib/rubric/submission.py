"""A student's program as a rubric sees it, and the kind that is in a running notebook."""

import copy
import dis
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from cs42lib.checking.dependencies import code_used
from cs42lib.running.functions import Function, Namespace, globals_of, same_name
from cs42lib.running.guard import Guard

StandIns = Mapping[str, Callable[[Any], object]]  # each maps a global's value to its replacement
Entry = Callable[[Namespace], object] | None  # how to start a program, if not in its own way
T = TypeVar("T")

MAX_DEEP_COPY = 1000  # items of a global variable. A longer one is taken to hold plain values


class Submission:
    """What a rubric knows of a program, whether it is in a file or in a notebook."""

    has_main_trick = True
    max_steps: int | None = None  # the limit for each run, if it isn't the usual one

    def __init__(self, namespace: Namespace, used_names: set[str]) -> None:
        self.namespace = namespace  # its global variables, once it is imported
        self.latest_globals = namespace  # its global variables in its latest run
        self.used_names = used_names  # every name that its code mentions
        self.notes: list[str] = []  # about the program as a whole
        self.entry_points: list[str] = []  # functions that might start it, the likeliest first
        self.python_2_line = 0  # the first line of Python 2 that a run has reached
        self.failed_parts: set[str] = set()
        self._spellings: dict[str, list[str]] = {}
        self._cache: dict[object, Any] = {}
        self.already_reported: set[str] = set()  # what `is_first_time` has been asked
        self._earlier_timeouts = Guard.timeouts

    @property
    def timed_out(self) -> bool:
        """Has the clock stopped any of its runs? Parts share runs, so this is never reset."""
        return Guard.timeouts > self._earlier_timeouts

    def run(self, stand_ins: StandIns, entry: Entry) -> None:
        """Run the program from its start."""
        raise NotImplementedError

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        """What `compute` returned the first time that this key was asked for."""
        if key not in self._cache:
            self._cache[key] = compute()
        value: T = self._cache[key]
        return value

    def is_first_time(self, event: str) -> bool:
        """True once for each event, so that something is noted or charged only once."""
        first = event not in self.already_reported
        self.already_reported.add(event)
        return first

    def spellings(self, name: str) -> list[str]:
        """The program's names for this one, such as inMSet for in_mset."""
        if name not in self._spellings:
            self._spellings[name] = self._find_spellings(name)
        return self._spellings[name]

    def functions_named(self, name: str) -> list[str]:
        """Those of the spellings that are functions."""
        return [each for each in self.spellings(name) if callable(self.namespace[each])]

    def is_machine_error(self, error: BaseException | None) -> bool:
        """Might this crash be caused by something that our machine lacks?"""
        no_screen = type(error).__name__ == "TclError"
        return no_screen or isinstance(error, ModuleNotFoundError | FileNotFoundError)

    def _find_spellings(self, name: str) -> list[str]:
        return [each for each in self.namespace if same_name(each, name)]

    def install(self, stand_ins: StandIns, namespace: Namespace, installed: Namespace) -> None:
        """Put the stand-ins in place. `installed` records them, so that none is wrapped twice."""
        for name, make in stand_ins.items():
            for spelling in filter(namespace.__contains__, self.spellings(name)):
                if spelling not in installed or namespace[spelling] is not installed[spelling]:
                    namespace[spelling] = installed[spelling] = make(namespace[spelling])


class NotebookSubmission(Submission):
    """A function, with the global variables of its notebook."""

    def __init__(self, function: Function) -> None:
        super().__init__(globals_of(function), set())
        self.function = function
        self.strings: set[str] = set()  # the strings in its code, some of which may name files
        self._namespaces = {id(self.namespace): self.namespace}  # a borrowed function has its own
        for code, namespace in code_used(function):
            self._namespaces[id(namespace)] = namespace
            self.used_names.update(code.co_names)
            values = [*code.co_consts, *map(namespace.get, code.co_names)]
            self.strings.update(value for value in values if isinstance(value, str))

    def variables_used(self) -> Namespace:
        """The notebook's variables that the code reads and never sets, but for settings.

        A setting is `debug`, or has its name in capitals.
        """
        own_code = [
            code for code, namespace in code_used(self.function) if namespace is self.namespace
        ]
        steps = [step for code in own_code for step in dis.get_instructions(code)]
        read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        written = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        variables = {}
        for name, value in self.namespace.items():
            is_setting = name == "debug" or name.isupper() or name.startswith("_")
            is_code = callable(value) or inspect.ismodule(value)
            if name in read and name not in written and not (is_setting or is_code):
                variables[name] = value
        return variables

    def run(self, stand_ins: StandIns, entry: Entry) -> None:
        with self.restoring_globals():
            for namespace in self._namespaces.values():
                self.install(stand_ins, namespace, {})
            if entry:
                entry(self.namespace)
            else:
                self.function()

    @contextmanager
    def restoring_globals(self) -> Iterator[None]:
        """Let the code change its global variables during the block, and then put them back."""
        saved = [(namespace, dict(namespace)) for namespace in self._namespaces.values()]
        for name in self.used_names & self.namespace.keys():
            if isinstance(value := self.namespace[name], list | dict | set) and name[0] != "_":
                with suppress(Exception):
                    deep = len(value) <= MAX_DEEP_COPY
                    self.namespace[name] = copy.deepcopy(value) if deep else copy.copy(value)
        # A notebook's own exit and quit would close the kernel.
        self.namespace.update(exit=sys.exit, quit=sys.exit)
        try:
            yield
        finally:
            for namespace, before in saved:
                for name in namespace.keys() - before.keys():
                    del namespace[name]
                namespace.update(before)
