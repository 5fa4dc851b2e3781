"""How a run ended is data, whatever the code prints or raises."""

import threading

import pytest

from cs42lib.running import guard, watchdog
from cs42lib.running.guard import Ending
from cs42lib.running.run import Run
from cs42lib.running.student_functions import StudentFunction
from tests.helpers import run_cell

ENDINGS = {
    "returns": ("return 1", Ending.RETURNED),
    "exits": ("raise SystemExit", Ending.EXITED),
    "crashes": ("return 1 / 0", Ending.CRASHED),
    "asks": ("input()", Ending.CUT_SHORT),
    "loops": ("while True: n = 1", Ending.TOO_MANY_LINES),
    "prints for ever": ("while True: print('x' * 999)", Ending.TOO_MUCH_OUTPUT),
    "prints that it timed out": ("print('It ran out of time!')", Ending.RETURNED),
    "raises that it timed out": ("raise TimeoutError('It ran out of time!')", Ending.CRASHED),
    "hides the stop": ("try: input()\n    except: raise ValueError", Ending.CUT_SHORT),
}


def run_body(body, max_steps):
    run = Run(max_steps)
    run.execute(run_cell(f"def f():\n    {body}")["f"])
    return run


@pytest.mark.parametrize(("body", "ending"), ENDINGS.values(), ids=ENDINGS)
def test_a_run_records_how_it_ended(body, ending):
    run = run_body(body, max_steps=1000)
    assert run.ending is ending
    assert not run.timed_out
    assert (run.error is not None) == (ending is Ending.CRASHED)


@pytest.mark.parametrize(
    ("limit", "ending"),
    [("MAX_SECONDS", Ending.TIMED_OUT), ("MAX_MEGABYTES", Ending.TOO_MUCH_MEMORY)],
)
def test_a_run_records_which_limit_it_passed(monkeypatch, limit, ending):
    monkeypatch.setattr(guard, limit, -1e9)
    run = run_body("while True: n = 1", max_steps=10**9)
    assert run.ending is ending
    assert run.runaway


def test_an_apps_thread_that_is_replacing_the_screen_takes_no_output_from_a_run(monkeypatch):
    app_has_read, run_has_begun = threading.Event(), threading.Event()

    def held_up(name, real):  # The app's thread has read sys.stdout, and not yet replaced it.
        if name == "stdout":
            app_has_read.set()
            run_has_begun.wait(0.2)
        return stand_in_for(name, real)

    def task():
        run_has_begun.set()
        app.join()
        print("mine")

    stand_in_for = watchdog._stand_in_for
    monkeypatch.setattr(watchdog, "_stand_ins", {})
    monkeypatch.setattr(watchdog, "_stand_in_for", held_up)
    app = threading.Thread(target=StudentFunction(abs, 2).run, args=[lambda function: function(1)])
    app.start()
    app_has_read.wait()
    (run := Run()).execute(task)
    StudentFunction(abs, 2).run(lambda function: function(1))  # This takes the stand-ins away.
    assert run.printed == ["mine\n"]
