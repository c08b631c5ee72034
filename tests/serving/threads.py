"""Stops some threads of a server, as a debugger would, while the others run on."""

import contextlib
import ctypes
import functools
import os
from pathlib import Path

from served import until

SEIZE, INTERRUPT, DETACH = 0x4206, 0x4207, 17
WAIT_FOR_THREADS = 0x40000000


def ptrace(request, thread):
    libc = ctypes.CDLL(None, use_errno=True)
    assert libc.ptrace(request, thread, None, None) == 0, os.strerror(ctypes.get_errno())


def threads_named(server, name, count):
    """The first so many, once they are there. A thread that they start inherits their name."""

    def find():
        named = []
        for task in Path(f"/proc/{server.process.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # it may just have ended
                if (task / "comm").read_text() == f"{name}\n":
                    named.append(int(task.name))
        return sorted(named)[:count] if len(named) >= count else None

    return until(find)


def freeze_if_waiting(thread):
    """One that is at work may hold a lock, and would freeze the others with it."""
    ptrace(SEIZE, thread)
    ptrace(INTERRUPT, thread)
    os.waitpid(thread, WAIT_FOR_THREADS)
    is_waiting = not Path(f"/proc/{thread}/syscall").read_text().startswith("-1")
    if not is_waiting:
        ptrace(DETACH, thread)
    return is_waiting


@contextlib.contextmanager
def frozen(threads):
    for thread in threads:
        until(functools.partial(freeze_if_waiting, thread))
    try:
        yield
    finally:
        for thread in threads:
            ptrace(DETACH, thread)
