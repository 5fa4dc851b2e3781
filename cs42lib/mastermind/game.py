"""One game of Mastermind. The console and the app both use this state."""

from collections.abc import Iterator, Sequence

from cs42lib.common.errors import InputError, check_whole, counted
from cs42lib.common.seeds import Seed
from cs42lib.mastermind.handout import Code, Score, matching_holes, random_code, score

MAX_HOLES = 100_000


class Game:
    """A secret code, and the guesses made at it so far.

    >>> game = Game(holes=3, rounds=10, colors=4, seed=1)
    >>> game.guess(game.secret), game.won
    (Score(black=3, white=0), True)
    """

    def __init__(self, holes: int, rounds: int, colors: int, seed: Seed = None) -> None:
        self.holes = check_whole("The number of holes", holes, 1, MAX_HOLES)
        self.rounds = check_whole("The number of rounds", rounds, 1)
        self.colors = check_whole("The number of colors", colors, 1)
        self.secret = random_code(holes, colors, seed)
        self.history: list[tuple[Code, Score]] = []

    @property
    def won(self) -> bool:
        """Was the last guess the secret?"""
        return bool(self.history) and self.history[-1][0] == self.secret

    @property
    def over(self) -> bool:
        """Is the game won, or are the rounds used up?"""
        return self.won or len(self.history) == self.rounds

    def guess(self, code: Sequence[int]) -> Score:
        """Play a round. A guess that is refused costs nothing."""
        if self.over:
            raise InputError("This game is over. Start a new one.")
        pegs = tuple(check_whole("A color", color, 0, self.colors - 1) for color in code)
        reply = score(self.secret, pegs)
        self.history.append((pegs, reply))
        return reply

    def verdict(self) -> str:
        """What to tell the player once the game is over."""
        if self.won:
            return f"You got it in {counted(len(self.history), 'round')}!"
        return f"You lose: you ran out of rounds. The code was {list(self.secret)}."


def pairing(secret: Sequence[int], guess: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Holes of the secret and of the guess whose pegs pair up: the black pairs, then the white."""
    black = matching_holes(secret, guess)
    yield from zip(black, black, strict=True)
    others = [hole for hole in range(len(secret)) if hole not in black]
    for color in sorted(set(guess)):
        tops, bottoms = ([h for h in others if code[h] == color] for code in (secret, guess))
        yield from zip(tops, bottoms, strict=False)
