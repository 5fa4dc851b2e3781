"""A student's functions inside an app."""

import builtins
import functools
import gc
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cs42lib.common.errors import InputError
from cs42lib.markov import answers
from cs42lib.running import watchdog
from cs42lib.running.student_functions import StudentCodeError, StudentFunction, StudentFunctions
from cs42lib.widgets.background import Cancelled


def stub(n):
    """Not written."""


def crashes(n):
    return [][n]


def calls_crashes(n):
    return [crashes(each) for each in [n]]


def calls_stub(n):
    return stub(n)


def wrong_def_line():
    return 1


def leaves(n):
    exit()


def leaves_by_sys(n):
    sys.exit(n)


def asks(n):
    while True:
        try:
            return int(input("? "))
        except:  # noqa: E722
            print("Again")


def spins(n):
    while n: pass  # fmt: skip  # noqa: E701


def swallows(n):
    while True:
        try:
            spins(n)
        except:  # noqa: E722
            continue


def answers_when_stopped(n):
    try:
        spins(n)
    except:  # noqa: E722
        return 1


def floods(n):
    while n: print("x" * 99)  # fmt: skip  # noqa: E701


def prints(n):
    print(n)


def buggy_Double(n):
    return str(2 * n)


def surroundings():
    return sys.stdout, builtins.input, sys.gettrace(), sys.getprofile(), sys.getswitchinterval()


def ask(student, **more):
    return student.call(1, expects="a number", fits=lambda answer: answer + 0, **more)


@pytest.mark.parametrize("on_a_thread", [False, True])
@pytest.mark.parametrize(
    ("function", "message"),
    [
        (stub, "Your stub is not written yet."),
        (crashes, r"Your crashes crashed.\nIt raised IndexError.*line \d+.*return \[\]\[n\]"),
        (calls_crashes, "Your crashes crashed, during the app's call of calls_crashes."),
        (calls_stub, "returned nothing.*Your calls_stub uses stub, which is not written yet."),
        (wrong_def_line, "Your wrong_def_line crashed.*takes 0 positional"),
        (leaves, r"Your leaves called exit\(\).\nIn leaves, line \d+.*:\n    exit\(\)"),
        (leaves_by_sys, r"called exit\(\).*sys.exit\(n\)"),
        (asks, r"Your asks called input\(\).*return int"),
        (lambda n: sys.stdin.read(), "asked for input"),
        (lambda n: input[n], "'function' object is not subscriptable"),
        (lambda n: sys.stdout.wirte(n), "has no attribute 'wirte'"),
        (lambda n: sys.stdout[n], "not subscriptable"),
        (spins, r"Your spins ran out of time after 0.05 s.*while n: pass"),
        (swallows, "ran out of time after 0.05 s, during the app's call of swallows"),
        (answers_when_stopped, "Your spins ran out of time"),
        (floods, "ran out of time.*while n: print"),
        (functools.partial(spins), "Your function ran out of time"),
        (functools.cache(spins), "Your spins ran out of time.*while n"),
        (prints, "Your prints returned nothing, but the app needs a number."),
        (buggy_Double, r"returned '2', but the app needs a number.*line \d+.*return str"),
        (answers.ends_sentence, "^Our ends_sentence crashed"),
    ],
)
def test_each_fault_is_named_and_leaves_nothing_behind(function, message, on_a_thread, capsys):
    before = surroundings()
    student = StudentFunction(function, seconds=0.05 if "out of time" in message else 5)
    with (
        pytest.raises(StudentCodeError, match=f"(?s){message}") as caught,
        ThreadPoolExecutor() as pool,
    ):
        pool.submit(ask, student).result() if on_a_thread else ask(student)
    assert surroundings() == before
    assert not re.search("(?i)stand.?in|watchdog|cs42lib|'Stream'", str(caught.value))
    assert not capsys.readouterr().out and len(student.printed) <= watchdog.MAX_PRINTED


def test_a_loop_that_eats_memory_is_stopped(monkeypatch):
    def hoards(n):
        kept = []
        while n:
            kept.append("x" * 1000 + str(len(kept)))

    monkeypatch.setattr(watchdog, "MAX_MEGABYTES", 20)
    with pytest.raises(StudentCodeError, match="took over 20 MB of memory"):
        ask(StudentFunction(hoards, 30))


def test_the_limit_is_for_each_call_and_nothing_is_traced():
    def task(function):
        end, tracers = time.process_time() + 0.4, set()
        while time.process_time() < end:
            tracers.add(function())
        return tracers

    assert StudentFunction(lambda: sys.gettrace(), seconds=0.1).run(task) == {sys.gettrace()}


def test_a_slow_import_is_waited_for(tmp_path, monkeypatch):
    def imports(n):
        import slow_to_load

        return slow_to_load.ANSWER

    (tmp_path / "slow_to_load.py").write_text(
        "import time\nend = time.process_time() + 0.4\n"
        "while time.process_time() < end: ANSWER = 42\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert ask(StudentFunction(imports, seconds=0.1)) == 42


def test_old_work_is_cancelled_and_other_threads_are_not_disturbed(capsys, monkeypatch):
    def chatters(n):
        while n:
            print("theirs")
            started.set()

    def check_cancelled():
        if unwanted.is_set():
            raise Cancelled

    monkeypatch.setattr(builtins, "input", lambda: "typed")
    started, unwanted, student = (
        threading.Event(),
        threading.Event(),
        StudentFunction(chatters, seconds=60),
    )
    student.check_cancelled = check_cancelled
    with ThreadPoolExecutor() as pool:
        work = pool.submit(ask, student)
        started.wait()
        sys.stdout.write = sys.stdout.write  # as IPython does at the start of a cell
        time.sleep(0.02)
        print(input())
        unwanted.set()
        assert isinstance(work.exception(), Cancelled)
    assert capsys.readouterr().out == "typed\n" and student.printed.startswith("theirs\n")


def test_a_stop_never_lands_after_the_task(monkeypatch):
    monkeypatch.setattr(watchdog, "CHECK_SECONDS", 0)
    student, ends = StudentFunction(lambda n: sum(i for i in range(n)), seconds=0), set()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for n in [*range(0, 3000, 10), 10**9]:
            try:
                assert student.run(lambda function, n=n: function(n)) == n * (n - 1) // 2
                ends.add("answered")
            except StudentCodeError:
                ends.add("stopped")
    finally:
        sys.setswitchinterval(interval)
    assert ends == {"answered", "stopped"} and not watchdog._watchdogs


def test_the_apps_own_error_is_not_blamed_on_the_student():
    with pytest.raises(ZeroDivisionError):
        StudentFunction(buggy_Double, 5).run(lambda function: len(function(1)) / 0)


def test_a_doubling_string_is_stopped_near_the_limit():
    sizes = []

    def doubles(n):
        text = "x"
        while len(text) < 2**30:
            text += text
            sizes.append(len(text))

    with pytest.raises(StudentCodeError, match="made text larger than 50 MB"):
        ask(StudentFunction(doubles, 60))
    assert max(sizes) <= 2**29


def test_a_call_that_cannot_be_stopped_says_to_restart(monkeypatch):
    said, told = [], threading.Lock()
    told.acquire()

    def say(text):
        said.append(text)
        if text:
            told.release()

    def waits(n):
        told.acquire(timeout=30)

    monkeypatch.setattr(watchdog, "STUCK_SECONDS", 0.05)
    with pytest.raises(StudentCodeError, match="ran out of time"):
        ask(StudentFunction(waits, 0.01, say))
    assert re.search("(?s)restart.*resume.*told.acquire", said[0]) and said[1:] == [""]


class Arithmetic(StudentFunctions):
    SECONDS = dict.fromkeys(["half", "double", "stub", "ends_sentence"], 1)


def test_functions_are_known_by_name():
    code = Arithmetic([buggy_Double, stub, answers.ends_sentence])
    assert list(code.functions) == ["double", "stub", "ends_sentence"]
    assert code.caption() == (
        "Running on your buggy_Double, stub and ends_sentence. You borrowed ends_sentence. "
        "Your stub is not written yet."
    )
    assert Arithmetic(None).caption() == Arithmetic([]).caption() == code.caption("half") == ""
    for using, message in [
        ("half", r"themselves, as in using=\[half\], not 'half'"),
        ([spins], "can use half, double, .* but not 'spins'"),
        ([buggy_Double] * 2, "one double"),
    ]:
        with pytest.raises(InputError, match=message):
            Arithmetic(using)


def test_no_garbage_is_collected_while_another_threads_stack_is_read(monkeypatch):
    """A collection can let that thread run on and free its frames, which crashes Python 3.11."""
    collecting, real = [], sys._current_frames
    monkeypatch.setattr(sys, "_current_frames", lambda: collecting.append(gc.isenabled()) or real())

    def waits(_):
        while not collecting:
            pass

    StudentFunction(waits, 30).run(lambda function: function(1))
    with watchdog._lock:
        assert (set(collecting), gc.isenabled()) == ({False}, True)
