"""The app on a student's own functions."""

import re
import threading
import time
from html import unescape

import pytest

from cs42lib import InputError, wordgame
from cs42lib.wordgame import answers
from cs42lib.wordgame.ui import student_code
from tests.wordgame.test_app import letters, play

WORDS = ["him", "cam", "ham", "mam", "chiz", "hit", "am"]


def start(*using, **options):
    app = wordgame.app(using=using, hand="acihmmz", **options)
    app.handle(lambda: app.use_words(wordgame.Lexicon(WORDS)))
    return app


def named(name, function):
    function.__name__ = name
    return function


def shown(app):
    return unescape(re.sub("<[^>]*>", "", app.message.value + app.findings.value))


def let_it_play(app):
    play(app, (".", 1))
    app.worker.wait()
    while app.match.phase == "thinking":
        app.rack.press("alarm", seconds=1)


@pytest.mark.parametrize("rule", ["classic", "letters", "flat"])
@pytest.mark.parametrize("player", [answers.pick_best_word, answers.pick_best_word_faster])
def test_right_functions_raise_no_doubt(player, rule, words):
    using = [answers.is_valid_word, answers.update_hand, player]
    app = wordgame.app(using=using, rule=rule, hand_size=10, seed=0)
    app.handle(lambda: app.use_words(wordgame.Lexicon(words[::40], rule)))
    assert f"is_valid_word, update_hand and {player.__name__}." in app.children[2].value
    for _ in range(8):
        best = app.match.lexicon.best_word(app.match.hand)
        play(app, ("xx", 1), (best, 1), (".", 1))
        app.worker.wait()
        app.rack.press("skip")
        assert [bool(game.plays) for game in app.match.turns.values()] == [best != "."] * 2
        assert (app.match.phase, app.findings.value) == ("over", "")
        app.dealer.click()


def test_their_referee_decides_and_is_doubted():
    app = start(named("is_valid_word", lambda word, hand, points: word in points and word != "cam"))
    play(app, ("cam", 1))
    assert "refused 'cam'. Ours allows it." in shown(app)
    play(app, ("hit", 1))
    assert "allowed 'hit'. Ours doesn't. You can't make 'hit': your hand has no t." in shown(app)
    assert (letters(app), app.match.game.points) == ("acmmz", 18)


def test_their_update_hand_lays_out_the_tiles():
    app = start(named("update_hand", lambda h, word: {x: h[x] for x in h if x not in word}))
    play(app, ("him", 1))
    assert letters(app) == "acz"
    assert "left A C Z. Ours leaves A C M Z." in shown(app)


@pytest.mark.parametrize("name", ["update_hand", "buggy_update_hand"])
def test_a_changed_hand_spoils_the_replay_and_a_hunt_is_not_given_away(name):
    def in_place(hand, word):
        for letter in word:
            hand[letter] -= 1
        return hand

    app = start(named(name, in_place))
    play(app, ("him", 1), ("cam", 1), (".", 1))
    assert ("changed the hand" in shown(app)) == (name == "update_hand")
    app.replayer.click()
    play(app)
    assert letters(app) == "z"
    assert "Last time this hand had A C I H M M Z. Now it has Z." in shown(app)


def test_their_functions_cannot_spoil_our_words():
    def is_valid_word(word, hand, points_dict):
        hand.clear()
        return points_dict.pop(word) > 0

    app = start(is_valid_word)
    play(app, ("him", 1))
    assert "from A C H I M M Z to no tiles" in shown(app)
    assert (letters(app), "him" in app.match.lexicon.points) == ("acmz", True)


def test_apps_share_a_table_unless_a_function_has_changed_it():
    first, second = (wordgame.app(using=answers.is_valid_word) for _ in range(2))
    table = first.match.tables["is_valid_word"]
    assert table is second.match.tables["is_valid_word"]
    del table["him"]
    assert "him" in wordgame.app(using=answers.is_valid_word).match.tables["is_valid_word"]


def test_their_player_is_charged_its_real_time():
    def pick_best_word(hand, points_dict):
        time.sleep(0.03)
        return "him" if hand.get("h") else "hit"

    app = start(pick_best_word)
    let_it_play(app)
    [(word, _, seconds)] = app.match.game.plays
    assert (word, seconds) == ("him", round(app.match.real_seconds[0], 4))
    assert seconds >= 0.03
    assert "It thought for" in app.turns.value
    assert "chose 'him', but 'chiz' has more points" in shown(app)
    assert "From A C M Z, your pick_best_word chose 'hit'. You can't make" in shown(app)


def faulty(kind):
    def stub(*_): ...

    def crash(*_):
        return {}["q"]

    def wrong_type(*_):
        return ["him"]

    def endless(*args):
        while args:
            pass

    return locals()[kind]


@pytest.mark.parametrize("name", [*student_code.REFEREES, *student_code.PLAYERS])
@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("stub", "is not written yet"),
        ("crash", 'return {}["q"]'),
        ("wrong_type", 'return ["him"]'),
        ("endless", "ran out of time after 0.05 s"),
    ],
)
def test_a_fault_is_shown_and_the_game_goes_on(name, kind, said, monkeypatch):
    monkeypatch.setitem(student_code.StudentCode.SECONDS, name, 0.05)
    app = start(named(name, faulty(kind)))
    if name in student_code.PLAYERS:
        let_it_play(app)
    else:
        play(app, ("him", 1))
    assert f"Your {name} " in shown(app)
    assert said in shown(app)
    assert (letters(app), app.match.game.plays) == ("acihmmz", [])
    app.rack.press("finish")
    app.dealer.click()
    assert app.match.fresh


@pytest.mark.parametrize("how", ["skip", "setting", "clock"])
def test_a_player_that_is_still_thinking_can_be_stopped(how, monkeypatch):
    monkeypatch.setitem(student_code.StudentCode.SECONDS, "pick_best_word", 30)
    began = threading.Event()

    def pick_best_word(hand, points_dict):
        while True:
            began.set()

    app = start(pick_best_word, time_limit=0.05 if how == "clock" else 60)
    play(app, (".", 0))
    assert began.wait(30)
    time.sleep(0.06)
    app.rack.press("alarm")
    if how == "setting":
        app.opponent.value = "friend"
    elif how == "skip":
        app.rack.press("skip")
    app.worker.wait()
    assert (app.match.phase, list(app.match.moves)) == ("over", [])
    assert app.match.game.out_of_time == (how == "clock")


def test_other_functions_are_refused():
    with pytest.raises(InputError, match="can use is_valid_word, update_hand"):
        wordgame.app(using=[answers.sub_multisets])
