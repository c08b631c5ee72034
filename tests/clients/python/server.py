"""The real executable, on loopback."""

import os
import re
import secrets
import subprocess
import time

import jwt

from worlds import PLAYER, WORLD

ADMIN_KEY = secrets.token_hex(24)
TOKEN_SECRET = secrets.token_hex(24)


def token(seconds):
    """The player's, which sees 2 steps and runs out within `seconds`."""
    claims = {"world": WORLD, "sub": str(PLAYER), "radius": 2, "exp": int(time.time()) + seconds}
    return jwt.encode(claims, TOKEN_SECRET, algorithm="HS256")


class Server:
    def __init__(self, log, flags, keys):
        self.address = "127.0.0.1:0"
        self._log = log
        self._flags = flags
        self._keys = (
            {"PROWL_ADMIN_KEY": ADMIN_KEY, "PROWL_TOKEN_SECRET": TOKEN_SECRET} if keys else {}
        )

    def start(self):
        """The second time, it takes the same port."""
        executable = os.environ["PROWL_EXECUTABLE"]
        words = ["serve", "--listen", self.address, "--http", "off", "--workers", "2", *self._flags]
        variables = {"PROWL_DATA": "off"} | self._keys
        with self._log.open("w") as log:
            self._process = subprocess.Popen([executable, *words], stderr=log, env=variables)
        while not (found := re.search(r"listening on ([\d.]+:\d+)", self._log.read_text())):
            assert self._process.poll() is None, self._log.read_text()
            time.sleep(0.005)
        self.address = found[1]

    def stop(self):
        self._process.terminate()
        assert self._process.wait() == 0, self._log.read_text()

    def kill(self):
        self._process.kill()
        self._process.wait()
