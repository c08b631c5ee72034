"""Where worlds are kept, and what commands leave behind."""

from pathlib import Path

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
