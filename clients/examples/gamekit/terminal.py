"""A person's terminal, at the far end of a TCP connection."""

import re
import socket
from typing import Protocol

Direction = tuple[int, int]

DIRECTIONS: dict[str, Direction] = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
RESET = "\x1b[0m"

_ARROWS = {"\x1b[A": "w", "\x1b[D": "a", "\x1b[B": "s", "\x1b[C": "d"}


class Seat(Protocol):
    """A person's part in a game."""

    def draw(self) -> list[str]:
        """The lines of their screen, which may have ANSI colours."""

    def press(self, key: str) -> None:
        """A key in lower case. The arrows come as the keys of `DIRECTIONS`."""

    def leave(self) -> None:
        """They have pressed Q, or lost their connection."""


class Terminal:
    def __init__(self, connection: socket.socket, seat: Seat) -> None:
        self._connection, self._seat = connection, seat
        self._unsent = b""
        connection.setblocking(False)

    def attend(self) -> bool:
        """Says whether they are still there. It never waits: a slow terminal skips frames."""
        try:
            self._unsent = self._unsent or self._draw()
            self._unsent = self._unsent[self._connection.send(self._unsent) :]
            typed = self._connection.recv(4096).decode(errors="replace")
        except BlockingIOError:
            return True
        except ConnectionError:
            return False
        keys = [_ARROWS.get(key, key.lower()) for key in re.findall(r"(?s)\x1b\[.|.", typed)]
        for key in keys:
            self._seat.press(key)
        return bool(keys) and "q" not in keys

    def close(self) -> None:
        self._connection.close()
        self._seat.leave()

    def _draw(self) -> bytes:
        lines = "".join(f"{line}\x1b[K\r\n" for line in self._seat.draw())
        return f"\x1b[H{lines}\x1b[J".encode()
