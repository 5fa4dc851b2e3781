"""The rules that turn the findings of a rubric's parts into homework's points or a lesson's report.

Homework loses points only for a certain fault, and only once for each. The other points that it
doesn't earn are undecided, which means that a person settles them. A lesson says what to print,
so there an uncertain fault counts too.
"""

import base64
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from cs42lib.checking.cases import Call, Case
from cs42lib.checking.dependencies import code_used
from cs42lib.checking.findings import Finding, Kind, Scope
from cs42lib.checking.report import Report, as_text, report_of
from cs42lib.checking.steps import step_through
from cs42lib.common.errors import listed
from cs42lib.rubric.function_parts import function_fault, takes
from cs42lib.rubric.parts import Part, findings_of, first_fault
from cs42lib.rubric.program_run import ProgramRun
from cs42lib.rubric.submission import NotebookSubmission, Submission
from cs42lib.running.crashes import PYTHON_2_NOTE
from cs42lib.running.functions import Function, is_stub

TOO_SLOW = "Some of its code ran out of time. A busy machine can do that to right code."
CALL_IT = "Make this call yourself, and change the function until it does what is expected."
RUN_IT = "Run your file with the same answers, and change the code where it fails."
OWN_DATA = "A function should make its own data, or get it as an argument."
MAX_NOTEBOOK_ITEMS = 1000  # in a variable that the code uses. Going through more takes too long
NO_ANSWER = (Kind.CRASHED, Kind.NEVER_STOPS, Kind.TIMED_OUT)


class PartResult(NamedTuple):
    """What a part of some homework earned, and why. It passes between processes as JSON."""

    note: str = ""  # what the student is told
    credit: float = 0  # the share of the points that is earned
    undecided: bool = False  # must a person settle the points that weren't earned?
    transcript: str = ""
    picture: str = ""  # a PNG, in base64
    crash: str = ""  # the piece of the note that explains a crash
    timed_out: bool = False
    # A new process needs these two, if it has to take over the later parts.
    failed: bool = True  # Did it have a fault? That matters to the parts that need this one.
    already_reported: Sequence[str] = ()


def mark(part: Part, submission: Submission, exercises: Collection[str] = ()) -> PartResult:
    """Mark one part of some homework. Call this for the parts in their order.

    `exercises` are the names of the functions that the student was given as stubs.
    """
    fault, remarks = _check(part, submission, Scope.HOMEWORK)
    result = PartResult("\n".join(remarks), credit=1)
    if fault:
        submission.failed_parts.add(part.name)
        fault = _unattempted_if_stubs_remain(part, submission, fault, exercises)
        result = _result_of_fault(part, submission, fault, remarks)
    result = _with_python_2_penalty(result, submission)
    return result._replace(failed=bool(fault), already_reported=sorted(submission.already_reported))


def lesson_report(
    notebook: NotebookSubmission, name: str, parts: Sequence[Part], unit: str = "parts"
) -> tuple[Report, int]:
    """The report on the first part that fails, or else on the first that couldn't be judged.

    It comes with the number of parts that passed. `unit` is the report's word for a part.
    A function that the notebook lacks is no fault, as the program may not need it.
    """
    if fault := _large_variable(notebook):
        return report_of(name, fault), 0
    passed, advice, unsure = 0, [], []
    with notebook.restoring_globals():
        for part in (part for part in parts if part.check):
            fault, remarks = _check(part, notebook, Scope.LESSON)
            if fault is None:
                passed += 1
                advice += remarks
            elif fault.kind is Kind.UNREADABLE:
                unsure.append(_part_report(notebook, name, part, fault))
            elif fault.kind is not Kind.MISSING:
                return _part_report(notebook, name, part, fault), passed
    if unsure:
        return unsure[0], passed
    return Report(name, f"passed all {passed} {unit}", True, advice="\n".join(advice)), passed


def passes_part(part: Part, function: Function) -> bool:
    """Would a lesson's report on this program have nothing against it in this part?"""
    notebook = NotebookSubmission(function)
    with notebook.restoring_globals():
        fault, _ = _check(part, notebook, Scope.LESSON)
    return fault is None or fault.kind is Kind.MISSING


def _check(part: Part, submission: Submission, scope: Scope) -> tuple[Finding | None, list[str]]:
    """The first of the part's faults that count in that scope, and the texts of its remarks."""
    assert part.check
    try:
        findings = findings_of(part.check, submission)
    except Exception as error:  # One part's error mustn't cost the marks for all the others.
        text = f"We couldn't judge what it did, as our check raised {error!r:.200}."
        findings = [Finding(Kind.UNREADABLE, text, certain=False)]
    findings = [each for each in findings if each.scope in (scope, Scope.EVERYWHERE)]
    fault = first_fault(findings)
    if fault and submission.timed_out:
        text = f"{TOO_SLOW}\n{fault.text}"
        fault = replace(fault, kind=Kind.TIMED_OUT, text=text, certain=False)
    return fault, [each.text for each in findings if each.kind is Kind.REMARK]


def _unattempted_if_stubs_remain(
    part: Part, submission: Submission, fault: Finding, exercises: Collection[str]
) -> Finding:
    """A part that would be undecided counts as not attempted, if it needs an unwritten exercise."""
    is_undecided = not fault.certain or _why_undecided(part, submission, fault)
    stubs = _stubs_needed(part, submission, exercises)
    if is_undecided and stubs and fault.kind is not Kind.TIMED_OUT:
        text = f"It is not attempted yet. Write {listed(stubs)}."
        return Finding(Kind.NOT_ATTEMPTED, text, credit=fault.credit)
    return fault


def _with_python_2_penalty(result: PartResult, submission: Submission) -> PartResult:
    """Python 2 costs all the points of one part: the first to reach it that isn't undecided."""
    if submission.python_2_line and not result.undecided and submission.is_first_time("Python 2"):
        note = f"Line {submission.python_2_line} fails. {PYTHON_2_NOTE}"
        note += f"\nOther parts are marked as if that were mended.\n{result.note}"
        return result._replace(credit=0, note=note.strip())
    return result


def _stubs_needed(part: Part, submission: Submission, exercises: Collection[str]) -> list[str]:
    """The exercises that are still stubs, among the part's own function and all that it uses."""
    own = [
        submission.namespace[name] for name in submission.functions_named(part.function or "main")
    ]
    if not (written := [function for function in own if not is_stub(function)]):
        return [part.function] if own and part.function else []
    # If the name is spelled in several ways, we follow the one that is lowest in the file.
    used = [name for code, _ in code_used(written[-1]) for name in code.co_names]
    functions = {name: submission.namespace.get(name) for name in used if name in exercises}
    return [name for name, function in functions.items() if function and is_stub(function)]


def _result_of_fault(
    part: Part, submission: Submission, fault: Finding, remarks: list[str]
) -> PartResult:
    credit, reason = fault.credit, _why_undecided(part, submission, fault)
    if credit < 0.5 and part.half_for and not function_fault(part.half_for, submission):
        credit, remarks = 0.5, [f"Half the points, as {part.half_for.name} is right.", *remarks]
    lines = [reason, as_text(fault.rows, fault.full_text), _what_to_do(fault), *remarks]
    return PartResult(
        note="\n".join(filter(None, lines)),
        credit=credit,
        undecided=bool(reason) or not fault.certain,
        transcript=fault.transcript.text() if fault.transcript else "",
        picture=base64.b64encode(fault.picture).decode(),
        crash=fault.crash,
        timed_out=fault.kind is Kind.TIMED_OUT,
    )


def _why_undecided(part: Part, submission: Submission, fault: Finding) -> str:
    """Why a person should settle the part even if its fault is certain, if there is a reason."""
    if fault.kind in (Kind.NOT_ATTEMPTED, Kind.TIMED_OUT):  # A time-out is never certain.
        return ""
    if submission.is_machine_error(fault.error):
        return "It needs a module, a file or a screen that isn't here."
    for needed in part.needs:
        if needed in submission.failed_parts:
            return f'This part needs "{needed}", which didn\'t pass.'
    return ""


def _what_to_do(fault: Finding) -> str:
    """The next step for a failing call or a crash. Other faults say that in their own text."""
    if isinstance(fault.run, Call) and fault.certain:
        return CALL_IT
    if isinstance(fault.run, ProgramRun) and fault.kind in NO_ANSWER:
        return RUN_IT
    return ""


def _large_variable(notebook: NotebookSubmission) -> Finding | None:
    for variable, value in notebook.variables_used().items():
        if isinstance(value, list | tuple | set | dict) and len(value) > MAX_NOTEBOOK_ITEMS:
            text = f"It uses the notebook's variable {variable}, which has {len(value):,} items."
            return Finding(Kind.WRONG, f"{text} {OWN_DATA}")
    return None


def _part_report(notebook: NotebookSubmission, name: str, part: Part, fault: Finding) -> Report:
    """What a student is told in a lesson about a part that didn't pass."""
    # A program that raised NotImplementedError is unwritten. Any other only lacks this part.
    if fault.kind is Kind.NOT_ATTEMPTED and not fault.error:
        fault = replace(fault, kind=Kind.WRONG)
    if fault.kind not in NO_ANSWER:  # Any part could have met a crash, so none is named.
        fault = replace(fault, rows=(("Checking", part.name), *fault.rows))
    text = fault.text
    if fault.kind is Kind.UNREADABLE:
        text += f"\nRun {name} yourself, and compare what it prints with the lesson's example."
    if variables := notebook.variables_used():
        text += f"\nIt takes {listed(variables)} from the notebook's variables. {OWN_DATA}"
    report = report_of(name, replace(fault, text=text.strip()))
    if report.evidence or not takes(notebook.function, 0):
        return report
    with notebook.restoring_globals():  # It has no conversation to show, so show its lines.
        return replace(report, evidence=step_through(Call(notebook.function, Case(())).run()))
