"""From escape times to a coloured picture, and from there to a PNG file."""

import io
import itertools
from pathlib import Path

import numpy as np
from PIL import Image

from cs42lib.errors import InputError
from cs42lib.mandelbrot.escape import Counts, Size, escape_counts
from cs42lib.mandelbrot.view import View

# Blue through white to orange and round again: a pair that colour-blind eyes can tell apart.
STOPS = [(16, 26, 84), (36, 110, 200), (236, 248, 255), (255, 176, 32), (128, 40, 40)]
DEFAULT_MAX_ITER = 500


def colorize(counts: Counts) -> Image.Image:
    """A palette picture: black for the set, and elsewhere a colour for each escape time."""
    # Counts climb ever faster towards the set; a cube root keeps the bands of colour wide.
    steps = np.arange(counts.max() + 1)
    shades = (1 + (np.cbrt(steps) - 1) * 51 % 255).astype(np.uint8)
    shades[0] = 0
    picture = Image.fromarray(shades[counts])
    picture.putpalette(_palette())
    return picture


def _palette() -> bytes:
    """Black, then 255 shades that run once round the stops."""
    places = np.linspace(0, len(STOPS), 255, endpoint=False)
    channels = [
        np.interp(places, range(len(STOPS)), channel, period=len(STOPS))
        for channel in zip(*STOPS, strict=True)
    ]
    return bytes(3) + np.column_stack(channels).astype(np.uint8).tobytes()


def render(view: View, size: Size, *, max_iter: int = DEFAULT_MAX_ITER) -> Image.Image:
    """An RGB picture of the view, coloured by escape speed.

    >>> render(View(-0.5, 0, 3), (300, 200)).getpixel((150, 100))
    (0, 0, 0)
    """
    return colorize(escape_counts(view, size, max_iter)).convert("RGB")


def png_bytes(picture: Image.Image) -> bytes:
    """The picture as the contents of a PNG file."""
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()


def save_png(png: bytes, path: Path | None = None) -> Path:
    """Write to the path, or else to the first free name of mandelbrot.png, mandelbrot-2.png..."""
    if path is None:
        names = (f"mandelbrot-{n}.png" if n > 1 else "mandelbrot.png" for n in itertools.count(1))
        path = next(free for free in map(Path, names) if not free.exists())
    try:
        path.write_bytes(png)
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}.") from None
    return path
