"""A bat hunts a player round a wall. With `prowl serve` running: python3 chase.py [HOST:PORT]"""

import sys

from prowl import Client, inputs, v1

cave = v1.MapFiles(files=[v1.File(name="cave.txt", text=".....\n.###.\n.....")])
bat = v1.File(name="bat.yaml", text="{name: bat, behavior: chase}")

with Client(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051") as client:
    client.worlds.create_world(world_id="cave", map_files=cave, brains=[bat], paused=True)
    print("the way costs", client.find_path("cave", (0, 0), (4, 2)).cost)

    game = client.stepper("cave")
    game.step([inputs.spawn_npc(1, "bat", (0, 0)), inputs.spawn_player(100, (4, 2))])
    while game.replica.tick < 40:
        game.step([inputs.move_player(100, (4, 1))])
    print("the bat is at", game.replica.entities[1].cell)
    client.worlds.delete_world(world_id="cave")
