"""Keys, token secrets and certificates that change while a server runs."""

import base64
import hmac
import json
import os
import re
import ssl
import subprocess
import threading
import time
from pathlib import Path

import pytest

from served import KEY, envelope, until

OLD, NEW = "old-" + KEY, "new-" + KEY
OLD_SECRET, NEW_SECRET = "old-secret-" + KEY, "new-secret-" + KEY
GET = "WorldService/GetWorld"
WORLD = {"worldId": "w"}
PLAYER = {"id": 7, "kind": "ENTITY_KIND_PLAYER", "cell": {"x": 0, "y": 0}}


def keys_of(key, secret, worlds="*"):
    keys = [{"name": "game", "role": "observer", "worlds": [worlds], "key": key}]
    secrets = [{"name": "login", "worlds": ["*"], "secret": secret}]
    return json.dumps({"keys": keys, "token_secrets": secrets})


def token_of(secret, **header):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    claims = {"world": "w", "sub": "7", "exp": time.time() + 900}
    body = b".".join(encoded(json.dumps(p).encode()) for p in ({"alg": "HS256"} | header, claims))
    return (body + b"." + encoded(hmac.digest(secret.encode(), body, "sha256"))).decode()


def bearing(credential):
    return {"Authorization": f"Bearer {credential}"}


def status_with(server, credential):
    return server.ask(GET, WORLD, bearing(credential) | {"Connection": "close"})[0]


def subscribe(server, credential):
    stream = server.stream("FrameService/Subscribe", envelope(WORLD), bearing(credential))
    assert next(stream)[0] == 0
    return stream


def error_of(stream):
    *_, (_, last) = stream
    return last["error"]["code"]


@pytest.fixture
def keys_file(tmp_path):
    (tmp_path / "keys.json").write_text(keys_of(OLD, OLD_SECRET))
    return tmp_path / "keys.json"


@pytest.fixture
def server(serve, keys_file):
    started = serve("--keys-file", keys_file, key=KEY)
    started.create(spawns=[PLAYER])
    return started


def test_new_keys_work_and_removed_ones_lose_their_streams(server, keys_file):
    admins, *doomed = [subscribe(server, each) for each in (KEY, OLD, token_of(OLD_SECRET))]
    assert status_with(server, NEW) == 401
    keys_file.write_text(keys_of(NEW, NEW_SECRET))
    until(lambda: "reloaded the keys" in server.log.read_text())
    assert [status_with(server, each) for each in (NEW, token_of(NEW_SECRET))] == [200, 200]
    assert [status_with(server, each) for each in (OLD, token_of(OLD_SECRET))] == [401, 401]
    assert [error_of(stream) for stream in doomed] == ["unauthenticated"] * 2
    server.call("FrameService/Step")
    assert next(admins)[0] == 0


def test_a_key_that_loses_a_world_loses_its_stream_there(server, keys_file):
    stream = subscribe(server, OLD)
    keys_file.write_text(keys_of(OLD, OLD_SECRET, worlds="lobby"))
    assert error_of(stream) == "unavailable"
    assert status_with(server, OLD) == 403


@pytest.mark.parametrize("text", ["", f"keys: [{NEW}", None], ids=["empty", "broken", "missing"])
def test_a_bad_keys_file_changes_nothing(server, keys_file, text):
    keys_file.unlink() if text is None else keys_file.write_text(text)
    until(lambda: "cannot reload the keys" in server.log.read_text())
    assert [status_with(server, each) for each in (OLD, NEW, "")] == [200, 401, 401]
    assert KEY not in server.log.read_text()


def test_keys_from_a_pipe_are_read_once(serve, tmp_path):
    os.mkfifo(pipe := tmp_path / "keys.pipe")
    threading.Thread(target=pipe.write_text, args=[keys_of(OLD, OLD_SECRET)], daemon=True).start()
    assert status_with(serve("--keys-file", pipe), OLD) == 404


def test_the_keys_that_the_systemd_unit_hands_over_are_used(serve, tmp_path):
    unit = Path("config/prowl.service").read_text()
    [name] = re.findall(r"^LoadCredential=(\S*keys\S*)$", unit, re.MULTILINE)
    (tmp_path / name).write_text(keys_of(OLD, OLD_SECRET))
    server = serve(variables={"CREDENTIALS_DIRECTORY": str(tmp_path)})
    assert [status_with(server, each) for each in (OLD, NEW)] == [404, 401]


def test_new_connections_get_the_new_certificate_and_client_ca(serve, prowl, tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        words = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
        words += ["-nodes", "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
        words += ["-out", "tls.crt", "-keyout", "tls.key"]
        subprocess.run(words, cwd=tmp_path / name, check=True, capture_output=True)
    (tmp_path / "live").symlink_to("old")
    files = ["--tls-cert", "live/tls.crt", "--tls-key", "live/tls.key"]
    server = serve(*files, "--tls-client-ca", "live/tls.crt")

    def ways_in(ca, client):
        """Whether gRPC and the gateway let in a client that trusts one, and shows the other."""
        certificate, key = tmp_path / client / "tls.crt", tmp_path / client / "tls.key"
        words = ["--ca", f"{ca}/tls.crt", "--client-cert", certificate, "--client-key", key]
        over_grpc = prowl("world", "list", "--server", server.address, *words).returncode == 0
        server.tls = ssl.create_default_context(cafile=tmp_path / ca / "tls.crt")
        server.tls.load_cert_chain(certificate, key)
        try:
            return over_grpc, server.ask("WorldService/ListWorlds", {})[0] == 200
        except (ssl.SSLError, ConnectionError):
            return over_grpc, False

    assert ways_in("old", "old") == (True, True)
    server.create()
    stream = subscribe(server, "")
    (tmp_path / "next").symlink_to("new")
    (tmp_path / "next").replace(tmp_path / "live")
    until(lambda: "reloaded the TLS files" in server.log.read_text())
    assert ways_in("old", "new") == ways_in("new", "old") == (False, False)

    (tmp_path / "old/tls.crt").write_text((tmp_path / "new/tls.crt").read_text())
    (tmp_path / "next").symlink_to("old")
    (tmp_path / "next").replace(tmp_path / "live")
    until(lambda: "is not the key of the first certificate" in server.log.read_text())
    assert ways_in("new", "new") == (True, True)
    server.call("FrameService/Step")
    assert next(stream)[0] == 0


def test_a_token_may_have_any_type_that_means_a_jwt(server):
    for kind in ("JWT", "at+jwt", "application/jwt", "Application/AT+JWT"):
        assert status_with(server, token_of(OLD_SECRET, typ=kind)) == 200, kind
    for kind in ("dpop+jwt", "", 7):
        status, error = server.ask(GET, WORLD, bearing(token_of(OLD_SECRET, typ=kind)))
        assert (status, "typ: expected" in error["message"]) == (401, True), kind
