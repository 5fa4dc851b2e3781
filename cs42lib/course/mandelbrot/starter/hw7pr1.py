# CS 42, Assignment 7, Problem 1: the Mandelbrot set
# Name:
# Partner, if any:
#
# Replace each ... with your code. To see your marks so far, run:  cs42 grade hw7pr1.py


def mult(c, n):
    """c times n, using only addition.

    mult(6, 7) gives 42.
    """
    ...


def update(c, n):
    """z after n steps of z = z**2 + c, starting from 0.

    update(1, 3) gives 5.
    """
    ...


def inMSet(c, n):
    """False as soon as abs(z) > 2 within n steps, else True.

    inMSet(1, 3) gives False.
    """
    ...


def scale(pix, pix_max, float_min, float_max):
    """The value that lies pix/pix_max of the way from float_min to float_max.

    scale(100, 200, -2.0, 1.0) gives -0.5.
    """
    ...


def mset(width=300, height=200, n=25):
    """The picture, as picture[row][col]: True where x + yi is in the set.

    x is scale(col, width, -2, 1), and y is scale(row, height, -1, 1).
    Or draw it as the lab does, on a PNGImage from cs5png.py, and save that.
    mset(3, 2, 25) gives [[False, False, True], [True, True, True]].
    """
    ...


def main():
    """Draw the set in the terminal."""
    for row in mset(78, 26, 25) or []:
        print("".join("#" if inside else " " for inside in row))


if __name__ == "__main__":
    main()
