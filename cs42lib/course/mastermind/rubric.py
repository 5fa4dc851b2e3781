"""The rubric of Mastermind. Once the program's secret is known, so is every right score."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from cs42lib.checking.findings import Finding, Scope
from cs42lib.course.mastermind.board import rows_with, scores_in
from cs42lib.course.mastermind.design import design_facts
from cs42lib.course.mastermind.driver import (
    COLORS,
    GUESS,
    OPENING,
    EndedTooSoon,
    MastermindDriver,
    Miss,
)
from cs42lib.course.mastermind.exercises import RANDOM_CODE, SCORE
from cs42lib.course.mastermind.secret import changing_digits
from cs42lib.mastermind.answers import score
from cs42lib.rubric.console_driver import (
    ScriptedRun,
    conversation_check,
    main_trick,
    require_end_after,
    yes_and_no,
)
from cs42lib.rubric.parts import Part, PartFailed, any_of, passes
from cs42lib.rubric.program_run import prompt_key
from cs42lib.running.values import short_repr

WIN_WORDS = re.compile(r"\byou (got it|win|won)\b|congrat")
LOSS_WORDS = re.compile(r"\byou (lose|lost|ran out)\b|out of rounds")
BLACK, WHITE = 0, 1  # the indexes of a score


def prints_the_same_in_every_game(driver: MastermindDriver, debug: bool | None) -> bool:
    first = driver.game(4, 5, debug=debug).outputs[-1]
    return all(driver.game(4, 5, debug=debug).outputs[-1] == first for _ in range(5))


def random_secret(driver: MastermindDriver) -> list[Finding]:
    """It prints a random code before the first guess."""
    if prints_the_same_in_every_game(driver, debug=True):
        note = "After the three questions it prints the same in every game. With debug = True"
        note += " it should print the code there, and the code should be random."
        run = driver.last_run
        if passes(lambda: all(rows_with(m.secret, m.output) for m in driver.play(4, 5, 3))):
            raise run.fault(f"{note} It seems to print the code later.", certain=False)
        raise run.fault(note)
    codes_fit_the_game(driver, holes=4, colors=4)
    codes_fit_the_game(driver, holes=5, colors=6)
    if prints_the_same_in_every_game(driver, debug=None):
        note = "Its debug is False, but the handout asks for True. It should print the code."
        return [driver.last_run.fault(note).only_in(Scope.HOMEWORK)]
    return []


def codes_fit_the_game(driver: MastermindDriver, holes: int, colors: int) -> None:
    """Its codes have a peg for each hole, use every colour, and may repeat one."""
    games = driver.samples(holes, colors)
    secrets, run = list(map(driver.reader(holes, colors), games)), driver.last_run
    asked = f"With {holes} holes and {colors} colours,"
    if not all(secrets):
        note = f"{asked} it should print a code of {holes} numbers. It printed"
        raise run.fault(f"{note} {short_repr(games[-1].printed.strip())}", certain=holes != 4)
    if len(changing_digits([game.printed for game in games])) < holes:
        note = f"{asked} it should print a random code as {holes} numbers, but we can't find"
        raise run.fault(f"{note} that many digits that change from game to game.", certain=False)
    if all(len(set(secret)) == holes for secret in secrets):
        raise run.fault(f"None of {len(games)} codes had a colour twice. It should allow that.")
    if (used := sorted(set[int]().union(*secrets))) != list(range(colors)):
        raise run.fault(f"{asked} its codes should use 0 to {colors - 1}, but they use {used}.")


def scores_pegs(peg: int, driver: MastermindDriver) -> None:
    """Each guess gets the right number of BLACK pegs, or of WHITE ones."""
    misses = driver.submission.cached(many_misses, partial(many_misses, driver))
    for miss in misses:
        right = score(miss.secret, miss.guess)
        if any(got[peg] == right[peg] for got in miss.scores):
            continue
        if peg == WHITE and any(sum(got) == sum(right) for got in miss.scores):
            continue  # the total is right, so the fault is in the black pegs
        note = f"With the code {miss.secret}, the guess {miss.guess} should score"
        note += f" {right[BLACK]} black and {right[WHITE]} white"
        if not miss.scores:
            raise miss.run.unreadable(f"{note}, but we found no score that we can read.", miss.turn)
        black, white = miss.scores[0]
        note += f", not {black} and {white}. {classic_mistake(misses)}"
        clue = "".join(rows_with(miss.guess, miss.output)[-1:])
        raise miss.run.fault(note.strip(), turn=miss.turn, clue=clue)


def many_misses(driver: MastermindDriver) -> list[Miss]:
    """The wrong guesses of several games. A game that ends too soon fails a later part."""
    misses: list[Miss] = []
    for holes in [driver.holes] * 2 + [4] * 6:
        with suppress(EndedTooSoon):
            misses += driver.play(holes, 10, 9)
    return misses or [miss for _ in range(30) for miss in driver.play(4, 10, 1)]


def classic_mistake(misses: list[Miss]) -> str:
    """The advice for a wrong `score` that would give each guess the score that was printed."""
    scored = [miss for miss in misses if miss.scores]
    for advice, programs in SCORE.mistakes.items():
        for wrong_score in programs:
            if all(wrong_score(miss.secret, miss.guess) == miss.scores[0] for miss in scored):
                return advice
    return ""


def shows_the_board(driver: MastermindDriver) -> None:
    """The board is right in a first game, in a second, and with any number of holes."""
    keeps_every_row(driver)
    second_board(driver)
    if driver.failed_with_3_holes and passes(invalid_color, driver):
        note = "It plays a game of 4 holes, but it should play one of 3 too."
        raise driver.failed_with_3_holes.fault(f"{note} {driver.failed_with_3_holes.failure}")


def keeps_every_row(driver: MastermindDriver) -> None:
    """After six rounds, each guess is still there with its score and its own round."""
    misses = driver.play(4, 9, 6)
    run, last = misses[-1].run, misses[-1]
    for miss in misses:
        if not (rows := rows_with(miss.guess, last.output)):
            lines = last.output.count("\n")
            has_grown = lines >= misses[0].output.count("\n") + 5
            if has_grown or (lines >= 6 and not rows_with(last.guess, last.output)):
                raise run.unreadable("We couldn't read the guesses on its board.", last.turn)
            note = f"After six rounds, the board should show every guess, but {miss.guess} is gone."
            raise run.fault(note, turn=last.turn)
        now = {scores[0] for row in rows for scores in scores_in(row)}
        if now and now.isdisjoint(got for scores in scores_in(miss.output) for got in scores):
            note = f"The board's score for {miss.guess} should stay the same in later rounds."
            raise run.fault(note, turn=last.turn, clue=rows[0])
    labels = re.findall(r"(?im)^\W*round[ #]*\d+", last.output)
    if len(labels) >= len(misses) and len(set(labels[: len(misses)])) == 1:
        note = f"Every row of the board says {labels[0].strip()!r}. Each should have its own round."
        raise run.fault(note, last.turn, labels[0], certain=False)


def second_board(driver: MastermindDriver) -> None:
    """The second game's board has no row of the first game."""
    second = ["y", driver.holes, 5, COLORS, *driver.lines_for(GUESS[: driver.holes])]
    try:
        old, end = driver.play(4, 2, 2, second)
    except PartFailed:
        return  # a program that can't get so far fails a later part
    run = old.run
    if prompt_keys(run.outputs[end.turn + 2 :][:2]) == prompt_keys(run.outputs[1:OPENING]):
        for row in rows_with(old.guess, old.output):
            if scores_in(row) and row in run.outputs[-1].splitlines():
                note = f"A second game should start with an empty board, but it shows {old.guess}."
                raise run.fault(note, clue=row, credit=0.5)


def prompt_keys(texts: Iterable[str]) -> list[str]:
    return [prompt_key(text) for text in texts]


def ending(driver: MastermindDriver, rounds: int, misses: int, win: bool) -> set[str]:
    """Play a game to its end. Return the words of each line that it prints only then."""
    usual = driver.play(driver.holes, 5, 2)[0].run.outputs[OPENING:]
    driver.play(driver.holes, rounds, misses, win=win)
    run = driver.last_run
    if not run.ended and prompt_key(run.outputs[-1]) in prompt_keys(usual):
        why = "the code is guessed" if win else f"all {rounds} rounds are used"
        raise run.fault(f"Once {why}, the game should end, but it asked for another guess.")
    return line_keys(run.outputs[-1]) - line_keys("".join(usual)) - {""}


def line_keys(text: str) -> set[str]:
    return set(prompt_keys(text.splitlines()))


def winning(driver: MastermindDriver) -> None:
    """The right guess ends the game, with words that a loss doesn't get."""
    try:
        after_loss = ending(driver, 2, 2, win=False)
    except PartFailed:
        after_loss = None  # the next part checks how a lost game ends
    for misses in (2, 0):
        after_win = ending(driver, 5, misses, win=True)
        if after_loss is not None and after_win <= after_loss:
            note = "It should say that the player has won, but it says nothing that a loss doesn't."
            raise driver.last_run.fault(note, certain=False)


def losing(driver: MastermindDriver) -> None:
    """The game ends after its last round, in which the right guess still wins."""
    after_loss = ending(driver, 2, 2, win=False)
    if passes(winning, driver) and ending(driver, 3, 2, win=True) <= after_loss:
        raise driver.last_run.fault("A right guess in the last round should win, but it loses.")


def invalid_color(driver: MastermindDriver) -> None:
    """A colour that is too high is refused every time, and the highest one is taken."""
    shift, size = driver.palette[0], driver.lines_per_guess(driver.holes)
    for colors, bad in [(4, 10), (4, 4 + shift), (9, 9 + shift)]:
        # With whole rows, it doesn't matter if it asks again for the hole or for the row.
        wrong, right = (driver.lines_for([color] * driver.holes) for color in (bad, colors - 1))
        run = driver.game(driver.holes, 5, 2 * wrong + right, colors)
        first, second, valid = [*run.outputs[OPENING + size :: size], "", "", ""][:3]
        scored = [
            turn for turn in range(OPENING + 1, len(run.outputs)) if scores_in(run.outputs[turn])
        ]
        same_refusal = first == second and line_keys(valid) != line_keys(second)
        if scored != [OPENING + 3 * size] and not same_refusal:
            note = f"With {colors} colours it should refuse {bad} every time, even twice in a row,"
            note += f" and take {colors - 1}."
            if scored or driver.play(driver.holes, 5, 1)[0].scores:
                raise run.fault(note, turn=min(scored, default=-1))
            raise run.fault(note, certain=False)


def play_again(driver: MastermindDriver) -> None:
    """Every yes starts another game, and a no ends the program."""
    if any("again" in key for key in driver.style.extra_answers):
        note = "It offers another game before the first one. It should do so only after a game."
        raise driver.game(driver.holes, 2).fault(note, turn=0, certain=False)
    win, read = passes(ending, driver, 5, 0, True), driver.reader(driver.holes)
    first = OPENING + driver.lines_per_guess(driver.holes) * (1 if win else 2) + 1  # after "y"

    def after_a_game(lines: Iterable[object]) -> ScriptedRun:
        driver.play(driver.holes, 2, 0 if win else 2, lines, win)
        return driver.last_run

    def starts_again(yes: str) -> None:
        def second_game() -> Iterator[object]:
            rounds = 4
            yield from (yes, driver.holes, rounds, COLORS)
            secret = read(driver.snapshot(driver.holes, first + OPENING))
            if win and secret and set(secret) <= set(driver.palette):
                yield from [*driver.lines_for(secret), yes]

        run = after_a_game(second_game())
        asked = prompt_keys(run.outputs[first:])
        same = asked[1:OPENING] == prompt_keys(run.outputs[1:OPENING])
        if len(asked) <= OPENING or not (same or re.search("colou?r", "".join(asked[:OPENING]))):
            note = f"After {yes!r} it should start again, and ask for holes, rounds, colours."
            raise run.fault(note, turn=first)
        if run.ended:
            raise run.fault(f"It should play again after every {yes!r}, and not only the first.")

    yeses, noes = yes_and_no(after_a_game([]).outputs[-1])
    any_of(partial(starts_again, yes) for yes in yeses)
    any_of(partial(require_end_after, after_a_game, no) for no in noes)


def says_how_it_ended(driver: MastermindDriver) -> None:
    """It says when the rounds have run out, and counts the rounds of a win."""
    after_loss, lost = ending(driver, 2, 2, win=False), driver.last_run
    after_win = ending(driver, 5, 2, win=True)
    if after_loss <= after_win or "got it in 0" in lost.outputs[-1]:
        raise lost.fault("When the rounds run out, and only then, it should say so.")
    if any(map(WIN_WORDS.search, after_loss)) and any(map(LOSS_WORDS.search, after_win)):
        raise lost.fault(
            "It has the words for a win after a loss, and those for a loss after a win."
        )
    driver.play(driver.holes, 5, 1, win=True)  # No other number of this game is 2.
    said = re.search(
        r"\bgot it in.*?(round|guess|$)|\bin \d+ rounds", driver.last_run.outputs[-1], re.M
    )
    if said and re.findall(r"\d+", said[0]) != ["2"]:
        note = f"The second guess won, so it should say 2 rounds. It says {said[0]!r}."
        raise driver.last_run.fault(note, clue=said[0])


def asks_once(driver: MastermindDriver) -> None:
    """One answer is enough to start another game, or to end the program."""
    for answer in "yn":
        if not passes(driver.play, driver.holes, 2, 2, [answer, answer]):
            continue  # A program that asks once may crash at the second line.
        run = driver.last_run
        first, second, third = (prompt_key(text) for text in run.outputs[-3:])
        if run.typed[-2:] == [answer, answer] and first == second and (run.ended or third != first):
            raise run.fault(
                f"After {answer!r} it asks the same question again.", turn=len(run.outputs) - 2
            )


def hides_the_secret(driver: MastermindDriver) -> None:
    if len(changing_digits([driver.game(4, 5, debug=False).outputs[-1] for _ in range(6)])) >= 4:
        raise driver.last_run.fault("With debug = False, it should not print the secret code.")


game_check = partial(conversation_check, MastermindDriver)
CODE, BLACKS, BOARD = "A random code, shown by debug", "Black pegs", "The board"
WINNING, LOSING = "Winning", "Running out of rounds"
PARTS = [
    Part("The main trick", 1, game_check(main_trick)),
    Part(CODE, 2, game_check(random_secret), half_for=RANDOM_CODE),
    Part(BLACKS, 3, game_check(partial(scores_pegs, BLACK)), needs=[CODE], half_for=SCORE),
    Part("White pegs", 5, game_check(partial(scores_pegs, WHITE)), needs=[BLACKS], half_for=SCORE),
    Part(BOARD, 2, game_check(shows_the_board), needs=[CODE, BLACKS]),
    Part(WINNING, 2, game_check(winning), needs=[BLACKS, BOARD]),
    Part(LOSING, 2, game_check(losing), needs=[BLACKS, BOARD, WINNING]),
    Part("Invalid colours", 2, game_check(invalid_color), needs=[CODE, BLACKS]),
    Part("Playing again", 1, game_check(play_again), needs=[BLACKS, BOARD, WINNING, LOSING]),
    Part("Design and style", 20, marker_notes=design_facts),
    Part("Bonus parts", 0),
]
LESSON_PARTS = [
    Part("Saying how it ended", 0, game_check(says_how_it_ended)),
    Part("Asking once to play again", 0, game_check(asks_once)),
    Part("Turning debug off", 0, game_check(hides_the_secret)),
]
