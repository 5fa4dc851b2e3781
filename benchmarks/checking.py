"""How long `check` takes over our own answers, pasted in: python -m benchmarks.checking"""

from functools import partial

from benchmarks.measure import hardware, interleaved
from cs42lib.course.catalog import exercises_of
from cs42lib.exercises import check, solution
from cs42lib.problems import NAMES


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


if __name__ == "__main__":
    main()
