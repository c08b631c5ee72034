"""How a server keeps within max_memory: what it sheds and in which order, and what it frees."""

import base64
import itertools
import random
import re
import resource
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from served import BAT, PROWL, Server, envelope, until

Serve = Callable[..., Server]
SIDE = 2048
BATCH = 5000

pytestmark = pytest.mark.skipif(
    b"__asan_init" in Path(PROWL).read_bytes(), reason="AddressSanitizer holds freed memory back"
)


def resident_mib(server: Server, key: str = "VmRSS") -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{key}:\s+(\d+)", status)[0]) / 1024


def serve_capped(serve: Serve, mib: int, *flags: str) -> Server:
    """As under `ulimit -d`, with room for the threads that gRPC adds on many cores."""
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (2**32, usual[1]))
    try:
        server = serve(*flags)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, usual)
    threads = len(list(Path(f"/proc/{server.process.pid}/task").iterdir()))
    cap = (mib + 2 * max(0, threads - 32)) << 20
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
    return server


def square(side: int, first_cells: bytes = b"") -> dict[str, Any]:
    """In `first_cells`, 1 is a wall and 3 is ground that costs 2. The rest is floor."""
    cells = base64.b64encode(first_cells.ljust(side * side, b"\0")).decode()
    return {"bounds": {"width": side, "height": side}, "cells": cells}


def create_field(server: Server, side: int, npcs: int) -> None:
    server.call(
        "WorldService/CreateWorld",
        clock="CLOCK_STEPPED",
        grid=square(side),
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


def fill_a_history(server: Server) -> None:
    brain = f"{{name: b, behavior: {{act: {{name: {'h' * 120}, takes: 1 tick}}}}}}"
    spawns = [{"id": i, "brain": "b", "cell": {"x": i % 32, "y": i // 32}} for i in range(1000)]
    server.create("\n".join(["." * 32] * 32), worldId="f", brains=[{"text": brain}], spawns=spawns)
    for _ in range(40):
        step = b"\x0a\x01f"
        binary = {"Content-Type": "application/proto"}
        server.send("POST", "/prowl.v1.FrameService/Step", step, binary).read()


def create_maze(server: Server) -> None:
    """A world with two long walls, and bats that wander."""
    rows = ["." * 128] * 40
    maze = "\n".join([*rows, "#" * 120 + "." * 8, *rows, "." * 8 + "#" * 120, *rows])
    bats = [{"id": i, "brain": "bat", "cell": {"x": 3 * i, "y": 20}} for i in range(20)]
    server.create(maze, worldId="maze", brains=[BAT], spawns=bats)


def cross(server: Server, world: str, size: int = 1) -> dict[str, Any]:
    query = {"start": {}, "goals": [{"cell": {"x": 100, "y": 110}}], "mover": {"size": size}}
    return dict(server.call("PathService/FindPath", worldId=world, query=query)["path"])


def test_frames_go_first_then_layers_then_stalled_readers_and_only_then_is_work_refused(
    serve: Serve,
) -> None:
    flags = "--max-memory 256MiB --metrics 127.0.0.1:0 --workers 2 --query-niceness 0"
    server = serve_capped(serve, 320, *flags.split(), "--keepalive-time", "10min")
    roomy = serve()
    create_field(server, SIDE, 0)
    stalled = stall(server)
    has_stalled_at = time.monotonic() + 1.5
    fill_a_history(server)
    create_maze(server)
    create_maze(roomy)
    until(lambda: cross(server, "maze")["algorithm"] == "ALGORITHM_INDEX")
    for size in (2, 3):
        cross(server, "w", size)
    events = server.metric("prowl_event_bytes")
    time.sleep(max(0, has_stalled_at - time.monotonic()))

    def is_kept() -> tuple[bool, ...]:
        large = (server.metric(f"prowl_{name}_bytes") > 2**20 for name in ("frame", "index"))
        return (*large, server.metric("prowl_reader_bytes") > 0)

    states = [is_kept()]
    for worlds in range(500):
        request = {"worldId": str(worlds), "grid": square(512, bytes(worlds) + b"\1")}
        status, reply = server.ask("WorldService/CreateWorld", request | {"clock": "CLOCK_STEPPED"})
        states.append(is_kept())
        hashes = {
            s.call("FrameService/Step", worldId="maze")["frame"]["hash"] for s in (server, roomy)
        }
        assert len(hashes) == 1
        if status != 200:
            break
    assert reply["message"].endswith("(max_memory)")
    assert list(dict.fromkeys(states)) == [
        (True, True, True),
        (False, True, True),
        (False, False, True),
        (False, False, False),
    ]
    for what in ("frames", "layers", "readers"):
        assert server.metric(f'prowl_shed_bytes_total{{what="{what}"}}') > 2**20
    until(lambda: server.metric("prowl_subscribers") == 0)
    stalled.close()
    assert server.metric("prowl_event_bytes") == events > 0
    assert cross(server, "maze")["cost"] == cross(roomy, "maze")["cost"]

    server.call("WorldService/DeleteWorld")
    until(lambda: cross(server, "maze")["algorithm"] == "ALGORITHM_INDEX")


def test_orders_are_refused_before_their_fields_pass_the_limit(serve: Serve) -> None:
    server = serve("--max-memory", "128MiB", "--workers", "2")
    swamp = square(1024, bytes(random.Random(1).choices((0, 3), k=1024 * 1024)))
    spawns = [{"id": i, "brain": "bat", "cell": {"y": 2 * i}} for i in range(512)]
    worlds = [str(number) for number in range(8)]
    for world in worlds:
        request = {"grid": swamp, "clock": "CLOCK_STEPPED", "brains": [BAT], "spawns": spawns}
        server.call("WorldService/CreateWorld", worldId=world, **request)

    for squad, world in itertools.product(range(8), worlds):
        ids = range(64 * squad, 64 * squad + 64)
        orders = [{"order": {"id": i, "moveTo": {"x": 500, "y": 128 * squad}}} for i in ids]
        status, reply = server.ask("WorldService/SendInputs", {"worldId": world, "inputs": orders})
        if status != 200:
            break
        for _ in range(3):
            server.call("FrameService/Step", worldId=world)
    assert resident_mib(server, "VmHWM") < 128
    assert reply["message"].endswith("(max_memory)")
    server.call("FrameService/Step", worldId="0", inputs=[{"order": {"id": 1, "release": {}}}])


def test_under_a_hard_cap_spawns_are_refused_before_the_server_aborts(serve: Serve) -> None:
    server = serve_capped(serve, 160, "--max-memory", "128MiB", "--workers", "2")
    create_field(server, 512, 0)
    for first in range(0, 100_000, 2000):
        cells = ((i, {"x": i % 512, "y": i // 512}) for i in range(first, first + 2000))
        inputs = [{"spawn": {"id": i, "brain": "r" * 120, "cell": cell}} for i, cell in cells]
        status, reply = server.ask("WorldService/SendInputs", {"worldId": "w", "inputs": inputs})
        if status != 200:
            break
        binary = {"Content-Type": "application/proto"}
        server.send("POST", "/prowl.v1.FrameService/Step", b"\x0a\x01w", binary).read()
    assert first >= 10_000
    assert reply["message"].endswith("(max_memory)")
    server.call("FrameService/Step")


@pytest.mark.parametrize("opening", ["[", "{a: ", "- ", "? "])
def test_a_threads_stack_has_room_for_the_deepest_document(server: Server, opening: str) -> None:
    status, _ = server.ask(
        "WorldService/LoadBrain", {"worldId": "w", "brain": {"text": opening * 50_000}}
    )
    assert status == 400


def test_a_deleted_world_gives_its_memory_back(serve: Serve) -> None:
    server = serve("--workers", "2")
    before = resident_mib(server)
    create_field(server, SIDE, 20_000)
    taken = resident_mib(server) - before
    assert taken > 20
    server.call("WorldService/DeleteWorld")
    until(lambda: resident_mib(server) - before < taken / 2)
