import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue

import pytest

from prowl import Code, Tls, inputs

from server import ADMIN_KEY, token
from worlds import PLAYER, WORLD, create_world, fails_with, step

USES = {
    "call": lambda client: client.find_path(WORLD, (4, 2), (4, 0)).cost == 2,
    "batch": lambda client: client.find_paths(WORLD, [((4, 2), (4, 0))] * 70)[-1].cost == 2,
    "stream": lambda client: PLAYER in next(client.follow(WORLD)).entities,
}


@pytest.fixture
def server(serve, connect):
    server = serve(keys=True)
    create_world(connect(server, key=ADMIN_KEY))
    return server


def test_a_key_goes_with_every_call_and_a_wrong_one_is_an_error(server, connect):
    for use in USES.values():
        assert use(connect(server, key=f"{ADMIN_KEY}\n"))
        for key in (None, "wrong", lambda: "wrong"):
            with fails_with(Code.UNAUTHENTICATED):
                use(connect(server, key=key))
        with fails_with(Code.INVALID_ARGUMENT, "printable"):
            use(connect(server, key="two\nlines"))


def test_a_token_is_asked_for_once_and_again_when_it_is_refused(server, connect):
    for use in USES.values():
        tokens = [token(600), token(-100)]
        client = connect(server, key=tokens.pop)
        with ThreadPoolExecutor() as threads:
            assert all(threads.map(use, [client] * 3))
        assert tokens == []


def test_a_player_sees_its_own_area_and_makes_only_its_own_moves(server, connect):
    client = connect(server, key=token(600))
    replica = next(client.follow(WORLD))
    assert (set(replica.entities), replica.area) == ({PLAYER}, (2, 0, 3, 3))
    move = inputs.move_player(PLAYER, (4, 1))
    assert not client.worlds.send_inputs(world_id=WORLD, inputs=[move]).outcome.rejections
    with fails_with(Code.PERMISSION_DENIED):
        client.stepper(WORLD).step()


def test_a_follower_outlasts_token_after_token_in_a_quiet_world(server, connect):
    issued = SimpleQueue()

    def log_in():
        issued.put(None)
        return token(next(lifetimes, 600))

    lifetimes = iter([2, 1, 1])
    follower = connect(server, key=log_in).follow(WORLD)
    next(follower)
    with ThreadPoolExecutor() as threads:
        replica = threads.submit(next, follower)
        for _ in range(4):
            issued.get(timeout=30)
        step(connect(server, key=ADMIN_KEY))
        assert (replica.result().tick, replica.result().changes.keyframe) == (1, 0)


def self_signed(folder, name):
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
    command = ["openssl", *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


def test_tls_checks_the_authority_and_the_name(serve, connect, tmp_path):
    certificate, key = self_signed(tmp_path, "prowl.test")
    server = serve("--tls-cert", certificate, "--tls-key", key, keys=True)
    trust = Tls(ca=certificate, server_name="prowl.test")
    create_world(connect(server, key=ADMIN_KEY, tls=trust))
    for ca in (str(certificate), certificate.read_text(), certificate.read_bytes()):
        assert USES["stream"](connect(server, key=token(600), tls=replace(trust, ca=ca)))
    for tls in (None, replace(trust, ca=None), replace(trust, server_name="other.test")):
        with fails_with(Code.UNAVAILABLE):
            connect(server, key=ADMIN_KEY, tls=tls).worlds.list_worlds()


def test_mutual_tls_presents_the_certificate(serve, connect, tmp_path):
    certificate, key = self_signed(tmp_path, "prowl.test")
    own_certificate, own_key = self_signed(tmp_path, "game")
    server = serve("--tls-cert", certificate, "--tls-key", key, "--tls-client-ca", own_certificate)
    trust = Tls(ca=certificate, server_name="prowl.test")
    mutual = replace(trust, certificate=own_certificate, private_key=own_key)
    assert create_world(connect(server, tls=mutual)).world.id == WORLD
    with fails_with(Code.UNAVAILABLE):
        connect(server, tls=trust).worlds.list_worlds()
    with pytest.raises(ValueError, match="private_key"):
        Tls(certificate=own_certificate)
