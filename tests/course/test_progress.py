"""Work from our lessons and starters has no points undecided, however far it has got."""

import ast

import pytest

from cs42lib.common.paths import NOTEBOOKS
from cs42lib.course.catalog import exercises_and_steps
from cs42lib.course.loading import load_course
from cs42lib.course.outline import outline_of
from cs42lib.course.solutions import solution_source
from cs42lib.course.starters import starter_files
from cs42lib.grading.download.students import one_file
from cs42lib.grading.run.pool import grade_all
from cs42lib.notebook.cells import Cell, read_cells
from cs42lib.notebook.script import script
from cs42lib.problems import all_problems, problem_named
from cs42lib.running.functions import same_name

PLAY_HAND = """def play_hand(hand, points_dict, time_limit, rearrange_dict=None):
    total = 0
    while sum(hand.values()) > 0:
        display_hand(hand)
        {start}
        word = choose_word(hand, rearrange_dict)
        {stop}
        if word == ".":
            break
        {score}
    print(f"Total score: {{total:.2f}} points.")
"""
SCORE = """if is_valid_word(word, hand, points_dict):
            points = points_dict[word] / {seconds}
            total += points
            print(f"{{word}} earned {{points:.2f}} points. Total: {{total:.2f}} points")
            hand = update_hand(hand, word)
        else:
            print("Invalid word, please try again.")"""
STOP = 'seconds = time.time() - start; print(f"It took {seconds:.2f} seconds to answer.")'
STAGES = [
    PLAY_HAND.format(start="", stop="", score=""),
    PLAY_HAND.format(start="", stop="", score=SCORE.format(seconds=1)),
    PLAY_HAND.format(
        start="start = time.time()", stop=STOP, score=SCORE.format(seconds="max(seconds, 0.01)")
    ),
]


def lesson_cells(problem):
    return read_cells((NOTEBOOKS / f"{problem.lesson}.ipynb").read_bytes(), "lesson")[0]


def answers_of(problem):
    """The source of our answer to each exercise, in the lesson's order."""
    found, names = exercises_and_steps(problem.name), {}
    stubs = [s for cell in lesson_cells(problem) for s in cell.statements if s.is_stub]
    defined = {*found, *outline_of(problem).given}
    for name in (name for stub in stubs for name in stub.makes if name in found):
        names[name] = solution_source(found[name].model, defined)
    return names


def from_lesson(problem, answers):
    return script([*lesson_cells(problem), *map(Cell, answers.values())], [], outline_of(problem))


def from_starter(problem, answers):
    text = starter = starter_files(problem)[problem.homework]
    for node in ast.parse(starter).body:
        for name in (name for name in answers if same_name(name, getattr(node, "name", ""))):
            text = text.replace(ast.get_source_segment(starter, node), answers[name])
    return text


def graded(problem, sources, folder):
    for number, source in enumerate(sources):
        (folder / f"{number}.py").write_text(source, encoding="utf-8")
    paths = (folder / f"{number}.py" for number in range(len(sources)))
    return list(grade_all([one_file(path, problem.homework) for path in paths]))


def undecided(grades):
    return {(n, m.name): m.note for n, g in enumerate(grades) for m in g.marks if m.undecided}


@pytest.mark.parametrize("make", [from_lesson, from_starter])
@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
def test_after_each_exercise(problem, make, tmp_path):
    answers = list(answers_of(problem).items())
    sources = [make(problem, dict(answers[:n])) for n in range(len(answers) + 1)]
    grades = graded(problem, sources, tmp_path)
    assert undecided(grades) == {}
    assert grades[0].points == 0
    assert [mark.note for mark in grades[-1].marks if mark.lost] == []


@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
def test_with_one_exercise_skipped(problem, tmp_path):
    answers = answers_of(problem)
    stages = [{name: answers[name] for name in answers if name != skipped} for skipped in answers]
    assert undecided(graded(problem, [from_lesson(problem, s) for s in stages], tmp_path)) == {}


def test_at_each_stage_of_play_hand(tmp_path):
    problem = problem_named("wordgame")
    answers = {n: text for n, text in answers_of(problem).items() if n not in ("play_game", "main")}
    sources = [from_lesson(problem, answers | {"play_hand": stage}) for stage in STAGES]
    grades = graded(problem, sources, tmp_path)
    assert undecided(grades) == {}
    assert [grade.points for grade in grades] == [36, 36, 56]


def test_a_part_names_the_stub_that_it_needs(tmp_path):
    problem = problem_named("wordgame")
    answers = dict(list(answers_of(problem).items())[:4])
    [grade] = graded(problem, [from_lesson(problem, answers)], tmp_path)
    assert (grade.points, grade.marks[0].note) == (20, "It is not attempted yet. Write play_hand.")


@pytest.mark.parametrize(
    ("name", "dropped", "points"),
    [
        ("mandelbrot", "in_mset", 22),
        ("markov", "build_dictionary", 30),
        ("mastermind", "score", 20),
        ("wordgame", "is_valid_word", 74),
        ("wordgame", "play_hand", 40),
    ],
)
def test_a_dropped_exercise_costs_nothing_and_earns_nothing(name, dropped, points, tmp_path):
    problem, ours = problem_named(name), answers_of(problem_named(name))
    load_course(f"from cs42lib.exercises import drop_exercise\ndrop_exercise({dropped!r})")
    answers = {each: ours[each] for each in ours if each != dropped}
    done, untouched = graded(problem, [from_lesson(problem, a) for a in (answers, {})], tmp_path)
    assert [mark.note for mark in done.marks if mark.lost or mark.undecided] == []
    assert (done.points, untouched.points, untouched.undecided) == (points, 0, 0)
