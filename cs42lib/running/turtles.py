"""A turtle that draws nothing, so that a program which also draws can run without a screen.

It can't say where it is or take a click. The points of a program that needs those are undecided.
"""

import re
from collections.abc import Callable

NEEDS_A_SCREEN = re.compile(r"^on|input$|cor$|^(pos|position|heading|distance|towards|window_.*)$")
NAMES = """Pen RawPen RawTurtle Screen ScrolledCanvas Shape Terminator Turtle TurtleScreen Vec2D
    addshape back backward begin_fill begin_poly bgcolor bgpic bk bye circle clear clearscreen
    clearstamp clearstamps clone color colormode degrees delay distance done dot down end_fill
    end_poly exitonclick fd fill fillcolor filling forward get_poly get_shapepoly getcanvas getpen
    getscreen getshapes getturtle goto heading hideturtle home ht isdown isvisible left listen lt
    mainloop mode no_animation numinput onclick ondrag onkey onkeypress onkeyrelease onrelease
    onscreenclick ontimer pd pen pencolor pendown pensize penup poly pos position pu radians
    register_shape reset resetscreen resizemode right rt save screensize seth setheading setpos
    setposition settiltangle setundobuffer setup setworldcoordinates setx sety shape shapesize
    shapetransform shearfactor showturtle speed st stamp teleport textinput tilt tiltangle title
    towards tracer turtles turtlesize undo undobufferentries up update width window_height
    window_width write write_docstringdict xcor ycor"""


def is_caused_by_stand_in(error: BaseException | None) -> bool:
    """Did Python refuse a value that our Turtle returned? It names the type only in its message."""
    return bool(re.search(r"\bTurtle\b", str(error)))


class TclError(Exception):
    """It has the name of the error that the real turtle raises when there is no screen."""

    __module__ = "turtle"


class Turtle:
    """Stands for the module, and for each turtle and screen that it makes."""

    __all__ = NAMES.split()

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __call__(self, *_: object, **__: object) -> "Turtle":
        return self

    def __getattr__(self, name: str) -> Callable[..., "Turtle"]:
        if name.startswith("_"):
            raise AttributeError(name)

        def refuse(*_: object, **__: object) -> Turtle:
            raise TclError(f"{name} needs a screen")

        if NEEDS_A_SCREEN.search(name):
            return refuse
        return Turtle if name == "Turtle" else self
