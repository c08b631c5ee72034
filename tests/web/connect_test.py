import json
import pathlib
import re
import socket
import subprocess

import pytest

from served import JSON, PROWL, envelope, until

QUERY = {"start": {"x": 0, "y": 0}, "goals": [{"cell": {"x": 2, "y": 0}}]}
FIND = "/prowl.v1.PathService/FindPath"
WORLD_W = b"\x0a\x01w"


def test_curl_finds_a_path(server):
    body = json.dumps({"world_id": "w", "query": QUERY})
    command = ["curl", "-sSf", "--noproxy", "*", "--json", body, server.url + FIND[1:]]
    path = json.loads(subprocess.check_output(command))["path"]
    assert (path["status"], path["cost"], path["cells"]["x"]) == ("PATH_STATUS_FOUND", 2, [0, 1, 2])


def test_every_rpc_of_the_proto_files_is_there(metered):
    count = 0
    for proto in pathlib.Path("proto/prowl/v1").glob("*_service.proto"):
        service = re.search(r"^service (\w+)", proto.read_text(), re.MULTILINE)[1]
        for name, rest in re.findall(r"^  rpc (\w+)(.*)", proto.read_text(), re.MULTILINE):
            if "stream " in rest:
                list(metered.stream(f"{service}/{name}", envelope({})))
            else:
                metered.ask(f"{service}/{name}", {})
            until(lambda name=name: metered.metric(f'prowl_calls_total\\S*"{name}"'))
            count += 1
    assert count > 20
    health = metered.send("POST", "/grpc.health.v1.Health/Check", "{}", JSON)
    assert json.load(health) == {"status": "SERVING"}


def test_one_connection_carries_many_calls_in_binary_and_in_chunks(server):
    connection = server.connect()
    for body in (WORLD_W, iter([WORLD_W[:1], WORLD_W[1:]]), WORLD_W):
        connection.request(
            "POST", "/prowl.v1.WorldService/GetWorld", body, {"Content-Type": "application/proto"}
        )
        response = connection.getresponse()
        assert (response.status, response.will_close) == (200, False)
        assert response.getheader("Content-Type") == "application/proto"
        assert WORLD_W in response.read()


@pytest.mark.parametrize(
    ("body", "headers", "status", "code", "says"),
    [
        ({"worldId": "x", "query": QUERY}, {}, 404, "not_found", '"x"'),
        ({"wrldId": "w"}, {}, 400, "invalid_argument", "wrldId"),
        (b'{"worldId": "\xff', {}, 400, "invalid_argument", "not a FindPathRequest"),
        (b"[" * 100_000, {}, 400, "invalid_argument", "nested more than 64 deep"),
        ({}, {"Content-Type": "text/plain"}, 415, "invalid_argument", "application/json"),
        ({}, {"Content-Encoding": "gzip"}, 501, "unimplemented", "identity"),
        ({}, {"Connect-Timeout-Ms": "soon"}, 400, "invalid_argument", "Connect-Timeout-Ms"),
        ({}, {"Authorization": "Bearer \xe9"}, 401, "unauthenticated", "ASCII"),
    ],
    ids=range(8),
)
def test_an_error_names_its_cause(server, body, headers, status, code, says):
    got, error = server.ask("PathService/FindPath", body, headers)
    assert (got, error["code"]) == (status, code)
    assert says in error["message"]


def test_what_is_not_a_call_is_told_so(server):
    assert server.ask("PathService/Nothing", {})[0] == 404
    assert server.ask("", {})[0] == 404
    assert server.send("GET", FIND).status == 405
    assert server.send("GET", "/../../etc/passwd").status == 404
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(b"hello?\r\n\r\n")
        assert b"not an HTTP/1.1 request" in raw.makefile("rb").read()


def test_a_large_body_may_ask_first(server):
    with socket.create_connection(("127.0.0.1", server.port)) as raw, raw.makefile("rb") as reply:
        body = json.dumps({"worldId": "w", "query": QUERY}).encode() + b" " * 300_000
        head = f"POST {FIND} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        raw.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert reply.readline() + reply.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
        raw.sendall(body)
        assert reply.readline() == b"HTTP/1.1 200 OK\r\n"


def test_a_subscription_brings_each_tick_and_then_its_ending(server):
    frames = server.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
    assert next(frames)[1]["frame"]["keyframe"] == "KEYFRAME_INITIAL"
    for tick in (1, 2):
        server.call("FrameService/Step")
        assert next(frames)[1]["frame"]["tick"] == str(tick)
    server.call("WorldService/DeleteWorld")
    [(flags, last)] = frames
    assert (flags, last["error"]["code"]) == (2, "not_found")


def test_a_frame_of_an_area_has_all_its_moves_in_json(server):
    spawns = [{"id": i + 1, "brain": "bat", "cell": {"x": 9 * i, "y": 2}} for i in range(20)]
    server.create("\n".join(["." * 200] * 5), worldId="wide", spawns=spawns)
    area = {"rect": {"width": 200, "height": 5}}
    frames = server.stream("FrameService/Subscribe", envelope({"worldId": "wide", "area": area}))
    assert "subscriptionId" in next(frames)[1]
    next(frames)
    moved = 0
    for _ in range(60):
        stepped = server.call("FrameService/Step", worldId="wide")["frame"].get("moves", {})
        followed = next(frames)[1]["frame"].get("moves", {})
        assert sorted(followed.get("id", [])) == sorted(stepped.get("id", []))
        moved += len(stepped.get("id", []))
    assert moved > 20


def test_all_of_a_streams_requests_go_in_one_body(server):
    batch = envelope({"worldId": "w", "queries": [QUERY]})
    *answers, last = server.stream("PathService/StreamPaths", batch * 3)
    assert [answer["results"][0]["path"]["cost"] for _, answer in answers] == [2, 2, 2]
    assert last == (2, {})


@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        (b'{"worldId": "w"}', {}, "invalid_argument"),
        (envelope({"worldId": "w"})[:-1], {}, "invalid_argument"),
        (b"\1" + envelope({})[1:], {}, "unimplemented"),
        (envelope({}) * 2, {}, "unimplemented"),
        (envelope({"worldId": "w"}), {"Connect-Timeout-Ms": "50"}, "deadline_exceeded"),
    ],
    ids=range(5),
)
def test_a_streams_error_comes_as_its_ending(server, body, headers, code):
    *_, (flags, last) = server.stream("FrameService/Subscribe", body, headers)
    assert (flags, last["error"]["code"]) == (2, code)


def test_hanging_up_on_a_quiet_stream_ends_the_call(metered):
    frames = metered.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
    next(frames)
    assert metered.metric("prowl_subscribers") == 1
    metered.sockets[-1].sock.shutdown(socket.SHUT_RDWR)
    until(lambda: metered.metric("prowl_subscribers") == 0)


def test_an_address_that_is_taken_stops_the_server(server):
    words = [PROWL, "serve", "--listen", "127.0.0.1:0", "--http", f"127.0.0.1:{server.port}"]
    second = subprocess.run([*words, "--data", "off"], capture_output=True, text=True, check=False)
    assert second.returncode != 0
    assert f"http: cannot listen on 127.0.0.1:{server.port}" in second.stderr


def test_a_load_balancer_can_check_health_under_any_name(server):
    for path, body in (("/healthz", b"serving\n"), ("/livez", b"alive\n")):
        response = server.send("GET", path, headers={"Host": "balancer.example"})
        assert (response.status, response.read()) == (200, body)
