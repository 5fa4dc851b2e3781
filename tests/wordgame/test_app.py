from types import SimpleNamespace

import pytest

from cs42lib import wordgame


@pytest.fixture
def time():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def app(time):
    return wordgame.app(hand="acihmmz", time_limit=8, rule="flat", clock=lambda: time.now)


def enter(app, word):
    app.handle(lambda: app.enter(word))


def test_the_handouts_second_transcript(app, time):
    time.now = 100  # looking at the face-down tiles is free
    app.starter.click()
    time.now += 6.47
    enter(app, " Him")
    assert "him earned 2.32 points" in app.message.value
    assert app.face.remaining == pytest.approx(1.53)
    time.now += 3.25
    enter(app, "cam")
    assert "Time is up! You scored 2.32 points. &#x27;cam&#x27; came too late." in app.message.value
    assert not app.face.running


def test_tiles_are_face_down_and_words_refused_until_the_clock_starts(app):
    enter(app, "him")
    assert "Start the clock first" in app.message.value
    assert "<sub>" not in app.tiles.value
    app.starter.click()
    assert app.tiles.value.count("<sub>") == 7


def test_nothing_but_time_changes_a_running_clock(app, time):
    app.starter.click()
    time.now = 5
    app.starter.click()
    app.limit.value = 300
    enter(app, "<b>")
    app.check_clock()
    assert (app.phase, app.face.remaining, len(app.game.hand)) == ("running", 3, 6)
    assert "&lt;b&gt;" in app.message.value
    time.now = 8.01
    app.check_clock()
    assert app.phase == "over"


def test_replay_restores_the_tiles_and_takes_the_new_limit(app):
    app.starter.click()
    enter(app, "him")
    app.limit.value = 30
    enter(app, ".")
    assert "You scored 15.00 points" in app.message.value
    app.replayer.click()
    assert repr(app) == "<Word game, waiting: 7 tiles, 30.0 s left, 0.00 points>"
