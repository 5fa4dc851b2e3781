import pytest

from cs42lib import mandelbrot
from cs42lib.mandelbrot import View, escape_counts
from cs42lib.mandelbrot.app import MAX_ZOOM, PLACES, SIZE
from cs42lib.mandelbrot.picture import colorize, png_bytes


@pytest.fixture
def app():
    app = mandelbrot.app()
    yield app
    app.painter.wait()


def test_zooming_keeps_the_centre_and_makes_the_centre_sliders_finer(app):
    app.across.value, app.up.value = -10, 5
    app.zoom.value = 2
    assert app.view == View("-0.8", "0.15", "0.75")
    app.across.value = 20
    assert app.view == View("-0.65", "0.15", "0.75")


def test_the_picture_ends_on_the_newest_request(app, tmp_path):
    for zoom in range(1, 4):
        app.zoom.value = zoom
    app.across.value, app.iterations.value = -70, 40
    app.save()
    expected = png_bytes(colorize(escape_counts(app.view, SIZE, 40)))
    assert (tmp_path / "mandelbrot.png").read_bytes() == app.picture.png == expected


def test_each_place_is_reached_and_can_be_returned_to(app):
    for name, (re, im, zoom, _) in PLACES.items():
        app.place.value = name
        assert (app.view, app.place.value) == (View(re, im, 3 / 2**zoom), name)
        app.up.value = 3
        assert app.place.value is None


def test_the_deepest_zoom_is_drawn_and_an_all_black_picture_is_explained(app):
    app.zoom.value = MAX_ZOOM
    app.painter.wait()
    assert "100.0% black" in app.where.value
    assert "Nothing here has escaped" in app.message.value
