import ast
import re
from functools import cache
from unittest.mock import Mock

import nbformat
import pytest
from ipywidgets.widgets import widget

from cs42lib import InputError, mastermind
from cs42lib.mastermind import answers, handout
from cs42lib.mastermind.handout import all_codes, fits
from tests.helpers import ROOT, python


def guess(app, code):
    app.current_mode.pegs.choose(code)
    app.current_mode.submit.click()
    app.wait()


def test_the_secret_is_not_in_the_page_until_debug_or_the_end():
    app = mastermind.app(rounds=1, seed=0)
    assert "cs42-color" not in app.board.value
    app.debug.value = True
    assert app.board.value.count("cs42-color") == 4
    app.debug.value = False
    guess(app, [5, 5, 5, 5])
    assert app.board.value.count("cs42-color") == 8
    assert "ran out of rounds" in app.message.value
    assert app.current_mode.submit.disabled


def test_chosen_colours_wait_on_the_board_until_they_are_played():
    app = mastermind.app(seed=0)
    app.current_mode.pegs.holes[2].value = 5
    assert "cs42-color-5" in app.board.value.partition("cs42-now")[2]
    assert app.current_mode.game.history == []
    app.current_mode.submit.click()
    assert "cs42-color" not in app.board.value.partition("cs42-now")[2]


def test_settings_apply_at_once_unless_a_game_is_under_way():
    app = mastermind.app(seed=0)
    app.holes.value = 2
    guess(app, [5, 5])
    game = app.current_mode.game
    app.colors.value = 20
    assert app.current_mode.game is game
    assert "New game" in app.message.value
    app.new_game()
    assert app.current_mode.pegs.holes[0].options == tuple(range(20))


def test_a_long_game_gains_rows():
    app = mastermind.app(rounds=42, seed=0)
    for turn in range(30):
        guess(app, [5, 5, 5, turn % 2])
        app.current_mode.submit.click()  # a double click costs no second round
    assert app.board.value.count("cs42-played") == 30
    assert "cs42-now" in app.board.value


def test_too_large_to_draw():
    with pytest.raises(InputError, match="from 1 to 20"):
        mastermind.app(holes=21)


def reply(app, black, white):
    app.current_mode.black.value, app.current_mode.white.value = black, white
    app.current_mode.submit.click()


def test_the_coach_can_join_a_game_and_its_hints_win():
    app = mastermind.app(seed=0)
    guess(app, [0, 0, 0, 0])
    assert not app.current_mode.notes.value
    app.coach.value = True
    assert "still possible" in app.current_mode.notes.value
    for _ in range(5):
        if not app.current_mode.game.over:
            app.current_mode.hint.click()
            app.current_mode.submit.click()
    assert "You got it" in app.message.value


def test_the_board_does_not_wait_for_the_coach():
    app, seen = mastermind.app(coach=True, seed=0), []
    app.current_mode.notes.observe(
        lambda change: seen.append((change["new"], app.board.value.count("cs42-played"))), "value"
    )
    guess(app, [0, 0, 0, 0])
    assert seen[0] == ("<p>The coach is thinking...</p>", 1)
    assert "still possible" in seen[1][0]


def test_a_conflict_is_flagged_and_undone():
    app = mastermind.app(mode="computer")
    reply(app, 0, 0)
    reply(app, 0, 0)
    assert app.board.value.count("cs42-flagged") == 2
    assert app.current_mode.submit.disabled
    app.current_mode.back.click()
    assert "cs42-flagged" not in app.board.value
    assert not app.current_mode.submit.disabled


def test_a_watched_secret_stays_when_the_strategy_changes():
    def backwards(holes, colors, history):
        return max(code for code in all_codes(holes, colors) if fits(code, history))

    app = mastermind.app(mode="watch", strategy=backwards, seed=0)
    secret = app.current_mode.pegs.code
    for strategy, opening in [(backwards, (5, 5, 5, 5)), ("knuth", (0, 0, 1, 1))]:
        app.strategy.value = strategy
        app.wait()
        app.current_mode.rest.click()
        app.wait()
        assert [app.current_mode.game.history[n][0] for n in (0, -1)] == [opening, secret]


def test_a_strategy_that_cannot_play_the_board_leaves_the_app_usable():
    app = mastermind.app(mode="watch", strategy="knuth", seed=0)
    app.holes.value = 7
    assert "Use the strategy best" in app.message.value
    app.strategy.value, app.holes.value = "best", 7
    app.current_mode.rest.click()
    assert (app.current_mode.game.holes, app.current_mode.game.won) == (7, True)


def test_a_refused_setting_is_put_back_and_the_advice_can_be_followed():
    app = mastermind.app(strategy="knuth", holes=10)
    app.mode.value = "watch"
    assert "Use the strategy best" in app.message.value
    assert app.mode.value == "play" and app.strategy in app.settings.children
    guess(app, [0] * 10)
    app.mode.value, app.holes.value = "computer", 9  # these wait for New game
    app.again.click()
    assert (app.mode.value, app.holes.value, len(app.current_mode.game.history)) == ("play", 10, 1)


def test_an_interrupted_search_leaves_the_app_usable(monkeypatch):
    app = mastermind.app(mode="watch")
    monkeypatch.setattr(
        "cs42lib.mastermind.breaker.next_guess", Mock(side_effect=KeyboardInterrupt)
    )
    app.holes.value = 5
    assert "Stopped" in app.message.value
    assert app.current_mode.game.holes == app.holes.value == 4


def test_replaced_controls_are_freed():
    app, counts = mastermind.app(using=[answers.score]), []
    for mode in ["computer", "watch", "play"] * 2:
        app.mode.value = mode
        app.again.click()
        counts.append(len(widget._instances))
    assert counts[:3] == counts[3:]


def random_code(holes, colors):
    return [1, 2, 3, 4]


def buggy_score(secret, guess):
    print("<secret>")
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    white = sum(color in secret for color in guess) - black
    return black, white


def test_a_round_that_their_score_gets_wrong_is_flagged_with_its_pairing():
    app = mastermind.app(using=[random_code, buggy_score], debug=True)
    assert "Running on your random_code and buggy_score." in app.caption.value
    for code, finding in [((0, 1, 3, 5), "✓ Every round"), ((1, 1, 2, 2), "Round 1 should be")]:
        app.wait()
        guess(app, code)
        assert finding in app.student.findings.value
    assert str(app).splitlines() == [
        "     1 2 3 4  The secret",
        "  0  0 1 3 5  ● ○ · · 1 black and 1 white",
        " ⚠1  1 1 2 2  ● ○ ○ ○ 1 black and 3 white",
    ]
    assert re.findall(r'x1="(.*?)%" x2="(.*?)%".*?cs42-(\w+)', app.student.findings.value) == [
        ("12.5", "12.5", "solid"),
        ("37.5", "62.5", "dashed"),
    ]
    assert "&lt;secret&gt;" in app.student.findings.value
    app.mode.value = "computer"
    app.again.click()
    assert "no use for your random_code or buggy_score" in app.caption.value


def test_a_score_that_spoils_the_secret_gets_no_tick():
    def score(secret, guess):
        pegs, secret[0] = answers.score(secret, guess), -1
        return pegs

    app = mastermind.app(using=[random_code, score])
    app.wait()
    guess(app, (0, 1, 3, 5))
    assert "changed the secret from [1, 2, 3, 4] to [-1, 2, 3, 4]" in app.student.findings.value
    assert "✓" not in app.student.findings.value
    assert app.current_mode.game.secret == (1, 2, 3, 4)


def test_a_watched_strategy_wins_whatever_their_score_says():
    def score(secret, guess):
        return [9, -1]

    app = mastermind.app(mode="watch", using=score, seed=0)
    app.current_mode.rest.click()
    app.wait()
    assert str(app).count("⚠") == len(app.current_mode.game.history) > 1
    assert app.current_mode.game.won


def test_a_seed_fixes_their_secret():
    apps = [mastermind.app(holes=20, using=answers.random_code, debug=True, seed=1) for _ in "ab"]
    for app in apps:
        app.wait()
    assert str(apps[0]) == str(apps[1]) and "?" not in str(apps[0])


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("random_code", lambda holes, colors: None, "is not written yet"),
        ("random_code", lambda holes, colors: [colors] * holes, "4 colours, each from 0 to 5"),
        ("score", lambda secret, guess: secret[4], "IndexError"),
        ("score", lambda secret, guess: "10", "two whole numbers"),
        ("score", lambda secret, guess: 1, "returned 1, but"),
        ("strategy", lambda holes, colors, history: history[0], "history[0]"),
        ("strategy", lambda holes, colors, history: (0, 0), "returned (0, 0), but"),
    ],
)
def test_their_fault_is_a_message_and_costs_no_round(name, function, message):
    function.__name__ = name
    given = (
        {"strategy": function, "mode": "computer"} if name == "strategy" else {"using": function}
    )
    app = mastermind.app(**given)
    if name == "score":
        guess(app, [0, 0, 0, 0])
    app.wait()
    assert f"Your {name}" in app.message.value and message in re.sub(
        "<[^>]*>", "", app.message.value
    )
    assert not app.current_mode.game.history
    assert app.current_mode.submit.disabled == (name != "score")


def test_no_reason_is_invented_for_their_strategy():
    app = mastermind.app(mode="computer", strategy=lambda holes, colors, history: [0] * holes)
    app.wait()
    reply(app, 0, 0)
    app.wait()
    assert app.message.value.endswith("would have scored 4 black and 0 white.</p>")


def test_a_change_of_control_cancels_an_endless_strategy():
    def endless(holes, colors, history):
        while history:
            pass
        return (0, 0, 1, 1)

    app = mastermind.app(mode="watch", strategy=endless, seed=0)
    app.wait()
    app.current_mode.rest.click()
    assert "Your endless may take" in app.message.value
    app.strategy.value = "knuth"
    app.current_mode.rest.click()
    app.wait()
    assert "I got it" in app.message.value and not app.caption.value


def test_the_standard_game_never_loads_the_compiler():
    script = """
import sys
from cs42lib import mastermind
app = mastermind.app(coach=True, seed=0)
for button in app.current_mode.submit, app.current_mode.hint, app.current_mode.submit:
    button.click()
assert len(app.current_mode.game.history) == 2
for strategy in mastermind.STRATEGIES:
    app = mastermind.app(mode="watch", strategy=strategy, seed=0)
    app.current_mode.rest.click()
    assert app.current_mode.game.won
print("numba" in sys.modules)
"""
    assert python("-c", script).stdout == "False\n"


@pytest.mark.parametrize(("holes", "colors"), [(1, 1), (2, 9), (5, 3), (7, 6)])
def test_the_lessons_strategy_wins_on_any_board(holes, colors):
    lesson = nbformat.read(ROOT / "notebooks/further/03-mastermind.ipynb", as_version=4)
    names = {"mastermind": mastermind, "handout": handout, "cache": cache}
    for node in ast.parse("\n".join(c.source for c in lesson.cells if c.cell_type == "code")).body:
        if getattr(node, "name", "") in ("possible", "my_strategy"):
            exec(ast.unparse(node), names)
    app = mastermind.app(holes=holes, colors=colors, mode="watch", strategy=names["my_strategy"])
    app.wait()
    app.current_mode.rest.click()
    app.wait()
    assert "I got it" in app.message.value
