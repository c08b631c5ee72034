"""A server that runs out of file descriptors."""

import contextlib
import json
import resource
import socket
from pathlib import Path

import pytest

from served import HANG_SECONDS, JSON, until

LIMIT = 128


def limit_files(server, count):
    _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (count, hard))


def connect(port):
    return socket.create_connection(("127.0.0.1", port), HANG_SECONDS)


def grpc_port(server):
    return int(server.address.split(":")[1])


def test_grpc_accepts_again_after_it_found_no_descriptor(serve, prowl):
    server = serve()
    if "libubsan" in Path(f"/proc/{server.process.pid}/maps").read_text():
        pytest.skip("UBSan opens a pipe to check a virtual call, and reports a fault if it cannot")
    limit_files(server, 3)
    with connect(grpc_port(server)) as waiting:
        until(lambda: "Too many open files" in server.log.read_text())
        limit_files(server, LIMIT)
        assert waiting.recv(1)  # the start of HTTP/2's settings
    assert prowl("world", "list", "--server", server.address).stdout == "no worlds\n"


@pytest.mark.parametrize("port_of", [grpc_port, lambda server: server.port], ids=["grpc", "http"])
def test_connections_leave_descriptors_for_the_store(serve, prowl, port_of):
    server = serve("--data", "worlds")
    server.create()
    early = server.sockets[0]
    limit_files(server, LIMIT)
    with contextlib.ExitStack() as stack:
        *_, last = [stack.enter_context(connect(port_of(server))) for _ in range(LIMIT)]
        assert last.recv(1) == b""
        assert len(list(Path(f"/proc/{server.process.pid}/fd").iterdir())) < LIMIT - 8
        early.request("POST", "/prowl.v1.FrameService/Step", '{"worldId": "w"}', JSON)
        assert json.load(early.getresponse())["frame"]["tick"] == "1"
    until(lambda: prowl("world", "show", "w", "--server", server.address).returncode == 0)
