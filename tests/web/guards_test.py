import http.client
import json
import resource
import select
import socket
import ssl
import subprocess
import time

import pytest
import websocket

from served import HANG_SECONDS, KEY, PROWL, ending, envelope, subprotocols, until

LIST = "WorldService/ListWorlds"
GAME = "https://game.example"
HEAD = f"POST /prowl.v1.{LIST} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def test_a_page_from_elsewhere_changes_nothing(server):
    for origin in (GAME, "null", "http://127.0.0.1:1", f"http://127.0.0.1:{server.port}.example"):
        status, error = server.ask("WorldService/DeleteWorld", {"worldId": "w"}, {"Origin": origin})
        assert (status, "allowed_origins" in error["message"]) == (403, True)
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            server.socket("WorldService/DeleteWorld", origin=origin)
    assert len(server.ask(LIST, {}, {"Origin": server.url[:-1]})[1]["worlds"]) == 1


def test_a_name_that_was_pointed_here_gets_nothing(serve):
    server = serve("--allowed-hosts", "Prowl, game.example")
    for host, status in {
        "localhost:1": 200,
        "[::1]:80": 200,
        "prowl:8080": 200,
        "game.example": 200,
        "other.example": 403,
        "localhost.example": 403,
        "127.0.0.1.example:80": 403,
        "": 403,
    }.items():
        assert server.ask(LIST, {}, {"Host": host, "Origin": f"http://{host}"})[0] == status, host
    assert server.send("GET", "/", headers={"Host": "other.example"}).status == 403


def test_an_allowed_origin_may_call_and_read_errors(serve):
    server = serve("--allowed-origins", "HTTPS://Game.example:443/,http://localhost:5173")
    preflight = server.send("OPTIONS", f"/prowl.v1.{LIST}", headers={"Origin": GAME})
    assert (preflight.status, preflight.getheader("Access-Control-Allow-Origin")) == (204, GAME)
    assert "Connect-Protocol-Version" in preflight.getheader("Access-Control-Allow-Headers")
    error = server.send("POST", f"/prowl.v1.{LIST}", "{}", {"Origin": GAME})
    assert (error.status, error.getheader("Access-Control-Allow-Origin")) == (415, GAME)
    other = server.send("OPTIONS", "/", headers={"Origin": "http://game.example"})
    assert (other.status, other.getheader("Access-Control-Allow-Origin")) == (403, None)


def test_an_allowed_origin_may_send_tracing_headers(serve):
    server = serve("--allowed-origins", GAME)
    asked = {"Access-Control-Request-Headers": "traceparent,X-B3-TraceId, sentry-trace,a;b"}
    preflight = server.send("OPTIONS", f"/prowl.v1.{LIST}", headers=asked | {"Origin": GAME})
    allowed = set(preflight.getheader("Access-Control-Allow-Headers").split(", "))
    assert allowed >= {"traceparent", "tracestate", "baggage", "x-b3-traceid", "sentry-trace"}
    assert "a;b" not in allowed
    assert server.ask(LIST, {}, {"Origin": GAME, "traceparent": "00-1-2-01"})[0] == 200
    other = server.send("OPTIONS", "/", headers=asked | {"Origin": "https://other.example"})
    assert (other.status, other.getheader("Access-Control-Allow-Headers")) == (403, None)


def test_a_call_has_its_callers_rights(serve):
    server = serve(key=KEY)
    server.create(spawns=[{"id": 7, "kind": "ENTITY_KIND_PLAYER", "cell": {}}])
    minting = {"env": {"PROWL_TOKEN_SECRET": KEY[::-1]}, "text": True}
    token = subprocess.check_output([PROWL, "token", "w", "7"], **minting).strip()
    for key, status, code in ((token, 403, 4007), ("x" * 40, 401, 4016), ("", 401, 4016)):
        header = {"Authorization": f"Bearer {key}"}
        assert server.ask("FrameService/Step", {"worldId": "w"}, header)[0] == status
        call = server.socket("FrameService/Step", subprotocols=subprotocols(key))
        call.send('{"worldId": "w"}')
        assert ending(call)[1] == code

    for options in (
        {"subprotocols": subprotocols(token)},
        {"header": [f"Authorization: Bearer {KEY}"]},
    ):
        call = server.socket("WorldService/GetWorld", **options)
        call.send('{"worldId": "w"}')
        assert ending(call)[1] == 1000

    large = b"{}" + b" " * 20_000
    status, error = server.ask(LIST, large, {"Authorization": f"Bearer {token}"})
    assert (status, "max_player_request_size" in error["message"]) == (429, True)
    assert server.ask(LIST, large, {"Authorization": ""})[0] == 401
    assert KEY not in server.log.read_text()


def test_a_request_may_reach_its_limit_and_not_pass_it(serve):
    server = serve("--max-request-size", "1MiB")
    most = b"{}".ljust(1 << 20)
    assert server.ask(LIST, most)[0] == 200
    status, error = server.ask(LIST, most + b" ")
    assert (status, "max_request_size" in error["message"]) == (429, True)
    chunked = server.send(
        "POST", f"/prowl.v1.{LIST}", iter([most, b" "]), {"Content-Type": "application/json"}
    )
    assert chunked.status == 429
    for body, code in ((most, 1000), (most + b" ", 4008)):
        call = server.socket(LIST)
        call.send(body.decode())
        assert ending(call)[1] == code


def test_requests_in_hand_share_a_limit(serve):
    server = serve("--max-network-memory", "16MiB")
    body = b"{}".ljust(9 << 20)
    address = ("127.0.0.1", server.port)
    with socket.create_connection(address) as one, socket.create_connection(address) as other:
        for peer in (one, other):
            peer.sendall(f"{HEAD}Content-Length: {len(body)}\r\n\r\n".encode())
            peer.sendall(body[: (8 << 20) + 1])
        refused = select.select([one, other], [], [], HANG_SECONDS)[0][0]
        with http.client.HTTPResponse(refused) as response:
            response.begin()
            assert (response.status, b"max_network_memory" in response.read()) == (429, True)
    until(lambda: server.ask(LIST, body)[0] == 200)


def test_json_counts_as_the_memory_that_parsing_it_takes(serve):
    server = serve("--max-network-memory", "16MiB")
    request = json.dumps({"worldId": "w", "inputs": [{}] * 50_000})
    status, error = server.ask("FrameService/Step", request.encode())
    assert (status, "max_network_memory" in error["message"]) == (429, True)
    call = server.socket("FrameService/Step")
    call.send(request)
    assert ending(call)[1] == 4008


def test_json_may_not_nest_without_end(server):
    status, error = server.ask("FrameService/Step", b'{"inputs":' + b"[" * 8_000)
    assert (status, "64 deep" in error["message"]) == (400, True)
    assert (
        server.ask("WorldService/GetWorld", {"worldId": '"' + "[" * 100})[1]["code"] == "not_found"
    )


def status_of(server, *pieces):
    """Sends the pieces in packets of their own, and gives the HTTP status."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as peer:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            peer.sendall(piece.encode())
            time.sleep(0.002)
        return int(peer.makefile().readline().split()[1])


def test_a_header_has_its_limit_however_it_comes(server):
    field = "X-Note: " + "x" * 990 + "\r\n"
    for count, status in ((32, 200), (33, 400)):
        pieces = [HEAD, *[field] * count, "Content-Length: 2\r\n\r\n{}"]
        assert (status_of(server, *pieces), status_of(server, "".join(pieces))) == (status, status)


def test_a_huge_trailer_is_refused(server):
    start = HEAD + "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\nX-Note: "
    assert status_of(server, start, "x" * 1_000 + "\r\n\r\n") == 200
    assert status_of(server, start, "x" * 70_000 + "\r\n\r\n") == 400


def test_a_body_that_trickles_is_dropped(serve):
    server = serve("--keepalive-time", "1s", "--keepalive-timeout", "1s")
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(f"{HEAD}Content-Length: 1000000\r\n\r\n".encode())
        with pytest.raises(ConnectionError):
            until(lambda: slow.sendall(b" "))


def test_a_stranger_cannot_hold_a_websocket(serve):
    server = serve(key=KEY)
    assert ending(server.socket(LIST))[1] == 4016


def test_a_websocket_that_asks_nothing_is_dropped_though_it_answers_pings(serve):
    server = serve("--keepalive-time", "1s", "--keepalive-timeout", "1s")
    with pytest.raises((websocket.WebSocketConnectionClosedException, ConnectionError)):
        server.socket(LIST).recv()


def test_a_stray_byte_does_not_hide_a_hangup(metered):
    frames = metered.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
    next(frames)
    metered.sockets[-1].sock.sendall(b"x")
    metered.sockets[-1].sock.shutdown(socket.SHUT_RDWR)
    until(lambda: metered.metric("prowl_subscribers") == 0)


def test_the_server_takes_all_the_file_descriptors_that_it_may(serve):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        server = serve()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)


def test_connections_are_limited(serve):
    server = serve("--max-http-connections", "2")
    assert [server.ask(LIST, {})[0] for _ in range(2)] == [200, 200]
    status, error = server.ask(LIST, {})
    assert (status, "max_http_connections" in error["message"]) == (429, True)
    for connection in server.sockets:
        connection.close()
    until(lambda: server.ask(LIST, {}, {"Connection": "close"})[0] == 200)


def test_the_gateway_has_the_servers_mutual_tls(serve, tmp_path):
    pem, key = tmp_path / "both.crt", tmp_path / "both.key"
    words = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    words += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*words, "-out", pem, "-keyout", key], check=True, capture_output=True)
    server = serve("--tls-cert", pem, "--tls-key", key, "--tls-client-ca", pem)
    assert server.url.startswith("https://")
    with pytest.raises(ConnectionError):
        server.ask(LIST, {})
    server.tls = ssl.create_default_context(cafile=pem)
    with pytest.raises((ssl.SSLError, ConnectionError)):
        server.ask(LIST, {})

    server.tls.load_cert_chain(pem, key)
    server.create("\n".join(["." * 500] * 500))
    *parts, last = server.stream("WorldService/GetGrid", envelope({"worldId": "w"}))
    assert (parts[0][1]["grid"]["bounds"]["width"], last) == (500, (2, {}))
    call = server.socket("WorldService/GetGrid", origin=server.url[:-1])
    call.send(json.dumps({"worldId": "w"}))
    assert ending(call) == ([part for _, part in parts], 1000)
