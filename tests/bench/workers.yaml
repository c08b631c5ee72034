# 10,000 woodcutters pick among 50,000 objects, on the map of the horde.
# Run it with `prowl bench crowd tests/bench/workers.yaml`.
map: {generate: rooms, width: 1024, height: 1024, room: 64}
seed: 1
brains: [../../config/brains/woodcutter.yaml]
objects:
  - {id: 100001, count: 39000, tags: [tree]}
  - {id: 200001, count: 1000, tags: [store]}
  - {id: 300001, count: 10000, tags: [bed]}
npcs:
  - {id: 1, brain: woodcutter, count: 10000}
