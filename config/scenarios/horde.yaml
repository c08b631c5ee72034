# 100,000 NPCs harry and flee 300 players, in 256 halls. See `prowl bench crowd`.
map: {generate: rooms, width: 1024, height: 1024, room: 64}
seed: 1
brains: [../brains/harrier.yaml, ../brains/deer.yaml]
npcs:
  - {id: 1, brain: harrier, count: 60000}
  - {id: 60001, brain: deer, count: 40000}
players:
  - {id: 200001, count: 300, speed: 6, roam: 60}
