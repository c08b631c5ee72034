"""A bat hunts a player round a wall. With `prowl serve` running: python chase.py [HOST:PORT]"""

import os
import sys

from prowl import Client, inputs, v1

cave = v1.MapFiles(files=[v1.File(name="cave.txt", text=".....\n.###.\n.....")])
bat = v1.File(name="bat.yaml", text="{name: bat, behavior: chase}")

with Client(*sys.argv[1:2], key=os.environ.get("PROWL_KEY")) as client:
    client.worlds.create_world(world_id="python", map_files=cave, brains=[bat], paused=True)
    print("path:", *(f"{c.x},{c.y}" for c in client.find_path("python", (0, 1), (4, 2)).cells))
    game = client.stepper("python")
    game.step([inputs.spawn_npc(1, "bat", (0, 0)), inputs.spawn_player(100, (4, 0))])
    while game.replica.tick < 40:
        game.step([inputs.move_player(100, (4, 1))])
        for npc in game.replica.changes.moved:
            print(game.replica.tick, npc.id, npc.action, npc.cell)
    client.worlds.delete_world(world_id="python")
