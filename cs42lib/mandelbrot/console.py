"""Save a picture of the Mandelbrot set as a PNG file: the lab's own, or any other window."""

import argparse
import os
import re
from pathlib import Path

import numpy as np
from PIL import Image

from cs42lib.errors import InputError, quoted
from cs42lib.mandelbrot.escape import Size, escape_counts
from cs42lib.mandelbrot.picture import DEFAULT_MAX_ITER, colorize, png_bytes, save_png
from cs42lib.mandelbrot.view import HOME, View
from cs42lib.paths import user_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `cs42 mandelbrot`."""
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="default: mandelbrot.png, or the next free name")
    add("--re", default=HOME.re, help="the centre's real part (default: %(default)s)")
    add("--im", default=HOME.im, help="the centre's imaginary part (default: %(default)s)")
    add("--width", default=HOME.width, help="how much of the plane to show (default: %(default)s)")
    add("--size", default="300x200", metavar="WxH", help="in pixels (default: %(default)s)")
    add("--max-iter", type=int, default=DEFAULT_MAX_ITER, metavar="N", help="default: %(default)s")
    add("--plain", action="store_true", help="black on white, not coloured by escape speed")


def run(arguments: argparse.Namespace) -> None:
    """Draw the picture and save it."""
    view, size = View(arguments.re, arguments.im, arguments.width), parse_size(arguments.size)
    path = None if arguments.output is None else output_path(arguments.output)
    counts = escape_counts(view, size, arguments.max_iter)
    picture = Image.fromarray(np.not_equal(counts, 0)) if arguments.plain else colorize(counts)
    print(f"Saved {save_png(png_bytes(picture.convert('RGB')), path)} ({size[0]}x{size[1]}).")


def parse_size(text: str) -> Size:
    """The width and height in a size as typed.

    >>> parse_size("900x600")
    (900, 600)
    """
    match = re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)
    if not match:
        raise InputError(f"The size must look like 900x600, not {quoted(text)}.")
    return int(match[1]), int(match[2])


def output_path(name: str) -> Path:
    """Check where the picture will go, before any time is spent on drawing it."""
    path = user_path(name)
    if path.suffix.lower() != ".png":
        raise InputError(f"The picture is a PNG, so its name must end in .png, unlike {name!r}.")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises for an overlong name)
        raise InputError(f"There is no folder {path.parent} to save the picture in.")
    return path
