"""The game server. With `prowl serve` running: python serve.py --bots 2"""

from bots import Bot
from gamekit import host
from rules import Skirmish
from screen import Screen

if __name__ == "__main__":
    host("skirmish", Skirmish, Bot, Screen, bots=1)
