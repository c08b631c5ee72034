# Soldiers are sent across the map in a box. They fight a player on the way, and then form a line.
map: ../maps/arena.txt
seed: 1
brains: [../brains/soldier.yaml]
npcs:
  - {id: 1, brain: soldier, count: 12, within: [[1, 6], [4, 12]]}
players:
  - {id: 100, at: [19, 6]}
script:
  - order: {ids: &all [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], move_to: [33, 9], formation: box}
  - order: {ids: *all, move_to: [36, 9], formation: line, facing: east, queue: true}
  - {after: 8s, remove: {id: 100}}
