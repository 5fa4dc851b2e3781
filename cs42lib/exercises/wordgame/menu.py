"""The lesson's own part of the word game: each letter that its menu offers does what it says."""

from dataclasses import replace
from functools import partial

from cs42lib.exercises.part_result import PartResult
from cs42lib.exercises.program_run import ProgramRun, choices_in, prompt_key
from cs42lib.exercises.submission import Submission
from cs42lib.exercises.wordgame.seating import Seating, takes_words
from cs42lib.exercises.wordgame.table import THE_LIMIT, WORDS, Way, is_hand
from cs42lib.exercises.wordgame.timed_hand import Dealer, time_left, timed_points
from cs42lib.running.clock import Clock
from cs42lib.wordgame.handout import Hand


class Visit(ProgramRun):
    """Some choices at the menu. The hands are noted, and not played."""

    def __init__(self, submission: Submission, menu: str, choices: str) -> None:
        super().__init__(submission, {}, Clock())
        self.menu, self.choices = menu, list(choices)
        self.hands: list[tuple[int, Hand]] = []  # each with the number of the choice that led to it
        self.limits: list[list[float]] = []  # the numbers that each hand was given
        self.run({"load_words": lambda _: WORDS.copy, "play_hand": lambda _: self._play}, None)
        if self.failure:
            raise self.crash()
        if not self.ended and self.typed[-1:] == ["60"] and prompt_key(self.printed[-1]) != menu:
            raise self.undecided("We couldn't follow the questions that come after its menu.")

    def reply(self, question: str) -> str | None:
        if prompt_key(question) != self.menu:  # as for a time limit
            if self.typed[-1:] == ["60"]:
                return None
            self.record_typed("60")
            return "60"
        if not self.choices:
            return None
        self.record_turn(question, self.choices[0])
        return self.choices.pop(0)

    def _play(self, *args: object, **keywords: object) -> None:
        given = [*args, *keywords.values()]
        hand = next((dict(each) for each in given if is_hand(each)), {})
        print(f"[play_hand is given {' '.join(sorted(''.join(x * n for x, n in hand.items())))}]")
        self.limits.append([each for each in given if isinstance(each, int | float)])
        self.hands.append((len(self.questions), hand))


def menu(seat: Seating) -> PartResult:
    """n deals a new hand, r and p play the same one again, and e ends the game."""
    asked, played = seat.tried[0].printed[0], seat.submission.spellings("play_hand")
    offered = set(choices_in(asked))
    others = {
        answer for key, answer in seat.tried[-1].extra_answers.items() if key != prompt_key(asked)
    }
    if not (played and offered >= {"n", "e"}) or (seat.whole_game and others - {THE_LIMIT}):
        return PartResult()  # a menu of its own, or none
    visit = partial(Visit, seat.submission, prompt_key(asked))
    again = "".join(sorted(offered & {"r", "p"}))
    run = visit(f"n{again}n{again}e")
    hands = [[hand for at, hand in run.hands if at == turn] for turn in range(len(run.outputs) + 9)]
    for turn, choice in enumerate(f"n{again}n{again}", 1):
        if len(hands[turn]) != 1:
            raise run.fault(f"After {choice!r} it should play one hand.", "menu", turn)
        if turn > 1 and (hands[turn] == hands[turn - 1]) == (choice == "n"):
            which = "a new hand" if choice == "n" else "the same hand again"
            raise run.fault(f"After {choice!r} it should play {which}.", "menu", turn)
    if run.choices or not run.ended or hands[len(run.questions)]:
        raise run.fault("It should offer its menu after each hand, and end after 'e'.", "menu")
    if (run := visit("?e")).hands:
        raise run.fault("It plays a hand after '?', which its menu doesn't offer.", "menu", 1)
    for choice in again:
        visit(f"{choice}e")  # before any deal
    if "p" in again:
        limits = (run := visit("npne")).limits
        if len(limits) == 3 and 60 in limits[2] and 60 not in limits[0]:
            note = "After 'p' and a limit of 60, 'n' gives the computer that limit too."
            raise run.fault(note, "menu", 3)
        for choice in f"n{again}":
            table = seat.search(Way(seat.submission, {prompt_key(asked): choice}), takes_words)[-1]
            if table.succeeded and bool(table.typed_words) != (choice == "p"):
                who = "ask a person for" if choice == "p" else "let the computer choose"
                raise table.fault(f"After {choice!r} it should {who} the words.", "menu", 0)
        person(seat, prompt_key(asked))
    return PartResult()


def person(seat: Seating, menu: str) -> None:
    """The hand that p starts is scored rightly, and against the limit that it asks for."""
    table = seat.search(Way(seat.submission, {menu: "p"}), takes_words)[-1]
    if not table.succeeded:
        raise table.undecided("We couldn't follow the hand that 'p' starts.")
    timed_points(Dealer(table.way))
    if THE_LIMIT in table.extra_answers.values():
        time_left(Dealer(replace(table.way, other_limit=1000)))
