"""What the last release documented keeps working, and its lessons still run.

Each folder here holds files that one release wrote. Other tests open the older ones.
"""

import inspect
import json
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from cs42lib.cli import main
from tests.helpers import python

RUN_CELLS = """
import json, sys, matplotlib
matplotlib.use("agg")
names = {"__name__": "__main__"}
for cell in json.load(sys.stdin):
    exec(cell, names)
print("The last cell ran.")
"""


def released(file):
    return json.loads((Path(__file__).parent / "2d6abb3" / file).read_text(encoding="utf-8"))


OFFERED, LESSONS = released("offered.json"), released("notebook-cells.json")


@pytest.mark.parametrize("name", OFFERED["names"])
def test_each_name_takes_its_arguments(name):
    module, path = name.split(":")
    thing = reduce(getattr, path.split("."), import_module(module))
    if (parameters := OFFERED["names"][name]) is not None:
        signature, by_name = inspect.signature(thing), {p.strip("*="): 0 for p in parameters}
        in_order = [p.strip("=") for p in parameters if not p.startswith("*")]
        assert list(signature.parameters)[: len(in_order)] == in_order
        signature.bind(**by_name)
        signature.bind(*(0 for _ in in_order))
        signature.bind(*(0 for p in parameters if p.isidentifier()))


@pytest.mark.parametrize("command", OFFERED["flags"])
def test_each_command_has_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = re.findall(r"(?<![\w-])-[\w-]+", capsys.readouterr().out)
    assert set(OFFERED["flags"][command]) <= set(flags)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_students_copy_of_a_lesson_still_runs(lesson, tmp_path):
    ran = python("-X", "utf8", "-c", RUN_CELLS, stdin=json.dumps(LESSONS[lesson]), cwd=tmp_path)
    assert ran.stdout.endswith("The last cell ran.\n"), ran.stderr
    assert "FAILED" not in ran.stdout
