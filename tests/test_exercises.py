"""What a report says, and that it is true."""

import builtins
import inspect
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from cs42lib import InputError, exercises, mandelbrot, mastermind
from cs42lib.checking.cases import Call
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.findings import Kind, Scope
from cs42lib.course.catalog import exercises_of
from cs42lib.exercises import check, hint
from cs42lib.problems import NAMES
from cs42lib.running import guard
from tests.course.mutation import defined
from tests.helpers import run_cell

EXERCISES = {e.model.__name__: e for name in NAMES for e in exercises_of(name)[:-1]}
STEP, LOOK = "        z = z**2 + c\n", "        if abs(z) > 2:\n            return False\n"
ADD = "dictionary[key].append(words[i + k])"
NO_ADVICE = None

WRONG = [  # the exercise, what is changed in our answer, and what the report must say
    ("mult", "range(n)", "range(n + 1)", "the answer for n + 1"),
    (
        "mult",
        "    return result",
        "        return result",
        "its indentation isn't",
    ),
    ("mult", "result = result + c", "result = 0\n        result += c", "build on the one before"),
    ("mult", "return result", "print(result)", "prints the answer, but returns nothing"),
    ("mult", "return result", "print('here')", "no return statement"),
    ("mult", "return result", "return str(result)", "only looks like"),
    ("mult", "return result", "return c * n", "It multiplies"),
    ("mult", "return result", "return float(n) * c if c == 1.5 else n * int(c)", "It multiplies"),
    ("mult", "return result", "return n and c / (1 / n)", "It divides"),
    ("mult", "return result", "return __import__('numpy').multiply(c, n)", "It uses multiply"),
    ("mult", "result + c", "result + c + (n == 7)", NO_ADVICE),
    ("update", "z**2 + c\n", "z^2 + c\n", "^ is not a power"),
    ("in_mset", "z**2", "z ^ 2", "^ is not a power"),
    ("in_mset", STEP + LOOK, LOOK + STEP, "before the step or after it"),
    ("in_mset", "if abs(z)", "if abs(c)", "only ever tested abs(c)"),
    ("in_mset", LOOK, "    if abs(z) > 2:\n        return False\n", "too large for Python"),
    ("in_mset", "if abs(z)", "if z", "lacks a call of a built-in function"),
    ("in_mset", "return True", "return 'True'", "the string 'True'"),
    ("in_mset", "if abs(z) > 2", "if abs(z) > 2.5", NO_ADVICE),
    ("mset", "width, -2, 1", "width, -2, 1 + (n == 5) / 9", "Differs:  at ["),
    (
        "mset",
        "width, -2, 1)\n            y = scale(row, height",
        "300, -2, 1)\n            y = scale(row, 200",
        "300 by 200",
    ),
    ("ends_sentence", 'in ".!?"', '== "." or "!" or "?"', "a whole comparison"),
    ("ends_sentence", 'in ".!?"', '== "." or True', "never says False"),
    ("ends_sentence", 'in ".!?"', 'in ".!?" or None', "It returned None"),
    ("build_dictionary", ADD, "dictionary[key] = [words[i + k]]", "only its last follower"),
    ("build_dictionary", ADD, "dictionary[key] += words[i + k]", "Look at line 10"),
    ("build_dictionary", "key = tuple(", "key = ' '.join(", "is not a tuple"),
    ("build_dictionary", ADD, "dictionary[key] = {words[i + k]: 1}", "are not a list"),
    ("build_dictionary", "split()\n", "split()\n        dictionary['b',] = []\n", "an empty list"),
    (
        "in_mset",
        LOOK,
        LOOK + "        else:\n            return True\n",
        "shouldn't be under else",
    ),
    ("walk", "words.append(word)", "words += word", "a single letter"),
    ("ask_color", 'input(f"', 'input("', "{hole} with its curly brackets"),
    ("ask_color", "{hole}", "{hole + 1}", "hole 0 should show that number"),
    ("play_rounds", "round {number}", "round {rounds}", "Rounds count from 0"),
    ("play_again", '"Would you like to play again? "', "", "Give input a prompt"),
    ("walk", "longer[1:]", "(word,)", "Each new key needs k words"),
    ("walk", "choice(dictionary[key])", "choice(sorted({*dictionary[key]}))", "the whole list"),
    ("generate_sentences", "sentences[:n]", "sentences[: min(n, 1)]", "1 fewer than n"),
    ("generate_sentences", "sentences[:n]", "[s.split() for s in sentences[:n]]", "not a string"),
    ("generate_sentences", "random.choice(starts)", "starts[0]", "never began with 'Emus'"),
    ("generate_sentences", "choice(starts)", "choice(starts[:2])", "never began with 'Newts'"),
    ("generate_sentences", "1000", "20", "1 fewer than n"),
    ("generate_sentences", "sentences[:n]", "[s.capitalize() for s in sentences[:n]]", "No walk"),
    ("walk", "    key = start", "    key = start; random.seed(1)", "the same walk"),
    (
        "walk",
        "choice(dictionary[key])",
        "choice(dictionary[key] + dictionary[key][2:3])",
        "100 times",
    ),
    ("random_code", "random.randrange(colors)", "round(random.random() * (colors - 1))", "middle"),
    ("print_board", "   {guess}", "   {guesses}", "another round's guess"),
    ("print_board", 'white")', 'white\\n" * 2)', "more than once"),
    (
        "ask_number",
        "not answer.isdecimal()",
        "answer not in [*'123456789', '12']",
        "asked for more",
    ),
    ("generate_sentences", "split_sentences(words)", "split_sentences(words * 2)", "Drop them"),
    ("generate_sentences", "sentences[:n]", "sentences", "more than n"),
    ("read_file", "file.read()", "file.read", "It returns read itself"),
    ("random_code", "return code", "return tuple(code)", "a list equals only a list"),
    ("random_code", "randrange(colors)", "randint(0, colors)", "too high"),
    ("score", "unpaired = list(secret)", "unpaired = secret", "After it: secret is []"),
    ("sub_multisets", "letters[0] + rest", "rest + letters[0]", "backwards"),
    ("is_valid_word", "not in points_dict", "not in list(points_dict)", "O(n)"),
    ("is_valid_word", "return False", "return 'False'", "the string 'False'"),
    ("pick_best_word", 'best_word = "."', 'best_word = ""', 'Does it return "." then?'),
]


def ours(name, *changes):
    """Our answer with each (old, new) replaced, as if it were written in a notebook."""
    model = EXERCISES[name].model
    source = inspect.getsource(model)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return defined(source, name, inspect.getmodule(model))


def written(source, name):
    return run_cell(source)[name]


@pytest.mark.parametrize(("name", "old", "new", "said"), WRONG)
def test_a_wrong_answer_fails_with_true_advice_or_none(name, old, new, said):
    report = check(ours(name, old, new))
    assert not report.passed
    assert report.advice == "" if said is NO_ADVICE else said in repr(report), report


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if e.mistakes])
def test_each_classic_mistake_is_a_program_that_runs_and_is_wrong(name, monkeypatch):
    monkeypatch.setattr(guard, "MAX_STEPS", 20_000)
    exercise = EXERCISES[name]
    for advice, programs in exercise.mistakes.items():
        with exercise.folder():
            failures = [next(exercise.findings(program), None) for program in programs]
        assert any(failures), advice
        errors = [type(finding.error) for finding in failures if finding]
        assert not {LookupError, SyntaxError, IndentationError, NameError} & set(errors), advice


def test_advice_needs_the_mistake_on_every_try():
    mostly = ours("mult", "range(n)", "range(n + 1 + (n == 28))")
    assert check(mostly).advice == ""


@pytest.mark.parametrize(
    ("name", "change", "kind", "scope"),
    [
        ("build_dictionary", ("key = tuple(", "key = ' '.join("), Kind.WRONG, Scope.LESSON),
        ("mult", ("range(n)", "range(n + 1)"), Kind.WRONG, Scope.EVERYWHERE),
        ("mult", ("return result", "return c * n"), Kind.BREAKS_A_RULE, Scope.EVERYWHERE),
        ("mult", ("return result", "return 1 / 0"), Kind.CRASHED, Scope.EVERYWHERE),
    ],
)
def test_a_finding_has_its_kind_and_says_where_it_counts(name, change, kind, scope):
    findings = EXERCISES[name].findings(ours(name, *change))
    assert {(finding.kind, finding.scope) for finding in findings} == {(kind, scope)}


ODD_ANSWERS = """None | 7 | 1j | 'ab' | b'ab' | [] | {} | [None] | [[None]] | [()] | [([],)] | ['']
    | {None} | {None: None} | {'a': None} | {'a': [None]} | {(): ()} | {([].pop,): 'a'} | [{}]
    | {('a',): [['b']]} | [['a', 1]] | object() | len | int | range(2) | iter([None]) | [1j, 2j]
    | np.zeros(2) | np.zeros((2, 2)) | [np.zeros(2)] | np.array(1) | [float('nan')]"""


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if e.cases])
def test_an_answer_of_any_shape_is_judged_without_an_error_of_ours(name, no_search):
    for text in ODD_ANSWERS.split("|"):
        function = written(
            f"import numpy as np\ndef {name}(*_): n = 1; return {text.strip()}", name
        )
        assert check(function).verdict == "not right yet", text
        with EXERCISES[name].folder():  # homework goes on past the first finding
            assert any(
                f.scope is Scope.EVERYWHERE for f in list(EXERCISES[name].findings(function))
            )


def test_a_list_of_the_right_length_is_not_enough():
    function = written("def generate_sentences(d, s, n): return [None] * n", "generate_sentences")
    assert not check(function)
    assert next(EXERCISES["generate_sentences"].findings(function)).scope is Scope.EVERYWHERE


def test_an_error_in_one_of_our_tests_is_raised():
    exercise = Exercise(abs, [(1,)], flaws={"It is odd.": lambda call: call.no_such_field})
    with pytest.raises(AttributeError, match="no_such_field"):
        exercise.check(lambda n: n, "abs")


def test_printing_the_words_of_a_verdict_changes_no_verdict():
    words = "It ran out of time, not attempted yet. ModuleNotFoundError"
    report = check(ours("mult", "return result", f"raise ValueError({words!r})"))
    assert (report.verdict, report.timed_out, report.attempted) == ("not right yet", False, True)


def test_a_students_own_scoring_counts_only_if_it_works():
    player = ours("pick_best_word_faster", "get_word_score(word)", "get_word_score(word, 7)")
    player.__globals__["get_word_score"] = lambda word, n: len(word)
    assert check(player).passed
    player = ours("pick_best_word_faster", "get_word_score(word)", "len(word)")
    player.__globals__["get_word_score"] = lambda word: 0
    assert not check(player).passed


def test_an_array_will_do_for_a_list():
    def mset(width, height, n):
        return np.array(mandelbrot.mset(width, height, n))

    assert check(mset).passed


def test_a_fault_in_a_helper_is_laid_there():
    function = ours("mset")
    helper = function.__globals__["scale"] = ours("scale", "float_min + share", "share")
    assert "The fault is in scale: with ours in its place, mset passes" in check(function).advice
    assert function.__globals__["scale"] is helper
    function = ours("mset", "range(height)", "range(1, height)")
    function.__globals__["scale"] = helper
    assert "mset also fails with ours" in check(function).advice


def test_a_helper_is_not_blamed_for_its_own_helper():
    function = ours("print_board")
    function.__globals__["matching_holes"] = lambda secret, guess: []
    assert "The fault is in matching_holes: with ours" in check(function).advice


def test_a_crash_in_another_cell_names_its_function():
    function = written("def step(z): return 1 / 0\ndef update(c, n): return step(c)", "update")
    assert check(function).advice.splitlines()[1:6:4] == ["In update, line 2:", "In step, line 1:"]


def test_a_crash_in_a_right_helper_says_that_the_helper_passes():
    function = ours("score", "matching_holes(secret,", "matching_holes(secret[0],")
    function.__globals__["matching_holes"] = ours("matching_holes")
    assert "matching_holes, which passes its own check" in check(function).advice


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("x = []\n x = x.append(c)\n return x", "Line 3 uses the result of append"),
        ("if n > 99:\n  return c", "ended after line 2 without reaching a return"),
        ("total = c", "It has no return statement"),
        ("if c: return\n return c", "No value follows that return"),
        ("with memoryview(b''):\n  return print()", "It returned None"),
        ("return [c]", "It returns a list, where a whole number is needed"),
    ],
)
def test_an_answer_of_none_is_traced_to_its_cause(body, said):
    advice = check(written(f"def mult(c, n):\n {body}", "mult")).advice
    assert said in advice
    assert "?" not in advice


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("total + c", "In mult, line 4 works out total + c, but does nothing with it."),
        ("abs(c)", "In mult, line 4 calls abs, but doesn't keep its result."),
        ("total = [c].index(c)", "In mult, line 4 calls index, which finds only the first"),
        ("if c == 1 or 2: total = 9", "In mult, line 4 has 2 alone after or"),
        ("totl = total + c", "In mult, line 4 gives totl a value that no line uses."),
        ("total += 9", "mult never uses its parameter c."),
    ],
)
def test_a_failure_with_no_known_cause_gets_facts_about_the_source(line, said):
    source = f"def mult(c, n):\n total = 7\n for i in range(n):\n  {line}\n return total"
    assert said in check(written(source, "mult")).advice


def test_a_variable_that_only_plus_equals_reads_is_not_called_unused():
    source = "def mult(c, n):\n total = 7\n total += c\n n -= 1\n return 99"
    report = check(written(source, "mult"))
    assert not report.passed
    assert "uses" not in report.advice


def test_asking_too_often_shows_the_values_that_the_loop_tests():
    source = "def play_again():\n tries = 0\n while tries < 9:\n  a = input()\n  tries += 1"
    assert (
        "line 4:\n    a = input()\nHere tries is 1." in check(written(source, "play_again")).advice
    )


DECORATORS = """
def logged(function):
    def wrapper(*args):
        return function(*args)
    return wrapper

class Counted:
    def __init__(self, function):
        self.function = function
    def __call__(self, *args):
        return self.function(*args)
"""


@pytest.mark.parametrize("decorators", ["@logged", "@Counted", "@logged\n@logged"])
def test_a_function_is_known_under_a_decorator(decorators):
    start = f"{DECORATORS}\n{decorators}\ndef mult(c, n): "
    assert repr(check(written(start + "return sum([c] * n)", "mult"))).startswith("mult: passed")
    assert not check(written(start + "...", "mult")).attempted


def test_help_knows_the_notebooks_problem():
    start = "from cs42lib.exercises import *\ndef main(): ...\n"
    for own, text in [
        ("def score(a, b): ...", "Welcome to Mastermind"),
        ("from cs42lib.markov import app", "ask_for_texts"),
    ]:
        names = run_cell(f"{start}{own}\nanswer, report = solution('main'), check(main)")
        assert text in names["answer"]
        assert not names["report"].attempted


@pytest.mark.parametrize(
    "call", ["hint('scor')", "solution('scor')", "puzzle('scor')", "check(scor)"]
)
def test_a_misspelt_name_gets_a_message_in_a_notebook(call, monkeypatch):
    monkeypatch.setattr("IPython.get_ipython", lambda: "a shell")
    names = run_cell(f"from cs42lib.exercises import *\ndef scor(): return 1\nshown = {call}")
    assert "Did you mean score? The names are" in repr(names["shown"])


def test_a_bug_hunt_is_not_given_away_at_first():
    function = ours("in_mset", "if abs(z) > 2", "if abs(z) >= 2")
    function.__name__ = "buggy_in_mset"
    first, second = check(function), check(function)
    assert first.rows[0] == ("Call", "buggy_in_mset(-2.0, 1)")
    assert "comparison" not in repr(first) + first._repr_html_()
    assert "Which comparison" in second.advice


@pytest.mark.parametrize("body", ["'Doc.'; ...", "pass", "return", "raise NotImplementedError"])
def test_a_stub_is_not_attempted(body):
    for name in EXERCISES:
        report = check(written(f"def {name}(*args): {body}", name))
        assert (repr(report), report.passed) == (f"{name}: not attempted yet", False)


@pytest.mark.parametrize("value", ["0", "True", "''", "[]", "c"])
def test_a_short_attempt_is_no_stub(value):
    assert check(written(f"def mult(c, n): return {value}", "mult")).verdict == "not right yet"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: pass", "still running"),
        ("while True:\n  try:\n   while True: n += 1\n  except: pass", "still running"),
        ("while True:\n  try: return int(input())\n  except: print('again')", "input()"),
        ("while True: print('spam' * 999)", "printed over"),
        ("z = []\n while True: z.append(b'x' * 10**7)", "memory"),
        ("while True: sum(range(10**5))", "ran out of time"),
        ("exit()", "exit()"),
        ("return 10**5000", "a huge number"),
        ("return xrange(n)", "Python 2"),
        ("return mult(c, n)", "RecursionError"),
    ],
)
def test_a_runaway_costs_one_check_and_leaves_no_trace(body, said, monkeypatch, capsys):
    monkeypatch.setattr(guard, "MAX_STEPS", 20_000)
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.1 if said == "ran out of time" else 60)
    monkeypatch.setattr(guard, "MAX_MEGABYTES", 50)

    def state():
        return sys.gettrace(), sys.stdin, sys.stdout, builtins.input, time.time, random.getstate()

    before = state()
    assert said in repr(check(written(f"def mult(c, n):\n {body}", "mult")))
    assert state() == before
    assert capsys.readouterr() == ("", "")
    assert check(ours("mult")).passed


def test_a_flood_is_cut_short_but_nothing_else_is():
    flood = check(written("def ask_color(*_):\n input()\n while True: print('No.')", "ask_color"))
    assert dict(flood.rows)["Screen"] == "‹2›\n" + "No.\n" * 9 + "… and so on"
    chatty = check(written("def print_board(*_): print('.' * 5000, 'last')", "print_board"))
    assert dict(chatty.rows)["Printed"].endswith("last")


def test_an_import_is_not_charged(monkeypatch, tmp_path):
    folder = tmp_path / "site-packages"
    folder.mkdir()
    (folder / "slow_to_import.py").write_text("for _ in range(20): sum(range(10**6))")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.03)
    assert check(ours("mult", "    for _", "    import slow_to_import\n    for _")).passed


def test_an_answer_is_shown_as_text():
    html = check(written("def mult(c, n): return '<script>'", "mult"))._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_hints_go_further_and_then_stay(monkeypatch):
    monkeypatch.setattr(exercises, "_hints_given", exercises.Counter())
    hints = [hint(name) for name in ("in_mset", "inMSet", mandelbrot.in_mset, "buggy_in_mset")]
    assert len(set(hints[:3])) == 3
    assert hints[2].startswith(hints[1]) and hints[1].startswith(hints[0])
    assert hints[3] == hints[2]
    assert hint("main", problem="markov").startswith("**Hint 1 of 3.** Ask in this order")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: check(42), "the function itself"),
        (lambda: check(len), "The names are mult"),
        (hint, "Give an exercise's name. The names are mult"),
        (lambda: hint("nope"), "The names are mult"),
        (lambda: hint("main"), 'problem="markov"'),
        (lambda: hint("main", problem="chess"), "must be one of"),
        (lambda: check(abs, against=abs), "some calls"),
        (lambda: check(abs, calls=[1]), "a model"),
        (lambda: check(abs, against=abs, calls=[1, "x"]), r"no answer to \('x'\)"),
        (lambda: check(sum, against=sum, calls=[(n for n in [1])]), "its own copy"),
    ],
)
def test_refusals(call, said):
    with pytest.raises(InputError, match=said):
        call()


def test_an_instructors_own_exercise():
    def mean(numbers):
        total = 0
        for number in numbers:
            total += number / len(numbers)
        return total

    def middle(numbers):
        numbers.sort()
        return numbers[len(numbers) // 2]

    own = {"against": lambda xs: sum(xs) / len(xs), "calls": [[1], ([0.1, 0.2, 0.3],), [3, 1, 2]]}
    assert check(mean, **own).passed
    assert "After it: numbers is [1, 2, 3]" in repr(check(middle, **own))
    report = check(middle, **own | {"calls": [[1, 2, 6]]})
    assert report.rows == (("Call", "middle([1, 2, 6])"), ("Expected", "3.0"), ("Got", "2"))
    assert "numbers.sort()" in report.evidence


def test_tiny_numbers_sets_and_objects_are_compared_and_shown():
    class Box:
        def __init__(self, size):
            self.size = size

    assert not check(lambda n: 0, against=lambda n: n * 1.6e-19, calls=[1]).passed
    assert check(lambda n: 0.1 + 0.2 - 0.3, against=lambda n: 0, calls=[1]).passed
    assert check(lambda n: {0.1 + 0.2}, against=lambda n: {0.3}, calls=[1]).passed
    assert check(lambda n: Box(n), against=Box, calls=[1]).passed
    assert ("Got", "Box {'size': 2}") in check(lambda n: Box(n + 1), against=Box, calls=[1]).rows


@pytest.mark.parametrize("change", [("{number}", "{number:02} of 9"), ("{black}", "{black}/3")])
def test_a_board_may_be_worded_freely(change):
    assert check(ours("print_board", *change)).passed


def test_an_instructors_model_may_print_or_work_in_place():
    greet = {"against": lambda name: print("Hi", name), "calls": ["you"]}
    assert check(lambda name: print(f"Hi {name} "), **greet).passed
    assert "Printed:  Hi" in repr(check(lambda name: print("Hi"), **greet))
    sort = {"against": list.sort, "calls": [[1], [2, 1]]}
    assert check(lambda items: items.sort(), **sort).passed
    assert not check(lambda items: items.count(0) or None, **sort).passed


def test_a_call_leaves_its_try_as_it_was():
    ours_call = EXERCISES["update_hand"].model_calls[0]
    Call(lambda hand, _: hand.clear(), ours_call.case).run()
    assert ours_call.args == ({"a": 1, "t": 1}, "at")


def test_an_app_on_another_thread_does_not_disturb_a_check(capsys):
    def random_code(holes, colors):
        print("from the app")
        return [0] * holes

    def greet(name):
        other_thread.submit(mastermind.app, using=[random_code]).result()
        print("Hi", name)

    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(mastermind.app).result()  # so that the thread exists already
        assert check(greet, against=lambda name: print("Hi", name), calls=["you"]).passed
    print("afterwards")
    assert capsys.readouterr().out == "afterwards\n"
