"""How long `check` takes: python -m benchmarks.checking

It checks our own answers, pasted in, and then the wrong answers of the tests' corpus.
"""

import statistics
from functools import partial

from benchmarks.measure import hardware, interleaved
from cs42lib.course.catalog import exercises_and_steps, exercises_of
from cs42lib.exercises import check, solution
from cs42lib.problems import NAMES, problem_named
from tests.course.mutation import defined
from tests.course.test_corpus import ANSWERS

GOALS = {"small": 1, "talking": 3}  # seconds


def main():
    print(hardware())
    for problem in NAMES:
        times = {}
        for name in (exercise.model.__name__ for exercise in exercises_of(problem)):
            cell = {"__name__": "notebook"}
            exec(solution(name, problem=problem).strip("`").removeprefix("python"), cell)
            task = partial(check, cell[name], problem=problem)
            assert task().passed, name
            [times[name]] = interleaved(task, rounds=3)
        print(problem, *(f"\n  {name:26}{1000 * s:5.0f} ms" for name, s in times.items()))
    wrong_answers()


def wrong_answers():
    times = {"small": [], "talking": []}
    for answer in (each for each in ANSWERS if not each["right"]):
        problem, name = answer["problem"], answer["exercise"]
        function = defined(answer["code"], name, problem_named(problem).module("answers"))
        [seconds] = interleaved(partial(check, function, problem=problem), rounds=1)
        kind = "talking" if exercises_and_steps(problem)[name].talks else "small"
        times[kind].append((seconds, f"{name}: {answer['why']}"))
    for kind, taken in times.items():
        median = statistics.median(seconds for seconds, _ in taken)
        quick = sum(seconds < GOALS[kind] for seconds, _ in taken)
        print(f"{len(taken)} wrong {kind} functions: a median of {median:.2f} s.", end=" ")
        print(f"{quick} take under {GOALS[kind]} s. The slowest:")
        for seconds, why in sorted(taken, reverse=True)[:4]:
            print(f"  {seconds:.2f} s  {why}")


if __name__ == "__main__":
    main()
