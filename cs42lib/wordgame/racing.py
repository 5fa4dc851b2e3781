"""The race. Each answer is timed once, so the same race can be judged under any time limit."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from cs42lib.common.errors import InputError, check_whole
from cs42lib.common.seeds import Seed, make_rng
from cs42lib.wordgame import handout
from cs42lib.wordgame.game import COMPUTER_SECONDS, TimedHand
from cs42lib.wordgame.handout import NO_WORD, Clock, Hand
from cs42lib.wordgame.players import (
    PLAYER_SECONDS,
    PLAYERS,
    Player,
    computer_player,
    timed,
    timed_student,
)

MAX_K = 5  # a player is not asked again once it has used this much of a hand's time
MAX_HANDS = 100

Ask = Callable[[Hand], tuple[str, float]]  # gives a player's word, and the seconds that it took


@dataclass
class Lane:
    """One player's answers in each hand, with their seconds, and why it stopped if it did."""

    name: str
    hands: list[list[tuple[str, float]]] = field(default_factory=list)
    fault: str = ""


class Race:
    """The computer's players and any others, on the same hands."""

    def __init__(
        self,
        players: Sequence[Player],
        words: Iterable[str],
        rule: str,
        hand_size: int,
        hands: int,
        seed: Seed,
        clock: Clock,
    ) -> None:
        if not all(map(callable, players)):
            raise InputError("A player is a function from a hand to a word, as in race(my_player).")
        check_whole("The number of hands", hands, 1, MAX_HANDS)
        rng = make_rng(seed)
        self.hands = [handout.deal_hand(hand_size, rng) for _ in range(hands)]
        self.hand_size, self.rule, self.clock = hand_size, rule, clock
        self.points_dict = handout.get_words_to_points(words, rule)
        self.unit = handout.get_time_limit(self.points_dict, 1, clock=clock)
        self.lanes = [self._run(name, None) for name in PLAYERS]
        self.lanes += [self._run(getattr(own, "__name__", "yours"), own) for own in players]
        played = {word for lane in self.lanes for hand in lane.hands for word, _ in hand}
        # A notebook keeps every race that it has shown, so let go of the other words.
        self.points_dict = {
            word: self.points_dict[word] for word in played & self.points_dict.keys()
        }

    def judge(self, lane: Lane, k: float) -> list[TimedHand]:
        """How each of the lane's hands goes under get_time_limit(points_dict, k)."""
        games = [self._game(hand, k) for hand in self.hands[: len(lane.hands)]]
        for game, answers in zip(games, lane.hands, strict=True):
            for word, seconds in answers:
                game.charge(seconds)
                if word != NO_WORD and not game.out_of_time:
                    game.play(word)
        return games

    def _game(self, hand: Hand, k: float) -> TimedHand:
        return TimedHand(hand, self.points_dict, k * self.unit, self.rule, COMPUTER_SECONDS)

    def _run(self, name: str, player: Player | None) -> Lane:
        lane = Lane(name)
        try:
            ask = self._ours(name) if player is None else self._students(player)
            gc.collect(1)  # now, or tidying up after the tables would land on the player's clock
            for hand in self.hands:
                lane.hands.append(self._answers(ask, self._game(hand, MAX_K)))
        except InputError as error:
            lane.fault = str(error)
        return lane

    def _ours(self, name: str) -> Ask:
        player = computer_player(name, self.points_dict, self.rule, self.hand_size)
        return partial(timed, player, clock=self.clock)

    def _students(self, player: Player) -> Ask:
        from cs42lib.running.student_functions import StudentFunction

        function = StudentFunction(player, PLAYER_SECONDS)
        return lambda hand: timed_student(function, (dict(hand),), self.clock)

    def _answers(self, ask: Ask, game: TimedHand) -> list[tuple[str, float]]:
        answers = []
        while game.hand:
            word, seconds = ask(game.hand)
            answers.append((word, seconds))
            game.charge(seconds)
            if word == NO_WORD or game.out_of_time:
                break
            game.play(word)
        return answers
