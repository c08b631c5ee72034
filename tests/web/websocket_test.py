import itertools
import json
import socket

import pytest

from served import ending, envelope, until

SUBSCRIBE = json.dumps({"worldId": "w"})


def test_drive_steps_a_world_and_ends_after_the_empty_message(server):
    drive = server.socket("FrameService/Drive")
    drive.send(json.dumps({"subscribe": {"worldId": "w"}}))
    assert json.loads(drive.recv())["frame"]["keyframe"] == "KEYFRAME_INITIAL"
    for tick in range(1, 4):
        drive.send(json.dumps({"step": {"tick": tick}}))
    drive.send("")
    messages, code = ending(drive)
    assert [one["outcome"]["tick"] for one in messages if "outcome" in one] == ["1", "2", "3"]
    assert [one["frame"]["tick"] for one in messages if "frame" in one] == ["1", "2", "3"]
    assert code == 1000


def test_a_binary_request_gets_binary_responses(server):
    call = server.socket("WorldService/GetWorld")
    call.send_binary(b"\x0a\x01w")
    [reply], code = ending(call)
    assert (b"\x0a\x01w" in reply, code) == (True, 1000)


@pytest.mark.parametrize(
    ("requests", "name", "code", "says"),
    [
        (['{"worldId": "x"}'], "not_found", 4005, '"x"'),
        (["{nonsense"], "invalid_argument", 4003, "not a SubscribeRequest"),
        ([SUBSCRIBE, SUBSCRIBE], "invalid_argument", 4003, "after the last"),
    ],
)
def test_an_error_is_the_last_message_and_the_close_code(server, requests, name, code, says):
    call = server.socket("FrameService/Subscribe")
    for request in requests:
        call.send(request)
    messages, closed = ending(call)
    assert (messages[-1]["error"]["code"], closed) == (name, code)
    assert says in messages[-1]["error"]["message"]


@pytest.mark.parametrize("leave", ["close", "shutdown"])
def test_leaving_ends_the_call(metered, leave):
    call = metered.socket("FrameService/Subscribe")
    call.send(SUBSCRIBE)
    call.recv()
    assert metered.metric("prowl_subscribers") == 1
    getattr(call, leave)()
    until(lambda: metered.metric("prowl_subscribers") == 0)


def test_a_peer_that_answers_no_ping_is_dropped(serve):
    server = serve(
        "--keepalive-time", "1s", "--keepalive-timeout", "1s", "--metrics", "127.0.0.1:0"
    )
    server.create()
    call = server.socket("FrameService/Subscribe")
    call.send(SUBSCRIBE)
    call.recv()
    until(lambda: server.metric("prowl_subscribers") == 0)
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as silent:
        assert silent.recv(1) == b""


@pytest.mark.parametrize("way", ["websocket", "connect"])
def test_a_slow_reader_delays_no_tick_and_gets_a_keyframe(serve, way):
    server = serve("--history-ticks", "32")
    server.create("\n".join(["." * 100] * 100))
    if way == "websocket":
        call = server.socket("FrameService/Subscribe")
        call.send(SUBSCRIBE)
        frames = (json.loads(call.recv())["frame"] for _ in itertools.count())
    else:
        messages = server.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
        frames = (message["frame"] for _, message in messages)
    next(frames)
    # Each frame has some 30 kB of JSON, and the sockets between take a few hundred.
    players = [
        {
            "spawn": {
                "id": i + 1,
                "kind": "ENTITY_KIND_PLAYER",
                "cell": {"x": i % 100, "y": i // 100},
            }
        }
        for i in range(300)
    ]
    server.call("FrameService/Step", inputs=players)
    again = [{"remove": {"id": i + 1}} for i in range(300)] + players
    for _ in range(99):
        server.call("FrameService/Step", inputs=again)

    tick = 0
    while "keyframe" not in (frame := next(frames)):
        tick += 1
        assert int(frame["tick"]) == tick < 100
    assert (frame["keyframe"], len(frame["entered"])) == ("KEYFRAME_BEHIND", 300)


def test_a_stop_tells_every_stream(server):
    call = server.socket("FrameService/Subscribe")
    call.send(SUBSCRIBE)
    call.recv()
    frames = server.stream("FrameService/Subscribe", envelope({"worldId": "w"}))
    next(frames)
    server.stop()
    assert ending(call)[1] == 4014
    assert next(frames)[1]["error"]["code"] == "unavailable"


def test_a_stop_waits_for_a_call_in_progress(serve):
    server = serve("--shutdown-grace", "60s")
    call = server.socket("WorldService/ListWorlds")
    call.ping()
    call.recv_data(control_frame=True)
    server.process.terminate()
    until(lambda: server.ask("WorldService/ListWorlds", {})[0] == 503)
    call.send("{}")
    assert ending(call) == ([{}], 1000)
    server.process.wait(120)
