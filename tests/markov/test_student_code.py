"""The playground on a student's functions."""

import random
import threading

import pytest

from cs42lib import InputError, markov
from cs42lib.markov import answers
from cs42lib.markov.samples import EXAMPLES
from tests.course.programs import edited
from tests.markov.test_app import choose, click, seen

RIGHT = [answers.ends_sentence, answers.build_dictionary, answers.generate_sentences]
SPAM = {"Spam": EXAMPLES["Spam"]}


def faults(app):
    app.worker.wait()
    return [part for line in app.game.writing.lines for part in line if isinstance(part, str)]


@pytest.mark.parametrize("using", [RIGHT, RIGHT[:1], RIGHT[1:2], RIGHT[2:]])
def test_right_code_is_never_marked(using):
    app = markov.app(texts={"Talk": 'He said "Go." Mr. J. Fox went (fast!) home.'}, using=using)
    assert using[0].__name__ in repr(app)
    for voice, k, start in [("Fable", 1, ""), ("Recipe", 3, "Add the onions and a"), ("", 8, "He")]:
        click(app, "use", voice)
        choose(app, k=k, start=start, length=(10, True))
        assert (len(app.text.splitlines()), faults(app)) == (10, [])
        assert app.text.startswith(start)
        assert (seen(app.right).count("✓"), "✗" in seen(app.right)) == (len(using), False)


def test_the_seed_fixes_their_dice_and_leaves_the_notebooks_alone():
    state = random.getstate()
    first, second = (markov.app(seed=3, using=RIGHT) for _ in range(2))
    assert (first.text, random.getstate()) == (second.text, state)
    second.k.value = 1
    assert first.text != second.text


def test_a_step_that_no_text_allows_is_marked():
    def generate_sentences(dictionary, starts, n):
        dictionary.clear()
        return ["I like spam chocolate.", "I like chocolate. I like", "I <b>", ""]

    app = markov.app(texts=SPAM, using=[generate_sentences])
    assert faults(app) == [
        "No text has “chocolate.” after “like spam”.",
        "“chocolate.” ends a sentence, but this one goes on.",
        "This sentence stops at “like”, which doesn't end one.",
        "No text has “<b>” after “I”.",
        "This sentence stops at “<b>”, which doesn't end one.",
        "This sentence has no words.",
    ]
    assert seen(app.left).startswith("I like spam ✗ chocolate.")
    assert "gave 4 sentences when asked for 3" in seen(app.right)
    click(app, "open", "1")
    assert "after “like spam”" in seen(app.right)
    assert app.student.dictionary


def test_a_generator_that_drops_its_opening_words_is_marked():
    def generate_sentences(dictionary, starts, n):
        return ["like spam a lot!"] * n

    [fault] = faults(markov.app(texts=SPAM, using=[generate_sentences]))
    assert fault.startswith("It begins “like spam”, which is none of its starts")


@pytest.mark.parametrize(
    "choose_from", [lambda words: words[0], min, lambda words: random.choice(sorted(set(words)))]
)
def test_a_walk_that_does_not_choose_at_random_gets_a_cross(choose_from):
    def generate_sentences(dictionary, starts, n):
        words = list(starts[0])
        while not answers.ends_sentence(words[-1]):
            words.append(choose_from(dictionary[tuple(words[-2:])]))
        return [" ".join(words)] * n

    app = markov.app(texts={"Pets": "My cats nap. My cats purr."}, using=[generate_sentences])
    assert faults(app) == []
    assert "✗ generate_sentences doesn't choose at random" in seen(app.right)


@pytest.mark.parametrize(
    ("helper", "old", "new"),
    [
        ("walk", "random.choice(dictionary[key])", "dictionary[key][0]"),
        ("split_sentences", "            sentence = []\n", ""),
    ],
)
def test_a_fault_in_a_helper_is_not_blamed_on_the_generator(helper, old, new):
    generator = edited("markov", helper, old, new, checked="generate_sentences")
    own = generator.__globals__[helper]
    app = markov.app(texts={"Pets": "My cats nap. My cats purr. " * 9}, using=[generator])
    app.worker.wait()
    assert f"✗ With your {helper}, generate_sentences went wrong. With ours" in seen(app.right)
    assert (seen(app.right).count("✗"), generator.__globals__[helper]) == (1, own)


def test_a_wrong_dictionary_shows_in_each_tab():
    def buggy_build_dictionary(texts, k):
        return {key: sorted(set(v)) for key, v in answers.build_dictionary(texts, k).items()}

    app = markov.app(texts=SPAM, using=[buggy_build_dictionary])
    assert "“spam” comes twice in the texts, and once in your list" in seen(app.right)
    app.mode.value = "Step"
    choose(app, start="I")  # which is shorter than a key, so their dictionary isn't to blame
    app.worker.wait()
    assert seen(app.right).endswith("like 3 of 3 ")
    choose(app, start="I like")
    app.worker.wait()
    assert "spam 1 of 2 text: 2 of 3" in seen(app.right)
    app.mode.value = "Chain"
    assert "I likechocolate. spamlike" in seen(app.right)


def test_wrong_ends_are_counted_and_marked():
    def ends_sentence(word):
        return word.endswith("!")

    app = markov.app(texts=SPAM, using=[ends_sentence], seed=1)
    assert "wrong about 1 of 7 words. It says False for “chocolate.”" in seen(app.right)
    assert set(faults(app)) == {"“chocolate.” ends a sentence, but this one goes on."}


def stub(*_): ...


def crash(*_):
    return {}["oops"]


@pytest.mark.parametrize("mode", ["Write", "Chain"])
@pytest.mark.parametrize("name", [f.__name__ for f in RIGHT[:2]])
@pytest.mark.parametrize(
    ("function", "said"),
    [(stub, "not written yet"), (crash, '{}["oops"]'), (lambda *_: {"a b": 7}, "the app needs")],
)
def test_a_fault_is_a_message(function, said, name, mode):
    function.__name__ = name
    app = markov.app(texts=SPAM, using=[function])
    app.mode.value = mode
    assert said in seen(app.left)
    assert f"Your {name}" in seen(app.left)


def test_moving_k_cancels_an_endless_loop():
    looping = threading.Event()

    def generate_sentences(dictionary, starts, n):
        while len(starts[0]) == 3:
            looping.set()
        return answers.generate_sentences(dictionary, starts, n)

    app = markov.app(texts=SPAM, using=[generate_sentences])
    first = app.text
    app.student.functions["generate_sentences"].run = stopped = Spy(app)
    app.k.value = 3
    assert looping.wait(30)
    assert "cs42-working" in app.board._dom_classes
    app.k.value = 2
    assert (app.text, stopped.endings) == (first, ["Cancelled", "returned", "returned"])
    assert "cs42-working" not in app.board._dom_classes


class Spy:
    """Notes how each run of the generator ends."""

    def __init__(self, app):
        self.run, self.endings = app.student.functions["generate_sentences"].run, []

    def __call__(self, *args):
        try:
            answer = self.run(*args)
        except BaseException as error:
            self.endings.append(type(error).__name__)
            raise
        self.endings.append("returned")
        return answer


def test_a_function_that_the_app_has_no_use_for():
    with pytest.raises(InputError, match="can use ends_sentence"):
        markov.app(using=[answers.walk])
