"""A game server: its command line, and the loop in which bots and people take their turns."""

import argparse
import contextlib
import itertools
import os
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from prowl import Client

from gamekit.game import Game
from gamekit.terminal import Seat, Terminal

G = TypeVar("G", bound=Game)


class Bot(Protocol):
    def play(self) -> None:
        """Called before each tick."""


def host(
    name: str,
    new_game: Callable[[Client, str, int], G],
    new_bot: Callable[[G, str], Bot],
    new_seat: Callable[[G, str], Seat],
    *,
    bots: int,
) -> None:
    """Plays one game to its end, and deletes its world.

    A game is made from a client, a world's id and a seed. A bot or a seat is made from the game
    and a player's name, and joins the game. `bots` is the default of `--bots`.
    """
    options = _read_options(name, bots)
    world = f"{name}-{secrets.token_hex(3)}"
    with (
        socket.create_server((options.host, options.port)) as door,
        Client(options.server, key=os.environ.get("PROWL_KEY"), patience=30) as prowl,
    ):
        door.setblocking(False)
        print(f"To join {world}: python join.py {options.host} {door.getsockname()[1]}", flush=True)
        game = new_game(prowl, world, options.seed)
        try:
            party = [new_bot(game, f"Bot {number + 1}") for number in range(options.bots)]
            seats = (new_seat(game, f"Player {number}") for number in itertools.count(1))
            _play(game, party, door, seats, options.speed)
        finally:
            prowl.worlds.delete_world(world_id=world)


def _read_options(name: str, bots: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=f"The game {name}, for bots and people")
    parser.add_argument("--server", default="127.0.0.1:50051", help="its key is in PROWL_KEY")
    parser.add_argument("--host", default="127.0.0.1", help="where people join")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--bots", type=int, default=bots)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", type=float, default=1, help="times real time, or inf")
    options = parser.parse_args()
    if not options.speed > 0:
        parser.error(f"--speed is {options.speed}, but must be more than 0")
    return options


def _play(
    game: Game, party: list[Bot], door: socket.socket, seats: Iterator[Seat], speed: float
) -> None:
    terminals: list[Terminal] = []
    told = 0
    while not game.ending:
        due = time.monotonic() + 1 / game.tick_rate / speed
        with contextlib.suppress(BlockingIOError):
            terminals.append(Terminal(door.accept()[0], next(seats)))
        for bot in party:
            bot.play()
        game.tick()
        for gone in [each for each in terminals if not each.attend()]:
            terminals.remove(gone)
            gone.close()
        for line in game.news[told:]:
            print(line, flush=True)
        told = len(game.news)
        time.sleep(max(due - time.monotonic(), 0))
