"""The rubric of Mastermind. Once the program's secret is known, so is every right score."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from cs42lib.exercises.console_driver import NO, YES, ScriptedRun, by_talking, main_trick
from cs42lib.exercises.mastermind.design import design_facts
from cs42lib.exercises.mastermind.exercises import EXERCISES, SCORE
from cs42lib.exercises.mastermind.opponent import (
    COLORS,
    GUESS,
    OPENING,
    TOO_SOON,
    WRONG_SIZE,
    Opponent,
    Turn,
    rows_with,
    scores_in,
)
from cs42lib.exercises.part_result import PartFailed, any_of, passes, result_of
from cs42lib.exercises.program_run import prompt_key
from cs42lib.exercises.rubric import Part
from cs42lib.mastermind.answers import score

BLACKS = "wrong black pegs"


def random_secret(program: Opponent) -> None:
    secrets, printed = [], program.palette and len(program.place) == 1
    for _ in range(18):
        secret = program.peek(4, COLORS, program.submission.in_lesson).get(program.place)
        run = program.last_run
        if not (secret and printed):
            note = "With debug = True it should print the code, once it has asked for the colours."
            if program.submission.names.get("debug") is False and not program.submission.in_lesson:
                note = f"Its debug is False, but the handout asks for True. {note}"
            raise run.fault(note, "no debug line")
        secrets.append(tuple(secret))
    if len(set(secrets)) < 6:
        note = f"Its code should be random, but it keeps choosing {secret}."
        raise run.fault(note, "code isn't random")
    if all(len(set(secret)) == 4 for secret in secrets):
        raise run.fault("In 18 codes, no colour came twice, as any may.", "code has no repeats")
    if (used := sorted(set().union(*secrets))) != list(range(COLORS)):
        note = f"With {COLORS} colours its codes should use 0 to 3, but they use {used}."
        raise run.fault(note, "wrong range of colours")
    larger_secret(program)


def larger_secret(program: Opponent) -> None:
    """The code follows the answers, when holes and colours differ."""
    used: set[int] = set()
    for _ in range(30):
        if not (secret := program.peek(5, 6, program.submission.in_lesson).get(program.place)):
            note = "Asked for 5 holes and 6 colours, it should print a code that has 5 holes."
            raise program.last_run.fault(note, WRONG_SIZE)
        if max(used := used.union(secret)) == 5:
            return
    note = f"With 5 holes and 6 colours its codes should use 0 to 5, but they use {sorted(used)}."
    raise program.last_run.fault(note, "wrong range of colours")


def pegs(kind: int, program: Opponent) -> None:
    """The black pegs are right, if `kind` is 0, or else the white ones."""
    turns = program.submission.cached(pegs, partial(many_turns, program))
    if kind and result_of(partial(pegs, 0, program)).mistake == BLACKS:
        # A slip that spoils later rounds, such as a count that is never reset, has been charged.
        turns = [turn for _ in range(30) for turn in program.play(4, 10, 1)]
    right = [score(turn.secret, turn.guess) for turn in turns]
    for turn, pair in zip(turns, right, strict=True):
        # Whites that make up the right total have only the blacks' fault in them.
        if any(got[kind] == pair[kind] or (kind and sum(got) == sum(pair)) for got in turn.scores):
            continue
        story = f"With the code {turn.secret}, the guess {turn.guess} scores"
        story += f" {pair[0]} black and {pair[1]} white"
        if not turn.scores:
            if shows_in_its_own_way(turns, [pair[kind] for pair in right]):
                program.guesses.append("read its scores in a form of its own")
                return
            raise turn.run.undecided(
                f"{story}, but we found no score that we can read.", turn.number
            )
        answers = [((each.secret, each.guess), each.scores[0]) for each in turns if each.scores]
        note = f"{story}, not {turn.scores[0][0]} and {turn.scores[0][1]}."
        note = f"{note} {SCORE.mistake_behind(answers)}".strip()
        clue = "".join(rows_with(turn.guess, turn.said)[-1:])
        raise turn.run.fault(note, "" if kind else BLACKS, turn.number, clue)


def many_turns(program: Opponent) -> list[Turn]:
    """The wrong guesses of several games. One that ends too soon has a part of its own."""
    turns: list[Turn] = []
    for holes in [program.holes] * 2 + [4] * 6:
        try:
            turns += program.play(holes, 10, 9)
        except PartFailed as fault:
            if fault.result.mistake != TOO_SOON:
                raise
    return turns or program.play(4, 10, 1)


def shows_in_its_own_way(turns: list[Turn], counts: list[int]) -> bool:
    """Does some number in the output, or some symbol's count in a row, always tell the count?"""

    def features(turn: Turn) -> dict[object, int]:
        numbers = [int(digits) for digits in re.findall(r"\d{1,9}", turn.said)]
        row = [turn.said, *rows_with(turn.guess, turn.said)][-1].lower()
        found: dict[object, int] = {sign: row.count(sign) for sign in {*row, "black", "white"}}
        return found | {at: numbers[at] for at in range(-len(numbers), len(numbers))}

    seen = [features(turn) for turn in turns]
    pairs = list(zip(seen, counts, strict=True))
    gaps = {key: {each.get(key, 0) - n for each, n in pairs} for key in set().union(*seen)}
    return any(gap == {0} or (len(gap) == 1 and isinstance(key, str)) for key, gap in gaps.items())


def board(program: Opponent) -> None:
    turns = program.play(4, 9, 6)
    last = turns[-1]
    for turn in turns:
        if not (rows := rows_with(turn.guess, last.said)):
            note = f"After six rounds, the board doesn't show the guess {turn.guess}."
            if last.said.count("\n") >= turns[0].said.count("\n") + 5:  # yet it has grown
                raise last.run.undecided("We couldn't read the guesses on its board.", last.number)
            raise last.run.fault(note, "board lacks earlier rounds", last.number)
        now = {scores[0] for row in rows for scores in scores_in(row)}
        if now and now.isdisjoint(got for scores in scores_in(turn.said) for got in scores):
            note = f"The board's score for {turn.guess} changes in later rounds."
            raise last.run.fault(note, "board's scores change", last.number, rows[0])
    shown = {row for turn in turns for row in rows_with(turn.guess, last.said)}
    labels = re.findall(r"(?im)^\W*round[ #]*\d+", "\n".join(shown))
    if len(labels) >= len(turns) and len(set(labels)) == 1:
        note = f"After six rounds, every row of the board says {labels[0].strip()!r}."
        raise last.run.fault(note, "board's round numbers", last.number, labels[0], 0.5)
    second_board(program)
    run = program.narrow
    if run and all(passes(partial(own, program)) for own in (random_secret, invalid_color)):
        note = f"It plays a game of 4 holes, but not one of 3. {run.failure}"
        raise run.fault(note.strip(), "only 4 holes")


def second_board(program: Opponent) -> None:
    """It has no row of the first game. A program that can't get so far fails other parts."""
    try:
        second = [program.holes, 5, COLORS, *program.typed(GUESS[: program.holes])]
        old, end = program.play(4, 2, 2, ["y", *second])
    except PartFailed:
        return
    run = old.run
    anew = [*map(prompt_key, run.outputs[end.number + 2 :][:2])] == [
        *map(prompt_key, run.outputs[1:OPENING])
    ]
    for row in rows_with(old.guess, old.said):
        if anew and scores_in(row) and row in run.outputs[-1].splitlines():
            note = f"The second game's board still shows {old.guess}, a guess of the first game."
            raise run.fault(note, "board keeps the last game", clue=row, credit=0.5)


def finish(program: Opponent, rounds: int, misses: int, win: bool) -> set[str]:
    """Play a game to its end. Return the gists of what it says then, and in no ordinary round."""
    ordinary = program.play(program.holes, 5, 2)[0].run
    usual = gists("".join(ordinary.outputs[OPENING:]))
    program.play(program.holes, rounds, misses, win=win)
    run = program.last_run
    if not run.ended and prompt_key(run.outputs[-1]) in {
        *map(prompt_key, ordinary.outputs[OPENING:])
    }:
        why = "the code is guessed" if win else f"all {rounds} rounds are used"
        note = f"Once {why}, it should offer another game, and end after 'n'."
        note += " It asked for another guess."
        mistake = "goes on after a win" if win else "goes on after the last round"
        raise run.fault(note, mistake)
    return gists(run.outputs[-1]) - usual


def winning(program: Opponent) -> None:
    for misses in (2, 0):
        said, run = finish(program, 5, misses, True), program.last_run
        if not differs(said, program):
            raise run.undecided("It says nothing after a win that it doesn't after a loss.")
    passes(partial(program.play, program.holes, 5, 0, ["n"], True))
    if program.last_run.crashed_by_itself():
        raise program.last_run.crash()


def differs(said: set[str], program: Opponent) -> bool:
    """Is some of that not said when the rounds run out?"""
    losses: list[set[str]] = []
    passes(lambda: losses.append(finish(program, 2, 2, False)))
    return not losses or bool(said - losses[0])


def losing(program: Opponent) -> None:
    said = finish(program, 2, 2, False)
    if passes(partial(winning, program)):
        won = finish(program, 3, 2, True)
        if won <= said:
            note = "A right guess in the last round should win, but it says what it does of a loss."
            raise program.last_run.fault(note, "no win in the last round")


def tells_of_a_loss(program: Opponent) -> None:
    said, run = finish(program, 2, 2, False), program.last_run
    if not said - finish(program, 5, 2, True):
        raise run.fault("When the rounds run out, it should say so.", "silent loss")


def invalid_color(program: Opponent) -> None:
    shift, size = program.palette[0], program.size(program.holes)
    charged = program.narrow and not passes(partial(larger_secret, program))  # for other sizes
    for colors, bad in [(4, 10), (4, 4 + shift), (9, 9 + shift)][: 2 if charged else 3]:
        # With whole rows, it doesn't matter if it asks again for the hole or for the row.
        wrong, right = (program.typed([color] * program.holes) for color in (bad, colors - 1))
        run = program.game(program.holes, 5, 2 * wrong + right, colors)
        first, second, valid = [*run.outputs[OPENING + size :: size], "", "", ""][:3]
        unscored = scores_in(valid) and not scores_in("".join(run.outputs[OPENING + 1 : -1]))
        if not (unscored or (first == second and gists(valid) != gists(second))):
            scored = next(
                (n for n, s in enumerate(run.outputs) if n > OPENING and scores_in(s)), -1
            )
            note = f"With {colors} colours it should refuse {bad} every time, even twice in a row,"
            raise run.fault(f"{note} and take {colors - 1}.", "invalid colours", scored)


def gists(said: str) -> set[str]:
    return {prompt_key(line) for line in said.splitlines()}


def play_again(program: Opponent) -> None:
    win = passes(partial(finish, program, 5, 0, True))
    typed = program.size(program.holes) * (1 if win else 2)
    first = OPENING + typed + 1  # what follows the first answer

    def after(lines: Iterable[object]) -> ScriptedRun:
        program.play(program.holes, 2, 0 if win else 2, lines, win)
        return program.last_run

    def starts_again(yes: str) -> None:
        def second_game() -> Iterator[object]:
            yield from (yes, program.holes, COLORS, COLORS)
            secret = program.look(program.holes, first + OPENING).get(program.place, [])
            if win and secret and set(secret) <= set(program.palette):
                yield from [*program.typed(secret), yes]

        run = after(second_game())
        opening, asked = (
            [*map(prompt_key, run.outputs[:OPENING])],
            [*map(prompt_key, run.outputs[first:])],
        )
        same = asked[1:OPENING] == opening[1:] or re.search("colou?r", "".join(asked[:OPENING]))
        if not same or len(asked) <= OPENING:
            note = f"After {yes!r} it should start again, and ask for holes, rounds, colours."
            raise run.fault(note, "doesn't play again", first)
        if run.ended:
            note = f"It starts again after the first {yes!r}, but ends after the second game."
            raise run.fault(note, "plays only twice")

    def stops(no: str) -> None:
        if not (run := after([no])).ended:
            raise run.fault(f"It should end after {no!r}.", "doesn't end")

    any_of(partial(starts_again, yes) for yes in YES)
    any_of(partial(stops, no) for no in NO)
    if early := [key for key in program.style.extra_answers if "again" in key]:
        note = "It asks whether to play again before there has been a game."
        raise program.last_run.fault(note, "asks again too early", 0, early[0].split()[-1])


talk = partial(by_talking, Opponent, EXERCISES)
PARTS = [
    Part("The main trick", 1, talk(main_trick)),
    Part("A random code, shown by debug", 2, talk(random_secret, "random_code")),
    Part("Black pegs", 3, talk(partial(pegs, 0), "score"), needs=["A random code, shown by debug"]),
    Part("White pegs", 5, talk(partial(pegs, 1), "score"), needs=["Black pegs"]),
    Part("The board", 2, talk(board), needs=["Black pegs"]),
    Part("Winning", 2, talk(winning), needs=["Black pegs"]),
    Part("Running out of rounds", 2, talk(losing), needs=["Black pegs"]),
    Part("Invalid colours", 2, talk(invalid_color), needs=["Black pegs"]),
    Part("Playing again", 1, talk(play_again), needs=["Black pegs"]),
    Part("Design and style", 20, facts=design_facts),
    Part("Bonus parts", 0),
]
LESSON_PARTS = [Part("Saying how it ended", 0, talk(tells_of_a_loss))]
