"""Install cs42lib in a private environment beside this file, then use it.

python run.py lab [DIR]     open the notebooks in JupyterLab
python run.py test          run every test (pytest's options may follow)
python run.py notebooks     re-execute the committed notebooks
python run.py COMMAND       any other `cs42` command, such as mastermind
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadscope"]  # keeps a notebook whole


def install(extras: str) -> None:
    """Install the project, unless that is done for this folder and this pyproject.toml."""
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}{extras}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    if not (PYTHON.exists() and (VENV / "pyvenv.cfg").exists()):
        shutil.rmtree(VENV, ignore_errors=True)
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            shutil.rmtree(VENV, ignore_errors=True)  # it has no pip, so it is no use next time
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The install failed, as pip says above. Check your connection and try again.")
    stamp.touch()


def hand_over(*arguments: str) -> None:
    """Run the environment's Python in the place of this one."""
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to answer
    sys.exit(child.returncode)


def main() -> None:
    """Install what the command needs, and run it."""
    if sys.version_info < (3, 11):  # noqa: UP036 (a newcomer's Python may be older)
        sys.exit(f"cs42lib needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command, *options = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help"):
        print(__doc__)
    elif command in ("test", "notebooks"):
        install("[dev]")
        os.chdir(ROOT)
        if command == "test":
            hand_over("-m", "pytest", *(options or IN_PARALLEL))
        else:
            hand_over("scripts/execute_notebooks.py", *options)
    else:
        install("")
        hand_over("-m", "cs42lib", command, *options)


if __name__ == "__main__":
    main()
