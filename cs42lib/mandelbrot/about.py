"""What this problem offers."""

from cs42lib.common.problem import Problem
from cs42lib.mandelbrot.engine.escape import warm_up
from cs42lib.mandelbrot.handout import mset

PROBLEM = Problem(
    name="mandelbrot",
    title="The Mandelbrot set",
    command="save a picture of the Mandelbrot set",
    lesson="01-mandelbrot",
    homework="hw7pr1.py",
    self_test=lambda: f"{sum(map(sum, mset())):,} pixels are in the set",
    warm_up=warm_up,
)
