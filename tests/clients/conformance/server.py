"""The real executable on loopback, and calls to its gateway that use none of the libraries."""

import http.client
import json
import os
import re
import secrets
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Self

import jwt

from driver import HANG_SECONDS, Json

HISTORY_TICKS = 40


class Server:
    """It needs a key, and stores its worlds. After a stop, it starts on the same ports."""

    def __init__(self, folder: Path) -> None:
        self.key = secrets.token_hex(24)
        self._secret = secrets.token_hex(24)
        self._folder = folder
        self._grpc = self._http = "127.0.0.1:0"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        log = self._folder / "server.log"
        flags = {
            "listen": self._grpc,
            "http": self._http,
            "data": self._folder / "data",
            "fsync": "false",
            "workers": 2,
            "shutdown-grace": "200ms",
            "history-ticks": HISTORY_TICKS,
        }
        words = [f"--{name}={value}" for name, value in flags.items()]
        with log.open("w") as stderr:
            self._process = subprocess.Popen(
                [os.environ["PROWL_EXECUTABLE"], "serve", *words],
                stderr=stderr,
                env={"PROWL_ADMIN_KEY": self.key, "PROWL_TOKEN_SECRET": self._secret},
            )
        while not (found := re.search(r"listening on ([\d.]+:\d+)\s", log.read_text())):
            assert self._process.poll() is None, log.read_text()
            time.sleep(0.01)
        self._grpc = found[1]
        self._http = re.search(r"gateway are at http://([\d.]+:\d+)", log.read_text())[1]

    def stop(self) -> None:
        self._process.terminate()
        assert self._process.wait(HANG_SECONDS) == 0

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def address(self, transport: str) -> str:
        return {"grpc": self._grpc, "gateway": f"http://{self._http}"}[transport]

    def token(self, world: str, player: str, radius: int) -> str:
        claims = {"world": world, "sub": player, "radius": radius, "exp": int(time.time()) + 1800}
        return jwt.encode(claims, self._secret, algorithm="HS256")

    def call(self, method: str, request: Json, key: str | None = None) -> Json:
        with closing(http.client.HTTPConnection(self._http, timeout=HANG_SECONDS)) as connection:
            self._post(connection, method, "json", json.dumps(request).encode(), key)
            response = connection.getresponse()
            reply = json.load(response)
        assert response.status == 200, reply
        return reply

    def stream(self, method: str, request: Json) -> Iterator[Json]:
        """The call begins when its first message is asked for."""
        body = json.dumps(request).encode()
        with closing(http.client.HTTPConnection(self._http, timeout=HANG_SECONDS)) as connection:
            self._post(connection, method, "connect+json", struct.pack(">BI", 0, len(body)) + body)
            response = connection.getresponse()
            while True:
                is_last, size = struct.unpack(">BI", response.read(5))
                message = json.loads(response.read(size))
                if is_last:
                    assert "error" not in message
                    return
                yield message

    def _post(
        self,
        connection: http.client.HTTPConnection,
        method: str,
        encoding: str,
        body: bytes,
        key: str | None = None,
    ) -> None:
        headers = {
            "Content-Type": f"application/{encoding}",
            "Authorization": f"Bearer {key or self.key}",
        }
        connection.request("POST", f"/prowl.v1.{method}", body, headers)
