# Four woodcutters share the trees and four beds, and a dog keeps near the player. A day takes 40s.
map: ../maps/arena.txt
seed: 1
brains: [../brains/woodcutter.yaml, ../brains/pet.yaml]
objects:
  - {id: 200, count: 8, within: [[1, 1], [14, 17]], tags: [tree], solid: true}
  - {id: 300, at: [19, 13], tags: [store], solid: true}
  - {id: 301, at: [17, 4], tags: [bed]}
  - {id: 302, at: [22, 4], tags: [bed]}
  - {id: 303, at: [17, 14], tags: [bed]}
  - {id: 304, at: [22, 14], tags: [bed]}
npcs:
  - {id: 1, brain: woodcutter, count: 4, within: [[17, 9], [22, 10]]}
  - {id: 5, brain: pet, at: [33, 1], parameters: {owner: 100}}
players:
  - {id: 100, at: [35, 2], speed: 4, route: [[35, 16], [25, 16], [25, 2], [35, 2]]}
script:
  - {after: 25s, every: 40s, set_world_variables: {values: {hour: 23}}}
  - {after: 40s, every: 40s, set_world_variables: {values: {hour: 6}}}
