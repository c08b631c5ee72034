"""The game server. With `prowl serve` running: python serve.py --bots 1"""

from bots import Bot
from gamekit import host
from rules import Colony
from screen import Screen

if __name__ == "__main__":
    host("colony", Colony, Bot, Screen, bots=1)
