# Three floors, joined by stairs. A guard walks all of them, and a spawner keeps rats in the cellar.
levels:
  - {name: hall, map: ../maps/inn/hall.txt}
  - {name: cellar, map: ../maps/inn/cellar.txt}
  - {name: loft, map: ../maps/inn/loft.txt}
links:
  - {name: trapdoor, from: [1, 6], to: [1, 1, cellar]}
  - {name: ladder, from: [18, 1], to: [10, 1, loft]}
places:
  - {name: larder, within: [[6, 1, cellar], [12, 4, cellar]], properties: {smell: cheese}}
seed: 1
brains: [../brains/guard.yaml, ../brains/rat.yaml]
npcs:
  - {id: 1, brain: guard, at: [1, 3, loft], route: [[1, 3, loft], [12, 4], [3, 4, cellar]], parameters: {leash: 1000000}}
spawners:
  - {name: rats, brain: rat, within: larder, count: 4, respawn: 3s, first_id: 1000}
players:
  - {id: 100, at: [3, 2], speed: 5, route: [[11, 3, cellar], [13, 6], [5, 2, loft], [3, 2]]}
script:
  - {after: 5s, every: 10s, remove: {id: 1000, count: 2}}
