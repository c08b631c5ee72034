"""The real executable, and plain clients of its gateway."""

import base64
import http.client
import json
import os
import re
import signal
import struct
import subprocess
import time
from pathlib import Path

import websocket

PROWL = Path(os.environ.get("PROWL_EXECUTABLE", "build/release/prowl")).absolute()
HANG_SECONDS = 120
KEY = "0123456789abcdefghijklmnopqrstuvwxyz"
JSON = {"Content-Type": "application/json"}
BAT = {"name": "bat.yaml", "text": "{name: bat, behavior: wander}"}


def until(condition):
    """Gives the first true value of `condition()`."""
    give_up = time.monotonic() + HANG_SECONDS
    while not (value := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return value


def envelope(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack(">BI", 0, len(body)) + body


def envelopes(response):
    """Yields (flags, bytes) for each message of a streaming response."""
    while prefix := response.read(5):
        flags, size = struct.unpack(">BI", prefix)
        yield flags, response.read(size)


def ending(socket):
    """Reads a WebSocket to its end, and gives its messages and its close code."""
    messages = []
    while True:
        opcode, data = socket.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            return messages, struct.unpack(">H", data[:2])[0]
        messages.append(json.loads(data) if opcode == websocket.ABNF.OPCODE_TEXT else data)


def subprotocols(key):
    return ["prowl", "bearer." + base64.urlsafe_b64encode(key.encode()).decode().rstrip("=")]


class Server:
    """It runs in the folder of its log. By default its worlds live in memory."""

    def __init__(self, log, flags, key, variables=None):
        loopback = "127.0.0.1:0"
        self.log = log
        self.key = key
        self.tls = None
        secrets = {"PROWL_ADMIN_KEY": key, "PROWL_TOKEN_SECRET": key[::-1]} if key else {}
        words = ["serve", "--listen", loopback, "--http", loopback, *flags]
        env = secrets | ({"PROWL_DATA": "off"} if variables is None else variables)
        with log.open("w") as out:
            self.process = subprocess.Popen([PROWL, *words], stderr=out, env=env, cwd=log.parent)
        until(lambda: "listening on" in log.read_text() or self.process.poll() is not None)
        self.url = self.said(r"gateway are at (\S+)")
        self.port = int(self.said(r"gateway are at \S+:(\d+)/"))
        self.address = until(lambda: re.search(r"listening on (\S+)\n", log.read_text()))[1]
        self.sockets = []

    def said(self, pattern):
        found = re.search(pattern, self.log.read_text())
        assert found, self.log.read_text()
        return found[1]

    def stop(self):
        """It must stop cleanly, which is also how its sanitizers get heard."""
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(HANG_SECONDS) == 0, self.log.read_text()

    def connect(self):
        options = {"host": "127.0.0.1", "port": self.port, "timeout": HANG_SECONDS}
        if self.tls:
            return http.client.HTTPSConnection(context=self.tls, **options)
        return http.client.HTTPConnection(**options)

    def send(self, verb, path, body=None, headers=None):
        connection = self.connect()
        signed = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        connection.request(verb, path, body, signed | (headers or {}))
        self.sockets.append(connection)
        return connection.getresponse()

    def ask(self, method, request, headers=None):
        """Gives the HTTP status and the JSON of a unary call."""
        body = request if isinstance(request, bytes) else json.dumps(request)
        response = self.send("POST", f"/prowl.v1.{method}", body, JSON | (headers or {}))
        return response.status, json.load(response)

    def call(self, method, **request):
        status, reply = self.ask(method, {"worldId": "w"} | request)
        assert status == 200, reply
        return reply

    def stream(self, method, body, headers=None):
        kind = {"Content-Type": "application/connect+json"}
        response = self.send("POST", f"/prowl.v1.{method}", body, kind | (headers or {}))
        assert response.status == 200
        return ((flags, json.loads(data)) for flags, data in envelopes(response))

    def socket(self, method, **options):
        url = f"{self.url.replace('http', 'ws')}prowl.v1.{method}"
        secure = {"context": self.tls} if self.tls else {}
        socket = websocket.create_connection(
            url, HANG_SECONDS, sslopt=secure, skip_utf8_validation=True, **options
        )
        self.sockets.append(socket)
        return socket

    def create(self, rows=".....\n.###.\n.....", **more):
        files = {"files": [{"name": "map.txt", "text": rows}]}
        request = {"mapFiles": files, "clock": "CLOCK_STEPPED", "brains": [BAT]} | more
        return self.call("WorldService/CreateWorld", **request)

    def metric(self, name):
        connection = http.client.HTTPConnection(self.said(r"metrics are at http://(\S+)/metrics"))
        connection.request("GET", "/metrics")
        text = connection.getresponse().read().decode()
        connection.close()
        return sum(float(value) for value in re.findall(rf"^{name}\S* (\S+)$", text, re.MULTILINE))
