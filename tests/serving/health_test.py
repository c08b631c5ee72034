"""Health checks, while a part of the server does not answer."""

import contextlib
import ctypes
import os
import resource
import socket
from pathlib import Path

import pytest

from served import HANG_SECONDS, until

SEIZE, INTERRUPT, DETACH = 0x4206, 0x4207, 17
WAIT_FOR_THREADS = 0x40000000


def ptrace(request, thread):
    libc = ctypes.CDLL(None, use_errno=True)
    assert libc.ptrace(request, thread, None, None) == 0, os.strerror(ctypes.get_errno())


def threads_named(server, name):
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    named = []
    for task in tasks:
        with contextlib.suppress(OSError):  # it may just have ended
            named += [int(task.name)] * ((task / "comm").read_text() == f"{name}\n")
    return named


@contextlib.contextmanager
def frozen(threads):
    """Stops those threads alone, as a debugger would."""
    for thread in threads:
        ptrace(SEIZE, thread)
        ptrace(INTERRUPT, thread)
        os.waitpid(thread, WAIT_FOR_THREADS)
    try:
        yield
    finally:
        for thread in threads:
            ptrace(DETACH, thread)


def status_of(server, path):
    return server.send("GET", path, headers={"Connection": "close"}).status


@pytest.mark.parametrize(
    ("name", "count", "part", "needs_restart"),
    [
        ("prowl-tick", 2, "the tick threads", True),
        ("prowl-query", 2, "the query threads", False),
        ("prowl-accept", 1, "the gRPC listener", True),
    ],
)
def test_health_fails_while_a_part_is_silent(serve, prowl, name, count, part, needs_restart):
    server = serve("--health-timeout", "200ms")

    def passes_over_grpc():
        return prowl("health", "--server", server.address, "--timeout", "1s").returncode == 0

    until(lambda: len(threads_named(server, name)) == count)
    with frozen(threads_named(server, name)):
        until(lambda: f"no answer from {part}" in server.log.read_text())
        assert status_of(server, "/healthz") == 503
        until(lambda: not passes_over_grpc())
        if needs_restart:
            until(lambda: status_of(server, "/livez") == 503)
    until(lambda: status_of(server, "/healthz") == 200 and passes_over_grpc())
    until(lambda: status_of(server, "/livez") == 200)


def test_health_fails_while_grpc_has_no_room_for_a_caller(serve):
    server = serve()
    _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (128, hard))
    host, port = server.address.split(":")
    with contextlib.ExitStack() as stack:
        for _ in range(128):
            stack.enter_context(socket.create_connection((host, port), HANG_SECONDS)).recv(1)
        until(lambda: status_of(server, "/healthz") == 503)
        assert status_of(server, "/livez") == 200
    until(lambda: status_of(server, "/healthz") == 200)
