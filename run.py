"""Install cs42lib in a private environment beside this file, then use it.

python run.py lab [DIR]     open the notebooks in JupyterLab
python run.py test          run every test (pytest's options may follow)
python run.py test --quick  run a sample of them
python run.py notebooks     re-execute the committed notebooks
python run.py COMMAND       any other `cs42` command, such as mastermind
"""

from __future__ import annotations  # so that an older Python gets as far as our message

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished"  # there from the start of an install until its end
LOCK = ROOT / ".venv.lock"  # outside .venv, which an install may delete
DEV = "[dev]"  # the extra packages that the tests need
# Without its pyvenv.cfg, the Python in .venv is the system's own.
IS_PRIVATE = "import sys; assert sys.prefix != sys.base_prefix"
IMPORT_PROJECT = [PYTHON, "-I", "-c", f"{IS_PRIVATE}; import cs42lib"]
NUMBA = "numba>=0.61,!=0.63.*"  # on Intel Macs, 0.63 never got past its beta
NO_NUMBA = """\
numba, which cs42lib needs, has no ready-made build for Python {} on this computer.
Install the 64-bit Python 3.13 from python.org, and use that:

    {} run.py lab

Or use conda:

    conda env create -f environment.yml
    conda activate cs42
    cs42 lab"""
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadscope"]  # keeps a notebook whole


def install(extras: str) -> None:
    """Install the project, unless that is done for this folder and this pyproject.toml."""
    if is_installed(extras):
        return
    with one_at_a_time():
        if is_installed(extras):  # by the start that this one waited for
            return
        print("Installing into .venv. This can take a minute or two, once.", flush=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the installer stops with us
        prepare_venv()
        uv, project = shutil.which("uv"), ["--editable", f".{extras}"]
        if not ((uv and install_with_uv(uv, *project)) or install_with_pip(*project)):
            if any(VENV.glob("installed-*")):
                UNFINISHED.unlink()  # Keep what worked, as there may be no connection to remake it.
            sys.exit("The install failed, as pip says above. Check your connection and disk space.")
        if not succeeds(*IMPORT_PROJECT, explain=True):
            UNFINISHED.unlink()
            sys.exit("The install ended, but cs42lib can't be imported, as Python says above.")
        UNFINISHED.replace(stamp(extras))


def stamp(extras: str) -> Path:
    """The file that records a finished install of this folder and this pyproject.toml."""
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    return VENV / f"installed-{digest[:16]}{extras}"


def is_installed(extras: str) -> bool:
    """Did an install finish, and does it still work? One with the tests' tools serves for all."""
    return (stamp(extras).exists() or stamp(DEV).exists()) and succeeds(*IMPORT_PROJECT)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait until no other install is running. The system frees the lock if a program is killed."""
    with LOCK.open("ab") as file:
        os.set_inheritable(file.fileno(), True)  # An installer that outlives us keeps the lock.
        if not try_to_lock(file.fileno()):
            print("Waiting for another run.py, which is installing.", flush=True)
            while not try_to_lock(file.fileno()):
                time.sleep(0.5)
        yield


def try_to_lock(file: int) -> bool:
    """Lock an open file, unless another program has locked it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def prepare_venv() -> None:
    """Make the environment afresh, unless it works and no install in it was cut short."""
    is_usable = succeeds(PYTHON, "-I", "-c", IS_PRIVATE) and not UNFINISHED.exists()
    if not is_usable:
        for old_stamp in VENV.glob("installed-*"):
            old_stamp.unlink()  # first, in case this too is cut short
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    make = [sys.executable, "-m", "venv", "--without-pip", VENV]
    if not (is_usable or succeeds(*make, explain=True)):
        sys.exit("Python could not make .venv, as it says above.")


def install_with_uv(uv: str, *project: str) -> bool:
    """uv is quicker, but doesn't read pip's settings, such as a campus's own package index."""
    installer = [uv, "pip", "install", "--python", str(PYTHON), "--prerelease", "disallow"]
    # The environment gets pip too, for %pip in a notebook.
    if install_with([*installer, "--only-binary", ":all:"], "pip", *project):
        return True
    print("uv could not install it. Trying pip.", flush=True)
    return False


def install_with_pip(*project: str) -> bool:
    """Take an older wheel rather than compile a newer release, and never compile numba."""
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    add_pip = [PYTHON, "-m", "ensurepip", "--default-pip"]
    if not (succeeds(*pip, "--version") or succeeds(*add_pip, explain=True)):
        sys.exit("Python could not put pip in .venv. On Debian or Ubuntu, install python3-venv.")
    wheels = ["--prefer-binary", "--only-binary", "numba,llvmlite"]
    ignore_settings = ["--no-user", "--target=", f"--root={VENV.anchor}"]  # that name other places
    return install_with([*pip, "install", *wheels, *ignore_settings], *project)


def install_with(installer: list[str], *requirements: str) -> bool:
    """Run an installer into .venv, unless it can find other packages but no numba."""
    installer = [*installer, "--prefix", str(VENV)]
    probe = [*installer, "--dry-run", "--no-deps"]
    if not succeeds(*probe, NUMBA) and succeeds(*probe, "tqdm"):
        python = "py -3.13" if os.name == "nt" else "python3.13"
        sys.exit(NO_NUMBA.format(sys.version.split()[0], python))
    return succeeds(*installer, "--quiet", *requirements, explain=True)


def succeeds(*command: str | Path, explain: bool = False) -> bool:
    """Run a command in silence, even on Ctrl-C. With `explain`, show its output if it fails."""
    env = {**os.environ, "PYTHONSAFEPATH": "1"}  # a student's random.py may lie beside this file
    try:
        result = subprocess.run(
            command, cwd=ROOT, env=env, capture_output=True, errors="replace", close_fds=False
        )
    except OSError:
        return False
    if explain and result.returncode:
        print(result.stdout + result.stderr, file=sys.stderr)
    return result.returncode == 0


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
        install(DEV)
        os.chdir(ROOT)
        if command == "test":
            hand_over("-m", "pytest", *IN_PARALLEL, *options)
        else:
            hand_over("scripts/execute_notebooks.py", *options)
    else:
        install("")
        hand_over("-P", "-m", "cs42lib", command, *options)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to start again.", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(f"{VENV} can't be set up: {error.strerror}.")
