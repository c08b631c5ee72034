"""Commands whose server does not answer."""

import signal
import socket
import subprocess
from pathlib import Path

import pytest

from served import HANG_SECONDS, PROWL, until
from threads import frozen, threads_named

ARENA = Path("config/maps/arena.txt").absolute()
BRAIN = Path("config/brains/wolf.yaml").absolute()
ARCHIVE = Path("tests/compatibility/0.1.0/lion.prowl").absolute()
REMEDY = "to wait longer, give --timeout"


def test_every_command_gives_up_on_a_server_that_never_answers(spawn):
    commands = [
        ("health",),
        ("path", ARENA, "--from", "1,1", "--to", "3,1"),
        ("map", "inspect", ARENA),
        ("demo",),
        ("sim", "chase"),
        ("replay", ARCHIVE),
        ("watch", "w"),
        ("record", "w", "out"),
        ("explain", "w", "1"),
        ("brain", "load", "w", BRAIN),
        ("world", "list"),
        ("world", "create", "w", "--scenario", "chase"),
        ("world", "import", "w", ARCHIVE),
        *(("world", verb, "w") for verb in ("show", "pause", "resume", "delete")),
        *(("world", verb, "w", "out.txt") for verb in ("export", "export-map")),
    ]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        flags = ("--server", f"127.0.0.1:{silent.getsockname()[1]}", "--timeout", "100ms")
        for words in commands:
            command = spawn(PROWL, *words, *flags, stderr=subprocess.PIPE, text=True)
            _, complaint = command.communicate(timeout=HANG_SECONDS)
            assert (command.returncode, REMEDY in complaint) == (1, True), (words, complaint)


@pytest.mark.parametrize(
    ("threads", "words"),
    [
        ("prowl-query", ("world", "delete", "w")),
        ("prowl-query", ("world", "import", "copy", ARCHIVE)),
        ("prowl-tick", ("watch", "w")),
        ("prowl-tick", ("world", "export", "w", "out")),
    ],
)
def test_a_command_gives_up_on_a_call_that_hangs(serve, prowl, threads, words):
    server = serve()
    server.create()
    with frozen(threads_named(server, threads, 2)):
        done = prowl(*words, "--server", server.address, PROWL_TIMEOUT="500ms")
    assert (done.returncode, REMEDY in done.stderr) == (1, True), done.stderr


def test_watch_waits_for_a_quiet_world_but_not_for_a_frozen_server(serve, spawn):
    server = serve("--metrics", "127.0.0.1:0")
    server.create()
    words = ("watch", "w", "--json", "--server", server.address, "--timeout", "3s")
    watch = spawn(PROWL, *words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert '"tick": 0' in watch.stdout.readline()
    until(lambda: server.metric('prowl_calls_total{code="OK",method="ListWorlds"') >= 2)
    server.call("FrameService/Step")
    assert '"tick": 1' in watch.stdout.readline()
    server.process.send_signal(signal.SIGSTOP)
    try:
        assert watch.wait(HANG_SECONDS) == 1
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert REMEDY in watch.stderr.read()


def test_a_bad_timeout_is_named(prowl):
    assert "--timeout: expected a time of more" in prowl("world", "list", "--timeout", "0s").stderr
    assert "PROWL_TIMEOUT: " in prowl("world", "list", PROWL_TIMEOUT="soon").stderr
