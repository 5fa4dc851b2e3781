"""Finding the faulty line of a wrong answer, by experiment.

We try small edits of the student's code, the simplest first. If one passes every try, it is true
that a change to its line mends the function. The idea is from Singh, Gulwani and Solar-Lezama,
"Automated feedback generation for introductory programming assignments" (PLDI 2013).
"""

import ast
import inspect
import linecache
import tempfile
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from dataclasses import dataclass
from types import CodeType, FunctionType

from cs42lib.checking import edits, model_edits
from cs42lib.checking.copies import CannotCopy, CodeCopy
from cs42lib.checking.edits import ADDITIONS, MOVES, Edit
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Finding, Kind
from cs42lib.checking.never_happened import Paths, never_happened
from cs42lib.checking.syntax import definition_of, globals_in
from cs42lib.running.functions import Function, globals_of
from cs42lib.running.guard import FEW_STEPS, PAST_A_LIMIT, Ending, Experiment

# Costs are counted in lines of the student's code, so that a lead is the same on any machine.
BUDGET, BUDGET_FOR_TALKING = 600_000, 2_000_000
EDIT_COST = 100  # of compiling an edit
SHORT_RUN = 300  # An edit that takes this many more lines than expected waits until the end,
LONG_RUN = FEW_STEPS // 10  # and is then tried again with this many.
MAX_FACTS, MAX_LINES_SHOWN = 2, 8


@dataclass(frozen=True, eq=False)
class Source:
    """A function that may be edited, with its syntax tree, and that of our function for its job."""

    function: FunctionType
    tree: ast.FunctionDef
    model: ast.FunctionDef


Level = Callable[[Source], Iterable[Edit]]  # makes the edits of one degree of simplicity
SMALL_LEVELS: list[Level] = [  # the simplest edits first
    lambda source: edits.small_edits(source.tree, model_edits.constants_in(source.model)),
    lambda source: edits.rearrangements(source.tree),
    lambda source: edits.other_variables(source.tree, ast.Load),
    lambda source: edits.adjustments(source.tree),
]
LEVELS: list[Level] = [
    *SMALL_LEVELS,
    lambda source: edits.other_variables(source.tree, ast.Store),
    lambda source: model_edits.rewritten_lines(source.tree, source.model),
    lambda source: model_edits.added_tests(source.tree, source.model),
    lambda source: model_edits.added_lines(source.tree, source.model),
]


def find_lead(exercise: Exercise, functions: list[Function], fault: Finding) -> str:
    """Text that shows the faulty line, or else a test or a loop that always went one way.

    `functions` are the one that was checked, and then its helpers. The text is empty if we found
    nothing, or if the code isn't safe to edit.
    """
    sources = [source for each in functions if (source := _source_of(each, exercise.model))]
    if not sources or sources[0].function is not functions[0] or fault.kind is Kind.UNREADABLE:
        return ""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        chdir(folder),
        exercise.folder(),
        warnings.catch_warnings(action="ignore"),  # Python warns of many edits that make no sense.
    ):
        try:
            search = EditSearch(exercise, sources, fault)
        except CannotCopy:
            return ""
        found = search.simplest_edits()
        if _share_a_statement(found):
            return _describe_edit(found[0], exercise)
        # A function that talks takes too long to run for every pair of edits.
        if not (found or exercise.talks) and (pair := search.two_edits()):
            return _describe_pair(pair)
        # A program's checks end at their first fault, so they leave much of it untried.
        if fault.kind is Kind.WRONG and not exercise.is_program:
            return search.what_never_happened()
        return ""


@dataclass(frozen=True)
class Candidate:
    """An edit, with the code that it gives its function."""

    source: Source
    edit: Edit
    code: CodeType


class EditSearch:
    """Tries edits on a copy of the code, within a budget. Use it in a temporary folder."""

    def __init__(self, exercise: Exercise, sources: list[Source], fault: Finding) -> None:
        self.sources, self.function = sources, sources[0].function
        extra_names = [name for source in sources for name in globals_in(source.model)]
        self.copy = CodeCopy(
            globals_of(self.function), [each.function for each in sources], extra_names
        )
        self.budget = BUDGET_FOR_TALKING if exercise.talks else BUDGET
        self.experiment, self.seen = Experiment(FEW_STEPS), set[object]()
        with self.experiment.running():
            self.tests = exercise.tests_for_edits(self._unedited(), fault)
        self.slow: list[Candidate] = []  # those that we stopped early, to try again at the end
        self.promising: list[Candidate] = []  # those that passed the first test, but not all
        self.max_steps = 0  # for each run in the first test

    def simplest_edits(self) -> list[Candidate]:
        """The edits that pass every try, from the first level that has any."""
        with self.experiment.running():
            if (usual_cost := self._put_a_failing_test_first()) is None:
                return []
            self.experiment.cost, self.max_steps = 0, 2 * usual_cost + SHORT_RUN
            for level in LEVELS:
                if found := self._passing(self._candidates(level), self.max_steps):
                    return found
            return self._passing(list(self.slow), LONG_RUN)

    def two_edits(self) -> list[Candidate]:
        """Small edits of two lines that pass together. Call it after `simplest_edits`."""
        firsts = list(self.promising)
        with self.experiment.running():
            for first in (each for each in firsts if each.edit.kind not in (*MOVES, *ADDITIONS)):
                with first.edit.made():  # So each candidate below is compiled with both edits.
                    seconds = (each for level in SMALL_LEVELS for each in self._candidates(level))
                    others = (
                        each for each in seconds if _are_on_two_lines_of_one_function(first, each)
                    )
                    if found := self._passing(others, self.max_steps):
                        return sorted([first, found[0]], key=lambda c: c.edit.statements[0].lineno)
        return []

    def what_never_happened(self) -> str:
        """The first tests and loops that always went one way, if every try ran to its end."""
        watching = Experiment(FEW_STEPS, paths := Paths())
        with watching.running():
            for passes in self.tests:
                passes(self._unedited())
                if watching.endings & PAST_A_LIMIT or watching.cost > BUDGET:
                    return ""
        facts = [
            f"{sentence}\n{_code(source, _line_numbers([statement]))}"
            for source in self.sources
            for statement, sentence in never_happened(source.tree, paths)
        ]
        return "\n".join(facts[:MAX_FACTS])

    def _unedited(self) -> Function:
        return self.copy.fresh(self.function, self.function, self.function.__code__)

    def _put_a_failing_test_first(self) -> int | None:
        """Put first a test that the unedited code fails, as most edits will fail that one too.

        Return the cost of running it, or 0 if that passed a limit. Return None if no test fails.
        """
        experiment = self.experiment
        for index, passes in enumerate(self.tests):
            cost = experiment.cost
            if not passes(self._unedited()):
                self.tests.insert(0, self.tests.pop(index))
                return 0 if experiment.endings & PAST_A_LIMIT else experiment.cost - cost
        return None

    def _candidates(self, level: Level) -> Iterator[Candidate]:
        """The level's edits that compile, and that make a program which we haven't tried."""
        for source in self.sources:
            for edit in level(source):
                if self.experiment.cost > self.budget:
                    return
                self.experiment.cost += EDIT_COST
                if code := _compiled(source, edit):
                    program = source, code.co_code, repr(code.co_consts), code.co_names
                    if program not in self.seen:
                        self.seen.add(program)
                        yield Candidate(source, edit, code)

    def _passing(self, candidates: Iterable[Candidate], max_steps: int) -> list[Candidate]:
        """Those that pass every test. `max_steps` is the limit for each run in the first test."""
        found, experiment = list[Candidate](), self.experiment
        for each in candidates:
            # A new line often works in many places, so the first that we find is enough.
            if (found and each.edit.kind in ADDITIONS) or experiment.cost > self.budget:
                break
            function = self.copy.fresh(self.function, each.source.function, each.code)
            experiment.max_steps, experiment.endings = max_steps, set()
            if not self.tests[0](function):
                if Ending.TOO_MANY_LINES in experiment.endings:
                    self.slow.append(each)
            elif self._passes_the_rest(function):
                found.append(each)
            else:
                self.promising.append(each)
        return found

    def _passes_the_rest(self, function: Function) -> bool:
        self.experiment.max_steps = FEW_STEPS
        for index, passes in enumerate(self.tests[1:], 1):
            if not passes(function):
                self.tests.insert(1, self.tests.pop(index))  # The next edit may well fail it too.
                return False
        return True


def _source_of(function: Function, model: Function) -> Source | None:
    """The function's source, if it can be edited.

    Its model is our function of the same name if we have one, and otherwise the exercise's.
    """
    tree = definition_of(function)
    if not (tree and inspect.isfunction(function)) or tree.decorator_list:
        return None
    namesake = globals_of(model).get(function.__name__)
    if inspect.isfunction(namesake) and namesake is not function:
        model = namesake
    return Source(function, tree, definition_of(model) or tree)


def _compiled(source: Source, edit: Edit) -> CodeType | None:
    try:
        with edit.made():
            module = compile(
                ast.Module([source.tree], []), source.function.__code__.co_filename, "exec"
            )
    except (SyntaxError, ValueError, TypeError):  # The edit made something that isn't Python.
        return None
    return [each for each in module.co_consts if inspect.iscode(each)][-1]  # after any lambdas


def _are_on_two_lines_of_one_function(first: Candidate, second: Candidate) -> bool:
    lines = [each.edit.statements[0].lineno for each in (first, second)]
    return first.source is second.source and lines[0] != lines[1]


def _share_a_statement(found: list[Candidate]) -> bool:
    """Do all the edits touch one statement? If they don't, we can't tell which line is wrong."""
    return bool(found and set.intersection(*(set(each.edit.statements) for each in found)))


def _describe_edit(found: Candidate, exercise: Exercise) -> str:
    goal = "this stage" if exercise.in_stages else "every try"
    return f"{_place_of(found)}\n{found.edit.kind.value} makes it pass {goal}."


def _describe_pair(pair: list[Candidate]) -> str:
    places = "\n".join(map(_place_of, pair))
    return f"{places}\nA small change to each of the two makes it pass every try."


def _place_of(candidate: Candidate) -> str:
    source, numbers = candidate.source, _line_numbers(candidate.edit.statements)
    where = f"lines {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f"line {numbers[0]}"
    return f"Look at {where}, in {source.tree.name}:\n{_code(source, numbers)}"


def _line_numbers(statements: Iterable[ast.stmt]) -> list[int]:
    """The statements' lines, without any that are indented under them."""
    numbers: list[int] = []
    for statement in statements:
        heading = getattr(statement, "test", None) or getattr(statement, "iter", statement)
        last = statement.lineno if isinstance(statement, ast.FunctionDef) else heading.end_lineno
        numbers += range(statement.lineno, (last or 0) + 1)
    return numbers[:MAX_LINES_SHOWN]


def _code(source: Source, numbers: list[int]) -> str:
    lines = [linecache.getline(source.function.__code__.co_filename, number) for number in numbers]
    return textwrap.indent(textwrap.dedent("".join(lines)).rstrip(), "    ")
