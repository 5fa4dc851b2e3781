"""The marking app. It writes each decision at once, and notices what others write meanwhile."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cs42lib.common.errors import InputError, counted, short_list
from cs42lib.course.catalog import parts_of
from cs42lib.grading.marks.decisions import Decision
from cs42lib.grading.marks.points import TOTAL
from cs42lib.grading.marks.records import open_records
from cs42lib.grading.marks.totals import FinalMark, FinalMarks
from cs42lib.grading.output.pages import render
from cs42lib.notebook.cells import UNPARSABLE
from cs42lib.widgets import asset
from cs42lib.widgets.frame import App

SECONDS_TO_WAIT = 3  # for another writer
MAX_COMMENTS = 30  # that are offered for use again

Position = tuple[str, str]  # a student's name, and a part's title
Typed = dict[str, str]  # the text of the boxes "points" and "comment", if it was changed


class Screen(anywidget.AnyWidget):
    """Shows marking.html. It sends one request, and waits for a new `view` before the next."""

    _esm = asset(__file__, "marking_app.js")
    view = traitlets.Dict().tag(sync=True)
    students = traitlets.List[tuple[str, bool]]().tag(sync=True)  # each name, and whether late


class MarkingApp(App):
    """Shows one part of one student's work, and takes a decision on it."""

    def __init__(self, folder: str) -> None:
        super().__init__("Marking", render("marking.css"))
        with open_records(Path(folder)) as self.records:
            self.screen = Screen()
        self.drafts: dict[Position, Typed] = {}  # what was typed and not saved
        self.visited: list[Position] = []
        self.was_refused = False
        self._list_students()
        self.student, self.part = self._next_waiting(TOTAL) or (self.names[0], TOTAL)
        self.screen.on_msg(lambda _, request, __: self.handle(lambda: self.take(request)))
        self.add_class("cs42-marking")
        self.lay_out(self.message, self.screen)

    @property
    def final(self) -> FinalMarks:
        return self.records.final

    @property
    def position(self) -> Position:
        return self.student, self.part

    def take(self, request: dict[str, Any]) -> None:
        """Carry out a request from the browser, which comes with whatever was typed."""
        self.drafts[self.position] = self.drafts.get(self.position, {}) | request.get("typed", {})
        self.was_refused = True  # It stays so if an InputError cuts this method short.
        if request["action"] == "save":
            self._save(request.get("together", False))
        else:
            with suppress(InputError), self.records.folder.locked_within(0):  # A save will say why.
                self._refresh()
            self._navigate(request)
        self.was_refused = False

    def _navigate(self, request: dict[str, Any]) -> None:
        number = self.numbers.get(self.student, 0)
        match request:
            case {"action": "back"} if self.visited:
                self.student, self.part = self.visited.pop()
            case {"action": "back"}:
                self.student = self.names[number - 1]
            case {"action": "next"}:
                self._go((self.names[(number + 1) % len(self.names)], self.part))
            case {"action": "find", "text": text}:
                self._go((self._found(text), self.part))
            case {"action": "first waiting", "part": part}:
                self._go(self._next_waiting(part))
            case {"action": "go", "student": student, "part": part}:
                self._go((student, part))

    def _go(self, position: Position | None) -> None:
        if position and position != self.position:
            self.visited.append(self.position)
            self.student, self.part = position

    def _found(self, text: str) -> str:
        """The student with this name or id, or the only one with this text in their name."""
        names = self.final.decisions.students.candidates(text)
        names = names or [name for name in self.names if text.strip().casefold() in name.casefold()]
        if not names:
            raise InputError(f"No student's name has {text} in it.")
        if len(names) > 1:
            raise InputError(f"{text} could be {short_list(names)}.")
        return names[0]

    def _save(self, together: bool) -> None:
        """Save what the boxes show, and move on."""
        as_drawn, typed = self._state(), self._shown()
        with self.records.folder.locked_within(SECONDS_TO_WAIT):
            self._refresh()
            if self._state() != as_drawn:
                raise InputError(f"Not saved: {self._what_changed(as_drawn[0])}")
            if decisions := self._decisions_for(typed, together):
                self.records.decide(*decisions)
                self.say(_about_saved(decisions), "good")
        del self.drafts[self.position]
        start = 0 if self.part == TOTAL else self.numbers[self.student] + 1
        self._go(self._next_waiting(self.part, start))

    def _decisions_for(self, typed: Typed, together: bool) -> list[Decision]:
        text, comment = typed["points"].strip(), typed["comment"].strip()
        marks = self._marks_with_this_cause() if together else []
        titles = [mark.title for mark in marks] or [self.part]
        points = self.final.points_table.parse(text, *titles)
        if self.part == TOTAL and points and not text.startswith(tuple("+-−–")):
            raise InputError(f"Type -{text} to take points off, or +{text} to add them.")
        if comment.isdigit():
            raise InputError(f"Is {comment} the points? A comment needs a word in it.")
        decision = Decision(self.student, self.part, points, comment)
        if marks and points is not None:
            return _shared_out(decision, marks)
        is_nothing = decision.is_blank and not self.final.decisions.of(*self.position)
        return [] if is_nothing else [decision]

    def _refresh(self) -> None:
        graded = self.records.graded
        self.records.refresh()
        if self.records.graded is not graded:
            self._list_students()

    def _list_students(self) -> None:
        self.names = list(self.final.students)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.screen.students = [(each.name, each.late) for each in self.records.graded.students]

    def _next_waiting(self, part: str, start: int = 0) -> Position | None:
        """The first mark that waits: in this part from student number `start`, then in the next."""
        titles = self.final.points_table.titles
        first = titles.index(part) if part in titles else 0
        for title in titles[first:] + titles[: first + 1]:
            if waiting := self.final.waiting[title]:
                for name in islice(self.names, start, None):
                    if name in waiting:
                        return name, title
            start = 0
        return None

    def _mark(self) -> FinalMark | None:
        student = self.final.students.get(self.student)
        return student.marks.get(self.part) if student else None

    def _marks_with_this_cause(self) -> list[FinalMark]:
        mark = self._mark()
        return self.final.students[self.student].open_for_the_same_cause(mark) if mark else []

    def _shown(self) -> Typed:
        """What the boxes hold: the draft, or else the saved decision."""
        shown = {"points": "", "comment": ""}
        if decision := self.final.decisions.last(*self.position):
            shown["comment"] = decision.comment
            if decision.points is not None:
                shown["points"] = format(decision.points, "+g" if self.part == TOTAL else "g")
        return shown | self.drafts.get(self.position, {})

    def _state(self) -> tuple[list[Decision], object]:
        """This part's decisions, and a value that changes if its file or its worth does."""
        marks = [(mark.title, mark.fingerprint) for mark in self._marks_with_this_cause()]
        return self.final.decisions.of(*self.position), (self.student in self.final.students, marks)

    def _what_changed(self, decisions_as_drawn: list[Decision]) -> str:
        decisions = self.final.decisions.of(*self.position)
        if decisions and decisions != decisions_as_drawn:
            return f"someone has just given {decisions[-1]}. Enter replaces that with yours."
        return "this part has changed since it was shown. Look again."

    def redraw(self) -> None:
        student = self.final.students.get(self.student) or self.final.students[self.names[0]]
        self.student, self.part = student.name, self.part if self.part in student.marks else TOTAL
        mark = self._mark()
        html = render(
            "marking.html",
            final=self.final,
            student=student,
            mark=mark,
            part=self.part,
            decision=self.final.decisions.last(*self.position),
            shown=self._shown(),
            drafts=[position for position, typed in self.drafts.items() if typed],
            together=self._marks_with_this_cause(),
            notices=self.records.notices,
            comments=self._recent_comments(),
            facts=_facts(mark) if mark else [],
        )
        number = self.screen.view.get("number", 0) + 1
        self.screen.view = {"html": html, "refused": self.was_refused, "number": number}

    def _recent_comments(self) -> dict[str, float | None]:
        """The latest comments on this part, each with the points that it came with."""
        comments: dict[str, float | None] = {}
        for decision in islice(self.final.decisions.latest_first(self.part), 3 * MAX_COMMENTS):
            if decision.comment and len(comments) < MAX_COMMENTS:
                comments.setdefault(decision.comment, decision.points)
        return comments


def _shared_out(decision: Decision, marks: list[FinalMark]) -> list[Decision]:
    """A decision for each of the marks, with its share of the points. The first has the comment."""
    points, worth = decision.points or 0, sum(mark.worth for mark in marks)
    decisions: list[Decision] = []
    for mark in marks:
        share = min(mark.worth, round(points * mark.worth / worth, 2))
        comment = mark.comment if decisions else decision.comment
        decisions.append(Decision(decision.student, mark.title, share, comment))
        points, worth = points - share, worth - mark.worth
    return decisions


def _about_saved(decisions: list[Decision]) -> str:
    if len(decisions) == 1:
        return f"Saved {replace(decisions[0], comment='')}."
    points = sum(decision.points or 0 for decision in decisions)
    return f"Saved {points:g} for {decisions[0].student}, over {counted(len(decisions), 'part')}."


def _facts(mark: FinalMark) -> list[str]:
    """What the rubric can tell from the source, without running it."""
    has_source = mark.grade.source and mark.grade.checksum  # Format 1 stored neither.
    for part in parts_of(mark.grade.file):
        if part.name == mark.automatic.name and part.marker_notes and has_source:
            with suppress(*UNPARSABLE):
                return part.marker_notes(mark.grade.source)
    return []
