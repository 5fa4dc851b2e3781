"""What is said about each kind of crash."""

import textwrap
from functools import partial

import pytest
from bs4 import BeautifulSoup

from cs42lib.running import guard
from cs42lib.running.crashes import as_html
from cs42lib.running.run import Run
from tests.helpers import run_cell

CRASHES = [  # the body of f(words, n), the part that must be marked, and what must be said
    ("total = 0\nreturn totl", "totl", "Did you mean total?"),
    ("return true", "true", "Did you mean True?"),
    ("for w in words: size += 1", "size", "size has no value yet"),
    ("len = len(words)", "len", "hides Python's built-in one"),
    ("return random.choice(words)", "random", "Write import random"),
    ("return choice(words)", "choice", "there is random.choice"),
    ("list = words\nreturn list(words)", "list(words)", "hides Python's built-in list"),
    ("return words[n + 1]", "words[n + 1]", "n + 1 is 2, but words has 2 items, so its last index"),
    ("out = []\nout[0] = n", "out[0]", "but append can"),
    ("d = {('a',): 1}\nreturn d[words[0]]", "d[words[0]]", "That is a string, but its key ('a',)"),
    ("return words(0)", "words(0)", "Square brackets pick an item"),
    ("return n(n + 1)", "n(n + 1)", "Multiplying needs a *"),
    ("words.append[n]", "words.append[n]", "round brackets, not square"),
    ("for w in words[0].split: pass", "words[0].split", "round brackets follow it: split()"),
    ("words = words.sort()\nreturn words[0]", "words[0]", "Line 2 uses the result of sort"),
    ("import random\nw = random.shuffle(words)\nreturn w[0]", "w[0]", "a value in place"),
    ("return 'é' + n", "'é' + n", "between a string and a whole number"),
    ("return words[n / 1]", "words[n / 1]", "// gives a whole number"),
    ("return {words: n}", "{words: n}", "can't be a key"),
    ("d = {'a': 1}\nreturn d[1:]", "d[1:]", "but this is a dict"),
    ("for i in n: pass", "n", "A loop counts with range"),
    ("words[0].append('s')", "words[0].append", "That is a method of a list"),
    ("words.push('s')", "words.push", "Its methods are append,"),
    ("time = 0.5\nreturn time.time()", "time.time", "hides the module time"),
    ("return n.abs()", "n.abs", "called with no dot: abs(...)"),
    ("return words['a']", "words['a']", "an index of a list must be a whole number"),
    ("x = words.sort()\nreturn ''.join(x)", "''.join(x)", "Line 2 uses the result of sort"),
    ("'a'.endswith('.', '!')", "'a'.endswith('.', '!')", "which was a string and a string"),
    ("return len(words.pop()) > {}.get(n)", "len(words.pop()) > {}.get(n)", "what get returns"),
    ("for i, w in words: pass", "i, w", "Here words is ['a', 'b']"),
    ("return int(print(n))", "int(print(n))", "print shows text"),
    ("words[0].sort()", "words[0].sort", "sorted(...) makes"),
    ("return format(n, '.f2')", "format(n, '.f2')", "{value:.2f}"),
    ("return f(words)", "f(words)", "gives f 1 argument, but it takes (words, n)"),
    ("return input('Hole', n)", "input('Hole', n)", "input takes one string"),
    ("d = {1: 1}\nfor k in d: del d[k]", "d", "Loop over a copy"),
    ("return f(words, n)", "f(words, n)", "f kept calling itself"),
    ("return int(words[0])", "int(words[0])", "can't make a number of 'a'"),
    ("return n.to_bytes(-n)", "n.to_bytes(-n)", "Here n is 1"),
]


def failure_of(source):
    function, run = run_cell(source)["f"], Run()
    run.execute(partial(function, ["a", "b"], 1))
    return run.failure


@pytest.mark.parametrize(("body", "marked", "said"), CRASHES)
def test_the_part_is_marked_and_the_cause_is_given(body, marked, said):
    failure = failure_of("def f(words, n):\n" + textwrap.indent(body, "    "))
    assert said in failure
    assert BeautifulSoup(as_html(failure), "html.parser").find_all("mark")[-1].text == marked


def test_each_call_that_led_there_is_shown():
    failure = failure_of("def g(k):\n    return range(k)\ndef f(words, n):\n    g(words[n])")
    assert failure.splitlines()[1:-1] == [
        "In f, line 4:",
        "    g(words[n])",
        "    ^^^^^^^^^^^",
        "Here words is ['a', 'b'], n is 1 and words[n] is 'b'.",
        "In g, line 2:",
        "    return range(k)",
        "           ^^^^^^^^",
        "Here k is 'b'.",
    ]


def test_no_code_of_the_students_is_run_to_find_a_value():
    failure = failure_of("def f(words, n):\n    return words.pop() + n + len(words)")
    assert "Here words is ['a'] and n is 1." in failure


def test_source_and_values_stay_text():
    html = as_html(failure_of("def f(words, n):\n    tag = '<b>'\n    return '<i>' + tag + n"))
    assert {tag.name for tag in BeautifulSoup(html, "html.parser").find_all()} == {"div", "mark"}


def test_only_the_count_of_lines_proves_an_endless_loop(monkeypatch):
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.02)
    slow, endless = Run(), Run(max_steps=1000)
    slow.execute(run_cell("def f():\n  while True:\n    sum(range(10**5))")["f"])
    assert slow.timed_out
    assert slow.failure.startswith("It ran out of time")
    monkeypatch.undo()
    endless.execute(run_cell("def f():\n  while True:\n    x = 1")["f"])
    assert endless.runaway
    assert not endless.timed_out
    assert "x = 1" in endless.failure


def test_a_number_that_squares_for_ever_is_stopped_by_its_size():
    failure = failure_of("def f(words, n):\n    while True:\n        n = n**2 + 1")
    assert failure.startswith("It made n a number of over 300,000 digits")


def test_a_debuggers_warning_is_not_taken_for_printing(monkeypatch):
    real = guard.sys.settrace

    def warning_settrace(function):
        print("PYDEV DEBUGGER WARNING", file=guard.sys.stderr)
        real(function)

    monkeypatch.setattr(guard.sys, "settrace", warning_settrace)
    run = Run()
    run.execute(lambda: print("mine"))
    assert run.printed == ["mine\n"]
