"""The game server. With `prowl serve` running: python serve.py --bots 2"""

import argparse
import contextlib
import os
import re
import secrets
import socket
import time

from prowl import Client

import bots
from rules import TICK_RATE, Dungeon
from screen import Screen

KEYS = {b"w": (0, -1), b"a": (-1, 0), b"s": (0, 1), b"d": (1, 0)}
KEYS |= {b"\x1b[A": (0, -1), b"\x1b[D": (-1, 0), b"\x1b[B": (0, 1), b"\x1b[C": (1, 0)}


class Person:
    """Someone on a terminal, which sends keys and shows what it is sent."""

    def __init__(self, dungeon: Dungeon, connection: socket.socket, name: str) -> None:
        self.hero = dungeon.join(name)
        self.connection = connection
        self._screen = Screen(dungeon, self.hero)
        self._unsent = b""
        connection.setblocking(False)

    def attend(self) -> bool:
        """Says whether they are still there. It never waits: a slow terminal skips frames."""
        try:
            self._unsent = self._unsent or self._screen.draw().encode()
            self._unsent = self._unsent[self.connection.send(self._unsent) :]
            typed = self.connection.recv(4096)
        except BlockingIOError:
            return True
        except ConnectionError:
            return False
        for key in re.findall(rb"\x1b\[.|.", typed):
            self.hero.wish = KEYS.get(key, self.hero.wish)
        return bool(typed) and b"q" not in typed


def play(dungeon: Dungeon, door: socket.socket, bot_count: int, speed: float) -> None:
    party = [dungeon.join(f"Bot {number + 1}") for number in range(bot_count)]
    people: list[Person] = []
    told = joined = 0
    while not dungeon.ending:
        due = time.monotonic() + 1 / TICK_RATE / speed
        with contextlib.suppress(BlockingIOError):
            people.append(Person(dungeon, door.accept()[0], f"Player {joined + 1}"))
            joined += 1
        for bot in party:
            bots.steer(dungeon, bot)
        dungeon.tick()
        for person in [each for each in people if not each.attend()]:
            people.remove(person)
            person.connection.close()
            dungeon.leave(person.hero)
        for line in dungeon.news[told:]:
            print(line, flush=True)
        told = len(dungeon.news)
        time.sleep(max(due - time.monotonic(), 0))


def main() -> None:
    parser = argparse.ArgumentParser(description="A dungeon for bots and people")
    parser.add_argument("--server", default="127.0.0.1:50051", help="its key is in PROWL_KEY")
    parser.add_argument("--host", default="127.0.0.1", help="where people join")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--bots", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", type=float, default=1, help="times real time")
    options = parser.parse_args()

    world = f"dungeon-{secrets.token_hex(3)}"
    with (
        socket.create_server((options.host, options.port)) as door,
        Client(options.server, key=os.environ.get("PROWL_KEY"), patience=30) as prowl,
    ):
        door.setblocking(False)
        print(f"To join {world}: python join.py {options.host} {door.getsockname()[1]}", flush=True)
        dungeon = Dungeon(prowl, world, options.seed)
        try:
            play(dungeon, door, options.bots, options.speed)
        finally:
            prowl.worlds.delete_world(world_id=world)


if __name__ == "__main__":
    main()
