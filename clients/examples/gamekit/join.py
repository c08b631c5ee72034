"""Joins a game from a terminal of 88 columns or more: python join.py [HOST [PORT]]"""

import contextlib
import os
import select
import socket
import sys
import termios
import tty

host, port = sys.argv[1:3] + ["127.0.0.1", "4000"][len(sys.argv[1:3]) :]
keyboard, display = sys.stdin.fileno(), sys.stdout.buffer
cooked = termios.tcgetattr(keyboard)
with socket.create_connection((host, int(port))) as game:
    tty.setcbreak(keyboard)
    try:
        with contextlib.suppress(KeyboardInterrupt, ConnectionError):
            while True:
                if keyboard in select.select([keyboard, game.fileno()], [], [])[0]:
                    game.sendall(os.read(keyboard, 64))
                elif not display.write(game.recv(65536)):
                    break
                display.flush()
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, cooked)
