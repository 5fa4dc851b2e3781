"""Escape times in long integers, sharing no code with the engine."""

from fractions import Fraction


def exact_count(view, size, col, row, max_iter, nudge=(0, 0)):
    """The count of one pixel, with c moved by `nudge` pixels."""
    pitch = Fraction(view.width) / size[0]
    bits = 128 + 2 * pitch.denominator.bit_length()
    re = Fraction(view.re) + (Fraction(2 * col + 1 - size[0], 2) + nudge[0]) * pitch
    im = Fraction(view.im) - (Fraction(2 * row + 1 - size[1], 2) + nudge[1]) * pitch
    cx, cy, limit = round(re * 2**bits), round(im * 2**bits), 4 << 2 * bits
    x = y = xx = yy = 0
    for n in range(1, max_iter + 1):
        x, y = (xx - yy >> bits) + cx, (2 * x * y >> bits) + cy
        xx, yy = x * x, y * y
        if xx + yy > limit:
            return n
    return 0


def wrong_pixels(counts, view, max_iter, pixels):
    """Those with another count, unless moving c by a millionth of a pixel changes it too."""
    size, tiny = counts.shape[::-1], Fraction(1, 10**6)
    nudges = [(tiny, 0), (-tiny, 0), (0, tiny), (0, -tiny)]
    return [
        (col, row, int(counts[row, col]), right)
        for col, row in pixels
        if (right := exact_count(view, size, col, row, max_iter)) != counts[row, col]
        and all(exact_count(view, size, col, row, max_iter, nudge) == right for nudge in nudges)
    ]
