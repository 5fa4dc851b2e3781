"""From escape times to a coloured picture.

Whole-number escape times would give stripes. But a z that lands far beyond the circle was nearly
out one step earlier, so how far it lands tells the fraction of a step. Deep views have large times
that lie close together, so the palette is fitted to the times in a small trial picture.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from cs42lib.common.errors import InputError, check_choice, check_whole, quoted
from cs42lib.mandelbrot.engine.escape import Progress, Size, Tile, Tracer, check_picture
from cs42lib.mandelbrot.orbits import Counts, Ends, Floats, step_together
from cs42lib.mandelbrot.view import View, iterations_for

# Each runs from dark to light and back, so that no shape is told by hue alone.
PALETTES = {
    "ocean": "0a1445 1c5fb8 7fc4ee f4fbff ffc23d d9621a 4d1430",
    "ember": "1a0b2e 6b1d6e d1404f fb9a2c fdf3b0 c9714a 45203f",
    "forest": "07262b 14665c 5fae6e f1f3c4 d6a548 7a4a26 24222b",
    "ink": "14171f 667085 ffffff 9aa3b5",
    "plain": "ffffff",
}
SHADES = 1024  # in one trip round a palette
SHADES_PER_LOG = 250  # for each factor of e in the escape time
TRIAL = (48, 32)
EXTRA_STEPS = 5  # after escaping: enough for z to dwarf c, and too few to overflow
MAX_SAMPLES = 4
PHOTO_SIDE = 3000  # a larger photo is shrunk to this many pixels


def render(
    view: View,
    size: Size,
    *,
    max_iter: int | None = None,
    palette: str = "ocean",
    antialias: int = 1,
    photo: Image.Image | None = None,
    progress: Progress | None = None,
) -> Image.Image:
    """An RGB picture of the view, coloured by escape speed. The set is black, or shows the photo.

    max_iter follows the depth unless it is given. Each pixel is the mean of antialias × antialias
    points. `progress` is called with the share that is done, from any thread.

    >>> render(View(-0.5, 0, 3), (300, 200)).getpixel((150, 100))
    (0, 0, 0)
    """
    check_picture(view, size, max_iter)
    check_choice("palette", palette, PALETTES)
    check_whole("antialias", antialias, 1, MAX_SAMPLES)
    if photo is not None and not isinstance(photo, Image.Image):
        raise InputError(f"photo must be a picture from PIL.Image.open, not {quoted(photo)}.")
    tracer = Tracer(view, max_iter or iterations_for(view), progress)
    tracer.plan(size, antialias, others=TRIAL[0] * TRIAL[1])
    return Painter(tracer, palette, as_photo(photo) if photo else None).paint(size, antialias)


def as_photo(image: Image.Image) -> Image.Image:
    """A copy in RGB, the right way up and no larger than we need, with white behind clear parts."""
    name = getattr(image, "filename", "")
    vars(image)["filename"] = ""  # Pillow scrambles a turned TIFF that it can map by its name
    try:
        image.load()
    except OSError as error:
        raise InputError(f"The photo can't be read, and may be damaged: {error}.") from None
    finally:
        vars(image)["filename"] = name
    if (excess := max(image.size) / PHOTO_SIDE) > 1:
        width, height = (max(1, round(side / excess)) for side in image.size)
        if image.mode == "I;16B":  # which Pillow resizes as if its bytes were the other way round
            image = Image.fromarray(np.asarray(image).astype(np.uint16))
        image = image.resize((width, height))
    image = ImageOps.exif_transpose(image)
    if image.mode[0] in "IF":  # Pillow would clip these greys to white, or round them to black
        greys = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        greys -= min(0, greys.min())
        whites = (65535,) if image.mode.startswith("I;16") else (1, 255, 65535)
        white = next((white for white in whites if greys.max() < white * 1.2), greys.max())
        image = Image.fromarray((greys * (256 / white)).clip(0, 255).astype(np.uint8))
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")


class Painter:
    """Paints one view at any size, always in the same colours."""

    def __init__(self, tracer: Tracer, palette: str, photo: Image.Image | None = None) -> None:
        self.tracer, self.palette, self.photo = tracer, palette, photo
        tiles: list[Tile] = []
        tracer.cover(TRIAL, lambda counts, *_: counts, lambda tile, *_: tiles.append(tile.ravel()))
        counts = np.concatenate(tiles)
        self.blank = not counts.any()
        self.flat = counts.all() and (np.ptp(counts) <= 1 or palette == "plain")
        self.low, self.spread = _range_of(counts)

    def paint(self, size: Size, samples: int = 1) -> Image.Image:
        """The picture, built tile by tile so that nothing else is of its size."""
        picture = _fitted(self.photo, size) if self.photo else Image.new("RGB", size)

        def finish(counts: Counts, ends: Ends, xs: Floats, ys: Floats) -> Tile:
            with np.errstate(over="ignore"):
                c = xs.astype(np.complex64) + (1j * ys).astype(np.complex64)[:, None]
            tile = colours(counts, ends, c, self.palette, self.low, self.spread)
            return tile if samples == 1 else np.asarray(_layer(tile).reduce(samples))

        def put(tile: Tile, left: int, top: int) -> None:
            layer = _layer(tile)
            picture.paste(layer, (left, top), layer)

        self.tracer.cover(size, finish, put, samples)
        return picture


def banded(counts: Counts, palette: str, photo: Image.Image | None, plain: bool) -> Image.Image:
    """A picture of whole-number escape times, in a colour for each. A `plain` one is all pale."""
    size, shades = (counts.shape[1], counts.shape[0]), _shades(palette)
    low, spread = _range_of(counts[::7, ::7])
    pale = shades[shades.view(np.uint8).reshape(-1, 4).sum(axis=1).argmax()]
    pixels = pale if plain else shades.take(_places(counts.astype(np.float32) - low, spread))
    layer = _layer((pixels * (counts != 0)).view(np.uint8).reshape(*counts.shape, 4))
    picture = _fitted(photo, size) if photo else Image.new("RGB", size)
    picture.paste(layer, mask=layer)
    return picture


def julia(c: complex, size: Size, width: float, palette: str) -> Image.Image:
    """The Julia set: one c for the whole picture, and each pixel as the first z."""
    xs, ys = ((np.arange(n) + 0.5 - n / 2) * width / size[0] for n in size)
    z = np.add.outer(-1j * ys, xs).ravel()
    counts, ends = step_together(z, np.full_like(z, c), 150)
    tile = colours(counts, ends, np.complex64(c), palette, 1, 3)
    return Image.fromarray(tile.reshape(size[1], size[0], 4)[..., :3])


def colours(
    counts: Counts, z: Ends, c: Ends | np.complex64, palette: str, low: float, spread: float
) -> Tile:
    """Red, green, blue and opacity for each point. Those that haven't escaped are clear."""
    with np.errstate(all="ignore"):  # far from the set z overflows, and fmin and fmax mend that
        for _ in range(EXTRA_STEPS):
            z *= z
            z += c
        early = np.log2(np.log2(np.fmin(abs(z), 1e38))) - EXTRA_STEPS
        places = _places(counts.astype(np.float32) - low - early, spread)
    pixels: Tile = _shades(palette).take(places) * (counts != 0)
    return pixels.view(np.uint8).reshape(*counts.shape, 4)


def _range_of(counts: Counts) -> tuple[float, float]:
    """Where the palette starts for these escape times, and how fast it moves on."""
    low, middle = np.percentile(counts[counts > 0], [1, 50]) if counts.any() else (0, 0)
    return float(low), max(3.0, float(middle - low) / 2)


def _places(times: Tile, spread: float) -> Tile:
    """Which of the palette's shades each time gets."""
    shades: Tile = np.log(np.fmax(1 + times / spread, 0.25)) * SHADES_PER_LOG
    return shades.astype(np.int32) & (SHADES - 1)


@cache
def _shades(palette: str) -> NDArray[np.uint32]:
    """One trip round the palette, with each shade's four bytes packed into one number."""
    stops = np.array([list(bytes.fromhex(stop + "ff")) for stop in PALETTES[palette].split()])
    places = np.linspace(0, len(stops), SHADES, endpoint=False)
    channels = [np.interp(places, range(len(stops)), each, period=len(stops)) for each in stops.T]
    return np.column_stack(channels).round().astype(np.uint8).view(np.uint32).ravel()


def _fitted(photo: Image.Image, size: Size) -> Image.Image:
    """The photo, cropped and scaled to this size. `reduce` does most of the shrinking quickly."""
    factor = max(1, min(photo.width // size[0], photo.height // size[1]))
    return ImageOps.fit(photo.reduce(factor), size)


def _layer(tile: Tile) -> Image.Image:
    """A tile for Pillow. In mode RGBa, a half-clear pixel's colours are already halved."""
    return Image.frombytes("RGBa", (tile.shape[1], tile.shape[0]), tile.tobytes())
