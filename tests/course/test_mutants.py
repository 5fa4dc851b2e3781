"""A tick means right: a mutant that passes its check acts like the model on many other inputs."""

import inspect
import re
from random import Random

import pytest

from cs42lib.checking.cases import Call, Case
from cs42lib.checking.copies import open_here
from cs42lib.course.catalog import exercises_of
from cs42lib.markov.answers import build_dictionary, first_words
from cs42lib.problems import NAMES
from cs42lib.running import guard
from cs42lib.wordgame import answers as words
from tests.course.mutation import defined, mutants, searched_edits

EXERCISES = {e.model.__name__: e for name in NAMES for e in exercises_of(name) if e.cases}


def some(rng, things, most=4, least=0):
    return rng.choices(things, k=rng.randint(least, most))


def point(rng):
    return complex(rng.uniform(-2.2, 1), rng.uniform(-1.5, 1.5))


def text(rng):
    return " ".join(some(rng, ["a", "b", "c", "d.", "e!", "f?"], 9, 3))


def chain(rng):
    texts, k = [f"{text(rng)} end." for _ in range(rng.randint(1, 2))], rng.randint(1, 3)
    return build_dictionary(texts, k), first_words(texts, k)


def codes(rng, n, holes=None):
    holes = holes or rng.randint(1, 6)
    return [rng.choices(range(4), k=holes) for _ in range(n)]


def word_list(rng):
    return ["".join(some(rng, "aeqt", 4, 1)) for _ in range(rng.randint(0, 8))]


def hand(rng):
    return words.get_frequency_dict(some(rng, "aeqt", 6))


def typed(rng, choices, *args):
    return Case(args, tuple(rng.choices(choices, k=30)))


INPUTS = {
    "mult": lambda r: (r.randint(-9, 9), r.randint(0, 9)),
    "update": lambda r: (point(r), r.randint(0, 6)),
    "in_mset": lambda r: (point(r), r.randint(0, 30)),
    "escape_time": lambda r: (point(r), r.randint(0, 30)),
    "scale": lambda r: (r.randint(0, 50), r.randint(1, 50), r.uniform(-3, 3), r.uniform(-3, 3)),
    "mset": lambda r: (r.randint(1, 9), r.randint(1, 7), r.randint(0, 9)),
    "as_text": lambda r: ([r.choices([True, False], k=3) for _ in range(r.randint(0, 3))],),
    "ends_sentence": lambda r: ("".join(some(r, "a.!?,", 4, 1)),),
    "build_dictionary": lambda r: ([text(r) for _ in range(r.randint(0, 3))], r.randint(1, 4)),
    "first_words": lambda r: ([text(r) for _ in range(r.randint(0, 3))], r.randint(1, 3)),
    "walk": lambda r: (lambda d, starts: (d, starts[0], r.randint(0, 9)))(*chain(r)),
    "split_sentences": lambda r: (text(r).split(),),
    "generate_sentences": lambda r: (*chain(r), r.randint(0, 4)),
    "read_file": lambda r: (r.choice(["cats.txt", "dogs.txt"]),),
    "ask_number": lambda r: typed(r, ["0", "1", "2", "x", "-1", "", "40"], "Well? "),
    "ask_for_texts": lambda r: Case((), (str(r.randint(1, 4)), *["cats.txt", "dogs.txt"] * 3)),
    "random_code": lambda r: (r.randint(1, 6), r.randint(1, 6)),
    "matching_holes": lambda r: tuple(codes(r, 2)),
    "score": lambda r: tuple(codes(r, 2)),
    "ask_color": lambda r: typed(r, ["0", "1", "2", "3", "4", "-1"], 1, r.randint(1, 4)),
    "ask_guess": lambda r: typed(r, "01234", r.randint(1, 4), r.randint(2, 4)),
    "print_board": lambda r: (codes(r, 1, 3)[0], codes(r, r.randint(1, 4), 3)),
    "play_rounds": lambda r: typed(r, "0112", [r.randrange(2), 1], r.randint(1, 5), 2),
    "play_again": lambda r: typed(r, ["y", "n", "", "perhaps"]),
    "update_hand": lambda r: (lambda h: (h, words.letters_of(h)[:: r.randint(1, 3)]))(
        hand(r) | {"x": 1}
    ),
    "get_words_to_points": lambda r: (word_list(r),),
    "is_valid_word": lambda r: (lambda w: (r.choice([*w, "ta"]), hand(r), dict.fromkeys(w, 1)))(
        word_list(r)
    ),
    "pick_best_word": lambda r: (hand(r), words.get_words_to_points(word_list(r))),
    "get_word_rearrangements": lambda r: (word_list(r),),
    "sub_multisets": lambda r: ("".join(sorted(some(r, "abc", 5))),),
    "pick_best_word_faster": lambda r: (hand(r), words.get_word_rearrangements(word_list(r))),
    "choose_word": lambda r: Case((hand(r), r.choice([None, {"a": "a"}, {}])), ("tea",)),
}
FREE = {  # what a docstring leaves open: which of equal words, which random sentences, the order
    "pick_best_word": lambda word: word == "." or words.get_word_score(word),
    "pick_best_word_faster": lambda word: word == "." or words.get_word_score(word),
    "generate_sentences": len,
    "sub_multisets": set,
    "update_hand": lambda hand: hand and {letter: n for letter, n in hand.items() if n},
}


def behaviour(function, name, tried):
    call = Call(function, tried).run()
    if call.failure:
        return "no answer"
    board = [re.findall(r"\d+", line) for line in call.screen.splitlines() if "[" in line]
    prompts = [text.rpartition("\n")[2] for text in call.printed[:-1]]
    numbers = [re.findall(r"\d+", text) for text in prompts[: 1 if name == "ask_color" else None]]
    shown = board, numbers, all(map(str.strip, call.printed[:-1])), "{" in call.screen
    return FREE.get(name, lambda got: got)(call.got), len(call.typed), call.args_after, shown


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_that_behaves_differently_fails(name, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 20_000 if name != "generate_sentences" else 50_000)
    exercise, rng = EXERCISES[name], Random(name)
    inputs = [INPUTS[name](rng) for _ in range(100)]
    tries = [
        each if isinstance(each, Case) else Case(each, seed=n) for n, each in enumerate(inputs)
    ]
    caught, missed = 0, []
    with exercise.folder():
        right = [behaviour(exercise.model, name, tried) for tried in tries]
        assert right.count("no answer") < 5
        module = inspect.getmodule(exercise.model)
        assert not any(exercise.findings(defined("", name, module)))  # within that limit
        for source in {*mutants(exercise.model), *searched_edits(exercise.model)}:
            mutant = defined(source, name, module)
            mutant.__globals__["open"] = open_here
            with guard.Experiment(guard.MAX_STEPS).running():
                fails = any(exercise.findings(mutant))
            if fails:
                caught += 1
            elif [behaviour(mutant, name, tried) for tried in tries] != right:
                missed.append(source.rpartition('"""')[2])
    assert missed == [], "\n\n".join(missed)
    assert caught
