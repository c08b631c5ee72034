"""An example game, copied out of the checkout and played against the real server."""

import json
import os
import pty
import re
import shutil
import socket
import subprocess
import sys


def simulate(name, ticks):
    """Runs a game's scenario with `prowl sim`, which must not warn, and gives each tick."""
    words = ["sim", f"config/scenarios/{name}.yaml", "--ticks", str(ticks), "--json"]
    run = subprocess.run([os.environ["PROWL_EXECUTABLE"], *words], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (0, b"")
    return [json.loads(line) for line in run.stdout.splitlines()]


class Example:
    def __init__(self, name, folder, server, cleanup):
        self.folder = shutil.copytree(f"clients/examples/{name}", folder / name)
        self._server, self._cleanup = server, cleanup

    def start(self, *words, **options):
        process = subprocess.Popen([sys.executable, "-B", *words], cwd=self.folder, **options)
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def serve(self, *flags, stdout=subprocess.PIPE):
        words = ["serve.py", "--server", self._server.address, "--port", "0", *flags]
        return self.start(*words, stdout=stdout, text=True)

    def play(self, *flags, kill_at=(), stop_at=()):
        """Runs a game to its end at full speed, and gives its story.

        The server is killed or stopped, and started again, at the first line that has each of those
        texts. Leave at least 20 lines of the story after the last.
        """
        # The smallest buffer holds a few lines. The game cannot get further ahead of this reader,
        # so it is still under way at each cue, however the two are scheduled.
        ours, theirs = socket.socketpair()
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        with theirs:
            game = self.serve("--speed", "inf", *flags, stdout=theirs)
        cues = dict.fromkeys(kill_at, self._server.kill) | dict.fromkeys(stop_at, self._server.stop)
        story = ""
        with ours, ours.makefile() as lines:
            assert lines.readline().startswith("To join")
            for line in lines:
                story += line
                for cue in [cue for cue in cues if cue in line]:
                    cues.pop(cue)()
                    assert game.poll() is None
                    self._server.start()
        assert (game.wait(), list(cues)) == (0, []), story
        assert "warning" not in story
        return story

    def join(self, *flags):
        """Starts a game, and joins it from a terminal."""
        game = self.serve(*flags)
        port = game.stdout.readline().split()[-1]
        keyboard, terminal = pty.openpty()
        for end in (keyboard, terminal):
            self._cleanup.callback(os.close, end)
        process = self.start("join.py", "127.0.0.1", port, stdin=terminal, stdout=subprocess.PIPE)
        return Person(game, process, keyboard)


class Person:
    def __init__(self, game, process, keyboard):
        self._game, self._process, self._keyboard = game, process, keyboard
        self._seen = b""

    def press(self, key, until):
        """Presses a key once, and gives the first screen from then on that matches."""
        os.write(self._keyboard, key)
        return self.hold(b"", until)

    def hold(self, key, until):
        """Holds a key down until a whole screen matches, and gives that, without its colours."""
        while True:
            more = self._process.stdout.read1()
            assert more, f"the game ended before a screen had {until}"
            *screens, self._seen = (self._seen + more).split(b"\x1b[J")
            for screen in screens:
                if re.search(until, text := re.sub(r"\x1b\[[\d;]*.", "", screen.decode())):
                    return text
            if screens:
                os.write(self._keyboard, key)

    def quit(self, farewell):
        """Presses Q, and waits for a line of the game's story that has this text."""
        os.write(self._keyboard, b"q")
        self._process.stdout.read()
        assert self._process.wait() == 0
        assert any(farewell in line for line in self._game.stdout)
