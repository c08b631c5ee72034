"""Where worlds are kept, and what commands leave behind."""

import os
import resource
import signal
from pathlib import Path

import pytest

from served import HANG_SECONDS, PROWL, until

ARENA = Path("config/maps/arena.txt").absolute()


def ids_on(server):
    return [world["id"] for world in server.ask("WorldService/ListWorlds", {})[1].get("worlds", [])]


def test_a_bare_server_keeps_its_worlds_in_prowl_data(serve, prowl, tmp_path):
    first = serve(variables={})
    first.create()
    second = prowl("serve", "--listen", "127.0.0.1:0", "--http", "off")
    assert second.returncode == 1
    assert "another server is using it (--data names another folder" in second.stderr
    first.stop()
    assert (tmp_path / "prowl-data/prowl.db").exists()
    assert ids_on(serve(variables={})) == ["w"]
    assert "prowl-data" in prowl("serve", "--help").stdout


def test_data_off_writes_nothing(serve, tmp_path):
    server = serve("--data", "off", variables={})
    server.create()
    server.stop()
    assert list(tmp_path.iterdir()) == [server.log]


def test_commands_with_a_server_of_their_own_write_nothing(prowl, tmp_path):
    for words in (
        ("demo", "chase"),
        ("sim", "chase", "--ticks", "2"),
        ("path", ARENA, "--from", "1,1", "--to", "3,1"),
        ("map", "inspect", ARENA),
    ):
        assert prowl(*words).returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_stop_that_could_not_save_fails(serve):
    server = serve("--data", "worlds")
    server.create()
    server.call("FrameService/Step")
    # The log stays below this size, and the database's journal is already past it.
    limit = (4096, resource.RLIM_INFINITY)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    server.process.terminate()
    assert server.process.wait(HANG_SECONDS) == 1
    assert "1 of the worlds could not be saved" in server.log.read_text()
    assert serve("--data", "worlds").call("WorldService/GetWorld")["world"]["tick"] == "1"


@pytest.fixture
def start_path(spawn, tmp_path):
    """Starts a `prowl path` that makes its world, and then waits for its queries from a pipe."""
    os.mkfifo(tmp_path / "rows.scen")

    def start(server):
        command = spawn(PROWL, "path", ARENA, "--queries", "rows.scen", "--server", server.address)
        return command, (tmp_path / "rows.scen").open("w")

    return start


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_command_leaves_no_world(serve, start_path, ending):
    server = serve()
    server.create()
    command, rows = start_path(server)
    with rows:
        assert len(ids_on(server)) == 2
        command.send_signal(ending)
        until(lambda: ids_on(server) == ["w"])


def test_a_commands_world_lasts_while_it_runs_and_one_left_by_a_crash_goes(serve, start_path):
    crashed = serve("--data", "worlds")
    command, rows = start_path(crashed)
    with rows:
        crashed.process.kill()
        crashed.process.wait()
        command.kill()
        command.wait()

    server = serve("--data", "worlds")
    command, rows = start_path(server)
    with rows:
        # This one is the youngest, so the command's would have gone first if nothing held it.
        server.create(worldId="later.prowl-temporary")
        until(lambda: "later.prowl-temporary" not in ids_on(server))
        until(lambda: len(ids_on(server)) == 1)
        rows.write("version 1\n0 arena.txt 38 19 1 1 3 1 2\n")
    assert command.wait(HANG_SECONDS) == 0
    assert ids_on(server) == []
