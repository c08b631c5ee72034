"""The game server. With `prowl serve` running: python serve.py --bots 3"""

from bots import Bot
from gamekit import host
from rules import Zone
from screen import Screen

if __name__ == "__main__":
    host("zone", Zone, Bot, Screen, bots=3)
