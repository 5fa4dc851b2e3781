import pytest

from cs42lib import InputError, mastermind


def guess(app, code):
    for dropdown, color in zip(app.pegs, code, strict=True):
        dropdown.value = color
    app.submit.click()


def test_the_secret_is_not_in_the_page_until_debug_or_the_end():
    app = mastermind.app(rounds=1, seed=0)
    assert "cs42-color" not in app.board.value
    app.debug.value = True
    assert app.board.value.count("cs42-color") == 4
    app.debug.value = False
    guess(app, [5, 5, 5, 5])
    assert app.board.value.count("cs42-color") == 8
    assert "ran out of rounds" in app.message.value
    assert app.submit.disabled


def test_settings_apply_at_once_unless_a_game_is_under_way():
    app = mastermind.app(seed=0)
    app.holes.value = 2
    guess(app, [5, 5])
    game = app.game
    app.colors.value = 20
    assert app.game is game
    assert "New game" in app.message.value
    app.new_game()
    assert app.pegs[0].options == tuple(range(20))


def test_a_long_game_gains_rows():
    app = mastermind.app(rounds=42, seed=0)
    for turn in range(30):
        guess(app, [5, 5, 5, turn % 2])
        app.submit.click()  # a double click costs no second round
    assert app.board.value.count("cs42-played") == 30
    assert "cs42-now" in app.board.value


def test_too_large_to_draw():
    with pytest.raises(InputError, match="from 1 to 20"):
        mastermind.app(holes=21)
