"""A student's functions inside an app."""

import builtins
import functools
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cs42lib.common.errors import InputError
from cs42lib.running import watchdog
from cs42lib.running.student_functions import Cancelled, CodeFault, Live, caption, take


def stub(n):
    """Not written."""


def crashes(n):
    return [][n]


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


def ask(live, **more):
    return live.call(1, expects="a number", fits=lambda answer: answer + 0, **more)


@pytest.mark.parametrize("on_a_thread", [False, True])
@pytest.mark.parametrize(
    ("function", "message"),
    [
        (stub, "Your stub is not written yet."),
        (crashes, r"Your crashes failed. It raised IndexError.* line \d+.*: return \[\]\[n\]"),
        (wrong_def_line, "Your wrong_def_line failed.*takes 0 positional"),
        (leaves, r"Your leaves called exit\(\), at line \d+: exit\(\)"),
        (leaves_by_sys, r"called exit\(\), at line \d+: sys.exit\(n\)"),
        (asks, r"Your asks called input\(\), at line \d+.*: return int"),
        (spins, r"Your spins was stopped after 0.05 s, at line \d+: while n: pass"),
        (swallows, "Your swallows was stopped after 0.05 s"),
        (answers_when_stopped, "was stopped after 0.05 s"),
        (floods, "was stopped after 0.05 s, at line .*: while n: print"),
        (functools.partial(spins), "Your function was stopped"),
        (functools.cache(spins), "Your spins was stopped.*while n"),
        (prints, "Your prints returned nothing, but the app needs a number."),
        (
            buggy_Double,
            r"returned '2', but the app needs a number. It ended at line \d+: return str",
        ),
    ],
)
def test_each_fault_is_named_and_leaves_nothing_behind(function, message, on_a_thread, capsys):
    before = surroundings()
    live = Live(function, seconds=0.05 if "stopped" in message else 5)
    with pytest.raises(CodeFault, match=message), ThreadPoolExecutor() as pool:
        pool.submit(ask, live).result() if on_a_thread else ask(live)
    assert surroundings() == before
    assert not capsys.readouterr().out and len(live.printed) <= watchdog.MAX_PRINTED


def test_a_loop_that_eats_memory_is_stopped(monkeypatch):
    def hoards(n):
        kept = []
        while n:
            kept.append("x" * 1000 + str(len(kept)))

    monkeypatch.setattr(watchdog, "MAX_MEGABYTES", 20)
    with pytest.raises(CodeFault, match="after taking 20 MB of memory, at line"):
        ask(Live(hoards))


def test_the_limit_is_for_each_call_and_nothing_is_traced():
    def task(function):
        end, tracers = time.process_time() + 0.4, set()
        while time.process_time() < end:
            tracers.add(function())
        return tracers

    assert Live(lambda: sys.gettrace(), seconds=0.1).run(task) == {sys.gettrace()}


def test_a_slow_import_is_waited_for(tmp_path, monkeypatch):
    def imports(n):
        import slow_to_load

        return slow_to_load.ANSWER

    (tmp_path / "slow_to_load.py").write_text(
        "import time\nend = time.process_time() + 0.4\n"
        "while time.process_time() < end: ANSWER = 42\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert ask(Live(imports, seconds=0.1)) == 42


def test_old_work_is_cancelled_and_other_threads_are_not_disturbed(capsys, monkeypatch):
    def chatters(n):
        while n:
            print("theirs")
            started.set()

    monkeypatch.setattr(builtins, "input", lambda: "typed")
    started, unwanted, live = threading.Event(), threading.Event(), Live(chatters, seconds=60)
    with ThreadPoolExecutor() as pool:
        work = pool.submit(ask, live, cancelled=unwanted.is_set)
        started.wait()
        sys.stdout.write = sys.stdout.write  # as IPython does at the start of a cell
        time.sleep(0.02)
        print(input())
        unwanted.set()
        assert isinstance(work.exception(), Cancelled)
    assert capsys.readouterr().out == "typed\n" and live.printed.startswith("theirs\n")


def test_a_stop_never_lands_after_the_task(monkeypatch):
    monkeypatch.setattr(watchdog, "GLANCE", 0)
    live, ends = Live(lambda n: sum(i for i in range(n)), seconds=0), set()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for n in [*range(0, 3000, 10), 10**9]:
            try:
                assert live.run(lambda function, n=n: function(n)) == n * (n - 1) // 2
                ends.add("answered")
            except CodeFault:
                ends.add("stopped")
    finally:
        sys.setswitchinterval(interval)
    assert ends == {"answered", "stopped"} and not watchdog._watched


def test_the_apps_own_error_is_not_blamed_on_the_student():
    with pytest.raises(ZeroDivisionError):
        Live(buggy_Double).run(lambda function: len(function(1)) / 0)


def test_functions_are_known_by_name():
    taken = take(buggy_Double, ["half", "double"])
    assert list(taken) == ["double"] and caption(taken) == "Running on your buggy_Double."
    assert caption(take(None, ["half"])) == caption(take([], ["half"])) == ""
    for using, message in [
        ("half", r"themselves, as in using=\[half\], not 'half'"),
        ([spins], "can use half, double, but not 'spins'"),
        ([buggy_Double] * 2, "one double"),
    ]:
        with pytest.raises(InputError, match=message):
            take(using, ["half", "double"])
