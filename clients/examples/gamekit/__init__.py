"""What the example games share. Each game's folder has a symbolic link to this one."""

from gamekit.game import Game, read_brains
from gamekit.host import Bot, host
from gamekit.terminal import DIRECTIONS, RESET, Direction, Seat

__all__ = ["DIRECTIONS", "RESET", "Bot", "Direction", "Game", "Seat", "host", "read_brains"]
