"""What this problem offers."""

from cs42lib.common.problem import Problem
from cs42lib.mastermind.engine.strategies import warm_up
from cs42lib.mastermind.handout import score

PROBLEM = Problem(
    name="mastermind",
    title="Mastermind",
    command="break the computer's code, or it yours",
    lesson="03-mastermind",
    homework="hw7pr3.py",
    self_test=lambda: f"a guess scores {score((0, 2, 0), (0, 0, 2))}",
    warm_up=warm_up,
)
