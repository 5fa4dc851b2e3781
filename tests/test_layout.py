"""The layers stay apart."""

import ast
import re
import shutil

import pytest

from cs42lib.problems import NAMES, all_problems
from tests.helpers import ROOT, python

PACKAGE = ROOT / "cs42lib"
PROBLEM_WORDS = [*NAMES, *(problem.homework.removesuffix(".py") for problem in all_problems())]
COURSE_TOOLS = ["lessons", "grading", "course", "notebook", "rubric", "checking"]
LAYERS = [["jupyter"], *([tool] for tool in COURSE_TOOLS), NAMES]
LAYERS += [["widgets"], ["running"], ["common"]]

PLAY_WITH_A_STUDENTS_CODE = """
import cs42lib, pathlib
from cs42lib import mandelbrot, markov, mastermind, wordgame
assert pathlib.Path(cs42lib.__file__).parents[1].samefile(".")

def escape_time(c, n): return 1
def ends_sentence(word): return word.endswith(".")
def score(secret, guess): return 0, 0
def update_hand(hand, word): return {}

apps = [
    mandelbrot.app(using=escape_time),
    markov.app(texts={"pets": "Cats nap. Dogs nap."}, using=ends_sentence),
    mastermind.app(using=score),
    wordgame.app(using=update_hand),
]
print(len(apps), "apps")
"""


def files_in(folder):
    return [path for path in (PACKAGE / folder).rglob("*.*") if "__pycache__" not in path.parts]


def imports_in(folder):
    """The full name of everything that the folder's modules import from the package."""
    names = set()
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
    return {name for name in names if name.startswith("cs42lib.")}


@pytest.mark.parametrize("folder", [folder for layer in LAYERS for folder in layer])
def test_a_folder_imports_only_the_layers_below_it(folder):
    [level] = [level for level, layer in enumerate(LAYERS) if folder in layer]
    forbidden = {other for layer in LAYERS[: level + 1] for other in layer} - {folder}
    imported = {name.split(".")[1] for name in imports_in(folder)}
    assert folder in imported  # which shows that the search finds imports
    assert imported & forbidden == set()


def test_a_students_lesson_imports_none_of_the_instructors_grading():
    grading = {name.split(".")[2] for name in imports_in("lessons") if ".grading." in name}
    assert grading == {"run"}


@pytest.mark.parametrize("name", NAMES)
def test_a_problems_exercises_import_no_other_problem(name):
    words = {word for each in imports_in(f"course/{name}") for word in each.split(".")}
    assert words & set(NAMES) == {name}


@pytest.mark.parametrize("folder", [*COURSE_TOOLS, "common", "jupyter", "running", "widgets"])
def test_shared_code_names_no_problem(folder):
    pattern = re.compile(rf"(?<![a-z])({'|'.join(PROBLEM_WORDS)})(?![a-z])", re.IGNORECASE)
    shared = [p for p in files_in(folder) if p.relative_to(PACKAGE).parts[1] not in NAMES]
    assert [p.name for p in shared if pattern.search(p.read_text("utf-8", "replace"))] == []


@pytest.mark.parametrize("folder", [*COURSE_TOOLS, "running"])
def test_no_conditional_expression_is_inside_another(folder):
    def conditionals(tree):
        return [node for node in ast.walk(tree) if isinstance(node, ast.IfExp)]

    for path in (PACKAGE / folder).rglob("*.py"):
        for node in conditionals(ast.parse(path.read_text(encoding="utf-8"))):
            assert conditionals(node) == [node], f"{path}, line {node.lineno}"


def test_few_modules_at_the_top():
    assert len(list(PACKAGE.glob("*.py"))) <= 6


@pytest.fixture(scope="module")
def library_alone(tmp_path_factory):
    """A folder with a copy of the package that lacks the course tools."""
    folder = tmp_path_factory.mktemp("library")
    shutil.copytree(PACKAGE, folder / "cs42lib", ignore=shutil.ignore_patterns(*COURSE_TOOLS))
    shutil.copytree(ROOT / "data", folder / "data")
    return folder


def test_the_apps_take_a_students_code_without_the_course_tools(library_alone):
    ran = python("-c", PLAY_WITH_A_STUDENTS_CODE, cwd=library_alone)
    assert (ran.stdout, ran.stderr) == ("4 apps\n", "")


@pytest.mark.parametrize(
    ("command", "typed", "printed"),
    [
        ("mandelbrot --size 30x20 -o set.png", "", "set.png"),
        ("markov", "1\nLincoln\n8\n1\nn\n", "Fellow-Citizens of the Senate"),
        ("mastermind", "2\n3\n1\n0\n0\nn\n", "You got it in 1 round!"),
        ("wordgame --player faster --hands 1", "", "Total score"),
    ],
)
def test_the_console_programs_play_without_the_course_tools(library_alone, command, typed, printed):
    ran = python("-m", "cs42lib", *command.split(), stdin=typed, cwd=library_alone)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert printed in ran.stdout
