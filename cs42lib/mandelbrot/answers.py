"""The Mandelbrot set: Problem 1 of CS 42's Assignment 7, solved. Hand it in as hw7pr1.py.

Start at z = 0 and repeat z = z**2 + c. The set holds each c for which z stays small for ever.
"""


def mult(c: complex, n: int) -> complex:
    """c times n, using only addition."""
    result: complex = 0
    for _ in range(n):
        result = result + c
    return result


def update(c: complex, n: int) -> complex:
    """z after n steps of z = z**2 + c, starting from 0."""
    z: complex = 0
    for _ in range(n):
        z = z**2 + c
    return z


def in_mset(c: complex, n: int) -> bool:
    """False as soon as abs(z) > 2 within n steps, else True."""
    z: complex = 0
    for _ in range(n):
        z = z**2 + c
        if abs(z) > 2:
            return False
    return True


def escape_time(c: complex, n: int) -> int:
    """The first step, counting from 1, after which abs(z) > 2. If there is none in n steps, 0."""
    z: complex = 0
    for step in range(1, n + 1):
        z = z**2 + c
        if abs(z) > 2:
            return step
    return 0


def scale(pix: float, pix_max: float, float_min: float, float_max: float) -> float:
    """The value that lies pix/pix_max of the way from float_min to float_max."""
    share = pix / pix_max
    return float_min + share * (float_max - float_min)


def mset(width: int = 300, height: int = 200, n: int = 25) -> list[list[bool]]:
    """The picture, as picture[row][col]: True where in_mset(complex(x, y), n) is True.

    Scale col to an x from -2 to 1, and row to a y from -1 to 1.
    """
    picture = []
    for row in range(height):
        pixels = []
        for col in range(width):
            x = scale(col, width, -2, 1)
            y = scale(row, height, -1, 1)
            pixels.append(in_mset(complex(x, y), n))
        picture.append(pixels)
    return picture


def as_text(picture: list[list[bool]]) -> str:
    """The picture as one string: a line for each row, with # for True and a space for False."""
    text = ""
    for pixels in picture:
        for inside in pixels:
            if inside:
                text = text + "#"
            else:
                text = text + " "
        text = text + "\n"
    return text


def main() -> None:
    """Print the set as text, at a size that fits a terminal."""
    picture = mset(78, 26, 25)
    print(as_text(picture))


if __name__ == "__main__":
    main()
