"""The fenced blocks of the docs, and a place to try them in."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

PAGES = sorted([*Path().glob("*.md"), *Path("docs").rglob("*.md")])
RECIPES = "docs/recipes.md"


def blocks_in(markdown, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", markdown, re.MULTILINE | re.DOTALL)
    return [text for language, text in found if language in languages]


def blocks(page, *languages):
    return blocks_in(Path(page).read_text(), *languages)


def file_named_by(block):
    """A YAML block that starts with a comment such as `# lion.yaml` is that file."""
    named = re.match(r"# (\S+\.yaml)\n", block)
    return named and named[1]


def pages_with(*languages):
    return [str(page) for page in PAGES if blocks(page, *languages)]


def reserve_port():
    """While it is open, its port is handed to nobody else, but a server can listen there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


class Desk:
    """A folder like the checkout, where the default ports stand for free ones of loopback."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "config").symlink_to(Path("config").resolve())
        self._holders = {port: reserve_port() for port in ("50051", "8080", "9464")}
        self.ports = {port: str(each.getsockname()[1]) for port, each in self._holders.items()}
        self.address = self.localized("127.0.0.1:50051")
        self.env = {
            "PATH": os.environ["PATH"],
            "PROWL_LISTEN": self.address,
            "PROWL_SERVER": self.address,
            "PROWL_HTTP": self.localized("127.0.0.1:8080"),
        }
        self._server = None

    def localized(self, text):
        text = text.replace("0.0.0.0", "127.0.0.1").replace("game.example", "localhost")
        return re.sub(r"(?<=:)(50051|8080|9464)\b", lambda port: self.ports[port[0]], text)

    def run(self, script):
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", self.localized(script)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        return done.stdout

    def serve(self, command="prowl serve"):
        """In place of the server that it had."""
        self.stop()
        log = self.folder / "server.log"
        words = ["bash", "-c", self.localized(command).replace("prowl serve", "exec prowl serve")]
        with log.open("w") as output:
            self._server = subprocess.Popen(words, cwd=self.folder, env=self.env, stderr=output)
        while "listening on" not in log.read_text():
            assert self._server.poll() is None, log.read_text()
            time.sleep(0.01)

    def stop(self):
        if self._server is not None:
            self._server.terminate()
            assert self._server.wait() == 0
        self._server = None

    def close(self):
        self.stop()
        for holder in self._holders.values():
            holder.close()
