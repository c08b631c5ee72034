"""Health checks, while a part of the server does not answer."""

import contextlib
import resource
import socket

import pytest

from served import HANG_SECONDS, until
from threads import frozen, threads_named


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

    with frozen(threads_named(server, name, count)):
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
