"""The marking app. It reads the folder again at each event, and writes each decision at once."""

from contextlib import suppress
from pathlib import Path

import anywidget
import traitlets

from cs42lib.common.errors import InputError
from cs42lib.course.catalog import parts_of
from cs42lib.grading.decisions import TOTAL, Decision
from cs42lib.grading.final import FinalMark, FinalMarks
from cs42lib.grading.pages import render
from cs42lib.grading.results import ResultsFolder
from cs42lib.notebook.cells import UNPARSABLE
from cs42lib.widgets import asset
from cs42lib.widgets.frame import App


class Screen(anywidget.AnyWidget):
    """Shows marking.html. It sends one request, and waits for a new `view` before the next."""

    _esm = asset(__file__, "marking_app.js")
    view = traitlets.Dict().tag(sync=True)


class MarkingApp(App):
    """Shows one part of one student's work, and takes a decision on it."""

    def __init__(self, folder: str) -> None:
        super().__init__("Marking", render("marking.css"))
        self.path, self.screen = Path(folder), Screen()
        self.student, self.part = "", TOTAL
        self.state_when_drawn: object = None
        self.unsaved: dict[str, str] | None = None  # a request to save that was refused
        self.screen.on_msg(lambda _, request, __: self.handle(lambda: self.take(request)))
        self.add_class("cs42-marking")
        self.move_on(ResultsFolder(self.path).final_marks())
        self.lay_out(self.message, self.screen)

    def take(self, request: dict[str, str]) -> None:
        """Save points and a comment and move on, or else go to a student and a part."""
        self.unsaved = request if "points" in request else None
        if self.unsaved is None:
            self.student, self.part = request["student"], request["part"]
            return
        folder = ResultsFolder(self.path)
        final = folder.final_marks()
        if self._state(final) != self.state_when_drawn:
            raise InputError("Not saved: this part has changed since it was shown. Look again.")
        points = final.files.checked_points(self.part, request["points"])
        decision = Decision(self.student, self.part, points, request["comment"].strip())
        if points is not None or decision.comment or final.files.decisions[self.student, self.part]:
            folder.decide(final, decision)
            saved = "no points" if points is None else f"{points:g}"
            self.say(f"Saved {saved} for {self.student}, on {self.part or 'the total'}.", "good")
        self.unsaved = None
        self.move_on(folder.final_marks())

    def move_on(self, final: FinalMarks) -> None:
        """Go to the next mark that waits: in this part if there is one, and then in later parts."""
        marks = final.marks_of()
        places = [(mark.grade.student, mark.title) for mark in marks]
        start = places.index(here) + 1 if (here := (self.student, self.part)) in places else 0
        if mark := next((mark for mark in marks[start:] + marks[:start] if mark.waits), None):
            self.student, self.part = mark.grade.student, mark.title

    def redraw(self) -> None:
        html = self.screen.view.get("html", "")
        try:
            html = self._html(ResultsFolder(self.path).final_marks())
        finally:  # The browser waits for an answer, even if the files can't be read.
            number = self.screen.view.get("number", 0) + 1
            self.screen.view = {"html": html, "unsaved": self.unsaved, "number": number}

    def _html(self, final: FinalMarks) -> str:
        student = final.students.get(self.student) or next(iter(final.students.values()))
        mark = student.marks.get(self.part)
        self.student, self.part = student.name, mark.title if mark else TOTAL
        self.state_when_drawn = self._state(final)
        decisions = final.files.decisions
        earlier = [each for name in final.students for each in decisions[name, self.part]]
        return render(
            "marking.html",
            final=final,
            student=student,
            mark=mark,
            part=self.part,
            decision=final.files.last_decision(self.student, self.part),
            earlier={each.comment: each.points for each in earlier if each.comment},
            facts=_facts(mark) if mark else [],
        )

    def _state(self, final: FinalMarks) -> object:
        """A value that changes if this part's file, worth or decision does."""
        student = final.students.get(self.student)
        mark = student.marks.get(self.part) if student else None
        return bool(student), mark and mark.basis, final.files.decisions[self.student, self.part]


def _facts(mark: FinalMark) -> list[str]:
    """What the rubric can tell from the source, without running it."""
    has_source = mark.grade.source and mark.grade.checksum  # An earlier version saved neither.
    for part in parts_of(mark.grade.file):
        if part.name == mark.automatic.name and part.facts and has_source:
            with suppress(*UNPARSABLE):
                return part.facts(mark.grade.source)
    return []
