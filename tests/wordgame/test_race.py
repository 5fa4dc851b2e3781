from itertools import count

import pytest

from cs42lib import InputError, wordgame


@pytest.fixture
def short(words):
    return [word for word in words if len(word) <= 3]


def test_the_slider_decides_who_runs_out_of_time(short):
    ticks, points = count(), wordgame.get_words_to_points(short)

    def slow(hand):
        next(ticks)
        return wordgame.pick_best_word(hand, points)

    app = wordgame.race(slow, words=short, hands=4, clock=ticks.__next__)  # k = 1 allows 1 tick
    race = app.race
    scan, faster, lexicon, plan, mine = race.lanes
    assert repr(app) == "<Race of scan, faster, lexicon, plan, slow: 4 hands>"
    assert scan.hands == faster.hands == lexicon.hands
    assert [len(game.plays) for game in race.judge(scan, 1)] == [1, 1, 1, 1]
    assert [len(game.plays) for game in race.judge(mine, 1)] == [0, 0, 0, 0]
    assert [len(game.plays) for game in race.judge(mine, 2)] == [1, 1, 1, 1]
    for planned, greedy in zip(race.judge(plan, 5), race.judge(scan, 5), strict=True):
        assert planned.points >= greedy.points > 0
    assert app.lanes.value.count("4 of 4") == 5
    app.k.value = 5
    assert app.lanes.value.count("0 of 4") == 4
    assert "allows 5 s" in app.message.value


def endless(hand):
    while hand:
        pass


def stub(hand): ...


@pytest.mark.parametrize(
    ("player", "fault"),
    [
        (lambda hand: 1 / 0, "ZeroDivisionError: division by zero at line"),
        (lambda hand: hand.get("?"), "returned nothing, but the app needs a word"),
        (endless, "Your endless ran out of time after 0.1 s"),
        (stub, "Your stub is not written yet"),
        (lambda hand: exit(), "called exit()"),
        (lambda hand: "<b>", "&lt;b&gt;"),
        (lambda hand: hand.clear() or "zzzz", "your hand has"),
    ],
)
def test_a_faulty_player_is_explained_and_the_others_race(player, fault, short, monkeypatch):
    monkeypatch.setattr("cs42lib.wordgame.racing.PLAYER_SECONDS", 0.1)
    app = wordgame.race(player, words=short, hands=2, clock=lambda: 0)
    assert fault in app.lanes.value
    assert app.lanes.value.count("0 of 2") == 4


def test_players_sit_out_a_hand_beyond_their_limit(short):
    lanes = wordgame.race(words=short, hand_size=23, hands=1).race.lanes
    assert ["up to 22" in lane.fault for lane in lanes] == [False, True, False, True]


def test_a_player_must_be_a_function():
    with pytest.raises(InputError, match="function from a hand"):
        wordgame.race("him")
