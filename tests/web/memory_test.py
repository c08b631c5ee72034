import re
from pathlib import Path

import pytest

from served import JSON, PROWL, ending, envelope

CALLS = 500
STREAM = {"Content-Type": "application/connect+json"}

pytestmark = pytest.mark.skipif(
    b"__asan_init" in Path(PROWL).read_bytes(), reason="AddressSanitizer holds freed memory back"
)


def resident_kib(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1])


def kib_kept_per_call(server, call):
    for _ in range(CALLS // 5):
        call()
    before = resident_kib(server)
    for _ in range(CALLS):
        call()
    return (resident_kib(server) - before) / CALLS


@pytest.mark.parametrize(
    ("method", "body", "headers", "answer"),
    [
        ("WorldService/ListWorlds", b"{}", JSON, b'"worlds"'),
        ("WorldService/GetWorld", b'{"worldId": "x"}', JSON, b"not_found"),
        ("FrameService/Subscribe", envelope({"worldId": "x"}), STREAM, b"not_found"),
        ("FrameService/Drive", envelope({"step": {}}), STREAM, b'"error"'),
        ("ArchiveService/ImportWorld", b"", STREAM, b'"error"'),
    ],
)
def test_a_connect_call_leaves_no_memory_behind(server, method, body, headers, answer):
    connection = server.connect()

    def call():
        connection.request("POST", f"/prowl.v1.{method}", body, headers)
        assert answer in connection.getresponse().read()

    assert kib_kept_per_call(server, call) < 2


def test_a_websocket_call_leaves_no_memory_behind(server):
    def call():
        socket = server.socket("WorldService/ListWorlds")
        socket.send("{}")
        assert ending(socket)[1] == 1000
        socket.shutdown()

    assert kib_kept_per_call(server, call) < 2
