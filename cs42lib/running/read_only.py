"""Running a student's code so that it changes nothing outside Python, and doesn't sleep.

Python raises an audit event before it opens a file, starts a program and so on. Our hook turns
such an event into an error. This prevents accidents, and is no defence against an attack.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from traceback import walk_stack
from types import FrameType
from typing import Any

from cs42lib.running.crashes import is_student_file
from cs42lib.running.functions import Namespace, swapped

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
CHANGES = {
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.truncate"),
    *("os.chmod", "os.chown", "os.utime", "os.kill", "os.killpg"),
    *("os.system", "os.exec", "os.fork", "os.forkpty", "os.spawn", "os.posix_spawn"),
    *("os.startfile", "subprocess.Popen", "webbrowser.open", "sqlite3.connect"),
    *("socket.connect", "socket.bind", "socket.sendto"),
    *("_thread.start_new_thread", "_thread.start_joinable_thread"),  # The hook skips other threads.
}

_real_sleep = time.sleep
_block: ContextVar[tuple[FrameType, list[str]] | None] = ContextVar("block", default=None)


@contextmanager
def read_only(namespace: Namespace) -> Iterator[list[str]]:
    """Refuse the student's changes during the block, and collect their events in a list."""
    _add_hook()
    refused: list[str] = []
    token = _block.set((sys._getframe(2), refused))  # the frame that has the `with` statement
    namespace.update({name: _sleep for name, value in namespace.items() if value is _real_sleep})
    try:
        with swapped(vars(time), sleep=_sleep):
            yield refused
    finally:
        _block.reset(token)
        namespace.update(
            {name: _real_sleep for name, value in namespace.items() if value is _sleep}
        )


def _sleep(seconds: float) -> None:
    if not _block.get():
        _real_sleep(seconds)


@cache
def _add_hook() -> None:
    sys.addaudithook(_refuse_change)  # Python can't remove a hook, so it is added only once.


def _refuse_change(event: str, arguments: tuple[Any, ...]) -> None:
    is_change = event in CHANGES or (event == "open" and arguments[2] & WRITING)
    if is_change and (block := _block.get()) and _comes_from_student(block[0]):
        block[1].append(event)
        raise PermissionError("Nothing outside Python may be changed now.")


def _comes_from_student(outermost: FrameType) -> bool:
    """Did their code cause the event? Our own checks, and a library's import, may write files."""
    for frame, _ in walk_stack(sys._getframe()):
        if frame is outermost or frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        if is_student_file(frame.f_code.co_filename):
            return True
    return False
