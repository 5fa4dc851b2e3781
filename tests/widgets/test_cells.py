import pytest

from tests.helpers import python

RUN_CELLS = """
import gc, sys, threading, weakref
from IPython import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

shell, apps = InteractiveShell.instance(config=Config(HistoryManager=Config(enabled=False))), []

def run(cell, source):
    with capture_output(display=False):
        shell.run_cell(source, store_history=True, cell_id=cell).raise_error()

def keep(app):
    apps.append(weakref.ref(app))
    return app

def alive():
    while threads := set(threading.enumerate()) - before:  # one thread may be starting another
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
    gc.collect()
    print(*("freed" if not app() else "open" if app().comm else "closed" for app in apps))

before = set(threading.enumerate())
shell.user_ns["keep"] = keep
shell.display_formatter.active_types = shell.display_formatter.format_types
name, using = sys.argv[1:]
run("top", f"from cs42lib.{name} import app, answers")
new = f"keep(app(using=[answers.{using}]))"
run("a", new), run("a", new), run("b", f"named = {new}; named")
alive()
run("b", "pass"), run("c", "named"), run("d", "del named")
alive()
run("c", "pass"), run(None, new), run(None, new)
alive()
"""


@pytest.mark.parametrize(
    ("name", "using"),
    [
        ("mandelbrot", "in_mset"),
        ("markov", "build_dictionary"),
        ("mastermind", "score"),
        ("wordgame", "pick_best_word"),
    ],
)
def test_an_app_is_freed_once_no_cell_shows_it_and_no_variable_holds_it(name, using, tmp_path):
    ran = python("-c", RUN_CELLS, name, using, cwd=tmp_path)
    assert ran.stdout.splitlines() == ["freed open open"] * 2 + ["freed open freed open open"], (
        ran.stderr
    )
