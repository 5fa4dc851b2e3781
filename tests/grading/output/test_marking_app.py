"""The marking app's answers to its page's requests. tests/browser/ presses the keys."""

import pytest

from cs42lib.grading.output.marking_app import MarkingApp
from tests.grading.classes import (
    BOARD,
    CRASHING,
    DESIGN,
    FAULTY,
    FILE,
    OAK,
    OUT,
    REGRADE,
    ask,
    decide,
    enter,
    rows,
    screen,
    totals,
    write,
)

pytestmark = pytest.mark.usefixtures("graded")


def boxes(app):
    return screen(app).select_one("[name=points]")["value"], screen(app).textarea.text


def saved():
    return [tuple(row.values()) for row in rows(OUT / "decisions.csv")]


def test_what_was_typed_survives_a_visit_to_another_part():
    app = MarkingApp("out")
    ask(app, "go", {"points": "12", "comment": "Half a"}, student="oak", part=BOARD)
    assert (boxes(app), "Typed, but not saved" in screen(app).text) == (("", ""), True)
    ask(app, "back")
    assert (boxes(app), saved()) == (("12", "Half a"), [])
    ask(app, "save")
    assert saved() == [("oak", DESIGN, "12", "Half a")]


def test_another_look_shows_the_old_decision_and_keeps_its_comment(cs42):
    decide(f"oak,{DESIGN},15,Tidy")
    write({f"class/{OAK}": FAULTY})
    cs42(*REGRADE)
    app = MarkingApp("out")
    assert (boxes(app), "Look again" in screen(app).text) == (("15", "Tidy"), True)
    enter(app, "15")
    assert saved() == [("oak", DESIGN, "15", "Tidy")] and "Look again" not in cs42(*REGRADE)


def test_a_refused_save_shows_the_other_markers_decision(runs):
    app = MarkingApp("out")
    decide("elm,,1,Mine", f"oak,{DESIGN},3,Untidy")
    said = enter(app, "15", "=Good")
    assert "Not saved" in said and "3 for oak" in said and "Untidy" in said
    assert boxes(app) == ("15", "=Good")
    assert "too many" in enter(app, "99")
    enter(app, "15")
    assert (saved(), runs) == ([("elm", "", "1", "Mine"), ("oak", DESIGN, "15", "'=Good")], [])


def test_a_save_is_refused_if_the_file_has_changed_since_it_was_shown(cs42):
    app = MarkingApp("out")
    write({f"class/{OAK}": FAULTY})
    cs42(*REGRADE)
    assert ("has changed" in enter(app, "15"), saved()) == (True, [])


def test_two_markers_keep_each_others_decisions():
    first, second = MarkingApp("out"), MarkingApp("out")
    ask(second, "next")
    enter(first, "15")
    enter(second, "9")
    assert saved() == [("oak", DESIGN, "15", ""), ("yew", DESIGN, "9", "")]


@pytest.mark.parametrize(("text", "student"), [("YE", "yew"), ("102", "yew"), ("elm", "oak")])
def test_a_student_is_found_by_typing(text, student):
    app = MarkingApp("out")
    assert ("No student" in ask(app, "find", text=text)) == (text == "elm")
    assert app.position == (student, DESIGN)


def test_a_change_to_the_total_needs_its_sign(cs42):
    app = MarkingApp("out")
    ask(app, "go", student="oak", part="")
    assert "Type -2 to take points off" in enter(app, "2")
    enter(app, "-2")
    cs42("export", "out")
    assert totals()["oak"] == ("18", "20")


def test_the_parts_that_one_crash_left_open_are_settled_together(cs42):
    write({f"class/elm_LATE_100_900_{FILE}": CRASHING})
    cs42(*REGRADE)
    app = MarkingApp("out")
    assert ("elm", True) in app.screen.students
    assert (app.student, "Settle together" in screen(app).text) == ("elm", True)
    assert "Saved 7 for elm, over" in enter(app, "7", "One slip.", together=True)
    assert sum(float(points) for _, _, points, _ in saved()) == pytest.approx(7)
    assert app.part == DESIGN
