"""The memory that readers keep alive, and that a deleted world gives back."""

import base64
import re
import socket
from collections.abc import Callable
from pathlib import Path

import pytest

from served import PROWL, Server, envelope, until

Serve = Callable[..., Server]
SIDE = 2048
BATCH = 5000

pytestmark = pytest.mark.skipif(
    b"__asan_init" in Path(PROWL).read_bytes(), reason="AddressSanitizer holds freed memory back"
)


def resident_mib(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024


def create_field(server: Server, side: int, npcs: int) -> None:
    cells = base64.b64encode(bytes(side * side)).decode()
    server.call(
        "WorldService/CreateWorld",
        clock="CLOCK_STEPPED",
        grid={"bounds": {"width": side, "height": side}, "cells": cells},
        brains=[{"text": f"{{name: {'r' * 120}, behavior: {{idle: {{as: {'s' * 120}}}}}}}"}],
    )
    for first in range(0, npcs, BATCH):
        cells_of = ((i, {"x": i % side, "y": i // side}) for i in range(first, first + BATCH))
        inputs = [{"spawn": {"id": i, "brain": "r" * 120, "cell": cell}} for i, cell in cells_of]
        server.call("WorldService/SendInputs", inputs=inputs)


def stall(server: Server) -> socket.socket:
    """Subscribes, waits for the first bytes of the answer, and reads no more."""
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    reader.connect(("127.0.0.1", server.port))
    body = envelope(b"\x0a\x01w")
    head = (
        "POST /prowl.v1.FrameService/Subscribe HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Content-Type: application/connect+proto\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    reader.sendall(head.encode() + body)
    reader.recv(1, socket.MSG_PEEK)
    return reader


def test_readers_that_stall_in_their_keyframes_are_cut_off_and_a_live_one_is_served(
    serve: Serve,
) -> None:
    flags = "--max-memory 384MiB --metrics 127.0.0.1:0 --workers 2 --keepalive-time 10min"
    server = serve(*flags.split())
    create_field(server, 256, 40_000)
    stalled = []
    for _ in range(40):
        stalled.append(stall(server))
        server.call("FrameService/Step")
    assert resident_mib(server) < 384

    def is_served_in_their_place() -> bool:
        _, first = next(server.stream("FrameService/Subscribe", envelope({"worldId": "w"})))
        server.sockets.pop().close()
        return "frame" in first and server.metric("prowl_subscribers") < 10

    until(is_served_in_their_place)
    for connection in stalled:
        connection.close()


def test_a_deleted_world_gives_its_memory_back(serve: Serve) -> None:
    server = serve("--workers", "2")
    before = resident_mib(server)
    create_field(server, SIDE, 20_000)
    taken = resident_mib(server) - before
    assert taken > 20
    server.call("WorldService/DeleteWorld")
    until(lambda: resident_mib(server) - before < taken / 2)
