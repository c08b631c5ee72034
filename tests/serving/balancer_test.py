"""The shipped HAProxy configuration, with other addresses, and its times of TCP cut to a tenth."""

import ctypes
import json
import re
import socket
import struct
from pathlib import Path

import pytest

from served import envelope, until

SO_ATTACH_FILTER = 26
SUBSCRIBE = b"/prowl.v1.FrameService/Subscribe"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def shortened(setting):
    return f"{setting[1]} {max(int(setting[2]) // 10, 1)}s"


def subscribe_over_http(world):
    body = envelope(json.dumps({"worldId": world}).encode())
    head = b"POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n" % (SUBSCRIBE, len(body))
    return head + b"Content-Type: application/connect+json\r\n\r\n" + body


def subscribe_over_grpc(world):
    def frame(kind, flags, stream, data):
        return struct.pack(">IBI", len(data) << 8 | kind, flags, stream) + data

    fields = {b":method": b"POST", b":scheme": b"http", b":path": SUBSCRIBE, b":authority": b"x"}
    fields |= {b"content-type": b"application/grpc", b"te": b"trailers"}
    headers = b"".join(b"\0%c%s%c%s" % (len(k), k, len(v), v) for k, v in fields.items())
    request = envelope(b"\n%c%s" % (len(world), world.encode()))
    preface = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(4, 0, 0, b"")
    return preface + frame(1, 4, 1, headers) + frame(0, 1, 1, request)


def play_dead(client):
    """The socket drops every packet from now on, as if its machine had lost power."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    client.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


@pytest.fixture
def balanced(serve, spawn, tmp_path):
    server = serve("--metrics", "127.0.0.1:0")
    grpc, http = free_port(), free_port()
    text = Path("docker/haproxy.cfg").read_text()
    for pattern, replacement in (
        (r"(clitcpka-idle|clitcpka-intvl|tcp-ut) (\d+)s", shortened),
        ("bind :50051", f"bind 127.0.0.1:{grpc}"),
        ("bind :8080", f"bind 127.0.0.1:{http}"),
        (r"node-\d:50051 port 8080", f"{server.address} port {server.port}"),
        (r"node-\d:8080", f"127.0.0.1:{server.port}"),
        (" resolvers system|parse-resolv-conf| on-marked-down shutdown-sessions", ""),
    ):
        text = re.sub(pattern, replacement, text)
    (tmp_path / "haproxy.cfg").write_text(text)
    spawn("/usr/sbin/haproxy", "-f", "haproxy.cfg")
    return server, {grpc: subscribe_over_grpc, http: subscribe_over_http}


def test_dead_subscribers_are_dropped_and_quiet_ones_stay(balanced):
    server, listeners = balanced
    server.create(worldId="quiet")
    server.create(worldId="busy", clock="CLOCK_REAL_TIME")

    def subscribe(port, world):
        def connect():
            client = socket.socket()
            return client if client.connect_ex(("127.0.0.1", port)) == 0 else client.close()

        server.sockets.append(client := until(connect))
        client.sendall(listeners[port](world))
        return client

    living = [subscribe(port, "quiet") for port in listeners]
    dying = [subscribe(port, world) for port in listeners for world in ("quiet", "busy")]
    until(lambda: server.metric("prowl_subscribers") == len(living) + len(dying))
    for client in dying:
        play_dead(client)
    until(lambda: server.metric("prowl_subscribers") <= len(living))
    assert server.metric("prowl_subscribers") == len(living)
